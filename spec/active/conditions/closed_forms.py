"""Condition 1's g_n for k-NN, the histogram and kernels, in closed form.

Of the n points, N are *kept*: drawn at random, and inside the ball. An adversary places the other
M = n − N anywhere in the support, to take weight out of the ball. The forms of g_n work on a
solver's terms.

>>> nearest_guarantee(kept=2, free=8, k=5)
Fraction(2, 5)
>>> pairwise_guarantee(kept_weight=3, free=6, heaviest_outside=1)
Fraction(1, 3)
"""

import math
from fractions import Fraction
from itertools import pairwise

from learnlaws.spec.arguments import integer, probability
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.metrics import Real
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    choose,
    divide,
    indicator,
    minimum,
    negate,
)
from learnlaws.spec.reading import reads
from learnlaws.spec.schedules import Counts, Probabilities, ScheduleLike

MOST_STEPS = 1_000
GRID = 2**160


def nearest_guarantee(kept: Value, free: Value, k: Value, *, can_leave: Value = True) -> Value:
    """g_n for k-NN: min(N, k)/k, since a point outside the ball displaces none inside it.

    `can_leave` says that the support reaches outside the ball. If it does not, all weight stays.
    """
    inside = choose(can_leave, kept, kept + free)
    return divide(minimum(inside, k), minimum(kept + free, k), 0)


def pairwise_guarantee(
    kept_weight: Value, free: Value, heaviest_outside: Value, *, can_waste: Value = True
) -> Value:
    """g_n for W = w/Σw, as in histograms and kernels: S/(S + M·w*).

    S is the kept points' total w, and w* the supremum of w outside the ball, or 0. `can_waste` says
    that some point of the support is outside the ball or has no weight. If none is, and S = 0, the
    adversary has to fill the ball itself.
    """
    forced = all_of(kept_weight == 0, negate(can_waste))
    share = divide(kept_weight, kept_weight + free * heaviest_outside, 0)
    return choose(forced, indicator(free > 0), share)


def _hits_law(p: Function, mass: Value, n: int, most: int) -> list[Value]:
    """The chances that, in n steps, 0, 1, ..., `most` random points land in a set of this mass."""
    law: list[Value] = [Fraction(hits == 0) for hits in range(min(most, n) + 1)]
    for step in range(1, n + 1):
        hit = p(step) * mass
        law = [_brief(hit * fewer + (1 - hit) * same) for fewer, same in pairwise([0, *law])]
    return law


def _brief(chance: Value) -> Value:
    """An enclosure rounded outwards, so that its digits do not pile up from step to step."""
    if not isinstance(chance, Enclosure):
        return chance
    low, high = math.floor(chance.lower * GRID), math.ceil(chance.upper * GRID)
    return Enclosure(Fraction(low, GRID), Fraction(high, GRID))


def _read_steps(name: str, n: int) -> int:
    return integer(name, n, at_least=1, at_most=MOST_STEPS)


@reads(ball_mass=probability, n=_read_steps)
def expected_nearest_guarantee(ball_mass: Value, k: ScheduleLike, p: ScheduleLike, n: int) -> Real:
    """E g_n for k-NN, at a query whose ball has this mass.

    >>> expected_nearest_guarantee(Fraction(1, 2), k=1, p="1/i", n=2)
    Fraction(5, 8)
    """
    votes = Counts(k)(n)
    lost: Real = sum(
        chance * (1 - nearest_guarantee(kept, n - kept, votes, can_leave=ball_mass < 1))
        for kept, chance in enumerate(_hits_law(Probabilities(p), ball_mass, n, votes - 1))
    )
    return 1 - lost


@reads(cell_mass=probability, n=_read_steps)
def expected_histogram_guarantee(cell_mass: Value, p: ScheduleLike, n: int) -> Real:
    """E g_n for the histogram, at a query whose cell has this mass and lies inside the ball.

    Then w* = 0, so this is the chance that a random step has hit the cell.
    """
    (empty,) = _hits_law(Probabilities(p), cell_mass, n, 0)
    lost: Real = empty * (1 - pairwise_guarantee(0, n, 0, can_waste=cell_mass < 1))
    return 1 - lost
