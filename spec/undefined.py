"""What an operation gives outside its domain, such as 1/0 or an entry past the end.

It cannot raise on the spot, since `implies(x != 0, divide(1, x) * x == 1)` computes both sides. So
it gives `Undefined`, which spreads through arithmetic. A connective drops it where its other
arguments settle the answer, as in Kleene's logic, and any other use of it raises.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn

from learnlaws.spec.arguments import InputError

_CONNECTIVES = ("learnlaws.spec.undefined", "learnlaws.spec.logic", "learnlaws.spec.definitions")

ZERO_OUTSIDE = ContextVar("zero_outside", default=False)


class OutOfDomain(InputError):
    """An answer depends on an operation outside its domain."""


class Undefined:
    """No value. `cause` names the operation, and the line that asked for it."""

    def __init__(self, cause: str) -> None:
        self.cause = cause

    def _spread(self, *_: object) -> "Undefined":
        return self

    def refuse(self, *_: object) -> NoReturn:
        raise OutOfDomain(self.cause)

    __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = _spread
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = _spread
    __neg__ = __abs__ = __floor__ = __lt__ = __le__ = __gt__ = __ge__ = _spread
    __eq__ = __ne__ = _spread  # type: ignore[assignment]
    __bool__ = __index__ = __float__ = __iter__ = __hash__ = refuse

    def __repr__(self) -> str:
        return f"undefined ({self.cause})"


def outside(cause: str) -> Any:
    """The result of an operation outside its domain."""
    if ZERO_OUTSIDE.get():
        return 0
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") in _CONNECTIVES:
        frame = frame.f_back
    return Undefined(f"{frame.f_code.co_filename}:{frame.f_lineno}: {cause}")


def first_undefined(*values: Any) -> Undefined | None:
    for value in values:
        if type(value) is Undefined:
            return value
    return None


@contextmanager
def zero_outside(on: bool = True) -> Iterator[None]:
    """Solvers need total functions, so a derivation reads `Undefined` as 0.

    That changes no verdict, since the kernel also derives that the statement never depends on it.
    """
    token = ZERO_OUTSIDE.set(on)
    try:
        yield
    finally:
        ZERO_OUTSIDE.reset(token)
