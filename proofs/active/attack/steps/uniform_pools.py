"""From a bound on each pool to a bound on the mean over pools of uniform points."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from learnlaws.proofs.kernel import Int, Proof, Real, Reals, Smt, Theorem, claim, given, without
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

    def over(pool: Vector) -> Value:
        return total_overshoot(pool, threshold)

    def by_seed(f: Callable[[Vector], Value]) -> Function:
        return lambda seed: f(sorted_sample(m, seed))

    terms = side, by_seed(value), c, a, by_seed(over), most
    below = is_on_or_below(*terms)

    with by.have_all_reals(when_distinct(m, below)) as seed:
        pool = sorted_sample(m, seed)
        by.use(the_overshoot_is_a_share, pool, threshold)
        with by.have_if(is_pool(pool), below(seed)):
            yield pool, result
    by.use(uniform_means_keep_bounds, m, *terms)
    by.use(uniform_spacings, m, threshold)
    decays, mean_over = by.use(powers_decay, threshold, m + 1), uniform_mean(m, over)
    small = mean_over <= mean_overshoot(m, threshold)
    by.have(small, since=[mean_over <= power(1 - threshold, m + 1), decays, m >= 1, threshold >= 0])
    opaque = [mean_overshoot(m, threshold), *(each for each in line if not isinstance(each, int))]
    by.have(result, since=[side * mean <= c + a * mean_over, small, a >= 0], opaque=opaque)


def mean_room(m: Int, n: Int, threshold: Real) -> Value:
    return (n + 1) * threshold + mean_overshoot(m, threshold)
