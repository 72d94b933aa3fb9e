import math
from functools import partial, reduce

import numpy as np
import pytest
from hypothesis import assume, given, settings

from learnlaws import InputError
from learnlaws.impl.schedules import probabilities
from learnlaws.spec import schedules
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.schedules import Probabilities, Schedule
from learnlaws.spec.schedules.growth import growth_of
from tests.schedules.formulas import formulas

YES, NO, UNDECIDED = "yes", "no", "undecided"


@pytest.mark.parametrize(
    ("p", "falls", "falls_eventually", "diverges"),
    [
        ("1/i", YES, YES, YES),
        ("1/sqrt(i)", YES, YES, YES),
        ("min(1, 50/i)", YES, YES, YES),
        ("1/log(i)", YES, YES, YES),
        ("1/(n*log(n))", YES, YES, YES),
        ("1/(n*log(n+1))", YES, YES, YES),
        ("1/((n+2) log(n+2) log(log(n+2)))", YES, YES, YES),
        ("1/ceil(i/10)", YES, YES, YES),
        ("1/i + 1/i^2", YES, YES, YES),
        ("1/(n*log(n+1)^2)", YES, YES, NO),
        ("i^-1.000001", YES, YES, NO),
        ("0.999^i", YES, YES, NO),
        ("exp(-i/100)", YES, YES, NO),
        ("floor(100/i)", YES, YES, NO),
        ("max(0, 1 - i/100)", YES, YES, NO),
        (0, YES, YES, NO),
        (0.1, NO, NO, YES),
        ("max(0.01, 1/i)", NO, NO, YES),
        ("ceil(1/i)", NO, NO, YES),
        ("i", NO, NO, YES),
        ("log(n)/n", NO, YES, YES),
        ("i/(i^2 + 100)", NO, YES, YES),
        # It rises only from step 1000 on, further than any step that is compared.
        ("max(1/i, min(i/10^6, 100/i))", UNDECIDED, YES, YES),
        # It rises again and again, though never early.
        ("ceil(i/1000)/i^2", UNDECIDED, UNDECIDED, YES),
        ("log(i+1) - log(i)", UNDECIDED, UNDECIDED, UNDECIDED),
        ("exp(-sqrt(i))", UNDECIDED, UNDECIDED, UNDECIDED),
        ("2^-2^2^i", UNDECIDED, UNDECIDED, UNDECIDED),
        ("i^-(sqrt(2)*sqrt(2)/2)", YES, YES, UNDECIDED),
        (lambda i: 1 / i, UNDECIDED, UNDECIDED, UNDECIDED),
        (lambda i: i % 2, NO, UNDECIDED, UNDECIDED),
    ],
)
def test_the_conditions_on_p(p, falls, falls_eventually, diverges):
    assert schedules.falls_to_zero(p).outcome == falls
    assert schedules.falls_to_zero(p, eventually=True).outcome == falls_eventually
    assert schedules.sum_diverges(p).outcome == diverges


@pytest.mark.parametrize(
    ("k", "p", "grows", "negligible"),
    [
        (5, "1/i", NO, YES),
        (5, "1/i^2", NO, NO),
        ("log(n)", "1/i", YES, NO),
        ("ceil(sqrt(log(n)))", "1/i", YES, YES),
        ("floor(log(log(n)))", "1/i", YES, YES),
        ("log(log(n))", "1/(n*log(n))", YES, NO),
        ("sqrt(n)", "1/sqrt(i)", YES, NO),
        ("sqrt(n)/log(n)", "1/sqrt(i)", YES, YES),
        ("n", "i", YES, NO),  # p is clipped, so s_n is n
        ("1/n", "1/i", NO, YES),  # k is at least 1
        ("min(n, 1000)", "1/i", NO, YES),
        (math.isqrt, "1/i", UNDECIDED, UNDECIDED),
    ],
)
def test_the_conditions_on_k(k, p, grows, negligible):
    assert schedules.counts_grow(k).outcome == grows
    assert schedules.counts_are_negligible(k, p).outcome == negligible


@pytest.mark.parametrize(
    ("h", "p", "d", "shrinks", "fills"),
    [
        ("n^(-1/5)", "1/sqrt(i)", 2, YES, YES),
        ("n^(-1/4)", "1/sqrt(i)", 2, YES, NO),
        ("n^(-1/4)*log(n)", "1/sqrt(i)", 2, YES, YES),
        ("n^-0.01", "1/i", 1, YES, NO),
        ("log(n)^(-1/3)", "1/i", 2, YES, YES),
        ("log(n)^(-1/3)", "1/i", 3, YES, NO),
        (0.1, "1/i", 1000, NO, YES),
        (0.1, "1/i^2", 1, NO, NO),
        ("0.001/log(n)", 1, 10**6, YES, YES),
        ("n", 0, 1, NO, UNDECIDED),
    ],
)
def test_the_conditions_on_h(h, p, d, shrinks, fills):
    assert schedules.widths_shrink(h).outcome == shrinks
    assert schedules.cells_fill(h, p, d).outcome == fills


def test_an_answer_has_a_reason_and_no_truth_value():
    answer = schedules.falls_to_zero("log(n)/n")
    assert str(answer) == "no: p rises from step 1 to step 2"
    with pytest.raises(TypeError, match="undecided"):
        bool(answer)


@pytest.mark.parametrize(
    "decide",
    [
        schedules.sum_diverges,
        schedules.never_rises,
        partial(schedules.never_rises, eventually=True),
    ],
)
def test_a_schedule_that_ends_up_negative_is_refused(decide):
    with pytest.raises(InputError, match="negative"):
        decide("1 - i/10^6")


def test_a_reason_keeps_the_digits_that_decide():
    assert "like n^-1.000001," in schedules.sum_diverges("i^-1.000001").reason
    assert schedules.tends_to_zero("sqrt(2)*sqrt(2)/i").reason.endswith("like 2.000·n^-1")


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
