"""Reads callers' points into arrays of floats."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.columns import require_plain
from learnlaws.spec.arguments import InputError, shown

Floats: TypeAlias = NDArray[np.float64]


def as_row(name: str, values: ArrayLike) -> Floats:
    try:
        given = np.asarray(values)
        if given.ndim == 1 and given.dtype.kind in "biufO":
            return given.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a flat sequence of numbers, not {shown(values)}")


def as_points(name: str, values: ArrayLike) -> Floats:
    """Distinct points of [0, 1], in the order given."""
    points = as_row(name, values)
    if (outside := np.flatnonzero(~((points >= 0) & (points <= 1)))).size:
        raise InputError(f"{name}[{outside[0]}] must lie in [0, 1], not {points[outside[0]]}")
    ordered = np.sort(points)
    if (repeated := ordered[1:][np.diff(ordered) == 0]).size:
        raise InputError(f"{name} must be distinct, but {repeated[0]} is repeated")
    return points


def as_rows(name: str, points: ArrayLike, dimension: int | None = None) -> Floats:
    """Finite points, one in each row. A flat sequence holds points on the line."""
    require_plain(name, points)
    try:
        rows = np.asarray(points, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers, with a point in each row") from None
    rows = rows[:, np.newaxis] if rows.ndim == 1 else rows
    if rows.ndim != 2 or rows.shape[1] != (dimension or rows.shape[1]):
        raise InputError(f"{name} must have the shape (n, {dimension or 'd'}), not {rows.shape}")
    if not np.isfinite(rows).all():
        raise InputError(f"{name} must be finite")
    return rows


def in_cube(name: str, points: ArrayLike, dimension: int) -> Floats:
    rows = as_rows(name, points, dimension)
    if rows.size and (rows.min() < 0 or rows.max() > 1):
        raise InputError(f"{name} must lie in the unit cube")
    return rows


def row_keys(rows: Floats) -> NDArray[Any]:
    """Each row as one item, which `tolist` makes hashable. Adding 0 turns −0 into 0."""
    return np.ascontiguousarray(rows + 0.0).view(f"V{rows.itemsize * rows.shape[1]}").ravel()
