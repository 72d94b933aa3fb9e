"""Solver terms that behave like exact numbers, or raise.

z3's own terms have traps for a spec: `if term == 0` takes the else branch, `/` on integers rounds,
and a fraction beside an integer term is truncated. So specs only ever see this wrapper.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

import z3

from learnlaws.spec.logic import Value, choose, power

Expression: TypeAlias = Any


def expression(value: Value) -> Expression:
    if isinstance(value, Term):
        return value.expression
    if isinstance(value, bool):
        return z3.BoolVal(value)
    if isinstance(value, int):
        return z3.IntVal(value)
    if isinstance(value, Fraction):
        return z3.Q(value.numerator, value.denominator)
    raise TypeError(f"a term combines only with integers, Fractions and terms, not {value!r}")


def condition(value: Value) -> Expression:
    if not z3.is_bool(result := expression(value)):
        raise TypeError(f"expected a condition, not the number {value}")
    return result


def number(value: Value) -> Expression:
    if z3.is_bool(result := expression(value)):
        raise TypeError("expected a number, not a condition: use `indicator`")
    return result


def real(value: Value) -> Expression:
    result = number(value)
    if z3.is_int_value(result):
        return z3.RealVal(result.as_long())
    return z3.ToReal(result) if z3.is_int(result) else result


def whole(value: Value) -> Expression:
    if not z3.is_int(result := number(value)):
        raise TypeError(f"expected an integer, not {value}: use `floor`")
    return result


def alike(first: Value, second: Value) -> tuple[Expression, Expression]:
    """Both values in one sort."""
    left, right = expression(first), expression(second)
    return (left, right) if left.sort() == right.sort() else (real(first), real(second))


def _binary(apply: Callable[[Any, Any], Any]) -> Callable[["Term", Value], Any]:
    def method(self: "Term", other: Value) -> "Term":
        return Term(apply(*alike(Term(number(self)), Term(number(other)))))

    return method


class Term:
    """A number or a condition that depends on a statement's variables."""

    def __init__(self, wrapped: Expression) -> None:
        self.expression = wrapped

    __add__ = _binary(operator.add)
    __sub__ = _binary(operator.sub)
    __mul__ = _binary(operator.mul)
    __radd__ = _binary(lambda self, other: other + self)
    __rsub__ = _binary(lambda self, other: other - self)
    __rmul__ = _binary(lambda self, other: other * self)
    __lt__ = _binary(operator.lt)
    __le__ = _binary(operator.le)
    __gt__ = _binary(operator.gt)
    __ge__ = _binary(operator.ge)

    def __eq__(self, other: Value) -> Any:
        return Term(operator.eq(*alike(self, other)))

    def __ne__(self, other: Value) -> Any:
        return Term(z3.Not((self == other).expression))

    def __neg__(self) -> "Term":
        return Term(-number(self))

    def __abs__(self) -> Value:
        return choose(self >= 0, self, -self)

    def __pow__(self, exponent: int) -> Value:
        if not isinstance(exponent, int) or exponent < 0:
            raise TypeError("`**` on a term takes a whole number from 0 up: use `power`")
        return power(self, exponent)

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value: use the connectives of learnlaws.spec.logic")

    def __repr__(self) -> str:
        return str(self.expression)
