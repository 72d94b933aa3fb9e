import math
import pickle
from decimal import Decimal
from fractions import Fraction as F
from functools import partial

import pytest

from learnlaws.spec.enclosure import Enclosure, enclose
from learnlaws.spec.schedules import Counts, Probabilities, Schedule, Widths
from tests.spec.messages import Opaque, refusal


def constantly(value):
    def f(step):
        return value

    return f


def test_a_schedule_is_a_number_a_function_or_text():
    assert Schedule("0.1")(1) == Schedule(Decimal("0.1"))(1) == F(1, 10) != Schedule(0.1)(1)
    assert Schedule(-(10**300))(1) == -(10**300)
    assert Schedule(lambda i: i / 4).approximate(3) == 0.75
    assert Schedule(lambda i: F(1, 3) * i)(2.0) == F(2, 3)
    assert type(Schedule(lambda i: i / 4)(3)) is F
    assert Schedule(constantly(Enclosure(1, 2)))(1).upper == 2
    constant = [Schedule(each).is_constant for each in (2, "log(2)", "i", constantly(2))]
    assert constant == [True, True, False, False]


def test_a_function_may_give_an_infinity_or_more_than_a_float_holds():
    for infinity in (math.inf, Decimal("inf")):
        assert Schedule(constantly(-infinity))(1) == -math.inf
        assert Probabilities(constantly(infinity))(1) == 1
    assert Schedule(constantly(Enclosure(0.5, 10**400))).approximate(1) == math.inf
    assert Schedule(constantly(10**400)).approximate(1) == math.inf
    assert Schedule(constantly(-(10**400))).approximate(1) == -math.inf


def test_a_schedule_prints_compares_and_pickles():
    p = Probabilities(" 1 /\n √i")
    assert (str(p), repr(Probabilities(0.5))) == ("1 / √i", "Probabilities(0.5)")
    assert (str(Schedule(math.isqrt)), str(Schedule(partial(pow, 2)))) == ("isqrt", "partial")
    assert pickle.loads(pickle.dumps(p)) == p == Probabilities("1/SQRT(n)") == Probabilities(p)
    assert p != Schedule(p)
    assert p != Probabilities("1/i")
    assert Schedule(abs) == Schedule(abs) != Schedule(round)
    assert hash(p) == hash(Probabilities("1/SQRT(n)")) != hash(Probabilities("1/i"))


@pytest.mark.parametrize(
    ("kind", "name"), [(Schedule, "schedule"), (Probabilities, "p"), (Counts, "k"), (Widths, "h")]
)
def test_a_wrong_source_is_refused_by_name(kind, name):
    assert refusal(kind, True) == f"{name} must be a number, a function or text, not True"
    assert refusal(kind, "", "x") == "x: cannot read '': it ends too soon"
    assert refusal(kind, math.inf) == f"{name} must be finite, not inf"
    assert refusal(kind, -(10**300) - 1) == f"{name} must be at most 1e300 in size"
    assert refusal(kind("i"), 0) == "the step must be at least 1, not 0"


def test_a_step_without_a_value_is_refused_with_its_cause():
    for source, exactly, in_floats in [
        ("(i-3)/(i-3)", "has no exact value (it is not a number)", "is not a number"),
        (constantly("1"), *["gave '1', not a number,"] * 2),
        (constantly(math.nan), *["gave nan, not a number,"] * 2),
        (lambda i: 1 / (i - 3), *["raised ZeroDivisionError (division by zero)"] * 2),
    ]:
        schedule = Schedule(source, "x")
        assert refusal(schedule, 3) == f"x = {schedule} {exactly} at step 3"
        assert refusal(schedule.approximate, 3) == f"x = {schedule} {in_floats} at step 3"


def test_a_value_that_floats_cannot_reach_is_not_called_no_number():
    assert refusal(Schedule("2^i/3^i", "p").approximate, 1024) == (
        "p = 2^i/3^i has a part that overflows or underflows as a float at step 1024"
    )


def test_huge_values_are_enclosed_or_refused_without_being_computed():
    assert Probabilities("2^-i")(10**9).upper < 1e-300
    assert Probabilities("2^2^i").approximate(100) == 1
    assert "too large" in refusal(Schedule("2^2^i"), 100)


@pytest.mark.parametrize(
    "p", ["1/log(i)", "1/(n*log(n))", "1/(i-1)", "(i-1)^-2", "min(3, 1/ln(i))", "1/(-(1-i))", 5]
)
def test_a_pole_or_a_value_above_one_is_a_certain_step(p):
    assert Probabilities(p)(1) == Probabilities(p).approximate(1) == 1


def test_a_probability_is_clipped_at_both_ends():
    assert Probabilities("1/i")(4) == Probabilities("1/i").approximate(4) == 0.25
    clipped = Probabilities(constantly(Enclosure(-1, 2)))(1)
    assert (clipped.lower, clipped.upper) == (0, 1)


def test_a_negative_probability_is_refused():
    assert refusal(Probabilities, -0.5) == "p = -0.5 is negative"
    assert refusal(Probabilities, "i - 1.5") == "p = i - 1.5 is negative at step 1"
    for source in ("1 - i/2", "log(3 - i)", constantly(-1)):
        p = Probabilities(source)
        assert refusal(p, 3) == refusal(p.approximate, 3) == f"p = {p} is negative at step 3"


def test_a_zero_that_floats_round_below_zero_is_not_refused():
    assert Schedule("0.3 - 0.1*i").approximate(3) < 0
    assert Probabilities("0.3 - 0.1*i").approximate(3) == 0


def test_a_zero_in_floats_needs_no_exact_value():
    assert Probabilities("exp(-exp(exp(i)))").approximate(20) == 0


def test_a_count_is_rounded_down_but_not_below_one():
    assert [Counts("log(n)")(n) for n in (1, 7, 8)] == [1, 1, 2]
    assert Counts(lambda n: n / 2)(5) == Counts("n/2").approximate(5) == 2
    assert Counts(1)(9) == 1
    assert math.log(Counts("exp(n)")(1000)) == pytest.approx(1000, rel=1e-15)


def test_a_wrong_count_is_refused():
    assert refusal(Counts, 0) == "k must be at least 1, not 0"
    assert refusal(Counts, 2.5) == "k must be a whole number, not 2.5"
    assert refusal(Counts, "2.5") == "k must be a whole number, not 5/2"
    assert refusal(Counts("-1/n"), 2) == "k = -1/n is negative at step 2"
    assert refusal(Counts("log(n-1)"), 1) == "k = log(n-1) is negative at step 1"
    assert refusal(Counts("1/log(n)"), 1) == "k = 1/log(n) is infinite at step 1"


@pytest.mark.parametrize(
    ("inner", "step_of"),
    [("n^(1/3)", lambda j: j**3), ("log10(n)", lambda j: 10**j), ("log(n)/log(3)", lambda j: 3**j),
     ("n/49*7", lambda j: 7 * j), ("n^0.2", lambda j: j**5), ("√n*√n", lambda j: j)],
)  # fmt: skip
def test_rounding_is_right_at_whole_numbers(inner, step_of):
    for whole in (2, 4, 5, 10):
        step = step_of(whole)
        for rounding, shift in [("floor", 0), ("ceil", 0), ("floor", -1), ("ceil", 1)]:
            schedule, expected = Schedule(f"{rounding}({inner})"), whole + shift
            assert schedule.approximate(step + shift) == expected
            assert expected in enclose(schedule(step + shift))
            assert Counts(schedule)(step + shift) == expected
        assert Counts(inner)(step) == whole


def test_a_width_is_finite_and_above_zero():
    assert Widths("1/n").approximate(4) == Widths(lambda n: 1 / n)(4) == Widths(0.25)(1) == 0.25
    assert refusal(Widths, -0.5) == "h must be above 0, not -0.5"
    assert refusal(Widths, "-0.5") == "h must be above 0, not -1/2"
    for h in (Widths("log(n)"), Widths("1/log(n)")):
        cause = f"h = {h} is not a finite number above 0 at step 1"
        assert refusal(h, 1) == refusal(h.approximate, 1) == cause


def test_a_function_must_give_numbers_that_can_be_read_exactly():
    assert refusal(Schedule(constantly(Opaque()), "x"), 1).startswith("x must be an int, a float")
