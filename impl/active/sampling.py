"""Algorithms 1 and 2, one query at a time. For long runs use `learnlaws.impl.simulate`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl.active.loop import asking, take
from learnlaws.impl.active.strategies import adversary
from learnlaws.impl.points import Floats, as_points
from learnlaws.spec.active.inputs import read_bit
from learnlaws.spec.active.pool import UNLABELLED, written
from learnlaws.spec.active.protocol import ByState
from learnlaws.spec.arguments import InputError, integer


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
        self._k = integer("k", k, at_least=1)  # and not the adversary, which would not pickle
        self._strategy = None if strategy is None else ByState(strategy, np.array)
        self._labels = np.full(len(self.pool), UNLABELLED, dtype=np.int8)
        self._taken: list[int] = []

    @property
    def state(self) -> str:
        return written(self._labels.tolist())

    def step(self, random: int, pick: int, label: int) -> int:
        """Query one point, given the parts of a `spec.active.Draw`, and return its rank."""
        if not (left := len(self.pool) - len(self._taken)):
            raise InputError("pool has no unlabelled point left to query")
        draw = read_bit("random", random), integer("pick", pick, at_most=left - 1)
        label = read_bit("label", label)
        strategy = self._strategy or adversary(self._k)
        propose = asking(strategy, self.pool[:, np.newaxis], self._labels)
        take(self._taken, np.arange(len(self.pool)), [draw], propose)
        self._labels[self._taken[-1]] = label
        return self._taken[-1]
