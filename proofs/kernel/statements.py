"""A statement is a function from its variables to named hypotheses and a conclusion.

The same function runs on numbers, for witnesses and tests, and on terms, for proofs.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import Parameter, Signature, signature
from types import FunctionType
from typing import Any, NoReturn, TypeAlias

import numpy as np
import z3

from learnlaws.proofs.kernel.declarations import annotations, require_declared
from learnlaws.proofs.kernel.sorts import Sort
from learnlaws.proofs.kernel.symbolic.terms import Term
from learnlaws.spec.logic import ON_TERMS, Value, all_of
from learnlaws.spec.undefined import zero_outside

_UNREAD: ContextVar[dict[int, tuple[object, str]] | None] = ContextVar("unread", default=None)


@contextmanager
def none_dropped() -> Iterator[None]:
    """Raise if the block makes hypotheses or a conclusion, and then never reads them."""
    unread: dict[int, tuple[object, str]] = {}
    token = _UNREAD.set(unread)
    try:
        yield
    finally:
        _UNREAD.reset(token)
    for _, place in unread.values():
        raise TypeError(f"{place}: this is never used: return one `given(...).then(...)`")


def _made(part: object) -> str:
    """Note a part of a statement as unread, and give the line that made it."""
    frame = sys._getframe(2)
    place = f"{frame.f_code.co_filename}:{frame.f_lineno}"
    if (unread := _UNREAD.get()) is not None:
        unread[id(part)] = part, place
    return place


def _read(part: object) -> None:
    (_UNREAD.get() or {}).pop(id(part), None)


@dataclass(frozen=True, eq=False)
class Statement:
    """Hypotheses and a conclusion, at some values of the variables. `given` builds one."""

    _hypotheses: Mapping[str, Value]
    _conclusion: Value
    shown: Mapping[str, Value] = field(default_factory=dict)

    @property
    def hypotheses(self) -> Mapping[str, Value]:
        _read(self)
        return self._hypotheses

    @property
    def premise(self) -> Value:
        return all_of(*self.hypotheses.values())

    @property
    def conclusion(self) -> Value:
        _read(self)
        return self._conclusion() if callable(self._conclusion) else self._conclusion

    def __bool__(self) -> NoReturn:
        raise TypeError("a statement has no truth value: use its premise or its conclusion")

    def without(self, name: str) -> "Statement":
        if name not in self.hypotheses:
            raise ValueError(f"the statement has no hypothesis named {name!r}")
        return replace(self, _hypotheses={k: v for k, v in self.hypotheses.items() if k != name})


class given:
    """Names a statement's hypotheses: `given(positive=x > 0).then(x * x > 0)`."""

    def __init__(self, **hypotheses: Value) -> None:
        self._hypotheses = hypotheses
        _made(self)

    def then(self, conclusion: Value, /, **shown: Value) -> Statement:
        """Conclude. Pass a lambda if the conclusion makes sense only under the hypotheses.

        The `shown` values are reported beside a witness. They are not conditions.
        """
        _read(self)
        place = _made(statement := Statement(self._hypotheses, conclusion, shown))
        for name, value in shown.items():
            if _is_condition(value):
                raise TypeError(
                    f"{place}: {name} would be shown and not concluded: "
                    "write `then(all_of(first, second))`, or show its `indicator`"
                )
        return statement


def _is_condition(value: Value) -> bool:
    if isinstance(value, Term):
        return bool(z3.is_bool(value.expression))
    return isinstance(value, bool | np.bool_ | Statement | FunctionType)


Proposition: TypeAlias = Callable[..., Statement]
Instance: TypeAlias = Mapping[str, Any]


@cache
def free_variables(proposition: Proposition) -> Signature:
    """The variables. Keyword-only parameters are constants, which only a twin may change."""
    parameters = signature(proposition).parameters.values()
    return Signature([each for each in parameters if each.kind is not Parameter.KEYWORD_ONLY])


@cache
def declared_sorts(proposition: Proposition) -> dict[str, Sort]:
    hints = annotations(proposition)
    notes = {
        name: getattr(hints.get(name), "__metadata__", ())
        for name in free_variables(proposition).parameters
    }
    return {name: note[0] for name, note in notes.items() if note}


def has_sorts(proposition: Proposition) -> bool:
    return len(declared_sorts(proposition)) == len(free_variables(proposition).parameters)


def variables(proposition: Proposition) -> dict[str, Sort]:
    """The sort of each variable. A statement that solvers see must declare them all."""
    sorts = declared_sorts(proposition)
    for name in free_variables(proposition).parameters:
        if name not in sorts:
            raise TypeError(f"the variable {name!r} needs a sort, such as Int or Real")
    return sorts


def instance_of(proposition: Proposition, /, *values: Any, **named: Any) -> Instance:
    """The values by name, once it is clear that they fill the variables and change no constant."""
    return free_variables(proposition).bind(*values, **named).arguments


def arbitrary(said: Proposition) -> Instance:
    # The underscore keeps a variable clear of the solvers' own words, such as `exp`.
    return {name: sort.variable(f"{name}_") for name, sort in variables(said).items()}


def statement_at(proposition: Proposition, instance: Instance) -> Statement:
    """The statement at some values, once each is what its variable is declared to be."""
    for name in instance.keys() | declared_sorts(proposition).keys():
        require_declared(proposition, name, instance[name])
    with none_dropped():
        _read(statement := proposition(**instance))
    return statement


def membership(proposition: Proposition, instance: Instance) -> Value:
    """The condition under which each value lies in the sort that its variable declares."""
    sorts = declared_sorts(proposition)
    return all_of(*(sort.admits(instance[name]) for name, sort in sorts.items()))


def call_with(function: Callable[..., Any], instance: Instance, /, *first: Any) -> Any:
    """Call a function with just the variables that it names."""
    wanted = list(signature(function).parameters)[len(first) :]
    if unknown := [name for name in wanted if name not in instance]:
        raise TypeError(f"the statement has no variable named {unknown[0]!r}")
    return function(*first, **{name: instance[name] for name in wanted})


@contextmanager
def on_terms() -> Iterator[None]:
    """Run specs as a derivation does: they are total, and an irrational constant is a term."""
    token = ON_TERMS.set(True)
    try:
        with zero_outside():
            yield
    finally:
        ON_TERMS.reset(token)
