"""A pool's state: which points are labelled, and which of them are open or interior.

A state lists the labels in pool order. Callers write it as a string over 0, 1 and ?, or as a
sequence of 0, 1 and None. The predicates take what `read_state` returns, or a solver's terms.
"""

from collections.abc import Iterable, Sized
from itertools import groupby
from typing import Any, TypeAlias

from learnlaws.spec.active.inputs import is_listable, read_symbol, unnamed
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.logic import (
    Value,
    Vector,
    all_of,
    any_of,
    between,
    choose,
    count,
    divide,
    entry,
    floor,
    for_all,
    in_range,
    is_symbolic,
    length,
    negate,
    tabulate,
)
from learnlaws.spec.reading import at_least, reads

UNLABELLED = -1

State: TypeAlias = str | Iterable[int | None]


def read_state(state: State) -> tuple[int, ...]:
    """The state as a tuple of 0, 1 and `UNLABELLED`."""
    meanings: dict[str | int | None, int]
    if isinstance(state, str):
        meanings = {"0": 0, "1": 1, "?": UNLABELLED}
    elif is_listable(state):
        meanings = {0: 0, 1: 1, None: UNLABELLED}
    else:
        raise InputError(f"state must be a string or a sequence, not {shown(state)}")
    return tuple(read_symbol(f"state[{i}]", symbol, meanings) for i, symbol in enumerate(state))


def written(state: Iterable[int]) -> str:
    """What `read_state` reads as this state."""
    return "".join("?01"[known - UNLABELLED] for known in state)


def is_state(state: Vector) -> Value:
    return for_all(0, length(state), lambda rank: between(UNLABELLED, label(state, rank), 1))


def label(state: Vector, rank: Value) -> Value:
    """The known label at a rank. A rank off the pool has none."""
    return entry(state, rank, UNLABELLED)


def is_labelled(state: Vector, rank: Value) -> Value:
    return label(state, rank) != UNLABELLED


def is_unlabelled(state: Vector, rank: Value) -> Value:
    """Whether the rank is in the pool and can still be queried."""
    return all_of(in_range(rank, 0, length(state)), negate(is_labelled(state, rank)))


def labelling(state: Vector, rank: Value, answer: Value) -> Vector:
    """The state once the point at `rank` has got the label `answer`."""
    return tabulate(length(state), lambda other: choose(other == rank, answer, label(state, other)))


def is_open(state: Vector, rank: Value) -> Value:
    """Definition 5.1: unlabelled, and next to a 0."""
    return all_of(
        is_unlabelled(state, rank), any_of(label(state, rank - 1) == 0, label(state, rank + 1) == 0)
    )


def majority(k: Value) -> Value:
    """The paper's k′: the fewest 1s among k neighbours that win the vote."""
    return floor(divide(k, 2)) + 1


def are_ones(state: Vector, first: Value, size: Value) -> Value:
    """Whether the `size` ranks from `first` on are all labelled 1."""
    if is_symbolic(size):
        return for_all(first, first + size, lambda rank: label(state, rank) == 1)
    # The same condition, but a solver needs no quantifier for it even if `first` is a term.
    return for_all(0, size, lambda offset: label(state, first + offset) == 1)


def is_open_for(state: Vector, rank: Value, k: Value) -> Value:
    """Definition 8.1: unlabelled, with a labelled neighbour that starts no run of k′ ones."""
    seal = majority(k)
    left = all_of(is_labelled(state, rank - 1), negate(are_ones(state, rank - seal, seal)))
    right = all_of(is_labelled(state, rank + 1), negate(are_ones(state, rank + 1, seal)))
    return all_of(is_unlabelled(state, rank), any_of(left, right))


def is_interior(state: Vector, rank: Value) -> Value:
    """Definition 5.2: labelled, with both neighbours labelled. The pool's ends never are."""
    return all_of(*(is_labelled(state, rank + side) for side in (-1, 0, +1)))


def open_count(state: Vector) -> Value:
    """The paper's O, for 1-NN."""
    return count(0, length(state), lambda rank: is_open(state, rank))


def open_count_for(state: Vector, k: Value) -> Value:
    """The paper's O, for k-NN."""
    return count(0, length(state), lambda rank: is_open_for(state, rank, k))


def within_pool(k: int, state: Sized) -> int:
    """No run is longer than the pool, so every larger k has the same open points as this one."""
    return min(k, 2 * len(state) + 2)


@reads(state=unnamed(read_state), k=at_least(1))
def open_points(state: Any, k: int = 1) -> tuple[int, ...]:
    """The ranks of the points that are open for k-NN.

    >>> open_points("?0??1")
    (0, 2)
    >>> open_points("?0??1", k=3)
    (0, 2, 3)
    """
    k = within_pool(k, state)
    return tuple(rank for rank in range(len(state)) if is_open_for(state, rank, k))


@reads(state=unnamed(read_state))
def interior_points(state: Any) -> tuple[int, ...]:
    """The ranks of the interior points.

    >>> interior_points("010?")
    (1,)
    """
    return tuple(rank for rank in range(len(state)) if is_interior(state, rank))


@reads(state=unnamed(read_state))
def intervals(state: Any) -> tuple[range, ...]:
    """Definition 5.3: the longest runs of labelled points, as ranges of ranks.

    >>> intervals("01??1")
    (range(0, 2), range(4, 5))
    """
    runs = groupby(range(len(state)), lambda rank: is_labelled(state, rank))
    labelled_runs = (list(ranks) for labelled, ranks in runs if labelled)
    return tuple(range(ranks[0], ranks[-1] + 1) for ranks in labelled_runs)
