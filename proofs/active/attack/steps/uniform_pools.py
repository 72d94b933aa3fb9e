"""From a bound on each pool to a bound on the mean over pools of uniform points."""

from collections.abc import Callable

from learnlaws.proofs.kernel import Int, Proof, Real
from learnlaws.proofs.lemmas.powers import powers_decay
from learnlaws.proofs.textbook.spacings import (
    sorted_sample,
    uniform_mean,
    uniform_means_keep_bounds,
    uniform_spacings,
    when_distinct,
)
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.logic import Function, Value, Vector, divide, power


def mean_overshoot(m: Int, threshold: Real) -> Value:
    """A bound on the mean total by which the spacings of m uniform points overshoot t."""
    return divide(1, 1 + (m + 1) * threshold)


def average_over_pools(
    by: Proof,
    m: Int,
    threshold: Real,
    side: int,
    value: Callable[[Vector], Value],
    line: tuple[Value, Value],
    steps: Callable[[Proof, Vector], None],
) -> Value:
    """Show side·value(pool) ≤ c + a·W of any pool, by `steps(by, pool)`, where the `line` is (c, a)
    and a ≥ 0. Conclude the same of the means over uniform pools, and return that fact."""
    c, a = line

    def over(pool: Vector) -> Value:
        return total_overshoot(pool, threshold)

    def by_seed(f: Callable[[Vector], Value]) -> Function:
        return lambda seed: f(sorted_sample(m, seed))

    def below(seed: Real) -> Value:
        return side * by_seed(value)(seed) <= c + a * by_seed(over)(seed)

    def on_a_sample(by: Proof, seed: Real) -> None:
        pool = sorted_sample(m, seed)
        by.have_if(is_pool(pool), below(seed), lambda by: steps(by, pool))

    by.have_all_reals(when_distinct(m, below), on_a_sample)
    by.use(uniform_means_keep_bounds, m, side, by_seed(value), c, a, by_seed(over))
    by.use(uniform_spacings, m, threshold)
    by.use(powers_decay, threshold, m + 1)
    mean, mean_over = uniform_mean(m, value), uniform_mean(m, over)
    decays = powers_decay.formal(threshold, m + 1).conclusion
    small = mean_over <= mean_overshoot(m, threshold)
    by.have(small, since=[mean_over <= power(1 - threshold, m + 1), decays, m >= 1, threshold >= 0])
    result = side * mean <= c + a * mean_overshoot(m, threshold)
    opaque = [mean_overshoot(m, threshold), *(each for each in line if not isinstance(each, int))]
    by.have(result, since=[side * mean <= c + a * mean_over, small, a >= 0], opaque=opaque)
    return result


def mean_room(m: Int, n: Int, threshold: Real) -> Value:
    return (n + 1) * threshold + mean_overshoot(m, threshold)
