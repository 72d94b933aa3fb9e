"""Theorem 4.2: without noise, Condition 1 makes a weighted averaging classifier consistent."""

from functools import partial

from learnlaws.proofs.active.consistency import instances, simulations
from learnlaws.proofs.active.consistency.condition_1 import (
    Guarantee,
    Weights,
    as_vectors,
    at_a_point,
    conditional_mean,
    in_ball,
    in_every_run,
    keeps,
    meets_condition_1,
    pointwise_conditional_mean,
    when_reached,
)
from learnlaws.proofs.active.consistency.hits import (
    balls,
    balls_fill,
    chance_of_reaching,
    reached,
    samples_fairly,
)
from learnlaws.proofs.active.consistency.moves import (
    EFFORT,
    combine_limits,
    have_each_query,
    have_for_positive,
    have_reciprocals,
    have_vanishing,
    obtain_positive,
    take_positive,
    take_query,
    widen,
)
from learnlaws.proofs.active.consistency.pure_ball import is_pure_row, pure_ball_bounds_the_error
from learnlaws.proofs.active.consistency.setting import (
    SYNTHESIS,
    AnyLaw,
    AnyRun,
    Law,
    Run,
    for_each_query,
    for_positive,
    mistake,
    risk,
)
from learnlaws.proofs.kernel import Proof, Series, Smt, Statement, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.means import average, average_jointly, have_mean_limit, joint
from learnlaws.proofs.lemmas.sums import sum_of_its_first_term
from learnlaws.proofs.lemmas.tails import (
    Steps,
    Tail,
    have_eventually,
    have_limit,
    near,
    tail_within,
)
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import Function, Value, all_of, between, choose, divide, entry, indicator


def _have_vanishing_risk(
    by: Proof, law: Law, run: Run, W: Function, g: Function, kept: Function, fills: Steps
) -> None:
    """Prove that the risk tends to 0: it is at most P(the ball is not pure) + 2(1 − E g).

    `kept(by, r, n, x, seed)` shows that W `keeps` g there, and `fills(by, r)` that E g → 1.
    """

    def radius(k: Value) -> Value:
        return divide(1, k)

    def impure(k: Value, x: Value) -> Value:
        return 1 - indicator(law.is_pure(x, radius(k)))

    def mean_g(k: Value) -> Function:
        return lambda n: joint(law.P, run.E, lambda x, seed: g(radius(k), n, x, seed))

    def purifies(by: Proof, x: Value, margin: Value) -> None:
        pure = obtain_positive(by, lambda r: law.is_pure(x, r))

        def at(by: Proof, k: Value) -> None:
            def at_point(by: Proof, y: Value) -> None:
                by.take_real(law.within(x, pure, law.agrees_with(x)), y)
                widen(by, law, x, y, radius(k), pure)

            by.have(radius(k) > 0, since=[k >= 1])
            by.have_all_reals(law.within(x, radius(k), law.agrees_with(x)), at_point)

        small = tail_within(by, radius, 0, pure)
        have_eventually(by, near(lambda k: impure(k, x), 0, margin), [small], at)

    def weight_arrives(by: Proof, k: Value) -> None:
        by.have(radius(k) > 0, since=[k >= 1])
        fills(by, radius(k))
        combine_limits(by, lambda n: 2 - 2 * mean_g(k)(n), 2, (-2, mean_g(k), 1))

    def bounded(by: Proof, k: Value, n: Value) -> None:
        r = radius(k)

        def at(by: Proof, x: Value, seed: Value) -> None:
            kept(by, r, n, x, seed)
            by.have_if(
                law.is_pure(x, r),
                mistake(law, run, W, n)(x, seed) <= 2 - 2 * g(r, n, x, seed),
                lambda by: _pure_ball(by, law, run, W, r, n, x, seed),
            )

        by.have(r > 0, since=[k >= 1])
        weight, purity = (-2, lambda x, seed: g(r, n, x, seed)), (1, lambda x: impure(k, x))
        average_jointly(by, law.P, run.E, mistake(law, run, W, n), 2, weight, purity, at)

    have_reciprocals(by, 1)
    have_mean_limit(by, law.P, impure, 0, law.has_pure_ball, purifies)
    have_vanishing(
        by,
        risk(law, run, W),
        lambda k, n: 2 - 2 * mean_g(k)(n),
        lambda k: law.P(lambda x: impure(k, x)),
        weight_arrives,
        bounded,
    )


def _pure_ball(
    by: Proof, law: Law, run: Run, W: Function, r: Value, n: Value, x: Value, seed: Value
) -> None:
    labels = run.labels(law.f, n, seed)
    inside = in_ball(law, run, r, n, x, seed)

    def at(by: Proof, i: Value) -> None:
        by.take_real(law.within(x, r, law.agrees_with(x)), run.query(n, i, seed))

    by.have_all(0, n, is_pure_row(labels, inside, law.f(x)), at)
    by.use(pure_ball_bounds_the_error, W(n, x, seed), labels, inside, law.f(x))


@claim(
    "active/thm-4.2",
    "Assume Regularity Condition 1. In query synthesis with s_n → ∞, the risk of a weighted "
    "averaging classifier that meets Condition 1 tends to 0, whatever the base strategy.",
    reading=f"{SYNTHESIS} g_n is an infimum over placements, of which the strategy's is one, so "
    "the statement takes any g_n that is at most the weight in the ball. Condition 1 may "
    "condition at each test point or over all of them, and balls are closed.",
    evidence=[simulations.NEAREST_KEEPS_ITS_BOUND],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/thm-4.2/squared-error"],
)
def condition_1_gives_consistency(
    law: AnyLaw, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> Statement:
    return given(
        regularity_1=law.meets_regularity_1(),
        algorithm_3=for_positive(lambda r: samples_fairly(law, run, balls(law, r))),
        random_steps_diverge=tends_to_infinity(run.s),
        g_is_a_guarantee=for_positive(
            lambda r: for_each_query(in_every_run(law, run, weight, g, r))
        ),
        H_is_negligible=tends_to(lambda n: divide(H(n), run.s(n), 0), 0),
        condition_1=for_positive(meets_condition_1(law, run, g, H)),
    ).then(tends_to(risk(law, run, as_vectors(weight)), 0))


def _meets_the_hypotheses(
    by: Proof, law: AnyLaw, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> None:
    def guaranteed(by: Proof, r: Value) -> None:
        def at(by: Proof, n: Value, x: Value) -> None:
            weights, inside = as_vectors(weight)(n, x, 0), in_ball(law, run, r, n, x, 0)
            by.use(sum_of_its_first_term, n, lambda i: entry(weights, i))
            by.use(sum_of_its_first_term, n, lambda i: choose(inside(i) == 1, entry(weights, i), 0))

        have_each_query(by, in_every_run(law, run, weight, g, r), at)

    def conditioned(by: Proof, r: Value) -> None:
        mean = conditional_mean(law, run, g, H, r)
        instances.have_steady(
            by, mean, 1, lambda by, n: instances.sum_constant(by, n, law.ball(0, r)(1))
        )

    instances.have_divergent_s(by)
    instances.have_steady(by, lambda n: divide(H(n), run.s(n)), 0)
    by.have(for_positive(lambda r: samples_fairly(law, run, balls(law, r))))
    have_for_positive(
        by, lambda r: for_each_query(in_every_run(law, run, weight, g, r)), guaranteed
    )
    have_for_positive(by, meets_condition_1(law, run, g, H), conditioned)


def have_sure_mistakes(by: Proof, law: Law, run: Run, W: Function) -> None:
    """At the `IRREGULAR` law every label is 0, and the truth is 1."""

    def at(by: Proof, n: Value) -> None:
        labels = run.labels(law.f, n, 0)
        by.use(sum_of_its_first_term, n, lambda i: entry(W(n, 0, 0), i) * entry(labels, i))

    instances.have_no_vanishing(by, risk(law, run, W), at)


def _twin_fails(
    by: Proof, law: AnyLaw, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> None:
    _meets_the_hypotheses(by, law, run, weight, g, H)
    have_sure_mistakes(by, law, run, as_vectors(weight))


_FIRST_POINT = {
    "run": instances.ALWAYS,
    "weight": instances.first_row,
    "g": ONE,
    "H": ZERO,
}


@Smt(
    without("regularity_1").at(**_FIRST_POINT, law=instances.IRREGULAR).because(_twin_fails),
    example=_FIRST_POINT | {"law": instances.ATOM},
    example_steps=_meets_the_hypotheses,
    effort=EFFORT,
).proves(condition_1_gives_consistency)
def _(by: Proof, law: AnyLaw, run: AnyRun, weight: Weights, g: Guarantee, H: Series) -> None:
    W, usable = as_vectors(weight), when_reached(law, run, g, H)

    def kept(by: Proof, r: Value, n: Value, x: Value, seed: Value) -> None:
        take_positive(by, lambda r: for_each_query(in_every_run(law, run, weight, g, r)), r)
        take_query(by, in_every_run(law, run, weight, g, r), n, x)
        by.take_real(lambda seed: keeps(law, run, W, g(r, n, x, seed), r, n, x, seed), seed)

    def fills(by: Proof, r: Value) -> None:
        # The event that Condition 1 conditions on becomes certain, so the conditioning falls away.
        chance = chance_of_reaching(law, run, balls(law, r), H)
        means = conditional_mean(law, run, g, H, r), pointwise_conditional_mean(law, run, g, H, r)

        def part(n: Value) -> Value:
            return joint(law.P, run.E, lambda x, seed: usable(r, n, x, seed))

        def loses_little(n: Value) -> Value:
            return all_of(*(between(mean(n) + chance(n) - 1, part(n), 1) for mean in means))

        def converges(by: Proof, mean: Function) -> None:
            def within(by: Proof, margin: Value) -> None:
                tails = [tail_within(by, f, 1, divide(margin, 2)) for f in (mean, chance)]
                have_eventually(by, near(part, 1, margin), [*tails, Tail(1, loses_little)])

            have_limit(by, part, 1, within)

        take_positive(by, lambda r: samples_fairly(law, run, balls(law, r)), r)
        take_positive(by, meets_condition_1(law, run, g, H), r)
        by.use(balls_fill, law, run, r, H)
        by.have_all(1, None, loses_little, lambda by, n: conditioning(by, r, n))
        for mean in means:
            by.have_if(tends_to(mean, 1), tends_to(part, 1), partial(converges, mean=mean))

    def conditioning(by: Proof, r: Value, n: Value) -> None:
        part, chance = at_a_point(law, run, g, H, r, n)

        def ordered(x: Value) -> Value:
            return all_of(part(x) >= 0, part(x) <= chance(x), chance(x) <= 1)

        def order(by: Proof, x: Value) -> None:
            event = 1, lambda seed: reached(run, balls(law, r), H, n)(x, seed)
            guaranteed = partial(usable, r, n, x)
            average(by, run.E, guaranteed, 0, event, steps=lambda by, seed: kept(by, r, n, x, seed))

        def at_point(by: Proof, x: Value) -> None:
            by.take_real(ordered, x)
            _bound_ratio(by, part(x), chance(x))

        def ratio(x: Value) -> Value:
            return divide(part(x), chance(x))

        by.have_all_reals(ordered, order)
        average(by, law.P, ratio, 1, (1, part), (-1, chance), at_point)
        average(by, law.P, part, 0, (1, chance), steps=lambda by, x: by.take_real(ordered, x))
        _bound_ratio(by, law.P(part), law.P(chance))

    _have_vanishing_risk(by, law, run, W, usable, kept, fills)


def _bound_ratio(by: Proof, part: Value, chance: Value) -> None:
    """Conditioning on an event raises a mean by at most the chance that the event fails."""
    goal = between(0, divide(part, chance), 1 + part - chance)
    by.have(goal, since=[part >= 0, part <= chance, chance <= 1])
