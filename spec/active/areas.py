"""The areas that labelled points cover on [0, 1], and the exact risk of k-NN there.

The k nearest of some sorted points are consecutive, so they form a *window*, named by the index
of its first point. Windows hand over to one another at midpoints, from left to right.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from learnlaws.spec.active.inputs import (
    read_bits,
    read_distinct,
    require_labels,
    require_neighbours,
)
from learnlaws.spec.active.pool import majority
from learnlaws.spec.arguments import Number, probability
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    between,
    choose,
    divide,
    entry,
    for_all,
    length,
    total,
)
from learnlaws.spec.reading import at_least, reads


def is_placed(points: Vector) -> Function:
    def at(i: Value) -> Value:
        x = entry(points, i)
        return all_of(between(0, x, 1), for_all(0, i, lambda j: entry(points, j) < x))

    return at


def is_pool(points: Vector) -> Value:
    """Whether the points lie in [0, 1] and increase."""
    return for_all(0, length(points), is_placed(points))


def window_count(points: Vector, k: Value) -> Value:
    return length(points) - k + 1


def handover(points: Vector, window: Value, k: Value) -> Value:
    """Where a window starts to be the nearest: its last point is as near as the one it dropped."""
    midpoint = divide(entry(points, window - 1, 0) + entry(points, window + k - 1, 0), 2)
    return choose(window <= 0, 0, choose(window >= window_count(points, k), 1, midpoint))


def covered(points: Vector, window: Value, k: Value = 1) -> Value:
    """Definitions 5.4 and 8.2: the area on which a window holds the k nearest points."""
    return handover(points, window + 1, k) - handover(points, window, k)


def votes_one(labels: Vector, window: Value, k: Value) -> Value:
    """Whether a window predicts 1. A tied vote predicts 0."""
    return total(0, k, lambda offset: entry(labels, window + offset, 0)) >= majority(k)


def share(points: Vector, k: Value, flag: Function) -> Function:
    """What each window covers if its `flag` is 1, and otherwise nothing."""
    return lambda window: choose(flag(window) == 1, covered(points, window, k), 0)


def area_where(points: Vector, k: Value, flag: Function) -> Value:
    """The area covered by the windows whose `flag` is 1."""
    return total(0, window_count(points, k), share(points, k, flag))


def predicts(labels: Vector, k: Value, answer: int) -> Function:
    """A flag on the windows that predict `answer`."""
    return lambda window: choose(votes_one(labels, window, k), answer, 1 - answer)


def area_predicted_one(points: Vector, labels: Vector, k: Value = 1) -> Value:
    return area_where(points, k, predicts(labels, k, 1))


def error_probability(points: Vector, labels: Vector, eta: Value, k: Value = 1) -> Value:
    """P(k-NN's prediction at X is not Y), for X uniform and Y = 1 with probability η."""
    zeros, ones = (area_where(points, k, predicts(labels, k, answer)) for answer in (0, 1))
    return eta * zeros + (1 - eta) * ones


@reads(points=read_distinct)
def coverage(points: Any) -> tuple[Fraction, ...]:
    """For each labelled point, the area of [0, 1] on which it is the nearest.

    >>> coverage([0.25, 0.5])
    (Fraction(3, 8), Fraction(5, 8))
    """
    areas = k_coverage(points, 1) if points else {}
    return tuple(areas[x,] for x in points)


@reads(require_neighbours, points=read_distinct, k=at_least(1))
def k_coverage(points: Any, k: int) -> dict[tuple[Fraction, ...], Fraction]:
    """For each k consecutive labelled points, the area of [0, 1] on which they are the k nearest.

    Every other set of k points covers nothing.

    >>> [str(area) for area in k_coverage([0, 0.25, 0.5], k=2).values()]
    ['1/4', '3/4']
    """
    ordered = tuple(sorted(points))
    windows = range(window_count(ordered, k))
    return {ordered[j : j + k]: Fraction(covered(ordered, j, k)) for j in windows}


@reads(
    require_labels,
    require_neighbours,
    points=read_distinct,
    labels=read_bits,
    eta=probability,
    k=at_least(1),
)
def risk(points: Any, labels: Iterable[int], eta: Number, k: int = 1) -> Fraction:
    """The exact risk of k-NN on [0, 1], when every label is 1 with probability η.

    >>> risk([0.25, 0.5], [1, 0], eta=0.25)
    Fraction(7, 16)
    """
    label_of, ordered = dict(zip(points, labels, strict=True)), tuple(sorted(points))
    return Fraction(error_probability(ordered, tuple(label_of[x] for x in ordered), eta, k))
