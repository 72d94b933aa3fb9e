"""Classifiers that minimise a convex objective: one problem for two classes, and for more a joint
one, one for each class against the rest, or one for each pair."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations
from typing import Any, ClassVar, Self

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.convex.optimising import Optimising
from learnlaws.oracle.judges.convex.parts import Part, table_of
from learnlaws.oracle.judges.faults import written
from learnlaws.oracle.judges.learner import is_real, others
from learnlaws.oracle.judges.parameters import Parameters
from learnlaws.oracle.subjects.data import classes_of, weights_of
from learnlaws.oracle.subjects.outputs import columns_of
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

SCHEMES = {
    "multinomial": "one softmax",
    "ovr": "each class against the rest",
    "ovo": "each pair of classes",
}
PAIRWISE = {"decision_function_shape": "ovo", "break_ties": False}
"""The parameters with which scikit-learn's SVMs give their decision values, and not votes."""


@dataclass(frozen=True, repr=False)
class Separating(Optimising):
    class_weight: str | None = field(default=None, kw_only=True)
    """None, or "balanced" if each class gets the same total weight. With "ovr" that is judged on
    two classes only."""
    multiclass: str | None = field(default=None, kw_only=True)
    """It is "multinomial", "ovr" for each class against the rest, or "ovo", with a value for each
    pair in order that is positive for its first class. An SVM that names none must keep to "ovr" or
    "ovo", and is undecided if its values are votes or total 0."""

    OUTPUTS = ("predictions", "decisions")
    MULTICLASS: ClassVar[tuple[str, ...]] = ("ovr", "ovo")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.class_weight is not None:
            one_of("class_weight", self.class_weight, ("balanced",))
        if self.multiclass is not None:
            one_of("multiclass", self.multiclass, self.MULTICLASS)

    @property
    def classifies(self) -> bool:
        return True

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        """Mostly two classes, since more multiply the problems to solve."""
        fewest, most = recipe.classes[0], recipe.classes[-1]
        keeps_to_two = recipe.size == "large" or (self.multiclass == "ovr" and self.class_weight)
        if fewest > 2 or (most > 2 and not keeps_to_two and dice.one_in(4)):
            classes, rows = range(3, min(most, 4) + 1), max(recipe.min_rows, 3)
            return super().draw(dice, replace(recipe, classes=classes, min_rows=rows))
        return super().draw(dice, replace(recipe, classes=range(min(most, 2), min(most, 2) + 1)))

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and len(classes_of(data)) > 1

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        classes = classes_of(run.data)
        for query in queries:
            if run.answers[query].prediction not in classes:
                raise faults.wrong_label(run, query, classes)
        if len(classes) < 2 or classes != classes_of(run.data, live=True):
            raise Undecidable("a class has no weight")
        if run.answers[0].decision is None:
            raise Undecidable("the subject gives no decision values")
        contract = self.as_fitted(run)
        if len(classes) > 2:
            return contract._judge_several(run, queries, conventions)
        for query in queries:
            faults.require_agreeing_decision(run, query, _rounding(run))
        contract.hold(contract._part(run, {classes[0]: -1, classes[1]: 1}), queries)
        return contract.judge_probabilities(run, queries, "binary")

    def judge_probabilities(self, run: Run, queries: Sequence[int], scheme: str) -> None:
        """For a family whose decision values fix them."""

    def _judge_several(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        scores, count = _with_decision_values(run), len(classes_of(run.data))
        width = len(said) if isinstance(said := scores.answers[0].decision, tuple) else 1
        schemes = [self.multiclass] if self.multiclass else list(self.MULTICLASS)
        schemes = [each for each in schemes if _width(each, count) == width] or schemes[:1]
        if scores is not run and "ovo" in schemes:
            schemes = ["ovo"]
        found: dict[str, Exception] = {}
        for scheme in schemes:
            try:
                self._judge_as(scheme, run, scores, queries)
            except (Wrong, Undecidable) as fault:
                found[scheme] = fault
        if len(found) < len(schemes):
            fitting = (each for each in schemes if not isinstance(found.get(each), Wrong))
            return conventions.keep("several classes", fitting, run, 0)
        if not self.multiclass and "ovo" in self.MULTICLASS and _is_joint(scores, count):
            raise Undecidable("the decision values are votes, or those of a joint scheme")
        raise min(found.values(), key=lambda fault: isinstance(fault, Wrong))

    def _judge_as(self, scheme: str, run: Run, scores: Run, queries: Sequence[int]) -> None:
        classes = columns_of(run.data, run.model, len(classes_of(run.data)))
        if set(classes) != set(run.data.y):
            raise Undecidable("the subject has classes that the data lack")
        if scheme != "ovo":
            for query in queries:
                faults.require_agreeing_decision(run, query, _rounding(run))
        if scheme == "ovr" and self.class_weight:
            raise Undecidable("libraries differ on how to balance a class against the rest")
        parts = list(self._parts(scheme, scores, classes))
        for part in parts:
            self.hold(part, queries)
        if scheme == "ovo":
            _require_most_votes(run, parts, classes, queries)
        self.judge_probabilities(run, queries, scheme)

    def _parts(self, scheme: str, run: Run, classes: list[Any]) -> Iterator[Part]:
        width = _width(scheme, len(classes))
        if scheme == "multinomial":
            yield self._part(run, {label: k for k, label in enumerate(classes)}, width=width)
        for column, own in enumerate(classes if scheme == "ovr" else ()):
            signs = {label: 1 if label == own else -1 for label in classes}
            name = f" for {written(own)} against the rest"
            yield self._part(run, signs, width=width, column=column, name=name)
        for column, (own, other) in enumerate(combinations(classes, 2) if scheme == "ovo" else ()):
            name = f" for {written(own)} against {written(other)}"
            yield self._part(run, {own: 1, other: -1}, width=width, column=column, name=name)

    def _part(self, run: Run, targets: dict[Any, int], **place: Any) -> Part:
        """The problem on the classes that have a target."""
        data, masses = run.data, Counter[Any]()
        for label, weight in zip(data.y, weights_of(data), strict=True):
            masses[label] += weight
        shares: dict[Any, Any] = dict.fromkeys(targets, 1)
        if self.class_weight:
            even = Fraction(masses.total()) / len(masses)
            shares = {label: even / Fraction(masses[label]) for label in targets}
        weights = [
            shares.get(label, 0) * (Fraction(weight) if self.class_weight else weight)
            for label, weight in zip(data.y, weights_of(data), strict=True)
        ]
        table = table_of(data.X, [targets.get(label, 0) for label in data.y], weights)
        return Part(run, "decisions", table, **place)

    def other_schemes(self) -> Iterator[tuple[str, Self]]:
        flipped = None if self.class_weight else "balanced"
        yield f"class_weight={flipped!r}", replace(self, class_weight=flipped)
        for scheme in others(self.multiclass, self.MULTICLASS) if self.multiclass else ():
            yield SCHEMES[scheme], replace(self, multiclass=scheme)


def _rounding(run: Run) -> float:
    return 1e-4 if run.single_precision else 1e-9


def _width(scheme: str, classes: int) -> int:
    return classes * (classes - 1) // 2 if scheme == "ovo" else classes


def _with_decision_values(run: Run) -> Run:
    parameters = run.subject.parameters
    settings = {key: PAIRWISE[name] for key in parameters if (name := _last(key)) in PAIRWISE}
    if not run.subject.named("decision_function_shape") or not hasattr(run.model, "set_params"):
        return run
    model = copy.deepcopy(run.model).set_params(**settings)
    keywords = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    return run.part(f"set_params({keywords})", model, run.data, ["decisions"])


def _last(key: str) -> str:
    return key.rpartition("__")[2]


def _is_joint(run: Run, classes: int) -> bool:
    """Whether the decision values always total 0, or round to the number of votes cast."""
    rows = [answer.decision for answer in run.answers.values()]
    if not all(isinstance(row, tuple) and all(map(is_real, row)) for row in rows):
        return False
    table: Any = rows
    votes = all(sum(map(round, row)) == _width("ovo", classes) for row in table)
    return votes or all(abs(sum(row)) <= 1e-4 * sum(map(abs, row)) for row in table)


def _require_most_votes(
    run: Run, parts: list[Part], classes: list[Any], queries: Sequence[int]
) -> None:
    """A pair's value is positive for its first class. One near 0 may count for either."""
    for query in queries:
        won, possible = Counter[Any](), Counter[Any]()
        for part, pair in zip(parts, combinations(classes, 2), strict=True):
            value = part.at([query]).item()
            if abs(value) > _rounding(run):
                won[pair[value < 0]] += 1
            else:
                possible.update(pair)
        legal = [c for c in classes if won[c] + possible[c] >= max(won.values(), default=0)]
        if run.answers[query].prediction not in legal:
            raise faults.wrong_label(run, query, legal)


def class_weight_of(given: Parameters) -> str | None:
    return given.choice("class_weight", {None: None, "balanced": "balanced"})  # type: ignore[no-any-return]
