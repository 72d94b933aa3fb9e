"""Solver terms that behave like exact numbers, or raise.

z3's own terms have traps for a spec: `if term == 0` takes the else branch, `/` on integers rounds,
and a fraction beside an integer term is truncated. So specs only ever see this wrapper.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.spec.logic import Value, choose, power
from learnlaws.spec.undefined import Undefined, first_undefined

Expression: TypeAlias = Any


UNDEFINED = "undefined!"
"""How the name of an undefined value starts. The rest of it is the cause."""


def expression(value: Value) -> Expression:
    if isinstance(value, Term):
        return value.expression
    if isinstance(value, int | Fraction):
        return _constant(value)
    if isinstance(value, Undefined):
        return built(z3.Int, UNDEFINED + value.cause).expression
    raise TypeError(f"a term combines only with integers, Fractions and terms, not {value!r}")


@lru_cache(maxsize=None, typed=True)
def _constant(value: int | Fraction) -> Expression:
    if isinstance(value, bool):
        return z3.BoolVal(value)
    return z3.IntVal(value) if isinstance(value, int) else z3.Q(value.numerator, value.denominator)


def condition(value: Value) -> Expression:
    if isinstance(value, Undefined):
        return expression(value) == 0
    if not isinstance(result := expression(value), z3.BoolRef):
        raise TypeError(f"expected a condition, not the number {value}")
    return result


def number(value: Value) -> Expression:
    return _number(expression(value))


def _number(node: Expression) -> Expression:
    if isinstance(node, z3.BoolRef):
        raise TypeError("expected a number, not a condition: use `indicator`")
    return node


def real(value: Value) -> Expression:
    return _real(expression(value))


@remembered
def _real(node: Expression) -> Expression:
    if z3.is_int_value(_number(node)):
        return z3.RealVal(node.as_long())
    return z3.ToReal(node) if z3.is_int(node) else node


def whole(value: Value) -> Expression:
    if _sort(result := number(value)) != z3.Z3_INT_SORT:
        raise TypeError(f"expected an integer, not {value}: use `floor`")
    return result


@remembered
def _sort(node: Expression) -> int:
    return int(node.sort_kind())


def alike(first: Value, second: Value) -> tuple[Expression, Expression]:
    """Both values in one sort."""
    left, right = expression(first), expression(second)
    if first_undefined(first, second) is not None and (z3.is_bool(left) or z3.is_bool(right)):
        return condition(first), condition(second)
    return (left, right) if _sort(left) == _sort(right) else (_real(left), _real(right))


@remembered
def built(build: Callable[..., Expression], *parts: Any) -> "Term":
    """The term `build(*parts)`. z3's Python layer is slow, and specs repeat themselves."""
    return Term(build(*parts))


def _binary(apply: Callable[[Any, Any], Any]) -> Callable[["Term", Value], Any]:
    return lambda self, other: built(apply, *map(_number, alike(self, other)))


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
        return built(operator.eq, *alike(self, other))

    def __ne__(self, other: Value) -> Any:
        return built(z3.Not, (self == other).expression)

    def __neg__(self) -> "Term":
        return built(operator.neg, number(self))

    def __abs__(self) -> Value:
        return choose(self >= 0, self, -self)

    def __pow__(self, exponent: int) -> Value:
        if not isinstance(exponent, int) or exponent < 0:  # on numbers, the result may be a float
            raise TypeError("`**` on a term takes a whole number from 0 up: use `power`")
        return power(self, exponent)

    def __truediv__(self, other: Value) -> NoReturn:
        raise TypeError("`/` on integers gives a float: use `divide`")

    __rtruediv__ = __truediv__

    def __xor__(self, other: Value) -> NoReturn:
        raise TypeError("`^`, `&` and `|` work on bits: use `power`, `all_of` and `any_of`")

    __rxor__ = __and__ = __rand__ = __or__ = __ror__ = __xor__

    def __float__(self) -> NoReturn:
        raise TypeError("a term is no float: use the functions of learnlaws.spec.logic")

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value: use the connectives of learnlaws.spec.logic")

    def __repr__(self) -> str:
        return str(self.expression)
