"""Where a state's labelled points lie on [0, 1]: their ranks, and the gaps between them.

The ends of [0, 1] count as the ranks −1 and m, and as the labelled points number −1 and n.
"""

from learnlaws.spec.active.attack import distance
from learnlaws.spec.active.gaps import labelled_count, rank_at, spacing
from learnlaws.spec.active.pool import is_labelled, label
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    entry,
    exists,
    for_all,
    implies,
    length,
    maximum,
    negate,
    tabulate,
    total,
)


def overshoot(pool: Vector, threshold: Value) -> Function:
    """By how much the spacing just before each rank exceeds the threshold."""
    return lambda rank: maximum(spacing(pool, rank) - threshold, 0)


def total_overshoot(pool: Vector, threshold: Value) -> Value:
    return total(0, length(pool) + 1, overshoot(pool, threshold))


def rank_of(state: Vector, ranks: Vector, index: Value) -> Value:
    return choose(index < 0, -1, entry(ranks, index, length(state)))


def is_in_place(state: Vector, ranks: Vector, index: Value) -> Value:
    rank = entry(ranks, index, 0)
    return all_of(is_labelled(state, rank), for_all(0, index, lambda i: entry(ranks, i, 0) < rank))


def skips_none(state: Vector, ranks: Vector, index: Value) -> Value:
    previous, this = rank_of(state, ranks, index - 1), rank_of(state, ranks, index)
    return for_all(previous + 1, this, lambda rank: negate(is_labelled(state, rank)))


def lists_the_labelled(state: Vector, ranks: Vector) -> Value:
    """Whether `ranks` are those of the labelled points, from left to right."""
    return all_of(
        for_all(0, length(ranks), lambda index: is_in_place(state, ranks, index)),
        for_all(0, length(ranks) + 1, lambda index: skips_none(state, ranks, index)),
    )


def labelled_ranks(state: Vector) -> Vector:
    return tabulate(maximum(labelled_count(state), 0), lambda place: rank_at(state, place))


def points_at(pool: Vector, ranks: Vector) -> Vector:
    return tabulate(length(ranks), lambda index: entry(pool, entry(ranks, index, 0), 0))


def labels_at(state: Vector, ranks: Vector) -> Vector:
    return tabulate(length(ranks), lambda index: label(state, entry(ranks, index, 0)))


def is_far(pool: Vector, state: Vector, rank: Value, reach: Value) -> Value:
    """Whether every labelled point is at least `reach` away."""

    def keeps_away(other: Value) -> Value:
        return implies(is_labelled(state, other), distance(pool, rank, other) >= reach)

    return for_all(0, length(state), keeps_away)


def has_far_point(pool: Vector, state: Vector, reach: Value) -> Value:
    return exists(0, length(state), lambda rank: is_far(pool, state, rank, reach))
