"""Algorithm 1 on arrays. Every run but the simulator's goes through this loop."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from learnlaws.impl.active.pool import Ranks
from learnlaws.impl.active.strategies import Labels, Strategy
from learnlaws.impl.points import Floats

Proposer: TypeAlias = Callable[[list[int]], int | None]
"""From the rows taken so far to the base strategy's next, or None if it has run out."""


def take(
    taken: list[int], offered: Ranks, draws: Iterable[tuple[int, int]], propose: Proposer
) -> list[bool]:
    """Adds a row to `taken` for each draw (Z, pick), and says which of them came by chance.

    `pick` counts the offered rows that are left.
    """
    by_chance = []
    for random, pick in draws:
        row = None if random else propose(taken)
        by_chance.append(row is None)
        taken.append(int(_left(offered, taken)[pick]) if row is None else row)
    return by_chance


def asking(strategy: Strategy, pool: Floats, labels: Labels) -> Proposer:
    """The strategy on a whole pool. It is shown only the labels of the rows taken."""

    def propose(taken: list[int]) -> int:
        seen = np.array(taken, np.intp)
        free = np.delete(np.arange(len(pool)), seen)
        return int(free[strategy(pool[seen], labels[seen], pool[free])])

    return propose


def _left(offered: Ranks, taken: list[int]) -> Ranks:
    return offered[~np.isin(offered, taken)] if taken else offered
