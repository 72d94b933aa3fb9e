"""Remembers what was worked out about a formula, since a proof meets the same ones many times."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

import z3

Result = TypeVar("Result")

_NODE = z3.AstRef


def remembered(function: Callable[..., Result]) -> Callable[..., Result]:
    memory: dict[Hashable, Any] = {}

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        key: Any = ()
        for each in arguments:  # the audit's innermost loop, where a comprehension costs seconds
            key += (each.ast.value if isinstance(each, _NODE) else each,)
        if (known := memory.get(key)) is None:
            # The arguments are kept too: z3 would give a freed node's address to another.
            known = memory[key] = arguments, function(*arguments)
        return known[1]

    return recall
