"""Numbers and sizes as people type them."""

from fractions import Fraction

from learnlaws.spec.arguments import InputError, integer, rational, shown
from learnlaws.spec.schedules.parsing import NotAFormula, parse


def read_number(name: str, value: object) -> Fraction:
    """A rational number, exactly, from a number or from text.

    >>> read_number("eta", "1/3"), read_number("eta", "0.1")
    (Fraction(1, 3), Fraction(1, 10))
    """
    if not isinstance(value, str):
        return rational(name, value)
    try:
        formula = parse(name, value)
    except NotAFormula:
        if value.strip().lower().lstrip("+-") in ("nan", "inf", "infinity"):
            raise InputError(f"{name} must be finite, not {value.strip()}") from None
        wanted = "a number, such as 5, 0.2, 1/3 or 1e6"
        raise InputError(f"{name} must be {wanted}, not {shown(value)}") from None
    if not isinstance(formula, Fraction):
        raise InputError(f"{name} must be a rational number, not {shown(value)}")
    return formula


def read_size(name: str, value: object, *, at_least: int = 1, at_most: int | None = None) -> int:
    """A whole number, from a number or from text.

    >>> {read_size("n", size) for size in ("1e6", "10**6", "1_000_000", 1e6)}
    {1000000}
    """
    number = read_number(name, value) if isinstance(value, str) else value
    return integer(name, number, at_least=at_least, at_most=at_most)
