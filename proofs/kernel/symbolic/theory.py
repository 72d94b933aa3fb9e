"""The connectives of `spec.logic`, on terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import truediv
from typing import Any, NamedTuple

import z3

from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.memory import remembered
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
from learnlaws.spec.definitions import Recursive
from learnlaws.spec.logic import Function, Table, Value
from learnlaws.spec.undefined import Undefined


def quantified(variable: Expression, inside: Expression) -> Expression:
    # Named for the quantifiers within it, a formula is the same wherever it was built.
    each = z3.Const(f"each!{_height(inside) + 1}", variable.sort())
    return z3.ForAll([each], z3.substitute(inside, (variable, each)))


@remembered
def _height(node: Expression) -> int:
    """How deep its quantifiers nest."""
    return max(map(_height, symbols.children_of(node)), default=0) + int(z3.is_quantifier(node))


class Range(NamedTuple):
    """What `for_all` was given. Over the reals there are no ends, and `high` may be endless."""

    low: Expression | None
    high: Expression | None
    body: Expression


@remembered
def opened(quantifier: Expression, variable: Expression) -> Range:
    """The parts of a quantified formula, at a variable that is not free in it."""
    inside = z3.substitute_vars(quantifier.body(), variable)
    if z3.is_real(variable):
        return Range(None, None, inside)
    outside_range, body = inside.children()
    guard = outside_range.arg(0)
    low, *high = (
        end.arg(1) if end.arg(0).eq(variable) else end.arg(0)
        for end in (guard.children() if z3.is_and(guard) else [guard])
    )
    return Range(low, high[0] if high else None, body)


class _Theory:
    def __init__(self) -> None:
        self._depth = 0
        self._namesakes: dict[str, list[Function]] = {}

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
        if type(then) is type(otherwise) is Undefined:  # it has no sort yet
            return then
        return built(z3.If, condition(test), *alike(then, otherwise))

    def divide(self, numerator: Value, denominator: Value) -> Value:
        return built(truediv, real(numerator), real(denominator))

    def power(self, base: Value, exponent: Value) -> Value:
        parts = [real(base), whole(exponent)]
        return Term(symbols.symbol("power", "", symbols.Power(), parts, z3.RealSort()))

    def elementary(self, function: Function, numbers: Sequence[Value]) -> Value:
        return Term(symbols.elementary(function, *map(real, numbers)))

    def is_integer(self, value: Value) -> bool:
        return bool(z3.is_int(number(value)))

    def floor(self, value: Value) -> Value:
        return value if z3.is_int(number(value)) else Term(z3.ToInt(number(value)))

    def require_integer(self, value: Value) -> None:
        whole(value)

    def for_all(self, body: Function, *, integer: bool) -> Value:
        with self._bound(z3.IntSort() if integer else z3.RealSort()) as variable:
            return built(quantified, variable, condition(body(Term(variable))))

    def fold(self, low: Value, high: Value, start: Value, step: Function) -> Value:
        first = number(start)
        with self._bound(first.sort()) as so_far, self._bound(z3.IntSort()) as index:
            result, _ = alike(step(Term(so_far), Term(index)), start)
            shape, arguments = symbols.abstract(result, so_far, index)
        if result.sort() != first.sort():  # it starts from an integer, but does not stay one
            return self.fold(low, high, Term(real(start)), step)
        parts = [whole(low), whole(high), first, *arguments]
        return Term(symbols.symbol("fold", shape.digest, symbols.Fold(shape), parts, first.sort()))

    def apply(self, function: Function, arguments: Sequence[Value]) -> Value:
        flat = list(map(self._flatten, arguments))
        layout = tuple((kind, shape) for kind, shape, _ in flat)
        identity = " ".join(kind + (shape.digest if shape else "") for kind, shape in layout)
        parts = [part for _, _, each in flat for part in each]
        meaning = symbols.Application(function, layout)
        return Term(symbols.symbol(self._name(function), identity, meaning, parts, z3.RealSort()))

    def _name(self, function: Any) -> str:
        """A name of its own, though two quantities may be called alike."""
        code = function.body if isinstance(function, Recursive) else function.compute
        source = function.body if isinstance(function, Recursive) else function.law
        hidden = (cell.cell_contents for cell in source.__closure__ or ())
        if any(isinstance(each, Term | logic.Incomparable) for each in hidden):
            raise TypeError("a definition takes all that varies as its arguments")
        name = str(code.__name__).strip("_<>")
        namesakes = self._namesakes.setdefault(name, [])
        if function not in namesakes:
            namesakes.append(function)
        return f"{name}!{place}" if (place := namesakes.index(function)) else name

    def _flatten(self, argument: Value) -> tuple[str, symbols.Shape | None, list[Expression]]:
        """An argument's kind and shape, and the first-order terms that fix it within that shape."""
        if isinstance(argument, Table | tuple | list):
            _, shape, parts = self._flatten(lambda index: logic.entry(argument, index, 0))
            return "vector", shape, [whole(logic.length(argument)), *parts]
        if not callable(argument):
            return "number", None, [real(argument)]
        with self._bound(z3.IntSort()) as index:
            return "function", *symbols.abstract(real(argument(Term(index))), index)


logic.register(Term, _Theory())
