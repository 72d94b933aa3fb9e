"""Condition 2 gives consistency under noise, if supports close in on x. It repairs Theorem 6.1."""

from functools import partial

from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.condition_2 import (
    closes_in,
    is_at_most,
    is_local,
    lies_in_ball,
    on_support,
    piles_up,
)
from learnlaws.proofs.active.consistency.excess_risk import (
    have_a_chance,
    show_bayes_risk,
)
from learnlaws.proofs.active.consistency.hits import chance_of_reaching
from learnlaws.proofs.active.consistency.one_atom import by_regularity
from learnlaws.proofs.active.consistency.shared_steps import (
    combine_limits,
    obtain_positive,
    show_each_query,
    show_vanishing,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.tree import (
    after,
    earlier,
    error_is_a_chance,
    weighs,
    whatever_the_labels,
)
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Pairwise,
    PerRun,
    Run,
    audible,
    curried,
    dissent,
    for_each_query,
    is_consistent,
    noisy_risk,
    on_average,
    uncurried,
)
from learnlaws.proofs.active.consistency.votes import (
    both_lean,
    error_bound,
    heavy_votes_are_right,
)
from learnlaws.proofs.kernel import Int, Proof, Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant, counting, identity
from learnlaws.proofs.lemmas.means import (
    almost_surely,
    show_average,
    show_joint_average,
    show_mean_limit,
)
from learnlaws.proofs.lemmas.tails import near, show_eventually, tail, tail_above
from learnlaws.proofs.textbook.expectation import Variable, is_share
from learnlaws.spec.active.conditions.locality import is_bounded
from learnlaws.spec.active.votes import Tally, error_chance
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    divide,
    floor,
    for_all_reals,
    indicator,
    maximum,
)


def _meets_condition_2(by: Proof, dist: AnyDistribution, run: AnyRun, w: Pairwise) -> None:
    by.have(for_all_reals(closes_in(dist, curried(w))))
    with by.have_all_reals(piles_up(dist, run, curried(w))) as level:
        chance = chance_of_reaching(dist, run, curried(w), constant(level))
        start = maximum(1, floor(level) + 1)
        with one_atom.show_steady(by, chance, 1, start) as n:
            one_atom.sum_constant(by, n, 1)


def have_sure_dissent(by: Proof, dist: Distribution, run: Run, w: Function) -> None:
    """At the `IRREGULAR` distribution every label is 0, and the truth is 1."""
    with one_atom.show_no_vanishing(by, noisy_risk(dist, run, w)) as n:
        by.use(error_is_a_chance, run.queries(w(n, 0), dist.f, n, 0), n, 1, Tally())


def _twin_fails(by: Proof, dist: AnyDistribution, run: AnyRun, w: Pairwise) -> None:
    _meets_condition_2(by, dist, run, w)
    have_sure_dissent(by, dist, run, curried(w))


BY_CONDITION_2 = by_regularity(
    _meets_condition_2, _twin_fails, "regularity", run=one_atom.ALWAYS, w=ONE, most=1
)


def drawn_weight(run: Run, w: Function, heard: Function = ONE) -> Function:
    """The sum in item 4, as a function of n, the test point and the seed."""
    return lambda n, x, seed: run.random_weight(audible(heard, w, n, x, seed), n, seed)


def _has_weight(
    dist: Distribution, run: Run, w: Function, heard: Function, least: Function, n: Value, x: Value
) -> Function:
    def at(seed: Value) -> Value:
        queries = run.queries(audible(heard, w, n, x, seed), dist.f, n, seed)
        return whatever_the_labels(n, weighs(queries, n, least(n, x, seed)))

    return at


def weighs_at_least(
    dist: Distribution, run: Run, w: Function, heard: Function, least: Function
) -> Function:
    """At an n and x: in every run, and whatever the labels, the queries weigh `least` or more."""
    return lambda n, x: for_all_reals(_has_weight(dist, run, w, heard, least, n, x))


def chance_above(dist: Distribution, run: Run, least: Function, level: Value) -> Function:
    return on_average(dist, run, lambda n, x, seed: indicator(least(n, x, seed) >= level))


def grows(dist: Distribution, run: Run, least: Function) -> Function:
    """At one level, that it tends to infinity in probability."""
    return lambda level: tends_to(chance_above(dist, run, least, level), 1)


@claim(
    "active/thm-6.1/draws-are-kept",
    "Under Algorithm 3 the queries weigh at least as much as the random ones, whatever the labels.",
    evidence=[
        Smt(
            without("none_negative").at(run=one_atom.NEVER, w=constant(-1), n=1, seed=0),
            example={"run": one_atom.ALWAYS, "w": ONE, "n": 1, "seed": 0},
        )
    ],
)
def synthesis_keeps_its_draws(run: AnyRun, w: Variable, n: Int, seed: Real) -> Theorem:
    heavy = weighs(run.queries(w, ZERO, n, seed), n, run.random_weight(w, n, seed))
    by = yield given(none_negative=for_all_reals(lambda y: w(y) >= 0)).then(
        whatever_the_labels(n, heavy)
    )

    with (
        by.have_all(1, None, after(Tally(), n, heavy)) as history,
        by.term_by_term(heavy(history)) as i,
    ):
        by.fact("none_negative", run.asked(n, earlier(history, n - i), seed))


def weigh_the_draws(by: Proof, w: Function, n: Value, seed: Value, **run: Run) -> None:
    by.use(synthesis_keeps_its_draws, w=w, n=n, seed=seed, **run)


def have_kept_draws(
    by: Proof,
    dist: Distribution,
    run: Run,
    w: Function,
    most: Value,
    *,
    heard: Function = ONE,
    sample: Run | None = None,
    weighing: Function = weigh_the_draws,
) -> None:
    """From item 3, prove that the `sample` `weighs_at_least` as much as the run's draws."""
    at = dist, sample or run, w, heard, drawn_weight(run, w, heard)
    with (
        show_each_query(by, weighs_at_least(*at)) as (n, x),
        by.have_all_reals(_has_weight(*at, n, x)) as seed,
    ):
        weight = audible(heard, w, n, x, seed)
        with by.have_all_reals(lambda y: weight(y) >= 0) as y:
            by.fact(for_each_query(is_at_most(w, most)), n, x, y)
        weighing(by, weight, n, seed)


def _weighs_enough(by: Proof, dist: AnyDistribution, run: AnyRun, w: Pairwise) -> None:
    _meets_condition_2(by, dist, run, w)
    have_kept_draws(by, dist, run, curried(w), 1)


def _weighs_in_vain(by: Proof, dist: AnyDistribution, run: AnyRun, w: Pairwise) -> None:
    _weighs_enough(by, dist, run, w)
    have_sure_dissent(by, dist, run, curried(w))


_BY_WEIGHT = by_regularity(
    _weighs_enough,
    _weighs_in_vain,
    "regularity",
    run=one_atom.ALWAYS,
    w=ONE,
    most=1,
    heard=ONE,
    least=drawn_weight(one_atom.ALWAYS, curried(ONE)),
)


def _lean(dist: Distribution, x: Value) -> Value:
    return abs(dist.f(x) - divide(1, 2))


def _is_alike(dist: Distribution, x: Value) -> Function:
    return dist.is_close_to(x, divide(_lean(dist, x), 2))


def _unsettled(dist: Distribution, w: Function, n: Value, x: Value) -> Value:
    """0 on the paper's γ_n, where f on the support stays within half of its margin at x."""
    return 1 - indicator(for_all_reals(on_support(w(n, x), _is_alike(dist, x))))


def _have_settling(by: Proof, dist: Distribution, w: Function) -> None:
    """P(γ_n) → 1. This is where the support must close in on x."""
    with show_mean_limit(
        by, dist.P, lambda n, x: _unsettled(dist, w, n, x), 0, dist.is_clear_at
    ) as (x, margin):
        take_positive(by, lambda margin: dist.keeps_close(x, margin), divide(_lean(dist, x), 2))
        r = obtain_positive(by, lambda r: dist.on_ball(x, r, _is_alike(dist, x)))
        by.take_real(closes_in(dist, w), x)
        take_positive(by, lambda r: eventually(lies_in_ball(dist, w, x, r)), r)

        local = tail(by, lies_in_ball(dist, w, x, r))
        with (
            show_eventually(by, near(lambda n: _unsettled(dist, w, n, x), 0, margin), [local]) as n,
            by.have_all_reals(on_support(w(n, x), _is_alike(dist, x))) as y,
        ):
            by.take_real(on_support(w(n, x), lambda y: dist.ball(x, r)(y) == 1), y)
            by.take_real(dist.within(x, r, _is_alike(dist, x)), y)


def _have_right_vote(by: Proof, level: Value, n: Value, x: Value, seed: Value) -> None:
    """In one run, the chance of a wrong vote is a chance, and on γ_n it has its `error_bound`."""
    dist, run, pairwise, most, heard, least = by.variables.values()
    w, truth, lean = curried(pairwise), decide(dist.f(x)), _lean(dist, x)
    weight = audible(heard, w, n, x, seed)
    queries = run.queries(weight, dist.f, n, seed)

    have_a_chance(by, dist, run, weight, n, x, seed)
    with by.have_if(
        all_of(_unsettled(dist, w, n, x) == 0, least(n, x, seed) >= level),
        error_chance(queries, n, truth) <= error_bound(level, lean, most),
    ):
        take_query(by, is_at_most(w, most), n, x)
        known = on_support(w(n, x), _is_alike(dist, x)), lambda y: is_bounded(w(n, x)(y), most)
        with by.have_all(0, None, lambda k: both_lean(queries, truth, lean, most, k)) as k:
            for y in (run.drawn(k, seed), run.asked(n, k, seed)):
                for fact in (lambda y: is_share(dist.f(y)), *known):
                    by.take_real(fact, y)
        with by.have_all(1, None, after(Tally(), n, weighs(queries, n, level))) as history:
            by.fact("heavy", n, x, seed, history)
        by.use(heavy_votes_are_right, queries, n, truth, lean, most, level)


@claim(
    "active/thm-6.1/almost-everywhere",
    "Let f be almost everywhere continuous and not 1/2, and let items 1 to 3 of Condition 2 hold "
    "as repaired. If the weight that the queries have whatever the labels tends to infinity in "
    "probability, the classifier is consistent, and its chance of departing from the Bayes label "
    "tends to 0.",
    reading="Each of the two regularity conditions implies this of f. Item 4 implies this of the "
    "weight, in query synthesis and on a pool. A run may also take the weight from some points, "
    "without regard to the labels.",
    evidence=[_BY_WEIGHT],
    limit=True,
)
def local_votes_are_consistent(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, most: Real, heard: Pairwise, least: PerRun
) -> Theorem:
    weight = curried(w)
    departs = dissent(dist, run, weight, heard)
    wrong = on_average(dist, run, departs)
    by = yield given(
        chances=dist.has_chances(),
        regularity=almost_surely(dist.P, dist.is_clear_at),
        **is_local(dist, weight, most),
        heavy=for_each_query(weighs_at_least(dist, run, weight, heard, least)),
        weight_grows=for_all_reals(grows(dist, run, least)),
    ).then(all_of(is_consistent(dist, run, weight, heard), tends_to(wrong, 0)))

    # For each level k: P(wrong) ≤ P(weight < k) + P(not γ_n) + E 4K/(4K + μ(X)²k).
    chance = partial(chance_above, dist, run, least)

    def unsettled(n: Value) -> Value:
        return dist.P(lambda x: _unsettled(dist, weight, n, x))

    def early(k: Value, n: Value) -> Value:
        return 1 - chance(k)(n) + unsettled(n)

    def noise(k: Value, x: Value) -> Value:
        return error_bound(k, _lean(dist, x), most)

    def is_a_share(by: Proof, k: Value, x: Value) -> None:
        by.have(is_share(noise(k, x)), since=[k >= 1, most > 0], opaque=[_lean(dist, x)])

    counting(by)
    _have_settling(by, dist, weight)
    with show_mean_limit(by, dist.P, noise, 0, dist.is_clear_at, is_a_share) as (x, margin):
        lean, small = _lean(dist, x), near(lambda k: noise(k, x), 0, margin)
        large = tail_above(by, identity, divide(4 * most, lean * lean * margin))
        with show_eventually(by, small, [large]) as k:
            by.have(small(k), since=[large.holds(k), lean > 0, most > 0, margin > 0], opaque=[lean])

    with by.have_all(1, None, lambda k: tends_to(partial(early, k), 0)) as k:
        by.take_real(grows(dist, run, least), k)
        combine_limits(by, partial(early, k), 1, (-1, chance(k), 1), (1, unsettled, 0))

    with show_vanishing(by, wrong, early, lambda k: dist.P(partial(noise, k))) as (k, n):

        def worse(x: Value) -> Value:
            return maximum(_unsettled(dist, weight, n, x), noise(k, x))

        heavy = -1, lambda x, seed: indicator(least(n, x, seed) >= k)
        with show_joint_average(by, dist.P, run.E, partial(departs, n), 1, heavy, (1, worse)) as (
            x,
            seed,
        ):
            is_a_share(by, k, x)
            _have_right_vote(by, k, n, x, seed)
        terms = (1, partial(_unsettled, dist, weight, n)), (1, partial(noise, k))
        with show_average(by, dist.P, worse, 0, *terms) as x:
            is_a_share(by, k, x)

    with show_bayes_risk(by, dist, run, departs) as (n, x, seed):
        have_a_chance(by, dist, run, audible(heard, weight, n, x, seed), n, x, seed)


def use_algorithm_3(by: Proof, dist: Distribution, run: Run, w: Function, most: Value) -> None:
    """Apply that theorem to weights that meet Condition 2."""
    have_kept_draws(by, dist, run, w, most)
    by.use(local_votes_are_consistent, dist, run, uncurried(w), most, ONE, drawn_weight(run, w))
