"""Regressions that fit the scale of the errors along with the function: Huber's, and ν-SVR."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from learnlaws.spec.arguments import probability
from learnlaws.spec.convex.kernels import KernelProblem
from learnlaws.spec.convex.losses import HALF, Absolute, Huber
from learnlaws.spec.convex.penalties import share
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.enclosure import Enclosure, enclose, sqrt
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, Vector, all_of, divide, entry
from learnlaws.spec.reading import instance_of, read_fields

Errors: TypeAlias = Iterable[tuple[Value, Value]]
"""Each row's absolute error, with its weight."""


def _errors(sample: Sample, output: Function) -> list[tuple[Value, Value]]:
    return [(abs(sample.y(i) - output(i)), sample.weight(i)) for i in range(sample.size)]


def scaled_loss(loss: Huber, error: Value, scale: Value) -> Value:
    """A row's loss at the scale σ > 0."""
    return scale * (HALF + loss(divide(error, scale), 0))


def inliers(errors: Errors, delta: Value) -> tuple[Value, Value, Value]:
    """At the best σ: the inliers' sum of squares, the weight that divides it to give σ², and the
    outliers' loss. Rows become outliers, largest first, while they lie beyond δσ."""
    rows = sorted(errors, reverse=True)
    squares, room, beyond = sum(w * e * e for e, w in rows), sum(w for _, w in rows), 0
    for error, weight in rows:
        if error * error * room <= delta * delta * squares:
            break
        squares, room = squares - weight * error * error, room - weight * delta * delta
        beyond += weight * delta * error
    return squares, room, beyond


@dataclass(frozen=True, eq=False)
class ConcomitantProblem(LinearProblem):
    """A `LinearProblem` whose rows lose σ/2 + σ·huber(error/σ), at the best scale σ > 0.

    The rows' gains are then Σ u·y plus ½σ·Σ(cost − u²/cost), and that sum must not be negative.
    """

    loss: Huber

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, loss=instance_of(Huber))

    def loss_at(self, output: Function) -> Value:
        squares, room, beyond = inliers(_errors(self.sample, output), self.loss.delta)
        return sqrt(squares * room) + beyond

    def row_gain(self, i: Value, u: Value) -> Value:
        return u * self.sample.y(i)

    def _spread(self, u: Vector) -> tuple[Value, Value]:
        rows = range(self.sample.size)
        spread = sum(share(entry(u, i) * entry(u, i), self.row_cost(i)) for i in rows)
        return spread, self.cost * self.sample.total_weight

    def is_dual_feasible(self, u: Vector) -> Value:
        spread, limit = self._spread(u)
        return all_of(super().is_dual_feasible(u), spread <= limit)

    def loads(self, u: Vector) -> list[tuple[Value, Value]]:
        spread, limit = self._spread(u)
        return [*super().loads(u), (sqrt(spread * limit).upper, limit)]


def largest(errors: Errors, mass: Value) -> Value:
    """The total of the largest errors that weigh `mass` between them."""
    total = 0
    for error, weight in sorted(errors, reverse=True):
        total, mass = total + min(weight, mass) * error, max(mass - weight, 0)
    return total


@dataclass(frozen=True, eq=False)
class NuProblem(KernelProblem):
    """A `KernelProblem` whose rows lose ν·ε + max(0, |error| − ε), at the best width ε ≥ 0.

    That comes to the largest errors, up to a share ν of the weight. The loss must be `Absolute`.
    """

    nu: Value = HALF

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, loss=instance_of(Absolute), nu=probability)

    def loss_at(self, output: Function) -> Value:
        errors = [(enclose(error), weight) for error, weight in _errors(self.sample, output)]
        mass = self.nu * self.sample.total_weight
        low = largest([(error.lower, weight) for error, weight in errors], mass)
        high = largest([(error.upper, weight) for error, weight in errors], mass)
        return Enclosure(Fraction(low), Fraction(high))

    def _load(self, u: Vector) -> tuple[Value, Value]:
        load = sum(abs(entry(u, i)) for i in range(self.sample.size))
        return load, self.nu * self.cost * self.sample.total_weight

    def is_dual_feasible(self, u: Vector) -> Value:
        load, limit = self._load(u)
        return all_of(super().is_dual_feasible(u), load <= limit)

    def loads(self, u: Vector) -> list[tuple[Value, Value]]:
        return [*super().loads(u), self._load(u)]
