"""Whether a formula plainly never rises from some step on, by the rules for composing functions."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from learnlaws.spec.schedules.exact import constant_value, exact_value
from learnlaws.spec.schedules.formula import STEP, Formula, Node, is_constant


@dataclass(frozen=True)
class _Shape:
    """What is certain at every step from the start on. A False says nothing."""

    never_falls: bool = False
    never_rises: bool = False
    positive: bool = False

    def flipped(self, *, positive: bool = False) -> "_Shape":
        return _Shape(self.never_rises, self.never_falls, positive)


def plainly_never_rises(formula: Formula, start: int) -> bool:
    """True only if the formula is finite and non-increasing on all the steps from `start` on."""
    try:
        return _shape(formula, start).never_rises
    except ArithmeticError:
        return False


@lru_cache  # a rewritten node asks for its operands again: twice the work at each depth
def _shape(formula: Formula, start: int) -> _Shape:
    first = exact_value(formula, start)
    if isinstance(first, float):
        return _Shape()  # a pole
    if isinstance(formula, Fraction) or is_constant(formula):
        return _Shape(True, True, first > 0)
    shape = _composed(formula, start)
    positive = shape.positive or (shape.never_falls and first > 0)
    return _Shape(shape.never_falls, shape.never_rises, positive)


def _composed(node: Node, start: int) -> _Shape:
    if node == STEP:
        return _Shape(never_falls=True)
    shapes = [_shape(operand, start) for operand in node.operands]
    first, last = shapes[0], shapes[-1]
    positive = first.positive and last.positive
    match node.operator, node.operands:
        case "+" | "min" | "ceil", _:
            return _together(first, last, positive)
        case "max", _:
            return _together(first, last, first.positive or last.positive)
        case "exp", _:
            return _together(first, first, True)
        case "floor", _:
            return _together(first, first, False)
        case "log", _ if positive:
            return _together(first, first, False)
        case "log_base", (number, base):
            return _composed(Node("/", (Node("log", (number,)), Node("log", (base,)))), start)
        case "*", (factor, _) if is_constant(factor):
            return _scaled(last, factor)
        case "*" | "/", (_, factor) if is_constant(factor):
            return _scaled(first, factor)
        case "*", _ if positive:
            return _together(first, last, True)
        case "/", _ if positive:
            return _together(first, last.flipped(), True)
        case "^", (_, exponent) if first.positive and is_constant(exponent):
            return first if last.positive else first.flipped(positive=True)
        case "^", (base, exponent) if first.positive:
            return _composed(Node("exp", (Node("*", (exponent, Node("log", (base,)))),)), start)
    return _Shape()


def _together(first: _Shape, second: _Shape, positive: bool) -> _Shape:
    """The shape of a function that never falls when either operand rises."""
    return _Shape(
        first.never_falls and second.never_falls, first.never_rises and second.never_rises, positive
    )


def _scaled(shape: _Shape, factor: Formula) -> _Shape:
    return shape if constant_value(factor) > 0 else shape.flipped()
