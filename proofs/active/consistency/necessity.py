"""What it takes for Condition 1 to fail: a place outside the ball. And the rate that k-NN needs."""

from functools import partial

from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.hits import balls, samples_fairly, show_below_the_hits
from learnlaws.proofs.active.consistency.one_atom import ALWAYS, ATOM
from learnlaws.proofs.active.consistency.shared_steps import EFFORT, obtain_positive, take_positive
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    for_positive,
    for_some_positive,
    on_average,
)
from learnlaws.proofs.kernel import IntSeries, Proof, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.limits import ONE, ZERO, identity
from learnlaws.proofs.lemmas.means import average, show_average
from learnlaws.proofs.lemmas.tails import (
    near,
    show_eventually,
    show_for_positive,
    show_limit,
    tail_within,
)
from learnlaws.proofs.textbook.euclidean import support_has_full_measure
from learnlaws.spec.active.conditions import nearest_guarantee
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    between,
    choose,
    divide,
    for_all,
    for_all_reals,
    implies,
    indicator,
    maximum,
    minimum,
    negate,
)

PLAIN_MEAN = (
    "Condition 1 is read as in active/cond-1, with the plain mean of g_n, and g_n is the closed "
    "form of the infimum."
)


def _lies_within(dist: Distribution, inner: Function, outer: Function) -> Function:
    # An implication, written so that the support, which is slow to evaluate, is seldom asked for.
    return lambda y: choose(inner(y) <= outer(y), True, negate(dist.in_support(y)))


def sticks_out(dist: Distribution, inner: Function, outer: Function) -> Value:
    """Whether some point of the support lies in the first set and not in the second."""
    return negate(for_all_reals(_lies_within(dist, inner, outer)))


def have_room(by: Proof, dist: Distribution, inner: Function, outer: Function) -> None:
    """A set `sticks_out` of any that has less mass. All of the support, `ONE`, has the mass 1."""
    by.use(support_has_full_measure, dist.P, dist.d, dist.coordinate)
    supported = -1, lambda y: indicator(dist.in_support(y))
    with (
        by.have_if(negate(sticks_out(dist, inner, outer)), dist.P(inner) <= dist.P(outer)),
        show_average(by, dist.P, inner, 1, (1, outer), supported) as y,
    ):
        by.take_real(_lies_within(dist, inner, outer), y)


def have_whole_mass(by: Proof, dist: Distribution) -> None:
    average(by, dist.P, ZERO, -1, (1, ONE))


def keeps_the_weight(dist: Distribution, run: Run, g: Function) -> Value:
    """Condition 1, where `g(r)` is a function of n, the test point and the seed."""
    return for_positive(lambda r: tends_to(on_average(dist, run, g(r)), 1))


def any_law(*_: Value) -> Value:
    return True


def _has_small_balls(dist: Distribution, mass: Value) -> Function:
    return lambda r: for_all_reals(lambda x: dist.P(dist.ball(x, r)) <= mass)


def has_no_atoms(dist: Distribution) -> Value:
    return for_positive(lambda mass: for_some_positive(_has_small_balls(dist, mass)))


def _nearest_g(dist: Distribution, run: Run, k: IntSeries) -> Function:
    def at(r: Value, n: Value, x: Value, seed: Value) -> Value:
        kept = run.random_weight(dist.ball(x, r), n, seed)
        return nearest_guarantee(
            kept, n - kept, k(n), can_leave=sticks_out(dist, ONE, dist.ball(x, r))
        )

    return lambda r: partial(at, r)


def _share_of_s(run: Run, k: IntSeries) -> Function:
    return lambda n: divide(k(n), run.s(n), 0)


def _all_are_neighbours(by: Proof) -> None:
    """At one atom, with k_n = s_n = n, g_n is 1 and so is k_n/s_n."""
    g = _nearest_g(ATOM, ALWAYS, identity)
    by.have(for_positive(lambda r: samples_fairly(ATOM, ALWAYS, balls(ATOM, r))))
    with (
        show_for_positive(by, lambda r: tends_to(on_average(ATOM, ALWAYS, g(r)), 1)) as r,
        one_atom.show_steady(by, on_average(ATOM, ALWAYS, g(r)), 1) as n,
    ):
        by.have(ATOM.ball(0, r)(1) == 1, since=[])
        one_atom.sum_constant(by, n, ATOM.ball(0, r)(1))
        by.conclude(ALWAYS.random_weight(ATOM.ball(0, r), n, 0) == n, n >= 1)


def _too_many_neighbours(by: Proof) -> None:
    _all_are_neighbours(by)
    with one_atom.show_no_vanishing(by, _share_of_s(ALWAYS, identity)) as n:
        one_atom.sum_constant(by, n, 1)
        by.conclude(ALWAYS.s(n) == n, n >= 1)


_EVERY_POINT = {"dist": ATOM, "run": ALWAYS, "k": identity}


@claim(
    "active/remark-nearest-rate",
    "If P_X has no atoms and k-NN meets Condition 1, then k_n/s_n → 0.",
    reading="Section 5.2 says that Condition 1 requires this, where P_X is uniform. At a single "
    "atom it does not. No atoms means that all balls of a small enough radius have as little mass "
    "as one likes. No finite distribution is like that, so it stands in the conclusion. "
    f"{PLAIN_MEAN}",
    evidence=[
        Smt(
            changing(law=any_law).at(**_EVERY_POINT).because(_too_many_neighbours),
            example=_EVERY_POINT,
            example_steps=_all_are_neighbours,
            effort=EFFORT,
        )
    ],
    limit=True,
)
def condition_1_needs_few_neighbours(
    dist: AnyDistribution, run: AnyRun, k: IntSeries, *, law: Function = has_no_atoms
) -> Theorem:
    g, share = _nearest_g(dist, run, k), _share_of_s(run, k)
    by = yield given(
        counts=for_all(1, None, lambda n: between(1, k(n), n)),
        algorithm_3=for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))),
        condition_1=keeps_the_weight(dist, run, g),
    ).then(implies(law(dist), tends_to(share, 0)))

    # For balls of mass at most ε ≤ 1/2, E g_n is at most ε·s_n/k_n.
    have_whole_mass(by, dist)
    with by.have_if(law(dist), tends_to(share, 0)), show_limit(by, share, 0) as margin:
        mass = divide(minimum(margin, 1), 2)
        by.fact(law(dist), mass)
        r = obtain_positive(by, _has_small_balls(dist, mass))
        take_positive(by, lambda r: samples_fairly(dist, run, balls(dist, r)), r)
        by.fact("condition_1", r)
        mean = on_average(dist, run, g(r))
        with show_eventually(
            by, near(share, 0, margin), [tail_within(by, mean, 1, divide(1, 2))]
        ) as n:
            by.fact("counts", n)
            each, s = divide(1, k(n)), run.s(n)
            by.have(each > 0, since=[k(n) >= 1])
            most = maximum(0, each * (mass * s))
            with show_average(
                by, dist.P, lambda x: run.E(partial(g(r), n, x)), most, (0, ONE)
            ) as x:
                ball, at_x = dist.ball(x, r), partial(g(r), n, x)
                by.take_real(lambda x: dist.P(dist.ball(x, r)) <= mass, x)
                by.fact(samples_fairly(dist, run, balls(dist, r)), n, x)
                have_room(by, dist, ONE, ball)
                with show_below_the_hits(by, dist, run, ball, n, at_x, each) as seed:
                    kept = run.random_weight(ball, n, seed)
                    by.term_by_term(kept >= 0)
                    by.conclude(kept >= 0, between(1, k(n), n), sticks_out(dist, ONE, ball))
                average(by, dist.P, ball, 1, (0, ONE))
                since = [between(0, dist.P(ball), mass), each > 0]
                by.have(each * (dist.P(ball) * s) <= most, since=since, opaque=[each, mass])
            by.conclude(mean(n) <= most, 2 * mean(n) > 1, k(n) >= 1, margin > 0)
