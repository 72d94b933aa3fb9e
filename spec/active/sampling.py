"""Algorithm 1: a base strategy, overruled now and then by a uniform draw from the pool.

Chance comes in as data, so a run is a function of its draws and can be compared query for query.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from learnlaws.spec.active.attack import adversary, may_choose
from learnlaws.spec.active.inputs import (
    draws_of,
    read_pool,
    require_points_left,
    unnamed,
)
from learnlaws.spec.active.pool import UNLABELLED, is_labelled, is_unlabelled, labelling
from learnlaws.spec.active.protocol import ByState, Points, Strategy
from learnlaws.spec.logic import Value, Vector, choose
from learnlaws.spec.reading import reads


class Draw(NamedTuple):
    """The chance in one step of Algorithm 1: (Z, the uniform pick, Y).

    `pick` counts the unlabelled points from the left, from 0. Only a random step uses it.
    """

    random: int
    pick: int
    label: int


class Query(NamedTuple):
    """One step of Algorithm 1, as it happened: (Z, the rank queried, Y)."""

    random: int
    rank: int
    label: int


def unlabelled_ranks(state: Sequence[int]) -> list[int]:
    return [rank for rank in range(len(state)) if is_unlabelled(state, rank)]


def training_set(
    pool: Sequence[Fraction], state: Sequence[int]
) -> tuple[list[Fraction], list[int]]:
    """The labelled points from left to right, and their labels."""
    ranks = [rank for rank in range(len(state)) if is_labelled(state, rank)]
    return [pool[rank] for rank in ranks], [state[rank] for rank in ranks]


def may_query(pool: Vector, state: Vector, random: Value, rank: Value, k: Value = 1) -> Value:
    """Whether Algorithm 1 around Algorithm 2 can query `rank`, given its coin Z = `random`."""
    return choose(random == 1, is_unlabelled(state, rank), may_choose(pool, state, rank, k))


def next_row(
    pool: Points, known: Mapping[int, Any], random: int, pick: int, strategy: Strategy
) -> int:
    """One step of Algorithm 1. `known` has the label of each row queried so far, in their order."""
    free = [row for row in range(len(pool)) if row not in known]
    if random:
        return free[pick]
    points, candidates = tuple(pool[row] for row in known), [pool[row] for row in free]
    return free[strategy(points, tuple(known.values()), candidates)]


def after(state: Sequence[int], query: Query) -> tuple[int, ...]:
    return tuple(labelling(state, query.rank, query.label))  # type: ignore[arg-type]


def states_along(size: int, trace: Iterable[Query]) -> Iterator[tuple[int, ...]]:
    """The state of a pool of `size` points before any query, and after each."""
    state = (UNLABELLED,) * size
    yield state
    for query in trace:
        yield (state := after(state, query))


def draws_behind(trace: Iterable[Sequence[int]]) -> list[Draw]:
    """Draws that make `sample` return this trace of (Z, rank, Y), if any draws do."""
    draws: list[Draw] = []
    taken: list[int] = []
    for random, rank, label in trace:
        draws.append(Draw(random, rank - sum(other < rank for other in taken), label))
        taken.append(rank)
    return draws


@reads(
    require_points_left,
    pool=unnamed(read_pool),
    draws=draws_of(*Draw._fields),
    strategy=unnamed(ByState),
)
def sample(
    pool: Any, draws: Iterable[Sequence[int]], strategy: Any = adversary
) -> tuple[Query, ...]:
    """The queries of Algorithm 1 around `strategy`, one for each draw.

    `strategy` maps the sorted pool and its state, such as "?0??1", to an unlabelled rank.
    For the attack on k-NN, pass `functools.partial(adversary, k=k)`.

    >>> sample([0.1, 0.2, 0.3, 0.4], [Draw(1, 2, 0), Draw(0, 0, 1)])
    (Query(random=1, rank=2, label=0), Query(random=0, rank=1, label=1))
    """
    points, trace = [(x,) for x in pool], list[Query]()
    for random, pick, label in draws:
        known = {query.rank: query.label for query in trace}
        trace.append(Query(random, next_row(points, known, random, pick, strategy), label))
    return tuple(trace)
