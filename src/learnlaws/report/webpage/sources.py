"""The source of a claim's statement and proofs, and of the specs that the statement calls."""

import inspect
from collections.abc import Callable, Iterator
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any

from learnlaws.proofs.kernel import Claim
from learnlaws.spec.logic import Characterised

_PLUMBING = ("learnlaws.spec.logic", "learnlaws.spec.arguments", "learnlaws.proofs.kernel")


def name_of(thing: Any) -> str:
    return f"{thing.__module__.removeprefix('learnlaws.')}.{thing.__qualname__}"


def code_of(thing: Any) -> str:
    try:
        return dedent(inspect.getsource(thing))
    except (OSError, TypeError):
        return ""


def own_code(claim: Claim) -> str:
    """The statement, and the steps of each proof."""
    written = [claim.statement, *(getattr(each, "steps", None) for each in claim.evidence)]
    blocks = dict.fromkeys(filter(None, map(code_of, filter(None, written))))
    return "\n\n".join(
        block for block in blocks if not any(block in b and block != b for b in blocks)
    )


def specs_of(claim: Claim) -> list[Any]:
    """The specs that the statement names, itself or through helpers outside `spec`."""
    found: dict[Any, None] = {}
    pending: list[Any] = [] if claim.statement is None else [claim.statement]
    while pending:
        thing = inspect.unwrap(pending.pop())
        if thing not in found and not thing.__module__.startswith(_PLUMBING):
            found[thing] = None
            if inspect.isfunction(thing) and not _is_spec(thing):
                pending += _named_by(thing)
    return sorted(filter(_is_spec, found), key=name_of)


def _is_spec(thing: Any) -> bool:
    return bool(thing.__module__.startswith("learnlaws.spec."))


def _named_by(function: Callable[..., Any]) -> Iterator[Any]:
    names = list(_names(function.__code__))
    values = [function.__globals__.get(name) for name in names]
    modules = [value for value in values if isinstance(value, ModuleType)]
    for value in (*values, *(vars(module).get(name) for module in modules for name in names)):
        value = value.law if isinstance(value, Characterised) else value
        is_code = inspect.isfunction(value) or inspect.isclass(value)
        if is_code and value.__module__.startswith(("learnlaws.", function.__module__)):
            yield value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
