"""Real numbers known only between exact bounds.

A comparison answers only when the bounds settle it, and raises `Undecided` otherwise.

>>> sqrt(2) * sqrt(2) < Fraction(201, 100)
True
>>> sqrt(Fraction(9, 4)) == Fraction(3, 2)
True
"""

import decimal
import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from learnlaws.spec.arguments import InputError, rational, shown

__all__ = ["Enclosure", "Undecided"]

DIGITS = 40
HIGHEST_ROOT = 12
"""A power with a larger denominator is taken through exp and log."""

Result = TypeVar("Result")

Enclosable: TypeAlias = "Enclosure | Fraction | int"


class Undecided(ArithmeticError):
    """The bounds overlap, so they do not settle the question."""


class Overlap(Undecided):
    """Two enclosures are too close to compare."""


def _operator(method: Callable[[Any, Any], Result]) -> Callable[[Any, Enclosable], Result]:
    """A method of two enclosures, which takes a number too and leaves anything else its turn."""

    def apply(self: "Enclosure", other: Enclosable) -> Any:
        is_number = isinstance(other, Enclosure | numbers.Real)
        return method(self, enclose(other)) if is_number else NotImplemented

    return apply


@dataclass(frozen=True, eq=False)
class Enclosure:
    """A real number between the exact bounds `lower` and `upper`."""

    lower: Fraction
    upper: Fraction

    def __post_init__(self) -> None:
        if not type(self.lower) is type(self.upper) is Fraction:  # or the arithmetic would round
            for end in ("lower", "upper"):
                object.__setattr__(self, end, rational(end, getattr(self, end)))
        if self.lower > self.upper:
            raise InputError(f"lower is above upper: {shown(self.lower)} > {shown(self.upper)}")

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower

    def widened(self, digits: int) -> "Enclosure":
        """With its bounds rounded outward, to so many significant digits."""
        return Enclosure(*map(Fraction, _decimals(self, digits)))

    def __contains__(self, number: Fraction | float) -> bool:
        return self.lower <= number <= self.upper

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    def __floor__(self) -> int:
        if math.floor(self.lower) != math.floor(self.upper):
            raise Undecided(f"{self} straddles an integer")
        return math.floor(self.lower)

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __str__(self) -> str:
        if not self.width:
            return str(self.lower)
        low, high = _decimals(self, digits=12)
        return f"[{low}, {high}]"

    @_operator
    def __add__(self, other: "Enclosure") -> "Enclosure":
        return Enclosure(self.lower + other.lower, self.upper + other.upper)

    @_operator
    def __mul__(self, other: "Enclosure") -> "Enclosure":
        corners = [a * b for a in (self.lower, self.upper) for b in (other.lower, other.upper)]
        return Enclosure(min(corners), max(corners))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Enclosure":
        return Enclosure(-self.upper, -self.lower)

    def __abs__(self) -> "Enclosure":
        return Enclosure(max(self.lower, -self.upper, Fraction(0)), max(-self.lower, self.upper))

    def __sub__(self, other: Enclosable) -> "Enclosure":
        return self + -other

    def __rsub__(self, other: Enclosable) -> "Enclosure":
        return -self + other

    def __pow__(self, exponent: int) -> "Enclosure":
        return power(self, exponent)

    @_operator
    def __truediv__(self, other: "Enclosure") -> "Enclosure":
        if 0 in other:
            raise Undecided(f"the divisor {other} may be 0")
        return self * Enclosure(1 / other.upper, 1 / other.lower)

    def __rtruediv__(self, other: Enclosable) -> "Enclosure":
        return enclose(other) / self

    @_operator
    def __lt__(self, other: "Enclosure") -> bool:
        if self.upper < other.lower or self.lower >= other.upper:
            return self.upper < other.lower
        raise Overlap(f"{self} and {other} overlap")

    @_operator
    def __gt__(self, other: "Enclosure") -> bool:
        return other < self

    @_operator
    def __le__(self, other: "Enclosure") -> bool:
        return not self > other

    @_operator
    def __ge__(self, other: "Enclosure") -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Enclosure | Fraction | int | float):
            return NotImplemented
        difference = self - enclose(other)
        if 0 in difference and difference.width:
            raise Overlap(f"{self} and {other} overlap")
        return 0 in difference

    def __bool__(self) -> bool:
        return self != 0


def enclose(number: "Enclosable | float") -> Enclosure:
    if isinstance(number, Enclosure):
        return number
    return Enclosure(Fraction(number), Fraction(number))


def sqrt(number: Enclosable) -> Enclosure:
    return power(number, Fraction(1, 2))


def power(base: Enclosable, exponent: Enclosable) -> Enclosure:
    """`base` to any power. It may be negative only if the exponent is an integer."""
    base = enclose(base)
    if isinstance(exponent, Enclosure) or exponent.denominator > HIGHEST_ROOT:
        if base != 0:
            return exp(exponent * log(base))
        if exponent > 0:
            return base
        raise Undecided(f"0 to the power {exponent} is not 0")
    if exponent < 0:
        return 1 / power(base, -exponent)
    times, degree = exponent.as_integer_ratio()
    base = base if times % 2 else abs(base)
    low, high = (_root(end**times, degree) for end in (base.lower, base.upper))
    return Enclosure(low.lower, high.upper)


def _root(number: Fraction, degree: int) -> Enclosure:
    """Exact when it is rational."""
    if degree == 1:
        return enclose(number)
    unit = number.denominator * 10**DIGITS
    scaled = number.numerator * unit**degree // number.denominator
    below = math.isqrt(scaled) if degree == 2 else whole_root(scaled, degree)
    return Enclosure(Fraction(below, unit), Fraction(below + (below**degree < scaled), unit))


def whole_root(number: int, degree: int) -> int:
    """The `degree`-th root rounded down, by Newton's method from above."""
    if degree >= number.bit_length():
        return min(number, 1)
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess


def exp(number: Enclosable) -> Enclosure:
    return _increasing(decimal.Context.exp, *_ends(number))


def log(number: Enclosable) -> Enclosure:
    return _increasing(decimal.Context.ln, *_ends(number))


def _ends(number: Enclosable) -> tuple[Fraction, Fraction]:
    return (enclosed := enclose(number)).lower, enclosed.upper


@lru_cache(maxsize=1 << 12)
def _increasing(
    function: Callable[[decimal.Context, decimal.Decimal], decimal.Decimal], *ends: Fraction
) -> Enclosure:
    """`decimal` rounds exp and ln correctly, so the neighbours of its answer bound the truth."""
    context, number = decimal.Context(prec=DIGITS, Emin=-9999, Emax=9999), Enclosure(*ends)
    try:
        low, high = (function(context, end) for end in _decimals(number, DIGITS))
    except decimal.Overflow:
        raise Undecided(f"exp({number}) is too large to enclose") from None
    if context.flags[decimal.Inexact]:
        low, high = context.next_minus(low), context.next_plus(high)
    return Enclosure(Fraction(low), Fraction(high))


def _decimals(number: Enclosure, digits: int) -> tuple[decimal.Decimal, decimal.Decimal]:
    down = decimal.Context(prec=digits, rounding=decimal.ROUND_FLOOR)
    up = decimal.Context(prec=digits, rounding=decimal.ROUND_CEILING)
    low, high = number.lower, number.upper
    return down.divide(low.numerator, low.denominator), up.divide(high.numerator, high.denominator)
