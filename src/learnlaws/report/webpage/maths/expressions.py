"""A Python expression in mathematical notation.

A connective is known by what its name is bound to, and not by its spelling. Whatever has no
notation here is shown as the code that it is.
"""

import ast
import re
from collections.abc import Callable, Collection
from enum import IntEnum, auto
from typing import NamedTuple

from learnlaws.report.webpage.maths.mathml import (
    BREAK,
    Row,
    element,
    joined,
    leaf,
    name,
    sign,
    symbol,
    word,
)
from learnlaws.spec import logic


class Level(IntEnum):
    """How tightly a formula holds together. One that is too loose for its place gets brackets."""

    BINDER = auto()
    CONNECTIVE = auto()
    RELATION = auto()
    SUM = auto()
    BIG_OPERATOR = auto()
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


class Formula(NamedTuple):
    row: Row
    level: Level = Level.ATOM


_GREEK = {"alpha": "α", "delta": "δ", "epsilon": "ε", "eta": "η", "lam": "λ", "mu": "μ", "rho": "ρ"}
_RELATIONS = {
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
    ast.In: "∈",
    ast.NotIn: "∉",
}
_RANGES = {
    logic.for_all: "∀",
    logic.exists: "∃",
    logic.total: "∑",
    logic.product: "∏",
    logic.count: "#",
}
COMMA = [symbol(","), BREAK]


def infix(text: str) -> Row:
    return [symbol(text), BREAK]


def bracketed(row: Row, brackets: str = "()") -> Row:
    return [symbol(brackets[0]), *row, symbol(brackets[1])]


class Notation:
    """Typesets expressions. `meaning` gives what a name is bound to, and `taken` are in use."""

    def __init__(self, meaning: Callable[[ast.expr], object], taken: Collection[str]) -> None:
        self.meaning = meaning
        self._taken = taken

    def row(self, node: ast.expr, level: int = Level.BINDER) -> Row:
        formula = self._formula(node)
        return formula.row if formula.level >= level else bracketed(formula.row)

    def name(self, text: str) -> Row:
        indexed = re.fullmatch("([A-Za-z])([0-9])", text)
        if indexed and indexed[1] not in self._taken:  # or x0 would pass for an entry of x
            return [element("msub", [name(indexed[1])], [leaf("mn", indexed[2])])]
        greek = _GREEK.get(text, text)
        return [name(text if greek in self._taken else greek)]

    def listed(self, nodes: list[ast.expr]) -> Row:
        return joined(map(self.row, nodes), COMMA)

    def _formula(self, node: ast.expr) -> Formula:
        match node:
            case ast.Name(id):
                return Formula(self.name(id))
            case ast.Constant(value) if type(value) in (int, float):
                return Formula([leaf("mn", str(value))])
            case ast.Attribute(owner, attribute):
                return Formula([*self.row(owner, Level.ATOM), name(f".{attribute}")])
            case ast.Tuple([_, _, *_] as items):
                return Formula(bracketed(self.listed(items)))
            case ast.Subscript(owner, index):
                return Formula([*self.row(owner, Level.ATOM), *bracketed(self.row(index), "[]")])
            case ast.UnaryOp(ast.USub(), operand):
                return Formula([sign("−"), *self.row(operand, Level.POWER)], Level.SUM)
            case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
                between = infix("+" if isinstance(operator, ast.Add) else "−")
                row = [*self.row(left, Level.SUM), *between, *self.row(right, Level.BIG_OPERATOR)]
                return Formula(row, Level.SUM)
            case ast.BinOp(left, ast.Mult(), right):
                row = [*self.row(left, Level.PRODUCT), *infix("·"), *self.row(right, Level.POWER)]
                return Formula(row, Level.PRODUCT)
            case ast.BinOp(left, ast.Div(), right):
                return self._fraction(left, right)
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(left, right)
            case ast.Compare(first, relations, others) if {*map(type, relations)} <= {*_RELATIONS}:
                return self._chain([first, *others], [_RELATIONS[type(r)] for r in relations])
            case ast.Lambda(body=body) if parameters := plain_parameters(node.args):
                bound = joined(map(self.name, parameters), COMMA)
                bound = bound if len(parameters) == 1 else bracketed(bound)
                return Formula([*bound, *infix("↦"), *self.row(body)], Level.BINDER)
            case ast.Call():
                return self._connective(node) or self._call(node)
        return _code(node)

    def _call(self, call: ast.Call) -> Formula:
        arguments = list(map(self.row, call.args))
        for each in call.keywords:
            label = [*self.name(each.arg), symbol(":")] if each.arg else [leaf("mtext", "**")]
            arguments.append([*label, *self.row(each.value)])
        return Formula([*self.row(call.func, Level.ATOM), *bracketed(joined(arguments, COMMA))])

    def _connective(self, call: ast.Call) -> Formula | None:
        if call.keywords or any(isinstance(each, ast.Starred) for each in call.args):
            return None
        function = self.meaning(call.func)
        match call.args:
            case [_, _, *_] if function is logic.all_of or function is logic.any_of:
                return self._connected(call.args, "∧" if function is logic.all_of else "∨")
            case [_, _] if function is logic.implies:
                return self._connected(call.args, "⇒")
            case [inner] if function is logic.negate:
                return Formula([sign("¬"), *self.row(inner, Level.ATOM)], Level.RELATION)
            case [_, _, _] if function is logic.between:
                return self._chain(call.args, ["≤", "≤"])
            case [index, low, high] if function is logic.in_range:
                return self._range(low, index, high)
            case [test, then, otherwise] if function is logic.choose:
                words = zip(("if ", " then ", " else "), (test, then, otherwise), strict=True)
                cases = [[word(text), *self.row(part, Level.CONNECTIVE)] for text, part in words]
                return Formula(joined(cases, [BREAK]), Level.BINDER)
            case [inner] if function is logic.indicator:
                return Formula([leaf("mn", "𝟏"), *bracketed(self.row(inner), "[]")])
            case [inner] if function is abs or function is logic.floor:
                return Formula(bracketed(self.row(inner), "||" if function is abs else "⌊⌋"))
            case [top, bottom] if function is logic.divide:
                return self._fraction(top, bottom)
            case [base, exponent] if function is logic.power:
                return self._power(base, exponent)
            case [ast.Name() as vector, index] if function is logic.entry:
                return Formula([element("msub", self.row(vector), self.row(index))], Level.POWER)
            case [low, high, body] if big := [s for f, s in _RANGES.items() if f is function]:
                return self._over_a_range(big[0], low, high, body)
            case [body] if function is logic.for_all_reals or function is logic.exists_real:
                if (bound := self._bound(body, "xytuv")) is not None:
                    domain = [*self.row(bound[0]), symbol("∈"), name("ℝ")]
                    return self._quantified("∃∀"[function is logic.for_all_reals], domain, bound[1])
        return None

    def _connected(self, parts: list[ast.expr], connective: str) -> Formula:
        rows = (self.row(part, Level.RELATION) for part in parts)
        return Formula(joined(rows, infix(connective)), Level.CONNECTIVE)

    def _chain(self, terms: list[ast.expr], relations: list[str]) -> Formula:
        row = self.row(terms[0], Level.SUM)
        for relation, term in zip(relations, terms[1:], strict=True):
            row = [*row, *infix(relation), *self.row(term, Level.SUM)]
        return Formula(row, Level.RELATION)

    def _range(self, low: ast.expr, index: ast.expr, high: ast.expr) -> Formula:
        if isinstance(high, ast.Constant) and high.value is None:
            return self._chain([index, low], ["≥"])
        return self._chain([low, index, high], ["≤", "<"])

    def _fraction(self, top: ast.expr, bottom: ast.expr) -> Formula:
        return Formula([element("mfrac", self.row(top), self.row(bottom))], Level.POWER)

    def _power(self, base: ast.expr, exponent: ast.expr) -> Formula:
        *before, last = self.row(base, Level.ATOM)
        return Formula([*before, element("msup", [last], self.row(exponent))], Level.POWER)

    def _over_a_range(
        self, big: str, low: ast.expr, high: ast.expr, function: ast.expr
    ) -> Formula | None:
        bound = self._bound(function, "ijltu")
        if bound is None or bound[0].id in names_in(low) | names_in(high):
            return None
        index, body = bound
        domain = self._range(low, index, high).row
        if big in "∀∃":
            inner = [*self.row(index), symbol("∈"), name("ℤ"), symbol(","), *domain]
            return self._quantified(big, inner, body)
        operator = element("msub", [sign(big)], domain)
        # Without brackets, "# f(i) ≥ k" would seem to count where f(i) ≥ k.
        term = bracketed(self.row(body), "{}") if big == "#" else self.row(body, Level.PRODUCT)
        return Formula([operator, BREAK, *term], Level.BIG_OPERATOR)

    def _quantified(self, quantifier: str, domain: Row, body: ast.expr) -> Formula:
        colon = leaf("mo", ":", " lspace=0.2em rspace=0.5em")
        return Formula([sign(quantifier), *domain, colon, BREAK, *self.row(body)], Level.BINDER)

    def _bound(self, function: ast.expr, letters: str) -> tuple[ast.Name, ast.expr] | None:
        """The lambda's variable or else a free one of the letters, and the value at it."""
        if isinstance(function, ast.Lambda):
            parameters = plain_parameters(function.args)
            return (ast.Name(parameters[0]), function.body) if len(parameters) == 1 else None
        used = {*self._taken, *names_in(function)}
        if (free := next((letter for letter in letters if letter not in used), None)) is None:
            return None
        return ast.Name(free), ast.Call(function, [ast.Name(free)], [])


def plain_parameters(parameters: ast.arguments) -> list[str]:
    """Their names, unless any is starred, keyword-only or has a default."""
    names = [each.arg for each in parameters.args]
    others = (parameters.posonlyargs, parameters.kwonlyargs, parameters.defaults)
    return [] if any(others) or parameters.vararg or parameters.kwarg else names


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _code(node: ast.expr) -> Formula:
    """Word by word, so that a long one can wrap."""
    words = re.findall(r"\S+\s*", ast.unparse(node))
    row = joined(([leaf("mtext", each, " class=code")] for each in words), [BREAK])
    closed = ast.Constant | ast.List | ast.ListComp | ast.Tuple | ast.GeneratorExp | ast.Starred
    return Formula(row, Level.ATOM if isinstance(node, closed | ast.Slice) else Level.BINDER)
