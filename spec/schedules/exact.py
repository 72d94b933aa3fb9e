"""A formula's exact value: a Fraction where that is plain to see, and otherwise an Enclosure.

A pole, such as 1/log(i) at i = 1, is the float ±inf. Where there is no value, or none can be
computed, an ArithmeticError says why. A rational formula also takes a solver's term for the step.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from learnlaws.spec import enclosure, logic
from learnlaws.spec.enclosure import Enclosure, Undecided, enclose, whole_root
from learnlaws.spec.logic import Value
from learnlaws.spec.schedules.floats import apply_to_floats
from learnlaws.spec.schedules.formula import Formula, Operator, evaluate

Real: TypeAlias = Fraction | Enclosure

# These bound the cost of each operation, so that no formula takes long.
MOST_BITS = 2**13  # a longer fraction is enclosed
KEPT_BITS = 192  # an enclosure's ends are rounded outwards to this precision
MOST_MAGNITUDE = 2**15  # a value above 2^this is refused, and one below 2^−this is enclosed with 0


def exact_value(formula: Formula, step: Value) -> Value:
    if logic.is_symbolic(step):
        return evaluate(formula, step, _whole_if_possible, _apply_to_terms)
    return evaluate(formula, Fraction(step), Fraction, apply_exactly)


def constant_value(formula: Formula) -> Value:
    """The exact value of a formula without the step in it."""
    return exact_value(formula, 1)


def apply_exactly(name: Operator, *operands: Value) -> Value:
    if _meets_infinity(name, operands):
        return _apply_at_infinity(name, operands)
    result = _OPERATIONS[name](*operands)
    if isinstance(result, Enclosure) and result.lower == result.upper:
        result = result.lower
    if _bits(result) <= (MOST_BITS if isinstance(result, Fraction) else 2 * KEPT_BITS):
        return result
    bounds = enclose(result)
    return Enclosure(_rounded_down(bounds.lower), -_rounded_down(-bounds.upper))


def _rounded_down(number: Fraction) -> Fraction:
    magnitude = number.numerator.bit_length() - number.denominator.bit_length()
    if magnitude > MOST_MAGNITUDE:
        raise OverflowError("it is too large")
    unit = Fraction(2) ** max(magnitude - KEPT_BITS, -MOST_MAGNITUDE)
    return number // unit * unit


def _meets_infinity(name: Operator, operands: tuple[Value, ...]) -> bool:
    if any(isinstance(operand, float) for operand in operands):
        return True
    match name:
        case "/" | "log":
            return not operands[-1]
        case "log_base":
            return not operands[0] or not operands[1] or operands[1] == 1
        case "^":
            return isinstance(operands[0], Fraction) and not operands[0] and operands[1] <= 0
    return False


def _apply_at_infinity(name: Operator, operands: tuple[Value, ...]) -> Value:
    def stand_in(number: Value) -> float:
        """Beside an infinity, all that matters is how a number compares with −1, 0 and 1."""
        if isinstance(number, float):
            return number
        size = abs(number)
        return (-1 if number < 0 else 1) * (2.0 if size > 1 else 1.0 if size == 1 else 0.5)

    floats = [stand_in(operand) if operand else 0.0 for operand in operands]
    result = apply_to_floats(name, *floats)
    if math.isnan(result) or (name == "^" and floats[0] < 0):
        raise ArithmeticError("it is not a number")
    if math.isinf(result):
        return result
    return operands[floats.index(result)] if name in ("min", "max") else Fraction(result)


def _bits(number: Real) -> int:
    ends = enclose(number).lower, enclose(number).upper
    return max(part.bit_length() for end in ends for part in end.as_integer_ratio())


def _power(base: Real, exponent: Real) -> Real:
    if isinstance(exponent, Fraction):
        if _bits(base) * abs(exponent.numerator) <= MOST_BITS:
            if exponent.denominator == 1:
                return _whole_power(base, exponent.numerator)
            if (root := _rational_root(base, exponent.denominator)) is not None:
                return root**exponent.numerator
        elif exponent.denominator == 1 and base < 0:
            return (-1 if exponent % 2 else 1) * _power(-base, exponent)
    if base < 0:
        raise ArithmeticError("it takes a root of a negative number")
    return _exp(exponent * _log(base)) if base else base


def _whole_power(base: Real, exponent: int) -> Real:
    if isinstance(base, Fraction):
        return base**exponent
    if exponent < 0:
        return 1 / _whole_power(base, -exponent)
    base = base if exponent % 2 else abs(base)
    return Enclosure(base.lower**exponent, base.upper**exponent)


def _rational_root(number: Real, degree: int) -> Fraction | None:
    if isinstance(number, Enclosure) or number < 0:
        return None
    root = Fraction(*(whole_root(part, degree) for part in number.as_integer_ratio()))
    return root if root**degree == number else None


def _exp(number: Real) -> Real:
    try:
        result = enclosure.exp(number)
    except enclosure.Undecided:
        raise OverflowError("it is too large") from None
    return Enclosure(max(result.lower, Fraction(0)), result.upper)


def _log(number: Real) -> Real:
    if not number > 0:
        raise ArithmeticError("it takes the logarithm of a negative number")
    return enclosure.log(number)


def _log_base(number: Real, base: Real) -> Real:
    quotient = _log(number) / _log(base)
    if isinstance(number, Fraction) and isinstance(base, Fraction):
        whole = round(enclose(quotient).lower)
        if _bits(base) * abs(whole) <= MOST_BITS and base**whole == number:
            return Fraction(whole)
    return quotient


def _on_each_end(increasing: Callable[..., Fraction | int], *operands: Real) -> Real:
    bounds = [enclose(operand) for operand in operands]
    lower = increasing(*(bound.lower for bound in bounds))
    upper = increasing(*(bound.upper for bound in bounds))
    return Enclosure(Fraction(lower), Fraction(upper))


_OPERATIONS: dict[Operator, Callable[..., Real]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "exp": _exp,
    "log": _log,
    "log_base": _log_base,
    "floor": partial(_on_each_end, math.floor),
    "ceil": partial(_on_each_end, math.ceil),
    "min": partial(_on_each_end, min),
    "max": partial(_on_each_end, max),
}


def _whole_if_possible(number: Fraction) -> Value:
    return number.numerator if number.denominator == 1 else number


def _apply_to_terms(name: Operator, *operands: Value) -> Value:
    if name not in _ON_TERMS or (name == "^" and not isinstance(operands[1], int)):
        raise Undecided("a solver takes only rational formulas")
    return _ON_TERMS[name](*operands)


def _power_of_term(base: Value, exponent: int) -> Value:
    power = logic.power(base, abs(exponent))
    return power if exponent >= 0 else logic.divide(1, power)


_ON_TERMS: dict[Operator, logic.Function] = {
    "+": operator.add,
    "*": operator.mul,
    "/": logic.divide,
    "^": _power_of_term,
    "floor": logic.floor,
    "ceil": lambda number: -logic.floor(-number),
    "min": logic.minimum,
    "max": logic.maximum,
}
