"""What sympy does for a proof: it cancels rational functions, and it differentiates.

sympy takes no care of domains or cases, so each is a side condition that the solver must show.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic.arithmetic import OPERATORS, Atoms
from learnlaws.proofs.kernel.symbolic.symbols import Elementary, Power, meaning_of
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, real
from learnlaws.spec import logic
from learnlaws.spec.logic import Value


@cache
def _exp() -> Any:
    """sympy's own would turn exp(x)² into exp(2x), a new term to the solver."""
    import sympy

    return type("exp", (sympy.Function,), {"fdiff": lambda self, argindex: self})


class Translation:
    """Terms for sympy, on the points where the side conditions that it asks for are shown.

    With a `variable`, what depends on it must be smooth. Anything else is a symbol.
    """

    def __init__(self, holds: Callable[[Value], bool], variable: Expression = None) -> None:
        self._holds, self._variable, self._atoms = holds, variable, Atoms()
        self._terms: dict[Any, Value] = {}
        self.is_smooth = True

    def __call__(self, node: Expression) -> Any:
        import sympy

        if z3.is_int_value(node) or z3.is_rational_value(node):
            return sympy.Rational(node.as_string())
        kind, meaning, parts = node.decl().kind(), meaning_of(node), node.children()
        if kind == z3.Z3_OP_ITE:
            test = Term(parts[0])
            for case, branch in ((test, parts[1]), (logic.negate(test), parts[2])):
                if self._holds(case):
                    return self(branch)
        elif kind in OPERATORS:
            if kind != z3.Z3_OP_DIV or self._holds(Term(parts[1]) != 0):
                return OPERATORS[kind](*map(self, parts))
        elif isinstance(meaning, Elementary | Power) and self._varies(node):
            name = meaning.function.__name__ if isinstance(meaning, Elementary) else "power"
            if name == "exp" or self._holds(Term(parts[0]) > 0):
                return {"exp": _exp(), "log": sympy.log, "power": sympy.Pow}[name](
                    *map(self, parts)
                )
        self.is_smooth &= not self._varies(node) or node.eq(self._variable)
        self._terms[symbol := sympy.Symbol(self._atoms.name(node))] = Term(node)
        return symbol

    def _varies(self, node: Expression) -> bool:
        if self._variable is None:
            return False
        return not z3.substitute(node, (self._variable, self._variable + 1)).eq(node)

    def back(self, formula: Any, at: dict[Any, Value]) -> Value:
        """sympy's formula as a term, with some symbols replaced."""
        if formula.is_Rational:
            return Fraction(formula.p, formula.q)
        if formula.is_Symbol:
            return (self._terms | at)[formula]
        parts = [self.back(each, at) for each in formula.args]
        if formula.is_Add or formula.is_Mul:
            return sum(parts) if formula.is_Add else math.prod(parts)
        return getattr(logic, "power" if formula.is_Pow else formula.func.__name__)(*parts)


def expansion(
    value: Value, point: Term, a: Value, b: Value, order: int, holds: Callable[[Value], bool]
) -> Value:
    """Taylor's formula from a to b, with the remainder at `point`. None if it is not smooth."""
    sympy_of, body = Translation(holds, point.expression), real(value)
    x, derivative = sympy_of(point.expression), sympy_of(body)
    if not sympy_of.is_smooth:
        return None
    at_a, at_b = (Term(z3.substitute(body, (point.expression, real(end)))) for end in (a, b))
    for k in range(1, order + 1):
        derivative = derivative.diff(x)
        slope = sympy_of.back(derivative, {x: point if k == order else a})
        at_a += Fraction(1, math.factorial(k)) * slope * logic.power(b - a, k)
    return at_b == at_a
