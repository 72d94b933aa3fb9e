"""Minimising a penalty plus a loss on each row, and the dual problem that bounds the least value.

Weak duality: no function's `objective` is below the `lower_bound` of feasible multipliers.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from learnlaws.spec.arguments import non_negative, positive
from learnlaws.spec.convex.losses import Loss, require_target
from learnlaws.spec.convex.penalties import Penalty, share
from learnlaws.spec.learners.sample import Sample, dot
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    entry,
    for_all,
    implies,
    length,
    total,
)
from learnlaws.spec.reading import (
    exact,
    instance_of,
    optional,
    or_term,
    read_fields,
    read_vector,
    reads,
    require_length,
)


@dataclass(frozen=True)
class Linear:
    """The function f(x) = x·b + a, with slope b and intercept a, read exactly.

    >>> Linear([2, 0.5], 1)([1, 4])
    Fraction(5, 1)
    """

    slope: Vector
    intercept: Value = 0

    def __post_init__(self) -> None:
        read_fields(self, slope=read_vector, intercept=exact)

    def __call__(self, x: Vector) -> Value:
        return dot(self.slope, self._read_point(x)) + self.intercept

    def _read_point(self, x: Vector) -> Vector:
        x = read_vector("x", x)
        require_length("slope", self.slope, length(x), "features")
        return x


def require_linear(f: Linear, sample: Sample) -> None:
    instance_of(Sample)("sample", sample)
    instance_of(Linear)("f", f)
    require_length("slope", f.slope, sample.dimension, "features")


class Problem(ABC):
    """What a certificate needs of a convex problem. Its objective is nowhere below 0."""

    @abstractmethod
    def admits(self, f: Any) -> Value:
        """Whether f is among the functions to choose from."""

    @abstractmethod
    def objective(self, f: Any) -> Value: ...

    @abstractmethod
    def is_dual_feasible(self, u: Vector) -> Value: ...

    @abstractmethod
    def lower_bound(self, u: Vector) -> Value:
        """The dual objective."""

    # The rest only guides the repair of suggested multipliers, which is not trusted.

    @abstractmethod
    def clipped(self, u: Vector) -> list[Fraction]:
        """Each multiplier moved within its own limits."""

    @abstractmethod
    def free_columns(self) -> list[Sequence[Value]]:
        """For each coefficient with no penalty, the vector that u must be orthogonal to."""

    @abstractmethod
    def loads(self, u: Vector) -> list[tuple[Value, Value]]:
        """Pairs (load, limit) that scale with u. Feasibility needs each load within its limit."""


@dataclass(frozen=True, eq=False)
class LinearProblem(Problem):
    """Minimise Σ penalty(b) + cost·Σ weight·loss(y, f(x)) over linear functions.

    The intercept is free where `intercept_scaling` is None. Otherwise it is the slope of one more
    feature, constant at that value, and is penalised with the rest: so a scaling of 0 means no
    intercept.
    """

    sample: Sample
    loss: Loss
    penalty: Penalty
    cost: Value = 1
    intercept_scaling: Value | None = None

    def __post_init__(self) -> None:
        read_fields(
            self,
            loss=instance_of(Loss),
            penalty=instance_of(Penalty),
            cost=or_term(positive),
            intercept_scaling=optional(or_term(non_negative)),
            sample=instance_of(Sample),
        )
        self.sample.require_numbers()
        for i, y in enumerate(ys if isinstance(ys := self.sample.feedback, tuple) else ()):
            require_target(self.loss, f"feedback[{i}]", y)

    def row_cost(self, i: Value) -> Value:
        return self.sample.weighted(i, self.cost)

    @reads(f=instance_of(Linear))
    def admits(self, f: Linear) -> Value:
        scaling = self.intercept_scaling
        return scaling is None or implies(scaling == 0, f.intercept == 0)

    @reads(lambda self, f: require_linear(f, self.sample))
    def products(self, f: Linear) -> Vector:
        """The output on each row, without the intercept."""
        return self.sample.times(f.slope)

    def loss_at(self, output: Function) -> Value:
        """The weighted total of the losses, where output(i) is the output on row i."""
        sample = self.sample
        return total(
            0, sample.size, lambda i: sample.weighted(i, self.loss(sample.y(i), output(i)))
        )

    def total_loss(self, f: Linear) -> Value:
        products = self.products(f)
        return self.loss_at(lambda i: entry(products, i) + f.intercept)

    def slope_penalty(self, f: Linear) -> Value:
        return total(0, length(f.slope), lambda j: self.penalty(entry(f.slope, j)))

    def total_penalty(self, f: Linear) -> Value:
        if self.intercept_scaling is None:
            return self.slope_penalty(f)
        return self.slope_penalty(f) + self.penalty(share(f.intercept, self.intercept_scaling))

    def objective(self, f: Linear) -> Value:
        """The cost of the losses plus the penalty."""
        return self.cost * self.total_loss(f) + self.total_penalty(f)

    # The dual has a multiplier u for each row. Their pull on a coefficient is Σ u·x.

    def imbalance(self, u: Vector) -> Value:
        return total(0, self.sample.size, lambda i: entry(u, i))

    def rows_allow(self, u: Vector) -> Value:
        def allows(i: Value) -> Value:
            cost, multiplier = self.row_cost(i), entry(u, i)
            within = self.loss.allows(self.sample.y(i), share(multiplier, cost))
            return all_of(implies(cost == 0, multiplier == 0), within)

        return for_all(0, self.sample.size, allows)

    def row_gain(self, i: Value, u: Value) -> Value:
        cost = self.row_cost(i)
        return cost * self.loss.gain(self.sample.y(i), share(u, cost))

    def slope_allows(self, u: Vector) -> Value:
        pull = self.sample.combination(u)
        return for_all(0, length(pull), lambda j: self.penalty.allows(entry(pull, j)))

    def slope_conjugate(self, u: Vector) -> Value:
        pull = self.sample.combination(u)
        return total(0, length(pull), lambda j: self.penalty.conjugate(entry(pull, j)))

    def penalty_allows(self, u: Vector) -> Value:
        excess, scaling = self.imbalance(u), self.intercept_scaling
        intercept = excess == 0 if scaling is None else self.penalty.allows(scaling * excess)
        return all_of(self.slope_allows(u), intercept)

    def total_conjugate(self, u: Vector) -> Value:
        if self.intercept_scaling is None:
            return self.slope_conjugate(u)
        pull = self.intercept_scaling * self.imbalance(u)
        return self.slope_conjugate(u) + self.penalty.conjugate(pull)

    def total_gain(self, u: Vector) -> Value:
        return total(0, self.sample.size, lambda i: self.row_gain(i, entry(u, i)))

    def is_dual_feasible(self, u: Vector) -> Value:
        return all_of(self.rows_allow(u), self.penalty_allows(u))

    def lower_bound(self, u: Vector) -> Value:
        return self.total_gain(u) - self.total_conjugate(u)

    @cached_property
    def _limits(self) -> list[list[tuple[Value, Value]]]:
        rows = ((self.row_cost(i), self.sample.y(i)) for i in range(self.sample.size))
        return [
            [(side, cost * limit) for side, limit in self.loss.limits(y)]
            if cost
            else [(1, 0), (-1, 0)]
            for cost, y in rows
        ]

    @reads(lambda self, u: require_length("multipliers", u, self.sample.size, "rows"))
    def clipped(self, u: Vector) -> list[Fraction]:
        clipped = [Fraction(entry(u, i)) for i in range(self.sample.size)]
        for i, limits in enumerate(self._limits):
            for side, limit in limits:
                if side * clipped[i] > limit:
                    clipped[i] = Fraction(limit, side)
        return clipped

    def free_columns(self) -> list[Sequence[Value]]:
        sample, scaling = self.sample, self.intercept_scaling
        if self.penalty.l1 or self.penalty.l2:
            return [[1] * sample.size] if scaling is None else []
        rows = [(*sample.x(i), int(scaling != 0)) for i in range(sample.size)]  # type: ignore[misc]
        return list(zip(*rows, strict=True))

    def loads(self, u: Vector) -> list[tuple[Value, Value]]:
        rows = enumerate(self._limits)
        loads = [(side * entry(u, i), limit) for i, limits in rows for side, limit in limits]
        if self.penalty.l2:
            return loads
        pulls = *self.sample.combination(u), (self.intercept_scaling or 0) * self.imbalance(u)  # type: ignore[misc]
        return loads + [(abs(pull), self.penalty.l1) for pull in pulls]
