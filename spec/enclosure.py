"""Real numbers known only between exact bounds.

A comparison answers only when the bounds settle it, and raises `Undecided` otherwise.

>>> sqrt(2) * sqrt(2) < Fraction(201, 100)
True
>>> sqrt(Fraction(9, 4)) == Fraction(3, 2)
True
"""

import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from learnlaws.spec.arguments import InputError, rational, shown

__all__ = ["Enclosure", "Undecided"]

DIGITS = 40

Enclosable: TypeAlias = "Enclosure | Fraction | int"


class Undecided(ArithmeticError):
    """The bounds overlap, so they do not settle the question."""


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

    def __add__(self, other: Enclosable) -> "Enclosure":
        other = enclose(other)
        return Enclosure(self.lower + other.lower, self.upper + other.upper)

    def __mul__(self, other: Enclosable) -> "Enclosure":
        other = enclose(other)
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

    def __truediv__(self, other: Enclosable) -> "Enclosure":
        other = enclose(other)
        if 0 in other:
            raise Undecided(f"the divisor {other} may be 0")
        return self * Enclosure(1 / other.upper, 1 / other.lower)

    def __rtruediv__(self, other: Enclosable) -> "Enclosure":
        return enclose(other) / self

    def __lt__(self, other: Enclosable) -> bool:
        other = enclose(other)
        if self.upper < other.lower or self.lower >= other.upper:
            return self.upper < other.lower
        raise Undecided(f"{self} and {other} overlap")

    def __gt__(self, other: Enclosable) -> bool:
        return enclose(other) < self

    def __le__(self, other: Enclosable) -> bool:
        return not self > other

    def __ge__(self, other: Enclosable) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Enclosure | Fraction | int | float):
            return NotImplemented
        difference = self - enclose(other)
        if 0 in difference and difference.width:
            raise Undecided(f"{self} and {other} overlap")
        return 0 in difference

    def __bool__(self) -> bool:
        return self != 0


def enclose(number: "Enclosable | float") -> Enclosure:
    if isinstance(number, Enclosure):
        return number
    return Enclosure(Fraction(number), Fraction(number))


def sqrt(number: Enclosable) -> Enclosure:
    """The square root: exact when it is rational."""

    def root(square: Fraction) -> Enclosure:
        scaled = square.numerator * square.denominator * 100**DIGITS
        below, unit = math.isqrt(scaled), square.denominator * 10**DIGITS
        return Enclosure(Fraction(below, unit), Fraction(below + (below**2 < scaled), unit))

    number = enclose(number)
    return Enclosure(root(number.lower).lower, root(number.upper).upper)


def whole_root(number: int, degree: int) -> int:
    """The `degree`-th root rounded down, by Newton's method from above."""
    if degree >= number.bit_length():
        return min(number, 1)
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess


def exp(number: Enclosable) -> Enclosure:
    return _increasing(decimal.Context.exp, enclose(number))


def log(number: Enclosable) -> Enclosure:
    return _increasing(decimal.Context.ln, enclose(number))


def _increasing(
    function: Callable[[decimal.Context, decimal.Decimal], decimal.Decimal], number: Enclosure
) -> Enclosure:
    """`decimal` rounds exp and ln correctly, so the neighbours of its answer bound the truth."""
    context = decimal.Context(prec=DIGITS, Emin=-9999, Emax=9999)
    low, high = (function(context, end) for end in _decimals(number, DIGITS))
    if context.flags[decimal.Inexact]:
        low, high = context.next_minus(low), context.next_plus(high)
    return Enclosure(Fraction(low), Fraction(high))


def _decimals(number: Enclosure, digits: int) -> tuple[decimal.Decimal, decimal.Decimal]:
    down = decimal.Context(prec=digits, rounding=decimal.ROUND_FLOOR)
    up = decimal.Context(prec=digits, rounding=decimal.ROUND_CEILING)
    low, high = number.lower, number.upper
    return down.divide(low.numerator, low.denominator), up.divide(high.numerator, high.denominator)
