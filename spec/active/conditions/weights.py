"""Weight functions in the two forms that the conditions take, and the paper's own in each.

>>> nearest(k=2)((0,), [(3,), (1,), (-2,)])
(Fraction(0, 1), Fraction(1, 2), Fraction(1, 2))
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from learnlaws.spec.arguments import InputError, non_negative, shown
from learnlaws.spec.callables import takes
from learnlaws.spec.enclosure import Enclosure, Undecided, enclose
from learnlaws.spec.learners import kernels
from learnlaws.spec.learners.averaging import normalised
from learnlaws.spec.learners.histogram import Cells, histogram_weight
from learnlaws.spec.learners.metrics import Point, Real, TrainingPoints, distance
from learnlaws.spec.learners.neighbours import k_nearest
from learnlaws.spec.logic import divide
from learnlaws.spec.schedules import Counts, ScheduleLike, Widths

Weights: TypeAlias = Callable[[Point, Sequence[Point]], Any]
"""W: from a query and the n training points, to their n weights."""

Pairwise: TypeAlias = Callable[[int, Point, Point], Any]
"""w: from n, a query and one training point, to that point's weight before normalising."""

ROUNDING = Fraction(1, 10**9)
"""How far weights that were computed in floats may stray from an equation or a bound."""


def read_weights(weights: Weights) -> Weights:
    if not takes(weights, 2):
        hint = ": wrap a w(n, x, y) in from_pairwise" if takes(weights, 3) else ""
        raise InputError(f"weights must be a function of x and points{hint}")
    return weights


def read_pairwise(w: Pairwise) -> Pairwise:
    if not takes(w, 3):
        raise InputError("w must be a function of n, x and y")
    return w


def read_weight(name: str, value: Any) -> Real:
    if isinstance(value, Enclosure):
        return value
    return non_negative(name, value.item() if getattr(value, "shape", None) == () else value)


def weights_at(weights: Weights, x: Point, points: Sequence[Point]) -> list[Real]:
    """W at one query, held to the paper's standing assumptions."""
    values = weights(x, points)
    ordered = isinstance(values, Sequence) or getattr(values, "ndim", None) == 1
    if not ordered or len(values) != len(points):
        raise InputError(f"weights must return {len(points)} numbers, not {shown(values)}")
    read = [read_weight("a weight", value) for value in values]
    if (whole := enclose(sum(read)).lower) > 1 + ROUNDING:
        raise InputError(f"weights must sum to at most 1, not {float(whole):g}")
    return read


def from_pairwise(w: Pairwise) -> Weights:
    """Item 1 of Condition 2: W = w / Σw, and all 0 where Σw = 0."""
    read_pairwise(w)

    def weights(x: Point, points: Sequence[Point]) -> Any:
        try:
            return normalised([read_weight("w", w(len(points), x, point)) for point in points])
        except Undecided:
            raise InputError("w is too small to tell from 0 at every point of a sample") from None

    return weights


def nearest(k: ScheduleLike) -> Weights:
    """W for k-NN, with ties going to the earliest points."""
    counts = Counts(k)

    def weights(x: Point, points: Sequence[Point]) -> Any:
        return k_nearest(TrainingPoints(points).distances(x), counts(len(points))).weights(
            len(points)
        )

    return weights


def nullifying(h: ScheduleLike, radius: ScheduleLike) -> Weights:
    """W for the nullifying histogram of section 9.1."""
    width, reach = _lengths(h, "h"), _lengths(radius, "radius")

    def weights(x: Point, points: Sequence[Point]) -> Any:
        n = len(points)
        return Cells(TrainingPoints(points), width(n), nullify=reach(n)).neighbourhood(x).weights(n)

    return weights


def histogram(h: ScheduleLike) -> Pairwise:
    """w for the histogram."""
    width = _lengths(h, "h")
    return lambda n, x, y: histogram_weight(x, y, width(n))


def kernel(h: ScheduleLike, profile: kernels.Kernel = "box") -> Pairwise:
    """w for a kernel: "box", "triangular", "epanechnikov", "tricube", "gaussian" or a function."""
    width, at = _lengths(h, "h"), kernels.profile(profile)
    return lambda n, x, y: at(divide(distance(x, y), width(n)))


def _lengths(schedule: ScheduleLike, name: str) -> Callable[[int], Fraction]:
    """A schedule's values, with an irrational one rounded to a float as the estimators do."""
    widths, known = Widths(schedule, name), dict[int, Fraction]()

    def length(n: int) -> Fraction:
        if n not in known:
            value = widths(n)
            known[n] = Fraction(widths.approximate(n) if isinstance(value, Enclosure) else value)
        return known[n]

    return length
