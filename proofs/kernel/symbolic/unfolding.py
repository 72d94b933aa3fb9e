"""The defining equations of folds, powers and roots, at the terms that a question mentions.

Each recursion is guarded, so the equations are true and can never contradict one another.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import (
    Elementary,
    Fold,
    Power,
    children_of,
    elementary,
    meaning_of,
)
from learnlaws.proofs.kernel.symbolic.terms import Expression, real
from learnlaws.spec import enclosure, logic


def unfoldings(
    formulas: Sequence[Expression], depth: int, of: tuple[type, ...] = (Fold, Power, Elementary)
) -> list[Expression]:
    """The equation of each such term outside a quantifier, to the given depth."""
    equations: dict[int, Expression] = {}
    for _ in range(depth):
        found = {key: node for formula in formulas for key, node in in_sight(formula, of).items()}
        new = {key: _unfold(node) for key, node in found.items() if key not in equations}
        equations |= new
        formulas = list(new.values())
    return list(equations.values())


@remembered
def in_sight(node: Expression, of: tuple[type, ...]) -> dict[int, Expression]:
    """The terms with these kinds of meaning, outside quantifiers."""
    if isinstance(node, z3.QuantifierRef):
        return {}
    found = {node.ast.value: node} if isinstance(meaning_of(node), of) else {}
    for child in children_of(node):
        found |= in_sight(child, of)
    return found


@remembered
def _unfold(node: Expression) -> Expression:
    if isinstance(meaning := meaning_of(node), Fold):
        low, high, start, *arguments = children_of(node)
        shorter = node.decl()(low, high - 1, start, *arguments)
        return node == z3.If(high <= low, start, meaning.step.at([shorter, high - 1], arguments))
    if isinstance(meaning, Elementary):
        known = _real_power(node) if meaning.function is logic.power else _sign(node, meaning)
        return z3.And(known, _enclosure(node, meaning.function.__name__))
    base, exponent = node.children()
    lower, higher = (node.decl()(base, exponent + step) for step in (-1, 1))
    below_zero = z3.If(base == 0, node == 0, node * base == higher)
    return z3.If(exponent < 0, below_zero, node == z3.If(exponent == 0, 1, lower * base))


def _sign(node: Expression, meaning: Elementary) -> Expression:
    """Enough of exp and log to settle most domains, as that of log(1 + exp(x))."""
    x = node.arg(0)
    if meaning.function is logic.exp:
        return z3.And(node > 0, (node > 1) == (x > 0), (node < 1) == (x < 0))
    return z3.Implies(x > 0, z3.And((node > 0) == (x > 1), (node < 0) == (x < 1)))


def _enclosure(node: Expression, name: str) -> Expression:
    """Bounds on a constant, such as log 2."""
    numbers = list(map(z3.simplify, node.children()))
    if all(map(z3.is_rational_value, numbers)):
        values = [number.as_fraction() for number in numbers]
        with suppress(enclosure.Undecided):
            if name == "exp" or values[0] > 0:
                bounds = getattr(enclosure, name)(*values).widened(12)
                return z3.And(real(bounds.lower) <= node, node <= real(bounds.upper))
    return z3.BoolVal(True)


def _real_power(node: Expression) -> Expression:
    base, exponent = node.arg(0), z3.simplify(node.arg(1))
    value = node == elementary(logic.exp, node.arg(1) * elementary(logic.log, base))
    if z3.is_rational_value(exponent):
        times, degree = exponent.as_fraction().as_integer_ratio()
        if max(degree, abs(times)) <= enclosure.HIGHEST_ROOT:
            raised = math.prod([node] * degree + [base] * -times) == math.prod([base] * times)
            value = raised
    of_zero = z3.Implies(z3.And(base == 0, exponent >= 0), node == z3.If(exponent == 0, 1, 0))
    return z3.If(base > 0, z3.And(node > 0, value), of_zero)
