"""What the contracts of weighted averaging share: judging an answer by its neighbourhood."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from hypothesis import strategies as st

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.learners import objections
from learnlaws.oracle.learners.contract import Learner, is_real, others
from learnlaws.oracle.learners.data import classes_of, with_labels
from learnlaws.oracle.learners.habits import Habits
from learnlaws.oracle.learners.runs import Run
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.generators.dataset import TASKS, Dataset
from learnlaws.spec.learners import answers
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Real, TrainingPoints
from learnlaws.spec.learners.neighbours import k_nearest

Options = Iterable[tuple[str | None, Neighbourhood]]
"""The legal neighbourhoods of a query, each with the convention for exact matches that gives it.
There is none where floats cannot be expected to give any answer."""

EMPTY = {
    "classification": ("raise", "nan", "zero", "nearest", "first", "most_frequent", "outlier"),
    "regression": ("raise", "nan", "zero", "nearest", "mean"),
}


def ulps(run: Run) -> Fraction:
    """Four units in the last place: how near a boundary must be for both sides to be legal."""
    return Fraction(4, 2 ** (23 if run.single_precision else 52))


@dataclass(frozen=True, repr=False)
class Averaging(Learner):
    task: str = field(default="classification", kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("task", self.task, TASKS)

    @property
    def classifies(self) -> bool:
        return self.task == "classification"

    @abstractmethod
    def neighbourhoods(
        self, run: Run, sample: TrainingPoints
    ) -> Callable[[list[Any]], Options]: ...

    @property
    def has_rounded_weights(self) -> bool:
        """A distance found from dot products keeps half its digits, and weights inherit that."""
        return False

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        if self.classifies:
            yield "a regressor", replace(self, **self._unconventional, task="regression")

    @property
    def _unconventional(self) -> dict[str, Any]:
        return {}

    def judge(self, run: Run, queries: Sequence[int], habits: Habits) -> None:
        sample = TrainingPoints(run.data.X, run.data.weights)
        options_at, judged = self.neighbourhoods(run, sample), 0
        for query in queries:
            faults: list[Violation] = []
            fitting, legal = [], False
            for convention, near in options_at(run.data.queries[query]):
                try:
                    if near.is_empty:
                        self.judge_empty(run, query, sample, habits)
                    else:
                        self.judge_answer(run, query, near)
                except Violation as fault:
                    faults.append(fault)
                    continue
                legal = True
                if convention is None:
                    break
                fitting.append(convention)
            if faults and not legal:
                raise faults[0]
            if fitting:
                habits.keep("exact matches", fitting, run, query)
            judged += legal
        if not judged:
            raise Undecidable("floats cannot compute the weights at these queries")

    def judge_empty(self, run: Run, query: int, sample: TrainingPoints, habits: Habits) -> None:
        raise NotImplementedError("this contract has no empty neighbourhoods")

    def judge_answer(self, run: Run, query: int, near: Neighbourhood) -> None:
        prediction, shares, _, error = run.answers[query]
        if error:
            raise error
        y, slack = run.data.y, self.slack(run, 1e-6 if self.has_rounded_weights else 1e-9)
        near = _reweighted(near, _as_float)
        if not self.classifies:
            if not is_real(prediction) or not answers.allows_mean(near, y, prediction, slack):
                raise _listing(run, query, near, "predictions", slack)
            return
        if prediction not in answers.legal_votes(near, y):
            margin = Fraction(self.margin(run))
            blurred = _reweighted(near, lambda weight: _blurred(weight, margin))
            if prediction not in answers.legal_votes(blurred, y):
                raise objections.wrong_label(run, query, answers.legal_votes(near, y))
        if shares is not None:
            readable = all(map(is_real, shares.values()))
            if not readable or not answers.allows_shares(near, y, shares, slack):
                raise _listing(run, query, near, "probabilities", slack)
        objections.require_distribution(run, query, slack)
        objections.require_agreeing_decision(run, query, slack)


def _reweighted(near: Neighbourhood, change: Callable[[Real], Real]) -> Neighbourhood:
    sure = {row: change(weight) for row, weight in near.sure.items()}
    return replace(near, sure=sure, tied_weight=change(near.tied_weight))


def _as_float(weight: Real) -> Real:
    """Forty digits would slow every sum, and the comparison is far coarser than a float."""
    return Fraction(float(weight)) if isinstance(weight, Enclosure) else weight


def _blurred(weight: Real, margin: Fraction) -> Real:
    """Floats count whole weights exactly, so those get no margin."""
    return weight if isinstance(weight, int) else Enclosure(1 - margin, 1 + margin) * weight


def _listing(run: Run, query: int, near: Neighbourhood, output: str, slack: float) -> Violation:
    """The objection, with every legal answer listed unless there are too many tie-breaks."""
    y, most = run.data.y, 200
    ways = islice(combinations(near.tied, near.places), most)
    settled = [Neighbourhood(near.settled(chosen)) for chosen in ways]
    if output == "predictions":
        fault = objections.wrong_value(run, query, (answers.mean(n, y) for n in settled), slack)
    else:
        fault = objections.wrong_shares(run, query, (answers.shares(n, y) for n in settled), slack)
    if len(settled) < most:
        return fault
    allowed = f"{fault.allowed}, or what any other {near.places} of {len(near.tied)} tied rows give"
    return objections.objection(
        run, query, output, f"no tie-break gives the {output}", allowed=allowed
    )


@dataclass(frozen=True, repr=False)
class Windowed(Averaging):
    """Averaging over a region that may hold no row."""

    empty: str | None = field(default=None, kw_only=True)
    empty_value: Any = field(default=None, kw_only=True)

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

    def datasets(self, **options: Any) -> st.SearchStrategy[Dataset]:
        drawn = super().datasets(**options)
        if self.own_label is None or options["labels"] == "indices":
            return drawn
        return st.builds(self._with_own_label, drawn, st.integers(0, 3))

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

    def judge_empty(self, run: Run, query: int, sample: TrainingPoints, habits: Habits) -> None:
        answer, slack = run.answers[query], self.slack(run)
        if self.empty_value is not None:
            names: Sequence[str] = ["value"]
        else:
            names = [self.empty] if self.empty else EMPTY[self.task]
        fitting = [name for name in names if self._follows(name, run, query, sample)]
        if not fitting:
            raise answer.error or self._objection(names, run, query, sample)
        is_class = answer.prediction in run.data.y and fitting != ["outlier"]
        shares = (answer.probabilities or {}).values()
        abstains = all(share == 0 or math.isnan(share) for share in shares)
        if is_class:
            objections.require_distribution(run, query, slack)
        elif not abstains and abs(sum(shares) - 1) > slack * len(shares):
            problem, allowed = "the probabilities are no distribution", "a sum of 1, or all 0"
            raise objections.objection(run, query, "probabilities", problem, allowed=allowed)
        habits.keep("empty neighbourhoods", fitting, run, query)

    def _follows(self, name: str, run: Run, query: int, sample: TrainingPoints) -> bool:
        prediction, _, _, error = run.answers[query]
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

    def _objection(
        self, names: Sequence[str], run: Run, query: int, sample: TrainingPoints
    ) -> Violation:
        words = {"raise": "an exception", "nan": "NaN", "outlier": "a label that is no class"}
        options = [
            words.get(name)
            or objections.either(self._fallbacks(name, run, query, sample))
            + f" ({name})" * (name not in ("value", "zero"))
            for name in names
        ]
        problem = "where no row has weight, the prediction is wrong"
        test = None
        if names == ["value"]:
            test = f"assert {{0}} == {objections.literal(self.empty_value)}, {{0}}"
        allowed = "; ".join(options) + "; or what empty_value declares" * (len(names) > 1)
        return objections.objection(run, query, "predictions", problem, allowed=allowed, test=test)
