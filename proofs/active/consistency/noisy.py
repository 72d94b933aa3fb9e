"""Theorem 6.1, repaired: Condition 2 gives consistency under noise if supports close in on x."""

from learnlaws.proofs.active.consistency import instances, simulations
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
from learnlaws.proofs.active.consistency.moves import (
    EFFORT,
    combine_limits,
    have_vanishing,
    obtain_positive,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.setting import (
    CONSISTENT,
    AnyLaw,
    AnyRun,
    Law,
    Pairwise,
    Run,
    bayes_loss,
    curried,
    disagreement,
    dissent,
    is_consistent,
    noisy_risk,
)
from learnlaws.proofs.active.consistency.tree import error_is_a_chance
from learnlaws.proofs.active.consistency.votes import (
    both_lean,
    error_bound,
    random_queries_carry_the_vote,
)
from learnlaws.proofs.kernel import Proof, Real, Smt, Statement, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, constant, counting, identity, squeeze
from learnlaws.proofs.lemmas.means import almost_surely, average, average_jointly, have_mean_limit
from learnlaws.proofs.lemmas.tails import have_eventually, near, tail, tail_above
from learnlaws.proofs.textbook.euclidean import support_has_full_measure
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.conditions.locality import is_bounded
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.limits import eventually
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


@claim(
    "active/thm-6.1/almost-everywhere",
    "Condition 2, repaired, gives consistency if f is almost everywhere continuous and not 1/2.",
    reading="Each of the two regularity conditions implies this of f.",
    limit=True,
)
def local_votes_are_consistent(law: AnyLaw, run: AnyRun, w: Pairwise, most: Real) -> Statement:
    return given(
        chances=law.has_chances(),
        regularity=almost_surely(law.P, law.is_clear_at),
        **condition_2(law, run, curried(w), most),
    ).then(is_consistent(law, run, curried(w)))


def _meets_condition_2(by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise) -> None:
    def at(by: Proof, level: Value) -> None:
        chance = chance_of_reaching(law, run, curried(w), constant(level))
        start = maximum(1, floor(level) + 1)
        instances.have_steady(by, chance, 1, lambda by, n: instances.sum_constant(by, n, 1), start)

    by.have(for_all_reals(closes_in(law, curried(w))))
    by.have_all_reals(piles_up(law, run, curried(w)), at)


def have_sure_dissent(by: Proof, law: Law, run: Run, w: Function) -> None:
    """At the `IRREGULAR` law every label is 0, and the truth is 1."""
    instances.have_no_vanishing(
        by,
        noisy_risk(law, run, w),
        lambda by, n: by.use(error_is_a_chance, run.queries(w(n, 0), law.f, n, 0), n, 1, Tally()),
    )


def _twin_fails(by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise) -> None:
    _meets_condition_2(by, law, run, w)
    have_sure_dissent(by, law, run, curried(w))


_EVEN_WEIGHTS = {"run": instances.ALWAYS, "w": ONE, "most": 1}
_BY_CONDITION_2 = Smt(
    without("regularity").at(**_EVEN_WEIGHTS, law=instances.IRREGULAR).because(_twin_fails),
    example=_EVEN_WEIGHTS | {"law": instances.ATOM},
    example_steps=_meets_condition_2,
    effort=EFFORT,
)


def _lean(law: Law, x: Value) -> Value:
    return abs(law.f(x) - divide(1, 2))


def _is_alike(law: Law, x: Value) -> Function:
    return law.is_close_to(x, divide(_lean(law, x), 2))


def _unsettled(law: Law, w: Function, n: Value, x: Value) -> Value:
    """0 on the paper's γ_n, where f on the support stays within half of its margin at x."""
    return 1 - indicator(for_all_reals(on_support(w(n, x), _is_alike(law, x))))


def _have_settling(by: Proof, law: Law, w: Function) -> None:
    """P(γ_n) → 1. This is where the support must close in on x."""

    def settles(by: Proof, x: Value, margin: Value) -> None:
        take_positive(by, lambda margin: law.keeps_close(x, margin), divide(_lean(law, x), 2))
        r = obtain_positive(by, lambda r: law.on_ball(x, r, _is_alike(law, x)))
        by.take_real(closes_in(law, w), x)
        take_positive(by, lambda r: eventually(lies_in_ball(law, w, x, r)), r)

        def at(by: Proof, n: Value) -> None:
            def at_point(by: Proof, y: Value) -> None:
                by.take_real(on_support(w(n, x), lambda y: law.ball(x, r)(y) == 1), y)
                by.take_real(law.within(x, r, _is_alike(law, x)), y)

            by.have_all_reals(on_support(w(n, x), _is_alike(law, x)), at_point)

        local = tail(by, lies_in_ball(law, w, x, r))
        have_eventually(by, near(lambda n: _unsettled(law, w, n, x), 0, margin), [local], at)

    have_mean_limit(by, law.P, lambda n, x: _unsettled(law, w, n, x), 0, law.is_clear_at, settles)


def _have_right_vote(
    by: Proof, law: Law, run: Run, w: Function, most: Value, at: tuple[Value, ...]
) -> None:
    """In one run, the chance of a wrong vote is a chance, and on γ_n it has its `error_bound`."""
    level, n, x, seed = at
    queries, truth, lean = run.queries(w(n, x), law.f, n, seed), decide(law.f(x)), _lean(law, x)

    def take_points(by: Proof, k: Value, *facts: Function) -> None:
        for y in (run.drawn(k, seed), run.asked(n, k, seed)):
            for fact in (lambda y: is_share(law.f(y)), *facts):
                by.take_real(fact, y)

    def when_settled(by: Proof) -> None:
        take_query(by, is_at_most(w, most), n, x)
        known = on_support(w(n, x), _is_alike(law, x)), lambda y: is_bounded(w(n, x)(y), most)
        by.have_all(
            0,
            None,
            lambda k: both_lean(queries, truth, lean, most, k),
            lambda by, k: take_points(by, k, *known),
        )
        by.use(random_queries_carry_the_vote, queries, n, truth, lean, most, level)

    have_a_chance(by, law, run, w, n, x, seed)
    heavy = run.reaches(w(n, x), n, level, seed) == 1
    bounded = dissent(law, run, w, n)(x, seed) <= error_bound(level, lean, most)
    by.have_if(_unsettled(law, w, n, x) == 0, implies(heavy, bounded), when_settled)


@_BY_CONDITION_2.proves(local_votes_are_consistent)
def _(by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise, most: Real) -> None:
    # For each level k: P(wrong) ≤ P(random weight < k) + P(not γ_n) + E 4K/(4K + μ(X)²k).
    weight = curried(w)

    def chance(k: Value) -> Function:
        return chance_of_reaching(law, run, weight, constant(k))

    def unsettled(n: Value) -> Value:
        return law.P(lambda x: _unsettled(law, weight, n, x))

    def early(k: Value, n: Value) -> Value:
        return 1 - chance(k)(n) + unsettled(n)

    def noise(k: Value, x: Value) -> Value:
        return error_bound(k, _lean(law, x), most)

    def is_a_share(by: Proof, k: Value, x: Value) -> None:
        by.have(is_share(noise(k, x)), since=[k >= 1, most > 0], opaque=[_lean(law, x)])

    def fades(by: Proof, x: Value, margin: Value) -> None:
        lean, small = _lean(law, x), near(lambda k: noise(k, x), 0, margin)
        large = tail_above(by, identity, divide(4 * most, lean * lean * margin))

        def at(by: Proof, k: Value) -> None:
            since = [large.holds(k), lean > 0, most > 0, margin > 0]
            by.have(small(k), since=since, opaque=[lean])

        have_eventually(by, small, [large], at)

    def early_vanishes(by: Proof, k: Value) -> None:
        by.take_real(piles_up(law, run, weight), k)
        combine_limits(by, lambda n: early(k, n), 1, (-1, chance(k), 1), (1, unsettled, 0))

    def bounded(by: Proof, k: Value, n: Value) -> None:
        def worse(x: Value) -> Value:
            return maximum(_unsettled(law, weight, n, x), noise(k, x))

        def at(by: Proof, x: Value, seed: Value) -> None:
            is_a_share(by, k, x)
            _have_right_vote(by, law, run, weight, most, (k, n, x, seed))

        heavy = -1, reached(run, weight, constant(k), n)
        average_jointly(by, law.P, run.E, dissent(law, run, weight, n), 1, heavy, (1, worse), at)
        terms = (1, lambda x: _unsettled(law, weight, n, x)), (1, lambda x: noise(k, x))
        average(by, law.P, worse, 0, *terms, lambda by, x: is_a_share(by, k, x))

    counting(by)
    _have_settling(by, law, weight)
    have_mean_limit(by, law.P, noise, 0, law.is_clear_at, fades, is_a_share)
    have_vanishing(
        by,
        disagreement(law, run, weight),
        early,
        lambda k: law.P(lambda x: noise(k, x)),
        early_vanishes,
        bounded,
    )
    risk, bayes, most_excess = (
        noisy_risk(law, run, weight),
        law.P(bayes_loss(law)),
        disagreement(law, run, weight),
    )
    have_eventually(
        by,
        lambda n: abs(risk(n) - bayes) <= most_excess(n),
        [],
        lambda by, n: by.use(excess_risk_is_below_dissent, law, run, w, n),
    )
    by.use(squeeze, risk, bayes, most_excess)


def have_clarity(by: Proof, law: Law) -> None:
    """Regularity Condition 2 speaks of the support, and so of almost every point."""
    by.use(support_has_full_measure, law.P, law.d, law.coordinate)
    average(
        by,
        law.P,
        lambda x: indicator(law.in_support(x)),
        1,
        (1, lambda x: indicator(law.is_clear_at(x))),
        (-1, lambda x: indicator(2 * law.f(x) != 1)),
        lambda by, x: by.take_real(
            lambda x: implies(law.in_support(x), law.is_continuous_at(x)), x
        ),
    )


@claim(
    "active/thm-6.1/repaired",
    "Add one clause to Condition 2: supp_n(x) lies near x, so that the diameter of supp_n(x) ∪ "
    "{x} tends to 0. Then under Regularity Condition 2 the classifier is consistent, whatever the "
    "base strategy.",
    reading="Each query gets a fresh label, and f is almost never 1/2. Algorithm 3 is not a "
    f"hypothesis: item 4 is all that is asked of the random steps. {CONSISTENT}",
    evidence=[simulations.KERNEL_AVERAGES_THE_NOISE],
    limit=True,
)
def repaired_condition_2_gives_consistency(
    law: AnyLaw, run: AnyRun, w: Pairwise, most: Real
) -> Statement:
    return given(
        chances=law.has_chances(),
        regularity=law.meets_regularity_2(),
        **condition_2(law, run, curried(w), most),
    ).then(is_consistent(law, run, curried(w)))


@_BY_CONDITION_2.proves(repaired_condition_2_gives_consistency)
def _(by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise, most: Real) -> None:
    have_clarity(by, law)
    by.use(local_votes_are_consistent, law, run, w, most)
