"""Learners that ignore the features."""

import math
from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate

from learnlaws.spec.arguments import flag, probability
from learnlaws.spec.closed_forms.rows import Classifier, Real, Regressor, Rows
from learnlaws.spec.enclosure import Enclosure, log
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import among, reads

PRIORS = ("fitted", "uniform")


@reads(prior=among(PRIORS))
def log_priors(rows: Rows, prior: str = "fitted") -> dict[object, Real]:
    """Each class's log probability before x is seen, up to a constant."""
    is_fitted = prior == "fitted"
    return {c: log(own.total / rows.total) if is_fitted else 0 for c, own in rows.classes.items()}


def class_prior(rows: Rows) -> Classifier:
    """A class's score is the logarithm of its share of the weight."""
    scores = log_priors(rows)
    return lambda x: scores


def mean_target(rows: Rows) -> Regressor:
    """The weighted mean of the targets."""
    mean = rows.average(rows.targets)
    return lambda x: mean


@reads(q=probability, interpolate=flag)
def quantile_target(rows: Rows, q: Value, *, interpolate: bool = False) -> Regressor:
    """Encloses just the values with at most the share q of the weight below, and 1 − q above.

    With `interpolate`, it is the value at the place q(n − 1) among the n sorted targets, where a
    row counts as often as its weight says. That need not be one of the former.
    """
    values, weights = zip(*sorted(zip(rows.targets, rows.weights, strict=True)), strict=True)
    reached = list(accumulate(weights))

    def after(weight: Fraction | int) -> Fraction:
        """The first value that takes the running weight past this one."""
        value: Fraction = values[min(bisect_right(reached, weight), len(values) - 1)]
        return value

    if interpolate:
        place = q * max(rows.total - 1, Fraction(0))
        low, high = after(math.floor(place)), after(math.ceil(place))
        return lambda x: low + place % 1 * (high - low)
    least = values[bisect_left(reached, q * rows.total)]
    return lambda x: Enclosure(least, after(q * rows.total))
