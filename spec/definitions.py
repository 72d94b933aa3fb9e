"""Quantities that a solver knows by name, and unfolds only when a proof asks.

An argument of one is a number, a vector, or a function of one integer.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import (
    SAMPLE,
    Function,
    Table,
    Value,
    in_range,
    is_symbolic,
    solver,
    within,
)
from learnlaws.spec.undefined import first_undefined, outside

_NO_DESCENT = "a recursive call does not lower its `decreasing` measure, or takes it below 0"


class _Call(NamedTuple):
    of: "Recursive"
    measure: Value
    known: dict[tuple[Value, ...], Value]


_CALLER: ContextVar[_Call | None] = ContextVar("caller", default=None)


@dataclass(frozen=True, eq=False)
class Recursive:
    """A quantity with one `body`, which runs on numbers and unfolds on terms.

    A call to itself is defined only where it lowers the integer `decreasing`, and keeps it from 0
    up. So to show that the body is always defined is to show that it terminates.
    """

    body: Function
    decreasing: Function
    _order: int = field(default_factory=count().__next__)

    def __call__(self, *arguments: Value) -> Value:
        caller = _CALLER.get()
        if caller and caller.of._order < self._order:  # or two could call one another for ever
            raise TypeError("a recursive definition may call only itself and earlier ones")
        if (undefined := first_undefined(*_parts(arguments))) is not None:
            return undefined
        is_recursion = caller and caller.of is self
        descends = in_range(self._measure(arguments), 0, caller.measure) if is_recursion else True  # type: ignore[union-attr]
        if descends is False:
            return outside(_NO_DESCENT)
        if is_symbolic(*_parts(arguments)):
            return within(descends, solver().apply(self, arguments), _NO_DESCENT)
        known = caller.known if caller else {}
        key = (self, *(tuple(each) if isinstance(each, list) else each for each in arguments))
        if key not in known:
            known[key] = self.unfolded(*arguments)
        return within(descends, known[key], _NO_DESCENT)

    def unfolded(self, *arguments: Value) -> Value:
        """The body at these arguments."""
        if sample := SAMPLE.get():
            sample.spend(1)
        caller = _CALLER.get()
        token = _CALLER.set(_Call(self, self._measure(arguments), caller.known if caller else {}))
        try:
            return self.body(*arguments)
        finally:
            _CALLER.reset(token)

    def _measure(self, arguments: Sequence[Value]) -> Value:
        if is_symbolic(measure := self.decreasing(*arguments)):
            solver().require_integer(measure)  # a real number can fall for ever
        elif not isinstance(measure, int):
            raise TypeError(f"a `decreasing` measure is an integer, not {measure}")
        return measure


def recursive(decreasing: Function = lambda *_: 0) -> Callable[[Function], Recursive]:
    """Define a quantity by its body. One that never calls itself needs no measure."""
    return lambda body: Recursive(body, decreasing)


@dataclass(frozen=True)
class Characterised:
    """A quantity that no finite recursion defines, such as a limit: `compute` gives its value, and
    `law` is what a solver may assume of it. The law is only tested."""

    compute: Function
    law: Function

    def __call__(self, *arguments: Value) -> Value:
        if (undefined := first_undefined(*_parts(arguments))) is not None:
            return undefined
        if SAMPLE.get() or is_symbolic(*_parts(arguments)):
            return solver().apply(self, arguments)
        return self.compute(*arguments)


def characterised_by(law: Function) -> Callable[[Function], Characterised]:
    """Give a quantity a `law`, which takes the same arguments and says what holds at them."""
    return lambda compute: Characterised(compute, law)


def agrees(first: Value, second: Value) -> Value:
    """Equality, for a law. Enclosures can never show it, so they need only allow it."""
    difference = first - second
    return 0 in difference if isinstance(difference, Enclosure) else difference == 0


def _parts(arguments: Sequence[Value]) -> list[Value]:
    """Pieces of the arguments, of which one is symbolic if an argument is."""
    parts = []
    for argument in arguments:
        if isinstance(argument, Table):
            parts.append(argument.size)
        elif isinstance(argument, tuple | list):
            parts += argument
        else:
            parts.append(argument(1) if callable(argument) else argument)
    return parts
