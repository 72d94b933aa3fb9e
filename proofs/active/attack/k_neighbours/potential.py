"""A potential that each chosen step lowers by 1 on average, for as long as a point is open.

It is the mean time to close every open point: G for each, where G is the mean wait for k′ ones in
a row, less what the current streak has saved. A random step raises it by at most 3G.
"""

from learnlaws.proofs.active.attack.examples import grid
from learnlaws.proofs.active.attack.k_neighbours.streaks import (
    a_chosen_one_closes_or_extends,
    has_streak,
    open_points_rise_only_elsewhere,
)
from learnlaws.proofs.active.attack.states.counts import the_count_detects_open_points
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.spec.active.attack import is_leftmost_open
from learnlaws.spec.active.pool import (
    is_unlabelled,
    labelling,
    majority,
    open_count_for,
    read_state,
)
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    between,
    choose,
    divide,
    fold,
    implies,
    in_range,
    indicator,
)


def wait(eta: Real, ones: Int) -> Value:
    """The mean wait for this many 1s in a row: 1/η + 1/η² + ..."""
    return fold(0, ones, 0, lambda so_far, _: divide(so_far + 1, eta, 0))


def is_noise(eta: Real) -> Value:
    return all_of(eta > 0, eta <= 1)


def waits_grow(eta: Real, streak: Int, ones: Int) -> Value:
    now, then = wait(eta, streak), wait(eta, streak + 1)
    return all_of(now >= 0, eta * then == now + 1, between(now + 1, then, wait(eta, ones)))


@claim(
    "active/prop-8.2/waits",
    "Each further 1 in a row takes at least one step longer to wait for.",
    evidence=[Smt(without("shorter"))],
)
def longer_runs_take_longer(eta: Real, streak: Int, ones: Int) -> Theorem:
    by = yield given(noise=is_noise(eta), shorter=in_range(streak, 0, ones)).then(
        waits_grow(eta, streak, ones)
    )

    by.induction(ones=ones - 1)
    by.induction(streak=ones - 2, ones=ones - 1)
    before, last = wait(eta, ones - 1), wait(eta, ones)
    by.have(
        all_of(eta * last == before + 1, last >= before + 1),
        since=[last == divide(before + 1, eta), before >= 0, is_noise(eta)],
    )


def next_streak(state: Ints, k: Int, streak: Int, random: Int, rank: Int, answer: Int) -> Value:
    before, after = open_count_for(state, k), open_count_for(labelling(state, rank, answer), k)
    return choose(all_of(random == 0, answer == 1, before > 0, after >= before), streak + 1, 0)


QUERY = {"pool": grid(4), "state": read_state("0???"), "k": 3, "random": 0, "rank": 1, "answer": 1}


@claim(
    "active/prop-8.2/streak/restart",
    "A streak may always be counted from 0 again.",
    evidence=[Smt(without("kept_or_dropped"))],
)
def a_streak_is_kept_or_dropped(state: Ints, k: Int, streak: Int, carried: Int) -> Statement:
    kept = all_of(carried == streak, has_streak(state, k, streak))
    return given(kept_or_dropped=any_of(kept, carried == 0)).then(has_streak(state, k, carried))


@claim(
    "active/prop-8.2/one-query",
    "A step adds at most two open points, and none if it is chosen while some are open. "
    "If such a step brings a 1 and closes none, the streak grows.",
    evidence=[Smt(without("a_query"), unfoldings=0)],
)
def a_query_keeps_the_streak(
    pool: Reals, state: Ints, k: Int, streak: Int, random: Int, rank: Int, answer: Int
) -> Theorem:
    after = labelling(state, rank, answer)
    opened = open_count_for(state, k)
    most = opened + choose(all_of(random == 0, opened > 0), 0, 2)
    by = yield given(
        a_query=is_query(pool, state, k, random, rank, answer),
        a_streak=has_streak(state, k, streak),
    ).then(
        all_of(
            is_unlabelled(state, rank),
            open_count_for(after, k) <= most,
            has_streak(after, k, next_streak(state, k, streak, random, rank, answer)),
        )
    )

    carried = next_streak(state, k, streak, random, rank, answer)
    by.use(the_count_detects_open_points)
    by.have(is_unlabelled(state, rank))
    by.have(implies(all_of(random == 0, opened > 0), is_leftmost_open(state, rank, k)))
    by.use(open_points_rise_only_elsewhere)
    by.use(a_chosen_one_closes_or_extends)
    by.use(a_streak_is_kept_or_dropped, after, k, streak + 1, carried)


@claim(
    "active/prop-8.2/streak",
    "A streak is shorter than k′, and needs an open point.",
    evidence=[Smt(without("a_streak"), unfoldings=0)],
)
def streaks_are_short(state: Ints, k: Int, streak: Int) -> Theorem:
    by = yield given(neighbours=k >= 1, a_streak=has_streak(state, k, streak)).then(
        all_of(in_range(streak, 0, majority(k)), open_count_for(state, k) >= indicator(streak > 0))
    )

    by.use(the_count_detects_open_points)


def potential(tasks: Int, eta: Real, k: Int, streak: Int) -> Value:
    """The mean time to finish some tasks, each of which takes k′ ones in a row."""
    return wait(eta, majority(k)) * tasks - wait(eta, streak)


def most_rise(eta: Real, k: Int, streak: Int, random: Int, answer: Int) -> Value:
    """The most that a step can add to the potential."""
    lost = wait(eta, streak) - choose(answer == 1, wait(eta, streak + 1), 0)
    return choose(random == 1, 3 * wait(eta, majority(k)), lost)


@claim(
    "active/prop-8.2/potential",
    "A random step adds at most 3G to the potential. A chosen 0 costs at most the streak, and a "
    "chosen 1 gains at least what lengthening the streak would.",
    evidence=[Smt(without("a_step"))],
)
def the_potential_rises_little(
    eta: Real, k: Int, tasks: Int, streak: Int, random: Int, answer: Int, left: Int, carried: Int
) -> Theorem:
    finishes = all_of(carried == 0, left <= tasks - answer)
    extends = all_of(carried == streak + 1, answer == 1, left <= tasks)
    before, after = potential(tasks, eta, k, streak), potential(left, eta, k, carried)
    by = yield given(
        noise=is_noise(eta),
        bits=all_of(between(0, random, 1), between(0, answer, 1)),
        a_streak=in_range(streak, 0, majority(k)),
        a_step=choose(
            random == 1, all_of(carried == 0, left <= tasks + 2), any_of(finishes, extends)
        ),
    ).then(after <= before + most_rise(eta, k, streak, random, answer))

    by.use(longer_runs_take_longer, ones=majority(k))
    each = wait(eta, majority(k))
    scaled = (
        implies(left <= tasks + d, each * left <= each * tasks + d * each) for d in (-1, 0, 2)
    )
    by.have(all_of(*scaled), since=[each >= 0])
