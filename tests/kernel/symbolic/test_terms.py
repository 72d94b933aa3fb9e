"""A term behaves like an exact number, or raises."""

import math
import operator
from fractions import Fraction

import pytest

from learnlaws.proofs.kernel.symbolic import terms
from learnlaws.proofs.kernel.symbolic.terms import condition, expression
from learnlaws.spec.logic import all_of
from learnlaws.spec.undefined import Undefined
from tests.kernel.samples import M, N, X, is_same, is_valid
from tests.spec.messages import message

HALF = Fraction(1, 2)


def test_values_become_constants_of_their_own_sort():
    constants = [expression(value).sexpr() for value in (True, 1, Fraction(1), HALF)]
    assert constants == ["true", "1", "1.0", "(/ 1.0 2.0)"]


def test_an_integer_is_widened_and_a_fraction_is_never_truncated():
    assert [terms.real(value).sexpr() for value in (2, N, X)] == ["2.0", "(to_real n)", "x"]
    assert expression(N + HALF).sexpr() == "(+ (to_real n) (/ 1.0 2.0))"
    assert expression(N + 2).sexpr() == "(+ n 2)"


@pytest.mark.parametrize("name", ["add", "sub", "mul", "lt", "le", "gt", "ge", "eq", "ne"])
def test_an_operator_means_the_same_on_terms(name):
    apply = getattr(operator, name)
    for other in (2, 3, Fraction(7, 2)):
        assert is_valid(apply(N, other) == apply(3, other), N == 3)
        assert is_valid(apply(other, N) == apply(other, 3), N == 3)


def test_signs_and_powers():
    for x in (-2, 0, HALF):
        agree = all_of(-x == -X, abs(X) == abs(x), x == X**1, x**3 == X**3, X**0 == 1)
        assert is_valid(agree, x == X)


def test_an_operator_can_be_defined_for_terms():
    subtract = terms._binary(operator.sub)
    assert is_same(subtract(N, X), N - X)
    assert message(TypeError, subtract, N > 0, N > 1).startswith("expected a number")


NO_BITS = "`^`, `&` and `|` work on bits: use `power`, `all_of` and `any_of`"
NO_NUMBER = "expected a number, not a condition: use `indicator`"
NO_POWER = "`**` on a term takes a whole number from 0 up: use `power`"
NO_QUOTIENT = "`/` on integers gives a float: use `divide`"
NO_TERM = "a term combines only with integers, Fractions and terms, not "


@pytest.mark.parametrize(
    ("slip", "error", "text"),
    [
        (lambda: N + 0.5, TypeError, NO_TERM + "0.5"),
        (lambda: N == "1", TypeError, NO_TERM + "'1'"),
        (lambda: N / 2, TypeError, NO_QUOTIENT),
        (lambda: 2 / N, TypeError, NO_QUOTIENT),
        (lambda: N / X, TypeError, NO_QUOTIENT),
        (lambda: N ^ 2, TypeError, NO_BITS),
        (lambda: True & (N > 0), TypeError, NO_BITS),
        (lambda: N**-1, TypeError, NO_POWER),
        (lambda: N**M, TypeError, NO_POWER),
        (lambda: (N > 0) + 1, TypeError, NO_NUMBER),
        (lambda: (N > 0) * (N > 1), TypeError, NO_NUMBER),
        (lambda: -(N > 0), TypeError, NO_NUMBER),
        (lambda: condition(N), TypeError, "expected a condition, not the number n"),
        (lambda: terms.whole(X), TypeError, "expected an integer, not x: use `floor`"),
        (
            lambda: math.sqrt(N),
            TypeError,
            "a term is no float: use the functions of learnlaws.spec.logic",
        ),
        (
            lambda: N > 0 or N < 1,
            TypeError,
            "a term has no truth value: use the connectives of learnlaws.spec.logic",
        ),
    ],
)
def test_python_that_would_misread_a_term_raises(slip, error, text):
    with pytest.raises(TypeError) as raised:
        slip()
    assert (raised.type, str(raised.value)) == (error, text)


def test_an_undefined_value_takes_the_sort_of_what_is_beside_it():
    for other, sort in ((N > 0, "Bool"), (N, "Int"), (X, "Real")):
        for pair in ((other, Undefined("why")), (Undefined("why"), other)):
            assert [str(each.sort()) for each in terms.alike(*pair)] == [sort, sort]
    assert is_valid(condition(Undefined("why")), expression(Undefined("why")) == 0)
    assert message(TypeError, terms.alike, N > 0, N) == NO_NUMBER
