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
from learnlaws.proofs.active.consistency.shared_steps import exhibit_positive, take_query
from learnlaws.proofs.active.consistency.tree import are_chances, error_is_a_chance, votes_zero
from learnlaws.proofs.active.consistency.vocabulary import (
    RUN,
    Distribution,
    Run,
    bayes_loss,
    dissent,
    for_positive,
    loss,
    noisy_risk,
)
from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.lemmas.limits import (
    ONE,
    constant,
    limit_keeps_order,
    reciprocal_vanishes,
    squeeze,
)
from learnlaws.proofs.lemmas.means import average, show_average
from learnlaws.proofs.lemmas.tails import show_eventually, show_for_positive, tail_above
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


def two_points(f: Row, w: tuple[Row, Row]) -> tuple[Distribution, Function]:
    """The uniform law on {0, 1}, with this f, and the weight w_n(x, y) = w[x][y]."""
    dist = Distribution(
        equally_likely(2), tabled(f), d=1, coordinate=lambda axis, x: tabled(POINTS)(x)
    )
    return dist, lambda n, x: lambda y: tabled([tabled(row)(y) for row in w])(x)


def shrinks(dist: Distribution, w: Function, x: Value) -> Value:
    """Item 2 as printed: the diameter of supp_n(x) tends to 0."""

    def is_within(r: Value, n: Value) -> Value:
        def near(y: Value) -> Value:
            return for_all_reals(on_support(w(n, x), lambda z: dist.ball(y, r)(z) == 1))

        return for_all_reals(on_support(w(n, x), near))

    return for_positive(lambda r: eventually(partial(is_within, r)))


def is_algorithm_3(dist: Distribution, run: Run, w: Function) -> Value:
    return all_of(samples_fairly(dist, run, w), tends_to_infinity(run.s))


def risk_with_both_points(dist: Distribution, w: Function) -> Value:
    in_turn = Run(dist.P, p=ONE, random=ONE, drawn=lambda i, seed: i, asked=ONE)
    return noisy_risk(dist, in_turn, w)(2)


def _have_continuity(by: Proof, dist: Distribution) -> None:
    """Each point is alone in its ball of radius 1/2."""
    with (
        by.have_all_reals(lambda x: implies(dist.in_support(x), dist.is_continuous_at(x))) as x,
        show_for_positive(by, lambda margin: dist.keeps_close(x, margin)) as margin,
    ):
        by.have_all_reals(dist.within(x, HALF, dist.is_close_to(x, margin)))
        exhibit_positive(by, lambda r: dist.on_ball(x, r, dist.is_close_to(x, margin)), HALF)


def _have_item_4(by: Proof, dist: Distribution, run: Run, w: Function) -> None:
    """At either point the random weight has the mean s_n/2, so it is small with chance ≤ 8/s_n."""

    def rest(n: Value) -> Value:
        return divide(8, run.s(n))

    by.use(reciprocal_vanishes, 8, run.s)
    with by.have_all_reals(piles_up(dist, run, w)) as level:
        chance = chance_of_reaching(dist, run, w, constant(level))

        ample = tail_above(by, run.s, maximum(4 * level, 0))
        with show_eventually(by, lambda n: abs(chance(n) - 1) <= rest(n), [ample]) as n:
            for x in POINTS:
                take_query(by, lambda n, x: run.is_fair(dist.P, w(n, x), n), n, x)
                by.use(random_weight_is_rarely_small, dist.P, run, w(n, x), n, level)
                average(by, run.E, partial(reached(run, w, constant(level), n), x), 1, (0, ONE))
            by.have(divide(4, run.s(n) * HALF) == rest(n), since=[run.s(n) > 0])
        by.use(squeeze, chance, 1, rest)


def _have_inconsistency(by: Proof, dist: Distribution, run: Run, w: Function) -> None:
    """At x = 1 only the point 0 votes, so every sample of every size has a risk of 1/2 or more."""
    with show_eventually(by, lambda n: noisy_risk(dist, run, w)(n) >= HALF) as n:
        for x in POINTS:
            wrong = 1, partial(loss(dist, dissent(dist, run, w)), n, x)
            with show_average(by, run.E, constant(0), -x, wrong) as seed:
                queries = run.queries(w(n, x), dist.f, n, seed)
                by.have_all(0, None, partial(are_chances, queries))
                if x == 1:
                    by.have_all(0, None, partial(votes_zero, queries))
                by.use(error_is_a_chance, queries, n, decide(dist.f(x)), Tally())
    by.use(limit_keeps_order, noisy_risk(dist, run, w), dist.P(bayes_loss(dist)), HALF)


def refute(by: Proof, f: Row, w: tuple[Row, Row]) -> None:
    dist, weight = two_points(f, w)
    by.have(dist.has_chances())
    by.have(for_all_reals(partial(shrinks, dist, weight)))
    by.have(condition_2(dist, ANY_RUN, weight, most=1)["item_3"])
    _have_continuity(by, dist)
    with by.have_if(
        is_algorithm_3(dist, ANY_RUN, weight), for_all_reals(piles_up(dist, ANY_RUN, weight))
    ):
        _have_item_4(by, dist, ANY_RUN, weight)
    _have_inconsistency(by, dist, ANY_RUN, weight)
