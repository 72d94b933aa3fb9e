"""The labelled points, each known by the step that queried it and linked to its neighbours.

A *gap* is the unlabelled ranks between two linked points, and is known by the left one. A point is
*sealed* once it ends a run of k′ ones. By Definition 8.1, the open points are the unlabelled
neighbours of the points that are not sealed. Adjacency is a matter of ranks, since floats can tie.
"""

from typing import NamedTuple

import numpy as np

from learnlaws.impl.simulator.compilation import Array, kernel

# Two sealed points stand just off the pool's ends, so that every gap has two sides.
FIRST, LAST = 0, -1


class Chain(NamedTuple):
    majority: int
    rank: Array
    point: Array
    label: Array
    left: Array
    right: Array
    far_end: Array  # at either end of a run of ones, the other end
    sealed: Array


def new_chain(labels: Array, pool_size: int, majority: int) -> Chain:
    """An empty chain, for steps whose answers will be `labels`."""
    room = len(labels) + 2
    label, sealed = np.zeros(room, np.int8), np.zeros(room, np.bool_)
    rank, point = np.empty(room, np.int64), np.empty(room)
    left, right, far_end = np.empty((3, room), np.int32)
    label[1:-1] = labels
    rank[FIRST], point[FIRST], right[FIRST], sealed[FIRST] = -1, 0.0, LAST, True
    rank[LAST], point[LAST], left[LAST], sealed[LAST] = pool_size, 1.0, FIRST, True
    return Chain(majority, rank, point, label, left, right, far_end, sealed)


@kernel
def gap_size(chain: Chain, gap: int) -> int:
    size: int = chain.rank[chain.right[gap]] - chain.rank[gap] - 1
    return size


@kernel
def _open_in(chain: Chain, gap: int) -> int:
    open_sides = 2 - int(chain.sealed[gap]) - int(chain.sealed[chain.right[gap]])
    return min(open_sides, gap_size(chain, gap))


@kernel
def _open_beside(chain: Chain, step: int) -> int:
    return _open_in(chain, chain.left[step]) + _open_in(chain, step)


@kernel
def _seal(chain: Chain, step: int) -> int:
    before = _open_beside(chain, step)
    chain.sealed[step] = True
    return _open_beside(chain, step) - before


@kernel
def link(chain: Chain, step: int, gap: int, rank: int, point: float) -> int:
    """Put a newly labelled point into its gap. Returns the change in the number of open points."""
    left, right = gap, chain.right[gap]
    before = _open_in(chain, gap)
    chain.rank[step], chain.point[step] = rank, point
    chain.left[step], chain.right[step] = left, right
    chain.right[left] = chain.left[right] = step
    change = _open_beside(chain, step) - before
    if chain.label[step]:
        start = chain.far_end[left] if chain.label[left] and not gap_size(chain, left) else step
        end = chain.far_end[right] if chain.label[right] and not gap_size(chain, step) else step
        chain.far_end[start], chain.far_end[end] = end, start
        if chain.rank[end] - chain.rank[start] + 1 >= chain.majority:
            change += _seal(chain, start)
            change += _seal(chain, end)
    return change


@kernel
def list_from_left(chain: Chain, order: Array) -> None:
    """Fill `order` with the steps from left to right, counted from 0."""
    step = FIRST
    for place in range(len(order)):
        step = chain.right[step]
        order[place] = step - 1
