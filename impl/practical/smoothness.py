"""The first implicit assumption as a permutation test: do near features have near feedback?

The test is ours, not the paper's. Its null hypothesis is that the feedback is exchangeable between
distinct rows, so it does not suit rows that are linked in time or by subject.
"""

import numbers
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from learnlaws.impl.arrays import Array
from learnlaws.impl.columns import columns, is_frame, require_plain
from learnlaws.spec.arguments import InputError, flag, integer, one_of, shown
from learnlaws.support.seeds import read_seed

TASKS = ("classification", "regression")
MOST_PERMUTATIONS = 10**6
MOST_LEVELS = 100


@dataclass(frozen=True)
class NeighbourFeedback:
    """The mean difference in feedback between neighbours, beside that between any two rows.

    For classes a difference is 0 or 1. A small `p_value` is evidence for the assumption.
    """

    difference: float
    by_chance: float
    p_value: float
    rows: int
    distinct_rows: int
    k: int
    permutations: int
    task: str

    @property
    def effect(self) -> float:
        """The share of the difference that nearness removes: 0 by chance, and 1 at most."""
        return 1 - self.difference / self.by_chance if self.by_chance else 0.0

    def __str__(self) -> str:
        return (
            f"feedback differs by {self.difference:.3g} between neighbours and by"
            f" {self.by_chance:.3g} between any two rows: effect {self.effect:z.2f},"
            f" p = {self.p_value:.3g}"
            f" ({self.distinct_rows:,} distinct rows of {self.rows:,}, k = {self.k}, {self.task})"
        )


def neighbour_feedback(
    X: Any,
    y: Any,
    *,
    k: int | None = None,
    task: str | None = None,
    standardise: bool = True,
    permutations: int = 999,
    seed: int = 0,
) -> NeighbourFeedback:
    """Test whether each row's feedback is nearer to its k neighbours' than chance would have it.

    y is a column, or the name of one in the data frame X. Numbers are a regression unless `task`
    says otherwise. Rows with the same features form a group, and one of them, drawn at random,
    stands for it: copies of a row would otherwise pass for agreeing neighbours. k is 5 by default,
    or less on a small table.

    Distance is Euclidean, on standardised columns unless `standardise=False`, with indicators for
    text and categories. The least p-value is 1/(`permutations` + 1). The rows must be exchangeable.
    A time series, several visits by one patient, or copies that are only nearly equal can give a
    small p-value for other reasons.
    """
    permutations = integer("permutations", permutations, at_least=1, at_most=MOST_PERMUTATIONS)
    random = np.random.default_rng(read_seed(seed))
    if isinstance(y, str):
        if y not in getattr(X, "columns", ()):
            raise InputError(f"y names no column of X: {shown(y)}")
        X, y = X.drop(columns=y), X[y]
    features = _read_features(X)
    feedback, task = _read_feedback(y, task, len(features))

    # Sorting by feedback first makes the draw independent of the order of the rows.
    order = np.argsort(feedback, kind="stable")[random.permutation(len(feedback))]
    points, drawn = np.unique(features[order], axis=0, return_index=True)
    if len(points) < 3:
        raise InputError(f"X needs at least 3 distinct rows, not {len(points)}")
    default = min(5, (len(points) - 1) // 2)
    k = default if k is None else integer("k", k, at_least=1)
    if k > len(points) - 2:
        raise InputError(f"k is {k:,}, and {len(points):,} distinct rows allow {len(points) - 2:,}")
    neighbours = _neighbours(points, k, flag("standardise", standardise))
    power = np.frexp(np.abs(feedback).max())[1] if task == "regression" else 0
    values = np.ldexp(feedback[order[drawn]], -power)  # scaled exactly, so that no sum overflows

    def difference(values: Array) -> float:
        gaps = values[neighbours] - values[:, None]
        return float(np.abs(gaps).mean() if task == "regression" else (gaps != 0).mean())

    observed = difference(values)
    bar = observed * (1 + 1e-12)  # a tie must count, however its sum was rounded
    as_small = sum(difference(random.permutation(values)) <= bar for _ in range(permutations))
    return NeighbourFeedback(
        difference=float(np.ldexp(observed, power)),
        by_chance=float(np.ldexp(_between_any_two(values, task), power)),
        p_value=(1 + as_small) / (1 + permutations),
        rows=len(features),
        distinct_rows=len(points),
        k=k,
        permutations=permutations,
        task=task,
    )


def _neighbours(points: Array, k: int, standardise: bool) -> Array:
    """Each point's k nearest others. Ties depend on the features alone, so the test stays exact."""
    points = points / 2 - np.median(points / 2, axis=0)
    largest = np.abs(points).max(0) if standardise else np.abs(points).max()
    points = points / np.where(largest > 0, largest, 1)
    if standardise:
        points /= np.where(largest > 0, points.std(0), 1)
    _, nearest = KDTree(points).query(points, k + 1)
    itself_last = np.argsort(nearest == np.arange(len(points))[:, None], axis=1, kind="stable")
    return np.take_along_axis(nearest, itself_last, axis=1)[:, :k]


def _between_any_two(values: Array, task: str) -> float:
    """The mean of the statistic over all permutations."""
    size = len(values)
    if task == "classification":
        _, counts = np.unique(values, return_counts=True)
        return float(counts @ (size - counts) / (size * (size - 1)))
    below = np.arange(1.0, size)
    return float(2 * np.diff(np.sort(values)) @ (below * (size - below)) / (size * (size - 1)))


def _read_features(X: Any) -> Array:
    """Numbers stay as they are, and any other column becomes one indicator for each value."""
    blocks = []
    for name, column in _columns(X):
        values, nominal = _read_column(name, column)
        require_plain(name, column, as_floats=not nominal)
        if nominal and values.max() >= MOST_LEVELS:
            raise InputError(f"{name} has over {MOST_LEVELS} categories: drop it, or encode it")
        blocks.append(values[:, None] == np.unique(values) if nominal else values[:, None])
    if not blocks:
        raise InputError("X has no columns")
    return np.hstack(blocks, dtype=float)


def _columns(X: Any) -> Iterator[tuple[str, Any]]:
    if is_frame(X):
        return columns("X", X)
    table = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if table.ndim not in (1, 2):
        raise InputError(f"X must be a table of rows and columns, not {shown(X)}")
    table = np.asarray(table) if isinstance(table, np.matrix) else table  # a mask must stay
    return columns("X", table.reshape(-1, 1) if table.ndim == 1 else table)


def _read_feedback(y: Any, task: str | None, size: int) -> tuple[Array, str]:
    values, nominal = _read_column("y", y)
    require_plain("y", y, as_floats=task == "classification" and not nominal)
    if len(values) != size:
        raise InputError(f"y has {len(values):,} values for {size:,} rows")
    if task is None:
        return values, "classification" if nominal else "regression"
    if one_of("task", task, TASKS) == "regression" and nominal:
        raise InputError("y must hold numbers for a regression")
    return values, task


def _is_finite(item: Any) -> bool:
    is_number = isinstance(item, numbers.Real | Decimal | np.bool_)
    return is_number and item == item and bool(abs(item) <= sys.float_info.max)


def _read_column(name: str, column: Any) -> tuple[Array, bool]:
    """A column as floats, and whether they only number its categories."""
    values = column if isinstance(column, np.ndarray) else np.array(column, dtype=object)
    if values.ndim != 1:
        raise InputError(f"{name} must be one column, not of shape {values.shape}")
    if not values.size:
        raise InputError(f"{name} has no rows")
    items = values.tolist()
    for row, item in enumerate(items):
        if not isinstance(item, str) and not _is_finite(item):
            raise InputError(f"{name} must hold finite numbers or text: row {row} is {shown(item)}")
    declared = getattr(getattr(column, "dtype", None), "name", None) == "category"
    if not declared and not any(isinstance(item, str) for item in items):
        return np.array(items, dtype=float), False
    codes = {item: code for code, item in enumerate(sorted(set(items), key=repr))}
    return np.array([codes[item] for item in items], dtype=float), True
