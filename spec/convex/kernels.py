"""Kernel machines: the same problems, over the functions f(x) = Σ b_i·kernel(x_i, x) + a.

A positive semidefinite kernel is an inner product of features, so weak duality holds as it does
for linear functions. The features never appear: only their inner products do.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from learnlaws.spec.arguments import InputError
from learnlaws.spec.closed_forms.kernels import Kernel, polynomial
from learnlaws.spec.convex.losses import HALF
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.enclosure import Enclosure, enclose
from learnlaws.spec.learners.sample import dot
from learnlaws.spec.logic import Value, Vector, entry
from learnlaws.spec.reading import (
    function_of,
    instance_of,
    read_fields,
    read_vector,
    reads,
    require_length,
)

UNIT = 1 << 120


def _in_units(value: Value) -> tuple[int, int]:
    """A whole number of units at or below the value, and how many more may be needed."""
    low, high = (value.lower, value.upper) if isinstance(value, Enclosure) else (value, value)
    below = low.numerator * UNIT // low.denominator
    return below, -(-high.numerator * UNIT // high.denominator) - below


def _times(rows: Sequence[Sequence[tuple[int, int]]], vector: Vector) -> list[Enclosure]:
    """A matrix in units times an exact vector. Integers are many times quicker than enclosures."""
    values = [entry(vector, i) for i in range(len(rows[0]))]
    common = math.lcm(*(value.denominator for value in values))
    whole = [value.numerator * (common // value.denominator) for value in values]
    products = []
    for row in rows:
        middle = sum(below * each for (below, _), each in zip(row, whole, strict=True))
        error = sum(doubt * abs(each) for (_, doubt), each in zip(row, whole, strict=True))
        ends = (Fraction(end, UNIT * common) for end in (middle - error, middle + error))
        products.append(Enclosure(*ends))
    return products


@dataclass(frozen=True, eq=False)
class KernelProblem(LinearProblem):
    """A `LinearProblem` in a kernel's features, with an ℓ₂ penalty.

    A function is a `Linear` of the kernel's values at the rows: its slope has one entry a row.
    """

    kernel: Kernel = polynomial()  # noqa: RUF009

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, kernel=function_of("x", "z"))
        if self.penalty.l1 or not self.penalty.l2:
            raise InputError("a kernel needs a penalty with l2 above 0, and no l1")

    @cached_property
    def _points(self) -> list[Sequence[Value]]:
        return [tuple(self.sample.x(i)) for i in range(self.sample.size)]  # type: ignore[arg-type]

    def _gram(self, points: Sequence[Sequence[Value]]) -> list[list[tuple[int, int]]]:
        half = [
            [_in_units(self.kernel(x, z)) for z in points[: i + 1]] for i, x in enumerate(points)
        ]
        return [row + [later[i] for later in half[i + 1 :]] for i, row in enumerate(half)]

    @cached_property
    def gram(self) -> list[list[tuple[int, int]]]:
        return self._gram(self._points)

    def output(self, f: Linear, x: Sequence[Value]) -> Enclosure:
        """The function's value at a point."""
        row = [_in_units(self.kernel(x, z)) for z in self._points]
        return _times([row], f.slope)[0] + f.intercept  # type: ignore[no-any-return]

    def _require_one_a_row(self, f: Linear) -> None:
        require_length("slope", f.slope, self.sample.size, "rows")

    @reads(_require_one_a_row, f=instance_of(Linear))
    def products(self, f: Linear) -> Vector:
        return _times(self.gram, f.slope)

    def _squared_norm(self, slope: Vector) -> Value:
        return dot(_times(self.gram, slope), slope)

    def slope_penalty(self, f: Linear) -> Value:
        return HALF * self.penalty.l2 * self._squared_norm(f.slope)

    def slope_allows(self, u: Vector) -> Value:
        return True

    def slope_conjugate(self, u: Vector) -> Value:
        return self._squared_norm(u) * (HALF / self.penalty.l2)

    def function(self, u: Vector, intercept: Value) -> Linear:
        """The function that these multipliers pull towards. Only a free intercept is taken."""
        l2, scaling = self.penalty.l2, self.intercept_scaling
        slope = [entry(u, i) / l2 for i in range(self.sample.size)]
        return Linear(slope, intercept if scaling is None else scaling * scaling * sum(slope))

    def _require_one_a_point(self, further: Sequence[Vector], outputs: Vector, v: Vector) -> None:
        for name, values in (("outputs", outputs), ("v", v)):
            require_length(name, values, self.sample.size + len(further), "points")

    @reads(_require_one_a_point, outputs=read_vector, v=read_vector)
    def least_objective(
        self, further: Sequence[Sequence[Value]], outputs: Vector, v: Vector, blur: Value = 0
    ) -> Fraction:
        """No function with these outputs, at the rows and then at `further` points, does better.

        The outputs give the losses. For the penalty, any v with an entry for each output gives
        ‖f‖² ≥ 2·v·outputs − ‖Σ v·x‖², by the Fenchel-Young inequality. `blur` lowers the bound by
        blur·‖v‖² more, so that rounding in the outputs cannot raise it much.
        """
        points = self._points + [tuple(map(Fraction, x)) for x in further]
        excess, scaling = sum(v), self.intercept_scaling  # type: ignore[arg-type]
        if scaling is None:  # then the intercept drops out
            v = [entry(v, i) - Fraction(excess, len(points)) for i in range(len(points))]
        pull = dot(_times(self._gram(points), v), v) + ((scaling or 0) * excess) ** 2
        squared_norm = 2 * dot(v, outputs) - pull - Fraction(blur) * dot(v, v)
        losses = self.cost * self.loss_at(lambda i: entry(outputs, i))
        return enclose(HALF * self.penalty.l2 * squared_norm + losses).lower
