"""The *backlog* over a level: the potential of just those open points that exceed the level.

Only a random step starts a backlog, and only from within two of the level. So the backlog over 4
grows only while there is one over 2, which is itself rare.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    QUERY,
    a_query_keeps_the_streak,
    is_noise,
    longer_runs_take_longer,
    most_rise,
    next_streak,
    potential,
    streaks_are_short,
    the_potential_rises_little,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.steps.averaging import OUTCOMES, mixed
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Smt, Theorem, claim, given, without
from learnlaws.spec.active.pool import labelling, majority, open_count_for
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    between,
    choose,
    implies,
    in_range,
    indicator,
)


def backlog(over: Int, eta: Real, k: Int, streak: Int) -> Value:
    """The backlog when the open points are `over` the level by so many."""
    return choose(over > 0, potential(over, eta, k, streak), 0)


def backlog_rise(over: Int, eta: Real, k: Int, streak: Int, random: Int, answer: Int) -> Value:
    starts = choose(all_of(random == 1, over > -2), 3 * wait(eta, majority(k)), 0)
    return choose(over > 0, most_rise(eta, k, streak, random, answer), starts)


def is_streak(eta: Real, k: Int, streak: Int) -> Value:
    return all_of(is_noise(eta), in_range(streak, 0, majority(k)))


@claim(
    "active/lemma-8.5/backlog",
    "A backlog takes at least one step to clear.",
    evidence=[Smt(without("a_streak"), unfoldings=0)],
)
def a_backlog_takes_a_step(over: Int, eta: Real, k: Int, streak: Int) -> Theorem:
    by = yield given(a_streak=is_streak(eta, k, streak)).then(
        backlog(over, eta, k, streak) >= indicator(over > 0)
    )

    by.use(longer_runs_take_longer, ones=majority(k))
    shorter = between(0, wait(eta, streak), wait(eta, majority(k)) - 1)
    by.have(by.goal, since=[shorter, implies(over > 0, over >= 1)])


@claim(
    "active/lemma-8.5/counts",
    "The backlog's rise follows from how the count and streak move.",
    evidence=[Smt(without("a_step"))],
)
def backlogs_follow_the_potential(
    over: Int, eta: Real, k: Int, streak: Int, random: Int, answer: Int, left: Int, carried: Int
) -> Theorem:
    finishes = all_of(carried == 0, left <= over - answer)
    extends = all_of(carried == streak + 1, answer == 1, left == over)
    chosen = choose(over > 0, any_of(finishes, extends), left <= 0)
    rise = backlog_rise(over, eta, k, streak, random, answer)
    by = yield given(
        a_streak=is_streak(eta, k, streak),
        bits=all_of(between(0, random, 1), between(0, answer, 1)),
        a_step=choose(random == 1, all_of(carried == 0, left <= over + 2), chosen),
    ).then(backlog(left, eta, k, carried) <= backlog(over, eta, k, streak) + rise)

    by.use(longer_runs_take_longer, ones=majority(k))
    by.use(the_potential_rises_little, tasks=over)
    each = wait(eta, majority(k))
    scaled = implies(left <= 2, each * left <= 2 * each), implies(over >= 1, each * over >= each)
    by.have(all_of(*scaled), since=[each >= 0])


@claim(
    "active/lemma-8.5/rise",
    "A step adds little to the backlog over any level from 2 up.",
    evidence=[
        guarded(
            QUERY | {"eta": Fraction(1, 3), "level": 2, "streak": 0},
            without("a_level"),
            {"state": (-1,) * 4, "rank": 0, "level": 0},
            unfoldings=0,
        )
    ],
)
def a_backlog_rises_little(
    pool: Reals,
    state: Ints,
    eta: Real,
    k: Int,
    level: Int,
    streak: Int,
    random: Int,
    rank: Int,
    answer: Int,
) -> Theorem:
    over, left = (open_count_for(s, k) - level for s in (state, labelling(state, rank, answer)))
    rise = backlog_rise(over, eta, k, streak, random, answer)
    carried = next_streak(state, k, streak, random, rank, answer)
    by = yield given(
        a_query=all_of(is_noise(eta), is_query(pool, state, k, random, rank, answer)),
        a_streak=has_streak(state, k, streak),
        a_level=level >= 2,
    ).then(backlog(left, eta, k, carried) <= backlog(over, eta, k, streak) + rise)

    by.use(streaks_are_short)
    by.use(a_query_keeps_the_streak)
    by.use(backlogs_follow_the_potential, over, left=left, carried=carried)


@claim(
    "active/lemma-8.5/drift",
    "On average a step takes 1 from a backlog that there is, and adds 4G·p near the level.",
    evidence=[Smt(without("a_chance"), unfoldings=0)],
)
def a_backlog_drifts_down(over: Int, eta: Real, k: Int, streak: Int, chance: Real) -> Theorem:
    rises = (backlog_rise(over, eta, k, streak, *outcome) for outcome in OUTCOMES)
    added = choose(over > -2, 4 * wait(eta, majority(k)) * chance, 0)
    by = yield given(a_streak=is_streak(eta, k, streak), a_chance=chance >= 0).then(
        mixed(eta, chance, *rises) <= added - indicator(over > 0)
    )

    by.use(longer_runs_take_longer, ones=majority(k))
    waits = eta * wait(eta, streak + 1) == wait(eta, streak) + 1
    by.have(by.goal, since=[waits, wait(eta, majority(k)) >= 1, chance >= 0])
