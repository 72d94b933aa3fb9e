"""Kernel estimators: a row at distance d from the query has the weight K(d/h).

The profiles take u = d/h ≥ 0. All but the Gaussian vanish past u = 1, and work on a solver's terms.

>>> from learnlaws.spec.learners.metrics import TrainingPoints
>>> window(TrainingPoints([0, 1, 2]).distances(0), h=2, kernel="epanechnikov").sure
{0: Fraction(1, 1), 1: Fraction(3, 4)}
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from learnlaws.spec.arguments import non_negative, positive
from learnlaws.spec.enclosure import Enclosure, enclose, exp
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Distances, Real, root
from learnlaws.spec.logic import Function, Value, indicator, maximum, power
from learnlaws.spec.reading import among, function_of, reads

Kernel: TypeAlias = str | Callable[[Any], Any]
"""A profile's name, or a function from u, as a float, to a weight."""


def box(u: Value) -> Value:
    return indicator(u <= 1)


def triangular(u: Value) -> Value:
    return maximum(1 - u, 0)


def epanechnikov(u: Value) -> Value:
    return triangular(u * u)


def tricube(u: Value) -> Value:
    return power(triangular(power(u, 3)), 3)


def gaussian(u: Real) -> Real:
    return exp(-enclose(u * u) / 2) if u else 1


BOUNDED_PROFILES: dict[str, Function] = {
    "box": box,
    "triangular": triangular,
    "epanechnikov": epanechnikov,
    "tricube": tricube,
}
KERNELS = ("gaussian", *BOUNDED_PROFILES)


def _read_kernel(name: str, kernel: Kernel) -> Any:
    return (function_of("u") if callable(kernel) else among(KERNELS))(name, kernel)


@reads(kernel=_read_kernel)
def profile(kernel: Kernel) -> Function:
    """K as a function of an exact or enclosed u."""
    if callable(kernel):
        return lambda u: non_negative("the kernel's value", kernel(float(u)))
    return BOUNDED_PROFILES.get(kernel, gaussian)


@reads(h=positive, kernel=_read_kernel)
def window(distances: Distances, h: Value, kernel: Kernel = "gaussian") -> Neighbourhood:
    """The rows to which the kernel gives weight.

    Gaussian weights are scaled so that the nearest row has 1. That changes no share, and keeps
    the enclosures tight however far the query lies from the sample.
    """
    keys, degree = distances.keys, distances.degree
    unit = distances.unit / h**degree
    weights: dict[int, Real]
    if callable(kernel):
        at = profile(kernel)
        values = {row: at(root(key * unit, degree)) for row, key in keys.items()}
        weights = {row: weight for row, weight in values.items() if weight}
    elif kernel == "gaussian":
        nearest = min(keys.values(), default=0)
        weights = {row: _relative(key, nearest, unit, degree) for row, key in keys.items()}
    else:
        rows = distances.within(h, closed=kernel == "box")
        weights = {row: _bounded(kernel, keys[row] * unit, degree) for row in rows}
    masses = distances.masses
    return Neighbourhood(
        {row: w if masses[row] == 1 else w * masses[row] for row, w in weights.items()}
    )


@lru_cache(maxsize=1 << 14)
def _bounded(kernel: str, gauge: Fraction, degree: int) -> Value:
    """The profile at the `degree`-th root of `gauge`, which lies in its support."""
    if kernel == "box":
        return 1
    if kernel == "epanechnikov":  # u² can be rational where u is not
        return triangular(root(gauge**2, degree))
    return BOUNDED_PROFILES[kernel](root(gauge, degree))


def _relative(key: int, nearest: int, unit: Fraction, degree: int) -> Real:
    """The Gaussian weight at the gauge `key * unit`, over that at the nearest row."""
    if degree == 2 or key == nearest:
        return _exact_bell((key - nearest) * unit)
    excess = root((key * unit) ** 2, degree) - root((nearest * unit) ** 2, degree)
    return _bell(excess) if isinstance(excess, Enclosure) else _exact_bell(Fraction(excess))


def _bell(square: Real) -> Real:
    """exp(−square/2). The far tail is only bounded: its digits would slow every sum."""
    square = enclose(square)
    if square.lower > 400:
        return Enclosure(Fraction(0), Fraction(1, 10**86))  # above exp(−200)
    value = exp(-square / 2)
    return value if value.width else value.lower


_exact_bell: Callable[[Fraction], Real] = lru_cache(maxsize=1 << 14)(_bell)
