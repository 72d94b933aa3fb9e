"""A formula in the step, as a tree. Every reading of a schedule walks this one tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, TypeVar

Operator: TypeAlias = Literal[
    "step", "+", "*", "/", "^", "exp", "log", "log_base", "floor", "ceil", "min", "max"
]


@dataclass(frozen=True)
class Node:
    operator: Operator
    operands: tuple["Formula", ...] = ()


Formula: TypeAlias = Fraction | Node

STEP = Node("step")

T = TypeVar("T")


def evaluate(
    formula: Formula, step: T, constant: Callable[[Fraction], T], apply: Callable[..., T]
) -> T:
    """The formula's value, where `apply(operator, *operands)` does the arithmetic."""
    if isinstance(formula, Fraction):
        return constant(formula)
    if formula == STEP:
        return step
    operands = (evaluate(operand, step, constant, apply) for operand in formula.operands)
    return apply(formula.operator, *operands)


def operators(formula: Formula) -> Iterator[Operator]:
    if isinstance(formula, Node):
        yield formula.operator
        for operand in formula.operands:
            yield from operators(operand)


def is_constant(formula: Formula) -> bool:
    return "step" not in operators(formula)
