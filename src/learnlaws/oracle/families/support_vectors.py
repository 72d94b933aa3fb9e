"""The contracts of linear SVMs and SVRs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.convex.optimising import INTERCEPTS, LinearModel, intercept_of
from learnlaws.oracle.judges.convex.separating import Separating, class_weight_of
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.spec.arguments import InputError, flag, non_negative, one_of
from learnlaws.spec.convex import Penalty
from learnlaws.spec.generators.dataset import Dataset, Recipe, power_of_two_in
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical.linear import LinearProblem, svm_problem, svr_problem


@dataclass(frozen=True, repr=False, kw_only=True)
class _LinearMachine(LinearModel):
    C: float | None = None
    squared: bool = False
    """Whether the losses are squared."""

    def _check(self, name: str, penalty: float | None) -> None:
        if (penalty is None) == (self.C is None):
            raise InputError(f"give exactly one of {name} and C")
        require_in_scale(*(("C", self.C) if penalty is None else (name, penalty)))
        flag("squared", self.squared)

    @property
    def effort(self) -> float:
        return 0.6  # each case costs a quadratic program

    @property
    def _form(self) -> dict[str, Any]:
        return {"C": self.C, "squared": self.squared, "intercept_scaling": self.scaling}

    def _variants(self, name: str, penalty: float | None) -> Iterator[tuple[str, Self]]:
        yield from self.other_intercepts()
        loss = "a plain loss" if self.squared else "a squared loss"
        for intercept, words in INTERCEPTS.items():
            both = loss if intercept == self.intercept else f"{words} and {loss}"
            yield both, replace(self, squared=not self.squared, intercept=intercept)
        key, value = ("C", float(self.C)) if self.C else (name, float(penalty or 0))
        for scaled in others(value, (2 * value, value / 2, 1 / value, 1, 4 * value, value / 4)):
            if is_in_scale(scaled):
                yield f"{key}={scaled:g}", replace(self, **{key: scaled})
        other = name if self.C else "C"
        for scaled in dict.fromkeys((value, 1 / (2 * value), 1 / value)):
            if is_in_scale(scaled):
                yield f"{other}={scaled:g}", replace(self, **{key: None, other: scaled})  # type: ignore[arg-type]


@dataclass(frozen=True, repr=False, kw_only=True)
class LinearSVM(Separating, _LinearMachine):
    """Minimises w‖b‖² + the mean hinge loss, or ½‖b‖² + C times its sum: C = 1/(2wm)."""

    w: float | None = None
    penalty: str = "l2"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("w", self.w)
        one_of("penalty", self.penalty, ("l2", "l1"))

    @property
    def reach(self) -> float:
        if self.penalty == "l1":
            return 1 / self.C if self.C else 8 * (self.w or 1)
        return 1 / math.sqrt(self.C) if self.C else 4 * math.sqrt(self.w or 1)

    def problem(self, sample: Sample) -> LinearProblem:
        """With "l1" the penalty is w‖b‖₁, or ‖b‖₁ beside C."""
        problem = svm_problem(sample, w=self.w, **self._form)
        return (
            replace(problem, penalty=Penalty(l1=self.w or 1)) if self.penalty == "l1" else problem
        )

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from self._variants("w", self.w)
        yield from self.other_schemes()


@dataclass(frozen=True, repr=False)
class LinearSVR(_LinearMachine):
    """Minimises λ‖b‖² + the sum of the errors beyond ε, or ½‖b‖² + C times that: C = 1/(2λ)."""

    epsilon: float
    lam: float | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("lam", self.lam)
        require_tube(self.epsilon)

    @property
    def reach(self) -> float:
        return math.sqrt(height(self.epsilon) / (self.C or 1 / (2 * (self.lam or 1))))

    def problem(self, sample: Sample) -> LinearProblem:
        return svr_problem(sample, self.epsilon, lam=self.lam, **self._form)

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        return replace(data, y=[y * height(self.epsilon) for y in data.y])

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from self._variants("lam", self.lam)
        yield from other_tubes(self)


def require_tube(epsilon: float) -> None:
    if non_negative("epsilon", epsilon):
        require_in_scale("epsilon", epsilon)


def height(epsilon: float) -> int:
    """Targets must spread wider than the tube, or every flat function would be best."""
    return int(power_of_two_in(max(float(epsilon), 1)))


def other_tubes(contract: Any) -> Iterator[tuple[str, Learner]]:
    width = float(contract.epsilon)
    for epsilon in others(width, (0, 2 * width, width / 2, 0.1)):
        if not epsilon or is_in_scale(epsilon):
            yield f"epsilon={epsilon:g}", replace(contract, epsilon=epsilon)


@infers(
    "sklearn", "LinearSVC", "LinearSVR", harmless=("dual", "max_iter", "tol", "intercept_scaling")
)
def _liblinear(given: Parameters) -> Contract:
    form = intercept_of(given, penalised=True)
    form |= {"C": given["C"], "squared": str(given["loss"]).startswith("squared")}
    if given.task == "regression":
        return LinearSVR(given["epsilon"], **form)
    form |= {"class_weight": class_weight_of(given), "penalty": given["penalty"]}
    return LinearSVM(multiclass="ovr", **form)


@infers("learnlaws", "LinearSVM", "LinearSVR")
def _reference(given: Parameters) -> Contract:
    name = "lam" if given.task == "regression" else "w"
    penalty, cost = given[name], given["C"]
    form: dict[str, Any] = {name: penalty, "C": 1 if penalty is None and cost is None else cost}
    return LinearSVR(given["epsilon"], **form) if name == "lam" else LinearSVM(**form)
