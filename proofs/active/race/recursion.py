"""The race's definition, and the hypotheses that its claims share."""

from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from learnlaws.impl.active.race import play_races
from learnlaws.proofs.kernel import Int, MonteCarlo, Proof, Property, Real, Series, unfolding
from learnlaws.spec.active.race import LEAD, TIE, Race, race_chance
from learnlaws.spec.logic import Function, Value, all_of, between, for_all, in_range
from learnlaws.spec.schedules import Probabilities, falls_to_zero, sum_diverges

THIRD, HALF = Fraction(1, 3), Fraction(1, 2)
HARMONIC = Probabilities("1/i")
SIMPLE = {"eta": THIRD, "p": Probabilities(HALF), "start": 1}
"""A race whose chances are exact, for examples and twins."""


def never_rises(p: Function) -> Value:
    return for_all(1, None, lambda i: for_all(i, None, lambda j: is_below(p, j, i)))


def is_below(p: Function, later: Value, earlier: Value) -> Value:
    return all_of(between(0, p(later), p(earlier)), p(earlier) <= 1)


def is_constant(p: Function) -> Value:
    return for_all(1, None, lambda i: p(i) == p(1))


def is_proper(race: Race) -> Value:
    """All that the proofs need, which is less than the paper assumes."""
    return all_of(race.eta > 0, race.eta < 1, race.run >= 1, never_rises(race.p))


def is_the_papers(race: Race) -> bool:
    """Every standing hypothesis of the paper, which a counterexample has to meet."""
    answers = falls_to_zero(race.p), sum_diverges(race.p)
    return 0 < race.eta < HALF and race.run >= 1 and all(a.outcome == "yes" for a in answers)


def _played_less_computed(run: int, rng: np.random.Generator, runs: int) -> NDArray[Any]:
    led = play_races(2, 3, float(THIRD), HARMONIC, 2, run, rng, runs)
    return led - float(Race(THIRD, HARMONIC, run).lead(2, 3, 2))


recursion = unfolding(
    "active/race",
    "The chance that the a-th random step comes before the b-th run of 1s, or together with it, "
    "is the mean of that chance one step later.",
    of=race_chance,
    sorts=(Int, Int, Int, Int, Int, Real, Series, Int),
    reading="The draws Z and the labels Y are independent. In section 8, T2 ends the b-th of "
    "disjoint runs of k′ ones, as the printed mean of T2 requires.",
    evidence=[
        Property(
            {
                "event": st.sampled_from([LEAD, TIE]),
                "a": st.integers(0, 2),
                "b": st.integers(0, 2),
                "streak": st.integers(0, 1),
                "start": st.integers(0, 20),
                "eta": st.sampled_from([Fraction(2, 3), Fraction(9, 10), Fraction(1)]),
                "p": st.sampled_from(["1/i", "2/(i+2)", "1/3", "0", "1"]).map(Probabilities),
                "run": st.integers(1, 2),
            },
            cases=40,
        ),
        *(
            MonteCarlo(
                f"the share of played races that T1 wins, less p^(2,3), at k′ = {run},",
                partial(_played_less_computed, run),
                runs=50_000,
                at_least=0,
                at_most=0,
                values_in=(-1, 1),
            )
            for run in (1, 2)
        ),
    ],
)


def unfold(
    by: Proof, race: Race, event: int, a: Value, b: Value, streak: Value, start: Value
) -> None:
    by.use(recursion, event, a, b, streak, start, race.eta, race.p, race.run)


def one_step(
    by: Proof, race: Race, event: int, a: Value, b: Value, streak: Value, start: Value
) -> Value:
    """The recursion at a position where the race goes on, as an equation."""
    unfold(by, race, event, a, b, streak, start)
    later = race.over_step(partial(race.chance, event, start=start + 1), a, b, streak, start + 1)
    return race.chance(event, a, b, streak, start) == later


def is_position(race: Race, streak: Value) -> Value:
    return in_range(streak, 0, race.run)
