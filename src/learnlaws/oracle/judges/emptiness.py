"""The conventions for a neighbourhood that holds no row, and judging an answer by them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from learnlaws.oracle.engine.law import Violation
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.averaging import Averaging
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_real, others
from learnlaws.oracle.subjects.data import classes_of, with_labels
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners import answers
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import TrainingPoints
from learnlaws.spec.learners.neighbours import k_nearest

EMPTY = {
    "classification": ("raise", "nan", "zero", "nearest", "first", "most_frequent", "outlier"),
    "regression": ("raise", "nan", "zero", "nearest", "mean"),
}


@dataclass(frozen=True, repr=False)
class Windowed(Averaging):
    """Averaging over a region that may hold no row."""

    empty: str | None = field(default=None, kw_only=True)
    """The answer where no row is in reach: "raise", "nan" (or None), "zero", or "nearest" for the
    nearest row's. A regressor may also give the "mean". A classifier may give the "first" class,
    the "most_frequent" or an "outlier", which is any label that is no class. By default any one
    will do. A class needs probabilities that sum to 1 and favour it. With any other answer they may
    be all 0 or NaN."""
    empty_value: Any = field(default=None, kw_only=True)
    """In place of `empty`: the one label or number that is given there."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.empty is not None:
            one_of("empty", self.empty, EMPTY[self.task])
            if self.empty_value is not None:
                raise InputError("give empty or empty_value, not both")
        value = self.empty_value
        if not (value is None or is_real(value) or (self.classifies and isinstance(value, str))):
            raise InputError(f"empty_value must be a number or a class label, not {shown(value)}")

    @property
    def own_label(self) -> Any:
        return self.empty_value if self.classifies else None

    @property
    def _unconventional(self) -> dict[str, Any]:
        return {"empty": None, "empty_value": None}

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        if self.own_label is None or recipe.labels == ("indices",):
            return data
        return self._with_own_label(data, dice.below(4))

    def _with_own_label(self, data: Dataset, place: int) -> Dataset:
        """The label for empty neighbourhoods may or may not be that of a class."""
        names = classes_of(data)
        if isinstance(self.own_label, str):  # an array of strings cannot hold a longer one
            names = [name.ljust(len(self.own_label), "_") for name in names]
        if (
            place < len(names)
            and self.own_label not in names
            and isinstance(self.own_label, int | str)
        ):
            names[place] = type(names[place])(self.own_label)
        return with_labels(data, names)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for empty in others(self.empty, EMPTY[self.task]):
            yield f"empty={empty!r}", replace(self, empty=empty, empty_value=None)
        yield from super().lookalikes()

    def judge_empty(
        self, run: Run, query: int, sample: TrainingPoints, conventions: Conventions
    ) -> None:
        answer, slack = run.answers[query], self.slack(run)
        if self.empty_value is not None:
            names: Sequence[str] = ["value"]
        else:
            names = [self.empty] if self.empty else EMPTY[self.task]
        fitting = [name for name in names if self._follows(name, run, query, sample)]
        if not fitting:
            raise answer.error or self._fault(names, run, query, sample)
        is_class = answer.prediction in run.data.y and fitting != ["outlier"]
        shares = (answer.probabilities or {}).values()
        abstains = all(share == 0 or math.isnan(share) for share in shares)
        if is_class:
            faults.require_distribution(run, query, slack)
        elif not abstains and abs(sum(shares) - 1) > slack * len(shares):
            problem, allowed = "the probabilities are no distribution", "a sum of 1, or all 0"
            raise faults.wrong_output(run, query, "probabilities", problem, allowed=allowed)
        conventions.keep("empty neighbourhoods", fitting, run, query)

    def _follows(self, name: str, run: Run, query: int, sample: TrainingPoints) -> bool:
        prediction, _, _, error, *_ = run.answers[query]
        if error or name == "raise":
            return error is not None and name == "raise"
        if name == "nan":
            return prediction is None or prediction != prediction
        if name == "outlier":
            return prediction == -1 or prediction not in run.data.y
        legal = self._fallbacks(name, run, query, sample)
        if self.classifies:
            return prediction in legal or (name == "zero" and prediction == "0")
        return is_real(prediction) and any(abs(prediction - x) <= self.slack(run) for x in legal)

    def _fallbacks(self, name: str, run: Run, query: int, sample: TrainingPoints) -> list[Any]:
        y, everything = run.data.y, Neighbourhood(sample.masses)
        if name == "nearest":
            distances = sample.distances(run.data.queries[query], getattr(self, "metric", 2))
            near = k_nearest(distances, 1)
            return list(Counter(y[row] for row in (*near.sure, *near.tied)))
        if name == "most_frequent":
            return sorted(answers.legal_votes(everything, y))
        if name == "mean":
            return [answers.mean(everything, y)]
        return [{"zero": 0, "first": min(y), "value": self.empty_value}[name]]

    def _fault(
        self, names: Sequence[str], run: Run, query: int, sample: TrainingPoints
    ) -> Violation:
        words = {"raise": "an exception", "nan": "NaN", "outlier": "a label that is no class"}
        options = [
            words.get(name)
            or faults.either(self._fallbacks(name, run, query, sample))
            + f" ({name})" * (name not in ("value", "zero"))
            for name in names
        ]
        problem = "where no row has weight, the prediction is wrong"
        test = None
        if names == ["value"]:
            test = f"assert {{0}} == {faults.literal(self.empty_value)}, {{0}}"
        allowed = "; ".join(options) + "; or what empty_value declares" * (len(names) > 1)
        fault = faults.wrong_output(run, query, "predictions", problem, allowed=allowed, test=test)
        fault.kind = "a wrong answer where no row has weight"
        return fault
