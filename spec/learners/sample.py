"""A training set: rows of features, their feedback, and optional weights. Rows may repeat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from learnlaws.spec.arguments import InputError, non_negative
from learnlaws.spec.logic import Table, Value, Vector, entry, is_symbolic, length, tabulate, total
from learnlaws.spec.reading import (
    category,
    optional,
    read_fields,
    read_vector,
    require_length,
    vector_of,
)


def whole_multiples(numbers: Sequence[Value], scale: int = 1) -> tuple[list[int], int]:
    """The numbers times a common denominator, and that denominator, which `scale` divides.

    Integers add and compare far quicker than fractions do.
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = math.lcm(scale, *{bottom for _, bottom in ratios})
    return [top * (scale // bottom) for top, bottom in ratios], scale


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
        read_fields(
            self,
            features=vector_of(vector_of(category)),
            feedback=vector_of(category),
            weights=optional(read_vector),
        )
        if not isinstance(self.features, Table):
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
