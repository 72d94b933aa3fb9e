"""`augment`: wraps a strategy in the class that has its interface."""

import warnings
from typing import Any

from learnlaws.oracle.strategies.interfaces import Interface, interface_of
from learnlaws.practice.augmentation.functions import AugmentedFunction, AugmentedModAL
from learnlaws.practice.rate import DEFAULT_RATE, ScheduleWarning, doubt_about
from learnlaws.spec.schedules import Probabilities, ScheduleLike
from learnlaws.support.seeds import read_seed


def augment(strategy: Any, p: ScheduleLike = DEFAULT_RATE, *, seed: int | None = None) -> Any:
    """The same kind of query strategy, whose step i is a uniform random pick with chance p_i.

    The step is the number of labelled rows plus the place in the batch. Without a `seed` it takes
    the strategy's `random_state`, or else draws one. Its `picks` record which steps were random.

    >>> import numpy as np
    >>> def leftmost(X, y):
    ...     return int(np.flatnonzero(np.isnan(y))[0])
    >>> safe = augment(leftmost, seed=0)
    >>> X, y = np.arange(100.0).reshape(-1, 1), np.full(100, np.nan)
    >>> for _ in range(20):
    ...     y[safe(X, y)] = 0
    >>> safe.picks[0].random, len(safe.picks)
    (True, 20)
    """
    safe = augmented(strategy, p, seed)
    if (doubt := doubt_about(p)) is not None:
        warnings.warn(doubt, ScheduleWarning, stacklevel=2)
    return safe


def augmented(strategy: Any, p: ScheduleLike, seed: int | None) -> Any:
    """`augment`, without its warning."""
    interface = interface_of(strategy)
    Probabilities(p).approximate(1)
    kind: Any = AugmentedModAL if interface is Interface.MODAL else AugmentedFunction
    if interface is Interface.SKACTIVEML:
        from learnlaws.practice.augmentation.pool_strategy import AugmentedStrategy

        kind = AugmentedStrategy
    return kind(strategy, p, None if seed is None else read_seed(seed))
