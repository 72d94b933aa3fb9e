"""The strategies of the specs and the reference implementations, as functions of (X, y)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.impl.active import strategies
from learnlaws.impl.active.strategies import Strategy
from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.interfaces import reads_state
from learnlaws.spec.active.protocol import ByState, require_three_arguments


@dataclass(frozen=True)
class ByCandidate:
    """A strategy of `impl.active.strategies`, from (points, labels, candidates) to a candidate."""

    strategy: Strategy

    def __call__(self, X: Floats, y: Floats) -> int:
        unlabelled = np.isnan(y)
        chosen = self.strategy(X[~unlabelled], y[~unlabelled].astype(int), X[unlabelled])
        return int(np.flatnonzero(unlabelled)[chosen])


def _floats(pool: list[Any]) -> list[float]:
    return list(map(float, pool))


def as_function(strategy: Any) -> Any:
    """The strategy as a function of (X, y) if it has one of the specs' forms, or else as it is."""
    if reads_state(strategy):
        return ByCandidate(ByState(strategy, _floats))
    if getattr(strategy, "__module__", None) != strategies.__name__:
        return strategy
    require_three_arguments(strategy)
    return ByCandidate(strategy)


def on_states(strategy: Any) -> Any:
    """The function of pool and state that `as_function` wrapped, if it wrapped one."""
    base = strategy.strategy if isinstance(strategy, ByCandidate) else None
    return base.function if isinstance(base, ByState) else None
