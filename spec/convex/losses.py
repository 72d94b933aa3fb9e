"""Convex losses, each with its conjugate.

A loss has a `gain` at each multiplier u within its `limits`, such that for every output

    loss(y, output) ≥ gain(y, u) − u·output.

That is the Fenchel-Young inequality: the gain is minus the conjugate at −u. The two sides meet
where u is minus the loss's slope.

>>> Huber(2)(5, 0), Huber(2).gain(5, 2)
(Fraction(8, 1), Fraction(8, 1))
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from learnlaws.spec.arguments import InputError, flag, non_negative, positive, probability, shown
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Value, all_of, any_of, branch, exp, is_symbolic, log
from learnlaws.spec.reading import exact, or_term, read_fields

HALF = Fraction(1, 2)


def positive_part(number: Value) -> Value:
    """max(number, 0), with no comparison, which an enclosure might not settle."""
    return (number + abs(number)) * HALF


def square(number: Value) -> Value:
    return number * number


def is_sign(y: Value) -> Value:
    return any_of(y == -1, y == 1)


class Loss(ABC):
    """A convex function of the output, nowhere below 0, with its conjugate."""

    TARGETS: ClassVar[str] = "a number"
    """What `takes` asks of a target, in words."""

    @abstractmethod
    def __call__(self, y: Value, output: Value) -> Value: ...

    @abstractmethod
    def gain(self, y: Value, u: Value) -> Value:
        """The least of loss(y, output) + u·output over all outputs, for u within the limits."""

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        """Pairs (side, limit) such that the gain is finite where each side·u ≤ limit."""
        return ()

    def takes(self, y: Value) -> Value:
        """Whether the loss is defined for this target."""
        return True

    def allows(self, y: Value, u: Value) -> Value:
        return all_of(*(side * u <= limit for side, limit in self.limits(y)))


class _OfSigns(Loss):
    TARGETS = "-1 or 1"

    def takes(self, y: Value) -> Value:
        return is_sign(y)


class Piecewise(Loss):
    """A loss in linear and quadratic pieces. Two numbers and the limits give its conjugate."""

    epsilon: Value = 0

    @property
    def softness(self) -> Value:
        """One over the curvature of the quadratic pieces, or 0 if there are none."""
        return 0

    def gain(self, y: Value, u: Value) -> Value:
        return u * y - self.epsilon * abs(u) - self.softness * HALF * u * u


@dataclass(frozen=True)
class Squared(Piecewise):
    """The loss ½(y − output)²."""

    softness = 1

    def __call__(self, y: Value, output: Value) -> Value:
        return HALF * square(y - output)


@dataclass(frozen=True)
class Absolute(Piecewise):
    """The loss |y − output|."""

    def __call__(self, y: Value, output: Value) -> Value:
        return abs(y - output)

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return (1, 1), (-1, 1)


@dataclass(frozen=True)
class Pinball(Piecewise):
    """The quantile loss: q for each unit that the output is too low, and 1 − q if too high."""

    q: Value

    def __post_init__(self) -> None:
        read_fields(self, q=or_term(probability))

    def __call__(self, y: Value, output: Value) -> Value:
        return self.q * positive_part(y - output) + (1 - self.q) * positive_part(output - y)

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return (1, self.q), (-1, 1 - self.q)


@dataclass(frozen=True)
class Huber(Piecewise):
    """The loss ½(y − output)² up to an error of `delta`, continued in a straight line."""

    delta: Value
    softness = 1

    def __post_init__(self) -> None:
        read_fields(self, delta=or_term(positive))

    def __call__(self, y: Value, output: Value) -> Value:
        return HALF * (square(y - output) - square(positive_part(abs(y - output) - self.delta)))

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return (1, self.delta), (-1, self.delta)


@dataclass(frozen=True)
class EpsilonInsensitive(Piecewise):
    """The loss max(0, |y − output| − ε), or its square."""

    epsilon: Value = 0
    squared: bool = False

    def __post_init__(self) -> None:
        read_fields(self, epsilon=or_term(non_negative), squared=flag)

    def __call__(self, y: Value, output: Value) -> Value:
        excess = positive_part(abs(y - output) - self.epsilon)
        return square(excess) if self.squared else excess

    @property
    def softness(self) -> Value:
        return HALF if self.squared else 0

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return () if self.squared else ((1, 1), (-1, 1))


@dataclass(frozen=True)
class Hinge(_OfSigns, Piecewise):
    """The loss max(0, 1 − y·output) for y = ±1, or its square."""

    squared: bool = False

    def __post_init__(self) -> None:
        read_fields(self, squared=flag)

    def __call__(self, y: Value, output: Value) -> Value:
        excess = positive_part(1 - y * output)
        return square(excess) if self.squared else excess

    @property
    def softness(self) -> Value:
        return HALF if self.squared else 0

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return ((-y, 0),) if self.squared else ((-y, 0), (y, 1))


class Smooth(Loss):
    """A loss with a slope everywhere. Subclass it for a loss of your own.

    Give `__call__`, which is exact or enclosed, and `tangent`. Without `gain` and `limits` as well,
    the only exact lower bound is 0: a certificate can then refute, but seldom certify.
    """

    def gain(self, y: Value, u: Value) -> Value:
        return 0

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return (1, 0), (-1, 0)

    @abstractmethod
    def tangent(self, y: float, output: float) -> tuple[float, float]:
        """The loss and its slope in the output, in floats. No certificate trusts them."""


def x_log_x(x: Value) -> Value:
    """x·log x, and its limit at 0."""
    return branch(x == 0, lambda: 0, lambda: x * log(x))


@dataclass(frozen=True)
class Logistic(_OfSigns, Smooth):
    """The loss log(1 + exp(−y·output)) for y = ±1."""

    def __call__(self, y: Value, output: Value) -> Value:
        return positive_part(-y * output) + log(1 + decay(abs(output)))

    def gain(self, y: Value, u: Value) -> Value:
        return -x_log_x(y * u) - x_log_x(1 - y * u)

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return (-y, 0), (y, 1)

    def tangent(self, y: float, output: float) -> tuple[float, float]:
        loss = max(-y * output, 0) + math.log1p(math.exp(-abs(output)))
        return loss, y * math.expm1(-loss)


def decay(distance: Value) -> Value:
    """exp(−distance). The far tail is only bounded: its digits would slow every sum."""
    lower = distance.lower if isinstance(distance, Enclosure) else distance
    is_far = not is_symbolic(lower) and lower > 100
    return Enclosure(Fraction(0), Fraction(1, 10**43)) if is_far else exp(-distance)


@dataclass(frozen=True)
class Poisson(Smooth):
    """Half the Poisson deviance of the mean μ = exp(output): y·log(y/μ) − y + μ."""

    TARGETS = "at least 0"

    def __call__(self, y: Value, output: Value) -> Value:
        return x_log_x(y) - y * output - y + exp(output)

    def gain(self, y: Value, u: Value) -> Value:
        return x_log_x(y) - x_log_x(y - u) - u

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return ((1, y),)

    def takes(self, y: Value) -> Value:
        return y >= 0

    def tangent(self, y: float, output: float) -> tuple[float, float]:
        mean = math.exp(output)
        return y * (math.log(y or 1) - output) - y + mean, mean - y


@dataclass(frozen=True)
class Gamma(Smooth):
    """Half the gamma deviance of the mean μ = exp(output): log(μ/y) + y/μ − 1."""

    TARGETS = "above 0"

    def __call__(self, y: Value, output: Value) -> Value:
        return output - log(y) + y * exp(-output) - 1

    def gain(self, y: Value, u: Value) -> Value:
        return u * log(y) + u - x_log_x(1 + u)

    def limits(self, y: Value) -> Sequence[tuple[Value, Value]]:
        return ((-1, 1),)

    def takes(self, y: Value) -> Value:
        return y > 0

    def tangent(self, y: float, output: float) -> tuple[float, float]:
        ratio = y * math.exp(-output)
        return output - math.log(y) + ratio - 1, 1 - ratio


def require_target(loss: Loss, name: str, y: Value) -> None:
    if loss.takes(exact(name, y)) is False:
        raise InputError(f"{name} must be {loss.TARGETS}, not {shown(y)}")
