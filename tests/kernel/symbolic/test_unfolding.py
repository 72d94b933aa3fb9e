"""What the solver is told of exp, log and powers allows their true values, and few others."""

import math
from fractions import Fraction as F

import pytest

from learnlaws.proofs.kernel.statements import on_terms
from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.terms import Term, expression, real
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.spec.logic import between, exp, log, power, sqrt, total
from tests.kernel.samples import N, X, Y, is_valid

VALUES = [-2, F(-1, 2), 0, F(1, 2), 1, F(3, 2), 2]


@pytest.fixture(autouse=True)
def as_in_a_derivation():
    with on_terms():
        yield


def known(term, depth=1):
    return unfoldings([expression(term)], depth)


def allowed(term, *facts, depth=1):
    return [v for v in VALUES if not is_valid(term != v, *facts, *known(term, depth))]


def test_exp_is_positive_and_passes_one_at_zero():
    found = [allowed(exp(X), x == X) for x in (F(-1, 2), 0, F(1, 2))]
    assert found == [[F(1, 2)], [1], [F(3, 2), 2]]


def test_log_changes_sign_at_one_and_is_anything_outside_its_domain():
    found = [allowed(log(X), x == X) for x in (0, F(1, 2), 1, F(3, 2))]
    assert found == [VALUES, VALUES[:2], [0], VALUES[3:]]


@pytest.mark.parametrize(
    ("base", "exponent", "values"),
    [
        (4, F(1, 2), [2]),
        (F(1, 4), F(1, 2), [F(1, 2)]),
        (F(1, 4), F(-1, 2), [2]),
        (0, F(1, 2), [0]),
        (0, F(-1, 2), VALUES),
        (-4, F(1, 2), VALUES),
    ],
)
def test_a_root_is_the_positive_solution_of_its_equation(base, exponent, values):
    assert allowed(power(X, exponent), base == X) == values


def test_a_power_is_an_equation_up_to_the_twelfth_root_and_then_goes_by_exp_and_log():
    def is_by_exp(exponent):
        return "exp!" in known(power(X, exponent))[0].sexpr()

    assert not any(map(is_by_exp, (F(1, 12), F(12, 5), F(-12, 5))))
    assert all(map(is_by_exp, (F(1, 13), F(13, 2), F(-13, 2), Y)))
    assert is_valid(power(X, Y) == exp(Y * log(X)), X > 0, *known(power(X, Y)))
    assert [allowed(power(X, Y), X == 0, y == Y) for y in (0, F(1, 2), 1)] == [[1], [0], [0]]


@pytest.mark.parametrize(
    ("base", "exponent", "value"),
    [(-2, 0, 1), (-2, 1, -2), (2, -1, F(1, 2)), (1, -1, 1), (0, 0, 1), (0, 1, 0), (0, -1, 0)],
)
def test_a_whole_power_unfolds_towards_zero_from_either_side(base, exponent, value):
    assert allowed(power(X, N), base == X, exponent == N, depth=2) == [value]


@pytest.mark.parametrize(
    ("constant", "near"),
    [
        (lambda: log(2), math.log(2)),
        (lambda: log(F(1, 2)), -math.log(2)),
        (lambda: exp(F(-1, 3)), math.exp(-1 / 3)),
        (lambda: power(2, F(1, 13)), 2 ** (1 / 13)),
    ],
)
def test_a_constant_is_bounded_to_twelve_digits(constant, near):
    term, near = constant(), F(near)
    assert is_valid(between(near - F(1, 10**11), term, near + F(1, 10**11)), *known(term))
    assert not is_valid(term != near, *known(term))


def test_a_rational_constant_keeps_its_value():
    assert (allowed(sqrt(4)), allowed(exp(0)), allowed(log(1))) == ([2], [1], [0])


def test_a_constant_that_cannot_be_enclosed_has_only_its_sign():
    assert allowed(exp(10**6)) == [F(3, 2), 2]
    assert allowed(Term(symbols.elementary(log, real(0)))) == VALUES


def test_only_the_kinds_that_are_asked_for_are_unfolded():
    formula = expression(exp(X) + power(X, N) + total(0, N, abs))
    assert len(unfoldings([formula], 1)) == 3
    assert len(unfoldings([formula], 3, (symbols.Elementary,))) == 1
