"""The comparison principle, by which a bound that one step preserves holds of the whole race.

An excess over the bound must come from a race that is still going on one step later. Races end, so
there is none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.race.recursion import is_below, is_position, is_proper
from learnlaws.proofs.active.race.waiting import wait_falls_by_one
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.archimedes import archimedes, far_enough, markov_step
from learnlaws.spec.active.race import Race, expected_wait
from learnlaws.spec.logic import Function, Value, all_of, between, choose, for_all, implies

Excess: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), to=REAL)]
"""A function of the streak and the step."""


def after_one(race: Race, excess: Excess, streak: Value, step: Value) -> Value:
    return choose(streak + 1 >= race.run, 0, excess(streak + 1, step + 1))


def is_inherited(race: Race, excess: Excess, most: Value, streak: Value, step: Value) -> Value:
    """Whether the excess is bounded, and comes from the steps that neither draw nor end a run."""
    later = race.eta * after_one(race, excess, streak, step) + (1 - race.eta) * excess(0, step + 1)
    return all_of(
        excess(streak, step) <= most, excess(streak, step) <= (1 - race.p(step + 1)) * later
    )


def _setting(
    race: Race, excess: Excess, most: Value, start: Value, streak: Value, step: Value
) -> given:
    def at(step: Value) -> Value:
        return for_all(0, race.run, lambda streak: is_inherited(race, excess, most, streak, step))

    return given(
        a_race=is_proper(race),
        a_bound=most >= 0,
        inherited=for_all(start, None, at),
        a_position=all_of(is_position(race, streak), between(0, start, step)),
    )


@claim(
    "active/race/comparison/finite",
    "An inherited excess of at most B is at most B·E[wait]/n, for every n.",
    evidence=[Smt(without("inherited"), decreasing=lambda n: n, unfoldings=0)],
)
def excess_decays(
    eta: Real,
    p: Series,
    run: Int,
    excess: Excess,
    most: Real,
    start: Int,
    streak: Int,
    step: Int,
    n: Int,
) -> Theorem:
    by = yield _setting(Race(eta, p, run), excess, most, start, streak, step).then(
        implies(n >= 0, excess(streak, step) * n <= most * expected_wait(eta, run, streak))
    )

    race, now = Race(eta, p, run), excess(streak, step)
    wait, wait_one, wait_zero = (expected_wait(eta, run, at) for at in (streak, streak + 1, 0))
    inherited = by.have(is_inherited(race, excess, most, streak, step))
    by.have(is_below(p, step + 1, step + 1))
    by.use(wait_falls_by_one)
    by.induction(streak=streak + 1, step=step + 1, n=n - 1)
    by.induction(streak=0, step=step + 1, n=n - 1)
    since = [
        inherited,
        all_of(between(0, p(step + 1), 1), between(0, eta, 1), most >= 0),
        all_of(wait == 1 + eta * wait_one + (1 - eta) * wait_zero, wait_one >= 0, wait_zero >= 0),
        implies(n >= 1, after_one(race, excess, streak, step) * (n - 1) <= most * wait_one),
        implies(n >= 1, excess(0, step + 1) * (n - 1) <= most * wait_zero),
    ]
    by.have(implies(n >= 1, now * (n - 1) <= most * (wait - 1)), since=since)
    by.use(markov_step, now, h=wait)


@claim(
    "active/race/comparison",
    "A bounded excess that is always inherited is never positive.",
    evidence=[Smt(without("inherited"), unfoldings=0)],
)
def excess_vanishes(
    eta: Real, p: Series, run: Int, excess: Excess, most: Real, start: Int, streak: Int, step: Int
) -> Theorem:
    by = yield _setting(Race(eta, p, run), excess, most, start, streak, step).then(
        excess(streak, step) <= 0
    )

    now, budget = excess(streak, step), most * expected_wait(eta, run, streak)
    by.use(excess_decays, n=far_enough(now, budget))
    by.use(archimedes, now, budget)


@contextmanager
def show_no_excess(
    by: Proof, race: Race, excess: Function, most: Value, start: Value
) -> Iterator[tuple[Value, Value]]:
    """Conclude excess(0, start) ≤ 0. The block shows it inherited, at a streak and a step."""

    def inherited(step: Value) -> Function:
        return lambda streak: is_inherited(race, excess, most, streak, step)

    with by.have_all(start, None, lambda step: for_all(0, race.run, inherited(step))) as step:
        by.have(is_below(race.p, step + 1, start + 1))
        with by.have_all(0, race.run, inherited(step)) as streak:
            yield streak, step
    by.use(excess_vanishes, race.eta, race.p, race.run, excess, most, start, 0, start)
