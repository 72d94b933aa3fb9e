"""The spacings of a pool, and the order of a state's labelled points.

The labelled points have *places* 0, 1, ... from the left. The ends of [0, 1] stand in for the
ranks just off the pool, and so for the places just off the training set.
"""

from learnlaws.spec.active.pool import is_unlabelled
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    choose,
    count,
    entry,
    floor,
    indicator,
    leftmost,
    length,
)


def position(pool: Vector, rank: Value) -> Value:
    return choose(rank >= length(pool), 1, entry(pool, rank, 0))


def spacing(pool: Vector, rank: Value) -> Value:
    """The distance back to the previous point. A pool of m points has m + 1 spacings."""
    return position(pool, rank) - position(pool, rank - 1)


def unlabelled_count(state: Vector) -> Value:
    return count(0, length(state), lambda rank: is_unlabelled(state, rank))


def labelled_count(state: Vector) -> Value:
    return labelled_before(state, length(state))


def labelled_before(state: Vector, rank: Value) -> Value:
    return rank - count(0, rank, lambda other: is_unlabelled(state, other))


def is_past(state: Vector, place: Value) -> Function:
    """A flag on the ranks that are at the place or beyond it."""
    return lambda rank: indicator(labelled_before(state, rank + 1) > place)


@recursive()
def labelled_rank(state: Vector, place: Value) -> Value:
    return choose(place < 0, -1, leftmost(0, length(state), is_past(state, place)))


def rank_at(state: Vector, place: Value) -> Value:
    """The rank of the labelled point at a place, as an integer."""
    return floor(labelled_rank(state, place))
