"""Theorem 4.2: without noise, Condition 1 makes a weighted averaging classifier consistent."""

from functools import partial

from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.condition_1 import (
    Guarantee,
    Weights,
    as_vectors,
    at_a_point,
    conditional_mean,
    in_ball,
    in_every_run,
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
from learnlaws.proofs.active.consistency.one_atom import by_regularity
from learnlaws.proofs.active.consistency.pure_ball import is_pure_row, pure_ball_bounds_the_error
from learnlaws.proofs.active.consistency.shared_steps import (
    combine_limits,
    have_reciprocals,
    obtain_positive,
    show_each_query,
    show_vanishing,
    take_positive,
    widen,
)
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Asked,
    Distribution,
    Run,
    for_each_query,
    for_positive,
    mistake,
    risk,
)
from learnlaws.proofs.kernel import Proof, Series, Theorem, claim, given
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.means import joint, show_average, show_joint_average, show_mean_limit
from learnlaws.proofs.lemmas.sums import sum_of_its_first_term
from learnlaws.proofs.lemmas.tails import (
    Tail,
    have_eventually,
    near,
    show_eventually,
    show_for_positive,
    show_limit,
    tail_within,
)
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import Function, Value, all_of, between, choose, divide, entry, indicator


def _have_plain_mean(
    by: Proof, dist: Distribution, run: Run, g: Guarantee, H: Series, r: Value
) -> None:
    """E g → 1: the event that Condition 1 conditions on becomes certain, so that falls away."""
    usable, chance = when_reached(dist, run, g, H), chance_of_reaching(dist, run, balls(dist, r), H)
    means = conditional_mean(dist, run, g, H, r), pointwise_conditional_mean(dist, run, g, H, r)

    def plain(n: Value) -> Value:
        return joint(dist.P, run.E, partial(usable, r, n))

    def loses_little(n: Value) -> Value:
        return all_of(*(between(mean(n) + chance(n) - 1, plain(n), 1) for mean in means))

    take_positive(by, lambda r: samples_fairly(dist, run, balls(dist, r)), r)
    take_positive(by, meets_condition_1(dist, run, g, H), r)
    guarantee = _take_guarantee(by, r)
    by.use(balls_fill, dist, run, r, H)
    with by.have_all(1, None, loses_little) as n:
        part, event = at_a_point(dist, run, g, H, r, n)

        def ordered(x: Value) -> Value:
            return all_of(part(x) >= 0, part(x) <= event(x), event(x) <= 1)

        with by.have_all_reals(ordered) as x:
            reaches = 1, partial(reached(run, balls(dist, r), H, n), x)
            with show_average(by, run.E, partial(usable, r, n, x), 0, reaches) as seed:
                by.fact(guarantee, n, x, seed)
        terms = (1, part), (-1, event)
        with show_average(by, dist.P, lambda x: divide(part(x), event(x)), 1, *terms) as x:
            by.take_real(ordered, x)
            _bound_ratio(by, part(x), event(x))
        with show_average(by, dist.P, part, 0, (1, event)) as x:
            by.take_real(ordered, x)
        _bound_ratio(by, dist.P(part), dist.P(event))

    for mean in means:
        with by.have_if(tends_to(mean, 1), tends_to(plain, 1)), show_limit(by, plain, 1) as margin:
            tails = [tail_within(by, f, 1, divide(margin, 2)) for f in (mean, chance)]
            have_eventually(by, near(plain, 1, margin), [*tails, Tail(1, loses_little)])


def _take_guarantee(by: Proof, r: Value) -> Value:
    dist, run, query, weight, g, _ = by.variables.values()

    def at(r: Value) -> Value:
        return for_each_query(in_every_run(dist, run.asking(query), weight, g, r))

    take_positive(by, at, r)
    return at(r)


def _bound_ratio(by: Proof, part: Value, chance: Value) -> None:
    """Conditioning on an event raises a mean by at most the chance that the event fails."""
    goal = between(0, divide(part, chance), 1 + part - chance)
    by.have(goal, since=[part >= 0, part <= chance, chance <= 1])


def _pure_ball(
    by: Proof, dist: Distribution, run: Run, W: Function, r: Value, n: Value, x: Value, seed: Value
) -> None:
    labels = run.labels(dist.f, n, seed)
    inside = in_ball(dist, run, r, n, x, seed)
    with by.have_all(0, n, is_pure_row(labels, inside, dist.f(x))) as i:
        by.take_real(dist.within(x, r, dist.agrees_with(x)), run.query(n, i, seed))
    by.use(pure_ball_bounds_the_error, W(n, x, seed), labels, inside, dist.f(x))


def meets_the_hypotheses(
    by: Proof, dist: AnyDistribution, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> None:
    one_atom.have_divergent_s(by)
    with one_atom.show_steady(by, lambda n: divide(H(n), run.s(n)), 0):
        pass
    by.have(for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))))
    with (
        show_for_positive(by, lambda r: for_each_query(in_every_run(dist, run, weight, g, r))) as r,
        show_each_query(by, in_every_run(dist, run, weight, g, r)) as (n, x),
    ):
        weights, inside = as_vectors(weight)(n, x, 0), in_ball(dist, run, r, n, x, 0)
        by.use(sum_of_its_first_term, n, lambda i: entry(weights, i))
        by.use(sum_of_its_first_term, n, lambda i: choose(inside(i) == 1, entry(weights, i), 0))
    with show_for_positive(by, meets_condition_1(dist, run, g, H)) as r:
        mean = conditional_mean(dist, run, g, H, r)
        with one_atom.show_steady(by, mean, 1) as n:
            one_atom.sum_constant(by, n, dist.ball(0, r)(1))


def have_sure_mistakes(by: Proof, dist: Distribution, run: Run, W: Function) -> None:
    """At the `IRREGULAR` distribution every label is 0, and the truth is 1."""
    with one_atom.show_no_vanishing(by, risk(dist, run, W)) as n:
        labels = run.labels(dist.f, n, 0)
        by.use(sum_of_its_first_term, n, lambda i: entry(W(n, 0, 0), i) * entry(labels, i))


def _twin_fails(
    by: Proof, dist: AnyDistribution, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> None:
    meets_the_hypotheses(by, dist, run, weight, g, H)
    have_sure_mistakes(by, dist, run, as_vectors(weight))


ON_ONE_ATOM = {"run": one_atom.ALWAYS, "weight": one_atom.first_row, "g": ONE, "H": ZERO}
BY_PURE_BALLS = by_regularity(meets_the_hypotheses, _twin_fails, **ON_ONE_ATOM)


def condition_1(dist: Distribution, run: Run, g: Guarantee, H: Series) -> dict[str, Value]:
    """It speaks only of g_n, the coins and the draws."""
    return {
        "H_is_negligible": tends_to(lambda n: divide(H(n), run.s(n), 0), 0),
        "condition_1": for_positive(meets_condition_1(dist, run, g, H)),
    }


def is_a_guarantee(dist: Distribution, run: Run, weight: Weights, g: Guarantee) -> Value:
    return for_positive(lambda r: for_each_query(in_every_run(dist, run, weight, g, r)))


@claim(
    "active/thm-4.2/any-queries",
    "Assume Regularity Condition 1 and s_n → ∞, and let g_n meet Condition 1. However the queries "
    "are found, if each ball keeps at least g_n of the weight then the risk tends to 0.",
    reading="g_n does in query synthesis and on a pool, as the draws are among the queries.",
    evidence=[by_regularity(meets_the_hypotheses, _twin_fails, **ON_ONE_ATOM, query=ONE)],
    limit=True,
)
def guarantees_give_consistency(
    dist: AnyDistribution, run: AnyRun, query: Asked, weight: Weights, g: Guarantee, H: Series
) -> Theorem:
    sample, W, usable = run.asking(query), as_vectors(weight), when_reached(dist, run, g, H)
    by = yield given(
        regularity_1=dist.meets_regularity_1(),
        fair_draws=for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))),
        random_steps_diverge=tends_to_infinity(run.s),
        g_is_a_guarantee=is_a_guarantee(dist, sample, weight, g),
        **condition_1(dist, run, g, H),
    ).then(tends_to(risk(dist, sample, W), 0))

    # The risk is at most P(the ball is not pure) + 2(1 − E g), for balls of any radius 1/k.
    def radius(k: Value) -> Value:
        return divide(1, k)

    def impure(k: Value, x: Value) -> Value:
        return 1 - indicator(dist.is_pure(x, radius(k)))

    def mean_g(k: Value) -> Function:
        return lambda n: joint(dist.P, run.E, partial(usable, radius(k), n))

    def lost(k: Value, n: Value) -> Value:
        return 2 - 2 * mean_g(k)(n)

    have_reciprocals(by, 1)
    with show_mean_limit(by, dist.P, impure, 0, dist.has_pure_ball) as (x, margin):
        pure = obtain_positive(by, lambda r: dist.is_pure(x, r))
        small = tail_within(by, radius, 0, pure)
        with show_eventually(by, near(lambda k: impure(k, x), 0, margin), [small]) as k:
            by.have(radius(k) > 0, since=[k >= 1])
            with by.have_all_reals(dist.within(x, radius(k), dist.agrees_with(x))) as y:
                by.take_real(dist.within(x, pure, dist.agrees_with(x)), y)
                widen(by, dist, x, y, radius(k), pure)

    with by.have_all(1, None, lambda k: tends_to(partial(lost, k), 0)) as k:
        by.have(radius(k) > 0, since=[k >= 1])
        _have_plain_mean(by, dist, run, g, H, radius(k))
        combine_limits(by, partial(lost, k), 2, (-2, mean_g(k), 1))

    with show_vanishing(by, risk(dist, sample, W), lost, lambda k: dist.P(partial(impure, k))) as (
        k,
        n,
    ):
        r, wrong = radius(k), mistake(dist, sample, W, n)
        by.have(r > 0, since=[k >= 1])
        guarantee = _take_guarantee(by, r)
        terms = (-2, partial(usable, r, n)), (1, partial(impure, k))
        with show_joint_average(by, dist.P, run.E, wrong, 2, *terms) as (x, seed):
            by.fact(guarantee, n, x, seed)
            with by.have_if(dist.is_pure(x, r), wrong(x, seed) <= 2 - 2 * usable(r, n, x, seed)):
                _pure_ball(by, dist, sample, W, r, n, x, seed)
