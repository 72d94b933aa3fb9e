"""The mean of independent runs, with its interval."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from learnlaws.spec.arguments import InputError

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A mean, its standard error and its Student's 95% interval. One value gives only the mean."""

    mean: float
    standard_error: float | None
    low: float | None
    high: float | None
    count: int


def estimate_mean(
    values: Iterable[float], *, within: tuple[float, float] = (-math.inf, math.inf)
) -> Estimate:
    """The mean of independent values. The interval is cut to the range that they lie `within`.

    >>> estimate = estimate_mean([1, 2, 3])
    >>> estimate.mean, round(estimate.low, 3), round(estimate.high, 3)
    (2.0, -0.484, 4.484)
    """
    sample = np.fromiter(values, float)
    if not len(sample):
        raise InputError("values must not be empty")
    mean = float(np.clip(math.fsum(sample) / len(sample), sample.min(), sample.max()))
    if len(sample) == 1:
        return Estimate(mean, None, None, None, 1)

    from scipy.special import stdtrit

    error = math.sqrt(math.fsum((sample - mean) ** 2) / (len(sample) - 1) / len(sample))
    reach = error * float(stdtrit(len(sample) - 1, (1 + CONFIDENCE) / 2))
    low, high = max(mean - reach, within[0]), min(mean + reach, within[1])
    return Estimate(mean, error, low, high, len(sample))
