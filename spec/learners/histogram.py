"""The histogram: every row in the query's cell has the same weight.

The cells are [jh, (j+1)h) on each axis.

>>> Cells(TrainingPoints([0, 1, 2, -1]), h=2).neighbourhood(0.5).sure
{0: 1, 1: 1}
>>> Cells(TrainingPoints([0, 1, 1.25]), h=2, nullify=0.25).neighbourhood(0.5).sure
{0: 1}
"""

from typing import Any

from learnlaws.spec.arguments import Number, non_negative, positive
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Point, Real, TrainingPoints, in_ball
from learnlaws.spec.logic import (
    Value,
    Vector,
    all_of,
    divide,
    entry,
    exists,
    floor,
    for_all,
    indicator,
    length,
)
from learnlaws.spec.reading import optional, reads


def cell_index(coordinate: Value, h: Value) -> Value:
    """The j for which the coordinate lies in [jh, (j+1)h)."""
    return floor(divide(coordinate, h, 0))


def same_cell(a: Vector, b: Vector, h: Value) -> Value:
    return for_all(
        0,
        length(a),
        lambda axis: cell_index(entry(a, axis, 0), h) == cell_index(entry(b, axis, 0), h),
    )


def histogram_weight(x: Vector, point: Vector, h: Value) -> Value:
    """The paper's w(x, X_i) for the histogram."""
    return indicator(same_cell(x, point, h))


def is_nullified(points: Vector, row: Value, radius: Value) -> Value:
    """Section 9.1: another row lies within `radius` of this one, so it has no weight anywhere."""

    def is_close(other: Value) -> Value:
        return all_of(
            other != row, in_ball(entry(points, other, ()), entry(points, row, ()), radius)
        )

    return exists(0, length(points), is_close)


class Cells:
    """A sample sorted into its cells. With `nullify`, rows that `is_nullified` are left out."""

    @reads(h=positive, nullify=optional(non_negative))
    def __init__(self, sample: TrainingPoints, h: Number, *, nullify: Number | None = None) -> None:
        self._sample, self._h = sample, h
        rows = list(sample.masses)
        if nullify is not None:
            points = [sample.points[row] for row in rows]
            rows = [
                row for place, row in enumerate(rows) if not is_nullified(points, place, nullify)
            ]
        self._members: dict[tuple[int, ...], dict[int, Real]] = {}
        for row in rows:
            self._members.setdefault(self._cell(sample.points[row]), {})[row] = sample.masses[row]

    def _cell(self, point: Point) -> tuple[int, ...]:
        return tuple(cell_index(coordinate, self._h) for coordinate in point)

    def neighbourhood(self, query: Any) -> Neighbourhood:
        return Neighbourhood(self._members.get(self._cell(self._sample.read_query(query)), {}))
