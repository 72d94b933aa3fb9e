"""Algorithm 2: the base strategy that hides every 0 behind 1s."""

from collections.abc import Sequence
from typing import Any

from learnlaws.spec.active.inputs import read_pool, require_entries, unnamed
from learnlaws.spec.active.pool import (
    UNLABELLED,
    is_labelled,
    is_open_for,
    is_unlabelled,
    read_state,
    within_pool,
)
from learnlaws.spec.arguments import InputError
from learnlaws.spec.logic import (
    Value,
    Vector,
    all_of,
    choose,
    entry,
    exists,
    for_all,
    implies,
    length,
    negate,
)
from learnlaws.spec.reading import at_least, reads


def has_open_point(state: Vector, k: Value = 1) -> Value:
    return exists(0, length(state), lambda rank: is_open_for(state, rank, k))


def is_leftmost_open(state: Vector, rank: Value, k: Value = 1) -> Value:
    earlier = exists(0, rank, lambda other: is_open_for(state, other, k))
    return all_of(is_open_for(state, rank, k), negate(earlier))


def distance(pool: Vector, rank: Value, other: Value) -> Value:
    return abs(entry(pool, rank, 0) - entry(pool, other, 0))


def is_clearer_than(pool: Vector, state: Vector, rank: Value, other: Value, near: Value) -> Value:
    """Whether `near` is labelled, and nearer to `other` than any labelled point is to `rank`."""
    gap = distance(pool, other, near)

    def clear(labelled: Value) -> Value:
        further = distance(pool, rank, labelled) > gap
        return implies(is_labelled(state, labelled), further)

    return all_of(is_labelled(state, near), for_all(0, length(state), clear))


def is_further(pool: Vector, state: Vector, rank: Value, other: Value) -> Value:
    """Whether `rank` is further than `other` is from its nearest labelled point."""
    return exists(0, length(state), lambda near: is_clearer_than(pool, state, rank, other, near))


def is_furthest(pool: Vector, state: Vector, rank: Value) -> Value:
    """Whether no point is further from the labelled ones. With none labelled, all points tie."""

    def beats(other: Value) -> Value:
        return all_of(is_unlabelled(state, other), is_further(pool, state, other, rank))

    return all_of(is_unlabelled(state, rank), negate(exists(0, length(state), beats)))


def may_choose(pool: Vector, state: Vector, rank: Value, k: Value = 1) -> Value:
    """Algorithm 2 as the paper leaves it: any of several furthest points will do."""
    some_open, leftmost = has_open_point(state, k), is_leftmost_open(state, rank, k)
    if some_open is True:  # on numbers, this saves the cubic search for a further point
        return leftmost
    return choose(some_open, leftmost, is_furthest(pool, state, rank))


def choice(pool: Sequence[Value], state: Sequence[int], k: int = 1) -> int:
    """The leftmost rank that `may_choose` allows, found without trying each rank against it."""
    ranks, k = range(len(state)), within_pool(k, state)
    for rank in ranks:
        if is_open_for(state, rank, k):
            return rank
    labelled = [rank for rank in ranks if is_labelled(state, rank)]

    def clearance(rank: int) -> Value:
        return min((distance(pool, rank, other) for other in labelled), default=0)

    return max(ranks, key=clearance)


def _require_a_choice(pool: Sequence[Value], state: Sequence[int]) -> None:
    require_entries("state", state, pool)
    if UNLABELLED not in state:
        raise InputError("state has no unlabelled point to query")


@reads(_require_a_choice, pool=unnamed(read_pool), state=unnamed(read_state), k=at_least(1))
def adversary(pool: Any, state: Any, k: int = 1) -> int:
    """The rank that Algorithm 2 queries: the leftmost open point, or else the furthest point.

    Ties go left, so with nothing labelled it takes rank 0.

    >>> pool = [0.0, 0.125, 0.5, 0.75, 1.0]
    >>> adversary(pool, "??0??"), adversary(pool, "?1???")
    (1, 4)
    """
    return choice(pool, state, k)
