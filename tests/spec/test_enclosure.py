import math
import operator
from fractions import Fraction as F
from itertools import combinations_with_replacement, product

import pytest

from learnlaws.spec.enclosure import (
    Enclosure,
    Undecided,
    enclose,
    exp,
    log,
    power,
    sqrt,
    whole_root,
)
from tests.spec.messages import message, refusal

INTERVALS = list(combinations_with_replacement([F(-3), F(-1, 2), F(0), F(1, 2), F(2)], 2))


def ends(enclosure):
    return enclosure.lower, enclosure.upper


def inside(interval):
    """Enough of its points to show every outcome: the ends, the middle, and 0."""
    low, high = interval
    return {low, (low + high) / 2, high, min(max(0, low), high)}


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_arithmetic_gives_the_tightest_bounds(operation):
    for first, second in product(INTERVALS, repeat=2):
        if operation is operator.truediv and 0 in inside(second):
            with pytest.raises(Undecided):
                Enclosure(*first) / Enclosure(*second)
            continue
        values = [operation(x, y) for x, y in product(first, second)]
        assert ends(operation(Enclosure(*first), Enclosure(*second))) == (min(values), max(values))


def test_a_plain_number_may_stand_on_either_side():
    x = Enclosure(1, 2)
    results = [x + 3, 3 + x, x - 3, 3 - x, x * 3, 3 * x, x / 4, 4 / x]
    expected = [(4, 5), (4, 5), (-2, -1), (1, 2), (3, 6), (3, 6), (0.25, 0.5), (2, 4)]
    assert list(map(ends, results)) == expected


@pytest.mark.parametrize("operation", [operator.neg, abs])
def test_signs(operation):
    for interval in INTERVALS:
        values = list(map(operation, inside(interval)))
        assert ends(operation(Enclosure(*interval))) == (min(values), max(values))


@pytest.mark.parametrize("name", ["lt", "le", "gt", "ge", "eq", "ne"])
def test_a_comparison_answers_just_when_every_pair_of_points_agrees(name):
    compare = getattr(operator, name)
    for first, second in product(INTERVALS, repeat=2):
        shared = {x for x in (*first, *second) if first[0] <= x <= first[1]}
        shared = {x for x in shared if second[0] <= x <= second[1]}
        truths = {compare(x, y) for x in {*first, *shared} for y in {*second, *shared}}
        if len(truths) == 1:
            assert {compare(Enclosure(*first), Enclosure(*second))} == truths
        else:
            with pytest.raises(Undecided):
                compare(Enclosure(*first), Enclosure(*second))


def test_it_equals_numbers_and_nothing_else():
    assert enclose(0.5) == 0.5
    assert enclose(2) == 2
    assert enclose(2) != "2"
    assert [bool(enclose(x)) for x in (-1, 0, 1)] == [True, False, True]


def test_an_operator_leaves_what_is_no_number_its_turn():
    class Other:
        def __radd__(self, _):
            return "its turn"

    assert enclose(2) + Other() == "its turn"


def test_what_is_undecided_says_why():
    x = Enclosure(-1, 2)
    assert message(Undecided, operator.lt, x, 1) == "[-1, 2] and 1 overlap"
    assert message(Undecided, operator.eq, x, 1) == "[-1, 2] and 1 overlap"
    assert message(Undecided, operator.truediv, 1, x) == "the divisor [-1, 2] may be 0"
    assert message(Undecided, math.floor, x) == "[-1, 2] straddles an integer"


def test_it_rounds_measures_and_holds_its_ends():
    x = Enclosure(1.25, 1.75)
    assert (math.floor(x), math.ceil(x), float(x), x.width) == (1, 2, 1.5, 0.5)
    assert [number in x for number in (1, 1.25, 1.75, 2)] == [False, True, True, False]


def test_its_ends_are_made_exact_and_must_be_in_order():
    for given in [(0.5, 1.0), (F(1, 2), 1), (0.5, F(1))]:
        assert list(map(type, ends(Enclosure(*given)))) == [F, F]
    assert refusal(Enclosure, 2, 1) == "lower is above upper: 2 > 1"
    assert refusal(Enclosure, 0, math.inf) == "upper must be finite, not inf"


def test_it_prints_twelve_digits_rounded_outwards():
    assert str(enclose(F(1, 3))) == "1/3"
    assert str(Enclosure(F(1, 6), F(1, 3))) == "[0.166666666666, 0.333333333334]"


def test_a_square_root_is_exact_or_within_forty_digits():
    assert ends(sqrt(Enclosure(F(4, 9), 25))) == (F(2, 3), 5)
    for square in (F(2), F(5, 3)):
        root = sqrt(square)
        assert root.lower**2 < square < root.upper**2
        assert root.width == F(1, square.denominator * 10**40)


def test_a_whole_root_is_rounded_down():
    for number, degree in product([*range(130), 3**40 - 1, 3**40], range(1, 9)):
        root = whole_root(number, degree)
        assert root**degree <= number < (root + 1) ** degree
    assert whole_root(2**64, 10**300) == 1


def exp_series(x):
    """For |x| ≤ 3, this is within 1e-60 of e^x."""
    return sum(x**j / math.factorial(j) for j in range(70))


@pytest.mark.parametrize("x", [F(1, 3), F(1), F(-5, 2), F(3)])
def test_exp_and_log_are_enclosed_within_forty_digits(x):
    truth = exp_series(x)
    assert truth in exp(x)
    assert x in log(Enclosure(truth - F(1, 10**60), truth + F(1, 10**60)))
    assert exp(x).width < truth / 10**38
    assert log(truth).width < F(1, 10**38)


def test_exp_and_log_are_exact_where_they_are_rational():
    assert (ends(exp(0)), ends(log(1))) == ((1, 1), (0, 0))


def test_exp_and_log_follow_both_ends():
    assert list(map(float, ends(exp(Enclosure(1, 2))))) == pytest.approx([math.e, math.e**2])
    assert list(map(float, ends(log(Enclosure(2, 4))))) == pytest.approx([math.log(2), math.log(4)])


def test_exp_keeps_to_exponents_of_four_digits():
    """e^23025 is 4.3e9999. Below 1e-9999, the forty digits run out one by one."""
    assert exp(23025).upper < 10**10000
    assert exp(-(10**6)).upper == F(1, 10 ** (9999 + 39))
    with pytest.raises(ArithmeticError):
        exp(23026)


def test_it_widens_outwards_to_so_many_digits():
    assert ends(Enclosure(F(-1, 3), F(200, 3)).widened(2)) == (F(-34, 100), 67)


def test_whole_powers_and_rational_roots_are_exact():
    across = Enclosure(-2, 3)
    assert [ends(across**n) for n in range(4)] == [(1, 1), (-2, 3), (0, 9), (-8, 27)]
    assert ends(Enclosure(2, 4) ** -2) == (F(1, 16), F(1, 4))
    assert ends(power(F(8, 27), F(-2, 3))) == (F(9, 4), F(9, 4))
    assert ends(power(2**12, F(1, 12))) == (2, 2)


def test_other_powers_are_enclosed():
    for base, exponent, value in [(2**13, F(2, 13), 4), (9, enclose(F(1, 2)), 3), (0, sqrt(2), 0)]:
        assert value in power(base, exponent)
        assert power(base, exponent).width < 1e-35
    assert power(0, F(1, 13)) == 0
    assert message(Undecided, power, 0, enclose(0)) == "0 to the power 0 is not 0"
