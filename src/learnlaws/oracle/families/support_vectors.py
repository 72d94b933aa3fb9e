"""The contracts of linear SVMs and SVRs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations
from typing import Any

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.inference import Parameters, infers
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others, require_in_scale
from learnlaws.oracle.judges.linear import GAP, Optimising
from learnlaws.oracle.subjects.data import classes_of, weights_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import non_negative, one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe, power_of_two_in
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.linear import LinearProblem, svm_problem, svr_problem
from learnlaws.spec.learners.sample import Sample, dot


@dataclass(frozen=True, repr=False, kw_only=True)
class LinearSVM(Optimising):
    """Minimises w‖b‖² + the mean hinge loss, or ½‖b‖² + C times its sum: C = 1/(2wm)."""

    w: float | None = None
    class_weight: str | None = None

    OUTPUTS = ("predictions", "decisions")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("w", self.w)
        if self.class_weight is not None:
            one_of("class_weight", self.class_weight, ("balanced",))

    @property
    def classifies(self) -> bool:
        return True

    @property
    def reach(self) -> float:
        """The scale at which neither the penalty nor the losses swamp the other."""
        return 1 / math.sqrt(self.C) if self.C else 4 * math.sqrt(self.w or 1)

    def problem(self, data: Dataset) -> LinearProblem:
        positive, weights = max(data.y), weights_of(data)
        masses: Counter[Any] = Counter()
        for label, weight in zip(data.y, weights, strict=True):
            masses[label] += weight
        shares = {
            label: Fraction(masses.total()) / Fraction(2 * mass) for label, mass in masses.items()
        }
        balanced = [
            shares[label] * Fraction(weight) for label, weight in zip(data.y, weights, strict=True)
        ]
        signs = [1 if label == positive else -1 for label in data.y]
        sample = Sample(data.X, signs, balanced if self.class_weight else data.weights)
        return svm_problem(sample, w=self.w, **self._form)

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        fewest, most = recipe.classes[0], recipe.classes[-1]
        if fewest > 2 or (most > 2 and recipe.size != "large" and dice.one_in(6)):
            several = replace(
                recipe, sizes=("small",), min_rows=3, classes=range(3, min(most, 5) + 1)
            )
            return self._at_corners(super().draw(dice, several))
        return super().draw(dice, replace(recipe, classes=range(min(most, 2), min(most, 2) + 1)))

    def _at_corners(self, data: Dataset) -> Dataset:
        """Each class at a point of its own, too far from the rest for any scheme to confuse."""
        classes, far = classes_of(data), max(16 * power_of_two_in(self.reach), 1)
        X = [[far * (label == other) for other in classes] for label in data.y]
        return replace(data, X=X, queries=[list(row) for row in X])

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and len(classes_of(data)) > 1

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        classes = classes_of(run.data)
        for query in queries:
            if run.answers[query].prediction not in classes:
                raise faults.wrong_label(run, query, classes)
        if len(classes) > 2:
            return self._judge_corners(run, queries)
        if run.answers[0].decision is None:
            raise Undecidable("the subject gives no decision values")
        for query in queries:
            faults.require_agreeing_decision(run, query, 1e-4 if run.single_precision else 1e-9)
        return super().judge(run, queries, conventions)

    def _judge_corners(self, run: Run, queries: Sequence[int]) -> None:
        corners = set(zip(map(tuple, run.data.X), run.data.y, strict=True))
        pairs = list(combinations(dict(corners), 2))
        sides = {math.dist(*pair) for pair in pairs}
        is_regular = len(sides) == 1 and min(sides) >= 8 * self.reach
        is_centred = self.intercept == "free" or not any(dot(*pair) for pair in pairs)
        if not (
            is_regular and is_centred and len(corners) == len(dict(corners)) == len(set(run.data.y))
        ):
            raise Undecidable("with several classes, only far-apart corners have one right answer")
        for query in queries:
            label = dict(corners).get(tuple(run.data.queries[query]))
            if label is not None and run.answers[query].prediction != label:
                raise faults.wrong_label(run, query, [label])

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from self._variants("w", self.w)
        flipped = None if self.class_weight else "balanced"
        yield f"class_weight={flipped!r}", replace(self, class_weight=flipped)


@dataclass(frozen=True, repr=False)
class LinearSVR(Optimising):
    """Minimises λ‖b‖² + the sum of the errors beyond ε, or ½‖b‖² + C times that: C = 1/(2λ)."""

    epsilon: float
    lam: float | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("lam", self.lam)
        if non_negative("epsilon", self.epsilon):
            require_in_scale("epsilon", self.epsilon)

    @property
    def classifies(self) -> bool:
        return False

    @property
    def _height(self) -> int:
        """Targets must spread wider than the tube, or every flat function would be best."""
        return int(power_of_two_in(max(float(self.epsilon), 1)))

    @property
    def reach(self) -> float:
        return math.sqrt(self._height / (self.C or 1 / (2 * (self.lam or 1))))

    def problem(self, data: Dataset) -> LinearProblem:
        return svr_problem(
            Sample(data.X, data.y, data.weights), self.epsilon, lam=self.lam, **self._form
        )

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        return replace(data, y=[y * self._height for y in data.y])

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from self._variants("lam", self.lam)
        width = float(self.epsilon)
        for epsilon in others(width, (0, 2 * width, width / 2, 0.1)):
            if not epsilon or is_in_scale(epsilon):
                yield f"epsilon={epsilon:g}", replace(self, epsilon=epsilon)


def _support_vectors(given: Parameters, **form: Any) -> Contract:
    gap = 2 * given["tol"]
    form |= {"C": given["C"], "tolerance": gap if gap > GAP else None}
    if given.task == "regression":
        return LinearSVR(given["epsilon"], **form)
    balance = given.choice("class_weight", {None: None, "balanced": "balanced"})
    return LinearSVM(class_weight=balance, **form)


_OF_THE_SOLVER = ("cache_size", "shrinking", "max_iter", "decision_function_shape", "break_ties")


@infers("sklearn", "SVC", "SVR", harmless=(*_OF_THE_SOLVER, "gamma", "degree", "coef0"))
def _libsvm(given: Parameters) -> Contract:
    given.choice("kernel", {"linear": None})
    if given["probability"] is True:
        given.refuse("probability")
    return _support_vectors(given)


@infers("sklearn", "LinearSVC", "LinearSVR", harmless=("dual", "max_iter"))
def _liblinear(given: Parameters) -> Contract:
    return _support_vectors(
        given,
        squared=str(given["loss"]).startswith("squared"),
        intercept="penalised" if given["fit_intercept"] else "none",
        intercept_scaling=given["intercept_scaling"],
    )


@infers("learnlaws", "LinearSVM", "LinearSVR")
def _reference(given: Parameters) -> Contract:
    name = "lam" if given.task == "regression" else "w"
    penalty, cost = given[name], given["C"]
    form: dict[str, Any] = {name: penalty, "C": 1 if penalty is None and cost is None else cost}
    return LinearSVR(given["epsilon"], **form) if name == "lam" else LinearSVM(**form)
