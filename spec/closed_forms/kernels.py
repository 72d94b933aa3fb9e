"""Positive semidefinite kernels, as functions of two exact points.

Sums and products of these are positive semidefinite too.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import TypeAlias

from learnlaws.spec.arguments import InputError, Number, integer, non_negative, shown
from learnlaws.spec.closed_forms.matrices import Vector, dot, minus
from learnlaws.spec.closed_forms.rows import Real
from learnlaws.spec.enclosure import Enclosure, exp, sqrt
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import reads

__all__ = ["laplacian", "matern", "polynomial", "rbf", "white"]

Kernel: TypeAlias = Callable[[Vector, Vector], Real]


@reads(degree=partial(integer, at_least=1, at_most=16), gamma=non_negative, coef0=non_negative)
def polynomial(degree: int = 1, gamma: Value = 1, coef0: Value = 0) -> Kernel:
    """(gamma a·b + coef0)^degree. The defaults give the linear kernel."""
    return lambda a, b: (gamma * dot(a, b) + coef0) ** degree


@reads(gamma=non_negative)
def rbf(gamma: Value) -> Kernel:
    """exp(−gamma ‖a − b‖²)."""
    return lambda a, b: _decay(gamma * _squared_distance(a, b))


@reads(gamma=non_negative)
def laplacian(gamma: Value) -> Kernel:
    """exp(−gamma ‖a − b‖₁)."""
    return lambda a, b: _decay(gamma * sum(map(abs, minus(a, b))))


def _require_smoothness(nu: Number) -> None:
    if nu not in (0.5, 1.5, 2.5, float("inf")):
        raise InputError(f"nu must be 0.5, 1.5, 2.5 or infinity, not {shown(nu)}")


@reads(_require_smoothness)
def matern(nu: Number) -> Kernel:
    """Matérn's kernel of length scale 1, for a `nu` of 0.5, 1.5, 2.5 or infinity."""
    if nu == float("inf"):
        return rbf(Fraction(1, 2))

    def kernel(a: Vector, b: Vector) -> Real:
        r = sqrt(2 * Fraction(nu) * _squared_distance(a, b))
        factor = 1 + r * (nu > 1) + r * r / 3 * (nu > 2)
        return factor * Enclosure(_decay(r.upper).lower, _decay(r.lower).upper)

    return kernel


@reads(level=non_negative)
def white(level: Value) -> Kernel:
    """Noise that no two observations share, even at one place: `level` only where `a is b`."""
    return lambda a, b: level * (a is b)


def _squared_distance(a: Vector, b: Vector) -> Fraction:
    gap = minus(a, b)
    return dot(gap, gap)


@lru_cache(maxsize=1 << 12)
def _decay(t: Fraction) -> Enclosure:
    """exp(−t). The far tail is only bounded: its digits would slow every sum."""
    return exp(-t) if t < 200 else Enclosure(Fraction(0), Fraction(1, 10**86))
