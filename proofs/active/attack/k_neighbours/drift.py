"""Additive drift, one step at a time. This is all the probability that section 8's limits need.

A quantity falls short of some level only while the potential is *running*. Suppose that after a
step the shortfall is at most 1, and at most the *pace*: about the potential over the steps left.
Then it was so before the step too, since the potential's mean drop of 1 pays for the extra step.
"""

from learnlaws.proofs.active.attack.instances import guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    is_noise,
    longer_runs_take_longer,
    most_rise,
    potential,
    wait,
)
from learnlaws.proofs.active.attack.steps.averaging import (
    OUTCOMES,
    STEP,
    Outcomes,
    a_step_averages_its_bounds,
    for_each_query,
    mixed,
    mixing_is_affine,
    outcomes_mix_monotonely,
)
from learnlaws.proofs.kernel import Int, Ints, Proof, Real, Smt, Statement, claim, given, without
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.outlook import one_step
from learnlaws.spec.active.pool import majority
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


@claim("active/prop-8.2/budget", "The potential and the budget are never negative.")
def budgets_are_not_negative(
    eta: Real, k: Int, tasks: Int, streak: Int, to_come: Real
) -> Statement:
    return given(
        noise=is_noise(eta),
        a_streak=all_of(in_range(streak, 0, majority(k)), tasks >= indicator(streak > 0)),
        a_mean=to_come >= 0,
    ).then(budget(potential(tasks, eta, k, streak), eta, k, to_come) >= 0)


@guarded(
    {"eta": 1, "k": 3, "tasks": 0, "streak": 0, "to_come": 0}, without("a_streak"), {"streak": 1}
).proves(budgets_are_not_negative)
def _(by: Proof, eta: Real, k: Int, tasks: Int, streak: Int, to_come: Real) -> None:
    by.use(longer_runs_take_longer, eta, streak, majority(k))
    each, saved = wait(eta, majority(k)), wait(eta, streak)
    by.have(
        budget(potential(tasks, eta, k, streak), eta, k, to_come) >= 0,
        since=[
            between(0, saved, each),
            implies(tasks < 1, all_of(tasks == 0, saved == 0)),
            to_come >= 0,
        ],
    )


@claim(
    "active/prop-8.2/budget/additive",
    "The budget for the next step and for the later ones is the budget for all of them.",
)
def budgets_add_up(
    start: Real, eta: Real, k: Int, later: Real, chance: Real, to_come: Real
) -> Statement:
    return given(the_sum=to_come == later + chance).then(
        budget(budget(start, eta, k, later), eta, k, chance) == budget(start, eta, k, to_come)
    )


budgets_add_up.by(
    guarded(
        {"start": 0, "eta": 1, "k": 1, "later": 0, "chance": 0, "to_come": 0},
        without("the_sum"),
        {"later": 1},
    )
)


def leeway(running: Int, budget: Real, steps: Int) -> Value:
    """The most shortfall with some steps to go. `running` is 0 or 1."""
    return choose(running == 1, minimum(1, divide(budget + 1, steps + 1)), 0)


@claim(
    "active/prop-8.2/leeway",
    "The leeway grows with the budget, and is at its least once the potential stops.",
    evidence=[Smt(without("smaller"))],
)
def leeway_is_monotone(
    running: Int, small: Real, was_running: Int, large: Real, steps: Int
) -> Statement:
    return given(
        smaller=implies(was_running == 1, between(0, small, large)),
        stays_stopped=implies(running == 1, was_running == 1),
        a_count=steps >= 0,
    ).then(leeway(running, small, steps) <= leeway(was_running, large, steps))


@claim(
    "active/prop-8.2/pace",
    "A shortfall of at most 1, and at most B over r steps, is at most B + 1 over r + 1 steps.",
    evidence=[Smt(without("at_most_one"))],
)
def one_more_step_costs_one(shortfall: Real, budget: Real, steps: Real) -> Statement:
    return given(
        at_most_one=shortfall <= 1, paced=shortfall * steps <= budget, a_step=steps >= 1
    ).then(shortfall <= divide(budget + 1, steps + 1))


@claim("active/prop-8.2/leeway/mean", "The mean leeway after a step is at most that before it.")
def the_leeway_averages(
    eta: Real,
    chance: Real,
    each: Real,
    now: Real,
    then: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Statement:
    after = (leeway(running, later + rise, steps - 1) for rise in (3 * each, now, now - then))
    return given(
        chances=all_of(is_noise(eta), between(0, chance, 1)),
        waits=all_of(eta * then == now + 1, each >= 1),
        a_step=steps >= 1,
    ).then(mixed(eta, chance, *after) <= leeway(running, later + 4 * each * chance, steps))


@guarded(
    {"eta": 1, "chance": 0, "each": 1, "now": 0, "then": 1, "running": 1, "later": 1, "steps": 4},
    without("waits"),
    {"then": 0},
    effort=5,
).proves(the_leeway_averages)
def _(
    by: Proof,
    eta: Real,
    chance: Real,
    each: Real,
    now: Real,
    then: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> None:
    rises, before = (3 * each, now, now - then), later + 4 * each * chance
    after = [leeway(running, later + rise, steps - 1) for rise in rises]
    mean = mixed(eta, chance, *after)

    def mixes_to_at_most(by: Proof, small: list[Value], large: list[Value]) -> None:
        by.use(outcomes_mix_monotonely, eta, chance, *small, *large)
        by.have(mixed(eta, chance, *small) <= mixed(eta, chance, *large))

    def while_running(by: Proof) -> None:
        spent, shares = [one * steps for one in after], [later + rise + 1 for rise in rises]
        for one, share in zip(spent, shares, strict=True):
            by.have(one <= share, since=[running == 1, steps >= 1])
        mixes_to_at_most(by, spent, shares)
        mixes_to_at_most(by, after, [1, 1, 1])
        drift = [eta * then == now + 1, each >= 1, chance >= 0]
        by.have(mixed(eta, chance, *shares) <= before, since=drift)
        by.use(one_more_step_costs_one, mean, before, steps)

    by.have_if(running == 1, mean <= leeway(running, before, steps), while_running)


def after_each_outcome(
    value: Outcomes,
    eta: Real,
    k: Int,
    streak: Int,
    level: Real,
    drop: Real,
    stake: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Function:
    """The bound after a query: a random one lowers the level by `drop`, and `stake` is at risk."""

    def holds(random: Int, rank: Int, answer: Int) -> Value:
        most = leeway(running, later + most_rise(eta, k, streak, random, answer), steps - 1)
        return value(rank, answer) >= level - choose(random == 1, drop, 0) - stake * most

    return holds


@claim(
    "active/prop-8.2/drift",
    "If the shortfall is within the leeway after each outcome of a step, it was so before.",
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
    stake: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> Statement:
    holds = after_each_outcome(value, eta, k, streak, level, drop, stake, running, later, steps)
    most = leeway(running, budget(later, eta, k, chance), steps)
    return given(
        chances=all_of(is_noise(eta), between(0, chance, 1), stake >= 0),
        a_step_is_left=all_of(unlabelled_count(state) >= 1, steps >= 1),
        a_streak=in_range(streak, 0, majority(k)),
        afterwards=for_each_query(state, active, holds),
    ).then(one_step(state, active, eta, chance, value) >= level - drop * chance - stake * most)


@guarded(
    STEP
    | {
        "k": 1,
        "streak": 0,
        "level": 0,
        "drop": 0,
        "stake": 1,
        "running": 0,
        "later": 3,
        "steps": 1,
    },
    without("afterwards"),
    {"level": 1},
    unfoldings=0,
).proves(the_bound_steps_back)
def _(
    by: Proof,
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    value: Outcomes,
    k: Int,
    streak: Int,
    level: Real,
    drop: Real,
    stake: Real,
    running: Int,
    later: Real,
    steps: Int,
) -> None:
    rises = [most_rise(eta, k, streak, *outcome) for outcome in OUTCOMES]
    most = [leeway(running, later + rise, steps - 1) for rise in rises]
    bounds = level - drop - stake * most[0], level - stake * most[1], level - stake * most[2]
    by.use(a_step_averages_its_bounds, state, active, eta, chance, value, 1, *bounds)
    by.use(longer_runs_take_longer, eta, streak, majority(k))
    waits = wait(eta, majority(k)), wait(eta, streak), wait(eta, streak + 1)
    by.use(the_leeway_averages, eta, chance, *waits, running, later, steps)
    by.use(mixing_is_affine, eta, chance, level, drop, stake, *most)
    mean, allowed = mixed(eta, chance, *most), leeway(running, budget(later, eta, k, chance), steps)
    by.have(
        stake * mean <= stake * allowed, since=[mean <= allowed, stake >= 0], opaque=[mean, allowed]
    )
    by.have(
        one_step(state, active, eta, chance, value) >= level - drop * chance - stake * allowed,
        since=[
            one_step(state, active, eta, chance, value) >= mixed(eta, chance, *bounds),
            mixed(eta, chance, *bounds) == level - drop * chance - stake * mean,
            stake * mean <= stake * allowed,
        ],
        opaque=[
            one_step(state, active, eta, chance, value),
            mixed(eta, chance, *bounds),
            mean,
            allowed,
        ],
    )
