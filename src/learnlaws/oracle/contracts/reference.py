"""Contracts that only inference gives: those of reference estimators that no public one fits."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any

from learnlaws.oracle.contracts.averaging import Averaging, Options
from learnlaws.oracle.contracts.naive_bayes import NaiveBayes
from learnlaws.oracle.contracts.windows import Histogram
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.learners.contract import Learner
from learnlaws.oracle.learners.data import weights_of
from learnlaws.oracle.learners.habits import Habits
from learnlaws.oracle.learners.objections import wrong_label
from learnlaws.oracle.learners.runs import Run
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

    def judge(self, run: Run, queries: Sequence[int], habits: Habits) -> None:
        rows = sum(weights_of(run.data))
        self.at(rows).judge(run, queries, habits)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        return iter(())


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

    def judge(self, run: Run, queries: Sequence[int], habits: Habits) -> None:
        sample = Sample(run.data.X, run.data.y, run.data.weights)
        for query in queries:
            legal = practical_answers(sample, run.data.queries[query])
            if run.answers[query].prediction not in legal:
                raise wrong_label(run, query, legal)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        return iter(())
