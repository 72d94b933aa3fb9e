"""Remembers what was worked out about a formula, since a proof meets the same ones many times."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

import z3

Result = TypeVar("Result")

_MEMORY: dict[Hashable, Any] = {}


def remembered(function: Callable[..., Result]) -> Callable[..., Result]:
    @wraps(function)
    def recall(*arguments: Any) -> Any:
        ids = (each.ast.value if isinstance(each, z3.AstRef) else each for each in arguments)
        if (key := (function, *ids)) not in _MEMORY:
            # The arguments are kept too: z3 would give a freed node's address to another.
            _MEMORY[key] = arguments, function(*arguments)
        return _MEMORY[key][1]

    return recall
