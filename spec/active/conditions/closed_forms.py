"""Condition 1's g_n for k-NN, the histogram and kernels, in closed form.

Of the n points, N are *kept*: drawn at random, and inside the ball. An adversary places the other
M = n − N anywhere in the support, to take weight out of the ball. The forms of g_n work on a
solver's terms.

>>> nearest_guarantee(kept=2, free=8, k=5)
Fraction(2, 5)
>>> pairwise_guarantee(kept_weight=3, free=6, heaviest_outside=1)
Fraction(1, 3)
"""

from collections import Counter
from fractions import Fraction

from learnlaws.spec.arguments import InputError, Number, integer, probability
from learnlaws.spec.learners.metrics import Real
from learnlaws.spec.logic import Value, all_of, choose, divide, indicator, minimum, negate
from learnlaws.spec.schedules import Probabilities, ScheduleLike

MOST_STEPS = 2_000


def nearest_guarantee(kept: Value, free: Value, k: Value, *, can_leave: Value = True) -> Value:
    """g_n for k-NN: min(N, k)/k, since a point outside the ball displaces none inside it.

    `can_leave` says that the support reaches outside the ball. If it does not, all weight stays.
    """
    inside = choose(can_leave, kept, kept + free)
    return divide(minimum(inside, k), minimum(kept + free, k))


def pairwise_guarantee(
    kept_weight: Value, free: Value, heaviest_outside: Value, *, can_waste: Value = True
) -> Value:
    """g_n for W = w/Σw, as in histograms and kernels: S/(S + M·w*).

    S is the kept points' total w, and w* the supremum of w outside the ball, or 0. `can_waste` says
    that some point of the support is outside the ball or has no weight. If none is, and S = 0, the
    adversary has to fill the ball itself.
    """
    forced = all_of(kept_weight == 0, negate(can_waste))
    share = divide(kept_weight, kept_weight + free * heaviest_outside)
    return choose(forced, indicator(free > 0), share)


def expected_nearest_guarantee(ball_mass: Number, k: int, p: ScheduleLike, n: int) -> Real:
    """E g_n for k-NN, at a query whose ball has this mass and leaves out some of the support.

    >>> expected_nearest_guarantee(Fraction(1, 2), k=1, p="1/i", n=2)
    Fraction(5, 8)
    """
    mass, k = probability("ball_mass", ball_mass), integer("k", k, at_least=1)
    chances = _chances(p, n)
    law = _kept_law([chance * mass for chance in chances], cap=k)
    return sum(weight * nearest_guarantee(kept, n - kept, k) for kept, weight in law.items())  # type: ignore[no-any-return]


def expected_histogram_guarantee(cell_mass: Number, p: ScheduleLike, n: int) -> Real:
    """E g_n for the histogram, at a query whose cell has this mass and lies inside the ball.

    Then w* = 0, so this is the chance that a random step has hit the cell.
    """
    mass = probability("cell_mass", cell_mass)
    chances = _chances(p, n)
    law = _kept_law([chance * mass for chance in chances], cap=1)
    return sum(  # type: ignore[no-any-return]
        weight * pairwise_guarantee(kept, n - kept, 0, can_waste=mass < 1)
        for kept, weight in law.items()
    )


def _chances(p: ScheduleLike, n: int) -> list[Value]:
    steps = integer("n", n, at_least=1)
    if steps > MOST_STEPS:
        raise InputError(f"n must be at most {MOST_STEPS:,} for an exact mean, not {steps:,}")
    return list(map(Probabilities(p), range(1, steps + 1)))


def _kept_law(chances: list[Value], cap: int) -> dict[int, Value]:
    """The law of min(successes, cap) in independent trials."""
    law: dict[int, Value] = {0: Fraction(1)}
    for chance in chances:
        before, law = law, Counter()
        for kept, weight in before.items():
            law[kept] += weight * (1 - chance)
            law[min(kept + 1, cap)] += weight * chance
    return law
