"""Exact means over a pool of uniform points, for the smallest pools.

Sorted uniform points fill a simplex evenly. Algorithm 2 sees the pool only by comparing distances,
so once the simplex is cut along each comparison, it acts alike throughout each piece. There an area
is affine in the pool, and its mean over a simplex is its value at the centroid.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import TypeAlias

from learnlaws.spec.arguments import integer

Pool: TypeAlias = tuple[Fraction, ...]
Piece: TypeAlias = tuple[Fraction, tuple[Pool, ...]]
"""A simplex of pools: its probability and its corners."""

Comparison: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""Two pairs of ranks, whose distances are compared."""

LARGEST_POOL = 5


def excess(pool: Pool, comparison: Comparison) -> Fraction:
    (a, b), (c, d) = comparison
    return (pool[b] - pool[a]) - (pool[d] - pool[c])


def cut(piece: Piece, comparison: Comparison) -> Iterator[Piece]:
    """Simplices that tile the piece, in each of which the comparison comes out one way."""
    mass, corners = piece
    heights = [excess(corner, comparison) for corner in corners]
    top, bottom = heights.index(max(heights)), heights.index(min(heights))
    if not heights[bottom] < 0 < heights[top]:
        yield piece
        return
    along = heights[top] / (heights[top] - heights[bottom])
    edge = zip(corners[top], corners[bottom], strict=True)
    crossing = tuple(start + along * (end - start) for start, end in edge)
    for dropped, share in ((bottom, along), (top, 1 - along)):
        part = (*corners[:dropped], crossing, *corners[dropped + 1 :])
        yield from cut((mass * share, part), comparison)


def tiling(size: int) -> list[Piece]:
    """Simplices that tile all pools, in each of which every comparison comes out one way."""
    size = integer("size", size, at_least=1, at_most=LARGEST_POOL)
    corners = tuple(tuple(Fraction(i >= step) for i in range(size)) for step in range(size + 1))
    pieces = [(Fraction(1), corners)]
    for comparison in combinations(combinations(range(size), 2), 2):
        pieces = [part for piece in pieces for part in cut(piece, comparison)]
    return pieces


@cache
def typical_pools(size: int) -> tuple[tuple[Fraction, Pool], ...]:
    """Weights and pools whose weighted mean of an area is its mean over all uniform pools.

    >>> [(str(mass), *map(str, pool)) for mass, pool in typical_pools(3)]
    [('1/2', '1/4', '5/8', '3/4'), ('1/2', '1/4', '3/8', '3/4')]
    """
    return tuple((mass, centroid(corners)) for mass, corners in tiling(size))


def centroid(corners: tuple[Pool, ...]) -> Pool:
    return tuple(sum(axis, Fraction(0)) / len(corners) for axis in zip(*corners, strict=True))
