"""Coverage and the risk of k-NN on [0, 1], in floats."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.active.pool import Labels
from learnlaws.spec.active.areas import read_neighbours
from learnlaws.spec.arguments import InputError, probability, shown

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


def window_areas(ordered: Floats, k: int) -> Floats:
    """The area of each k consecutive points, for one sorted row or a stack of them."""
    midpoints = (ordered[..., :-k] + ordered[..., k:]) / 2
    return np.diff(midpoints, prepend=0.0, append=1.0)


def area_predicted_one(ordered: Floats, labels: Labels, k: int) -> Floats:
    ones_before = np.insert(np.cumsum(labels, axis=-1), 0, 0, axis=-1)
    votes = ones_before[..., k:] - ones_before[..., :-k]
    return np.asarray(np.sum(window_areas(ordered, k), axis=-1, where=2 * votes > k))


def coverage(points: ArrayLike) -> Floats:
    """For each labelled point, the area of [0, 1] on which it is the nearest.

    >>> coverage([0.25, 0.5])
    array([0.375, 0.625])
    """
    given = as_points("points", points)
    order = np.argsort(given)
    areas = np.empty_like(given)
    areas[order] = window_areas(given[order], 1)
    return areas


def k_coverage(points: ArrayLike, k: int) -> Floats:
    """For each k consecutive labelled points from the left, the area where they are the nearest."""
    ordered = np.sort(as_points("points", points))
    return window_areas(ordered, read_neighbours(k, len(ordered)))


def risk(points: ArrayLike, labels: ArrayLike, eta: float, k: int = 1) -> float:
    """The risk of k-NN on [0, 1], when every label is 1 with probability η."""
    given, answers = as_points("points", points), as_row("labels", labels)
    if len(answers) != len(given):
        raise InputError(f"labels must number {len(given)}, as the points do, not {len(answers)}")
    if (wrong := np.flatnonzero((answers != 0) & (answers != 1))).size:
        raise InputError(f"labels[{wrong[0]}] must be 0 or 1, not {answers[wrong[0]]:g}")
    k, noise = read_neighbours(k, len(given)), float(probability("eta", eta))
    order = np.argsort(given)
    ones = area_predicted_one(given[order], answers[order].astype(np.int8), k)
    return float(noise + (1 - 2 * noise) * ones)
