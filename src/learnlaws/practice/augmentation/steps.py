"""Algorithm 1 over one batch. Its chance is a function of the seed and the step alone."""

import warnings
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from learnlaws.impl.active.loop import take
from learnlaws.impl.schedules import probabilities_at
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.spec.arguments import InputError
from learnlaws.spec.schedules import Probabilities, ScheduleLike

_BITS = 64


class Pick(NamedTuple):
    """One point of a batch: its step, the index that was returned, and whether it was random."""

    step: int
    index: int  # type: ignore[assignment]  # hides tuple.index, which no reader of a record needs
    random: bool


class Rates:
    """p_i for the steps of a batch. A formula is worked out ahead, for many steps in one go."""

    _AHEAD = 256

    def __init__(self, source: ScheduleLike) -> None:
        self.source, self._p = source, Probabilities(source)
        self._first, self._known = 1, list[float]()

    def at(self, steps: range) -> list[float]:
        if not self._first <= steps.start <= self._first + len(self._known) - len(steps):
            try:
                ahead = 0 if self._p.formula is None else self._AHEAD
                chances = probabilities_at(self._p, np.arange(steps.start, steps.stop + ahead))
            except InputError:  # a bad value further on need not stop these steps
                chances = probabilities_at(self._p, np.array(steps))
            self._first, self._known = steps.start, chances.tolist()
        return self._known[steps.start - self._first : steps.stop - self._first]


def uniform(purpose: str, seed: int, step: int) -> int:
    """An integer below 2**64. A hash costs a hundredth of what a new generator does."""
    digest = blake2b(f"{purpose} {seed} {step}".encode(), digest_size=_BITS // 8).digest()
    return int.from_bytes(digest)


def mixed_batch(
    steps: range,
    offered: Indices,
    rates: Sequence[float],
    seed: int,
    ask: Callable[[int], Sequence[int]],
) -> list[Pick]:
    """A pick for each step: uniform over what is left, or the next that the base strategy offers.

    `ask(size)` is the base strategy's batch of that size. It sees the caller's own candidates, so
    it is asked again, for a full batch, if a random step took one of its picks first.
    """
    coins = [
        uniform("coin", seed, step) / 2**_BITS < p for step, p in zip(steps, rates, strict=True)
    ]
    active = coins.count(False)
    sizes = [active] if active == len(steps) else [active, len(steps)]
    proposals = (index for size in sizes for index in ask(size))
    seen: set[int] = set()

    def propose(taken: list[int]) -> int | None:
        seen.update(taken[len(seen) :])
        return next((index for index in proposals if index not in seen), None)

    picks = (
        uniform("pick", seed, step) * (len(offered) - place) >> _BITS
        for place, step in enumerate(steps)
    )
    taken: list[int] = []
    by_chance = take(taken, offered, zip(coins, picks, strict=True), propose)
    for step, coin, random in zip(steps, coins, by_chance, strict=True):
        if random and not coin:
            message = f"step {step} is random: the strategy offered too few distinct points"
            warnings.warn(message, RuntimeWarning, stacklevel=5)
    return list(map(Pick, steps, taken, by_chance))
