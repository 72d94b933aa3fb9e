"""The expectation over the rest of a run of Algorithms 1 and 2 for 1-NN, from any state.

It is the mean of itself one step later, until step n. That is the expectation over a real run
where `can_run(pool, state, n - step)`.
"""

from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import is_further
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.measures import measured
from learnlaws.spec.active.pool import (
    UNLABELLED,
    is_open_for,
    is_state,
    is_unlabelled,
    labelling,
)
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    branch,
    choose,
    divide,
    floor,
    fold,
    indicator,
    leftmost,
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


def open_flag(state: Vector, k: Value) -> Function:
    return lambda rank: indicator(is_open_for(state, rank, k))


def furthest_before(pool: Vector, state: Vector, end: Value) -> Value:
    """The leftmost of the ranks before `end` that are furthest from the labelled points."""
    return fold(0, end, 0, lambda best, i: choose(is_further(pool, state, i, best), i, best))


@recursive()
def chosen_rank(pool: Vector, state: Vector, k: Value) -> Value:
    found = leftmost(0, length(state), open_flag(state, k))
    return branch(
        found < length(state), lambda: found, lambda: furthest_before(pool, state, length(state))
    )


def chosen(pool: Vector, state: Vector, k: Value = 1) -> Value:
    """The rank that Algorithm 2 queries against k-NN, as an integer."""
    return floor(chosen_rank(pool, state, k))


def over_labels(eta: Value, value: Function, rank: Value) -> Value:
    return (1 - eta) * value(rank, 0) + eta * value(rank, 1)


def if_picked(state: Vector, eta: Value, value: Function) -> Function:
    return lambda rank: branch(
        is_unlabelled(state, rank), lambda: over_labels(eta, value, rank), lambda: 0
    )


def one_step(state: Vector, active: Value, eta: Value, chance: Value, value: Function) -> Value:
    """The mean of `value(rank, label)` over a step that is random by `chance`, or else `active`."""
    picks = total(0, length(state), if_picked(state, eta, value))
    at_random = divide(picks, unlabelled_count(state), 0)
    return (1 - chance) * over_labels(eta, value, active) + chance * at_random


@recursive(decreasing=lambda measure, pool, state, step, n, *_: n - step)
def expected_at_end(
    measure: Value, pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function
) -> Value:
    """The mean of a measure after step n, given the state after an earlier step."""

    def later(rank: Value, answer: Value) -> Value:
        return expected_at_end(measure, pool, labelling(state, rank, answer), step + 1, n, eta, p)

    return branch(
        step >= n,
        lambda: measured(measure, pool, state, eta),
        lambda: one_step(state, chosen(pool, state), eta, p(step + 1), later),
    )
