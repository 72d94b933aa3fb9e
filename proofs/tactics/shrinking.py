"""A counterexample made simpler, and written so that it can be pasted."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from learnlaws.proofs.kernel.sorts import Listed
from learnlaws.proofs.kernel.statements import Instance

MOST_TRIES = 300


def shrunk(instance: Instance, still_fails: Callable[[Instance], bool]) -> Instance:
    tries = MOST_TRIES
    while True:
        for simpler in islice(_simpler_instances(instance), tries):
            tries -= 1
            if still_fails(simpler):
                instance = simpler
                break
        else:
            return instance


def _simpler_instances(instance: Instance) -> Iterator[Instance]:
    """Vectors of one length mostly go together, so they lose a place together."""
    for size in sorted({len(v) for v in instance.values() if type(v) is tuple}, reverse=True):
        for place in range(size):
            for deep in (False, True):
                yield {name: _without(v, size, place, deep) for name, v in instance.items()}
    yield from _simpler(dict(instance))


def _without(value: Any, size: int, place: int, deep: bool) -> Any:
    if type(value) is not tuple:
        return value
    rows = tuple(_without(row, size, place, deep) for row in value) if deep else value
    return rows[:place] + rows[place + 1 :] if len(rows) == size else rows


def _cost(number: int | Fraction) -> tuple[int, bool]:
    return abs(number.numerator) + 2 * (number.denominator - 1), number < 0


def _simpler(value: Any) -> Iterator[Any]:
    if type(value) in (int, Fraction):
        near = [
            0,
            1,
            -1,
            2,
            math.floor(value),
            math.ceil(value),
            int(Fraction(value, 2)),
            int(value) - 1,
        ]
        if type(value) is Fraction:
            near += [value.limit_denominator(most) for most in (2, 4, 10, 100, 10_000)]
        simpler = {type(value)(each) for each in near if _cost(each) < _cost(value)}
        yield from sorted(simpler, key=_cost)
    elif isinstance(value, Mapping):
        yield from ({**value, key: new} for key in value for new in _simpler(value[key]))
    elif isinstance(value, tuple):
        make = getattr(value, "_make", tuple)
        for i, item in enumerate(value):
            yield from (make((*value[:i], new, *value[i + 1 :])) for new in _simpler(item))
    elif dataclasses.is_dataclass(value):
        if isinstance(value, Listed):
            yield from _shorter(value)
        kind: Any = type(value)
        yield from (kind(**fields) for fields in _simpler(vars(value)))


def _shorter(function: Listed) -> Iterator[Listed]:
    values, elsewhere = function.values, function.elsewhere
    if len(needed := {at: v for at, v in values.items() if v not in (elsewhere, 0)}) < len(values):
        yield Listed(needed, 0)
    for dropped in reversed(list(values)):
        yield Listed({at: v for at, v in values.items() if at != dropped}, elsewhere)


def source(value: Any) -> str:
    """Python for the value."""
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else repr(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{source(k)}: {source(v)}" for k, v in value.items()) + "}"
    if type(value) is tuple:
        return f"({', '.join(map(source, value))}{',' * (len(value) == 1)})"
    if isinstance(value, tuple) or dataclasses.is_dataclass(value):
        parts = value if isinstance(value, tuple) else vars(value).values()
        return f"{type(value).__name__}({', '.join(map(source, parts))})"
    return repr(value)
