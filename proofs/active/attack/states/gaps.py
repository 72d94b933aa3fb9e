"""Once no pool point is far from the labelled ones, every gap between labelled points is short.

Each gap has an *allowance*: a threshold t, plus the overshoot of the pool's spacings inside it. On
a large uniform pool, all the allowances together are small. A gap with no pool point in it keeps
within its allowance, and any other gap exceeds it by at most twice the reach.
"""

from fractions import Fraction
from functools import partial

from learnlaws.proofs.active.attack.examples import grid, guarded, laid_out
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Smt, Theorem, claim, given, without
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import distance
from learnlaws.spec.active.gaps import position
from learnlaws.spec.active.layout import (
    has_far_point,
    lists_the_labelled,
    overshoot,
    rank_of,
    skips_none,
)
from learnlaws.spec.active.pool import is_labelled
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    between,
    choose,
    for_all,
    length,
    negate,
    total,
)

COVERED = {"pool": grid(3), "reach": Fraction(3, 5), "threshold": Fraction(1, 2)}


def overshoot_through(pool: Reals, threshold: Real, rank: Int) -> Value:
    return total(0, rank + 1, overshoot(pool, threshold))


def is_covered(pool: Reals, state: Ints, reach: Real) -> Value:
    a_pool = all_of(is_pool(pool), length(pool) == length(state))
    return all_of(a_pool, reach > 0, negate(has_far_point(pool, state, reach)))


@claim(
    "active/def-8.2/short-gaps/step",
    "Walking across a gap, we are still within reach of its start, or have shown it to be short.",
    evidence=[Smt(without("covered"), decreasing=lambda start, here: here - start, effort=5)],
)
def walking_across_a_gap(
    pool: Reals, state: Ints, reach: Real, threshold: Real, start: Int, end: Int, here: Int
) -> Theorem:
    seen = overshoot_through(pool, threshold, here) - overshoot_through(pool, threshold, start)
    near_the_start = all_of(here < end, position(pool, here) - position(pool, start) < reach)
    short = position(pool, end) - position(pool, start) <= threshold + seen + 2 * reach
    by = yield given(
        covered=is_covered(pool, state, reach),
        a_gap=for_all(start + 1, end, lambda rank: negate(is_labelled(state, rank))),
        in_order=all_of(start >= -1, start < end, end <= length(pool), between(start, here, end)),
    ).then(all_of(seen >= 0, any_of(near_the_start, short)))

    def is_near(other: Int) -> Value:
        return all_of(is_labelled(state, other), distance(pool, here, other) < reach)

    x = position(pool, here)
    ways = x - position(pool, start), position(pool, end) - x
    with by.have_if(all_of(start < here, here < end), any_of(*(way < reach for way in ways))):
        by.obtain(0, length(state), is_near)
    by.induction(here=here - 1)


def allowance(pool: Reals, state: Ints, ranks: Ints, threshold: Real) -> Function:
    """The allowances of all the gaps up to a labelled point."""
    return lambda index: (
        (index + 1) * threshold + overshoot_through(pool, threshold, rank_of(state, ranks, index))
    )


def excess(state: Ints, ranks: Ints, reach: Real) -> Function:
    """How far the gap before a labelled point may exceed its allowance."""
    return lambda index: choose(
        rank_of(state, ranks, index - 1) + 1 == rank_of(state, ranks, index), 0, 2 * reach
    )


@claim(
    "active/def-8.2/short-gaps",
    "If every pool point is within reach of a labelled one, a gap exceeds its allowance by at most "
    "twice the reach, and only if it holds a pool point.",
    evidence=[
        guarded(
            {**COVERED, **laid_out("1?1"), "index": 1},
            without("covered"),
            {"reach": Fraction(1, 8)},
        )
    ],
)
def gaps_are_short(
    pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real, index: Int
) -> Theorem:
    start, end = rank_of(state, ranks, index - 1), rank_of(state, ranks, index)
    up_to = allowance(pool, state, ranks, threshold)
    allowed = up_to(index) - up_to(index - 1)
    most = allowed + excess(state, ranks, reach)(index)
    by = yield given(
        covered=is_covered(pool, state, reach),
        listed=lists_the_labelled(state, ranks),
        a_threshold=threshold >= 0,
        a_gap=between(0, index, length(ranks)),
    ).then(all_of(allowed >= 0, position(pool, end) - position(pool, start) <= most))

    by.have(all_of(start >= -1, start < end, end <= length(pool)))
    by.fact(for_all(0, length(ranks) + 1, partial(skips_none, state, ranks)), index)
    by.use(walking_across_a_gap, start=start, end=end, here=end)
