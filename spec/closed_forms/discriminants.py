"""Classifiers that take each class for a normal cloud about its mean, or for one point."""

import statistics
from fractions import Fraction
from typing import Any

from learnlaws.spec.arguments import Number, flag, probability
from learnlaws.spec.closed_forms.baselines import quantile_target
from learnlaws.spec.closed_forms.matrices import (
    Matrix,
    Symmetric,
    Vector,
    dot,
    minus,
    plus_diagonal,
    scaled,
)
from learnlaws.spec.closed_forms.naive_bayes import Likelihood, bayes_rule
from learnlaws.spec.closed_forms.rows import Classifier, Rows
from learnlaws.spec.enclosure import log
from learnlaws.spec.learners.metrics import gauge
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import among, reads

METRICS = ("euclidean", "manhattan")


def linear_discriminant(
    rows: Rows, *, shrinkage: Number = 0, unbiased: bool = False, prior: str = "fitted"
) -> Classifier:
    """The log posterior, up to a constant, if the classes are normal with one covariance.

    That is the pooled scatter over n, or over n − classes if `unbiased`. `shrinkage` moves it
    towards the multiple of I with the same trace. The answer is None if it is singular.
    """
    covariance = Symmetric(within_covariance(rows, shrinkage, unbiased=unbiased))
    if not covariance.determinant:
        return lambda x: None
    return bayes_rule(rows, lambda own: _log_density(own.mean, covariance), prior)


def quadratic_discriminant(
    rows: Rows,
    *,
    shrinkage: Number = 0,
    reg_param: Number = 0,
    unbiased: bool = False,
    prior: str = "fitted",
) -> Classifier:
    """As `linear_discriminant`, with one covariance a class. `reg_param` moves it towards I."""
    covariances = {
        own: Symmetric(within_covariance(own, shrinkage, reg_param, unbiased=unbiased))
        for own in rows.classes.values()
    }
    if not all(covariance.determinant for covariance in covariances.values()):
        return lambda x: None
    return bayes_rule(rows, lambda own: _log_density(own.mean, covariances[own]), prior)


@reads(shrinkage=probability, reg_param=probability, unbiased=flag)
def within_covariance(
    rows: Rows, shrinkage: Value = 0, reg_param: Value = 0, *, unbiased: bool = False
) -> Matrix:
    """The covariance of the rows about the means of their own classes."""
    classes, axes = rows.classes.values(), range(rows.dimension)
    freedom = rows.total - (len(classes) if unbiased else 0)
    shares = [own.total / freedom if freedom > 0 else Fraction(0) for own in classes]
    parts = [own.covariance() for own in classes]
    pooled = [[dot(shares, (part[i][j] for part in parts)) for j in axes] for i in axes]
    mean_variance = statistics.mean(pooled[j][j] for j in axes)
    shrunk = _towards(pooled, mean_variance, shrinkage)
    return _towards(shrunk, Fraction(1), reg_param)


def _towards(matrix: Matrix, variance: Fraction, share: Fraction) -> Matrix:
    return plus_diagonal(scaled(matrix, 1 - share), [share * variance] * len(matrix))


def _log_density(mean: Vector, covariance: Symmetric) -> Likelihood:
    height = -log(covariance.determinant) / 2
    return lambda x: height - covariance.inverse_form(gap := minus(x, mean), gap) / 2


@reads(metric=among(METRICS))
def nearest_centroid(rows: Rows, metric: str = "euclidean") -> Classifier:
    """A class scores minus the squared distance to its mean. Under the "manhattan" metric it scores
    minus the distance to its medians, each midway between the middle values."""
    is_euclidean = metric == "euclidean"
    centroids = {c: own.mean if is_euclidean else _medians(own) for c, own in rows.classes.items()}
    return lambda x: {c: -gauge(rows.query(x), at, metric) for c, at in centroids.items()}


def _medians(rows: Rows) -> Vector:
    ranges: list[Any] = [
        quantile_target(Rows(rows.X, column, rows.weights), 0.5)(()) for column in rows.columns
    ]
    return [(medians.lower + medians.upper) / 2 for medians in ranges]
