"""A training set: rows of features, their feedback, and optional weights. Rows may repeat."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from learnlaws.spec.arguments import InputError, non_negative, positive, rational, shown
from learnlaws.spec.callables import takes
from learnlaws.spec.logic import Table, Value, Vector, entry, is_symbolic, length, tabulate, total

Kind = TypeVar("Kind")


def require(name: str, value: Any, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value


def require_function(name: str, function: Any, *arguments: str) -> None:
    if not takes(function, len(arguments)):
        wanted = ", ".join(arguments)
        raise InputError(f"{name} must be a function of ({wanted}), not {shown(function)}")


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


def whole_multiples(numbers: Sequence[Value], scale: int = 1) -> tuple[list[int], int]:
    """The numbers times a common denominator, and that denominator, which `scale` divides.

    Integers add and compare far quicker than fractions do.
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = math.lcm(scale, *{bottom for _, bottom in ratios})
    return [top * (scale // bottom) for top, bottom in ratios], scale


def parameter(name: str, value: Any, read: Any = positive) -> Value:
    """A learner's parameter, checked by `read` unless it is a solver's term."""
    return value if is_symbolic(value) else read(name, value)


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


def dot(first: Vector, second: Vector) -> Value:
    return total(0, length(first), lambda j: entry(first, j, 0) * entry(second, j, 0))


@dataclass(frozen=True, eq=False)
class Sample:
    """The paper's T, read exactly. A row of weight 2 stands for two equal rows.

    >>> Sample([[0.5], [2]], [-1, 1]).x(0)
    (Fraction(1, 2),)
    """

    features: Vector
    feedback: Vector
    weights: Vector | None = None

    def __post_init__(self) -> None:
        rows = read_vector("features", self.features, lambda n, row: read_vector(n, row, category))
        object.__setattr__(self, "features", rows)
        object.__setattr__(self, "feedback", read_vector("feedback", self.feedback, category))
        if self.weights is not None:
            object.__setattr__(self, "weights", read_vector("weights", self.weights))
        if not isinstance(rows, Table):
            self._check_shape()

    def _check_shape(self) -> None:
        if not self.size:
            raise InputError("features has no rows")
        for i in range(self.size):
            require_length(f"features[{i}]", self.x(i), self.dimension, "features")
        for name, column in (("feedback", self.feedback), ("weights", self.weights)):
            if column is not None:
                require_length(name, column, self.size, "rows")
        if self.weights is not None and not is_symbolic(self.total_weight):
            for i in range(self.size):
                non_negative(f"weights[{i}]", self.weight(i))
            if not self.total_weight:
                raise InputError("weights are all zero")

    @property
    def size(self) -> Value:
        return length(self.features)

    @cached_property
    def dimension(self) -> Value:
        return length(self.x(0))

    @cached_property
    def total_weight(self) -> Value:
        return self.size if self.weights is None else total(0, self.size, self.weight)

    def x(self, i: Value) -> Vector:
        row: Vector = entry(self.features, i, ())
        return row

    def y(self, i: Value) -> Value:
        return entry(self.feedback, i, 0)

    def weight(self, i: Value) -> Value:
        return 1 if self.weights is None else entry(self.weights, i, 0)

    def weighted(self, i: Value, amount: Value) -> Value:
        return amount if self.weights is None else self.weight(i) * amount

    def times(self, slope: Vector) -> Vector:
        """The matrix product Xb."""
        return tabulate(self.size, lambda i: dot(slope, self.x(i)))

    def combination(self, multipliers: Vector) -> Vector:
        """The matrix product Xᵀu."""
        return tabulate(
            self.dimension,
            lambda j: total(0, self.size, lambda i: entry(multipliers, i, 0) * entry(self.x(i), j)),
        )

    def read_query(self, name: str, x: Any, read: Any = category) -> Vector:
        return require_length(name, read_vector(name, x, read), self.dimension, "features")

    def require_numbers(self, *, in_feedback: bool = True) -> None:
        """Refuse nominal values, for a learner that does arithmetic on them."""
        if isinstance(self.features, tuple):  # an array holds only numbers, and is slow to read
            read_vector("features", self.features, read_vector)
        if in_feedback:
            read_vector("feedback", self.feedback)
