"""A `Sample` that keeps its features in an array, and multiplies them exactly in integers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Value, Vector, entry, length
from learnlaws.spec.reading import category, read_vector

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True, eq=False)
class ArraySample(Sample):
    """For a validated array of features. A row is read exactly when it is first asked for."""

    features: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "feedback", read_vector("y", self.feedback, category))
        if self.weights is not None:
            object.__setattr__(self, "weights", read_vector("sample_weight", self.weights))

    @cached_property
    def _rows(self) -> dict[int, Vector]:
        return {}

    def x(self, i: Value) -> Vector:
        if i not in self._rows:
            self._rows[i] = read_vector("X", entry(self.features, i, ()), category)
        return self._rows[i]

    @cached_property
    def _whole(self) -> tuple[Array, Fraction]:
        """Python integers, and the one unit that turns them into the features."""
        mantissas, exponents = np.frexp(self.features)
        lowest = int(exponents.min())
        whole = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
        return whole << (exponents - lowest).astype(object), Fraction(2) ** (lowest - 53)

    def times(self, slope: Vector) -> Vector:
        whole, unit = self._whole
        return _product(whole, unit, slope)

    def combination(self, multipliers: Vector) -> Vector:
        whole, unit = self._whole
        return _product(whole.T, unit, multipliers)


def _product(matrix: Array, unit: Fraction, vector: Vector) -> Sequence[Fraction]:
    values = [entry(vector, i) for i in range(length(vector))]
    common = math.lcm(*(value.denominator for value in values))
    whole = np.array([v.numerator * (common // v.denominator) for v in values], dtype=object)
    above, below = unit.numerator, unit.denominator * common
    return tuple(Fraction(total * above, below) for total in matrix @ whole)
