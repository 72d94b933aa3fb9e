import math
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

from learnlaws.spec.arguments import (
    flag,
    integer,
    non_negative,
    one_of,
    positive,
    probability,
    rational,
    shown,
)
from tests.spec.messages import Opaque, refusal


class TwoLines:
    def __repr__(self):
        return "two\n   lines"


def test_a_value_is_quoted_briefly_and_on_one_line():
    assert [shown(value) for value in (F(1, 3), 0.5, "a", None)] == ["1/3", "0.5", "'a'", "None"]
    assert shown(TwoLines()) == "two lines"
    assert len(shown("a" * 999)) < 40


def test_a_long_number_is_described_and_not_spelled_out():
    assert shown(10**75 - 1) == "9" * 75
    for long in (10**75, -(10**75), F(1, 10**75), F(10**5000, 3)):
        assert shown(long) == "a number of more than 75 digits"


def test_a_number_is_read_exactly():
    assert rational("x", 0.1) == F(3602879701896397, 2**55)
    assert rational("x", Decimal("0.1")) == F(1, 10)
    assert rational("x", F(-2, 3)) == F(-2, 3)
    assert type(rational("x", 3)) is F


def test_each_range_holds_its_ends():
    assert [integer("x", value) for value in (0, 2.0, F(6, 2), 10**30)] == [0, 2, 3, 10**30]
    assert type(integer("x", 2.0)) is int
    assert integer("x", -5, at_least=None) == -5
    assert integer("x", 3, at_least=3, at_most=3) == 3
    assert positive("x", F(1, 9)) == F(1, 9)
    assert non_negative("x", 0) == 0
    assert [probability("x", value) for value in (0, 0.25, 1)] == [0, F(1, 4), 1]
    assert one_of("x", "b", ("a", "b")) == "b"


@pytest.mark.parametrize("read", [rational, integer, positive, non_negative, probability])
def test_every_reader_refuses_what_is_no_finite_number(read):
    assert refusal(read, "x", "1") == "x must be a number, not '1'"
    assert refusal(read, "x", 1j) == "x must be a number, not 1j"
    assert refusal(read, "x", math.inf) == "x must be finite, not inf"
    assert refusal(read, "x", math.nan) == "x must be finite, not nan"


def test_a_refusal_names_the_argument_the_rule_and_the_value():
    assert refusal(integer, "x", 1.5) == "x must be a whole number, not 1.5"
    assert refusal(integer, "x", True) == "x must be a whole number, not True"
    assert refusal(integer, "x", -1) == "x must be at least 0, not -1"
    assert refusal(integer, "x", 999, at_least=1000) == "x must be at least 1,000, not 999"
    assert refusal(integer, "x", 1001, at_most=1000) == "x must be at most 1,000, not 1001"
    assert refusal(positive, "x", 0) == "x must be above 0, not 0"
    assert refusal(non_negative, "x", -0.5) == "x must not be negative, not -0.5"
    assert refusal(probability, "x", -0.5) == "x must lie in [0, 1], not -0.5"
    assert refusal(probability, "x", 1.5) == "x must lie in [0, 1], not 1.5"
    assert refusal(one_of, "x", "c", ("a", "b")) == "x must be one of a, b, not 'c'"
    assert refusal(one_of, "x", ["a"], ("a", "b")) == "x must be one of a, b, not ['a']"


def test_a_flag_is_true_or_false_and_nothing_else():
    assert flag("x", True) is flag("x", np.True_) is True
    assert flag("x", False) is flag("x", np.False_) is False
    for wrong in ("no", 1, None, np.int64(0), np.array([True])):
        assert refusal(flag, "x", wrong) == f"x must be True or False, not {shown(wrong)}"


def test_a_real_number_that_cannot_be_read_exactly_is_refused():
    assert refusal(rational, "x", Opaque()) == (
        "x must be an int, a float or a Fraction, not of type Opaque"
    )
