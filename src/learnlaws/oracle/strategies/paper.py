"""The paper's strategies on a line, as functions of (X, y)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.impl.active.pool import Labels
from learnlaws.impl.active.sampling import adversarys_choice
from learnlaws.oracle.strategies.questions import Floats, Indices
from learnlaws.spec.active.pool import UNLABELLED, written


@dataclass(frozen=True)
class Attack:
    """Algorithm 2 against k-NN."""

    k: int = 1

    def __call__(self, X: Floats, y: Floats) -> int:
        order, state = _along_the_line(X, y)
        rank = int(adversarys_choice(X[order, 0], state, self.k))
        if state[rank] != UNLABELLED:  # only duplicates of labelled points are left
            rank = int(np.argmax(state == UNLABELLED))
        return int(order[rank])


@dataclass(frozen=True)
class ByRank:
    """A strategy in the specs' form, from a sorted pool and a state like "?0?" to a rank."""

    strategy: Callable[[Sequence[float], str], Any]

    def __call__(self, X: Floats, y: Floats) -> Any:
        order, state = _along_the_line(X, y)
        rank = self.strategy(X[order, 0].tolist(), written(state.tolist()))
        is_rank = isinstance(rank, int | np.integer) and 0 <= rank < len(order)
        return int(order[rank]) if is_rank else rank


def _along_the_line(X: Floats, y: Floats) -> tuple[Indices, Labels]:
    order = np.argsort(X[:, 0], kind="stable")
    return order, np.nan_to_num(y[order], nan=UNLABELLED).astype(np.int8)
