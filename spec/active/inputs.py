"""Reads callers' pools, labels and draws exactly, or refuses them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from itertools import pairwise
from typing import Any

from learnlaws.spec.arguments import InputError, Number, integer, probability, shown
from learnlaws.spec.reading import Reader


def unnamed(read: Callable[[Any], Any]) -> Reader:
    """For `reads`: a reader that already knows what its argument is called."""
    return lambda _, value: read(value)


def is_listable(values: object) -> bool:
    """Text is one value, and a numpy array of no dimensions only claims to be iterable."""
    is_single = isinstance(values, str) or getattr(values, "ndim", None) == 0
    return isinstance(values, Iterable) and not is_single


def listed(name: str, values: Iterable[Any]) -> list[Any]:
    if not is_listable(values):
        raise InputError(f"{name} must be a sequence, not {shown(values)}")
    return list(values)


def read_rows(name: str, rows: Iterable[Iterable[Any]], fields: Sequence[str]) -> list[list[Any]]:
    """Rows that each have one value for each field."""

    def read(i: int, row: Iterable[Any]) -> list[Any]:
        if not is_listable(row) or len(values := list(row)) != len(fields):
            raise InputError(f"{name}[{i}] must be ({', '.join(fields)}), not {shown(row)}")
        return values

    return [read(i, row) for i, row in enumerate(listed(name, rows))]


def read_symbol(name: str, symbol: Any, meanings: Mapping[Any, int]) -> int:
    """Looked up by its hash, since `==` on an array or on pandas' NA gives no truth value."""
    try:
        return meanings[symbol]
    except (KeyError, TypeError):
        *others, last = map(str, meanings)
        allowed = f"{', '.join(others)} or {last}"
        raise InputError(f"{name} must be {allowed}, not {shown(symbol)}") from None


def read_bit(name: str, value: Any) -> int:
    return read_symbol(name, value, {0: 0, 1: 1})


def read_bits(name: str, values: Iterable[Any]) -> list[int]:
    return [read_bit(f"{name}[{i}]", value) for i, value in enumerate(listed(name, values))]


def read_distinct(name: str, points: Iterable[Number]) -> tuple[Fraction, ...]:
    """Distinct points of [0, 1], exactly and in the order given."""
    exact = tuple(probability(f"{name}[{i}]", x) for i, x in enumerate(listed(name, points)))
    for left, right in pairwise(sorted(exact)):
        if left == right:
            raise InputError(f"{name} must be distinct, but {shown(float(left))} is repeated")
    return exact


def read_pool(pool: Iterable[Number]) -> tuple[Fraction, ...]:
    """The pool in increasing order, which is the order that ranks and states refer to."""
    return tuple(sorted(read_distinct("pool", pool)))


def draws_of(*fields: str) -> Reader:
    """Reads each step's chance. Its "pick" is a whole number, and any other field is a bit."""
    readers = [(field, integer if field == "pick" else read_bit) for field in fields]
    return lambda name, draws: [
        [read(f"{name}[{i}].{field}", row[place]) for place, (field, read) in enumerate(readers)]
        for i, row in enumerate(read_rows(name, draws, fields))
    ]


def require_points_left(pool: Sized, draws: Sequence[Sequence[int]]) -> None:
    if len(draws) > len(pool):
        raise InputError(f"draws must number at most the pool's {len(pool)}, not {len(draws)}")
    for i, (_, pick, *_) in enumerate(draws):
        integer(f"draws[{i}].pick", pick, at_most=len(pool) - i - 1)


def require_entries(name: str, values: Sized, pool: Sized) -> None:
    if len(values) != len(pool):
        raise InputError(f"{name} must have the pool's {len(pool)} entries, not {len(values)}")


def require_labels(points: Sized, labels: Sized) -> None:
    if len(labels) != len(points):
        raise InputError(f"labels must number {len(points)}, as the points do, not {len(labels)}")


def require_neighbours(points: Sized, k: int) -> None:
    read_neighbours(k, len(points))


def read_neighbours(k: int, labelled: int) -> int:
    if (k := integer("k", k, at_least=1)) > labelled:
        raise InputError(f"k must be at most the {labelled} labelled points, not {shown(k)}")
    return k
