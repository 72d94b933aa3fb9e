"""Additive drift, one step at a time. This is all the probability that Theorem 5.12 needs.

A quantity falls short of some level only while the potential is *running*. Suppose that after a
step the shortfall is at most the `tail_bound`: 1, or about the potential over the steps left.
Then it was so before the step too, since the potential's mean drop of 1 pays for the extra step.
"""

from learnlaws.proofs.active.attack.k_neighbours.potential import (
    is_noise,
    longer_runs_take_longer,
    most_rise,
    potential,
    wait,
)
from learnlaws.proofs.active.attack.steps.averaging import (
    OUTCOMES,
    Outcomes,
    a_step_averages_its_bounds,
    for_each_query,
    mixed,
    mixing_is_affine,
    outcomes_mix_monotonely,
)
from learnlaws.proofs.kernel import Int, Ints, Real, Smt, Statement, Theorem, claim, given, without
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.pool import majority
from learnlaws.spec.active.run_means import one_step
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    implies,
    in_range,
    indicator,
    minimum,
)


def budget(start: Real, eta: Real, k: Int, random_steps: Real) -> Value:
    """A potential, with what the random steps to come can add to it on average."""
    return start + 4 * wait(eta, majority(k)) * random_steps


@claim(
    "active/prop-8.2/budget",
    "The potential and the budget are never negative.",
    evidence=[Smt(without("a_streak"))],
)
def budgets_are_not_negative(eta: Real, k: Int, tasks: Int, streak: Int, to_come: Real) -> Theorem:
    by = yield given(
        noise=is_noise(eta),
        a_streak=all_of(in_range(streak, 0, majority(k)), tasks >= indicator(streak > 0)),
        a_mean=to_come >= 0,
    ).then(budget(potential(tasks, eta, k, streak), eta, k, to_come) >= 0)

    by.use(longer_runs_take_longer, ones=majority(k))
    each, saved = wait(eta, majority(k)), wait(eta, streak)
    idle = implies(tasks < 1, all_of(tasks == 0, saved == 0))
    by.have(by.goal, since=[between(0, saved, each), idle, to_come >= 0])


@claim(
    "active/prop-8.2/budget/additive",
    "The budget for the next step and for the later ones is the budget for all of them.",
    evidence=[Smt(without("the_sum"))],
)
def budgets_add_up(
    start: Real, eta: Real, k: Int, later: Real, chance: Real, to_come: Real
) -> Statement:
    return given(the_sum=to_come == later + chance).then(
        budget(budget(start, eta, k, later), eta, k, chance) == budget(start, eta, k, to_come)
    )


def tail_bound(running: Int, budget: Real, steps: Int) -> Value:
    """A bound on the chance that the potential is still `running` (0 or 1) after some steps."""
    return choose(running == 1, minimum(1, divide(budget + 1, steps + 1)), 0)


@claim(
    "active/prop-8.2/leeway",
    "The tail bound grows with the budget, and is at its least once the potential stops.",
    evidence=[Smt(without("smaller"))],
)
def the_tail_bound_is_monotone(
    running: Int, small: Real, was_running: Int, large: Real, steps: Int
) -> Statement:
    return given(
        smaller=implies(was_running == 1, between(0, small, large)),
        stays_stopped=implies(running == 1, was_running == 1),
        a_count=steps >= 0,
    ).then(tail_bound(running, small, steps) <= tail_bound(was_running, large, steps))


@claim(
    "active/prop-8.2/pace",
    "A shortfall of at most 1, and at most B over r steps, is at most B + 1 over r + 1 steps.",
    evidence=[Smt(without("at_most_one"))],
)
def one_more_step_costs_one(shortfall: Real, budget: Real, steps: Real) -> Statement:
    return given(
        at_most_one=shortfall <= 1, below_the_ratio=shortfall * steps <= budget, a_step=steps >= 1
    ).then(shortfall <= divide(budget + 1, steps + 1))


@claim(
    "active/prop-8.2/leeway/mean",
    "The mean of the tail bound after a step is at most that before it.",
    evidence=[Smt(without("waits"), effort=5)],
)
def the_tail_bound_averages(
    eta: Real,
    chance: Real,
    each: Real,
    now: Real,
    then: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Theorem:
    rises, before = (3 * each, now, now - then), later + 4 * each * chance
    after = [tail_bound(running, later + rise, steps - 1) for rise in rises]
    mean = mixed(eta, chance, *after)
    by = yield given(
        chances=all_of(is_noise(eta), between(0, chance, 1)),
        waits=all_of(eta * then == now + 1, each >= 1),
        a_step=steps >= 1,
    ).then(mean <= tail_bound(running, before, steps))

    with by.case(running == 1):
        spent, shares = [one * steps for one in after], [later + rise + 1 for rise in rises]
        for one, share in zip(spent, shares, strict=True):
            by.have(one <= share, since=[running == 1, steps >= 1])
        by.have(by.use(outcomes_mix_monotonely, eta, chance, *spent, *shares))
        by.have(by.use(outcomes_mix_monotonely, eta, chance, *after, 1, 1, 1))
        drift = [eta * then == now + 1, each >= 1, chance >= 0]
        by.have(mixed(eta, chance, *shares) <= before, since=drift)
        by.use(one_more_step_costs_one, mean, before)


def after_each_outcome(
    value: Outcomes,
    eta: Real,
    k: Int,
    streak: Int,
    level: Real,
    drop: Real,
    scale: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Function:
    """The bound after a query: a random one lowers the level by `drop`, and `scale` is at risk."""

    def holds(random: Int, rank: Int, answer: Int) -> Value:
        most = tail_bound(running, later + most_rise(eta, k, streak, random, answer), steps - 1)
        return value(rank, answer) >= level - choose(random == 1, drop, 0) - scale * most

    return holds


@claim(
    "active/prop-8.2/drift",
    "If the shortfall is within the tail bound after each outcome of a step, it was so before.",
    evidence=[Smt(without("afterwards"), unfoldings=0)],
)
def the_bound_steps_back(
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    value: Outcomes,
    k: Int,
    streak: Int,
    level: Real,
    drop: Real,
    scale: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Theorem:
    holds = after_each_outcome(value, eta, k, streak, level, drop, scale, running, later, steps)
    most = tail_bound(running, budget(later, eta, k, chance), steps)
    by = yield given(
        chances=all_of(is_noise(eta), between(0, chance, 1), scale >= 0),
        a_step_is_left=all_of(unlabelled_count(state) >= 1, steps >= 1),
        a_streak=in_range(streak, 0, majority(k)),
        afterwards=for_each_query(state, active, holds),
    ).then(one_step(state, active, eta, chance, value) >= level - drop * chance - scale * most)

    rises = [most_rise(eta, k, streak, *outcome) for outcome in OUTCOMES]
    after = [tail_bound(running, later + rise, steps - 1) for rise in rises]
    bounds = level - drop - scale * after[0], level - scale * after[1], level - scale * after[2]
    averages = by.use(a_step_averages_its_bounds, state, active, eta, chance, value, 1, *bounds)
    by.use(longer_runs_take_longer, ones=majority(k))
    waits = wait(eta, majority(k)), wait(eta, streak), wait(eta, streak + 1)
    by.use(the_tail_bound_averages, eta, chance, *waits, running, later, steps)
    affine = by.use(mixing_is_affine, eta, chance, level, drop, scale, *after)
    mean, stepped = mixed(eta, chance, *after), one_step(state, active, eta, chance, value)
    scaled = scale * mean <= scale * most
    by.have(scaled, since=[mean <= most, scale >= 0], opaque=[mean, most])
    opaque = [stepped, mixed(eta, chance, *bounds), mean, most]
    by.have(by.goal, since=[averages, affine, scaled], opaque=opaque)
