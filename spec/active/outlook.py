"""The expectation over the rest of a run of Algorithms 1 and 2 for 1-NN, from any state.

It is computed by following every draw, and characterised by what the next step does to it.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import choice, may_choose
from learnlaws.spec.active.expectation import attack_on, weighted_draws
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.measures import measured
from learnlaws.spec.active.pool import (
    UNLABELLED,
    is_state,
    is_unlabelled,
    labelling,
)
from learnlaws.spec.active.sampling import after, next_query, unlabelled_ranks
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    characterised_by,
    choose,
    divide,
    floor,
    implies,
    length,
    tabulate,
    total,
)


def blank(size: Value) -> Vector:
    """The state before any query."""
    return tabulate(size, lambda _: UNLABELLED)


def can_run(pool: Vector, state: Vector, steps: Value) -> Value:
    """Whether this is a state of this pool, with a point left for each of some more steps."""
    return all_of(
        is_pool(pool),
        is_state(state),
        length(state) == length(pool),
        unlabelled_count(state) >= steps,
    )


def _is_allowed(pool: Vector, state: Vector, k: Value) -> Value:
    return implies(can_run(pool, state, 1), may_choose(pool, state, chosen(pool, state, k), k))


@characterised_by(_is_allowed)
def chosen_rank(pool: Sequence[Fraction], state: Sequence[int], k: int) -> int:
    return choice(pool, state, k)


def chosen(pool: Vector, state: Vector, k: Value = 1) -> Value:
    """The rank that Algorithm 2 queries against k-NN, as an integer."""
    return floor(chosen_rank(pool, state, k))


def over_labels(eta: Value, value: Function, rank: Value) -> Value:
    return (1 - eta) * value(rank, 0) + eta * value(rank, 1)


def if_picked(state: Vector, eta: Value, value: Function) -> Function:
    return lambda rank: choose(is_unlabelled(state, rank), over_labels(eta, value, rank), 0)


def one_step(state: Vector, active: Value, eta: Value, chance: Value, value: Function) -> Value:
    """The mean of `value(rank, label)` over a step that is random by `chance`, or else `active`."""
    picks = total(0, length(state), if_picked(state, eta, value))
    at_random = divide(picks, unlabelled_count(state))
    return (1 - chance) * over_labels(eta, value, active) + chance * at_random


def _over_draws(
    pool: Sequence[Fraction],
    state: Sequence[int],
    eta: Value,
    chance: Value,
    value: Callable[[Sequence[int]], Value],
) -> Value:
    """The same mean, from Algorithm 1 as it runs."""
    draws = weighted_draws(len(unlabelled_ranks(state)), eta, chance)
    return sum(
        weight * value(after(state, next_query(pool, state, draw, attack_on(1))))
        for draw, weight in draws
    )


def _averages_the_next_step(
    measure: Value, pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function
) -> Value:
    def later(rank: Value, answer: Value) -> Value:
        return expected_at_end(measure, pool, labelling(state, rank, answer), step + 1, n, eta, p)

    now = expected_at_end(measure, pool, state, step, n, eta, p)
    going_on = one_step(state, chosen(pool, state), eta, p(step + 1), later)
    return all_of(
        implies(step >= n, now == measured(measure, pool, state, eta)),
        implies(all_of(step < n, can_run(pool, state, n - step)), now == going_on),
    )


@characterised_by(_averages_the_next_step)
def expected_at_end(
    measure: int,
    pool: Sequence[Fraction],
    state: Sequence[int],
    step: int,
    n: int,
    eta: Value,
    p: Function,
) -> Value:
    """The mean of a measure after step n, given the state after an earlier step."""
    if step >= n or not unlabelled_ranks(state):
        return measured(measure, pool, state, eta)

    def later(following: Sequence[int]) -> Value:
        return expected_at_end(measure, pool, following, step + 1, n, eta, p)

    return _over_draws(pool, state, eta, p(step + 1), later)
