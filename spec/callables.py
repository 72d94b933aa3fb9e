"""What can be told of a caller's function before it is run."""

from inspect import signature
from typing import Any


def takes(function: Any, count: int) -> bool:
    """Whether it is a function that can be called with so many arguments."""
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def parameters(function: Any) -> list[str]:
    try:
        return list(signature(function).parameters)
    except ValueError:
        return []
