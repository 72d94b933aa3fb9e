"""Exact expectations over a run of Algorithm 1, by following every draw that can happen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import comb

from learnlaws.spec.active.areas import error_probability
from learnlaws.spec.active.attack import choice
from learnlaws.spec.active.inputs import read_neighbours, read_pool
from learnlaws.spec.active.pool import UNLABELLED, read_state
from learnlaws.spec.active.sampling import (
    Draw,
    Strategy,
    after,
    next_query,
    read_strategy,
    training_set,
    unlabelled_ranks,
)
from learnlaws.spec.arguments import InputError, Number, integer, probability
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Value
from learnlaws.spec.schedules import Probabilities, ScheduleLike

MOST_ENTRIES = 200_000
"""The limit on (states that n queries can reach) × (pool size). A pool of 9 fits for every n."""


def check_size(pool_size: int, n: int, limit: int = MOST_ENTRIES) -> None:
    entries = 0
    for step in range(n + 1):
        entries += pool_size * comb(pool_size, step) * 2**step
        if entries > limit:
            raise InputError(
                f"n: {n:,} queries from a pool of {pool_size:,} are too many to enumerate "
                f"(the most is {max(step - 1, 0)}): estimate with learnlaws.impl.simulate"
            )


def weighted_draws(unlabelled: int, eta: Value, chance: Value) -> Iterator[tuple[Draw, Value]]:
    """Each draw with its probability, at a step that is random with probability `chance`."""
    for label, likelihood in ((0, 1 - eta), (1, eta)):
        yield Draw(0, 0, label), (1 - chance) * likelihood
        for pick in range(unlabelled):
            yield Draw(1, pick, label), chance * likelihood / unlabelled


def state_law(
    pool: Sequence[Fraction],
    chances: Iterable[Value],
    eta: Value,
    strategy: Strategy,
    start: Sequence[int] | None = None,
) -> dict[tuple[int, ...], Value]:
    """The probability of each state, after one step for each of the chances p_1, p_2, ..."""
    law: dict[tuple[int, ...], Value] = {tuple(start or [UNLABELLED] * len(pool)): Fraction(1)}
    for chance in chances:
        before, law = law, defaultdict(Fraction)
        for state, mass in before.items():
            for draw, weight in weighted_draws(len(unlabelled_ranks(state)), eta, chance):
                law[after(state, next_query(pool, state, draw, strategy))] += mass * weight
    return law


def attack_on(k: int) -> Strategy:
    """Algorithm 2 for k-NN, on a pool that has been read already."""
    return partial(_attack, k=k)


def _attack(pool: Sequence[Fraction], state: str, k: int) -> int:
    return choice(pool, read_state(state), k)


def expected_risk(
    pool: Iterable[Number],
    n: int,
    eta: Number,
    p: ScheduleLike,
    k: int = 1,
    *,
    strategy: Strategy | None = None,
) -> Fraction | Enclosure:
    """The exact expected risk of k-NN after n steps of Algorithm 1 on a fixed pool.

    Labels are 1 with probability η, and step i is random with probability p(i). The base strategy
    is Algorithm 2 unless another is given, which must then depend on its arguments alone. An
    irrational p(i) gives an enclosure. The work is exponential: a pool of 9 is allowed for every n,
    and one of 20 up to n = 3.

    >>> pool = [Fraction(x, 32) for x in (1, 3, 7, 12, 20, 30)]
    >>> expected_risk(pool, n=3, eta=Fraction(1, 4), p=lambda i: Fraction(1, i))
    Fraction(63367, 163840)
    """
    points, noise = read_pool(pool), probability("eta", eta)
    n = integer("n", n, at_least=1, at_most=len(points))
    k = read_neighbours(k, n)
    base = attack_on(k) if strategy is None else read_strategy(strategy)
    check_size(len(points), n)
    law = state_law(points, list(map(Probabilities(p), range(1, n + 1))), noise, base)
    risks = (
        mass * error_probability(*training_set(points, s), noise, k) for s, mass in law.items()
    )
    expected: Fraction | Enclosure = sum(risks, Fraction(0))
    return expected
