"""exp, log and roots; Taylor's formula; and subdivision."""

import math
from fractions import Fraction as F

import pytest

from learnlaws.proofs.kernel import Int, Real, Smt, Subdivision, Verdict, Witness, given
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import between, divide, exp, floor, log, maximum, power, sqrt, total
from learnlaws.spec.undefined import OutOfDomain
from tests.kernel.samples import assert_rejected, assert_unproved, judged
from tests.spec.messages import message, refusal


def test_a_rational_value_is_exact():
    values = exp(0), log(1), sqrt(F(9, 4)), power(8, F(-2, 3)), power(0, F(1, 2)), power(-2, F(2))
    assert values == (1, 0, F(3, 2), F(1, 4), 0, 4)


@pytest.mark.parametrize(
    ("value", "near"),
    [
        (exp(F(1, 3)), math.exp(1 / 3)),
        (log(sqrt(2)), math.log(2) / 2),
        (power(3, F(5, 7)), 3 ** (5 / 7)),
        (power(3, F(1, 97)), 3 ** (1 / 97)),
        (power(2, sqrt(2)), 2 ** math.sqrt(2)),
        ((1 - sqrt(2)) ** 3, (1 - math.sqrt(2)) ** 3),
        ((1 - sqrt(2)) ** 2, (1 - math.sqrt(2)) ** 2),
    ],
)
def test_an_irrational_value_is_closely_enclosed(value, near):
    assert 0 < value.width < F(1, 10**35)
    assert float(value) == pytest.approx(near, rel=1e-14)


@pytest.mark.parametrize(
    "value", [log(0), log(-1), sqrt(-1), power(-8, F(1, 3)), power(0, -F(1, 2))]
)
def test_outside_its_domain_it_is_undefined(value):
    assert "outside its domain" in message(OutOfDomain, bool, value + exp(1) > exp(1))


def test_a_float_and_a_huge_exponent_are_refused():
    assert "not a float" in message(TypeError, exp, 0.5)
    assert "too large" in message(Undecided, exp, 10**6)


def proof_of(truth, hypothesis=lambda x: True, steps=None):
    def statement(x: Real):
        return given(allowed=hypothesis(x)).then(truth(x))

    return judged(statement, Smt(steps=steps))


@pytest.mark.parametrize(
    "truth",
    [
        lambda x: between(F(693, 1000), log(2), F(694, 1000)),
        lambda x: sqrt(x * x) == abs(x),
        lambda x: power(abs(x), F(3, 2)) ** 2 == abs(x) ** 3,
        lambda x: power(1 + x * x, -F(1, 2)) <= 1,
        lambda x: log(1 + exp(x)) > 0,
        lambda x: power(2, x) > 0,
    ],
)
def test_signs_roots_and_constants_need_no_textbook(truth):
    assert proof_of(truth).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "falsehood",
    [
        lambda x: log(2) < F(693, 1000),
        lambda x: sqrt(x * x) == x,
        lambda x: exp(x) > 1 + x,
        lambda x: power(abs(x), abs(x)) > abs(x),
        lambda x: power(0, abs(x)) == 0,
    ],
)
def test_a_falsehood_about_them_is_not_proved(falsehood):
    assert proof_of(falsehood).verdict is Verdict.OPEN


def test_an_enclosure_refutes_only_where_it_settles_the_question():
    def statement(x: Real):
        return given().then(exp(log(x)) != x + F(1, 10**60))

    assert judged(statement, Witness(x=2)).verdict is Verdict.OPEN


def by_taylor(f, order=1, about=0):
    return lambda by, x: by.taylor(f, about, x, order)


def test_taylors_formula_bounds_a_function_by_its_remainder():
    def truth(x):
        return log(1 + x) >= x - F(1, 2) * x * x

    steps = by_taylor(lambda t: log(1 + t), 2)
    assert proof_of(truth, lambda x: x >= 0, steps).verdict is Verdict.PROVED
    assert_unproved(proof_of(truth, lambda x: x > -1, steps))


@pytest.mark.parametrize(
    "f",
    [
        abs,
        floor,
        lambda t: divide(1, t, 0),
        lambda t: sqrt(t + 1),
        lambda t: log(t * t),
        lambda t: total(0, floor(t), lambda i: t),
    ],
)
def test_taylors_formula_needs_a_function_that_is_smooth_between_the_points(f):
    assert_unproved(proof_of(lambda x: x == x, lambda x: x > 0, by_taylor(f, about=-1)), "smooth")


def test_taylors_formula_takes_the_branch_that_holds_throughout():
    steps = by_taylor(lambda t: maximum(t, 0) ** 2, 2)
    assert proof_of(lambda x: x >= 0, lambda x: x > 0, steps).verdict is Verdict.PROVED


def test_taylors_formula_has_an_order_from_one():
    assert_rejected(proof_of(lambda x: exp(x) == 1, steps=by_taylor(exp, 0)), "order")


def on_a_box(truth, box=(1, 9)):
    def statement(x: Real):
        return given(inside=between(1, x, 9)).then(truth(x))

    return judged(statement, Subdivision(x=box))


@pytest.mark.parametrize(
    "truth", [lambda x: 4 * log(x) <= 3 * sqrt(x), lambda x: abs(log(x) - 1) < F(5, 4)]
)
def test_subdivision_proves_an_inequality_with_room_to_spare(truth):
    assert on_a_box(truth).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "truth",
    [
        lambda x: 100 * log(x) <= 73 * sqrt(x),
        lambda x: abs(7 * x - 22) > 0,
        lambda x: abs(log(x) - 1) < F(119, 100),
    ],
)
def test_subdivision_does_not_prove_what_fails_on_a_sliver(truth):
    assert_unproved(on_a_box(truth), "do not settle")


def test_the_box_must_hold_all_that_meets_the_hypotheses():
    assert_unproved(on_a_box(lambda x: x < 6, box=(1, 5)))

    def whole(n: Int):
        return given().then(n == n)

    assert_rejected(judged(whole, Subdivision(n=(0, 1))), "must be Real")
    assert refusal(Subdivision, x=1) == "x must be a pair (low, high), not 1"
