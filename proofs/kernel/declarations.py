"""What a statement declares is kept, or is an error: nothing is dropped in silence."""

import numbers
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from inspect import Parameter, signature, unwrap
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from learnlaws.proofs.kernel.sorts import Sort
from learnlaws.spec.arguments import shown
from learnlaws.spec.logic import Function

# An integer will do for a fraction, and a fraction for a float, as they do in mathematics.
_NUMBERS: dict[Any, type] = {
    int: numbers.Integral,
    Fraction: numbers.Rational,
    float: numbers.Real,
}


@cache
def annotations(statement: Function) -> dict[str, Any]:
    """What each variable is declared to be."""
    hints = get_type_hints(statement, include_extras=True)
    for name, parameter in signature(statement).parameters.items():
        notes = getattr(hints.get(name), "__metadata__", ())
        if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            raise TypeError(f"{place_of(statement)}name each variable, in place of *{name}")
        if parameter.kind is Parameter.KEYWORD_ONLY and notes:
            raise TypeError(
                f"{place_of(statement)}{name} has a sort, but comes after * and so is a constant: "
                "put it before the *, or take its sort away"
            )
        if len(notes) > 1 or not all(isinstance(note, Sort) for note in notes):
            raise TypeError(
                f"{place_of(statement)}{name} is annotated with more than a sort: "
                "state the rest as a hypothesis"
            )
    return hints


def place_of(statement: Function) -> str:
    code = getattr(unwrap(statement), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}: " if code else ""


def require_declared(statement: Function, name: str, value: Any) -> None:
    """Raise if a variable's value is not what its annotation says."""
    if not _is_a(annotations(statement).get(name, Any), value):
        raise TypeError(f"{place_of(statement)}{name} = {shown(value)} is not of its declared type")


def _is_a(declared: Any, value: Any) -> bool:
    kind, parts = get_origin(declared) or declared, get_args(declared)
    if kind is Annotated:
        return all(note.admits(value) is not False for note in parts[1:] if isinstance(note, Sort))
    if kind in (Union, UnionType):
        return any(_is_a(part, value) for part in parts)
    if kind is Literal:
        return value in parts
    if kind is Any or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return True
    if isinstance(value, list | tuple) and kind in (list, tuple):
        if kind is tuple and parts and parts[-1] is not ...:
            return len(parts) == len(value) and all(map(_is_a, parts, value))
    elif not isinstance(value, _NUMBERS.get(kind, kind)):
        return False
    if parts and isinstance(value, Mapping):
        return all(_is_a(parts[0], k) and _is_a(parts[-1], v) for k, v in value.items())
    is_listed = parts and isinstance(value, Collection) and kind.__module__ != "numpy"
    return not is_listed or all(_is_a(parts[0], item) for item in value)
