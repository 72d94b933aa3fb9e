"""The value of a solver's formula at numbers, to hold against the Python that built it."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.arithmetic import COMPARISONS, OPERATORS
from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import Application, Fold, Mean, Power, Shape
from learnlaws.proofs.kernel.symbolic.terms import UNDEFINED, Expression
from learnlaws.proofs.kernel.symbolic.theory import opened
from learnlaws.spec import logic
from learnlaws.spec.definitions import Recursive
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Function, Value
from learnlaws.spec.undefined import Undefined, first_undefined

_OPERATORS: dict[int | None, Callable[..., Value]] = OPERATORS | {
    z3.Z3_OP_DIV: logic.divide,
    z3.Z3_OP_TO_INT: logic.floor,
    **COMPARISONS,
    z3.Z3_OP_AND: logic.all_of,
    z3.Z3_OP_OR: logic.any_of,
    z3.Z3_OP_NOT: logic.negate,
    z3.Z3_OP_TRUE: lambda: True,
    z3.Z3_OP_FALSE: lambda: False,
}


class TooLong(Exception):
    """The sample's steps are used up."""


class Sample:
    """What `spec.logic` takes for an endless range, and the `steps` that are left to it."""

    def __init__(self, integers: int, reals: Sequence[Value], steps: int) -> None:
        self._integers, self._reals, self.steps = integers, reals, steps
        self.is_approximate = False

    def integers(self) -> int:
        self.is_approximate = True
        return self._integers

    def reals(self) -> Sequence[Value]:
        self.is_approximate = True
        return self._reals

    def stand_in(self, number: Enclosure) -> Fraction:
        """A fraction near an irrational number, so that every comparison has an answer."""
        self.is_approximate = True
        return number.widened(9).lower

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLong

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = logic.SAMPLE.set(self)
        try:
            yield
        finally:
            logic.SAMPLE.reset(token)


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A formula, copied out of z3, which is slow to look into."""

    kind: str
    head: Any
    children: Sequence[Any] = ()


@remembered
def _copied(node: Expression) -> Node:
    if z3.is_quantifier(node):
        variable = z3.Const(node.var_name(0), node.var_sort(0))
        parts = [None if part is None else _copied(part) for part in opened(node, variable)]
        return Node("for all", node.var_name(0), parts)
    if (kind := symbols.operator_of(node)) == z3.Z3_OP_ANUM:
        return Node("constant", _plain(Fraction(node.as_string())))
    children = list(map(_copied, symbols.children_of(node)))
    if kind == z3.Z3_OP_ITE:
        return Node("if", logic.choose, children)
    if kind != z3.Z3_OP_UNINTERPRETED:
        return Node("operator", _OPERATORS[kind], children)
    if (name := node.decl().name()).startswith(UNDEFINED):
        return Node("constant", Undefined(name.removeprefix(UNDEFINED)))
    if (meaning := symbols.meaning_of(node)) is not None:
        return Node("meaning", meaning, children)
    return Node("symbol" if children else "variable", name, children)


def _once_at_each_integer(f: Function) -> Function:
    """A recursion asks for the same values at every level."""
    known = cache(f)
    return lambda at: known(at) if type(at) is int else f(at)


def _plain(value: Value) -> Value:
    """The solvers' reals may be whole, and then an integer is quicker, and will do as an index."""
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


class Evaluation:
    """Formulas at one instance, whose `meanings` give each symbol a number or a function.

    Any other function, mean or characterised quantity gets an arbitrary meaning, the same each
    time, which makes the sample approximate.
    """

    def __init__(self, meanings: Mapping[str, Value], sample: Sample) -> None:
        self._meanings, self._sample = meanings, sample

    def __call__(self, formula: Expression) -> Value:
        return self._value(_copied(formula), {}, {})

    def _value(self, node: Node, bound: dict[str, Value], known: dict[Node, Value]) -> Value:
        if node.kind == "constant":
            return node.head
        if (value := known.get(node)) is None:
            self._sample.spend(1)
            value = known[node] = _plain(self._compute(node, bound, known))
        return value

    def _compute(self, node: Node, bound: dict[str, Value], known: dict[Node, Value]) -> Value:
        kind, head, children = node.kind, node.head, node.children
        if kind == "variable":
            return bound[head] if head in bound else self._meanings[head]
        if kind == "if" and type(test := self._value(children[0], bound, known)) is bool:
            return self._value(children[1 if test else 2], bound, known)
        if kind == "for all":
            return self._for_all(node, bound, known)
        values = [self._value(child, bound, known) for child in children]
        if kind in ("operator", "if"):
            return head(*values)
        if kind == "meaning":
            return self._quantity(head, values)
        if (undefined := first_undefined(*values)) is not None:
            return undefined
        return self._meanings.get(head, partial(self._arbitrary, head))(*values)

    def _for_all(self, node: Node, bound: dict[str, Value], known: dict[Node, Value]) -> Value:
        low, high = (end and self._value(end, bound, known) for end in node.children[:2])

        def body(at: Value) -> Value:
            return self._value(node.children[2], bound | {node.head: at}, {})

        return logic.for_all_reals(body) if low is None else logic.for_all(low, high, body)

    def _quantity(self, meaning: symbols.Meaning, values: list[Value]) -> Value:
        if isinstance(meaning, Fold):
            low, high, start, *parameters = values
            return logic.fold(low, high, start, self._function(meaning.step, parameters))
        if isinstance(meaning, Power):
            return logic.power(*values)
        if isinstance(meaning, symbols.Elementary):
            return meaning.function(*values)
        if isinstance(meaning, Mean):
            f = self._function(meaning.of, values)
            if meaning.expectation in self._meanings:
                return self._meanings[meaning.expectation](f)
            return f(self._arbitrary(meaning.expectation))
        return self._application(meaning, values)

    def _application(self, meaning: Application, values: list[Value]) -> Value:
        arguments: list[Value] = []
        for number, shape, parameters in meaning.regrouped(values):
            if shape is None:
                arguments.append(number)
            else:
                f = _once_at_each_integer(self._function(shape, parameters))
                arguments.append(f if number is None else logic.tabulate(number, f))
        if isinstance(quantity := meaning.quantity, Recursive):
            return quantity(*arguments)
        points = [(each(1), each(2)) if callable(each) else each for each in arguments]
        flat = [x for each in points for x in (each if isinstance(each, tuple) else [each])]
        undefined = first_undefined(*flat)
        return self._arbitrary("", *flat) if undefined is None else undefined

    def _function(self, shape: Shape, parameters: Sequence[Value]) -> Function:
        body, names = _copied(shape.body), shape.names

        def function(*at: Value) -> Value:
            return self._value(body, dict(zip(names, (*at, *parameters), strict=True)), {})

        return function

    def _arbitrary(self, name: str, *at: Value) -> Fraction:
        self._sample.is_approximate = True
        return Fraction(zlib.crc32(" ".join(map(str, (name, *at))).encode()) % 8, 8)
