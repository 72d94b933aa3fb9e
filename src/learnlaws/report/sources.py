"""The source of a claim and its proofs, and of every definition that they lean on."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from learnlaws.proofs.kernel import Claim
from learnlaws.spec.definitions import Characterised, Recursive

_SHOWN = ("learnlaws.spec.", "learnlaws.proofs.")
_PLUMBING = tuple(
    f"learnlaws.{name}"
    for name in (
        "spec.logic",
        "spec.arguments",
        "spec.enclosure",
        "spec.schedules",
        "proofs.kernel",
    )
)


class Definition(NamedTuple):
    """A function or a class. Closures of one function are one definition."""

    module: str
    qualified_name: str
    code: str

    @property
    def name(self) -> str:
        return self.qualified_name.rpartition(".")[2]

    @property
    def anchor(self) -> str:
        return f"{self.module}.{self.qualified_name}".replace(".<locals>", "")


class Sources:
    """The `definitions` that some claims reach, each with those that it names in turn."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._found: dict[Any, Definition] = {}
        self._names: dict[Definition, set[Definition]] = {}
        self._of_statement = {claim: self._reach([claim.statement]) for claim in claims}
        self._of_proof = {claim: self._reach(_proofs(claim)) for claim in self._of_statement}

    @property
    def definitions(self) -> dict[Definition, list[Definition]]:
        return {each: sorted(self._names[each] - {each}) for each in sorted(self._names)}

    def in_statement(self, claim: Claim) -> list[Definition]:
        return sorted(self._of_statement[claim])

    def in_proof(self, claim: Claim) -> list[Definition]:
        return sorted(self._of_proof[claim] - self._of_statement[claim])

    def _reach(self, things: Iterable[Any]) -> set[Definition]:
        named = (each for thing in things if thing is not None for each in _named_by(thing))
        return {self._definition(each) for each in named if _code_of(each)}

    def _definition(self, thing: Any) -> Definition:
        if thing not in self._found:
            module = thing.__module__.removeprefix("learnlaws.")
            found = Definition(module, thing.__qualname__, _code_of(thing))
            self._found[thing] = found
            self._names.setdefault(found, set()).update(self._reach([thing]))
        return self._found[thing]


def own_code(claim: Claim) -> str:
    """Where the claim is made, its statement, and the steps of each proof."""
    written = map(_code_of, filter(None, [claim.statement, *_proofs(claim)]))
    blocks = dict.fromkeys(filter(None, [_making_of(claim), *written]))
    whole = [b for b in blocks if not any(b != other and _is_in(b, other) for other in blocks)]
    return "\n\n".join(whole)


def statement_code(claim: Claim) -> str:
    """The statement's function, from its `def` on."""
    if not inspect.isfunction(said := claim.statement) or not (definition := definition_of(said)):
        return ""
    return "\n".join(_code_of(said).splitlines()[definition.lineno - 1 :])


def yields_its_statement(function: object) -> bool:
    return inspect.isgeneratorfunction(getattr(function, "__wrapped__", None))


def definition_of(function: FunctionType) -> ast.FunctionDef | None:
    """Of a claim that yields its statement, only the part that states it."""
    try:
        tree = ast.parse(_code_of(function)).body
    except SyntaxError:  # the lines around a lambda
        return None
    match tree:
        case [ast.FunctionDef() as definition] if definition.name == function.__name__:
            return _up_to_its_proof(definition) if yields_its_statement(function) else definition
    return None


def _up_to_its_proof(definition: ast.FunctionDef) -> ast.FunctionDef:
    for place, step in enumerate(definition.body):
        if isinstance(step, ast.Assign | ast.Expr) and isinstance(step.value, ast.Yield):
            definition.body[place:] = [ast.Return(step.value.value)]
    return definition


def _proofs(claim: Claim) -> list[Any]:
    holders = [*claim.evidence, *(getattr(each, "twin", None) for each in claim.evidence)]
    steps = (getattr(each, name, None) for name in ("steps", "example_steps") for each in holders)
    own = [inspect.unwrap(claim.formal)] if yields_its_statement(claim.statement) else []
    return [*own, *filter(None, steps)]


def _is_in(block: str, other: str) -> bool:
    return " ".join(block.split()) in " ".join(other.split())


def _making_of(claim: Claim) -> str:
    file, line = claim.location
    linecache.checkcache(file)
    lines = linecache.getlines(file)
    spans = (span for span in _statement_spans("".join(lines)) if line - 1 in span)
    return "".join(lines[number] for number in next(spans, ()))


@cache
def _statement_spans(module: str) -> list[range]:
    def first_line(node: ast.stmt) -> int:
        return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))

    return [range(first_line(node) - 1, node.end_lineno or 0) for node in ast.parse(module).body]


def _code_of(thing: Any) -> str:
    try:
        return dedent(inspect.getsource(thing))
    except (OSError, TypeError):
        return ""


def _named_by(thing: Any) -> Iterator[Any]:
    """The specs and helpers that a function names, or a class's methods."""
    if inspect.isclass(thing):
        members = (getattr(each, "fget", each) for each in vars(thing).values())
        yield from (
            named for each in members if inspect.isfunction(each) for named in _named_by(each)
        )
        return
    if not inspect.isfunction(function := inspect.unwrap(thing)):
        return
    names = list(_names(function.__code__))
    if yields_its_statement(thing) and (stated := definition_of(thing)):
        said = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(stated)}
        names = [name for name in names if name in said]
    values = [function.__globals__.get(name) for name in names]
    modules = [value for value in values if isinstance(value, ModuleType)]
    values += [vars(module).get(name) for module in modules for name in names]
    values += [*inspect.getclosurevars(function).nonlocals.values()]
    for value in (*values, *(function.__kwdefaults__ or {}).values()):
        value = value.law if isinstance(value, Characterised) else value
        value = value.body if isinstance(value, Recursive) else value
        if inspect.isclass(value) or inspect.isfunction(value := _unwrapped(value)):
            module = value.__module__ or ""
            is_shown = module.startswith(_SHOWN) or _are_neighbours(value, function)
            if is_shown and not module.startswith(_PLUMBING) and value.__name__ != "<lambda>":
                yield value


def _are_neighbours(thing: Any, function: Any) -> bool:
    """Whether a user's helper is stated in the function's own file, or in one beside it."""
    file = getattr(sys.modules.get(thing.__module__), "__file__", None)
    folder = Path(function.__code__.co_filename).resolve().parent
    is_beside = file is not None and Path(file).resolve().parent == folder
    return is_beside or thing.__module__ == function.__module__


def _unwrapped(value: Any) -> Any:
    return inspect.unwrap(value) if callable(value) else value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
