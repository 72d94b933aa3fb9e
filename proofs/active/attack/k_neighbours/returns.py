"""For any fixed k, the chance that open points never return to 0 falls geometrically."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import falling, grid, guarded, harmonic
from learnlaws.proofs.active.attack.k_neighbours.backlog import (
    a_backlog_contracts,
    a_backlog_rises_little,
    backlog,
    backlogs_are_large,
    decay,
    next_backlog,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    a_query_keeps_the_streak,
    is_noise,
    next_streak,
    streaks_are_short,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import bound_on_returns
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import return_averages_the_next_step
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.forecast import Forecast, step_back
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Real,
    Reals,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.recurrences import are_non_negative, iterated, recurrences_are_affine
from learnlaws.proofs.lemmas.series import (
    has_finite_sum,
    ones_have_no_sum,
    telescopes,
    telescoping_series_are_finite,
)
from learnlaws.proofs.lemmas.tails import Tail, show_eventually, tail_within
from learnlaws.spec.active.k_run_means import after_a_query, chance_of_return
from learnlaws.spec.active.pool import labelling, open_count_for, read_state
from learnlaws.spec.active.run_means import can_run, chosen
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, Value, all_of, between, divide, for_all, power


def is_under_way(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, p: Series, k: Int
) -> Value:
    steps = can_run(pool, state, n - step), between(0, step, n)
    return all_of(*steps, is_noise(eta), are_chances(p, n + 1), k >= 1)


RUN = {"pool": grid(4), "state": read_state("0???"), "step": 1, "n": 2, "k": 3}
RUN |= {"eta": Fraction(1, 3), "p": falling}


def rates(c: Real, p: Series) -> Function:
    """What each step multiplies the mean backlog by, where c is 1/2G."""
    return lambda i: 1 - c + 8 * p(i)


def no_return(start: Real, step: Int, c: Real, p: Series) -> Function:
    """For each n, the bound on the chance of no return from a backlog of `start`."""
    return lambda n: iterated(start, step, n, rates(c, p), ZERO)


def from_the_worst_state(step: int, n: int, eta: float, k: int) -> Value:
    return no_return(power(2, 2 * step), step, decay(eta, k), harmonic)(n)


@claim(
    "active/prop-8.2/bound",
    "From O open points after step i, the chance of no return to 0 by step n is at most 2^O times "
    "the product of 1 − 1/2G + 8p_j over i < j ≤ n. G is the mean wait for k′ ones in a row.",
    evidence=[
        guarded(
            RUN | {"streak": 0},
            without("a_streak"),
            {"streak": 3},
            decreasing=lambda step, n: n - step,
        ),
        bound_on_returns(from_the_worst_state),
    ],
    bound=True,
)
def returns_come_soon(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, p: Series, k: Int, streak: Int
) -> Theorem:
    opened, rate = open_count_for(state, k), rates(decay(eta, k), p)
    forecast, now = Forecast(-1, -1, 1, n, rate, ZERO), backlog(opened, 0, 1, eta, k, streak)
    by = yield given(
        a_run=is_under_way(pool, state, step, n, eta, p, k), a_streak=has_streak(state, k, streak)
    ).then(lambda: forecast.holds(chance_of_return(pool, state, step, n, eta, p, k), now, step))

    def then(random: Int, rank: Int, answer: Int) -> Value:
        carried = next_streak(state, k, streak, random, rank, answer)
        return backlog(open_count_for(labelling(state, rank, answer), k), 0, 1, eta, k, carried)

    def at_worst(random: int, answer: Int) -> Value:
        return next_backlog(opened, 0, 1, eta, k, streak, random, answer)

    def any_query(random: int, rank: Int, answer: Int) -> None:
        query = random, rank, answer
        by.use(a_query_keeps_the_streak, pool, state, k, streak, *query)
        by.use(a_query_labels_one_point, state, rank, answer)
        by.use(a_backlog_rises_little, pool, state, 0, 1, eta, k, streak, *query)
        carried = next_streak(state, k, streak, *query)
        by.induction(state=labelling(state, rank, answer), step=step + 1, streak=carried)

    by.use(streaks_are_short)
    by.use(backlogs_are_large, opened, 0, 1)
    by.have(all_of(*(are_non_negative(first, n, rate, ZERO) for first in (0, step))))
    by.use(return_averages_the_next_step)
    with by.case(opened == 0):
        by.use(recurrences_are_affine, now, rate=rate, add=ZERO)
    with by.case(step == n):
        by.have(iterated(now, step, n, rate, ZERO) == now)
    with by.case(all_of(step < n, opened > 0)):
        by.use(choice_is_allowed)
        by.have(between(0, p(step + 1), 1))
        by.use(a_backlog_contracts, opened, 0, 1, chance=p(step + 1))
        run = state, chosen(pool, state, k), eta, p(step + 1), step
        value = after_a_query(chance_of_return, pool, state, step, n, eta, p, k)
        step_back(by, forecast, run, value, (now, then, at_worst), any_query)


IDLE = {"f": no_return(0, 0, 1, ZERO), "start": 0, "step": 0, "c": 1, "p": ZERO}


def ones_are_not_bounded(by: Proof) -> None:
    by.have(tends_to(ZERO, 0))
    ones_have_no_sum(by)


@claim(
    "active/prop-8.2/bound/vanishes",
    "If p_i → 0, then for any i and O, chances that keep within the bound on the chance of no "
    "return have a finite sum over n.",
    evidence=[
        Smt(without("bounded").at(**IDLE | {"f": ONE}).because(ones_are_not_bounded), example=IDLE)
    ],
)
def no_return_is_summable(f: Series, start: Real, step: Int, c: Real, p: Series) -> Theorem:
    most = no_return(start, step, c, p)
    bounded = Tail(step + 1, lambda n: f(n) <= most(n))
    by = yield given(
        signs=all_of(start >= 0, step >= 0, c > 0, c <= 1),
        a_schedule=all_of(are_chances(p), tends_to(p, 0)),
        bounded=for_all(step + 1, None, bounded.holds),
    ).then(has_finite_sum(f, step + 1))

    def rest(n: Int) -> Value:
        return divide(2 * most(n), c)

    # Once p_i is below c/16, the bound shrinks by 1 − c/2 at each step.
    rare = tail_within(by, p, 0, divide(c, 16))
    with show_eventually(by, telescopes(f, rest), [rare, bounded]) as n:
        by.have(are_non_negative(step, n - 1, rates(c, p), ZERO))
        affine = by.use(recurrences_are_affine, start, step, n - 1, rates(c, p), ZERO)
        by.have(most(n - 1) >= 0, since=[affine, start >= 0])
        shrinks = most(n) == rates(c, p)(n) * most(n - 1)
        by.conclude(shrinks, most(n - 1) >= 0, bounded.holds(n), rare.holds(n), p(n) >= 0, "signs")
    by.use(telescoping_series_are_finite, f, rest, step + 1)
