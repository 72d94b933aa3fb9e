"""One of the convex problems that a model solves, and where its outputs stand in the answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.learner import is_real
from learnlaws.oracle.subjects.runs import Run

Point: TypeAlias = tuple[float, ...]
Table: TypeAlias = tuple[tuple[Point, Any, Any], ...]
"""Distinct rows in order, each with its target and a weight above 0."""


def table_of(X: Sequence[Sequence[Any]], targets: Sequence[Any], weights: Sequence[Any]) -> Table:
    """Order and repetition leave no trace, so the laws that vary them share one optimum."""
    masses: Counter[tuple[Point, Any]] = Counter()
    for row, target, weight in zip(X, targets, weights, strict=True):
        masses[tuple(map(float, row)), target] += weight
    return tuple((*key, mass) for key, mass in sorted(masses.items()) if mass)


@dataclass(frozen=True)
class Part:
    run: Run
    output: str
    table: Table
    width: int = 0
    """How many numbers an answer has, or 0 for a single one."""
    column: int | None = None
    """The one of them that is this problem's, unless all are."""
    logarithm: bool = False
    """Whether the function is the logarithm of the answer."""
    name: str = ""

    def at(self, queries: Sequence[int]) -> Any:
        """The function's outputs, with a row for each query."""
        said = np.array([self._said(query) for query in queries])
        said = said if self.column is None else said[:, [self.column]]
        return np.log(said) if self.logarithm else said

    def source(self, count: int) -> str:
        """The same as an expression of that many reads, with no column for a single output."""
        said = f"np.array([{', '.join(f'{{{place}}}' for place in range(count))}], dtype=float)"
        said += "" if self.column is None else f"[:, {self.column}]"
        return f"np.log({said})" if self.logarithm else said

    def _said(self, query: int) -> Sequence[float]:
        said = self.run.answers[query].of(self.output)
        numbers = said if self.width and isinstance(said, tuple) else (said,)
        if self.logarithm and said in (0, np.inf):
            raise Undecidable("a prediction is beyond the range of floats")
        is_valid = len(numbers) == max(self.width, 1) and all(map(is_real, numbers))
        if not is_valid or (self.logarithm and said < 0):
            allowed = f"{self.width} finite numbers" if self.width else "a finite number"
            allowed += " above 0" * self.logarithm
            problem = "the output is no valid number"
            raise faults.wrong_output(self.run, query, self.output, problem, allowed=allowed)
        return numbers
