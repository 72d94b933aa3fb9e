"""The reference estimators that average, and the contracts that only they need."""

import numbers
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.families.naive_bayes import NaiveBayes
from learnlaws.oracle.families.neighbours import KNearest
from learnlaws.oracle.families.windows import Histogram, Kernel
from learnlaws.oracle.judges.averaging import Averaging, Options
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.faults import wrong_label
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import has_whole_weights, weights_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Point, TrainingPoints
from learnlaws.spec.learners.naive_bayes import practical_answers
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.schedules import Counts, Widths

TYPICAL_ROWS = 16


@dataclass(frozen=True, repr=False)
class Scheduled(Learner):
    """`contract`, with its k or its h read from the schedule at each dataset's size."""

    contract: Averaging
    schedule: Any

    def at(self, rows: int) -> Averaging:
        change: dict[str, Any]
        if hasattr(self.contract, "k"):
            change = {"k": min(Counts(self.schedule)(rows), rows)}
        else:
            change = {"h": Widths(self.schedule).approximate(rows)}
        return replace(self.contract, **change)

    def __repr__(self) -> str:
        return re.sub(
            r"\b([kh])=1\b", lambda size: f"{size[1]}={name_of(self.schedule)}", repr(self.contract)
        )

    @property
    def classifies(self) -> bool:
        return self.contract.classifies

    @property
    def reach(self) -> float:
        return self.at(TYPICAL_ROWS).reach

    @property
    def symmetries(self) -> set[str]:
        return set() if "whole-cells" in self.contract.symmetries else self.contract.symmetries

    def queries_to_judge(self, data: Dataset) -> int:
        return self.contract.queries_to_judge(data)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        rows = sum(weights_of(run.data))
        self.at(rows).judge(run, queries, conventions)

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and has_whole_weights(data)


@dataclass(frozen=True, repr=False)
class Nullifying(Histogram):
    """A histogram in which a row has no weight if another lies within the schedule's radius."""

    radius: Any = field(kw_only=True)

    @property
    def symmetries(self) -> set[str]:
        return super().symmetries - {"close-calls"}

    def neighbourhoods(self, run: Run, sample: TrainingPoints) -> Callable[[list[Any]], Options]:
        plain = super().neighbourhoods(run, sample)
        radius = Fraction(Widths(self.radius, "radius").approximate(len(sample)))

        @cache
        def is_alone(point: Point) -> bool:
            return len(sample.distances(point).within(radius)) == 1

        def options(query: list[Any]) -> Options:
            for _, near in plain(query):
                yield None, Neighbourhood({r: 1 for r in near.sure if is_alone(sample.points[r])})

        return options


@dataclass(frozen=True, repr=False)
class LeastDissent(NaiveBayes):
    """The small-sample paper's variant of Naive Bayes, which gives labels only."""

    SCORES = ()

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        sample = Sample(run.data.X, run.data.y, run.data.weights)
        for query in queries:
            legal = practical_answers(sample, run.data.queries[query])
            if run.answers[query].prediction not in legal:
                raise wrong_label(run, query, legal)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        return iter(())


def _scheduled(given: Parameters, kind: Any, size: str, **more: Any) -> Contract:
    if isinstance(given[size], numbers.Real):
        return kind(given[size], task=given.task, **more)  # type: ignore[no-any-return]
    scheduled = Scheduled(kind(1, task=given.task, **more), given[size])
    scheduled.at(TYPICAL_ROWS)  # refuses a schedule that cannot be read
    return scheduled


@infers("learnlaws", "KNearestClassifier", "KNearestRegressor")
def _neighbours(given: Parameters) -> Contract:
    more = {"metric": given["metric"], "weights": given["weights"], "exact_match": "average"}
    return _scheduled(given, KNearest, "k", **more)


@infers("learnlaws", "HistogramClassifier", "HistogramRegressor")
def _window(given: Parameters, kind: Any = Histogram, **more: Any) -> Contract:
    empty = "first" if given.task == "classification" else "zero"
    return _scheduled(given, kind, "h", empty=empty, **more)


@infers("learnlaws", "KernelClassifier", "KernelRegressor")
def _kernel(given: Parameters) -> Contract:
    return _window(given, Kernel, kernel=given["kernel"], metric=given["metric"])


@infers("learnlaws", "NullifyingHistogramClassifier")
def _nullifying(given: Parameters) -> Contract:
    return _window(given, Nullifying, radius=given["radius"])


@infers("learnlaws", "PracticalBayes")
def _least_dissent(_: Parameters) -> Contract:
    return LeastDissent()
