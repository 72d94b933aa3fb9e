"""Reads callers' numbers exactly, or refuses them in one line that names the argument."""

import numbers
import reprlib
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

Number: TypeAlias = int | float | Fraction


class InputError(ValueError):
    """A wrong call. The message names the argument and the cause."""


def shown(value: object) -> str:
    """A value as an error message quotes it: short, and on one line."""
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) >= 10**75:
        return "a number of more than 75 digits"
    text = str(value) if isinstance(value, numbers.Number) else reprlib.repr(value)
    return " ".join(text.split())


def rational(name: str, value: Any) -> Fraction:
    """A finite number, exactly: a float means its binary value."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal):
        if not hasattr(value, "as_integer_ratio"):  # such as sympy's Float
            kind = type(value).__name__
            raise InputError(f"{name} must be an int, a float or a Fraction, not of type {kind}")
        try:
            return Fraction(*value.as_integer_ratio())  # type: ignore[union-attr]
        except (ValueError, OverflowError):
            raise InputError(f"{name} must be finite, not {shown(value)}") from None
    raise InputError(f"{name} must be a number, not {shown(value)}")


def integer(name: str, value: Any, *, at_least: int | None = 0, at_most: int | None = None) -> int:
    number = rational(name, value)
    if isinstance(value, bool) or number.denominator != 1:
        raise InputError(f"{name} must be a whole number, not {shown(value)}")
    if at_least is not None and number < at_least:
        raise InputError(f"{name} must be at least {at_least:,}, not {shown(value)}")
    if at_most is not None and number > at_most:
        raise InputError(f"{name} must be at most {at_most:,}, not {shown(value)}")
    return int(number)


def positive(name: str, value: Any) -> Fraction:
    if (number := rational(name, value)) <= 0:
        raise InputError(f"{name} must be above 0, not {shown(value)}")
    return number


def non_negative(name: str, value: Any) -> Fraction:
    if (number := rational(name, value)) < 0:
        raise InputError(f"{name} must not be negative, not {shown(value)}")
    return number


def probability(name: str, value: Any) -> Fraction:
    if not 0 <= (number := rational(name, value)) <= 1:
        raise InputError(f"{name} must lie in [0, 1], not {shown(value)}")
    return number


def flag(name: str, value: Any) -> bool:
    """True or False, as Python's or numpy's. Anything else, such as "no", would count as true."""
    plain = value.item() if getattr(value, "shape", None) == () else value
    if not isinstance(plain, bool):
        raise InputError(f"{name} must be True or False, not {shown(value)}")
    return plain


def one_of(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}")
    return value
