"""The side conditions on long formulas, and against arrays of values."""

import math
from functools import reduce

import numpy as np
import pytest
from hypothesis import assume, given, settings

from learnlaws.impl.schedules import probabilities
from learnlaws.spec import schedules
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.schedules import Probabilities, Schedule
from learnlaws.spec.schedules.growth import growth_of
from tests.schedules.formulas import formulas

YES, NO, UNDECIDED = "yes", "no", "undecided"


def nested(pattern, depth):
    return reduce(lambda inner, _: pattern.format(inner), range(depth), "i")


@pytest.mark.parametrize(
    ("p", "never_rises", "diverges"),
    [
        # Done naively, the work doubles at each depth of these two.
        ("1/" + nested("log2(9+{})", 24), YES, UNDECIDED),
        (nested("(2+{})^(1/i)", 19), UNDECIDED, YES),
        ("1/(" + "+".join(["log(i+1)^99"] * 16) + ")", YES, YES),
        ("+".join(f"(1+1/(i+{j}e8))^999" for j in range(1, 5)) + "-4", YES, UNDECIDED),
        ("exp(-exp(exp(exp(i+3))))", UNDECIDED, UNDECIDED),  # valid, though it has no exact value
    ],
    ids=["logarithms", "powers", "long enclosures", "long fractions", "tower"],
)
def test_the_longest_formulas_are_answered(p, never_rises, diverges):
    assert schedules.never_rises(p).outcome == never_rises
    assert schedules.sum_diverges(p).outcome == diverges


def log_of(growth, log_n):
    """The logarithm of the normal form's value, for one that is not exponential."""
    logs = [0, log_n, math.log(log_n), math.log(math.log(log_n))]
    powers = map(float, growth.powers)
    return math.log(growth.coefficient) + sum(a * b for a, b in zip(powers, logs, strict=False))


@given(formulas)
@settings(max_examples=200)
def test_the_normal_form_is_the_value_at_a_huge_step(text):
    try:
        growth = growth_of(Schedule(text).formula)
    except Undecided:
        assume(False)
    assume(not any(growth.powers[3:]) and text.count("log") < 2)
    value = Schedule(text)(10**400)
    value = getattr(value, "upper", value)
    log_value = math.log(value.numerator) - math.log(value.denominator)
    assert log_value == pytest.approx(log_of(growth, 400 * math.log(10)), abs=0.3)


@pytest.mark.parametrize("p", ["3/i^0.5", "0.3", "1/i", "log(i)/i", "2/(i+3)", "log(i)/sqrt(i)"])
def test_the_growth_of_the_sum_is_the_sum(p):
    sums = np.cumsum(probabilities(Probabilities(p), 10**6))
    growth = growth_of(Schedule(p).formula).partial_sums()
    expected = math.exp(log_of(growth, math.log(10**6))) - math.exp(log_of(growth, math.log(10**5)))
    assert sums[-1] - sums[10**5 - 1] == pytest.approx(expected, rel=0.2)


@given(formulas)
@settings(max_examples=200)
def test_the_answer_on_rising_is_what_the_values_do(text):
    text = f"{text}/20"
    chances = probabilities(Probabilities(text), 5000)
    rises = (np.diff(chances) > 1e-12 * chances[1:]).any()
    assert schedules.never_rises(text).outcome != (YES if rises else NO)
