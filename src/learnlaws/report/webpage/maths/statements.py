"""A claim's formal statement, line by line, read from the source of the function that states it.

A function that does more than name values and return gets no lines, and is left to its source.
"""

import ast
import builtins
import inspect
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from itertools import groupby
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from learnlaws.proofs import kernel
from learnlaws.report.webpage import sources
from learnlaws.report.webpage.maths.expressions import (
    COMMA,
    Notation,
    bracketed,
    infix,
    names_in,
    plain_parameters,
)
from learnlaws.report.webpage.maths.mathml import (
    BREAK,
    Row,
    element,
    inline,
    joined,
    name,
    symbol,
    word,
)
from learnlaws.spec import logic

_IS = infix("≔")
_LONGEST_LITERAL = 12
_SORTS: list[tuple[object, Row]] = [
    (kernel.Int, [symbol("∈"), name("ℤ")]),
    (kernel.Real, [symbol("∈"), name("ℝ")]),
    (kernel.Ints, [symbol("∈"), element("msup", [name("ℤ")], [symbol("∗")])]),
    (kernel.Reals, [symbol("∈"), element("msup", [name("ℝ")], [symbol("∗")])]),
    (kernel.IntSeries, [symbol(":"), name("ℤ"), symbol("→"), name("ℤ")]),
    (kernel.Series, [symbol(":"), name("ℤ"), symbol("→"), name("ℝ")]),
    (Any, []),
]


class Line(NamedTuple):
    """The `role` is a word such as "let", "if" or "then". A hypothesis has a `label`."""

    role: str
    formula: Markup
    label: str = ""


class _NotPlain(Exception):
    """The function cannot be shown faithfully as lines."""


def formal_lines(claim: kernel.Claim) -> list[Line]:
    is_law = claim.kind == "unfolding"  # its statement is the law's truth, with no hypotheses
    if is_law and any(each.method == "smt" for each in claim.evidence):
        return []  # a recursion is its source
    try:
        function = _Function(
            getattr(claim.statement, "__wrapped__", None) if is_law else claim.statement
        )
        ending = function.conclusion(function.result) if is_law else function.ending()
        return [*function.variables(), *function.definitions({}), *ending]
    except _NotPlain:
        return []


class _Function:
    def __init__(self, function: object) -> None:
        is_wrapped = hasattr(function, "__wrapped__") and not sources.yields_its_statement(function)
        if not isinstance(function, FunctionType) or is_wrapped:
            raise _NotPlain
        if (tree := sources.definition_of(function)) is None:
            raise _NotPlain
        function = cast(FunctionType, inspect.unwrap(function))
        self._function, self._tree = function, tree
        self._steps, self.result = _steps_and_result(tree)
        self._parameters = inspect.signature(function).parameters
        self._enclosed = inspect.getclosurevars(function).nonlocals
        inside = [node for part in (tree.args, *tree.body) for node in ast.walk(part)]
        self._bound = {name for node in inside if (name := _bound_by(node))}
        self._names = self._bound.union(*map(names_in, tree.body))
        self._notation = Notation(self._meaning, self._names)
        # A module's constant would otherwise pass for a variable, or have no value on the page.
        named = sorted(self._names - self._bound - set(self._enclosed))
        self._globals = {name: function.__globals__.get(name) for name in named}

    def _meaning(self, node: ast.expr) -> object:
        """What a name from outside the function is bound to."""
        match node:
            case ast.Name(id) if id not in self._bound:
                return (vars(builtins) | self._function.__globals__ | dict(self._enclosed)).get(id)
            case ast.Attribute(owner, attribute):
                module = self._meaning(owner)
                return vars(module).get(attribute) if isinstance(module, ModuleType) else None
        return None

    def variables(self) -> Iterator[Line]:
        parameters = [*self._tree.args.posonlyargs, *self._tree.args.args]
        groups = [
            [*joined((self._notation.name(each.arg) for each in alike), COMMA), *sort]
            for sort, alike in groupby(parameters, self._sort)
        ]
        if groups:
            yield Line("for all", inline(joined(groups, [symbol(";"), BREAK])))

    def _sort(self, parameter: ast.arg) -> Row:
        if parameter.annotation is None:
            return []
        sort = self._meaning(parameter.annotation)
        known = (row for each, row in _SORTS if each is sort)
        return next(known, [symbol(":"), *self._notation.row(parameter.annotation)])

    def definitions(self, passed: dict[str, ast.expr]) -> Iterator[Line]:
        return (Line("let", inline(row)) for row in self._definitions(passed))

    def _definitions(self, passed: dict[str, ast.expr]) -> Iterator[Row]:
        """The constants that were not `passed`, and then each value that the function names."""
        notation, parameters = self._notation, self._tree.args
        values = {**self._globals, **self._enclosed, **(self._function.__kwdefaults__ or {})}
        pairs = zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True)
        defaults = {parameter.arg: default for parameter, default in pairs}
        for constant, value in values.items():
            written = _literal(value) or defaults.get(constant)
            if written and constant not in passed:
                yield [*notation.name(constant), *_IS, *notation.row(written)]
        yield from self._named_values()

    def _named_values(self) -> Iterator[Row]:
        named = set(self._parameters)
        for step in self._steps:
            for target, value in _bindings(step):
                new = names_in(target.func if isinstance(target, ast.Call) else target)
                if new & named:  # one name would stand for two things
                    raise _NotPlain
                named |= new
                yield [*self._notation.row(target), *_IS, *self._notation.row(value)]

    def ending(self) -> Iterator[Line]:
        match self.result:
            case ast.Call(ast.Attribute(hypotheses, "then"), [conclusion]):
                yield from self._hypotheses(hypotheses)
                if isinstance(conclusion, ast.Lambda):  # put off until the hypotheses hold
                    if ast.unparse(conclusion.args):
                        raise _NotPlain
                    conclusion = conclusion.body
                yield from self.conclusion(conclusion)
            case _:
                try:
                    yield from list(self._delegated())
                except _NotPlain:
                    yield Line("it says", inline(self._notation.row(self.result)))

    def _hypotheses(self, node: ast.expr) -> Iterator[Line]:
        match node:
            case ast.Call(given, [], named) if self._meaning(given) is kernel.given:
                for each in named:
                    for number, row in enumerate(self._conjuncts(each.value)):
                        yield Line("if", inline(row), "" if number else each.arg or "")
            case ast.Call(helper) if self._only_names_hypotheses(self._meaning(helper)):
                yield Line("if", inline(self._notation.row(node)))
            case _:
                raise _NotPlain

    @staticmethod
    def _only_names_hypotheses(helper: object) -> bool:
        function = _Function(helper)
        result = function.result
        return isinstance(result, ast.Call) and function._meaning(result.func) is kernel.given

    def conclusion(self, node: ast.expr) -> Iterator[Line]:
        """With the helpers that it calls spelt out. A spec is a term of the subject, and stays."""
        yield from (Line("then", inline(row)) for row in self._conjuncts(node))
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        for call in {(ast.unparse(each.func), len(each.args)): each for each in calls}.values():
            helper = self._meaning(call.func)
            if not str(getattr(helper, "__module__", "")).startswith("learnlaws.spec."):
                with suppress(_NotPlain):
                    called = self._notation.row(call.func)
                    yield Line("where", inline(_Function(helper)._equation(called, len(call.args))))

    def _equation(self, called: Row, arity: int) -> Row:
        """The function's value, under the caller's name for it, if no default is left to it."""
        parameters = [each.arg for each in self._tree.args.args]
        if self._enclosed or not arity == len(parameters) == len(self._parameters):
            raise _NotPlain
        head = bracketed(joined(map(self._notation.name, parameters), COMMA))
        rows = [[*called, *head, *_IS, *self._notation.row(self.result)]]
        for number, named in enumerate(self._definitions({})):
            rows.append([word(" and " if number else " with "), *named])
        return joined(rows, COMMA)

    def _conjuncts(self, node: ast.expr) -> list[Row]:
        if isinstance(node, ast.Call) and self._meaning(node.func) is logic.all_of and node.args:
            return [row for part in node.args for row in self._conjuncts(part)]
        return [self._notation.row(node)]

    def _delegated(self) -> Iterator[Line]:
        """The lines of the statement that this one calls, if their names do not clash."""
        call = self.result
        if not isinstance(call, ast.Call) or (called := self._meaning(call.func)) is self._function:
            raise _NotPlain
        other, parameters = _Function(called), [*call.args, *call.keywords]
        passed = dict(zip((each.arg for each in other._tree.args.args), call.args, strict=False))
        passed |= {each.arg or "**": each.value for each in call.keywords}
        needed = {each.arg for each in other._tree.args.args}
        allowed = needed | {each.arg for each in other._tree.args.kwonlyargs}
        is_starred = any(isinstance(each, ast.Starred) for each in call.args)
        if is_starred or len(passed) < len(parameters) or not needed <= set(passed) <= allowed:
            raise _NotPlain
        same = {key for key, value in passed.items() if ast.unparse(value) == key}
        if (other._names - same) & self._bound or (other._bound - same) & self._names:
            raise _NotPlain
        for key, value in passed.items():
            if key not in same:
                row = [*self._notation.name(key), *_IS, *self._notation.row(value)]
                yield Line("let", inline(row))
        yield from other.definitions(passed)
        yield from other.ending()


def _steps_and_result(tree: ast.FunctionDef) -> tuple[list[ast.stmt], ast.expr]:
    *steps, last = tree.body[ast.get_docstring(tree) is not None :] or tree.body
    if not isinstance(last, ast.Return) or last.value is None:
        raise _NotPlain
    return steps, last.value


def _bindings(step: ast.stmt) -> list[tuple[ast.expr, ast.expr]]:
    match step:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if all(
            isinstance(each, ast.Name) for each in targets
        ) and not any(isinstance(each, ast.Starred) for each in values):
            return list(zip(targets, values, strict=False))
        case ast.Assign([ast.Name() | ast.Tuple() as target], value):
            return [(target, value)]
        case ast.FunctionDef(decorator_list=[]) if parameters := plain_parameters(step.args):
            inner_steps, result = _steps_and_result(step)
            if not inner_steps:
                return [(_call(step.name, parameters), result)]
    raise _NotPlain


def _call(function: str, parameters: list[str]) -> ast.Call:
    return ast.Call(ast.Name(function), [ast.Name(each) for each in parameters], [])


def _bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.arg(name) | ast.FunctionDef(name) | ast.Name(name, ast.Store()):
            return name
    return None


def _literal(value: object) -> ast.expr | None:
    """A simple value as an expression."""
    if isinstance(value, Enum):
        return ast.Attribute(ast.Name(type(value).__name__), value.name)
    if isinstance(value, int | Fraction):
        return ast.parse(str(value), mode="eval").body
    if isinstance(value, tuple) and type(value) is tuple and len(value) <= _LONGEST_LITERAL:
        items = [item for item in map(_literal, value) if item]
        return ast.Tuple(items) if len(items) == len(value) else None
    return ast.Constant(value) if isinstance(value, str | float) else None
