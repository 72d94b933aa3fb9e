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
        key = (function, *[a.ast.value if isinstance(a, _NODE) else a for a in arguments])
        if (known := _MEMORY.get(key)) is None:
            # The arguments are kept too: z3 would give a freed node's address to another.
            known = _MEMORY[key] = arguments, function(*arguments)
        return known[1]

    return recall
