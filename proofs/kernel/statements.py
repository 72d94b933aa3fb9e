"""A statement is a function from its variables to named hypotheses and a conclusion.

The same function runs on numbers, for witnesses and tests, and on terms, for proofs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import Parameter, Signature, signature
from typing import Any, NoReturn, TypeAlias, get_type_hints

from learnlaws.proofs.kernel.sorts import Sort
from learnlaws.spec.logic import Value, all_of


@dataclass(frozen=True, eq=False)
class Statement:
    """Hypotheses and a conclusion, at some values of the variables. `given` builds one."""

    hypotheses: Mapping[str, Value]
    _conclusion: Value
    shown: Mapping[str, Value] = field(default_factory=dict)

    @property
    def premise(self) -> Value:
        return all_of(*self.hypotheses.values())

    @property
    def conclusion(self) -> Value:
        return self._conclusion() if callable(self._conclusion) else self._conclusion

    def __bool__(self) -> NoReturn:
        raise TypeError("a statement has no truth value: use its premise or its conclusion")

    def without(self, name: str) -> "Statement":
        if name not in self.hypotheses:
            raise ValueError(f"the statement has no hypothesis named {name!r}")
        return replace(self, hypotheses={k: v for k, v in self.hypotheses.items() if k != name})


class given:
    """Names a statement's hypotheses: `given(positive=x > 0).then(x * x > 0)`."""

    def __init__(self, **hypotheses: Value) -> None:
        self._hypotheses = hypotheses

    def then(self, conclusion: Value, /, **shown: Value) -> Statement:
        """Conclude. Pass a lambda if the conclusion makes sense only under the hypotheses.

        The `shown` values are reported beside a witness.
        """
        return Statement(self._hypotheses, conclusion, shown)


Proposition: TypeAlias = Callable[..., Statement]
Instance: TypeAlias = Mapping[str, Any]


@cache
def _free(proposition: Proposition) -> Signature:
    """The variables. Keyword-only parameters are constants, which only a twin may change."""
    parameters = signature(proposition).parameters.values()
    return Signature([each for each in parameters if each.kind is not Parameter.KEYWORD_ONLY])


@cache
def _declared_sorts(proposition: Proposition) -> dict[str, Sort]:
    hints = get_type_hints(proposition, include_extras=True)
    notes = {
        name: getattr(hints.get(name), "__metadata__", [None])
        for name in _free(proposition).parameters
    }
    return {name: note[0] for name, note in notes.items() if isinstance(note[0], Sort)}


def variables(proposition: Proposition) -> dict[str, Sort]:
    """The sort of each variable. A statement that solvers see must declare them all."""
    sorts = _declared_sorts(proposition)
    for name in _free(proposition).parameters:
        if name not in sorts:
            raise TypeError(f"the variable {name!r} needs a sort, such as Int or Real")
    return sorts


def instance_of(proposition: Proposition, /, *values: Any, **named: Any) -> Instance:
    """The values by name, once it is clear that they fill the variables and change no constant."""
    return _free(proposition).bind(*values, **named).arguments


def check_sorts(proposition: Proposition, instance: Instance) -> None:
    """Raise if a value lies outside the sort that its variable declares."""
    for name, sort in _declared_sorts(proposition).items():
        if sort.admits(instance[name]) is False:
            raise TypeError(f"{name} is not of its sort")


def membership(proposition: Proposition, instance: Instance) -> Value:
    """The condition under which each value lies in the sort that its variable declares."""
    sorts = _declared_sorts(proposition)
    return all_of(*(sort.admits(instance[name]) for name, sort in sorts.items()))


def call_with(function: Callable[..., Any], instance: Instance, /, *first: Any) -> Any:
    """Call a function with just the variables that it names."""
    wanted = list(signature(function).parameters)[len(first) :]
    if unknown := [name for name in wanted if name not in instance]:
        raise TypeError(f"the statement has no variable named {unknown[0]!r}")
    return function(*first, **{name: instance[name] for name in wanted})
