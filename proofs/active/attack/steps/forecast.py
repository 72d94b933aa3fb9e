"""Multiplicative drift, one step at a time.

Suppose that a step takes a potential's mean from u to at most rate·u + add. Run on to step n, that
recurrence *forecasts* the potential at the end, and so bounds the mean of whatever it bounds there.
"""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.steps.averaging import (
    OUTCOMES,
    Outcomes,
    a_step_averages_its_bounds,
    for_each_query,
    have_for_each_query,
    if_picked_at_random,
    mixed,
)
from learnlaws.proofs.kernel import Int, Ints, Proof, Real, Series, Theorem, claim, given, without
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.recurrences import (
    are_non_negative,
    iterated,
    recurrences_are_affine,
    recurrences_restart,
)
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.pool import read_state
from learnlaws.spec.active.run_means import one_step
from learnlaws.spec.logic import Function, Value, all_of, between, choose, length, product

Potentials: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER, INTEGER), REAL)]
"""A value for each query: whether it was random, its rank and its label."""


class Forecast(NamedTuple):
    """That sign·mean ≤ base + scale·u_n, where u follows the recurrence."""

    sign: Value
    base: Value
    scale: Value
    n: Value
    rate: Function
    add: Function

    def most(self, potential: Real, step: Int) -> Value:
        return self.base + self.scale * iterated(potential, step, self.n, self.rate, self.add)

    def holds(self, mean: Real, potential: Real, step: Int) -> Value:
        return self.sign * mean <= self.most(potential, step)


def of_outcome(outcomes: list[Value], random: int, answer: Int) -> Value:
    return outcomes[0] if random else choose(answer == 1, outcomes[2], outcomes[1])


def holds_afterwards(
    forecast: Forecast, step: Int, value: Outcomes, then: Potentials, worst: list[Value]
) -> Function:
    """Whether the forecast holds after a query, whose potential is at most its outcome's worst."""
    return lambda random, rank, answer: all_of(
        forecast.holds(value(rank, answer), then(random, rank, answer), step + 1),
        then(random, rank, answer) <= of_outcome(worst, random, answer),
    )


IDLE = dict.fromkeys(["active", "eta", "chance", "step", "now", "a", "b", "c", "base"], 0) | {
    "state": read_state("?"),
    "value": ZERO,
    "then": ZERO,
    "sign": 1,
    "scale": 1,
    "n": 1,
    "rate": ONE,
    "add": ZERO,
}


@claim(
    "active/alg-1/forecast",
    "If a step takes a potential's mean from u to at most rate·u + add, a bound by that recurrence "
    "that holds after each query also held before the step.",
    evidence=[guarded(IDLE, without("drift"), {"now": -1}, unfoldings=0)],
)
def a_forecast_steps_back(
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    step: Int,
    value: Outcomes,
    now: Real,
    then: Potentials,
    a: Real,
    b: Real,
    c: Real,
    sign: Real,
    base: Real,
    scale: Real,
    n: Int,
    rate: Series,
    add: Series,
) -> Theorem:
    forecast, worst = Forecast(sign, base, scale, n, rate, add), [a, b, c]
    afterwards = holds_afterwards(forecast, step, value, then, worst)
    mean, drifted = (
        one_step(state, active, eta, chance, value),
        rate(step + 1) * now + add(step + 1),
    )
    by = yield given(
        chances=all_of(between(0, eta, 1), between(0, chance, 1)),
        a_step_is_left=all_of(unlabelled_count(state) >= 1, between(0, step, n - 1)),
        signs=all_of(scale >= 0, are_non_negative(0, n, rate, add)),
        afterwards=for_each_query(state, active, afterwards),
        drift=mixed(eta, chance, a, b, c) <= drifted,
    ).then(forecast.holds(mean, now, step))

    rest, factor = iterated(0, step + 1, n, rate, add), product(step + 1 + 1, n + 1, rate)
    least = [-(base + scale * (rest + factor * each)) for each in worst]
    by.have(are_non_negative(step + 1, n, rate, add))

    def is_bounded(random: int, rank: Int, answer: Int) -> Value:
        return -sign * value(rank, answer) >= of_outcome(least, random, answer)

    def any_query(random: int, rank: Int, _: Int) -> None:
        if random:
            by.take(0, length(state), partial(if_picked_at_random, state, afterwards), rank)
        for query in ((random, rank, answer) for answer in (0, 1)):
            affine = by.use(recurrences_are_affine, then(*query), step + 1)
            by.have(is_bounded(*query), since=[afterwards(*query), affine, scale >= 0])

    have_for_each_query(by, state, active, is_bounded, any_query)
    by.use(a_step_averages_its_bounds, state, active, eta, chance, value, -sign, *least)
    spent = base + scale * (rest + factor * mixed(eta, chance, a, b, c))
    by.have(sign * mean <= spent, since=[-sign * mean >= mixed(eta, chance, *least)], opaque=[mean])
    affine, restarts = (
        by.use(recurrences_are_affine, drifted, step + 1),
        by.use(recurrences_restart, now),
    )
    opaque = [sign * mean, drifted, mixed(eta, chance, a, b, c)]
    by.conclude(sign * mean <= spent, affine, restarts, "drift", scale >= 0, opaque=opaque)


def step_back(
    by: Proof,
    forecast: Forecast,
    run: tuple[Ints, Int, Real, Real, Int],
    value: Outcomes,
    potentials: tuple[Real, Potentials, Function],
    any_query: Function,
) -> None:
    """Carry the forecast back over one step, by the steps `any_query` at each of its queries.

    The `run` is the state, the chosen rank, η, p_i and the step. The `potentials` are that now,
    that after each query, and the most that it can be after each of the `OUTCOMES`.
    """
    (state, active, *_, step), (now, then, most) = run, potentials
    worst = [most(*outcome) for outcome in OUTCOMES]
    afterwards = holds_afterwards(forecast, step, value, then, worst)
    have_for_each_query(by, state, active, afterwards, any_query)
    by.use(a_forecast_steps_back, *run, value, now, then, *worst, *forecast)
