"""Distances between points, exactly.

A distance is often irrational, but its power Σ|a − b|^p is not, and that *gauge* orders pairs of
points in the same way. So neighbours, ties and boundaries are all settled in exact arithmetic.

>>> distances = TrainingPoints([(3, 4), (1, 1)]).distances((0, 0))
>>> distances.length(0), distances.within(5, closed=False)
(Fraction(5, 1), [1])
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

from learnlaws.spec import enclosure
from learnlaws.spec.arguments import InputError, integer, non_negative, rational, shown
from learnlaws.spec.enclosure import Enclosure, whole_root
from learnlaws.spec.learners.sample import whole_multiples
from learnlaws.spec.logic import Value, Vector, entry, fold, length, maximum, power, total
from learnlaws.spec.reading import exact, read_vector, require_length

Point: TypeAlias = tuple[Fraction | int, ...]

Real: TypeAlias = Fraction | int | Enclosure
"""A number: exact where it is rational, and enclosed where it is not."""

Metric: TypeAlias = str | int | float
"""A metric's name, or Minkowski's p: a whole number or infinity. `TrainingPoints` also measures
"cosine" distances."""

ORDERS = {"euclidean": 2, "manhattan": 1, "chebyshev": None}
LARGEST_ORDER = 64
COSINE_BITS = 128


def order(metric: Metric) -> int | None:
    """Minkowski's p, and None for the largest difference."""
    if not isinstance(metric, str):
        if metric == math.inf:
            return None
        return integer("metric", metric, at_least=1, at_most=LARGEST_ORDER)
    if metric not in ORDERS:
        raise InputError(f"metric must be {', '.join(ORDERS)} or a whole p, not {shown(metric)}")
    return ORDERS[metric]


def gauge(a: Vector, b: Vector, metric: Metric = "euclidean") -> Value:
    """The distance to the power p, and for "chebyshev" the distance itself."""

    def gap(axis: Value) -> Value:
        return abs(entry(a, axis) - entry(b, axis, 0))

    if (p := order(metric)) is None:
        return fold(0, length(a), 0, lambda widest, axis: maximum(widest, gap(axis)))
    return total(0, length(a), lambda axis: power(gap(axis), p))


def in_ball(point: Vector, centre: Vector, r: Value, metric: Metric = "euclidean") -> Value:
    """Whether the point lies in the closed ball of radius r ≥ 0."""
    return gauge(point, centre, metric) <= power(r, order(metric) or 1)


def distance(a: Vector, b: Vector, metric: Metric = "euclidean") -> Real:
    return root(Fraction(gauge(a, b, metric)), order(metric) or 1)


@lru_cache(maxsize=1 << 14)
def root(number: Fraction, degree: int) -> Real:
    """The `degree`-th root of a number that is not negative: exact when it is rational."""
    top, bottom = (whole_root(part, degree) for part in number.as_integer_ratio())
    if Fraction(top, bottom) ** degree == number:
        return Fraction(top, bottom)
    # A power of two for the denominator keeps sums of many roots short.
    unit = 1 << (4 * enclosure.DIGITS + max(bottom.bit_length() - top.bit_length(), 0))
    below = whole_root(math.floor(number * unit**degree), degree)
    return Enclosure(Fraction(below, unit), Fraction(below + 1, unit))


@lru_cache(maxsize=1 << 14)
def _inverse_root(key: int, top: int, bottom: int, degree: int) -> Real:
    found = root(Fraction(key * top, bottom), degree)
    return (
        Enclosure(1 / found.upper, 1 / found.lower)
        if isinstance(found, Enclosure)
        else 1 / Fraction(found)
    )


def _is_several(values: Any) -> bool:
    if type(values) in (list, tuple):
        return True
    is_one_thing = isinstance(values, str | bytes | Mapping) or getattr(values, "ndim", None) == 0
    return isinstance(values, Iterable) and not is_one_thing


def read_point(name: str, point: Any, dimension: int | None = None) -> Point:
    """A point's exact coordinates. A bare number is a point on the line."""
    if getattr(point, "ndim", None) == 0:  # a numpy array of no dimensions cannot be iterated
        point = point.item()
    parts = point if _is_several(point) else [point]
    read = tuple([(exact if type(x) in (int, float) else rational)(name, x) for x in parts])
    if not read:
        raise InputError(f"{name} has no coordinates")
    if dimension is not None and len(read) != dimension:
        raise InputError(f"{name} has {len(read)} coordinates, not {dimension}")
    return read


def read_points(name: str, points: Any) -> tuple[Point, ...]:
    if hasattr(points, "to_numpy"):  # iterating over a data frame gives the names of its columns
        points = points.to_numpy()
    if not _is_several(points):
        raise InputError(f"{name} must be a sequence of points, not {shown(points)}")
    read: list[Point] = []
    for row, point in enumerate(points):
        read.append(read_point(f"{name}[{row}]", point, len(read[0]) if read else None))
    return tuple(read)


@dataclass(frozen=True)
class Distances:
    """From one query to each row of a sample: the gauge of a row is `keys[row] * unit`."""

    keys: Mapping[int, int]
    unit: Fraction
    degree: int
    masses: Mapping[int, Fraction | int]

    def length(self, row: int) -> Real:
        return root(self.keys[row] * self.unit, self.degree)

    def nearness(self, row: int) -> Real:
        """1/d, for a row that is not at the query."""
        return _inverse_root(self.keys[row], *self.unit.as_integer_ratio(), self.degree)

    def within(self, r: Fraction | int, *, closed: bool = True) -> list[int]:
        """The rows in the ball of radius r."""
        limit = r**self.degree / self.unit
        last = math.floor(limit) if closed else math.ceil(limit) - 1
        return [row for row, key in self.keys.items() if key <= last]

    def blurred(self, margin: Fraction) -> "Distances":
        """As rounding may see them: a gauge within `margin` of the next below it ties with it.

        >>> TrainingPoints([10, 11, 12, 20]).distances(0, "manhattan").blurred(1).keys
        {0: 10, 1: 10, 2: 10, 3: 20}
        """
        step, merged = margin // self.unit, {0: 0}
        for below, key in pairwise([0, *sorted(set(self.keys.values()))]):
            merged[key] = merged[below] if key - below <= step else key
        return replace(self, keys={row: merged[key] for row, key in self.keys.items()})


class TrainingPoints:
    """Training points, read once for many queries. A row of weight 0 counts as deleted."""

    def __init__(self, points: Any, sample_weight: Iterable[Any] | None = None) -> None:
        self.points = read_points("points", points)
        weights: Any = [1] * len(self)
        if sample_weight is not None:
            weights = read_vector("sample_weight", sample_weight, non_negative)
        require_length("sample_weight", weights, len(self), "points")
        self.masses = {row: weight for row, weight in enumerate(weights) if weight}
        whole, self._scale = whole_multiples([x for row in self.masses for x in self.points[row]])
        dimension = len(self.points[0]) if self.points else 0
        self._columns = [whole[axis::dimension] for axis in range(dimension)]

    def __len__(self) -> int:
        return len(self.points)

    def read_query(self, query: Any) -> Point:
        return read_point("query", query, len(self.points[0]) if self.points else None)

    def distances(self, query: Any, metric: Metric = "euclidean") -> Distances:
        """The `gauge` from the query to every row."""
        if metric == "cosine":
            return self._cosine_distances(whole_multiples(self.read_query(query))[0])
        (centre, scale), p = whole_multiples(self.read_query(query), self._scale), order(metric)
        finer, powers = scale // self._scale, []
        for column, c in zip(self._columns, centre, strict=False):  # there may be no row
            gaps = {x: abs(x * finer - c) ** (p or 1) for x in set(column)}
            powers.append(map(gaps.__getitem__, column))
        gauges = map(sum if p else max, zip(*powers, strict=True))
        keys: dict[int, Any] = dict(zip(self.masses, gauges, strict=True))
        return Distances(keys, Fraction(1, scale ** (p or 1)), p or 1, self.masses)

    def _cosine_distances(self, query: list[int]) -> Distances:
        """1 − cos, to `COSINE_BITS` binary places. Equal angles give equal distances."""
        one, keys = 1 << COSINE_BITS, {}
        for row, point in zip(self.masses, zip(*self._columns, strict=True), strict=True):
            if not (squares := sum(x * x for x in point) * sum(x * x for x in query)):
                name = f"points[{row}]" if any(query) else "query"
                raise InputError(f"{name} is the origin, which has no cosine distance")
            product = sum(a * b for a, b in zip(point, query, strict=True))
            cosine = math.isqrt((product * one) ** 2 // squares)
            keys[row] = one - cosine if product > 0 else one + cosine
        return Distances(keys, Fraction(1, one), 1, self.masses)
