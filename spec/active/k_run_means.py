"""What the attack on k-NN achieves over the rest of a run, from any state and for any k.

As in `run_means`, each quantity is the mean of itself one step later, until step n. It is that of a
real run where `can_run(pool, state, n - step)`.
"""

from learnlaws.spec.active.areas import error_probability
from learnlaws.spec.active.layout import labelled_ranks, labels_at, points_at
from learnlaws.spec.active.pool import labelling, open_count_for
from learnlaws.spec.active.run_means import chosen, one_step
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import Function, Value, Vector, branch, indicator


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


def steps_left(pool: Vector, state: Vector, step: Value, n: Value, *_: Value) -> Value:
    return n - step


@recursive(decreasing=steps_left)
def final_risk(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    """The expected risk of k-NN after step n, given the state after an earlier step."""
    return branch(
        step >= n,
        lambda: risk_in(pool, state, eta, k),
        lambda: averaged(final_risk, pool, state, step, n, eta, p, k),
    )


@recursive(decreasing=steps_left)
def chance_of_return(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    """The chance that no point is open after some step from this one to n."""

    def later() -> Value:
        return averaged(chance_of_return, pool, state, step, n, eta, p, k)

    returned = open_count_for(state, k) == 0
    return branch(returned, lambda: 1, lambda: branch(step >= n, lambda: 0, later))


@recursive(decreasing=steps_left)
def chance_of_calm(
    pool: Vector, state: Vector, step: Value, n: Value, eta: Value, p: Function, k: Value
) -> Value:
    """The chance that at most 6 points are open after step n."""
    return branch(
        step >= n,
        lambda: indicator(open_count_for(state, k) <= 6),
        lambda: averaged(chance_of_calm, pool, state, step, n, eta, p, k),
    )
