"""The strategies of the specs and the reference implementations, as functions of (X, y)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.impl.active import strategies
from learnlaws.impl.active.strategies import Strategy
from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.interfaces import reads_state
from learnlaws.spec.active.pool import UNLABELLED, written


@dataclass(frozen=True)
class ByCandidate:
    """A strategy of `impl.active.strategies`, from (points, labels, candidates) to a candidate."""

    strategy: Strategy

    def __call__(self, X: Floats, y: Floats) -> int:
        unlabelled = np.isnan(y)
        chosen = self.strategy(X[~unlabelled], y[~unlabelled].astype(int), X[unlabelled])
        return int(np.flatnonzero(unlabelled)[chosen])


@dataclass(frozen=True)
class ByRank:
    """A strategy in the specs' form, from a sorted pool and a state like "?0?" to a rank."""

    strategy: Callable[[Sequence[float], str], Any]

    def __call__(self, X: Floats, y: Floats) -> Any:
        order = np.argsort(X[:, 0], kind="stable")
        state = np.nan_to_num(y[order], nan=UNLABELLED).astype(int)
        rank = self.strategy(X[order, 0].tolist(), written(state.tolist()))
        is_rank = isinstance(rank, int | np.integer) and 0 <= rank < len(order)
        return int(order[rank]) if is_rank else rank


def as_function(strategy: Any) -> Any:
    """The strategy as a function of (X, y) if it has one of those two forms, or else as it is."""
    if reads_state(strategy):
        return ByRank(strategy)
    is_reference = getattr(strategy, "__module__", None) == strategies.__name__
    return ByCandidate(strategy) if is_reference else strategy
