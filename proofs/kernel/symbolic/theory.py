"""The connectives of `spec.logic`, on terms."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from operator import truediv
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.terms import (
    Expression,
    Term,
    alike,
    built,
    condition,
    number,
    real,
    whole,
)
from learnlaws.spec import logic
from learnlaws.spec.logic import Characterised, Function, Table, Value


def _quantified(variable: Expression, inside: Expression) -> Expression:
    # Named for the quantifiers within it, a formula is the same wherever it was built.
    height = max(map(int, re.findall(r"each!(\d+)", inside.sexpr())), default=0) + 1
    each = z3.Const(f"each!{height}", variable.sort())
    return z3.ForAll([each], z3.substitute(inside, (variable, each)))


class _Theory:
    def __init__(self) -> None:
        self._depth = 0
        self._namesakes: dict[str, list[Characterised]] = {}

    @contextmanager
    def _bound(self, sort: Any) -> Iterator[Expression]:
        """A variable that differs from all that enclose it, and has the same name on every run."""
        self._depth += 1
        try:
            yield built(z3.Const, f"x!{self._depth}", sort).expression
        finally:
            self._depth -= 1

    def all_of(self, conditions: Sequence[Value]) -> Value:
        parts = list(map(condition, conditions))
        return built(z3.And, *parts) if len(parts) > 1 else Term(parts[0])

    def any_of(self, conditions: Sequence[Value]) -> Value:
        parts = list(map(condition, conditions))
        return built(z3.Or, *parts) if len(parts) > 1 else Term(parts[0])

    def negate(self, value: Value) -> Value:
        return built(z3.Not, condition(value))

    def choose(self, test: Value, then: Value, otherwise: Value) -> Value:
        return built(z3.If, condition(test), *alike(then, otherwise))

    def divide(self, numerator: Value, denominator: Value) -> Value:
        if isinstance(denominator, int | Fraction):
            return numerator * logic.divide(1, denominator)
        quotient = built(truediv, real(numerator), real(denominator))
        return self.choose(denominator == 0, 0, quotient)

    def floor(self, value: Value) -> Value:
        return value if z3.is_int(number(value)) else Term(z3.ToInt(number(value)))

    def require_integer(self, value: Value) -> None:
        whole(value)

    def for_all(self, body: Function, *, integer: bool) -> Value:
        with self._bound(z3.IntSort() if integer else z3.RealSort()) as variable:
            return built(_quantified, variable, condition(body(Term(variable))))

    def fold(self, low: Value, high: Value, start: Value, step: Function) -> Value:
        first = number(start)
        with self._bound(first.sort()) as so_far, self._bound(z3.IntSort()) as index:
            result, _ = alike(step(Term(so_far), Term(index)), start)
            shape, arguments = symbols.abstract(result, so_far, index)
        if result.sort() != first.sort():  # it starts from an integer, but does not stay one
            return self.fold(low, high, Term(real(start)), step)
        return Term(symbols.folded(whole(low), whole(high), first, shape, arguments))

    def apply(self, function: Characterised, arguments: Sequence[Value]) -> Value:
        law = function.law.__code__
        meaning = [function.law.__module__, law.co_qualname, str(law.co_firstlineno)]
        if function.law.__closure__:
            raise TypeError("a law must be a top-level function: pass what varies as an argument")
        flat: list[Expression] = []
        for argument in arguments:
            shape, parts = self._flatten(argument)
            meaning.append(shape)
            flat += parts
        return Term(symbols.symbol(self._name(function), " ".join(meaning), flat, z3.RealSort()))

    def _name(self, function: Characterised) -> str:
        """A name of its own, though two quantities may share a law and both be lambdas."""
        name = function.compute.__name__.strip("_<>")
        namesakes = self._namesakes.setdefault(f"{name} {function.law.__module__}", [])
        if function not in namesakes:
            namesakes.append(function)
        return f"{name}!{place}" if (place := namesakes.index(function)) else name

    def _flatten(self, argument: Value) -> tuple[str, list[Expression]]:
        """An argument's shape, and the first-order terms that fix it within that shape."""
        if isinstance(argument, Table | tuple | list):
            shape, parts = self._flatten(lambda index: logic.entry(argument, index))
            return f"vector {shape}", [whole(logic.length(argument)), *parts]
        if not callable(argument):
            return "number", [real(argument)]
        with self._bound(z3.IntSort()) as index:
            body, parts = symbols.abstract(real(argument(Term(index))), index)
        return f"function {body}", parts


logic.register(Term, _Theory())
