"""The functions that built a statement's terms, which lend their names to its long parts.

A solver sees every helper written out. A helper here is only a pattern with holes, so whatever
it is called, a part that matches it is that pattern at those values.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import children_of, operator_of
from learnlaws.proofs.kernel.symbolic.terms import UNDEFINED, Expression, Term

_HOLE = "hole!"
_CONNECTIVES = tuple(
    f"learnlaws.{name}"
    for name in ("proofs.kernel", "spec.logic", "spec.limits", "spec.definitions")
)


class Helper(NamedTuple):
    """A hole stands for a parameter or an outer index, and has its name if that is known."""

    name: str
    note: str
    pattern: Expression
    holes: tuple[tuple[str, Expression], ...]

    def arguments(self, node: Expression) -> list[Expression] | None:
        """What fills the holes to give the node, if anything does."""
        found: dict[int, Expression] = {}
        if not _matches(self.pattern, node, found):
            return None
        return [found[hole.ast.value] for _, hole in self.holes]


@contextmanager
def recorded() -> Iterator[list[Helper]]:
    """The helpers that return a term within the block, the outermost first once it has ended."""
    helpers: list[Helper] = []
    makers: dict[CodeType, CodeType] = {}

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event != "return" or type(value) not in (Term, FunctionType):
            return
        if frame.f_globals.get("__name__", "").startswith(_CONNECTIVES):
            return
        code = makers.get(frame.f_code, frame.f_code)
        if isinstance(value, Term):
            if not code.co_name.startswith("<"):
                helpers.append(_helper(code, frame, value.expression))
        elif value.__code__ in frame.f_code.co_consts:  # a closure goes by its maker's name
            makers[value.__code__] = code

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield helpers
    finally:
        sys.setprofile(before)
    helpers.reverse()


def _helper(code: CodeType, frame: FrameType, body: Expression) -> Helper:
    values = frame.f_locals
    parameters = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    given = [(word, values[word].expression) for word in parameters if _varies(values.get(word))]
    pattern, holes = _with_holes(body, given, 0)
    known = {v.expression.ast.value: word for word, v in values.items() if isinstance(v, Term)}
    constants = _constants(pattern).items()
    outer = [(known.get(key, ""), each) for key, each in constants if _is_bound_outside(each)]
    pattern, more = _with_holes(pattern, outer, len(given))

    # The solver sees a member of an enumeration as its number.
    members = {word: value for word, value in values.items() if isinstance(value, IntEnum)}
    name = code.co_qualname.removesuffix(".__call__").rpartition(".")[2].strip("_") or "helper"
    name = "_".join([name, *(member.name.lower() for member in members.values())])
    notes = [f"Here {word} {each.value} is {each.name.lower()}." for word, each in members.items()]
    docstring = next(iter(code.co_consts), None)
    note = " ".join([summary(docstring), *(each.replace("_", " ") for each in notes)]).strip()
    return Helper(name, note, pattern, (*holes, *more))


def summary(docstring: object) -> str:
    """Its first paragraph."""
    return " ".join(docstring.partition("\n\n")[0].split()) if isinstance(docstring, str) else ""


def _varies(value: object) -> bool:
    return isinstance(value, Term) and bool(_constants(value.expression))


def _is_bound_outside(constant: Expression) -> bool:
    word = constant.decl().name()
    return "!" in word and not word.startswith((_HOLE, UNDEFINED))


def _with_holes(
    body: Expression, parts: list[tuple[str, Expression]], first: int
) -> tuple[Expression, list[tuple[str, Expression]]]:
    """The body with a hole for each part, and the holes that it then has."""
    holes = [z3.Const(f"{_HOLE}{first + k}", part.sort()) for k, (_, part) in enumerate(parts)]
    pairs = [(part, hole) for (_, part), hole in zip(parts, holes, strict=True)]
    pattern = z3.substitute(body, *pairs) if pairs else body
    named = zip((word for word, _ in parts), holes, strict=True)
    return pattern, [(word, hole) for word, hole in named if hole.ast.value in _constants(pattern)]


@remembered
def _constants(node: Expression) -> dict[int, Expression]:
    if operator_of(node) == z3.Z3_OP_UNINTERPRETED and not children_of(node):
        return {node.ast.value: node}
    return {key: each for child in children_of(node) for key, each in _constants(child).items()}


@remembered
def head(node: Expression) -> tuple[object, ...]:
    """All that tells two nodes apart, but for their children."""
    if operator_of(node) is not None:
        return node.decl().get_id(), len(children_of(node))
    if z3.is_var(node):
        return "variable", z3.get_var_index(node)
    return "quantifier", node.is_forall(), node.var_sort(0).kind()


@remembered
def _is_hole(node: Expression) -> bool:
    is_symbol = operator_of(node) == z3.Z3_OP_UNINTERPRETED
    return bool(is_symbol and node.decl().name().startswith(_HOLE))


@remembered
def _loose(node: Expression) -> int:
    """How many quantifiers must stand around it, to bind all its variables."""
    if z3.is_var(node):
        return int(z3.get_var_index(node)) + 1
    return max(0, max(map(_loose, children_of(node)), default=0) - int(z3.is_quantifier(node)))


def _matches(pattern: Expression, node: Expression, found: dict[int, Expression]) -> bool:
    if (key := pattern.ast.value) in found:
        return bool(found[key].ast.value == node.ast.value)
    if _is_hole(pattern):
        fits = pattern.sort_kind() == node.sort_kind() and not _loose(node)
    else:
        pairs = zip(children_of(pattern), children_of(node), strict=True)
        fits = head(pattern) == head(node) and all(_matches(*pair, found) for pair in pairs)
    found[key] = node
    return fits
