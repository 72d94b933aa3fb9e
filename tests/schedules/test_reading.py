"""Any text is read or refused, and arrays of values agree with the spec."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl import schedules
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.schedules import Probabilities, Schedule
from tests.schedules.formulas import formulas


@given(
    st.lists(st.sampled_from([*"in019.e+-*/^(),_ √\n", "log", "min", "floor", "**"])).map("".join)
)
@settings(max_examples=500)
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        chance = enclose(Probabilities(text)(3))
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        assert 0 <= chance.lower <= chance.upper <= 1


@given(formulas, st.integers(1, 10**6))
@settings(max_examples=200)
def test_the_exact_the_float_and_the_array_values_agree(text, step):
    schedule = Schedule(text)
    quick = schedule.approximate(step)
    assert schedules._values(schedule, np.array([step]))[0] == pytest.approx(quick, rel=1e-12)
    exact = enclose(schedule(step))
    assert exact.lower * (1 - 1e-11) <= quick <= exact.upper * (1 + 1e-11)


@pytest.mark.parametrize(
    "text",
    ["e^-i", "log(i, 2)", "n//3", "floor(n^(1/3))", "ceil(log10(n))", "floor(log(n)/log(3))",
     "ceil(n/49*7)", "floor(n^0.2)", "floor(√n*√n)", "ceil(√n*√n)"],
)  # fmt: skip
def test_arrays_round_as_the_spec_does(text):
    schedule, steps = Schedule(text), range(1, 1026)
    expected = list(map(schedule.approximate, steps))
    assert schedules._values(schedule, np.array(steps)) == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize(
    "p", ["1/log(i)", "1/(n*log(n))", "1/(i-1)", "(i-1)^-2", "min(3, 1/ln(i))", "1/(-(1-i))", 5]
)
def test_a_pole_or_a_value_above_one_is_a_certain_step(p):
    assert schedules.probabilities(Probabilities(p), 3)[0] == 1


@pytest.mark.parametrize(
    ("p", "step"),
    [("1/(3 - i) * (3 - i)", 3), ("1 - i/2", 3), ("log(3 - i)", 3), ("min(1, sqrt(2 - i))", 3),
     (lambda i: 1 / (3 - i), 3), (lambda i: "1", 1), (lambda i: math.nan, 1), (lambda i: -1, 1),
     ("2^i/3^i", 1024)],
)  # fmt: skip
def test_a_probability_that_is_negative_or_no_float_is_refused(p, step):
    with pytest.raises(InputError, match=f"at step {step}$"):
        schedules.probabilities(Probabilities(p), step)


def test_a_zero_that_floats_round_below_zero_is_not_refused():
    assert schedules.probabilities(Probabilities("0.3 - 0.1*i"), 3)[2] == 0
