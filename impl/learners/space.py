"""Finds the training rows near a query, without a matrix of all distances.

A tree or a scan only proposes rows. Ties and boundaries are then settled on Σ|a − b|^p,
summed from the coordinates' differences, which is exact for coordinates with few binary digits.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners import scanning
from learnlaws.impl.points import row_keys
from learnlaws.spec.arguments import InputError
from learnlaws.spec.learners.metrics import Metric, order

MARGIN = 1e-9
"""Distances this close, relatively, may be in the wrong order and are looked at again."""

PAIRS = 1 << 20
"""About how many (query, row) pairs are held at once."""

BLOCK = 128
"""How many queries walk down the tree together."""

PRODUCT_DIMENSIONS = 12
"""Beyond this a matrix product finds the nearest Euclidean neighbours sooner than a tree."""

TREE_DIMENSIONS = 15
"""Beyond this a tree prunes too little for any search."""


def is_wide(points: Array) -> bool:
    """Whether these rows are scanned. Nothing is then copied or built before the first query."""
    return bool(points.shape[1] > TREE_DIMENSIONS)


def _place_in_group(groups: Array) -> Array:
    """0, 1, 2... along each run of a sorted array of small whole numbers."""
    sizes = np.bincount(groups)
    return np.asarray(np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups])


def first_copies(points: Array, most: int) -> Array:
    """The rows, without those that repeat a point which has already come `most` times."""
    if most >= len(points):
        return np.arange(len(points))
    # Equal points have equal sums, so the sums show cheaply that none comes too often.
    with np.errstate(all="ignore"):
        sums = np.sort(sum(column * math.sqrt(2 + axis) for axis, column in enumerate(points.T)))
    if not (sums[most:] == sums[:-most]).any():
        return np.arange(len(points))
    numbers: dict[bytes, int] = {}
    groups = np.array([numbers.setdefault(key, len(numbers)) for key in row_keys(points).tolist()])
    by_group = np.argsort(groups, kind="stable")
    return np.sort(by_group[_place_in_group(groups[by_group]) < most])


class Space:
    """Points under a metric. They are scaled by a power of two, so no power of a gap overflows.

    A space for `nearest` alone may keep only so many `copies` of each repeated point.
    """

    def __init__(self, points: Array, metric: Metric, copies: int | None = None) -> None:
        self.p: float = order(metric) or math.inf
        self._given, self._copies, self._wide = points, copies, is_wide(points)
        self._by_product = (
            self.p == 2 and PRODUCT_DIMENSIONS < points.shape[1] <= scanning.MOST_DIMENSIONS
        )
        if not self._wide and not (self._by_product and copies):
            _ = self.tree

    @cached_property
    def scale(self) -> float:
        low, high = float(self._given.min()), float(self._given.max())
        return 2.0 ** -max(math.frexp(high / 2 - low / 2 or max(abs(high), 1))[1], -1000)

    @cached_property
    def _rows(self) -> Array:
        return first_copies(self._given, self._copies or len(self._given))

    @cached_property
    def points(self) -> Array:
        whole = len(self._rows) == len(self._given)
        return (self._given if whole else self._given[self._rows]) * self.scale

    @cached_property
    def tree(self) -> Any:
        return KDTree(self.points, leafsize=16, balanced_tree=False)

    @cached_property
    def _product(self) -> scanning.Product:
        return scanning.Product(self.points)

    def _suits_a_product(self, queries: Array) -> bool:
        return self._by_product and bool(np.abs(queries - self.points[0]).max() < 2.0**40)

    def _scaled(self, queries: Array) -> Array:
        limit = 2.0 ** (900 / (2 if self.p == math.inf else self.p))
        with np.errstate(over="ignore"):
            scaled = queries * self.scale
            if not np.abs(scaled - self.points[0]).max() <= limit:
                raise InputError(
                    "X lies too far from the training rows for distances to fit a float"
                )
        return scaled

    def _gauges(self, queries: Array, places: Array, rows: Array) -> Array:
        gauges = np.empty(len(rows))
        for start in range(0, len(rows), step := max(PAIRS // queries.shape[1], 1)):
            part = slice(start, start + step)
            gaps = np.abs(queries[places[part]] - self.points[rows[part]])
            gauges[part] = gaps.max(axis=1) if self.p == math.inf else (gaps**self.p).sum(axis=1)
        return gauges

    @property
    def _degree(self) -> float:
        return 1 if self.p == math.inf else self.p

    def nearest(self, queries: Array, k: int) -> tuple[Array, Array]:
        """Each query's k nearest rows, the earliest of tied ones, and their scaled distances."""
        queries = self._scaled(queries)
        if self._wide or self._suits_a_product(queries):
            rows, lengths = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
            proposals = self._scan_nearest(queries, k)
        else:
            lengths, rows = self.tree.query(queries, k + 1, p=self.p)
            tied = np.flatnonzero(lengths[:, k] <= lengths[:, k - 1] * (1 + MARGIN))
            proposals = self._in_balls(queries, tied, lengths[tied, k] * (1 + MARGIN))
        for which, places, found in proposals:
            gauges = self._gauges(queries, which[places], found)
            ranked = np.lexsort((found, gauges, places))
            best = ranked[_place_in_group(places[ranked]) < k].reshape(-1, k)
            rows[which, :k], lengths[which, :k] = found[best], gauges[best] ** (1 / self._degree)
        return self._rows[rows[:, :k]], lengths[:, :k]

    def _in_balls(self, queries: Array, which: Array, radii: Array) -> Iterator[tuple[Array, ...]]:
        for start in range(0, len(which), size := max(4 * PAIRS // len(self.points), 1)):
            some, reach = which[start : start + size], radii[start : start + size]
            balls = self.tree.query_ball_point(queries[some], reach, p=self.p, return_sorted=False)
            places = np.repeat(np.arange(len(some)), list(map(len, balls)))
            yield some, places, np.fromiter(chain.from_iterable(balls), np.intp, len(places))

    def _scan_nearest(self, queries: Array, k: int) -> Iterator[tuple[Array, ...]]:
        for which in scanning.batches(len(queries), len(self.points), 4 * PAIRS):
            if self._suits_a_product(some := queries[which]):
                yield which, *self._product.nearest(some, k)
            else:
                lengths = scanning.distances(some, self.points, self.p)
                bounds = scanning.above_kth_least(lengths, k) * (1 + MARGIN)
                yield which, *scanning.at_most(lengths, bounds)

    def _scan_within(self, queries: Array, radii: Array) -> Iterator[tuple[Array, ...]]:
        sparse = True
        for which in scanning.batches(len(queries), len(self.points), 4 * PAIRS):
            some, reach = queries[which], radii[which] * (1 + MARGIN)
            if sparse and self._suits_a_product(some):
                places, rows = self._product.within(some, reach)
                # Once many rows are within reach, it is quicker to measure them all.
                if sparse := 16 * len(rows) < len(some) * len(self.points):
                    yield which, places, rows, np.sqrt(self._gauges(some, places, rows))
                    continue
            lengths = scanning.distances(some, self.points, self.p)
            places, rows = scanning.at_most(lengths, reach)
            yield which, places, rows, lengths[places, rows]

    def gaps(self, queries: Array, rank: int = 1) -> Array:
        """The distance from each query to its `rank`-th nearest row: infinite if there is none."""
        if self._wide and rank <= len(self.points):
            lengths = self.nearest(queries, rank)[1]
        else:
            lengths = self.tree.query(self._scaled(queries), [rank], p=self.p)[0]
        return np.asarray(lengths[:, -1] / self.scale)

    def within(self, queries: Array, radii: Array) -> Iterator[tuple[Array, ...]]:
        """Blocks of (queries, places, rows, distances) that hold every row within each radius.

        A block may hold further rows too. `settle` tells those on a boundary apart.
        """
        search = self._scan_within if self._wide else self._walk_within
        for which, places, rows, lengths in search(self._scaled(queries), radii * self.scale):
            yield which, places, rows, lengths / self.scale

    def _walk_within(self, queries: Array, radii: Array) -> Iterator[tuple[Array, ...]]:
        # Queries that lie together and reach equally far share most of their walk down the tree.
        ordered = KDTree(queries, leafsize=64, balanced_tree=False).indices
        with np.errstate(divide="ignore"):
            ordered = ordered[np.argsort(np.ceil(4 * np.log2(radii[ordered])), kind="stable")]
        pending = [ordered[start : start + BLOCK] for start in range(0, len(ordered), BLOCK)]
        while pending:
            which = pending.pop()
            reach = radii[which].max() * (1 + MARGIN)
            if len(which) > 1 and self._most_pairs(queries[which], reach) > 4 * PAIRS:
                pending += np.array_split(which, 2)
                continue
            block = KDTree(queries[which], leafsize=8, balanced_tree=False)
            pairs = block.sparse_distance_matrix(self.tree, reach, self.p, output_type="ndarray")
            yield which, pairs["i"], pairs["j"], pairs["v"]

    def _most_pairs(self, queries: Array, reach: float) -> int:
        """No query reaches a row outside the cube about them all."""
        low, high = queries.min(axis=0), queries.max(axis=0)
        centre, side = (low + high) / 2, (high - low).max() / 2 + reach
        rows = self.tree.query_ball_point(centre, side, p=math.inf, return_length=True)
        return len(queries) * int(rows)

    def settle(self, queries: Array, places: Array, rows: Array, radius: float) -> Array:
        """−1, 0 or 1 as each row lies inside, on or outside the ball about its query."""
        gauges = self._gauges(queries * self.scale, places, rows)
        with np.errstate(over="ignore"):
            return np.asarray(np.sign(gauges - np.float64(radius * self.scale) ** self._degree))
