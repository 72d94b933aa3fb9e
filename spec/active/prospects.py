"""What the attack on k-NN achieves over the rest of a run, from any state and for any k.

As in `outlook`, each quantity is computed by following every draw, and is characterised by what
the next step does to it.
"""

from collections.abc import Sequence
from fractions import Fraction

from learnlaws.spec.active.areas import error_probability
from learnlaws.spec.active.expectation import attack_on, state_law
from learnlaws.spec.active.layout import labelled_ranks, labels_at, points_at
from learnlaws.spec.active.outlook import can_run, chosen, one_step
from learnlaws.spec.active.pool import labelling, open_count_for
from learnlaws.spec.active.sampling import unlabelled_ranks
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    characterised_by,
    choose,
    implies,
    indicator,
)


def risk_in(pool: Vector, state: Vector, eta: Value, k: Value) -> Value:
    ranks = labelled_ranks(state)
    return error_probability(points_at(pool, ranks), labels_at(state, ranks), eta, k)


def after_a_query(
    quantity: Function, pool: Vector, state: Vector, step: Value, *rest: Value
) -> Function:
    """The quantity one step later, as a function of the rank queried and its label."""
    return lambda rank, answer: quantity(pool, labelling(state, rank, answer), step + 1, *rest)


def averaged(
    quantity: Function,
    pool: Vector,
    state: Vector,
    step: Value,
    n: Value,
    eta: Value,
    p: Function,
    k: Value,
) -> Value:
    """The mean of the quantity over the next step of Algorithm 1."""
    later = after_a_query(quantity, pool, state, step, n, eta, p, k)
    return one_step(state, chosen(pool, state, k), eta, p(step + 1), later)


def _steps_left(state: Sequence[int], step: int, n: int) -> range:
    """A run stops early if the pool runs out, so that each quantity is total."""
    return range(step + 1, n + 1)[: len(unlabelled_ranks(state))]


def _ends_in_the_risk(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    now = final_risk(pool, state, step, n, eta, p, k)
    going_on = averaged(final_risk, pool, state, step, n, eta, p, k)
    ended = risk_in(pool, state, eta, k)
    return implies(can_run(pool, state, n - step), now == choose(step >= n, ended, going_on))


@characterised_by(_ends_in_the_risk)
def final_risk(
    pool: Sequence[Fraction],
    state: Sequence[int],
    step: int,
    n: int,
    eta: Value,
    p: Function,
    k: int,
) -> Value:
    """The expected risk of k-NN after step n, given the state after an earlier step."""
    law = state_law(pool, map(p, _steps_left(state, step, n)), eta, attack_on(k), state)
    return sum(mass * risk_in(pool, end, eta, k) for end, mass in law.items())


def _ends_at_a_return(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    now = chance_of_return(pool, state, step, n, eta, p, k)
    going_on = choose(step >= n, 0, averaged(chance_of_return, pool, state, step, n, eta, p, k))
    returned = open_count_for(state, k) == 0
    return implies(can_run(pool, state, n - step), now == choose(returned, 1, going_on))


@characterised_by(_ends_at_a_return)
def chance_of_return(
    pool: Sequence[Fraction],
    state: Sequence[int],
    step: int,
    n: int,
    eta: Value,
    p: Function,
    k: int,
) -> Value:
    """The chance that no point is open after some step from this one to n."""
    if (returned := open_count_for(state, k) == 0) or step >= n:
        return int(returned)
    law = state_law(pool, [p(step + 1)], eta, attack_on(k), state)
    return sum(mass * chance_of_return(pool, s, step + 1, n, eta, p, k) for s, mass in law.items())


def is_calm(state: Vector, k: Value) -> Value:
    return open_count_for(state, k) <= 4


def _counts_each_step(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    now = calm_steps(pool, state, step, n, eta, p, k)
    to_come = choose(step >= n, 0, averaged(calm_steps, pool, state, step, n, eta, p, k))
    return implies(can_run(pool, state, n - step), now == indicator(is_calm(state, k)) + to_come)


@characterised_by(_counts_each_step)
def calm_steps(
    pool: Sequence[Fraction],
    state: Sequence[int],
    step: int,
    n: int,
    eta: Value,
    p: Function,
    k: int,
) -> Value:
    """The mean number of steps, from this one to n, after which at most 4 points are open."""
    chances = list(map(p, _steps_left(state, step, n)))
    laws = (state_law(pool, chances[:i], eta, attack_on(k), state) for i in range(len(chances) + 1))
    return sum(mass for law in laws for later, mass in law.items() if is_calm(later, k))
