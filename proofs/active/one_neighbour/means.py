"""From a bound on each pool to a bound on the mean over pools of uniform points."""

from collections.abc import Callable

from learnlaws.proofs.active.attack.decomposition import allowances
from learnlaws.proofs.active.attack.guarded import guarded
from learnlaws.proofs.active.attack.stepping import is_schedule
from learnlaws.proofs.active.one_neighbour.ideal import SETTING, cost_of, costs, ideal, is_setting
from learnlaws.proofs.active.one_neighbour.runs import a_run_ends_near_the_ideal, flaws_after
from learnlaws.proofs.active.one_neighbour.unfoldings import (
    falling,
    masses_are_not_negative,
    masses_sum_to_one,
    typical_points_form_a_pool,
)
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Statement, claim, given, without
from learnlaws.proofs.lemmas.bounds import powers_decay, sum_is_below_sums
from learnlaws.proofs.textbook.spacings import uniform_spacings
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.active.outlook import blank, expected_at_end
from learnlaws.spec.active.pool_mean import (
    mass,
    mean_at_end,
    piece_count,
    typical_pool,
    uniform_mean,
)
from learnlaws.spec.logic import Value, Vector, all_of, between, divide, power, total

OVER_POOLS = (
    "The mean over pools is the spec's exact sum over pieces of the simplex. That it equals the "
    "integral is argued and tested, not derived. The derivation uses only what is true of both: "
    "they are monotone and linear, and obey the law of uniform spacings."
)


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
    (c, a), pieces = line, piece_count(m)

    def over(pool: Vector) -> Value:
        return total_overshoot(pool, threshold)

    def weight(piece: Int) -> Value:
        return mass(m, piece)

    def weighted(f: Callable[[Vector], Value]) -> Callable[[Int], Value]:
        return lambda piece: mass(m, piece) * f(typical_pool(m, piece))

    def below(piece: Int) -> Value:
        return side * weighted(value)(piece) <= c * weight(piece) + a * weighted(over)(piece)

    def on_a_piece(by: Proof, piece: Int) -> None:
        pool = typical_pool(m, piece)
        by.use(masses_are_not_negative, m, piece)
        by.use(typical_points_form_a_pool, m, piece, 0)
        steps(by, pool)
        facts = [side * value(pool) <= c + a * over(pool), weight(piece) >= 0]
        by.have(below(piece), since=facts, opaque=[value(pool), *opaque])

    opaque = [each for each in line if not isinstance(each, int)]
    by.have_all(0, pieces, below, on_a_piece)
    by.use(sum_is_below_sums, 0, pieces, side, weighted(value), c, weight, a, weighted(over))
    by.use(masses_sum_to_one, m)
    by.use(uniform_spacings, m, threshold)
    by.use(powers_decay, threshold, m + 1)
    mean, mean_over, whole = uniform_mean(m, value), uniform_mean(m, over), total(0, pieces, weight)
    decays = powers_decay.formal(threshold, m + 1).conclusion
    small = mean_over <= mean_overshoot(m, threshold)
    by.have(small, since=[mean_over <= power(1 - threshold, m + 1), decays, m >= 1, threshold >= 0])
    result = side * mean <= c + a * mean_overshoot(m, threshold)
    facts = [side * mean <= c * whole + a * mean_over, whole == 1, small, a >= 0]
    by.have(result, since=facts, opaque=[mean_overshoot(m, threshold), *opaque])
    return result


def mean_room(m: Int, n: Int, threshold: Real) -> Value:
    return (n + 1) * threshold + mean_overshoot(m, threshold)


def most_miss(
    measure: Int, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Value:
    """How far the mean of a measure can be from its ideal, after n steps on m uniform points."""
    return cost_of(flaws_after(n, mean_room(m, n, threshold), eta, p, parts), measure, eta)


def within_the_bound(
    measure: Int, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Statement:
    miss = abs(mean_at_end(measure, m, n, eta, p) - ideal(measure, eta))
    return given(
        a_setting=is_setting(measure, eta, threshold, parts),
        a_run=all_of(between(1, n, m), is_schedule(p, n)),
    ).then(miss <= most_miss(measure, m, n, eta, p, threshold, parts))


means_are_near_the_ideal = claim(
    "active/thm-5.11/uniform-pools",
    "On m uniform points, each measure's bound holds of its mean with 1/(1 + (m + 1)t) for W.",
)(within_the_bound)

SMALL_RUN = SETTING | {"m": 3, "n": 2, "p": falling}


@guarded(SMALL_RUN, without("a_setting"), {"eta": 1}, unfoldings=0).proves(means_are_near_the_ideal)
def _(
    by: Proof, measure: Int, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> None:
    prices, centre = costs(measure, eta), ideal(measure, eta)
    rest = flaws_after(n, (n + 1) * threshold, eta, p, parts)
    opaque = [*prices, *rest, centre]
    by.have(prices.allowances >= 0, since=[2 * eta < 1])

    def mean(pool: Vector) -> Value:
        return expected_at_end(measure, pool, blank(m), 0, n, eta, p)

    def on_one_side(side: int) -> Value:
        c, a = side * centre + cost_of(rest, measure, eta), prices.allowances

        def on_a_pool(by: Proof, pool: Vector) -> None:
            by.use(a_run_ends_near_the_ideal, measure, pool, n, eta, p, threshold, parts)
            flaws = rest._replace(allowances=allowances(pool, n, threshold))
            near = abs(mean(pool) - centre) <= cost_of(flaws, measure, eta)
            line = c + a * total_overshoot(pool, threshold)
            by.have(side * mean(pool) <= line, since=[near], opaque=opaque)

        return average_over_pools(by, m, threshold, side, mean, (c, a), on_a_pool)

    goal = within_the_bound(measure, m, n, eta, p, threshold, parts).conclusion
    by.have(
        goal, since=[*map(on_one_side, (1, -1))], opaque=[*opaque, mean_overshoot(m, threshold)]
    )
