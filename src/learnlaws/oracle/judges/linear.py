"""Judges a linear model by the certified gap of its objective.

Optima need not be unique, so coefficients prove nothing. The subject's function is read from its
outputs at a few extra queries, and exact weak duality bounds how far it is from the best.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.faults import written
from learnlaws.oracle.judges.learner import (
    Learner,
    is_in_scale,
    is_real,
    others,
    require_in_scale,
)
from learnlaws.oracle.subjects.data import moved
from learnlaws.oracle.subjects.runs import Evidence, Run, Wrong
from learnlaws.spec.arguments import InputError, flag, one_of
from learnlaws.spec.convex.certificates import Certificate
from learnlaws.spec.generators.dataset import Dataset, Recipe, power_of_two_in
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.linear import Linear, LinearProblem

GAP = 2e-3
INTERCEPTS = {
    "free": "a free intercept",
    "penalised": "a penalised intercept",
    "none": "no intercept",
}


class _FarOff(Wrong):
    """A gap of several times the tolerance. Shrinking keeps it so, since that is what convinces."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Optimising(Learner):
    C: float | None = None
    squared: bool = False
    intercept: str = "free"
    intercept_scaling: float = 1

    STATEMENT = (
        "The fitted function is linear, and its objective is within tolerance of the optimum."
    )
    SCORES = ()
    LINEAR = True

    def _check(self, name: str, penalty: float | None) -> None:
        if (penalty is None) == (self.C is None):
            raise InputError(f"give exactly one of {name} and C")
        require_in_scale(*(("C", self.C) if penalty is None else (name, penalty)))
        flag("squared", self.squared)
        one_of("intercept", self.intercept, tuple(INTERCEPTS))
        require_in_scale("intercept_scaling", self.intercept_scaling)

    @abstractmethod
    def problem(self, data: Dataset) -> LinearProblem: ...

    @property
    def _form(self) -> dict[str, Any]:
        scaling = {"free": None, "penalised": self.intercept_scaling, "none": 0}[self.intercept]
        return {"C": self.C, "squared": self.squared, "intercept_scaling": scaling}

    @property
    def symmetries(self) -> set[str]:
        # Extreme scales change the problem itself, and solvers may then run without end.
        return {"translation"} if self.intercept == "free" else set()

    @property
    def effort(self) -> float:
        return 0.6

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        most = 3 if recipe.size == "large" else 8
        return self._well_scaled(super().draw(dice, recipe.at_most(features=most)))

    def _well_scaled(self, data: Dataset) -> Dataset:
        widest = max(abs(x) for row in data.X for x in row) / (4 * power_of_two_in(self.reach))
        if widest <= 1 or data.dtype == "int64":
            return data
        return moved(data, lambda x: x / power_of_two_in(2 * widest))

    def extra_queries(self, data: Dataset) -> list[list[Any]]:
        """The origin, and a step along each axis."""
        step, axes = self._step(data), range(len(data.X[0]))
        return [[step * (j == axis) for j in axes] for axis in (None, *axes)]

    def _step(self, data: Dataset) -> float:
        return power_of_two_in(max(1, *(abs(x) for row in data.X for x in row)))

    def _output(self, run: Run, query: int) -> float:
        answer = run.answers[query]
        output = answer.decision if self.classifies else answer.prediction
        if not is_real(output):
            raise faults.wrong_output(
                run, query, self.OUTPUTS[-1], "the output is no number", allowed="a finite number"
            )
        return float(output)  # type: ignore[arg-type]

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        from learnlaws.impl.convex.solving import certify

        anchors = range(len(run.data.queries) - len(run.data.X[0]) - 1, len(run.data.queries))
        level, *ends = (Fraction(self._output(run, query)) for query in anchors)
        f = Linear([(end - level) / Fraction(self._step(run.data)) for end in ends], level)
        rounding = 1e-3 if run.single_precision else 1e-6
        for query in queries:
            x, output = run.data.queries[query], self._output(run, query)
            size = 1 + abs(level) + sum(abs(b * v) for b, v in zip(f.slope, x, strict=True))  # type: ignore[arg-type]
            if abs(output - f(x)) > rounding * size:
                fault = (
                    f"the output is off the linear function {_formula(f)} that the others follow"
                )
                raise faults.wrong_output(
                    run, query, self.OUTPUTS[-1], fault, allowed=written(f(x))
                )
        if self.intercept == "none":
            if abs(level) > rounding:
                fault = "the output shows an intercept"
                raise faults.wrong_output(run, anchors[0], self.OUTPUTS[-1], fault, allowed="0")
            f = replace(f, intercept=0)

        problem, gap = self.problem(run.data), Fraction(self.tolerance or GAP)
        # Solvers stop when each row's output is nearly right, whatever that costs.
        allowance = gap * problem.cost * problem.sample.total_weight
        certificate = certify(problem, f, tolerance=gap, absolute=allowance)
        if certificate.outcome == "undecided":
            raise Undecidable("the gap is too near the tolerance to certify")
        if certificate.outcome == "refuted":
            limit = certificate.upper * (1 + gap) + allowance
            raise self._shortfall(run, anchors, problem, f, certificate, float(limit))

    def _shortfall(
        self,
        run: Run,
        anchors: range,
        problem: LinearProblem,
        f: Linear,
        found: Certificate,
        limit: float,
    ) -> Wrong:
        sample, residual = problem.sample, f"abs(target - outputs) - {getattr(self, 'epsilon', 0)}"
        excess = "1 - target * outputs" if self.classifies else residual
        extra = f" + (a / {self.intercept_scaling}) ** 2" * (self.intercept == "penalised")
        costs = [float(problem.row_cost(i)) for i in range(sample.size)]
        cost = f"np.array({costs})" if len(set(costs)) > 1 else costs[0]
        target = f"np.where(np.asarray(y) == {faults.literal(max(run.data.y))}, 1, -1)"
        reads = ", ".join(f"{{{place}}}" for place in range(1, len(anchors)))
        test = [
            "a = {0}  # the output at the origin, and then the slope along each axis",
            f"b = (np.array([{reads}]) - a) / {self._step(run.data)}",
            "outputs = np.asarray(X) @ b + a",
            f"target = {target if self.classifies else 'np.asarray(y)'}",
            f"losses = np.maximum({excess}, 0){' ** 2' * self.squared}",
            f"penalty = {float(problem.penalty.l2 / 2)} * (b @ b{extra})",
            f"objective = penalty + np.sum({cost} * losses)",
            f"assert objective <= {limit:.9g}, objective",
        ]
        where = [(run, self.OUTPUTS[-1], query) for query in anchors]
        rival = f"{_formula(found.better or f)} has {float(found.upper):.6g}"
        is_far = found.objective - found.upper > 4 * (limit - found.upper)
        return (_FarOff if is_far else Wrong)(
            "the fitted function does not minimise the objective",
            observed=f"{float(found.objective):.6g}, at {_formula(f)}",
            allowed=f"at most {limit:.6g}, since {rival}",
            detail=Evidence([run], "\n".join(test), where),
        )

    def _variants(self, name: str, penalty: float | None) -> Iterator[tuple[str, Self]]:
        for squared in (self.squared, not self.squared):
            for intercept, words in INTERCEPTS.items():
                changes = [words] * (intercept != self.intercept)
                changes += ["a squared loss" if squared else "a plain loss"] * (
                    squared != self.squared
                )
                if changes:
                    yield " and ".join(changes), replace(self, squared=squared, intercept=intercept)
        key, value = ("C", float(self.C)) if self.C else (name, float(penalty or 0))
        for scaled in others(value, (2 * value, value / 2, 1 / value, 1, 4 * value, value / 4)):
            if is_in_scale(scaled):
                yield f"{key}={scaled:g}", replace(self, **{key: scaled})
        other = name if self.C else "C"
        for scaled in dict.fromkeys((value, 1 / (2 * value), 1 / value)):
            if is_in_scale(scaled):
                yield f"{other}={scaled:g}", replace(self, **{key: None, other: scaled})  # type: ignore[arg-type]


def _formula(f: Linear) -> str:
    slope = ", ".join(f"{round(float(b), 9) + 0.0:.4g}" for b in f.slope)  # type: ignore[union-attr]
    level = round(float(f.intercept), 9)
    return f"f(x) = [{slope}]·x {'-' if level < 0 else '+'} {abs(level):.4g}"
