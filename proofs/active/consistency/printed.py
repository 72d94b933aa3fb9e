"""Theorem 6.1 as printed is false: a small support need not lie near the test point."""

from fractions import Fraction
from functools import partial

from learnlaws.proofs.active.consistency.condition_2 import condition_2, on_support, piles_up
from learnlaws.proofs.active.consistency.hits import (
    chance_of_reaching,
    random_weight_is_rarely_small,
    reached,
    samples_fairly,
)
from learnlaws.proofs.active.consistency.moves import (
    exhibit_positive,
    have_for_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.setting import (
    RUN,
    Law,
    Run,
    bayes_loss,
    for_positive,
    is_consistent,
    loss,
    noisy_risk,
)
from learnlaws.proofs.active.consistency.tree import are_chances, error_is_a_chance, votes_zero
from learnlaws.proofs.kernel import Proof, Statement, Witness, claim, given
from learnlaws.proofs.lemmas.limits import (
    ONE,
    constant,
    limit_keeps_order,
    reciprocal_vanishes,
    squeeze,
)
from learnlaws.proofs.lemmas.means import average
from learnlaws.proofs.lemmas.tails import have_eventually, nothing, tail_above
from learnlaws.proofs.textbook.expectation import equally_likely, tabled
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.limits import eventually, tends_to_infinity
from learnlaws.spec.logic import Function, Value, all_of, divide, for_all_reals, implies, maximum

Row = tuple[int, int]

POINTS = (0, 1)
HALF = Fraction(1, 2)

# Nothing is known of this run, so what is derived of it holds for every schedule and strategy.
ANY_RUN: Run = RUN.variable("run")


def _two_points(f: Row, w: tuple[Row, Row]) -> tuple[Law, Function]:
    """The uniform law on {0, 1}, with this f, and the weight w_n(x, y) = w[x][y]."""
    law = Law(equally_likely(2), tabled(f), d=1, coordinate=lambda axis, x: tabled(POINTS)(x))
    return law, lambda n, x: lambda y: tabled([tabled(row)(y) for row in w])(x)


def shrinks(law: Law, w: Function, x: Value) -> Value:
    """Item 2 as printed: the diameter of supp_n(x) tends to 0."""

    def is_within(r: Value, n: Value) -> Value:
        def near(y: Value) -> Value:
            return for_all_reals(on_support(w(n, x), lambda z: law.ball(y, r)(z) == 1))

        return for_all_reals(on_support(w(n, x), near))

    return for_positive(lambda r: eventually(partial(is_within, r)))


def _is_algorithm_3(law: Law, run: Run, w: Function) -> Value:
    return all_of(samples_fairly(law, run, w), tends_to_infinity(run.s))


@claim(
    "active/thm-6.1",
    "Under Regularity Condition 2, a classifier that meets Condition 2 as printed is consistent, "
    "whatever the base strategy.",
    reading="The defect is one omitted clause. Item 2 asks that supp_n(x) shrink, but not that it "
    "lie near x, as it does for every histogram and kernel. The witness has P_X uniform on {0, "
    "1}, and at each point only the other one votes. It meets item 4 in every run of Algorithm 3 "
    "with s_n → ∞, passive sampling included, and no run is consistent.",
    limit=True,
    headline=True,
    finding="false",
    repairs=["active/thm-6.1/repaired"],
)
def printed_condition_2_gives_consistency(f: Row, w: tuple[Row, Row]) -> Statement:
    law, weight = _two_points(f, w)
    items = condition_2(law, ANY_RUN, weight, most=1)
    return given(
        chances=law.has_chances(),
        regularity=law.meets_regularity_2(),
        item_2=for_all_reals(partial(shrinks, law, weight)),
        item_3=items["item_3"],
        item_4=implies(_is_algorithm_3(law, ANY_RUN, weight), items["item_4"]),
    ).then(
        is_consistent(law, ANY_RUN, weight),
        risk_with_both_points=_risk_with_both_points(law, weight),
    )


def _risk_with_both_points(law: Law, w: Function) -> Value:
    in_turn = Run(law.P, p=ONE, random=ONE, drawn=lambda i, seed: i, asked=ONE)
    return noisy_risk(law, in_turn, w)(2)


def _have_continuity(by: Proof, law: Law) -> None:
    """Each point is alone in its ball of radius 1/2."""

    def at(by: Proof, x: Value) -> None:
        def keeps_close(by: Proof, margin: Value) -> None:
            by.have_all_reals(law.within(x, HALF, law.is_close_to(x, margin)), nothing)
            exhibit_positive(by, lambda r: law.on_ball(x, r, law.is_close_to(x, margin)), HALF)

        have_for_positive(by, lambda margin: law.keeps_close(x, margin), keeps_close)

    by.have_all_reals(lambda x: implies(law.in_support(x), law.is_continuous_at(x)), at)


def _have_item_4(by: Proof, law: Law, run: Run, w: Function) -> None:
    """At either point the random weight has the mean s_n/2, so it is small with chance ≤ 8/s_n."""

    def at_level(by: Proof, level: Value) -> None:
        chance = chance_of_reaching(law, run, w, constant(level))

        def at(by: Proof, n: Value) -> None:
            for x in POINTS:
                take_query(by, lambda n, x: run.is_fair(law.P, w(n, x), n), n, x)
                by.use(random_weight_is_rarely_small, law.P, run, w(n, x), n, level)
                average(by, run.E, partial(reached(run, w, constant(level), n), x), 1, (0, ONE))
            by.have(divide(4, run.s(n) * HALF) == rest(n), since=[run.s(n) > 0])

        ample = tail_above(by, run.s, maximum(4 * level, 0))
        have_eventually(by, lambda n: abs(chance(n) - 1) <= rest(n), [ample], at)
        by.use(squeeze, chance, 1, rest)

    def rest(n: Value) -> Value:
        return divide(8, run.s(n))

    by.use(reciprocal_vanishes, 8, run.s)
    by.have_all_reals(piles_up(law, run, w), at_level)


def _have_inconsistency(by: Proof, law: Law, run: Run, w: Function) -> None:
    """At x = 1 only the point 0 votes, so every sample of every size has a risk of 1/2 or more."""

    def at(by: Proof, n: Value) -> None:
        def in_a_run(by: Proof, seed: Value, x: int) -> None:
            queries = run.queries(w(n, x), law.f, n, seed)
            by.have_all(0, None, partial(are_chances, queries), nothing)
            if x == 1:
                by.have_all(0, None, partial(votes_zero, queries), nothing)
            by.use(error_is_a_chance, queries, n, decide(law.f(x)), Tally())

        for x in POINTS:
            wrong = 1, partial(loss(law, run, w, n), x)
            average(by, run.E, constant(0), -x, wrong, steps=partial(in_a_run, x=x))

    have_eventually(by, lambda n: noisy_risk(law, run, w)(n) >= HALF, [], at)
    by.use(limit_keeps_order, noisy_risk(law, run, w), law.P(bayes_loss(law)), HALF)


@Witness(f=(0, 1), w=((0, 1), (1, 0))).refutes(printed_condition_2_gives_consistency)
def _(by: Proof, f: Row, w: tuple[Row, Row]) -> None:
    law, weight = _two_points(f, w)
    by.have(law.has_chances())
    by.have(for_all_reals(partial(shrinks, law, weight)))
    by.have(condition_2(law, ANY_RUN, weight, most=1)["item_3"])
    _have_continuity(by, law)
    by.have_if(
        _is_algorithm_3(law, ANY_RUN, weight),
        for_all_reals(piles_up(law, ANY_RUN, weight)),
        lambda by: _have_item_4(by, law, ANY_RUN, weight),
    )
    _have_inconsistency(by, law, ANY_RUN, weight)
