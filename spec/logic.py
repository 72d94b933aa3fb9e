"""Connectives that work on values and on solver terms alike.

A spec written with these is one definition with three uses: people call it, the solvers reason
about it, and Hypothesis holds implementations to it. Terms support `+ - *`, `abs` and the
comparisons. For the rest use this module, since `if`, `and`, `not`, `/` and `len` raise on a term.

Nothing here short-circuits, so everything is total: a look-up has a default, and x/0 is 0.
Ranges are half-open, as in `range`.

>>> total(0, 4, lambda i: divide(i, 2))
Fraction(3, 1)
>>> for_all(0, 3, lambda i: implies(i > 0, entry((0, 5, 7), i) > 4))
True
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, NoReturn, Protocol, TypeAlias

from learnlaws.spec.arguments import shown
from learnlaws.spec.enclosure import Enclosure

__all__ = [
    "all_of",
    "any_of",
    "between",
    "choose",
    "count",
    "divide",
    "entry",
    "exists",
    "exists_real",
    "floor",
    "fold",
    "for_all",
    "for_all_reals",
    "implies",
    "indicator",
    "length",
    "maximum",
    "minimum",
    "negate",
    "power",
    "product",
    "tabulate",
    "total",
]

Value: TypeAlias = Any
"""An exact number or truth value, or a solver's term for one."""

Function: TypeAlias = Callable[..., Value]


class Theory(Protocol):
    """The connectives on one solver's terms."""

    def all_of(self, conditions: Sequence[Value]) -> Value: ...
    def any_of(self, conditions: Sequence[Value]) -> Value: ...
    def negate(self, condition: Value) -> Value: ...
    def choose(self, condition: Value, then: Value, otherwise: Value) -> Value: ...
    def divide(self, numerator: Value, denominator: Value) -> Value: ...
    def floor(self, number: Value) -> Value: ...
    def require_integer(self, number: Value) -> None: ...
    def for_all(self, body: Function, *, integer: bool) -> Value: ...
    def fold(self, low: Value, high: Value, start: Value, step: Function) -> Value: ...
    def apply(self, function: "Characterised", arguments: Sequence[Value]) -> Value: ...


_THEORIES: dict[type, Theory] = {}


def register(term_type: type, theory: Theory) -> None:
    """Send connectives on `term_type` to `theory`. The first theory also gets the quantifiers."""
    _THEORIES[term_type] = theory


def _theory(*values: Value) -> Theory | None:
    for value in values:
        if type(value) in _THEORIES:
            return _THEORIES[type(value)]
    return None


def is_symbolic(*values: Value) -> bool:
    """Whether any of the values is a solver's term."""
    return _theory(*values) is not None


def all_of(*conditions: Value) -> Value:
    """Whether every condition holds."""
    theory = _theory(*conditions)
    return theory.all_of(conditions) if theory else all(_truths(conditions))


def any_of(*conditions: Value) -> Value:
    """Whether some condition holds."""
    theory = _theory(*conditions)
    return theory.any_of(conditions) if theory else any(_truths(conditions))


def _truths(conditions: Sequence[Value]) -> list[bool]:
    return list(map(_truth, conditions))


def _truth(condition: Value) -> bool:
    """Python would count a list, a generator or a function as true, whatever it held."""
    if condition not in (True, False):
        raise TypeError(
            f"a condition is true or false, not {shown(condition)}: "
            "several are separate arguments, as in all_of(*conditions)"
        )
    return bool(condition)


def negate(condition: Value) -> Value:
    """Whether the condition fails."""
    theory = _theory(condition)
    return theory.negate(condition) if theory else not _truth(condition)


def implies(premise: Value, conclusion: Value) -> Value:
    """Whether the premise fails or the conclusion holds."""
    return any_of(negate(premise), conclusion)


def choose(condition: Value, then: Value, otherwise: Value) -> Value:
    """`then` if the condition holds, and else `otherwise`. Both are evaluated."""
    if theory := _theory(condition):
        return theory.choose(condition, then, otherwise)
    return then if _truth(condition) else otherwise


def indicator(condition: Value) -> Value:
    """1 if the condition holds, and else 0."""
    return choose(condition, 1, 0)


def between(low: Value, value: Value, high: Value) -> Value:
    """low ≤ value ≤ high."""
    return all_of(low <= value, value <= high)


def in_range(index: Value, low: Value, high: Value | None) -> Value:
    """low ≤ index < high, where a `high` of None is no bound."""
    return low <= index if high is None else all_of(low <= index, index < high)


def maximum(first: Value, second: Value) -> Value:
    """The larger of two numbers."""
    return choose(first >= second, first, second)


def minimum(first: Value, second: Value) -> Value:
    """The smaller of two numbers."""
    return choose(first <= second, first, second)


def divide(numerator: Value, denominator: Value) -> Value:
    """The exact quotient, and 0 for a denominator of 0."""
    if theory := _theory(numerator, denominator):
        return theory.divide(numerator, denominator)
    return Fraction(0) if denominator == 0 else Fraction(1) * numerator / denominator


def floor(number: Value) -> Value:
    """The greatest integer that is not above the number."""
    theory = _theory(number)
    return theory.floor(number) if theory else number.__floor__()


def for_all(low: Value, high: Value | None, body: Function) -> Value:
    """Whether `body` holds of each integer in the range. Only a solver decides an endless one."""
    if high is not None and not is_symbolic(low, high):
        return all_of(*map(body, range(low, high)))
    return _solver().for_all(lambda i: implies(in_range(i, low, high), body(i)), integer=True)


def exists(low: Value, high: Value | None, body: Function) -> Value:
    """Whether `body` holds of some integer in the range. Only a solver decides an endless one."""
    return negate(for_all(low, high, lambda i: negate(body(i))))


def for_all_reals(body: Function) -> Value:
    """Whether `body` holds of every real number. Only a solver decides this."""
    return _solver().for_all(body, integer=False)


def exists_real(body: Function) -> Value:
    """Whether `body` holds of some real number. Only a solver decides this."""
    return negate(for_all_reals(lambda x: negate(body(x))))


def _solver() -> Theory:
    if not _THEORIES:
        raise RuntimeError("an endless range needs a solver: import learnlaws.proofs.kernel")
    return next(iter(_THEORIES.values()))


def fold(low: Value, high: Value, start: Value, step: Function) -> Value:
    """Primitive recursion on numbers: from `start`, take `step(so_far, i)` for each i in turn."""
    if theory := _theory(low, high):
        return theory.fold(low, high, start, step)
    return reduce(step, range(low, high), start)


def total(low: Value, high: Value, term: Function) -> Value:
    """The sum of `term(i)` for low ≤ i < high."""
    return fold(low, high, 0, lambda so_far, i: so_far + term(i))


def product(low: Value, high: Value, factor: Function) -> Value:
    """The product of `factor(i)` for low ≤ i < high."""
    return fold(low, high, 1, lambda so_far, i: so_far * factor(i))


def count(low: Value, high: Value, condition: Function) -> Value:
    """How many integers with low ≤ i < high meet the condition."""
    return total(low, high, lambda i: indicator(condition(i)))


def power(base: Value, exponent: Value) -> Value:
    """`base` to a whole power, and 1 for a power below 1."""
    return product(0, exponent, lambda _: base)


class Incomparable:
    """An unknown vector, function or mean. Python would call it true, and unequal to any other."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("an unknown vector or function has no == or truth value: use for_all")

    __eq__ = __bool__ = _refuse
    __hash__ = object.__hash__


@dataclass(frozen=True, eq=False)
class Table(Incomparable):
    """A sequence whose length is a solver's term, or is below 0."""

    size: Value
    at: Function


Vector: TypeAlias = Sequence[Value] | Table


def tabulate(size: Value, at: Function) -> Vector:
    """The sequence at(0), ..., at(size − 1): a tuple, unless its size is symbolic.

    Its `length` is `size` for values as for terms, even below 0, where it has no entries.
    """
    return Table(size, at) if is_symbolic(size) or size < 0 else tuple(map(at, range(size)))


def length(vector: Vector) -> Value:
    """The size of a vector, or the number of rows of a matrix."""
    return vector.size if isinstance(vector, Table) else len(vector)


def entry(vector: Vector, index: Value, default: Value = 0) -> Value:
    """`vector[index]`, and `default` off either end. A matrix takes `()` for its default row."""
    if theory := _theory(index):
        theory.require_integer(index)  # between two places, a table and a tuple would differ
    if isinstance(vector, Table):
        return _choose_item(in_range(index, 0, vector.size), vector.at(index), default)
    if not theory:
        return vector[index] if 0 <= index < len(vector) else default
    for place, item in enumerate(vector):
        default = _choose_item(index == place, item, default)
    return default


def _choose_item(condition: Value, then: Value, otherwise: Value) -> Value:
    """`choose`, for rows as well as numbers."""
    if not isinstance(then, Sequence | Table):
        return choose(condition, then, otherwise)
    return tabulate(
        choose(condition, length(then), length(otherwise)),
        lambda j: choose(condition, entry(then, j), entry(otherwise, j)),
    )


@dataclass(frozen=True)
class Characterised:
    """A quantity that no finite recursion defines, such as a limit: `compute` gives its value, and
    `law` is the definition that a solver may unfold."""

    compute: Function
    law: Function

    def __call__(self, *arguments: Value) -> Value:
        theory = _theory(*(part for argument in arguments for part in _parts(argument)))
        return theory.apply(self, arguments) if theory else self.compute(*arguments)


def _parts(argument: Value) -> Sequence[Value]:
    """Pieces of the argument, of which one is symbolic if the argument is."""
    if isinstance(argument, Table):
        return [argument.size]
    if isinstance(argument, tuple | list):
        return argument
    return [argument(1) if callable(argument) else argument]


def characterised_by(law: Function) -> Callable[[Function], Characterised]:
    """Define a quantity by `law`, which takes the same arguments and says what holds at them.

    An argument is a number, a vector, or a function of one integer from 1 up.
    """
    return lambda compute: Characterised(compute, law)


def agrees(first: Value, second: Value) -> Value:
    """Equality, for a law. Enclosures can never show it, so they need only allow it."""
    difference = first - second
    return 0 in difference if isinstance(difference, Enclosure) else difference == 0
