"""A formula's value: exact, enclosed, at a pole, and in floating point."""

import math
from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.enclosure import Enclosure, enclose
from learnlaws.spec.schedules import Schedule
from learnlaws.spec.schedules.exact import apply_exactly
from learnlaws.spec.schedules.floats import apply_to_floats
from tests.spec.messages import message

INF = math.inf


def exactly(name, *operands):
    return apply_exactly(name, *(F(x) if isinstance(x, int) else x for x in operands))


def ends(value):
    return value.lower, value.upper


def test_values_are_fractions_where_they_are_plainly_rational():
    for name, *operands, value in [
        ("^", 27, F(-2, 3), F(1, 9)),
        ("^", F(8, 27), F(1, 3), F(2, 3)),
        ("^", -2, 3, -8),
        ("^", -2, -2, F(1, 4)),
        ("^", 0, 0, 1),
        ("^", 0, F(1, 2), 0),
        ("^", 0, Enclosure(0.5, 2), 0),
        ("^", 0, 10**9, 0),
        ("^", 1, F(1, 10**300), 1),
        ("^", -1, 10**9, 1),
        ("^", -1, 10**9 + 1, -1),
        ("^", Enclosure(2, 3), 0, 1),
        ("exp", 0, 1),
        ("log", 1, 0),
        ("log_base", 1000, 10, 3),
        ("log_base", F(1, 8), 2, -3),
        ("log_base", 1, 2, 0),
        ("floor", Enclosure(2.25, 2.75), 2),
        ("ceil", F(-5, 2), -2),
        ("min", 1, Enclosure(2, 3), 1),
    ]:
        result = exactly(name, *operands)
        assert (type(result), result) == (F, value), (name, operands)


def test_an_operation_on_an_enclosure_follows_its_ends():
    for name, *operands, bounds in [
        ("^", Enclosure(-3, 2), 1, (-3, 2)),
        ("^", Enclosure(-3, 2), 2, (0, 9)),
        ("^", Enclosure(-3, 2), 3, (-27, 8)),
        ("^", Enclosure(2, 4), -2, (F(1, 16), F(1, 4))),
        ("floor", Enclosure(1.5, 2.5), (1, 2)),
        ("max", Enclosure(1, 3), 2, (2, 3)),
    ]:
        assert ends(exactly(name, *operands)) == bounds


def test_irrational_values_are_enclosed_tightly():
    for name, *operands, value in [
        ("^", 2, F(1, 2), 2**0.5),
        ("^", F(1, 2), F(1, 2), 0.5**0.5),
        ("^", F(4, 3), F(-3, 2), (4 / 3) ** -1.5),
        ("^", exactly("exp", 1), F(1, 2), math.exp(0.5)),
        ("^", 2, exactly("log", 3), 2 ** math.log(3)),
        ("log", F(1, 2), -math.log(2)),
        ("log_base", 9, 2, math.log2(9)),
        ("log_base", exactly("exp", 1), 2, 1 / math.log(2)),
        ("log_base", 2, exactly("exp", 1), math.log(2)),
        ("log_base", 2, 1 + F(1, 10**9), math.log(2) / math.log1p(1e-9)),
    ]:
        result = exactly(name, *operands)
        assert float(result) == pytest.approx(value, rel=1e-14)
        assert 0 < result.width < abs(value) * 1e-25


POLES = [
    ("/", 3, 0, INF),
    ("/", F(-1, 3), 0, -INF),
    ("/", 3, INF, 0),
    ("log", 0, -INF),
    ("log", INF, INF),
    ("log_base", 0, 3, -INF),
    ("log_base", 0, F(1, 3), INF),
    ("log_base", 3, 0, 0),
    ("log_base", F(3, 2), 1, INF),
    ("log_base", F(1, 3), 1, -INF),
    ("^", 0, F(-1, 2), INF),
    ("^", 0, INF, 0),
    ("^", F(3, 2), INF, INF),
    ("^", 1, INF, 1),
    ("^", F(2, 3), INF, 0),
    ("^", INF, -1, 0),
    ("^", INF, 0, 1),
    ("exp", -INF, 0),
    ("+", -INF, 7, -INF),
    ("*", -INF, -7, INF),
    ("floor", INF, INF),
    ("ceil", -INF, -INF),
    ("min", INF, 7, 7),
    ("max", F(1, 7), -INF, F(1, 7)),
]
NO_NUMBERS = [
    ("/", 0, 0),
    ("*", 0, INF),
    ("+", INF, -INF),
    ("log", -INF),
    ("log_base", 1, 1),
    ("log_base", -3, 1),
]


def test_a_pole_is_infinite_and_arithmetic_goes_on_from_there():
    for name, *operands, value in POLES:
        result = exactly(name, *operands)
        assert (result, type(result)) == (value, float if abs(value) == INF else F), name
        assert apply_to_floats(name, *map(float, operands)) == float(value)


def test_what_has_no_value_says_why():
    for name, *operands in NO_NUMBERS:
        assert message(ArithmeticError, exactly, name, *operands) == "it is not a number"
        assert math.isnan(apply_to_floats(name, *map(float, operands)))
    for name, *operands, cause in [
        ("^", F(-1, 2), INF, "it is not a number"),
        ("^", -8, F(1, 3), "it takes a root of a negative number"),
        ("^", -8, F(10**9, 3), "it takes a root of a negative number"),
        ("log", F(-1, 2), "it takes the logarithm of a negative number"),
        ("^", 0, Enclosure(0, 1), "0 and [0, 1] overlap"),
        ("exp", 10**6, "it is too large"),
    ]:
        assert message(ArithmeticError, exactly, name, *operands) == cause


def test_a_fraction_of_more_than_8192_bits_is_enclosed_to_192_bits():
    assert type(exactly("+", 2**8192 - 2, 1)) is F
    for long in (F(2**8192 + 1), F(1, 2**8192 + 1), F(-(3**6000), 5)):
        result = exactly("+", long, 0)
        assert long in result
        assert abs(long) / 2**193 < result.width < abs(long) / 2**191


def test_the_ends_of_an_enclosure_are_shortened_once_they_pass_384_bits():
    assert ends(exactly("+", Enclosure(0, 2**384 - 1), 0)) == (0, 2**384 - 1)
    assert ends(exactly("+", Enclosure(0, 2**384 + 1), 0)) == (0, 2**384 + 2**192)


def test_a_power_or_a_logarithm_is_exact_up_to_8192_bits():
    """The base has 16 bits, and 16 · 512 is 8192."""
    base = 2**16 - 1
    assert type(exactly("^", base, 512)) is type(exactly("log_base", base**512, base)) is F
    assert base**513 in exactly("^", base, 513)
    assert 513 in exactly("log_base", base**513, base)
    assert (-base) ** 513 in exactly("^", -base, 513)
    assert F(-1, 3) ** 9001 in exactly("^", F(-1, 3), 9001)


def test_sizes_past_two_to_the_32768_are_refused_or_enclosed_with_zero():
    assert 2**32768 in exactly("+", 2**32768, 0)
    assert message(OverflowError, exactly, "+", 2**32769, 0) == "it is too large"
    assert ends(exactly("exp", -(10**9))) == (0, F(1, 2**32768))


@pytest.mark.parametrize("step", [1, 500, 5000])
def test_shortened_values_still_enclose_the_truth(step):
    truth = F(999, 2000) ** step - F(1, 3) ** step
    value = enclose(Schedule("0.999^i * 2^-i - 3^-i")(step))
    assert truth in value
    assert value.width <= truth / 10**30


def test_floats_overflow_with_their_sign_and_keep_a_nan():
    assert apply_to_floats("exp", 1e3) == INF
    powers = [apply_to_floats("^", *pair) for pair in product((9.0, -9.0), (1e3, 1001.0))]
    assert powers == [INF, INF, INF, -INF]
    assert apply_to_floats("^", 0.0, 0.0) == 1
    assert apply_to_floats("^", 0.0, 0.5) == 0
    assert math.isnan(apply_to_floats("^", math.nan, 0.0))
    assert math.isnan(apply_to_floats("min", 1.0, math.nan))


def test_a_float_within_a_relative_two_to_the_minus_47_of_a_whole_number_is_that_number():
    assert apply_to_floats("floor", 1024 - 2.0**-38) == 1024
    assert apply_to_floats("floor", 1024 - 2.0**-36) == 1023
    assert apply_to_floats("ceil", 1024 + 2.0**-38) == 1024
    assert apply_to_floats("ceil", 1024 + 2.0**-36) == 1025
