"""A rational schedule is one definition, for numbers and for the solver."""

import pytest

from learnlaws.proofs.kernel import Int, Smt, Verdict, changing, claim, given, judge
from learnlaws.spec.logic import all_of
from learnlaws.spec.schedules import Probabilities


def verdict_on_falling(p):
    @claim(
        "test/falls",
        "The schedule falls, and is a probability.",
        evidence=[Smt(twin=changing(most=0))],
    )
    def falls(i: Int, *, most=1):
        return given(a_step=i >= 1).then(all_of(p(i + 1) <= p(i), p(i) <= most))

    return judge(falls)


@pytest.mark.parametrize("text", ["1/i", "5/(i+3)", "i^-2", "min(0.5, 2/i)", "1/ceil(i/3)"])
def test_the_solver_reasons_about_a_rational_schedule(text):
    assert verdict_on_falling(Probabilities(text)).verdict is Verdict.PROVED


def test_it_does_not_prove_that_a_rising_one_falls():
    assert verdict_on_falling(Probabilities("i/(i^2+9)")).verdict is not Verdict.PROVED
