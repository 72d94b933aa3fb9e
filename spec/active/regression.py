"""The closing remark: the attack on 1-NN regression, through pseudo-labels.

The true function is 0, so a label is pure noise. The adversary sees only whether it exceeds c in
size, so given the pseudo-labels, each label is a draw from the noise on its own side of c.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from learnlaws.spec.logic import Value, divide

Noise: TypeAlias = Sequence[tuple[Fraction | int, Fraction]]
"""Each value of the noise, with its probability."""


def is_centred_noise(noise: Noise) -> bool:
    masses = [mass for _, mass in noise]
    return min(masses) > 0 and sum(masses) == 1 and sum(v * mass for v, mass in noise) == 0


def chance_above(noise: Noise, c: Value) -> Value:
    return sum(mass for value, mass in noise if abs(value) > c)


def mean_square(noise: Noise) -> Value:
    """The mean square, given that the noise is one of these values, and 0 if there are none."""
    return divide(sum(mass * value**2 for value, mass in noise), sum(mass for _, mass in noise), 0)


def mixture(small: Value, large: Value, area: Value) -> Value:
    """The mean of two mean squares, of which the large one holds on this area."""
    return small * (1 - area) + large * area


def squared_error(noise: Noise, c: Value, area: Value) -> Value:
    """The mean of (prediction − 0)², if the pseudo-label 1 covers this area on average."""
    small, large = (
        mean_square([each for each in noise if (abs(each[0]) > c) == above])
        for above in (False, True)
    )
    return mixture(small, large, area)
