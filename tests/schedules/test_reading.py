import math
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl import schedules
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.schedules import Counts, Probabilities, Schedule, Widths, read_size
from tests.schedules.formulas import formulas


@pytest.mark.parametrize(
    ("text", "at_16"),
    [
        *((text, 1 / 4) for text in ["1/sqrt(i)", "i^-0.5", "i**(-1/2)", "1/√i", "1/SQRT(N)"]),
        *((text, 1 / 4) for text in [" 1 ÷ √(n) ", "pow(i, −.5)", "1/log2(i)", "1/log(i, 2)"]),
        ("1/(n*log(n+1))", 1 / (16 * math.log(17))),
        ("1/(n ln n ln ln n)", 1 / (16 * math.log(16) * math.log(math.log(16)))),
        ("log(n)^2", math.log(16) ** 2),
        ("log n^2", math.log(256)),
        ("-i^2", -256),
        ("2^3^2", 512),
        ("2^-i*3", 3 / 2**16),
        ("1/i/2", 1 / 32),
        ("i - 1 - 2", 13),
        ("2n(n+1)", 544),
        ("n²·1e-2", 2.56),
        ("10²² n⁻¹⁰", 10**22 / 16**10),
        ("2^(-1)n", 8),
        ("n^2 log2 n", 1024),
        ("e^-i", math.exp(-16)),
        ("min(1, 5/i, 0.5)", 5 / 16),
        ("Max(floor(i/3), CEIL(i/3))", 6),
        ("n//3", 5),
    ],
)
def test_text_means_what_people_mean_by_it(text, at_16):
    schedule = Schedule(text)
    assert float(schedule(16)) == pytest.approx(at_16, rel=1e-14)
    assert schedule.approximate(16) == pytest.approx(at_16, rel=1e-14)
    assert schedules.values(schedule, np.array([16]))[0] == pytest.approx(at_16, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9", "an exponent is beyond"),
        ("i^1e9", "an exponent is beyond"),
        ("1e999999999", "an exponent is beyond"),
        ("(10^200)^1000", "too large"),
        ("10^200 * 10^200", "beyond 1e±300"),
        ("exp(exp(exp(9)))", "beyond 1e±300|too large"),
        ("(" * 50 + "i" + ")" * 50, "nests more than"),
        ("-" * 50 + "i", "nests more than"),
        ("i+" * 200 + "i", "longer than"),
        ("__import__('os').getcwd()", "is none of"),
        ("i.real", "out of place"),
        ("1/x", "'x' is none of"),
        ("1/2i", "two readings"),
        ("1/n log n", "two readings"),
        ("log 2n", "two readings"),
        ("e^-2n", "two readings"),
        ("i².5", "out of place"),
        ("1,000", "out of place"),
        ("1 000", "out of place"),
        ("1/(i", "is missing"),
        ("", "ends too soon"),
        ("i/0", "divides by 0"),
        ("log(0)", "infinite"),
        ("sqrt(-1)", "negative"),
        ("min(i)", "cannot take 1"),
        ("i^(log(2) - log(2))^-1", "overlap|may be 0"),
    ],
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=f"^p: cannot read .*({cause})"):
        Schedule(text, "p")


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
    assert schedules.values(schedule, np.array([step]))[0] == pytest.approx(quick, rel=1e-12)
    exact = enclose(schedule(step))
    assert exact.lower * (1 - 1e-11) <= quick <= exact.upper * (1 + 1e-11)


def test_values_are_exact_where_they_are_rational():
    assert Schedule("0.1")(1) == Fraction(1, 10) != Schedule(0.1)(1)
    assert Schedule("i^(-2/3)")(27) == Fraction(1, 9)
    root = Schedule("sqrt(i)")(2)
    assert root.lower**2 < 2 < root.upper**2
    assert root.width < 1e-35


@pytest.mark.parametrize(
    ("inner", "step_of"),
    [("n^(1/3)", lambda j: j**3), ("log10(n)", lambda j: 10**j), ("log(n)/log(3)", lambda j: 3**j),
     ("n/49*7", lambda j: 7 * j), ("n^0.2", lambda j: j**5), ("√n*√n", lambda j: j)],
)  # fmt: skip
def test_rounding_is_right_at_whole_numbers(inner, step_of):
    for whole in range(2, 11):
        step = step_of(whole)
        for rounding, shift in [("floor", 0), ("ceil", 0), ("floor", -1), ("ceil", 1)]:
            schedule, expected = Schedule(f"{rounding}({inner})"), whole + shift
            assert schedule.approximate(step + shift) == expected
            assert schedules.values(schedule, np.array([step + shift]))[0] == expected
            assert expected in enclose(schedule(step + shift))
            assert Counts(schedule)(step + shift) == expected
        assert Counts(inner)(step) == whole


@pytest.mark.parametrize(
    "p", ["1/log(i)", "1/(n*log(n))", "1/(i-1)", "(i-1)^-2", "min(3, 1/ln(i))", "1/(-(1-i))", 5]
)
def test_a_pole_or_a_value_above_one_is_a_certain_step(p):
    chances = Probabilities(p)
    assert chances(1) == chances.approximate(1) == schedules.probabilities(chances, 3)[0] == 1


@pytest.mark.parametrize(
    ("p", "step"),
    [("1/(3 - i) * (3 - i)", 3), ("1 - i/2", 3), ("log(3 - i)", 3), ("min(1, sqrt(2 - i))", 3),
     (lambda i: 1 / (3 - i), 3), (lambda i: "1", 1), (lambda i: math.nan, 1), (lambda i: -1, 1)],
)  # fmt: skip
def test_a_probability_that_is_negative_or_no_number_is_refused(p, step):
    chances = Probabilities(p)
    for read in (chances, chances.approximate, lambda n: schedules.probabilities(chances, n)):
        with pytest.raises(InputError, match=f"at step {step}$"):
            read(step)


def test_a_zero_that_floats_round_below_zero_is_not_refused():
    assert schedules.probabilities(Probabilities("0.3 - 0.1*i"), 3)[2] == 0


def test_huge_values_are_enclosed_or_refused_without_being_computed():
    assert Probabilities("2^-i")(10**9).upper < 1e-300
    assert Probabilities("2^2^i").approximate(100) == 1
    with pytest.raises(InputError, match="too large"):
        Schedule("2^2^i")(100)


@pytest.mark.parametrize("step", [1, 500, 5000, 40_000])
def test_shortened_values_still_enclose_the_truth(step):
    truth = Fraction(999, 1000) ** step * Fraction(1, 2) ** step - Fraction(1, 3) ** step
    value = enclose(Schedule("0.999^i * 2^-i - 3^-i")(step))
    assert truth in value
    assert value.width <= truth / 10**30 + Fraction(1, 2**30_000)


def test_a_value_that_floats_cannot_reach_is_not_called_no_number():
    with pytest.raises(InputError, match="overflows or underflows as a float at step 1024"):
        schedules.probabilities(Probabilities("2^i/3^i"), 2000)


def test_counts_and_widths():
    assert [Counts("log(n)")(n) for n in (1, 7, 8)] == [1, 1, 2]
    assert Counts(lambda n: n / 2)(5) == 2
    assert math.log(Counts("exp(n)")(1000)) == pytest.approx(1000, rel=1e-15)
    assert Widths("1/n").approximate(4) == Widths(lambda n: 1 / n)(4) == 0.25
    for refused in (
        lambda: Counts(0),
        lambda: Counts("2.5"),
        lambda: Counts("-n")(2),
        lambda: Counts("1/log(n)")(1),
        lambda: Widths(0),
        lambda: Widths("log(n)").approximate(1),
        lambda: Widths("1/log(n)")(1),
        lambda: Schedule(True),
        lambda: Schedule("i")(0),
    ):
        with pytest.raises(InputError):
            refused()


def test_a_schedule_prints_compares_and_pickles():
    schedule = Probabilities("1/√i")
    assert (str(schedule), repr(schedule)) == ("1/√i", "Probabilities('1/√i')")
    assert pickle.loads(pickle.dumps(schedule)) == schedule == Probabilities("1/SQRT(n)")
    assert Probabilities(schedule)(4) == Fraction(1, 2)


@pytest.mark.parametrize("text", ["1e6", "10**6", "10^6", "1_000_000", "1E+6", "0.5*2e6"])
def test_sizes(text):
    assert read_size("n", text) == 10**6


@pytest.mark.parametrize("text", ["1.5", "0", "n", "sqrt(2)", "inf", "1e7", "1__0"])
def test_bad_sizes(text):
    with pytest.raises(InputError, match=re.compile("^n[: ]")):
        read_size("n", text, at_most=10**6)
