"""Condition 2: weights that depend on one point at a time, on a shrinking set, and evenly.

1. W = w_n(x, X_i) / Σ w_n(x, X_j).
2. The diameter of supp_n(x) = {y: w_n(x, y) > 0} tends to 0. As repaired, that of supp_n(x) ∪ {x}.
3. w_n(x, y) ≤ K.
4. Σ w_n(X, X_i)·Z_i tends to infinity in probability.

Item 1 is about one n, and is decided. The others are limits, so here are the quantities that they
speak of, at one n and one x, for P_X uniform on a finite support.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import Any, NamedTuple

from learnlaws.spec.active.conditions.placements import read_support, require_few
from learnlaws.spec.active.conditions.weights import (
    ROUNDING,
    Pairwise,
    Weights,
    read_weight,
    read_weights,
    weights_at,
)
from learnlaws.spec.arguments import integer
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.learners.averaging import normalised
from learnlaws.spec.learners.metrics import Point, Real, gauge, read_point, root
from learnlaws.spec.logic import Value, all_of, divide, implies


class Interference(NamedTuple):
    """At `x`, the sample `points` gets `weights`, where item 1 would force `expected`.

    It is forced by the weights that these points get in samples of one or two distinct points.
    """

    x: Point
    points: tuple[Point, ...]
    weights: tuple[Real, ...]
    expected: tuple[Real, ...]


def interference(
    weights: Weights, *, n: int, support: Iterable[Any], x: Any = None
) -> Interference | None:
    """Decide item 1 of Condition 2 for samples of n points: a witness against it, or None.

    If any w will do, then samples of one or two distinct points give it away up to a factor. It
    is read off from those, and held against every sample. A share that underflows to 0 counts as 0.

    >>> from learnlaws.spec.active.conditions.weights import nearest
    >>> found = interference(nearest(k=1), n=2, support=[0, 1])
    >>> [[float(weight) for weight in row] for row in (found.weights, found.expected)]
    [[1.0, 0.0], [0.5, 0.5]]
    """
    weights, points, n = read_weights(weights), read_support(support), integer("n", n, at_least=1)
    require_few(len(points), n + (x is None), "take a smaller n or support")
    for query in points if x is None else [read_point("x", x, len(points[0]))]:
        w = _only_candidate(weights, query, points, n)
        for sample in product(points, repeat=n):
            found = tuple(weights_at(weights, query, sample))
            expected = tuple(normalised([w[point] for point in sample]))  # type: ignore[arg-type]
            if any(map(_differ, found, expected)):
                return Interference(query, sample, found, expected)
    return None


def _only_candidate(
    weights: Weights, x: Point, support: Sequence[Point], n: int
) -> dict[Point, Real]:
    """w(x, ·), scaled to 1 at the heaviest point, if item 1 holds."""

    def duel(point: Point, rival: Point) -> tuple[Real, Real]:
        found = weights_at(weights, x, [point, *[rival] * (n - 1)])
        return found[0], found[-1]

    weighty = [point for point in support if is_positive(duel(point, point)[0])]
    heaviest = weighty[0] if weighty else x
    for point in weighty:
        challenger, holder = (enclose(weight).upper for weight in duel(point, heaviest))
        heaviest = point if challenger > holder else heaviest
    w = {point: divide(*duel(point, heaviest)) for point in weighty if point != heaviest}
    return {point: w.get(point, int(point in weighty)) for point in support}


def is_positive(weight: Real) -> bool:
    """An enclosure that starts at 0 stands for a Gaussian's far tail, which is positive."""
    return enclose(weight).upper > 0


def _differ(found: Real, expected: Real) -> bool:
    return abs(enclose(found) - expected).lower > ROUNDING


def stays_within(weight: Value, gap: Value, reach: Value) -> Value:
    """Item 2 as repaired, at one point: if it has weight, its gap from x is at most `reach`."""
    return implies(weight > 0, gap <= reach)


def is_bounded(weight: Value, bound: Value) -> Value:
    """Item 3 at one point."""
    return all_of(weight >= 0, weight <= bound)


class Window(NamedTuple):
    """w_n(x, ·) on a finite support: the points that have weight, with their weights."""

    x: Point
    members: tuple[tuple[Point, Real], ...]
    support_size: int

    @classmethod
    def of(cls, w: Pairwise, n: int, x: Point, support: Sequence[Point]) -> "Window":
        weighed = ((point, read_weight("w", w(n, x, point))) for point in support)
        return cls(x, tuple(pair for pair in weighed if is_positive(pair[1])), len(support))

    @property
    def diameter(self) -> Real:
        """Item 2 as printed."""
        return _diameter([point for point, _ in self.members])

    @property
    def diameter_with_query(self) -> Real:
        """Item 2 as repaired."""
        return _diameter([self.x, *(point for point, _ in self.members)])

    @property
    def largest_weight(self) -> Fraction:
        """Item 3."""
        return max((enclose(weight).upper for _, weight in self.members), default=Fraction(0))

    @property
    def mean_weight(self) -> Real:
        """E w_n(x, X). Times s_n it is the mean of item 4's sum.

        Under item 3 that sum has a variance of at most K times its mean, so it tends to infinity
        in probability just if its mean does.
        """
        return divide(sum(weight for _, weight in self.members), self.support_size)  # type: ignore[no-any-return]


def _diameter(points: Sequence[Point]) -> Real:
    # Of points that differ in the last coordinate alone, only the two ends can be furthest apart.
    lines: dict[Point, list[Point]] = {}
    for point in sorted(points):
        lines.setdefault(point[:-1], []).append(point)
    ends = {end for line in lines.values() for end in (line[0], line[-1])}
    return root(Fraction(max((gauge(a, b) for a, b in combinations(ends, 2)), default=0)), 2)
