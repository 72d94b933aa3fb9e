"""A formula's value in floating point. As in IEEE 754, 1/0 is infinite and 0/0 is NaN."""

import math
import operator
from collections.abc import Callable

from learnlaws.spec.schedules.formula import Formula, Operator, evaluate

WHOLE_TOLERANCE = 2.0**-47
"""`floor` and `ceil` take a float this near a whole number, relatively, to be that number:
64 ** (1 / 3) is 3.9999999999999996."""


def float_value(formula: Formula, step: float) -> float:
    return evaluate(formula, step, float, apply_to_floats)


def apply_to_floats(name: Operator, *operands: float) -> float:
    if any(map(math.isnan, operands)):
        return math.nan
    try:
        return _OPERATIONS[name](*operands)
    except ValueError:
        return math.nan


def _divide(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else numerator * math.inf


def _power(base: float, exponent: float) -> float:
    if base == 0 and exponent < 0:
        return math.inf
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.pow(math.copysign(1, base), exponent) * math.inf


def _exp(number: float) -> float:
    try:
        return math.exp(number)
    except OverflowError:
        return math.inf


def _log(number: float) -> float:
    return math.log(number) if number else -math.inf


def _floor(number: float) -> float:
    if math.isinf(number):
        return number
    is_whole = abs(number - round(number)) <= WHOLE_TOLERANCE * abs(number)
    return float(round(number) if is_whole else math.floor(number))


_OPERATIONS: dict[Operator, Callable[..., float]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "exp": _exp,
    "log": _log,
    "log_base": lambda number, base: _divide(_log(number), _log(base)),
    "floor": _floor,
    "ceil": lambda number: -_floor(-number),
    "min": min,
    "max": max,
}
