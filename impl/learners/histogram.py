"""Histograms with the cells [jh, (j+1)h) on each axis. Only cells that hold a row are stored.

>>> HistogramRegressor(2).fit([[0], [1], [2]], [1, 2, 9]).predict([[1.5], [2], [-1]])
array([1.5, 9. , 0. ])
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.averaging import Averaging, Block, Mean, Vote
from learnlaws.impl.learners.space import Space, first_copies
from learnlaws.impl.learners.training import all_or_nothing
from learnlaws.impl.points import row_keys
from learnlaws.spec.arguments import InputError
from learnlaws.spec.learners.histogram import cell_index
from learnlaws.spec.schedules import ScheduleLike, Widths

MOST_CELLS = 2.0**50
"""Floats number the cells exactly this far from the origin."""


def cell_indices(points: Array, h: Fraction) -> Array:
    """⌊x/h⌋, exactly. Beyond `MOST_CELLS` it is only known to be beyond."""
    with np.errstate(over="ignore", under="ignore"):
        quotients = np.clip(points / float(h), -2 * MOST_CELLS, 2 * MOST_CELLS)
    indices, sizes = np.floor(quotients), np.abs(quotients)
    close = (np.abs(quotients - np.rint(quotients)) <= sizes * 2.0**-50) & (sizes < 2 * MOST_CELLS)
    if float(h) == h:  # this division is slow, but it goes by the exact remainder
        indices[close] = points[close] // float(h)
    else:
        values, places = np.unique(points[close], return_inverse=True)
        indices[close] = np.array([cell_index(Fraction(x), h) for x in values.tolist()])[places]
    return np.asarray(indices)


class _Histogram(Averaging):
    def __init__(self, h: ScheduleLike = 1.0) -> None:
        self.h = h

    def _fill(self, n: int, rows: Array) -> Self:
        """Sort these rows into cells. The cell after the last is empty, and stands for the rest."""
        widths = Widths(self.h)
        self.h_, exact = widths.approximate(n), widths(n)
        self._width = exact if isinstance(exact, Fraction) else Fraction(self.h_)
        indices = cell_indices(self._points[rows], self._width)
        if (np.abs(indices) >= MOST_CELLS).any():
            raise InputError(f"h = {self.h_:g} is too small: X lies 2^50 cells from the origin")
        numbers: dict[bytes, int] = {}
        cells = [numbers.setdefault(key, len(numbers)) for key in row_keys(indices).tolist()]
        self._numbers, self._rows, self._cells = numbers, rows, np.array(cells, dtype=np.intp)
        self._sums = self._tally(self._cells, rows, self._masses[rows], len(numbers) + 1)
        return self

    def _find(self, queries: Array) -> Array:
        keys, empty = row_keys(cell_indices(queries, self._width)), len(self._numbers)
        return np.array([self._numbers.get(key, empty) for key in keys.tolist()])

    def _totals(self, queries: Array) -> Array:
        return np.asarray(self._sums[self._find(queries)])

    def _blocks(self, queries: Array) -> Iterator[Block]:
        shape = (len(self._sums), len(self._points))
        members = csr_array((self._masses[self._rows], (self._cells, self._rows)), shape=shape)
        found = members[self._find(queries)].tocoo()
        yield Block(np.arange(len(queries)), found.row, found.col, found.data)


class _PlainHistogram(_Histogram):
    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        n = self._keep(X, y, sample_weight)
        return self._fill(n, np.arange(len(self._points)))


class HistogramClassifier(_PlainHistogram, Vote):
    """A vote in the query's cell of width h: a number, or a schedule such as "n^(-1/3)".

    Cells are [jh, (j+1)h) on each axis, and a hash table holds the occupied ones. A float means its
    binary value, so `h=0.1` puts 0.5 in cell 4, and `h="1/10"` puts it in cell 5. With sample
    weights a schedule is read at their sum, rounded. The width that was used is `h_`. A training
    row beyond 2⁵⁰ cells from the origin is refused.

    An empty cell predicts the least of the declared `classes`, or else the least label that has
    weight. The paper predicts 0 there, but scikit-learn requires that a model which has seen only
    1s predict 1. So pass `classes=(0, 1)` if the training set may have no 0.

    >>> for classes in (None, (0, 1)):
    ...     print(HistogramClassifier(1, classes=classes).fit([[0]], [1]).predict([[0], [5]]))
    [1 1]
    [1 0]
    """

    def __init__(self, h: ScheduleLike = 1.0, *, classes: Any = None) -> None:
        super().__init__(h)
        self.classes = classes


class HistogramRegressor(_PlainHistogram, Mean):
    """The mean in the query's cell of width h: a number, or a schedule such as "n^(-1/3)".

    Cells are those of `HistogramClassifier`. An empty one gives 0.
    """


class NullifyingHistogramClassifier(_Histogram, Vote):
    """Section 9.1's histogram, in which a row has no weight if another lies within `radius`.

    `radius` may be a schedule, and is rounded to the float `radius_`. `nullified_` marks those
    rows. It takes no sample weights.
    """

    def __init__(
        self, h: ScheduleLike = 1.0, *, radius: ScheduleLike = "1/n^2", classes: Any = None
    ) -> None:
        self.h = h
        self.radius = radius
        self.classes = classes

    @all_or_nothing
    def fit(self, X: Any, y: Any) -> Self:
        n = self._keep(X, y)
        self.radius_ = Widths(self.radius, "radius").approximate(n)
        # Two copies of a point nullify it as well as any number do.
        rows = first_copies(self._points, 2)
        points = self._points[rows]
        gaps = Space(points, "euclidean").gaps(points, rank=2)
        self.nullified_ = np.ones(n, dtype=bool)
        self.nullified_[rows] = gaps <= self.radius_
        return self._fill(n, np.flatnonzero(~self.nullified_))
