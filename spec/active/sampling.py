"""Algorithm 1: a base strategy, overruled now and then by a uniform draw from the pool.

Chance comes in as data, so a run is a function of its draws and can be compared query for query.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar

from learnlaws.spec.active.attack import adversary, may_choose
from learnlaws.spec.active.inputs import read_bit, read_pool, read_rows
from learnlaws.spec.active.pool import UNLABELLED, is_labelled, is_unlabelled, labelling, written
from learnlaws.spec.arguments import InputError, Number, integer, shown
from learnlaws.spec.callables import takes
from learnlaws.spec.logic import Value, Vector, choose

Strategy: TypeAlias = Callable[[Sequence[Fraction], str], int]
"""From the sorted pool and its state, such as "?0??1", to the rank of an unlabelled point."""

AnyStrategy = TypeVar("AnyStrategy", bound=Callable[..., int])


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


def next_query(
    pool: Sequence[Fraction], state: Sequence[int], draw: Draw, strategy: Strategy
) -> Query:
    """One step of Algorithm 1."""
    if draw.random:
        return Query(1, unlabelled_ranks(state)[draw.pick], draw.label)
    rank = integer("strategy's rank", strategy(pool, written(state)))
    if not is_unlabelled(state, rank):
        raise InputError(f"strategy must choose an unlabelled rank, not {shown(rank)}")
    return Query(0, rank, draw.label)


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


def read_draws(draws: Iterable[Sequence[int]], pool_size: int) -> list[Draw]:
    rows = read_rows("draws", draws, Draw._fields)
    if len(rows) > pool_size:
        raise InputError(f"draws must number at most the pool's {pool_size}, not {len(rows)}")
    return [
        Draw(
            read_bit(f"draws[{i}].random", random),
            integer(f"draws[{i}].pick", pick, at_most=pool_size - i - 1),
            read_bit(f"draws[{i}].label", label),
        )
        for i, (random, pick, label) in enumerate(rows)
    ]


def read_strategy(strategy: AnyStrategy) -> AnyStrategy:
    if not takes(strategy, 2):
        raise InputError(f"strategy must be a function of pool and state, not {shown(strategy)}")
    return strategy


def sample(
    pool: Iterable[Number], draws: Iterable[Sequence[int]], strategy: Strategy = adversary
) -> tuple[Query, ...]:
    """The queries of Algorithm 1 around `strategy`, one for each draw.

    For the attack on k-NN, pass `functools.partial(adversary, k=k)`.

    >>> sample([0.1, 0.2, 0.3, 0.4], [Draw(1, 2, 0), Draw(0, 0, 1)])
    (Query(random=1, rank=2, label=0), Query(random=0, rank=1, label=1))
    """
    points, strategy = read_pool(pool), read_strategy(strategy)
    state = (UNLABELLED,) * len(points)
    trace = []
    for draw in read_draws(draws, len(points)):
        trace.append(next_query(points, state, draw, strategy))
        state = after(state, trace[-1])
    return tuple(trace)
