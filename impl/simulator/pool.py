"""A sorted pool that need never be built.

Between two known points, the rest are uniform, so their median can be drawn. That splits them in
two, and so on down: a binary tree, in which any point is O(log m) draws from the root. Each draw
is keyed by its rank, so the pool is a pure function of (key, m), whatever is asked of it first.
A pool that is given is walked as the same tree.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from learnlaws.impl.simulator.compilation import Array, kernel
from learnlaws.impl.simulator.uniforms import median_of_uniforms

Distance: TypeAlias = tuple[float, float]
"""A difference of two floats, exactly: its rounded value, and what rounding lost."""

_UNDRAWN = -1.0


class Path(NamedTuple):
    """The brackets from the root down to the last point looked at, where the next look starts.

    The bracket at each depth holds the ranks strictly between `low` and `high`.
    """

    low: Array
    high: Array
    low_point: Array
    high_point: Array
    median_point: Array
    node: Array  # 1 for the root, and 2j and 2j + 1 for the halves of j
    depth: Array


class Pool(NamedTuple):
    size: int
    key: int
    given: Array  # empty, unless the caller gave the points
    drawn: Array  # the medians near the root, by node, which most descents pass through
    path: Path


def new_pool(size: int, key: int, given: Array = (), *, remembered: int = 0) -> Pool:
    points = np.asarray(given, np.float64).view()
    points.flags.writeable = False  # as a worker gets it, so that one compiled version serves all
    low, high, node = np.zeros((3, size.bit_length() + 1), np.int64)
    low_point, high_point, median_point = np.zeros((3, size.bit_length() + 1))
    low[0], high[0], high_point[0], node[0] = -1, size, 1.0, 1
    median_point[0] = points[(size - 1) >> 1] if len(points) else _root_median(size, key)
    path = Path(low, high, low_point, high_point, median_point, node, np.zeros(1, np.int64))
    return Pool(size, key, points, np.full(remembered, _UNDRAWN), path)


def _root_median(size: int, key: int) -> float:
    return median_of_uniforms(size, key, (size - 1) >> 1)


@kernel
def distance(left: float, right: float) -> Distance:
    """right − left, for 0 ≤ left ≤ right. Rounding alone would make near ties into ties."""
    rounded = right - left
    return rounded, (right - rounded) - left


@kernel
def _median_rank(path: Path, depth: int) -> int:
    rank: int = (path.low[depth] + path.high[depth]) >> 1
    return rank


@kernel
def _enter_half(pool: Pool, depth: int, upper: bool) -> None:
    """Extend the path from `depth` into one half of its bracket, which must hold some point."""
    path = pool.path
    median, median_point = _median_rank(path, depth), path.median_point[depth]
    low = median if upper else path.low[depth]
    high = path.high[depth] if upper else median
    start = median_point if upper else path.low_point[depth]
    end = path.high_point[depth] if upper else median_point
    node, rank = 2 * path.node[depth] + upper, (low + high) >> 1

    if len(pool.given):
        point = pool.given[rank]
    elif node < len(pool.drawn) and pool.drawn[node] != _UNDRAWN:
        point = pool.drawn[node]
    else:
        share = median_of_uniforms(high - low - 1, pool.key, rank)
        point = min(start + (end - start) * share, end)
        if node < len(pool.drawn):
            pool.drawn[node] = point

    depth += 1
    path.low[depth], path.high[depth], path.node[depth] = low, high, node
    path.low_point[depth], path.high_point[depth], path.median_point[depth] = start, end, point
    path.depth[0] = depth


@kernel
def point_at(pool: Pool, rank: int) -> float:
    """The point of this rank. Next to the last one, it takes about one draw."""
    path = pool.path
    depth = path.depth[0]
    while not path.low[depth] < rank < path.high[depth]:
        depth -= 1
    while rank != _median_rank(path, depth):
        _enter_half(pool, depth, rank > _median_rank(path, depth))
        depth += 1
    point: float = path.median_point[depth]
    return point


@kernel
def furthest_between(
    pool: Pool, low: int, start: float, high: int, end: float
) -> tuple[int, Distance]:
    """Of the ranks strictly between `low`, at `start`, and `high`, at `end`: the one furthest
    from both, and how far it is. Ties go left. The search passes both neighbours of the middle."""
    path = pool.path
    best, clearance = -1, (-1.0, 0.0)
    depth = 0
    while True:
        rank, point = _median_rank(path, depth), path.median_point[depth]
        upper = rank <= low
        if low < rank < high:
            behind, ahead = distance(start, point), distance(point, end)
            upper = behind < ahead
            nearest = behind if upper else ahead
            if nearest > clearance or (nearest == clearance and rank < best):
                best, clearance = rank, nearest
        if (path.high[depth] - rank if upper else rank - path.low[depth]) == 1:
            return best, clearance
        _enter_half(pool, depth, upper)
        depth += 1


@kernel
def fill_points(pool: Pool, ranks: Array, points: Array) -> None:
    """For tests of the pool's law. It lives here, where a change clears numba's cache."""
    for index in range(len(ranks)):
        points[index] = point_at(pool, ranks[index])
