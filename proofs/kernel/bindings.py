"""Python reads an outer name when a function runs. A claim means what its names held when made."""

import dis
from collections.abc import Iterator, Mapping
from contextlib import suppress
from inspect import unwrap
from types import CodeType, FunctionType
from typing import Any, TypeAlias

Bindings: TypeAlias = Mapping[tuple[FunctionType, str], Any]


def bindings(statement: Any) -> Bindings:
    """What the statement's outer names hold, and those of its helpers in the same file."""
    found: dict[tuple[FunctionType, str], Any] = {}
    pending = [home] if type(home := unwrap(statement)) is FunctionType else []
    for function in pending:
        if function.__globals__ is home.__globals__:
            new = {(function, name): value for name, value in _outer(function).items()}
            used = [*new.values(), *(function.__kwdefaults__ or {}).values()]
            pending += [each for each in used if type(each) is FunctionType and each not in pending]
            found |= new
    return found


def rebound(then: Bindings) -> str | None:
    """A name that has been given another value since."""
    for (function, name), value in then.items():
        if _outer(function).get(name) is not value and _reads(function, name):
            return name
    return None


def _outer(function: FunctionType) -> dict[str, Any]:
    space, code = function.__globals__, function.__code__
    held = {name: space[name] for each in _nested(code) for name in each.co_names if name in space}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is not bound yet
            held[name] = cell.cell_contents
    return held


def _reads(function: FunctionType, name: str) -> bool:
    """As a variable, and not only as an attribute that is spelt alike."""
    steps = (step for code in _nested(function.__code__) for step in dis.get_instructions(code))
    return any(s.argval == name and s.opname in ("LOAD_GLOBAL", "LOAD_DEREF") for s in steps)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
