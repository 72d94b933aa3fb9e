"""Condition 1 in the theorems' words: g_n as a guarantee, and its mean in each of two readings."""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.consistency.hits import balls, chance_of_reaching, reached
from learnlaws.proofs.active.consistency.vocabulary import Distribution, Run
from learnlaws.proofs.kernel import Series
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.means import joint
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.learners.averaging import are_weights, weight_in_ball
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    choose,
    divide,
    for_all_reals,
    tabulate,
)

Weights: TypeAlias = Annotated[Any, Map((INTEGER, REAL, REAL, INTEGER), to=REAL)]
"""W_ni, from n, the test point, the seed and i."""

Guarantee: TypeAlias = Annotated[Any, Map((REAL, INTEGER, REAL, REAL), to=REAL)]
"""g_n, from the radius, n, the test point and the seed."""


def as_vectors(weight: Weights) -> Function:
    return lambda n, x, seed: tabulate(n, lambda i: weight(n, x, seed, i))


def in_ball(dist: Distribution, run: Run, r: Value, n: Value, x: Value, seed: Value) -> Function:
    return lambda i: dist.ball(x, r)(run.query(n, i, seed))


def keeps(
    dist: Distribution, run: Run, W: Function, g: Value, r: Value, n: Value, x: Value, seed: Value
) -> Value:
    """In this run W are weights, and they leave at least g in the ball."""
    held = weight_in_ball(W(n, x, seed), lambda i: in_ball(dist, run, r, n, x, seed)(i) == 1)
    return all_of(are_weights(W(n, x, seed)), is_share(g), g <= held)


def when_reached(dist: Distribution, run: Run, g: Guarantee, H: Series) -> Function:
    """g_n on the event that Σ 1{E_i} ≥ H_n, and 0 off it."""
    return lambda r, n, x, seed: choose(
        reached(run, balls(dist, r), H, n)(x, seed) == 1, g(r, n, x, seed), 0
    )


def conditional_mean(dist: Distribution, run: Run, g: Guarantee, H: Series, r: Value) -> Function:
    """Condition 1's E[g_n | Σ 1{E_i} ≥ H_n], for each n."""

    def at(n: Value) -> Value:
        part = joint(dist.P, run.E, lambda x, seed: when_reached(dist, run, g, H)(r, n, x, seed))
        return divide(part, chance_of_reaching(dist, run, balls(dist, r), H)(n), 0)

    return at


def at_a_point(
    dist: Distribution, run: Run, g: Guarantee, H: Series, r: Value, n: Value
) -> tuple[Function, Function]:
    """As functions of the test point: the mean of g_n on that event, and the event's chance."""
    return (
        lambda x: run.E(lambda seed: when_reached(dist, run, g, H)(r, n, x, seed)),
        lambda x: run.E(lambda seed: reached(run, balls(dist, r), H, n)(x, seed)),
    )


def pointwise_conditional_mean(
    dist: Distribution, run: Run, g: Guarantee, H: Series, r: Value
) -> Function:
    """The other reading: condition at each test point, and then average over them."""

    def at(n: Value) -> Value:
        part, chance = at_a_point(dist, run, g, H, r, n)
        return dist.P(lambda x: divide(part(x), chance(x), 0))

    return at


def meets_condition_1(dist: Distribution, run: Run, g: Guarantee, H: Series) -> Function:
    """At one radius, in either reading."""
    readings = conditional_mean, pointwise_conditional_mean
    return lambda r: any_of(*(tends_to(mean(dist, run, g, H, r), 1) for mean in readings))


def in_every_run(dist: Distribution, run: Run, weight: Weights, g: Guarantee, r: Value) -> Function:
    W = as_vectors(weight)
    return lambda n, x: for_all_reals(
        lambda seed: keeps(dist, run, W, g(r, n, x, seed), r, n, x, seed)
    )
