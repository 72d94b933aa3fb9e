"""Proposes near rows where a tree would prune little, by scoring a few queries against them all."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from learnlaws.impl.arrays import Array

MOST_DIMENSIONS = 100_000
"""Beyond this the error of a `Product` rules out too little."""


def distances(queries: Array, points: Array, p: float) -> Array:
    """Minkowski's distances, from the coordinates' differences, with a row for each query."""
    if p == math.inf:
        return np.asarray(cdist(queries, points, "chebyshev"))
    return np.asarray(cdist(queries, points, "minkowski", p=p))


def above_kth_least(scores: Array, k: int) -> Array:
    """For each row, the k-th least of some groups' minima: quicker than its k-th least score."""
    size = scores.shape[1]
    groups = min(size, max(16 * k, 512))
    grouped = scores[:, : size - size % groups].reshape(len(scores), -1, groups)
    return np.asarray(np.partition(grouped.min(axis=1), k - 1, axis=1)[:, k - 1])


def at_most(scores: Array, bounds: Array) -> tuple[Array, Array]:
    """The (query, row) pairs whose scores are within their queries' bounds."""
    places, rows = np.divmod(np.flatnonzero(scores <= bounds[:, np.newaxis]), scores.shape[1])
    return places, rows


def batches(queries: int, rows: int, pairs: int) -> Iterator[Array]:
    """The queries' numbers, so few at a time that they make about this many pairs."""
    for start in range(0, queries, step := max(pairs // rows, 1)):
        yield np.arange(start, min(start + step, queries))


class Product:
    """Every row that a single-precision matrix product cannot rule out, by Euclidean distance.

    A row is kept as (−2x, ‖x‖²) about a centre, so (q, 1) times it is d² − ‖q‖². That errs by at
    most `error` times ‖q‖² + ‖x‖². ‖x‖² is lowered by its share, so an outlier blurs no other row.
    """

    def __init__(self, points: Array) -> None:
        self._error = float((points.shape[1] + 6) * np.finfo(np.float32).eps)
        self._centre = np.median(points[:: len(points) // 100 + 1], axis=0)
        centred = points - self._centre
        lifted = np.empty((len(points), points.shape[1] + 1), dtype=np.float32)
        np.multiply(centred, -2, out=lifted[:, :-1])
        lifted[:, -1] = np.einsum("ij,ij->i", centred, centred) * (1 - self._error)
        self._lifted = lifted.T

    def _scores(self, queries: Array) -> tuple[Array, Array]:
        """The scores, and each query's ‖q‖²."""
        centred = queries - self._centre
        extended = np.column_stack([centred, np.ones(len(queries))]).astype(np.float32)
        return extended @ self._lifted, np.square(centred).sum(axis=1)

    def nearest(self, queries: Array, k: int) -> tuple[Array, Array]:
        scores, squares = self._scores(queries)
        bounds = above_kth_least(scores, k)
        # A row at distance d has ‖x‖² ≤ 2‖q‖² + 2d², which bounds its error by its own score.
        bounds += 6 * self._error * (np.abs(bounds) + 2 * squares) + 1e-30
        return at_most(scores, bounds)

    def within(self, queries: Array, radii: Array) -> tuple[Array, Array]:
        scores, squares = self._scores(queries)
        with np.errstate(over="ignore"):
            bounds = radii**2 * (1 + self._error) - squares * (1 - 3 * self._error) + 1e-30
            return at_most(scores, bounds.astype(np.float32))
