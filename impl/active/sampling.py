"""Algorithms 1 and 2, one query at a time. For long runs use `learnlaws.impl.simulate`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.active.pool import Labels, Ranks, latest, open_mask
from learnlaws.impl.points import Floats, as_points
from learnlaws.spec.active.inputs import read_bit
from learnlaws.spec.active.pool import UNLABELLED, within_pool, written
from learnlaws.spec.active.sampling import read_strategy
from learnlaws.spec.arguments import InputError, integer, shown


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


class Sampler:
    """Algorithm 1 on a pool, around Algorithm 2 for k-NN or around another `strategy`.

    A strategy maps the sorted pool and its state, such as "?0??1", to an unlabelled rank.

    >>> sampler = Sampler([0.1, 0.2, 0.3, 0.4])
    >>> sampler.step(random=1, pick=2, label=0), sampler.step(random=0, pick=0, label=1)
    (2, 1)
    >>> sampler.state
    '?10?'
    """

    def __init__(
        self, pool: ArrayLike, k: int = 1, *, strategy: Callable[[Floats, str], int] | None = None
    ) -> None:
        self.pool = np.sort(as_points("pool", pool))
        self.pool.flags.writeable = False
        self._k = within_pool(integer("k", k, at_least=1), self.pool)
        self._strategy = None if strategy is None else read_strategy(strategy)
        self._labels = np.full(len(self.pool), UNLABELLED, dtype=np.int8)

    @property
    def state(self) -> str:
        return written(self._labels.tolist())

    def step(self, random: int, pick: int, label: int) -> int:
        """Query one point, given the parts of a `spec.active.Draw`, and return its rank."""
        unlabelled = np.flatnonzero(self._labels == UNLABELLED)
        if not unlabelled.size:
            raise InputError("pool has no unlabelled point left to query")
        pick = integer("pick", pick, at_most=len(unlabelled) - 1)
        label = read_bit("label", label)
        rank = int(unlabelled[pick]) if read_bit("random", random) else self._active_rank()
        self._labels[rank] = label
        return rank

    def _active_rank(self) -> int:
        if self._strategy is None:
            return int(adversarys_choice(self.pool, self._labels, self._k))
        rank = integer("strategy's rank", self._strategy(self.pool, self.state))
        if rank >= len(self.pool) or self._labels[rank] != UNLABELLED:
            raise InputError(f"strategy must choose an unlabelled rank, not {shown(rank)}")
        return rank
