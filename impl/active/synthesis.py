"""Algorithms 3 and 1 around any base strategy, on arrays.

>>> from learnlaws.impl.active.strategies import nearest_to_last
>>> from learnlaws.spec.active.problems import smooth_noise
>>> run = synthesise(smooth_noise(dimension=2), among(nearest_to_last), n=50, p="1/i", seed=0)
>>> len(np.unique(run.points, axis=0)) == int(run.random.sum())
True
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.active.loop import asking, take
from learnlaws.impl.active.problems import chances
from learnlaws.impl.active.strategies import Labels, Strategy
from learnlaws.impl.points import Floats, as_rows, in_cube, row_keys
from learnlaws.impl.schedules import probabilities
from learnlaws.spec.active.problems import Problem, read_problem
from learnlaws.spec.active.protocol import read_strategy, read_synthesiser
from learnlaws.spec.arguments import InputError, flag, integer
from learnlaws.spec.schedules import Probabilities, ScheduleLike
from learnlaws.support.seeds import read_seed

__all__ = ["History", "among", "query_pool", "synthesise"]

Synthesiser: TypeAlias = Callable[[Floats, Labels, Floats], ArrayLike]
"""From the labelled points, their labels and a spare draw from P_X, to any point of the cube."""

MOST_STEPS = 10**7


class History(NamedTuple):
    """The queries of a run, in order: the `points`, their `labels`, and which were `random`."""

    points: Floats
    labels: Labels
    random: NDArray[np.bool_]


def synthesise(
    problem: Problem, strategy: Synthesiser, *, n: int, p: ScheduleLike, seed: int = 0
) -> History:
    """Algorithm 3 for n steps: with chance p_i query a draw from P_X, or else ask `strategy`."""
    problem, strategy = read_problem(problem), read_synthesiser(strategy)
    rng, random = _coins(n, p, seed, MOST_STEPS)
    drawn, noise = rng.random((len(random), problem.dimension)), rng.random(len(random))
    return synthesise_from(problem, strategy, random, drawn, noise)


def synthesise_from(
    problem: Problem, strategy: Synthesiser, random: NDArray[np.bool_], drawn: Floats, noise: Floats
) -> History:
    """Algorithm 3 with its chance given, as the spec takes it."""
    points, labels = drawn.copy(), (noise < chances(problem, drawn)).astype(np.int64)
    seen_points, seen_labels = _read_only(points), _read_only(labels)
    for step in np.flatnonzero(~random):
        chosen: Any = strategy(seen_points[:step], seen_labels[:step], drawn[step].copy())
        point = in_cube("strategy's point", [chosen], problem.dimension)
        points[step], labels[step] = point[0], noise[step] < chances(problem, point)[0]
    return History(points, labels, random)


def among(strategy: Strategy, grid: ArrayLike = (), *, repeats: bool = True) -> Synthesiser:
    """Let a strategy synthesise, by choosing among candidates.

    They are the spare draw, the points of `grid` not yet labelled and, with `repeats`, the
    labelled points.
    """
    fixed, strategy = as_rows("grid", grid), read_strategy(strategy)
    keys, repeats = _keys(fixed), flag("repeats", repeats)

    def choose(points: Floats, labels: Labels, spare: Floats) -> Floats:
        parts = [spare[np.newaxis]]
        if len(fixed):
            parts.append(as_rows("grid", fixed, len(spare))[~np.isin(keys, _keys(points))])
        candidates = np.concatenate([*parts, points] if repeats else parts)
        return np.asarray(candidates[strategy(points, labels, candidates)])

    return choose


def query_pool(
    pool: ArrayLike,
    labels: ArrayLike,
    strategy: Strategy,
    *,
    n: int,
    p: ScheduleLike,
    seed: int = 0,
) -> History:
    """Algorithm 1 for n steps on a pool in any dimension, whose labels may be any numbers."""
    points, hidden = as_rows("pool", pool), np.asarray(labels)
    if hidden.shape != (len(points),):
        raise InputError(f"labels must have the shape ({len(points)},), not {hidden.shape}")
    rng, random = _coins(n, p, seed, len(points))
    picks = rng.integers(len(points) - np.arange(len(random)))
    return query_pool_from(points, hidden, read_strategy(strategy), random, picks)


def query_pool_from(
    pool: Floats, labels: Labels, strategy: Strategy, random: NDArray[np.bool_], picks: Labels
) -> History:
    """Algorithm 1 with its chance given, as the spec takes it."""
    taken: list[int] = []
    draws = zip(random, picks, strict=True)
    take(taken, np.arange(len(pool)), draws, asking(strategy, pool, labels))
    return History(pool[taken], labels[taken], random)


def _coins(
    n: int, p: ScheduleLike, seed: int, most: int
) -> tuple[np.random.Generator, NDArray[np.bool_]]:
    n, rng = integer("n", n, at_least=1, at_most=most), np.random.default_rng(read_seed(seed))
    return rng, rng.random(n) < probabilities(Probabilities(p), n)


def _keys(rows: Floats) -> Labels:
    """One comparable item for each row. Numbers compare faster than bytes."""
    return rows[:, 0] if rows.shape[1] == 1 else row_keys(rows)


def _read_only(array: Labels) -> Labels:
    view = array.view()
    view.flags.writeable = False
    return view
