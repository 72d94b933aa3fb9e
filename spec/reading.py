"""Reads a spec's arguments at its edge, so that its body is only the definition.

A reader takes an argument's name and its value. It gives the value in exact form, or raises an
`InputError`. `learnlaws.spec.arguments` has the readers of single numbers.

>>> from learnlaws.spec.arguments import positive
>>> @reads(h=positive)
... def half(h):
...     return h / 2
>>> half(0.5)
Fraction(1, 4)
"""

import math
from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from functools import lru_cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeAlias, TypeVar

from learnlaws.spec.arguments import InputError, integer, one_of, rational, shown
from learnlaws.spec.callables import parameters, takes
from learnlaws.spec.logic import Table, Value, Vector, is_symbolic, length

Arguments = ParamSpec("Arguments")
Kind = TypeVar("Kind")
Reader: TypeAlias = Callable[[str, Any], Any]


def reads(
    *checks: Callable[..., object], **readers: Reader
) -> Callable[[Callable[Arguments, Kind]], Callable[Arguments, Kind]]:
    """Pass each named argument, or its default, through its reader before the function runs.

    Each check is then given the arguments that it names, and refuses those that do not agree.
    """
    named = [(check, parameters(check)) for check in checks]

    def decorate(function: Callable[Arguments, Kind]) -> Callable[Arguments, Kind]:
        bind = signature(function).bind

        @wraps(function)
        def reading(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Kind:
            call = bind(*arguments, **keywords)
            call.apply_defaults()
            given = call.arguments
            for name, read in readers.items():
                given[name] = read(name, given[name])
            for check, names in named:
                check(*(given[name] for name in names))
            return function(*call.args, **call.kwargs)

        return reading

    return decorate


def read_fields(record: object, **readers: Reader) -> None:
    """What `reads` does for a function, for the fields of a frozen dataclass."""
    for name, read in readers.items():
        object.__setattr__(record, name, read(name, getattr(record, name)))


def optional(read: Reader) -> Reader:
    return lambda name, value: None if value is None else read(name, value)


def or_term(read: Reader) -> Reader:
    """A solver's term passes unchanged."""
    return lambda name, value: value if is_symbolic(value) else read(name, value)


def at_least(least: int) -> Reader:
    """Reads a whole number."""
    return lambda name, value: integer(name, value, at_least=least)


def among(choices: tuple[str, ...]) -> Reader:
    return lambda name, value: one_of(name, value, choices)


def vector_of(read: Reader) -> Reader:
    return lambda name, values: read_vector(name, values, read)


def instance_of(kind: type) -> Reader:
    def read(name: str, value: Any) -> Any:
        if not isinstance(value, kind):
            article = "an" if kind.__name__[0] in "AEIOU" else "a"
            raise InputError(f"{name} must be {article} {kind.__name__}, not {shown(value)}")
        return value

    return read


def function_of(*arguments: str) -> Reader:
    def read(name: str, function: Any) -> Any:
        if not takes(function, len(arguments)):
            wanted = ", ".join(arguments)
            raise InputError(f"{name} must be a function of ({wanted}), not {shown(function)}")
        return function

    return read


def require_length(name: str, values: Vector, size: Value, unit: str) -> Vector:
    """The values, if there is one for each of `size` rows or features, or either is unknown."""
    if not is_symbolic(length(values), size) and length(values) != size:
        raise InputError(f"{name} has {length(values)} values for {size} {unit}")
    return values


def exact(name: str, value: Any) -> Value:
    """A number as an int or a `Fraction`. A solver's term passes unchanged."""
    if type(value) is float and math.isfinite(value):
        return _exact_float(value)
    if type(value) in (int, Fraction) or is_symbolic(value):
        return value
    number = rational(name, value.item() if getattr(value, "shape", None) == () else value)
    return number.numerator if number.denominator == 1 else number


@lru_cache(maxsize=1 << 12)
def _exact_float(value: float) -> Value:
    return int(value) if value.is_integer() else Fraction(value)


def category(name: str, value: Any) -> Value:
    """A nominal value: a string, or an exact number."""
    return str(value) if isinstance(value, str) else exact(name, value)


def read_vector(name: str, values: Any, read: Any = exact) -> Vector:
    """The values as a tuple, each through `read`. A data frame gives its rows."""
    if isinstance(values, Table):
        return values
    if hasattr(values, "to_numpy"):  # as objects, or a float column would round the others
        values = (values.astype(object) if hasattr(values, "astype") else values).to_numpy()
    if hasattr(values, "tolist"):
        if getattr(getattr(values, "dtype", None), "kind", None) in ("m", "M"):
            raise InputError(f"{name} holds dates or durations: turn them into numbers")
        values = values.tolist()
    if type(values) not in (list, tuple) and (
        not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set)
    ):
        raise InputError(f"{name} must be a sequence, not {shown(values)}")
    return tuple([read(f"{name}[{place}]", value) for place, value in enumerate(values)])
