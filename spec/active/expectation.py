"""Exact expectations over a run of Algorithm 1, by following every draw that can happen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import Any

from learnlaws.spec.active import strategies
from learnlaws.spec.active.areas import error_probability
from learnlaws.spec.active.inputs import read_neighbours, read_pool, unnamed
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.active.protocol import ByState, Strategy
from learnlaws.spec.active.sampling import Draw, Query, after, next_row, training_set
from learnlaws.spec.arguments import InputError, Number, integer, probability
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import at_least, optional, reads
from learnlaws.spec.schedules import Probabilities, ScheduleLike

MOST_ENTRIES = 200_000
"""The limit on (states that n queries can reach) × (pool size). A pool of 9 fits for every n."""

attack_on = strategies.adversary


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
    points = [(x,) for x in pool]
    law: dict[tuple[int, ...], Value] = {tuple(start or [UNLABELLED] * len(pool)): Fraction(1)}
    for chance in chances:
        before, law = law, defaultdict(Fraction)
        for state, mass in before.items():
            known = {rank: label for rank, label in enumerate(state) if label != UNLABELLED}
            for draw, weight in weighted_draws(len(state) - len(known), eta, chance):
                rank = next_row(points, known, draw.random, draw.pick, strategy)
                law[after(state, Query(draw.random, rank, draw.label))] += mass * weight
    return law


def _require_a_short_run(pool: Sequence[Fraction], n: int, k: int) -> None:
    read_neighbours(k, integer("n", n, at_most=len(pool)))
    check_size(len(pool), n)


@reads(
    _require_a_short_run,
    pool=unnamed(read_pool),
    n=at_least(1),
    eta=probability,
    k=at_least(1),
    strategy=optional(unnamed(ByState)),
)
def expected_risk(
    pool: Any,
    n: int,
    eta: Number,
    p: ScheduleLike,
    k: int = 1,
    *,
    strategy: Any = None,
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
    chances = list(map(Probabilities(p), range(1, n + 1)))
    law = state_law(pool, chances, eta, strategy or attack_on(k))
    risks = (mass * error_probability(*training_set(pool, s), eta, k) for s, mass in law.items())
    expected: Fraction | Enclosure = sum(risks, Fraction(0))
    return expected
