"""Condition 2 gives consistency under noise, if supports close in on x. It repairs Theorem 6.1."""

from functools import partial

from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.condition_2 import (
    closes_in,
    condition_2,
    is_at_most,
    lies_in_ball,
    on_support,
    piles_up,
)
from learnlaws.proofs.active.consistency.excess_risk import (
    excess_risk_is_below_dissent,
    have_a_chance,
)
from learnlaws.proofs.active.consistency.hits import chance_of_reaching, reached
from learnlaws.proofs.active.consistency.one_atom import by_regularity
from learnlaws.proofs.active.consistency.shared_steps import (
    combine_limits,
    obtain_positive,
    show_vanishing,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.tree import error_is_a_chance
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Pairwise,
    Run,
    bayes_loss,
    curried,
    disagreement,
    dissent,
    is_consistent,
    noisy_risk,
)
from learnlaws.proofs.active.consistency.votes import (
    both_lean,
    error_bound,
    random_queries_carry_the_vote,
)
from learnlaws.proofs.kernel import Proof, Real, Theorem, claim, given
from learnlaws.proofs.lemmas.limits import ONE, constant, counting, identity, squeeze
from learnlaws.proofs.lemmas.means import (
    almost_surely,
    show_average,
    show_joint_average,
    show_mean_limit,
)
from learnlaws.proofs.lemmas.tails import near, show_eventually, tail, tail_above
from learnlaws.proofs.textbook.euclidean import support_has_full_measure
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.conditions.locality import is_bounded
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    divide,
    floor,
    for_all_reals,
    implies,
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


def _have_right_vote(
    by: Proof, dist: Distribution, run: Run, w: Function, most: Value, at: tuple[Value, ...]
) -> None:
    """In one run, the chance of a wrong vote is a chance, and on γ_n it has its `error_bound`."""
    level, n, x, seed = at
    queries, truth, lean = run.queries(w(n, x), dist.f, n, seed), decide(dist.f(x)), _lean(dist, x)

    have_a_chance(by, dist, run, w, n, x, seed)
    heavy = run.reaches(w(n, x), n, level, seed) == 1
    bounded = dissent(dist, run, w, n)(x, seed) <= error_bound(level, lean, most)
    with by.have_if(_unsettled(dist, w, n, x) == 0, implies(heavy, bounded)):
        take_query(by, is_at_most(w, most), n, x)
        known = on_support(w(n, x), _is_alike(dist, x)), lambda y: is_bounded(w(n, x)(y), most)
        with by.have_all(0, None, lambda k: both_lean(queries, truth, lean, most, k)) as k:
            for y in (run.drawn(k, seed), run.asked(n, k, seed)):
                for fact in (lambda y: is_share(dist.f(y)), *known):
                    by.take_real(fact, y)
        by.use(random_queries_carry_the_vote, queries, n, truth, lean, most, level)


@claim(
    "active/thm-6.1/almost-everywhere",
    "Condition 2, repaired, gives consistency if f is almost everywhere continuous and not 1/2.",
    reading="Each of the two regularity conditions implies this of f.",
    evidence=[BY_CONDITION_2],
    limit=True,
)
def local_votes_are_consistent(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, most: Real
) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        regularity=almost_surely(dist.P, dist.is_clear_at),
        **condition_2(dist, run, curried(w), most),
    ).then(is_consistent(dist, run, curried(w)))

    # For each level k: P(wrong) ≤ P(random weight < k) + P(not γ_n) + E 4K/(4K + μ(X)²k).
    weight = curried(w)

    def chance(k: Value) -> Function:
        return chance_of_reaching(dist, run, weight, constant(k))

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
        by.take_real(piles_up(dist, run, weight), k)
        combine_limits(by, partial(early, k), 1, (-1, chance(k), 1), (1, unsettled, 0))

    wrong = disagreement(dist, run, weight)
    with show_vanishing(by, wrong, early, lambda k: dist.P(partial(noise, k))) as (k, n):

        def worse(x: Value) -> Value:
            return maximum(_unsettled(dist, weight, n, x), noise(k, x))

        departs, heavy = dissent(dist, run, weight, n), (-1, reached(run, weight, constant(k), n))
        with show_joint_average(by, dist.P, run.E, departs, 1, heavy, (1, worse)) as (x, seed):
            is_a_share(by, k, x)
            _have_right_vote(by, dist, run, weight, most, (k, n, x, seed))
        terms = (1, partial(_unsettled, dist, weight, n)), (1, partial(noise, k))
        with show_average(by, dist.P, worse, 0, *terms) as x:
            is_a_share(by, k, x)

    risk, bayes = noisy_risk(dist, run, weight), dist.P(bayes_loss(dist))
    with show_eventually(by, lambda n: abs(risk(n) - bayes) <= wrong(n)) as n:
        by.use(excess_risk_is_below_dissent, n=n)
    by.use(squeeze, risk, bayes, wrong)


def have_clarity(by: Proof, dist: Distribution) -> None:
    """Regularity Condition 2 speaks of the support, and so of almost every point."""
    by.use(support_has_full_measure, dist.P, dist.d, dist.coordinate)
    clear = 1, lambda x: indicator(dist.is_clear_at(x))
    decided = -1, lambda x: indicator(2 * dist.f(x) != 1)
    with show_average(by, dist.P, lambda x: indicator(dist.in_support(x)), 1, clear, decided) as x:
        by.take_real(lambda x: implies(dist.in_support(x), dist.is_continuous_at(x)), x)
