"""From a bound on each pool to a bound on the mean over pools of uniform points."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from learnlaws.proofs.kernel import Int, Proof, Real, Reals, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.powers import powers_decay
from learnlaws.proofs.lemmas.sums import sum_is_monotone, sum_is_non_negative, sum_telescopes
from learnlaws.proofs.textbook.spacings import (
    is_on_or_below,
    sorted_sample,
    uniform_mean,
    uniform_means_keep_bounds,
    uniform_spacings,
    when_distinct,
)
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.gaps import position, spacing
from learnlaws.spec.active.layout import overshoot, total_overshoot
from learnlaws.spec.logic import Function, Value, Vector, between, divide, length, power


def mean_overshoot(m: Int, threshold: Real) -> Value:
    """A bound on the mean total by which the spacings of m uniform points overshoot t."""
    return divide(1, 1 + (m + 1) * threshold)


@claim(
    "active/thm-5.11/overshoot",
    "What a pool's spacings have over any t ≥ 0 totals between 0 and 1.",
    evidence=[Smt(without("a_length"), unfoldings=0)],
)
def the_overshoot_is_a_share(pool: Reals, threshold: Real) -> Theorem:
    by = yield given(a_pool=is_pool(pool), a_length=threshold >= 0).then(
        between(0, total_overshoot(pool, threshold), 1)
    )

    gaps, over, whole = length(pool) + 1, overshoot(pool, threshold), partial(spacing, pool)
    by.have_all(0, gaps, lambda rank: over(rank) <= whole(rank))
    by.use(sum_is_non_negative, 0, gaps, over)
    by.use(sum_is_monotone, 0, gaps, over, whole)
    by.use(sum_telescopes, 0, gaps, whole, lambda rank: position(pool, rank - 1))


@contextmanager
def show_below_overshoots(
    by: Proof, m: Int, side: int, value: Function, most: Value, c: Value, *slopes: tuple[Real, Real]
) -> Iterator[Vector]:
    """The block shows |value| ≤ most and side·value ≤ c + Σ a·W(t) of a pool, for one or two
    `slopes` (a, t) with a ≥ 0. The mean over uniform pools then has (1 − t)^(m + 1) for W(t)."""

    def by_seed(f: Callable[[Vector], Value]) -> Function:
        return lambda seed: f(sorted_sample(m, seed))

    overs = [partial(total_overshoot, threshold=t) for _, t in slopes]
    weighted = [(a, by_seed(over)) for (a, _), over in zip(slopes, overs, strict=True)]
    first, second, *_ = *weighted, (0, ZERO)
    terms = side, by_seed(value), c, *first, *second, most
    below = is_on_or_below(*terms)

    with by.have_all_reals(when_distinct(m, below)) as seed:
        pool = sorted_sample(m, seed)
        for _, t in slopes:
            by.use(the_overshoot_is_a_share, pool, t)
        with by.have_if(is_pool(pool), below(seed)):
            yield pool
    by.use(uniform_means_keep_bounds, m, *terms)
    for (a, t), over in zip(slopes, overs, strict=True):
        spaced, decayed = by.use(uniform_spacings, m, t), power(1 - t, m + 1)
        opaque = [] if isinstance(a, int) else [a]
        by.have(a * uniform_mean(m, over) <= a * decayed, since=[spaced, a >= 0], opaque=opaque)


@contextmanager
def show_over_pools(
    by: Proof,
    m: Int,
    threshold: Real,
    side: int,
    value: Function,
    most: Value,
    line: tuple[Value, Value],
) -> Iterator[tuple[Vector, Value]]:
    """The block shows |value| ≤ most and side·value ≤ c + a·W of a pool, where the `line` is (c, a)
    and a ≥ 0. It is given the pool, and what then follows of the means over uniform pools."""
    c, a = line
    mean = uniform_mean(m, value)
    result = side * mean <= c + a * mean_overshoot(m, threshold)

    with show_below_overshoots(by, m, side, value, most, c, (a, threshold)) as pool:
        yield pool, result
    decays, decayed = by.use(powers_decay, threshold, m + 1), power(1 - threshold, m + 1)
    small = decayed <= mean_overshoot(m, threshold)
    by.have(small, since=[decays, m >= 1, threshold >= 0])
    opaque = [mean_overshoot(m, threshold), *(each for each in line if not isinstance(each, int))]
    by.have(result, since=[side * mean <= c + a * decayed, small, a >= 0], opaque=opaque)


def mean_room(m: Int, n: Int, threshold: Real) -> Value:
    return (n + 1) * threshold + mean_overshoot(m, threshold)
