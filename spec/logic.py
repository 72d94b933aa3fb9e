"""Connectives that work on values and on solver terms alike.

A spec written with these is one definition with three uses: people call it, the solvers reason
about it, and Hypothesis holds implementations to it. Terms support `+ - *`, `abs` and the
comparisons. For the rest use this module, since `if`, `and`, `not`, `/` and `len` raise on a term.

Nothing here short-circuits. An operation outside its domain is `Undefined`, which is an error only
if the answer depends on it. Ranges are half-open, as in `range`.

>>> total(0, 4, lambda i: divide(i, 2))
Fraction(3, 1)
>>> for_all(0, 3, lambda i: implies(i > 0, entry((0, 5, 7), i) > 4))
True
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from types import CellType, FunctionType
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeAlias

from learnlaws.spec import enclosure
from learnlaws.spec.arguments import shown
from learnlaws.spec.undefined import ZERO_OUTSIDE, Undefined, first_undefined, outside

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
    "exp",
    "floor",
    "fold",
    "for_all",
    "for_all_reals",
    "implies",
    "indicator",
    "length",
    "log",
    "maximum",
    "minimum",
    "negate",
    "power",
    "product",
    "sqrt",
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
    def power(self, base: Value, exponent: Value) -> Value: ...
    def floor(self, number: Value) -> Value: ...
    def elementary(self, function: Function, numbers: Sequence[Value]) -> Value: ...
    def is_integer(self, number: Value) -> bool: ...
    def require_integer(self, number: Value) -> None: ...
    def for_all(self, body: Function, *, integer: bool) -> Value: ...
    def fold(self, low: Value, high: Value, start: Value, step: Function) -> Value: ...
    def apply(self, function: Function, arguments: Sequence[Value]) -> Value: ...


class Sample(Protocol):
    """While terms are compared with numbers: a few points for an endless range, and a budget."""

    def integers(self) -> int: ...
    def reals(self) -> Sequence[Value]: ...
    def spend(self, steps: int) -> None: ...
    def stand_in(self, number: enclosure.Enclosure) -> Fraction: ...


SAMPLE: ContextVar[Sample | None] = ContextVar("sample", default=None)

ON_TERMS = ContextVar("on_terms", default=False)
"""Whether a formula is being built for a solver, so that log(2) is a term and not an enclosure."""

_THEORIES: dict[type, Theory] = {}
_RATIONAL = (int, Fraction)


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
    if _are_truths(conditions):
        return False not in conditions
    theory = _theory(*conditions)
    return theory.all_of(conditions) if theory else _settled_by(False, conditions)


def any_of(*conditions: Value) -> Value:
    """Whether some condition holds."""
    if _are_truths(conditions):
        return True in conditions
    theory = _theory(*conditions)
    return theory.any_of(conditions) if theory else _settled_by(True, conditions)


def _are_truths(conditions: Sequence[Value]) -> bool:
    """The usual case, which the specs meet in their innermost loops."""
    for each in conditions:  # noqa: SIM110
        if type(each) is not bool:
            return False
    return True


def _settled_by(decisive: bool, conditions: Sequence[Value]) -> Value:
    """One decisive condition settles the answer, even if others are undefined."""
    truths = [_truth(each) for each in conditions if type(each) is not Undefined]
    if decisive in truths:
        return decisive
    return (not decisive) if len(truths) == len(conditions) else first_undefined(*conditions)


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
    if type(condition) is bool:
        return not condition
    if theory := _theory(condition):
        return theory.negate(condition)
    return condition if type(condition) is Undefined else not _truth(condition)


def implies(premise: Value, conclusion: Value) -> Value:
    """Whether the premise fails or the conclusion holds."""
    return any_of(negate(premise), conclusion)


def choose(condition: Value, then: Value, otherwise: Value) -> Value:
    """`then` if the condition holds, and else `otherwise`. Both are evaluated."""
    if type(condition) is bool:
        return then if condition else otherwise
    if theory := _theory(condition):
        return theory.choose(condition, then, otherwise)
    if type(condition) is Undefined:
        return condition
    return then if _truth(condition) else otherwise


def branch(condition: Value, then: Function, otherwise: Function) -> Value:
    """`choose` between two functions of no arguments. On numbers, only one of them is called."""
    if isinstance(condition, bool):
        return then() if condition else otherwise()
    return choose(condition, then(), otherwise())


def within(domain: Value, value: Value, cause: str) -> Value:
    """The value, which is undefined unless the condition `domain` holds."""
    if domain is True or ZERO_OUTSIDE.get():
        return value
    return choose(domain, value, outside(cause))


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


def divide(numerator: Value, denominator: Value, default: Value = None) -> Value:
    """The exact quotient. For a denominator of 0 it is undefined, or else `default`."""
    if type(numerator) in _RATIONAL and type(denominator) in _RATIONAL and denominator:
        return Fraction(numerator, denominator)
    if (theory := _theory(denominator)) is None:
        if type(denominator) is Undefined:
            return denominator
        if denominator != 0:
            return numerator * (Fraction(1) / denominator)
    if default is None:
        default = outside("`divide` by 0, with no default")
    if theory:
        return choose(denominator == 0, default, theory.divide(numerator, denominator))
    return Fraction(default) if type(default) is int else default


def floor(number: Value) -> Value:
    """The greatest integer that is not above the number."""
    theory = _theory(number)
    return theory.floor(number) if theory else number.__floor__()


def _range(low: int, high: int) -> range:
    if sample := SAMPLE.get():
        sample.spend(max(high - low, 1))
    return range(low, high)


def for_all(low: Value, high: Value | None, body: Function) -> Value:
    """Whether `body` holds of each integer in the range. Only a solver decides an endless one."""
    if (undefined := first_undefined(low, high)) is not None:
        return undefined
    if high is None and (sample := SAMPLE.get()):
        high = low + sample.integers()
    if high is not None and not is_symbolic(low, high):
        return all_of(*map(body, _range(low, high)))
    for end in (low,) if high is None else (low, high):
        solver().require_integer(end)
    return solver().for_all(lambda i: implies(in_range(i, low, high), body(i)), integer=True)


def exists(low: Value, high: Value | None, body: Function) -> Value:
    """Whether `body` holds of some integer in the range. Only a solver decides an endless one."""
    return negate(for_all(low, high, lambda i: negate(body(i))))


def for_all_reals(body: Function) -> Value:
    """Whether `body` holds of every real number. Only a solver decides this."""
    if sample := SAMPLE.get():
        return all_of(*map(body, sample.reals()))
    return solver().for_all(body, integer=False)


def exists_real(body: Function) -> Value:
    """Whether `body` holds of some real number. Only a solver decides this."""
    return negate(for_all_reals(lambda x: negate(body(x))))


def solver() -> Theory:
    if not _THEORIES:
        raise RuntimeError("an endless range needs a solver: import learnlaws.proofs.kernel")
    return next(iter(_THEORIES.values()))


def fold(low: Value, high: Value, start: Value, step: Function) -> Value:
    """Primitive recursion on numbers: from `start`, take `step(so_far, i)` for each i in turn."""
    if (undefined := first_undefined(low, high)) is not None:
        return undefined
    if theory := _theory(low, high):
        return theory.fold(low, high, start, step)
    return reduce(step, _range(low, high), start)


def total(low: Value, high: Value, term: Function) -> Value:
    """The sum of `term(i)` for low ≤ i < high."""
    return fold(low, high, 0, lambda so_far, i: so_far + term(i))


def product(low: Value, high: Value, factor: Function) -> Value:
    """The product of `factor(i)` for low ≤ i < high."""
    return fold(low, high, 1, lambda so_far, i: so_far * factor(i))


def count(low: Value, high: Value, condition: Function) -> Value:
    """How many integers with low ≤ i < high meet the condition."""
    return total(low, high, lambda i: indicator(condition(i)))


def leftmost(low: Value, high: Value, flag: Function) -> Value:
    """The least i in the range with flag(i) = 1, and `high` if there is none."""
    return fold(
        low, high, low, lambda found, i: found + indicator(all_of(found == i, flag(i) != 1))
    )


def power(base: Value, exponent: Value) -> Value:
    """`base` to a power, where 0⁰ is 1. A negative power of 0 is undefined.

    So is a power of a negative base, unless the exponent is an integer.
    """
    if type(exponent) is Undefined:
        return exponent
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        exponent = exponent.numerator
    theory = _theory(exponent)
    if not (theory.is_integer(exponent) if theory else isinstance(exponent, int)):
        domain = branch(exponent >= 0, lambda: base >= 0, lambda: base > 0)
        return _elementary(power, domain, base, exponent)
    if theory:
        value = theory.power(base, exponent)
    else:
        value = product(0, abs(exponent), lambda _: base)
        value = value if exponent >= 0 else divide(1, value, 0)
    if not is_symbolic(exponent) and exponent >= 0:
        return value
    return within(any_of(base != 0, exponent >= 0), value, "`power` of 0 below 0")


def exp(number: Value) -> Value:
    """e to a power. An irrational value is an `Enclosure`."""
    return _elementary(exp, True, number)


def log(number: Value) -> Value:
    """The natural logarithm, which is undefined unless the number is positive."""
    return _elementary(log, number > 0, number)


def sqrt(number: Value) -> Value:
    """The square root, which is undefined for a negative number."""
    return power(number, Fraction(1, 2))


def _elementary(function: Function, domain: Value, *numbers: Value) -> Value:
    cause = f"`{function.__name__}` outside its domain"
    if (undefined := first_undefined(*numbers)) is not None:
        return undefined
    if domain is False:
        return outside(cause)
    if ON_TERMS.get() or is_symbolic(*numbers):
        return within(domain, solver().elementary(function, numbers), cause)
    if any(isinstance(each, float) for each in numbers):
        raise TypeError(f"`{function.__name__}` takes integers and Fractions, not a float")
    value = getattr(enclosure, function.__name__)(*numbers)
    if not value.width:
        return value.lower
    return sample.stand_in(value) if (sample := SAMPLE.get()) else value


class Incomparable:
    """An unknown vector, function or mean. Python would call it true, and unequal to any other."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("an unknown vector or function has no == or truth value: use for_all")

    __eq__ = __bool__ = _refuse
    __hash__ = object.__hash__


@dataclass(frozen=True, eq=False)
class Table(Incomparable):
    """A sequence whose length is a solver's term, or is no size at all."""

    size: Value
    at: Function

    if not TYPE_CHECKING:  # or a loop over one would pass the type checker

        def __iter__(self) -> NoReturn:
            raise TypeError("an unknown vector cannot be looped over: use `for_all` and `entry`")


Vector: TypeAlias = Sequence[Value] | Table


def tabulate(size: Value, at: Function) -> Vector:
    """The sequence at(0), ..., at(size − 1), for a size from 0 up: a tuple, unless it is a term."""
    return _table(within(size >= 0, size, "`tabulate` of a size below 0"), at)


def _table(size: Value, at: Function) -> Vector:
    is_listable = not is_symbolic(size) and type(size) is not Undefined and size >= 0
    return tuple(map(at, _range(0, size))) if is_listable else Table(size, _as_now(at))


def _as_now(function: Function) -> Function:
    """With the names that it closes over fixed: a tuple reads them now, and a table only later."""
    if not isinstance(function, FunctionType) or not function.__closure__:
        return function
    cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__)
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, cells)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def length(vector: Vector) -> Value:
    """The size of a vector, or the number of rows of a matrix."""
    if isinstance(vector, Undefined):
        return vector
    return vector.size if isinstance(vector, Table) else len(_listed(vector))


def _listed(vector: Sequence[Value]) -> Sequence[Value]:
    if callable(vector) or type(vector) in _THEORIES:
        raise TypeError(
            "`length` and `entry` take a vector, of a sort such as Reals. A Series is called: x(i)"
        )
    return vector


def entry(vector: Vector, index: Value, default: Value = None) -> Value:
    """`vector[index]`, for 0 ≤ index < length. Elsewhere it is undefined, or else `default`."""
    if type(vector) is tuple and type(index) is int and 0 <= index < len(vector):
        return vector[index]
    if (undefined := first_undefined(vector, index)) is not None:
        return undefined
    if not isinstance(vector, Table):
        _listed(vector)
    if theory := _theory(index):
        theory.require_integer(index)  # between two places, a table and a tuple would differ
    elif not isinstance(vector, Table) and 0 <= index < len(vector):
        return vector[index]
    if default is None:
        default = outside("`entry` off the end of its vector, with no default")
    if isinstance(vector, Table):
        return _choose_item(in_range(index, 0, vector.size), vector.at(index), default)
    for place, item in enumerate(vector if theory else ()):
        default = _choose_item(index == place, item, default)
    return default


def _choose_item(condition: Value, then: Value, otherwise: Value) -> Value:
    """`choose`, for rows as well as numbers."""
    if not isinstance(then, Sequence | Table):
        return choose(condition, then, otherwise)
    if type(otherwise) is int:  # the 0 that a derivation has for a missing row
        otherwise = ()
    return _table(
        choose(condition, length(then), length(otherwise)),
        lambda j: choose(condition, entry(then, j, 0), entry(otherwise, j, 0)),
    )
