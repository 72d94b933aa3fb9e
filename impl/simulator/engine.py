"""Algorithm 1 around Algorithm 2, in O(log m) time a step and O(n) memory.

The adversary keeps two heaps, and mends an entry only when it comes to the top. An open point's
entry is dropped there if the point has closed. A gap's key starts as a bound on its *clearance*,
the distance from its furthest point to a labelled one. Labelling only ever lowers a clearance, so
a key stays a bound, and a gap whose key is exact at the top is the one to split.
"""

import math
from typing import NamedTuple

import numpy as np

from learnlaws.impl.simulator.census import Census, new_census, unlabelled_point
from learnlaws.impl.simulator.chain import (
    FIRST,
    LAST,
    Chain,
    gap_size,
    link,
    list_from_left,
    new_chain,
)
from learnlaws.impl.simulator.compilation import Array, call, kernel
from learnlaws.impl.simulator.heap import (
    Entry,
    Heap,
    drop_least,
    entry_at,
    new_heap,
    push,
    replace_least,
)
from learnlaws.impl.simulator.pool import Distance, Pool, distance, furthest_between, point_at
from learnlaws.spec.active.pool import majority

STEPS_AT_A_TIME = 2**16
"""Compiled code does not hear Ctrl-C, so it comes back to Python this often."""

NOT_RANDOM = _NONE = -1


class Adversary(NamedTuple):
    open_points: Heap  # by rank, with the step of the neighbour that opened each
    gaps: Heap  # widest clearance first, and then leftmost
    furthest: Array  # of each gap, its furthest rank if its key is exact, and else _NONE
    gaps_entered: Array  # the gaps of the steps before this one have their entries


class Trace(NamedTuple):
    """For each step: the rank and the point queried, and the number of open points after it."""

    ranks: Array
    points: Array
    open_counts: Array
    order: Array  # the indices that sort the ranks


def trace(pool: Pool, picks: Array, labels: Array, k: int) -> Trace:
    """The run that these draws lead to. A random step's pick counts unlabelled points from the
    left, and any other step's is `NOT_RANDOM`."""
    n = len(picks)
    chain, census = new_chain(labels, pool.size, majority(k)), new_census(n, pool.size)
    furthest, entered = np.full(n + 1, _NONE, np.int64), np.zeros(1, np.int64)
    adversary = Adversary(new_heap(2 * n), new_heap(n + 1), furthest, entered)
    open_counts = np.zeros(n + 1, np.int64)
    for start in range(1, n + 1, STEPS_AT_A_TIME):
        stop = min(start + STEPS_AT_A_TIME, n + 1)
        call(take_steps, pool, chain, census, adversary, picks, open_counts, start, stop)
    order = np.empty(n, np.intp)
    call(list_from_left, chain, order)
    return Trace(chain.rank[1:-1], chain.point[1:-1], open_counts[1:], order)


@kernel
def take_steps(
    pool: Pool,
    chain: Chain,
    census: Census,
    adversary: Adversary,
    picks: Array,
    open_counts: Array,
    start: int,
    stop: int,
) -> None:
    for step in range(start, stop):
        if picks[step - 1] != NOT_RANDOM:
            gap, rank = unlabelled_point(census, chain, step, picks[step - 1])
        elif open_counts[step - 1]:
            gap, rank = _leftmost_open_point(chain, adversary.open_points)
        else:
            gap, rank = _furthest_point(pool, chain, adversary, step)

        change = link(chain, step, gap, rank, point_at(pool, rank))
        open_counts[step] = open_counts[step - 1] + change
        adversary.furthest[gap] = _NONE
        if not open_counts[step]:
            adversary.open_points.size[0] = 0
        elif not chain.sealed[step]:
            if gap_size(chain, gap):
                push(adversary.open_points, (0.0, 0.0, rank - 1, step))
            if gap_size(chain, step):
                push(adversary.open_points, (0.0, 0.0, rank + 1, step))


@kernel
def _leftmost_open_point(chain: Chain, open_points: Heap) -> tuple[int, int]:
    while True:
        _, _, rank, neighbour = entry_at(open_points, 0)
        drop_least(open_points)
        gap = neighbour if rank > chain.rank[neighbour] else chain.left[neighbour]
        if gap_size(chain, gap) and not chain.sealed[neighbour]:
            return gap, rank


@kernel
def _furthest_point(pool: Pool, chain: Chain, adversary: Adversary, step: int) -> tuple[int, int]:
    gaps = adversary.gaps
    for gap in range(adversary.gaps_entered[0], step):
        if gap_size(chain, gap):
            push(gaps, _gap_entry(chain, gap, _clearance_bound(chain, gap)))
    adversary.gaps_entered[0] = step

    while True:
        gap = gaps.step[0]
        if adversary.furthest[gap] != _NONE:
            return gap, adversary.furthest[gap]
        if not gap_size(chain, gap):
            drop_least(gaps)
            continue
        entry = _gap_entry(chain, gap, _clearance_bound(chain, gap))
        if entry <= entry_at(gaps, 0):  # the cheap bound is no help, so look into the gap
            adversary.furthest[gap], clearance = _furthest_in(pool, chain, gap)
            entry = _gap_entry(chain, gap, clearance)
        replace_least(gaps, entry)


@kernel
def _gap_entry(chain: Chain, gap: int, clearance: Distance) -> Entry:
    return -clearance[0], -clearance[1], chain.rank[gap], gap


@kernel
def _clearance_bound(chain: Chain, gap: int) -> Distance:
    """Half the gap's width, or all of it at an end of the pool."""
    width = chain.point[chain.right[gap]] - chain.point[gap]
    return (width if gap == FIRST or chain.right[gap] == LAST else width / 2), math.inf


@kernel
def _furthest_in(pool: Pool, chain: Chain, gap: int) -> tuple[int, Distance]:
    right = chain.right[gap]
    start, end = chain.point[gap], chain.point[right]
    if gap != FIRST and right != LAST:
        return furthest_between(pool, chain.rank[gap], start, chain.rank[right], end)
    rank = 0 if gap == FIRST else pool.size - 1
    point = point_at(pool, rank)
    return rank, distance(point, end) if gap == FIRST else distance(start, point)
