"""Each measure's bound, from one pool to the mean over pools of uniform points."""

from learnlaws.proofs.active.attack.examples import falling, guarded
from learnlaws.proofs.active.attack.one_neighbour.ideal import (
    SETTING,
    cost_of,
    costs,
    ideal,
    is_setting,
)
from learnlaws.proofs.active.attack.one_neighbour.runs import a_run_ends_near_the_ideal, flaws_after
from learnlaws.proofs.active.attack.states.decomposition import allowances
from learnlaws.proofs.active.attack.steps.uniform_pools import (
    mean_overshoot,
    mean_room,
    show_over_pools,
)
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import Int, Real, Series, Theorem, claim, given, without
from learnlaws.proofs.textbook.spacings import uniform_mean
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.active.run_means import blank, expected_at_end
from learnlaws.spec.logic import Value, Vector, all_of, between


def mean_at_end(measure: Int, m: Int, n: Int, eta: Real, p: Series) -> Value:
    """The mean of a measure after n steps on m uniform points, over the pool and the run."""
    return uniform_mean(m, lambda pool: expected_at_end(measure, pool, blank(m), 0, n, eta, p))


def most_miss(
    measure: Int, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Value:
    """How far the mean of a measure can be from its ideal, after n steps on m uniform points."""
    return cost_of(flaws_after(n, mean_room(m, n, threshold), eta, p, parts), measure, eta)


@claim(
    "active/thm-5.11/uniform-pools",
    "On m uniform points, each measure's bound holds of its mean with 1/(1 + (m + 1)t) for W.",
    evidence=[
        guarded(
            SETTING | {"m": 3, "n": 2, "p": falling}, without("a_setting"), {"eta": 1}, unfoldings=0
        )
    ],
)
def means_are_near_the_ideal(
    measure: Int, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Theorem:
    miss = abs(mean_at_end(measure, m, n, eta, p) - ideal(measure, eta))
    by = yield given(
        a_setting=is_setting(measure, eta, threshold, parts),
        a_run=all_of(between(1, n, m), are_chances(p, n + 1)),
    ).then(miss <= most_miss(measure, m, n, eta, p, threshold, parts))
    prices, centre = costs(measure, eta), ideal(measure, eta)
    rest = flaws_after(n, (n + 1) * threshold, eta, p, parts)
    opaque = [*prices, *rest, centre]
    by.have(prices.allowances >= 0, since=[2 * eta < 1])

    most = abs(centre) + cost_of(rest, measure, eta) + prices.allowances

    def mean(pool: Vector) -> Value:
        return expected_at_end(measure, pool, blank(m), 0, n, eta, p)

    sides = []
    for side in (1, -1):
        c, a = side * centre + cost_of(rest, measure, eta), prices.allowances
        with show_over_pools(by, m, threshold, side, mean, most, (c, a)) as (pool, averaged):
            by.use(a_run_ends_near_the_ideal, pool=pool)
            flaws = rest._replace(allowances=allowances(pool, n, threshold))
            near = abs(mean(pool) - centre) <= cost_of(flaws, measure, eta)
            over = total_overshoot(pool, threshold)
            by.have(side * mean(pool) <= c + a * over, since=[near], opaque=opaque)
            by.have(abs(mean(pool)) <= most, since=[near, over <= 1, a >= 0], opaque=opaque)
        sides.append(averaged)
    by.have(by.goal, since=sides, opaque=[*opaque, mean_overshoot(m, threshold)])
