"""What the contracts of all convex objectives share, and the judging of a regression."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges.choosing import Choosing, is_attribute, slips
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.convex.fits import Fit, LinearFit, axes
from learnlaws.oracle.judges.convex.parts import Part, Table, table_of
from learnlaws.oracle.judges.learner import Learner, is_real, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters
from learnlaws.oracle.subjects.data import live_rows, moved, weights_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, flag, non_negative, one_of, probability, shown
from learnlaws.spec.convex import Penalty
from learnlaws.spec.convex.losses import Loss
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.generators.dataset import Dataset, Recipe, power_of_two_in
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.sample import Sample

GAP = 2e-3
TYPICAL_ROWS = 8
INTERCEPTS = {
    "free": "a free intercept",
    "penalised": "a penalised intercept",
    "none": "no intercept",
}


@dataclass(frozen=True, repr=False)
class Optimising(Choosing):
    """Holds a fitted function to the optimum of a convex objective.

    Optima need not be unique, so coefficients are never compared. A linear function is read from
    the outputs at the origin and along each axis, and the other outputs must lie on it. A kernel
    machine is read at its rows, of which it gets at most 200 distinct ones. A classifier needs
    decision values. The data are scaled to suit the penalty.

    With t = `tolerance`, 0.002 by default, a fit passes if its objective is at most (1 + t)·optimum
    + t·(the cost of one unit of loss on every row). A pass rests on the Fenchel bound in floats,
    and a failure on a better function, compared exactly.

    A larger gap is undecided if the subject warns that it did not converge, or if its `tol` can
    explain the gap. So is one that rests on a condition number above 1e5 or on a Huber scale near
    0, which the law `ill-conditioned` reports as fragile. Stochastic gradient descent promises no
    optimum, and gets only the general laws.
    """

    STATEMENT = "The fitted function's objective is within tolerance of the optimum."
    SCORES: ClassVar[tuple[str, ...]] = ()
    APPROXIMATE = True

    @abstractmethod
    def problem(self, sample: Sample) -> Any:
        """A problem of `spec.convex`, whose `cost` already counts any division by the rows."""

    @abstractmethod
    def read(self, part: Part, queries: Sequence[int]) -> Fit: ...

    def gram(self, table: Table) -> Any:
        """A kernel's values in floats."""

    @property
    def classifies(self) -> bool:
        return False

    @property
    def link(self) -> str:
        return "identity"

    def takes(self, targets: Sequence[Any]) -> bool:
        """Whether a regression on these targets has an optimum."""
        return True

    @property
    def scope(self) -> str:
        names = " and ".join(self.chosen.values())
        return names and f"the optimum at the fitted {names}, whose choice is not judged"

    @property
    def effort(self) -> float:
        return 0.4 if self.chosen else 1

    @property
    def min_rows(self) -> int:
        """Enough for five folds, if the subject chooses a parameter."""
        return (12 if self.classifies else 6) if self.chosen else 2

    def excuses(self, run: Run, *, is_refusal: bool) -> bool:
        return is_refusal and bool(self.chosen)

    def _chosen_value(self, value: Any) -> Any:
        """scikit-learn repeats a classifier's choice for each class."""
        values = set(np.ravel(value).tolist())
        return values.pop() if len(values) == 1 else value

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe.at_most(features=3 if recipe.size == "large" else 8))
        widest = max(abs(x) for row in data.X for x in row) / (4 * power_of_two_in(self.reach))
        if widest <= 1 or data.dtype == "int64":
            return data
        return moved(data, lambda x: x / power_of_two_in(2 * widest))

    def admits(self, data: Dataset) -> bool:
        targets = [data.y[row] for row in live_rows(data)]
        return super().admits(data) and (self.classifies or self.takes(targets))

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        table = table_of(run.data.X, run.data.y, weights_of(run.data))
        if not self.takes([target for _, target, _ in table]):
            raise Undecidable("these targets have no optimum")
        part = Part(run, "predictions", table, logarithm=self.link == "log")
        self.as_fitted(run).hold(part, queries)

    def hold(self, part: Part, queries: Sequence[int]) -> None:
        self.hold_fit(self.read(part, queries), tol_of(part.run))

    def hold_fit(self, fit: Fit, tol: float) -> None:
        optimum_of(self, fit.part.table).hold(fit, float(self.tolerance or GAP), tol)


def tol_of(run: Run) -> float:
    """The tolerance that the subject states for its solver."""
    return float(max(filter(is_real, run.subject.named("tol")), default=0))


@lru_cache(maxsize=512)
def optimum_of(contract: Optimising, table: Table) -> Any:
    from learnlaws.oracle.judges.convex.gaps import Optimum  # the solvers are slow to import

    return Optimum(contract.problem(Sample(*zip(*table, strict=True))), contract.gram(table))


@dataclass(frozen=True, repr=False)
class LinearModel(Optimising):
    intercept: str = field(default="free", kw_only=True)
    """It is "free", "none", or "penalised" as the slope of a feature that is constant at
    `intercept_scaling`."""
    intercept_scaling: float = field(default=1, kw_only=True)

    STATEMENT = (
        "The fitted function is linear, and its objective is within tolerance of the optimum."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("intercept", self.intercept, tuple(INTERCEPTS))
        require_in_scale("intercept_scaling", self.intercept_scaling)

    @property
    def LINEAR(self) -> bool:  # type: ignore[override]
        return self.link == "identity"

    @property
    def scaling(self) -> float | None:
        """The intercept, as a problem takes it."""
        return {"free": None, "penalised": self.intercept_scaling, "none": 0}[self.intercept]

    @property
    def symmetries(self) -> set[str]:
        # Extreme scales change the problem itself, and solvers may then run without end.
        return {"ill-conditioned", *["translation"] * (self.intercept == "free")}

    @property
    def reach(self) -> float:
        """The scale at which neither the penalty nor the losses swamp the other."""
        if self.chosen:
            return 1
        problem = self.problem(Sample([[0]], [1], [TYPICAL_ROWS]))
        l1, l2 = (by / (problem.cost * TYPICAL_ROWS) for by in vars(problem.penalty).values())
        return min(max(4 * float(l1), math.sqrt(l2)) or 1, 2**30)

    def takes_target(self, y: Any) -> bool:
        return True

    def takes(self, targets: Sequence[Any]) -> bool:
        """Under the logarithm, targets that are all 0 pull the intercept down without end."""
        return all(map(self.takes_target, targets)) and (self.link != "log" or max(targets) > 0)

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        if self.classifies or (self.takes_target(-1) and self.link != "log"):
            return data
        y = list(map(abs, data.y))
        if not self.takes_target(0) or not any(y[row] for row in live_rows(data)):
            y = [target + 1 for target in y]
        return replace(data, y=y)

    def extra_queries(self, data: Dataset) -> list[list[Any]]:
        return axes(data)

    def read(self, part: Part, queries: Sequence[int]) -> Fit:
        return LinearFit(part, queries, has_intercept=self.intercept != "none")

    def other_intercepts(self) -> Iterator[tuple[str, Self]]:
        for intercept in others(self.intercept, INTERCEPTS):
            yield INTERCEPTS[intercept], replace(self, intercept=intercept)


@dataclass(frozen=True, repr=False)
class Regularised(LinearModel):
    """The mean or the total of a loss, plus alpha·(l1_ratio·‖b‖₁ + ½(1 − l1_ratio)·‖b‖²)."""

    alpha: float | str = field(default=1, kw_only=True)
    l1_ratio: float | str = field(default=0, kw_only=True)
    average: bool = field(default=True, kw_only=True)
    """Whether the losses are averaged, or summed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        flag("average", self.average)
        if not is_attribute(self.alpha) and non_negative("alpha", self.alpha) > 1e12:
            raise InputError(f"alpha must be at most 1e12, not {shown(self.alpha)}")
        require_ratio(self.l1_ratio)

    @property
    @abstractmethod
    def loss(self) -> Loss: ...

    def takes_target(self, y: Any) -> bool:
        return bool(self.loss.takes(y))

    def problem(self, sample: Sample) -> LinearProblem:
        cost = 1 / Fraction(sample.total_weight) if self.average else 1
        penalty = elastic_net(self.alpha, self.l1_ratio)
        return LinearProblem(sample, self.loss, penalty, cost, self.scaling)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        words = "alpha/n, a sum for a mean" if self.average else "alpha·n, a mean for a sum"
        yield words, replace(self, average=not self.average)
        yield from self.other_intercepts()
        if not self.chosen:
            alpha = float(self.alpha)
            for value in [*slips(alpha), 0] if alpha else [1]:
                yield f"alpha={value:g}", replace(self, alpha=value)
            yield from other_ratios(self)


def require_ratio(l1_ratio: float | str) -> None:
    if not is_attribute(l1_ratio):
        probability("l1_ratio", l1_ratio)


def elastic_net(alpha: Any, l1_ratio: Any) -> Penalty:
    strength, share = Fraction(alpha), Fraction(l1_ratio)
    return Penalty(l1=strength * share, l2=strength * (1 - share))


def other_ratios(contract: Any) -> Iterator[tuple[str, Learner]]:
    for ratio in others(contract.l1_ratio, (1 - contract.l1_ratio, 0, 1)):
        yield f"l1_ratio={float(ratio):g}", replace(contract, l1_ratio=ratio)


def intercept_of(given: Parameters, *, penalised: bool = False) -> dict[str, Any]:
    """The keywords that scikit-learn's `fit_intercept` means. liblinear's is `penalised`."""
    if not given["fit_intercept"]:
        return {"intercept": "none"}
    if penalised:
        return {"intercept": "penalised", "intercept_scaling": given["intercept_scaling"]}
    return {}
