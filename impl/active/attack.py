"""Algorithm 2's choice, for one state or a stack of states."""

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.active.pool import Labels, Ranks, latest, open_mask
from learnlaws.impl.points import Floats
from learnlaws.spec.active.pool import UNLABELLED


def exact_difference(larger: Floats, smaller: Floats) -> NDArray[np.complex128]:
    """The rounded difference and its rounding error, as a complex number.

    numpy orders complex numbers by real part first, so these compare as the exact differences do.
    """
    rounded = larger - smaller
    return rounded + 1j * ((larger - rounded) - smaller)


def furthest(pool: Floats, labels: Labels) -> Ranks:
    """The leftmost point that is furthest from the labelled ones, for one state or a stack."""
    labelled = labels != UNLABELLED
    size = labels.shape[-1]
    before, after = latest(labelled), size - 1 - latest(labelled[..., ::-1])[..., ::-1]
    left = np.where(before >= 0, exact_difference(pool, pool[before]), np.inf)
    right = np.where(after < size, exact_difference(pool[after % size], pool), np.inf)
    return np.asarray(np.minimum(left, right).argmax(axis=-1))


def adversarys_choice(pool: Floats, labels: Labels, k: int) -> Ranks:
    opened = open_mask(labels, k)
    return np.where(opened.any(axis=-1), opened.argmax(axis=-1), furthest(pool, labels))
