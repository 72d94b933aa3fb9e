"""Judges two runs that should agree when there is no spec, by the subject's own noise.

Where the runs differ, both are repeated with other seeds and with harmless changes: values moved by
a millionth, rows and features reordered. Ties, rounding, a solver's stopping point and a bootstrap
then show as spread on each side. A difference counts only if the two sides stay apart in every
round. If they have one distribution, the chance of that is 2 / C(2n, n) after n rounds, for each
number that is compared: 3.3e-9 after 16.

Differences below 1e-5 of an output's scale are ignored, and below 0.01 where a solver may take
another path, as with weights or another dtype. A contract's `tolerance` raises both. A case on
which the subject warns that it did not converge is undecided.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Violation
from learnlaws.oracle.judges.faults import at_query, literal, written
from learnlaws.oracle.subjects.data import classes_of, with_features, with_rows
from learnlaws.oracle.subjects.outputs import FIELDS
from learnlaws.oracle.subjects.runs import Evidence, Run
from learnlaws.spec.generators.dataset import Dataset

ROUNDS = 16
ROUNDING, SOLVING = 1e-5, 1e-2
"""The share of an output's scale that rounding, and that a solver's tolerance, may account for."""
JITTER = 1e-6
NOT_FINITE = 1e30

Cell = tuple[int, str, int]
"""One number in a run's answers: the query, the output, and the class's rank or the column."""


class Difference(Violation):
    """Two runs differ by more than the subject's noise."""

    kind = "a difference"


@dataclass(frozen=True)
class Comparison:
    first: Run
    second: Run
    classifies: bool
    floor: float
    outputs: Collection[str] = tuple(FIELDS)
    kept: Collection[str] = ()
    """Which of "rows", "features" and "values" the repeats must leave as they are. With
    "places", a row may only move among its neighbours."""
    renamed: Mapping[Any, Any] = field(default_factory=dict)
    """The second run's name for each of the first's classes, unless they keep their order."""

    def differences(self) -> list[Cell]:
        cells, scales = self._cells_and_scales()
        gaps = np.abs(self._vector(self.first, cells, 0) - self._vector(self.second, cells, 1))
        return [cell for cell, gap in zip(cells, gaps / scales, strict=True) if gap > self.floor]

    def require_same(self, rerun: Callable[[Run, Dataset, int], Run], rounds: int) -> None:
        cells, scales = self._cells_and_scales()
        runs = self.first, self.second
        sides = [self._vector(run, cells, side)[None] / scales for side, run in enumerate(runs)]
        for seed in range(1, rounds + 1):
            gaps = np.maximum(*(a.min(axis=0) - b.max(axis=0) for a, b in (sides, sides[::-1])))
            if not (gaps > self.floor).any() and not self._stands_apart(*sides):
                return
            for side, run in enumerate(runs if seed < rounds else ()):
                # A new order could hide the second run's fault, so it needs the first to be noisy.
                reorder = side == 0 or np.ptp(sides[0], axis=0).max() > self.floor
                again = rerun(run, self._varied(run, seed, reorder=reorder), seed)
                sides[side] = np.vstack([sides[side], self._vector(again, cells, side) / scales])
        at_first = np.abs(sides[0][0] - sides[1][0])
        worst = np.where(gaps > self.floor, at_first + NOT_FINITE**0.25, at_first).argmax()
        raise self._difference(cells[worst], scales[worst] * self.floor)

    def _stands_apart(self, first: Any, second: Any) -> bool:
        """Whether the first side is a tight cluster, and the second lies all around it."""
        across, within = (np.abs(first[:, None] - other) for other in (second, first))
        is_material = across.size and (across.max(axis=2) > self.floor).all()
        return bool(is_material and across.mean(axis=2).min() > 2 * within.mean(axis=2).max())

    def _classes(self, side: int) -> list[Any]:
        if side and self.renamed:
            return [self.renamed[label] for label in self._classes(0)]
        return classes_of((self.first, self.second)[side].data) if self.classifies else []

    def _numbers(self, run: Run, side: int) -> dict[Cell, float]:
        classes, found = self._classes(side), {}
        for query, answer in run.answers.items():
            for output in self.outputs:
                value = answer.of(output)
                if output == "predictions" and self.classifies:
                    value = [value == label for label in classes]
                elif isinstance(value, dict):
                    is_log = output == "logarithms"
                    value = [value.get(label, -math.inf if is_log else 0) for label in classes]
                    value = [math.exp(min(x, 1)) for x in value] if is_log else value
                elif value is None and output != "predictions":
                    continue
                for column, x in enumerate(value if isinstance(value, list | tuple) else [value]):
                    is_number = isinstance(x, int | float) and abs(x) < NOT_FINITE
                    found[query, output, column] = float(x) if is_number else NOT_FINITE
        return found

    def _vector(self, run: Run, cells: list[Cell], side: int) -> Any:
        numbers = self._numbers(run, side)
        return np.array([numbers.get(cell, NOT_FINITE) for cell in cells])

    def _cells_and_scales(self) -> tuple[list[Cell], Any]:
        """A predicted class is left out where its score barely leads."""
        numbers, y = self._numbers(self.first, 0), self.first.data.y
        close = {
            q for run in (self.first, self.second) for q in run.answers if self._is_close(run, q)
        }
        cells = [cell for cell in numbers if cell[1] != "predictions" or cell[0] not in close]
        values = np.array([numbers[cell] for cell in cells])
        values[values == NOT_FINITE] = 0
        if self.classifies:
            return cells, np.maximum(1, np.abs(values))
        centres = [0 if cell[1] == "deviations" else sum(y) / len(y) for cell in cells]
        return cells, np.maximum(max(y) - min(y) or max(1, abs(y[0])), np.abs(values - centres))

    def _is_close(self, run: Run, query: int) -> bool:
        _, shares, decision, *_ = run.answers[query]
        scores = (
            [decision, 0] if isinstance(decision, float) else decision or (shares or {}).values()
        )
        best = sorted(scores)[-2:]
        return len(best) == 2 and best[1] - best[0] <= 2 * self.floor

    def _varied(self, run: Run, seed: int, *, reorder: bool) -> Dataset:
        data, rng = run.data, np.random.default_rng(seed)
        if self.first.data == self.second.data:
            return data
        rows, features = rng.permutation(len(data.y)), rng.permutation(len(data.X[0]))
        if "places" in self.kept:
            rows = np.lexsort((rows, np.arange(len(rows)) // 8))
        if "values" not in self.kept:
            data = _jittered(data, seed, targets=not self.classifies)
        if data.weights:  # ties between counts need this to break them
            shifts = 1 + 10 * JITTER * rng.random(len(data.y))
            data = replace(data, weights=(data.weights * shifts).tolist())
        if reorder and "rows" not in self.kept:
            data = with_rows(data, rows.tolist())
        if reorder and "features" not in self.kept:
            data = with_features(data, features.tolist())
        return data

    def _difference(self, cell: Cell, slack: float) -> Difference:
        query, output, column = cell
        runs = self.first, self.second
        first, second = (run.answers[query].of(output) for run in runs)
        reads = ["{0}", "{1}"]
        if output == "predictions" and self.classifies:
            names = dict(zip(self._classes(0), self._classes(1), strict=True))
            is_renamed = repr(list(names)) != repr(list(names.values()))
            expected = f"{literal(names)}[{{0}}]" if is_renamed else "{0}"
            test, first = f"assert {{1}} == {expected}, ({{0}}, {{1}})", names.get(first, first)
        else:
            for side, value in enumerate((first, second)):
                if isinstance(value, dict) and (label := self._classes(side)[column]) in value:
                    reads[side] += f"[{list(value).index(label)}]"
            test = f"np.testing.assert_allclose({reads[1]}, {reads[0]}, rtol=0, atol={slack:.2g})"
        return Difference(
            f"{at_query(self.second, query)}, the {output} differ",
            observed=written(second),
            allowed=f"{written(first)}, as before",
            detail=Evidence(runs, test, [(run, output, query) for run in runs]),
        )


def _jittered(data: Dataset, seed: int, *, targets: bool) -> Dataset:
    """Equal rows stay equal, and zeros stay zeros."""

    def nudged(x: Any, *key: Any) -> Any:
        return x * (1 + JITTER * (hash((seed, *key)) % 2001 / 1000 - 1))

    if targets and isinstance(data.y[0], float):
        data = replace(data, y=[nudged(y, *row) for y, row in zip(data.y, data.X, strict=True)])
    if not data.dtype.startswith("float"):
        return data
    X, queries = (
        [[nudged(x, j, *row) for j, x in enumerate(row)] for row in rows]
        for rows in (data.X, data.queries)
    )
    return replace(data, X=X, queries=queries)
