"""Taylor's formula, against derivatives taken on paper."""

import math
from fractions import Fraction as F

import pytest

from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.statements import on_terms
from learnlaws.proofs.kernel.symbolic.calculus import Translation, expansion
from learnlaws.proofs.kernel.symbolic.evaluation import Evaluation, Sample
from learnlaws.spec.logic import divide, exp, floor, log, power, sqrt
from tests.kernel.samples import N, X, Y, is_valid

A, B = REAL.variable("a"), REAL.variable("b")


def expanded(f, order=1, holds=lambda side: is_valid(side, X > 0)):
    with on_terms():
        return expansion(f(X), X, A, B, order, holds)


def sides(equation):
    """From a = 1 to b = 4, with the remainder at 2."""
    with (sample := Sample(0, (), 1000)).in_use():
        evaluate = Evaluation({"a": 1, "x": 2, "b": 4, "y": F(-5, 2), "n": 3}, sample)
        return [float(evaluate(side)) for side in equation.expression.children()]


@pytest.mark.parametrize(
    ("order", "polynomial"), [(1, 1 + 12 * 3), (2, 1 + 3 * 3 + 6 * 9), (3, 64), (4, 64)]
)
def test_the_last_derivative_is_taken_at_the_point_between(order, polynomial):
    assert sides(expanded(lambda t: t**3, order)) == [64, polynomial]


@pytest.mark.parametrize(
    ("f", "plain", "slope"),
    [
        (lambda t: exp(-t) * exp(-t), lambda t: math.exp(-2 * t), -2 * math.exp(-4)),
        (lambda t: t * log(t), lambda t: t * math.log(t), math.log(2) + 1),
        (sqrt, math.sqrt, 8**-0.5),
        (lambda t: divide(1, t), lambda t: 1 / t, -1 / 4),
        (lambda t: power(t, N), lambda t: t**3, 12),
        (lambda t: abs(t) - abs(-t) * F(1, 3), lambda t: 2 * t / 3, 2 / 3),
        (lambda t: t * abs(Y) + floor(Y) + log(abs(Y)), lambda t: 2.5 * t - 3 + math.log(2.5), 2.5),
    ],
)
def test_the_mean_value_theorem_has_the_functions_derivative(f, plain, slope):
    assert sides(expanded(f)) == pytest.approx([plain(4), plain(1) + 3 * slope], rel=1e-7)


@pytest.mark.parametrize("f", [log, sqrt, lambda t: divide(1, t), lambda t: power(t, N)])
def test_a_function_is_not_smooth_where_its_argument_may_be_zero(f):
    assert expanded(f, holds=lambda side: is_valid(side, X >= 0)) is None


def test_numbers_are_numbers_to_sympy():
    sympy_of = Translation(None)
    assert sympy_of((2 * N - N - N).expression) == sympy_of((X * F(1, 2) * 2 - X).expression) == 0
    assert sympy_of(exp(X).expression).is_Symbol


def test_exp_needs_no_side_condition_and_floor_meets_none():
    assert expanded(exp, holds=lambda _: False) is not None
    assert expanded(lambda t: floor(t) + t, holds=lambda _: True) is None
