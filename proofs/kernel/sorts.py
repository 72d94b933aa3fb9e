"""What a statement's variables range over, written as their type annotations.

There is no sort of propositions, so a statement cannot hide one in an opaque Boolean.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Annotated, Any, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.terms import Term, built, number, real, whole
from learnlaws.spec.logic import (
    Incomparable,
    Table,
    Value,
    Vector,
    all_of,
    choose,
    entry,
    for_all,
    length,
)

Supply: TypeAlias = Callable[["Number"], Value]


class Sort(ABC):
    @abstractmethod
    def variable(self, name: str) -> Value:
        """An arbitrary member."""

    @abstractmethod
    def small(self, supply: Supply, size: int) -> Value:
        """A member made of a few numbers, for the search for examples."""

    @abstractmethod
    def admits(self, value: Value) -> Value:
        """The condition under which `value` is a member. Raises if its type is wrong."""

    def meanings(self, name: str, value: Value) -> dict[str, Value]:
        """What the symbols of `variable(name)` stand for, when it has this value."""
        return {name: value}


@dataclass(frozen=True)
class Number(Sort):
    integer: bool

    @property
    def solver_sort(self) -> Any:
        return z3.IntSort() if self.integer else z3.RealSort()

    def variable(self, name: str) -> Value:
        return Term(z3.Const(name, self.solver_sort))

    def small(self, supply: Supply, size: int) -> Value:
        return supply(self)

    def admits(self, value: Value) -> Value:
        (whole if self.integer else number)(value)
        return True


INTEGER, REAL = Number(integer=True), Number(integer=False)


class _Naturals(Sort):
    def variable(self, name: str) -> Value:
        return INTEGER.variable(name)

    def small(self, supply: Supply, size: int) -> Value:
        return abs(supply(INTEGER))

    def admits(self, value: Value) -> Value:
        return all_of(INTEGER.admits(value), value >= 0)


NATURAL = _Naturals()


def _probe(sort: Number) -> Value:
    """An arbitrary argument, at which a function shows the sort of all its values."""
    return sort.variable("probe!")


@dataclass(frozen=True, eq=False)
class Listed:
    """A function as data: its `values` at some arguments or tuples, and one `elsewhere`."""

    values: Mapping[Any, Value]
    elsewhere: Value = 0

    def __call__(self, *at: Value) -> Value:
        if {int, Fraction, bool}.issuperset(map(type, at)):
            return self.values.get(at if len(at) > 1 else at[0], self.elsewhere)
        result = self.elsewhere
        for key, value in self.values.items():
            places = zip(at, key if len(at) > 1 else [key], strict=True)
            result = choose(all_of(*(x == place for x, place in places)), value, result)
        return result


@dataclass(frozen=True, eq=False)
class Affine:
    """A function as data: a `constant`, plus each argument times its slope."""

    constant: Value
    slopes: tuple[Value, ...]

    def __call__(self, *at: Value) -> Value:
        terms = zip(self.slopes, at, strict=True)
        return self.constant + sum(a * x for a, x in terms if isinstance(a, Term) or a)


@dataclass(frozen=True)
class Map(Sort):
    """Total functions, as in `Annotated[Any, Map((REAL, INTEGER), to=REAL)]`."""

    domain: tuple[Number, ...]
    to: Number

    def variable(self, name: str) -> Value:
        return _UnknownFunction(name, self)

    def small(self, supply: Supply, size: int) -> Value:
        constant, arity = supply(self.to), len(self.domain)
        if self.domain == (INTEGER,):
            return Listed({i: supply(self.to) for i in range(size + 1)}, constant)
        if size > 2:
            grid = range(3) if arity == 1 else product(range(min(size - 1, 3)), repeat=arity)
            return Listed({at: supply(self.to) for at in grid}, constant)
        slopes = [supply(self.to) if s.integer or not self.to.integer else 0 for s in self.domain]
        return Affine(constant, tuple(slopes))

    def admits(self, value: Value) -> Value:
        return self.to.admits(value(*map(_probe, self.domain)))


class _UnknownFunction(Incomparable):
    def __init__(self, name: str, sort: Map) -> None:
        self._symbol = z3.Function(name, *(each.solver_sort for each in (*sort.domain, sort.to)))
        self._readers = [whole if each.integer else real for each in sort.domain]

    def __call__(self, *at: Value) -> Value:
        return built(self._symbol, *(read(x) for read, x in zip(self._readers, at, strict=True)))


@dataclass(frozen=True)
class Vectors(Sort):
    """Finite sequences of every length."""

    of: Number

    def variable(self, name: str) -> Value:
        return Table(INTEGER.variable(f"{name}.size"), Map((INTEGER,), self.of).variable(name))

    def small(self, supply: Supply, size: int) -> Value:
        return tuple(supply(self.of) for _ in range(size))

    def admits(self, value: Vector) -> Value:
        self.of.admits(entry(value, _probe(INTEGER), 0))
        return length(value) >= 0

    def meanings(self, name: str, value: Vector) -> dict[str, Value]:
        return {f"{name}.size": length(value), name: lambda i: entry(value, i, 0)}


@dataclass(frozen=True)
class Matrices(Sort):
    """Any number of real rows, all of one length."""

    def variable(self, name: str) -> Value:
        rows, columns = (INTEGER.variable(f"{name}.{side}") for side in ("rows", "columns"))
        cell = Map((INTEGER, INTEGER), REAL).variable(name)
        return Table(rows, lambda i: Table(columns, lambda j: cell(i, j)))

    def small(self, supply: Supply, size: int) -> Value:
        return tuple(Vectors(REAL).small(supply, size) for _ in range(size))

    def admits(self, value: Vector) -> Value:
        for row in [value.at(_probe(INTEGER))] if isinstance(value, Table) else value:
            Vectors(REAL).admits(row)
        columns = length(entry(value, 0, ()))
        even = for_all(0, length(value), lambda i: length(entry(value, i, ())) == columns)
        return all_of(length(value) >= 0, columns >= 0, even)

    def meanings(self, name: str, value: Vector) -> dict[str, Value]:
        return {
            f"{name}.rows": length(value),
            f"{name}.columns": length(entry(value, 0, ())),
            name: lambda i, j: entry(entry(value, i, ()), j, 0),
        }


Int: TypeAlias = Annotated[Any, INTEGER]
Natural: TypeAlias = Annotated[Any, NATURAL]
Real: TypeAlias = Annotated[Any, REAL]
Ints: TypeAlias = Annotated[Any, Vectors(INTEGER)]
Reals: TypeAlias = Annotated[Any, Vectors(REAL)]
Matrix: TypeAlias = Annotated[Any, Matrices()]
IntSeries: TypeAlias = Annotated[Any, Map((INTEGER,), INTEGER)]
Series: TypeAlias = Annotated[Any, Map((INTEGER,), REAL)]
Grid: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), REAL)]
IntGrid: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), INTEGER)]
RealFunction: TypeAlias = Annotated[Any, Map((REAL,), REAL)]
