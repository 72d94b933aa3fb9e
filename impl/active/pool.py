"""Open points, interior points and intervals, as masks over one state or a stack of states."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.spec.active.pool import UNLABELLED, State, read_state, within_pool
from learnlaws.spec.arguments import integer

Labels: TypeAlias = NDArray[np.int8]
Mask: TypeAlias = NDArray[np.bool_]
Ranks: TypeAlias = NDArray[np.intp]


def as_labels(state: State) -> Labels:
    return np.array(read_state(state), dtype=np.int8)


def from_left(mask: Mask) -> Mask:
    """What each point's left neighbour has, and False at the pool's end."""
    shifted = np.zeros_like(mask)
    shifted[..., 1:] = mask[..., :-1]
    return shifted


def from_right(mask: Mask) -> Mask:
    return from_left(mask[..., ::-1])[..., ::-1]


def latest(mask: Mask) -> Ranks:
    """The nearest rank in the mask at or before each point, and −1 if there is none."""
    return np.maximum.accumulate(np.where(mask, np.arange(mask.shape[-1]), -1), axis=-1)


def open_mask(labels: Labels, k: int = 1) -> Mask:
    def opened_from_left(row: Labels) -> Mask:
        ones_in_a_row = np.arange(row.shape[-1]) - latest(row != 1)
        return from_left((row != UNLABELLED) & (ones_in_a_row <= k // 2))

    opened = opened_from_left(labels) | opened_from_left(labels[..., ::-1])[..., ::-1]
    unlabelled: Mask = labels == UNLABELLED
    return unlabelled & opened


def interior_mask(labels: Labels) -> Mask:
    labelled: Mask = labels != UNLABELLED
    return labelled & from_left(labelled) & from_right(labelled)


def open_points(state: State, k: int = 1) -> Ranks:
    """The ranks of the points that are open for k-NN.

    >>> open_points("?0??1")
    array([0, 2])
    """
    labels = as_labels(state)
    return np.flatnonzero(open_mask(labels, within_pool(integer("k", k, at_least=1), labels)))


def interior_points(state: State) -> Ranks:
    """The ranks of the interior points."""
    return np.flatnonzero(interior_mask(as_labels(state)))


def intervals(state: State) -> Ranks:
    """One row (start, stop) for each longest run of labelled points, with `stop` left out.

    >>> intervals("01??1").tolist()
    [[0, 2], [4, 5]]
    """
    labelled = np.pad(as_labels(state) != UNLABELLED, 1)
    return np.flatnonzero(np.diff(labelled)).reshape(-1, 2)
