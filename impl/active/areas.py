"""Coverage and the risk of k-NN on [0, 1], in floats."""

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl.active.pool import Labels
from learnlaws.impl.points import Floats, as_points, as_row
from learnlaws.spec.active.inputs import read_neighbours
from learnlaws.spec.arguments import InputError, probability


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
