"""The areas that labelled points cover on [0, 1], and the exact risk of k-NN there.

The k nearest of some sorted points are consecutive, so they form a *window*, named by the index
of its first point. Windows hand over to one another at midpoints, from left to right.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from learnlaws.spec.active.pool import majority
from learnlaws.spec.arguments import InputError, Number, integer, probability, shown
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


def listed(name: str, values: Iterable[Value]) -> list[Value]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a sequence, not {shown(values)}")
    try:
        return list(values)
    except TypeError:  # a numpy array of no dimensions
        raise InputError(f"{name} must be a sequence, not {shown(values)}") from None


def read_points(name: str, points: Iterable[Number]) -> tuple[Fraction, ...]:
    """Distinct points of [0, 1], exactly and in the order given."""
    exact = tuple(probability(f"{name}[{i}]", x) for i, x in enumerate(listed(name, points)))
    for left, right in pairwise(sorted(exact)):
        if left == right:
            raise InputError(f"{name} must be distinct, but {shown(float(left))} is repeated")
    return exact


def read_pool(pool: Iterable[Number]) -> tuple[Fraction, ...]:
    """The pool in increasing order, which is the order that ranks and states refer to."""
    return tuple(sorted(read_points("pool", pool)))


def read_neighbours(k: int, labelled: int) -> int:
    if (k := integer("k", k, at_least=1)) > labelled:
        raise InputError(f"k must be at most the {labelled} labelled points, not {shown(k)}")
    return k


def is_pool(points: Vector) -> Value:
    """Whether the points lie in [0, 1] and increase."""

    def placed(i: Value) -> Value:
        x = entry(points, i)
        return all_of(between(0, x, 1), for_all(0, i, lambda j: entry(points, j) < x))

    return for_all(0, length(points), placed)


def window_count(points: Vector, k: Value) -> Value:
    return length(points) - k + 1


def handover(points: Vector, window: Value, k: Value) -> Value:
    """Where a window starts to be the nearest: its last point is as near as the one it dropped."""
    midpoint = divide(entry(points, window - 1) + entry(points, window + k - 1), 2)
    return choose(window <= 0, 0, choose(window >= window_count(points, k), 1, midpoint))


def covered(points: Vector, window: Value, k: Value = 1) -> Value:
    """Definitions 5.4 and 8.2: the area on which a window holds the k nearest points."""
    return handover(points, window + 1, k) - handover(points, window, k)


def votes_one(labels: Vector, window: Value, k: Value) -> Value:
    """Whether a window predicts 1. A tied vote predicts 0."""
    return total(0, k, lambda offset: entry(labels, window + offset)) >= majority(k)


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


def coverage(points: Iterable[Number]) -> tuple[Fraction, ...]:
    """For each labelled point, the area of [0, 1] on which it is the nearest.

    >>> coverage([0.25, 0.5])
    (Fraction(3, 8), Fraction(5, 8))
    """
    given = read_points("points", points)
    areas = k_coverage(given, 1) if given else {}
    return tuple(areas[x,] for x in given)


def k_coverage(points: Iterable[Number], k: int) -> dict[tuple[Fraction, ...], Fraction]:
    """For each k consecutive labelled points, the area of [0, 1] on which they are the k nearest.

    Every other set of k points covers nothing.

    >>> [str(area) for area in k_coverage([0, 0.25, 0.5], k=2).values()]
    ['1/4', '3/4']
    """
    ordered = tuple(sorted(read_points("points", points)))
    k = read_neighbours(k, len(ordered))
    windows = range(window_count(ordered, k))
    return {ordered[j : j + k]: Fraction(covered(ordered, j, k)) for j in windows}


def risk(points: Iterable[Number], labels: Iterable[int], eta: Number, k: int = 1) -> Fraction:
    """The exact risk of k-NN on [0, 1], when every label is 1 with probability η.

    >>> risk([0.25, 0.5], [1, 0], eta=0.25)
    Fraction(7, 16)
    """
    given, answers = read_points("points", points), listed("labels", labels)
    if len(answers) != len(given):
        raise InputError(f"labels must number {len(given)}, as the points do, not {len(answers)}")
    bits = [read_bit(f"labels[{i}]", answer) for i, answer in enumerate(answers)]
    k = read_neighbours(k, len(given))
    ordered, ordered_labels = zip(*sorted(zip(given, bits, strict=True)), strict=True)
    return Fraction(error_probability(ordered, ordered_labels, probability("eta", eta), k))


def read_bit(name: str, value: Value) -> int:
    if isinstance(value, Iterable) or value not in (0, 1):
        raise InputError(f"{name} must be 0 or 1, not {shown(value)}")
    return int(value)
