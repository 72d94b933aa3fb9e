"""The spacings of a pool, and the order of a state's labelled points.

The labelled points have *places* 0, 1, ... from the left. The ends of [0, 1] stand in for the
ranks just off the pool, and so for the places just off the training set.
"""

from collections.abc import Sequence

from learnlaws.spec.active.pool import is_labelled, is_unlabelled
from learnlaws.spec.logic import (
    Value,
    Vector,
    all_of,
    between,
    characterised_by,
    choose,
    count,
    entry,
    floor,
    for_all,
    implies,
    in_range,
    length,
    negate,
)


def position(pool: Vector, rank: Value) -> Value:
    return choose(rank >= length(pool), 1, entry(pool, rank))


def spacing(pool: Vector, rank: Value) -> Value:
    """The distance back to the previous point. A pool of m points has m + 1 spacings."""
    return position(pool, rank) - position(pool, rank - 1)


def unlabelled_count(state: Vector) -> Value:
    return count(0, length(state), lambda rank: is_unlabelled(state, rank))


def labelled_count(state: Vector) -> Value:
    return length(state) - unlabelled_count(state)


def _lists_the_labelled_ranks(state: Vector, place: Value) -> Value:
    previous, rank, places = rank_at(state, place - 1), rank_at(state, place), labelled_count(state)
    skips_none = for_all(previous + 1, rank, lambda other: negate(is_labelled(state, other)))
    return all_of(
        implies(place < 0, rank == -1),
        implies(place >= places, rank == length(state)),
        implies(in_range(place, 0, places), is_labelled(state, rank)),
        implies(between(0, place, places), all_of(previous < rank, skips_none)),
    )


@characterised_by(_lists_the_labelled_ranks)
def labelled_rank(state: Sequence[int], place: int) -> int:
    ranks = [rank for rank in range(len(state)) if is_labelled(state, rank)]
    return -1 if place < 0 else int(entry(ranks, place, len(state)))


def rank_at(state: Vector, place: Value) -> Value:
    """The rank of the labelled point at a place, as an integer."""
    return floor(labelled_rank(state, place))
