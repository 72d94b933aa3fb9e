"""The contract of an estimator whose k or h depends on the number of rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from learnlaws.oracle.contracts.averaging import Averaging
from learnlaws.oracle.learners.contract import Learner
from learnlaws.oracle.learners.objections import Habits
from learnlaws.oracle.learners.runs import Run
from learnlaws.spec.generators.dataset import Dataset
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
        return repr(self.contract).replace("=1,", f"={self.schedule!r},", 1)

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
        rows = sum(run.data.weights or [1] * len(run.data.y))
        self.at(rows).judge(run, queries, habits)

    def neighbours(self) -> Iterator[tuple[str, Learner]]:
        return iter(())
