"""Remembers what was worked out about a formula, since a proof meets the same ones many times."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

import z3

Result = TypeVar("Result")

_NODE = z3.AstRef
_MEMORY: dict[Hashable, Any] = {}


def remembered(function: Callable[..., Result]) -> Callable[..., Result]:
    @wraps(function)
    def recall(*arguments: Any) -> Any:
        key: tuple[Hashable, ...] = (function,)
        for each in arguments:  # the audit's innermost loop, where a comprehension costs seconds
            key += (each.ast.value if isinstance(each, _NODE) else each,)
        if (known := _MEMORY.get(key)) is None:
            # The arguments are kept too: z3 would give a freed node's address to another.
            known = _MEMORY[key] = arguments, function(*arguments)
        return known[1]

    return recall
