"""Naive Bayes on measurements, counts and flags. A score is log P(class | x), up to a constant.

`learnlaws.spec.learners.naive_bayes` has the categorical kind.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from learnlaws.spec.arguments import InputError, Number, flag, non_negative, positive, rational
from learnlaws.spec.closed_forms.baselines import log_priors
from learnlaws.spec.closed_forms.matrices import Vector, dot, minus
from learnlaws.spec.closed_forms.rows import Classifier, Real, Rows
from learnlaws.spec.enclosure import Enclosure, log
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import reads

Likelihood = Callable[[Vector], Real]


def bayes_rule(rows: Rows, log_likelihood: Callable[[Rows], Likelihood], prior: str) -> Classifier:
    """log P(class) + log P(x | class), where each class's own rows give its likelihood."""
    priors = log_priors(rows, prior)
    likelihoods = {label: log_likelihood(own) for label, own in rows.classes.items()}

    def scores(query: Any) -> Mapping[Any, Real]:
        x = rows.query(query)
        return {label: priors[label] + likelihoods[label](x) for label in priors}

    return scores


@reads(var_smoothing=non_negative)
def gaussian_naive_bayes(rows: Rows, var_smoothing: Value, *, prior: str = "fitted") -> Classifier:
    """In each class, each feature is normal. Every variance is raised by `var_smoothing` times the
    largest variance of a feature over all rows, and the answer is None if one is still 0."""
    floor = var_smoothing * max(map(rows.variance, rows.columns))

    def variances(own: Rows) -> Vector:
        return [own.variance(column) + floor for column in own.columns]

    def log_likelihood(own: Rows) -> Likelihood:
        spreads = variances(own)
        height = -log(math.prod(spreads)) / 2

        def at(x: Vector) -> Real:
            gaps = minus(x, own.mean)
            return height - dot(gaps, [gap / v for gap, v in zip(gaps, spreads, strict=True)]) / 2

        return at

    if not floor and not all(all(variances(own)) for own in rows.classes.values()):
        return lambda x: None
    return bayes_rule(rows, log_likelihood, prior)


@reads(alpha=positive, threshold=rational)
def bernoulli_naive_bayes(
    rows: Rows, alpha: Value, *, threshold: Number = 0, prior: str = "fitted"
) -> Classifier:
    """A feature is on if it is above the threshold. One that is off counts as evidence too."""

    def log_likelihood(own: Rows) -> Likelihood:
        on = [own.total * own.average([Fraction(x > threshold) for x in c]) for c in own.columns]
        chances = [(count + alpha) / (own.total + 2 * alpha) for count in on]
        return lambda x: log(
            math.prod(
                p if value > threshold else 1 - p for value, p in zip(x, chances, strict=True)
            )
        )

    return bayes_rule(rows, log_likelihood, prior)


def _require_counts(rows: Rows) -> None:
    if (least := min(map(min, rows.columns))) < 0:
        raise InputError(f"X must hold counts, which are not negative, not {least}")


@reads(_require_counts, alpha=positive)
def multinomial_naive_bayes(rows: Rows, alpha: Value, *, prior: str = "fitted") -> Classifier:
    """Feature j counts draws that each have the chance θⱼ: its smoothed share of the class's."""

    def log_likelihood(own: Rows) -> Likelihood:
        logs = _log_shares(_counts(own), alpha)
        return lambda x: _combination(x, logs)

    return bayes_rule(rows, log_likelihood, prior)


@reads(_require_counts, alpha=positive, norm=flag)
def complement_naive_bayes(rows: Rows, alpha: Value, *, norm: bool = False) -> Classifier:
    """A class scores −Σ xⱼ log θⱼ, with θ fitted to all the other classes, and has no prior.

    With `norm`, each class's log θ are scaled so that their magnitudes sum to 1.
    """
    if norm and rows.dimension == 1:  # log θ is 0
        return lambda x: None

    def log_likelihood(own: Rows) -> Likelihood:
        logs = _log_shares(minus(_counts(rows), _counts(own)), alpha)
        length = -sum(logs) if norm else 1
        return lambda x: -_combination(x, logs) / length

    return bayes_rule(rows, log_likelihood, "uniform")


def _counts(rows: Rows) -> Vector:
    return [rows.total * mean for mean in rows.mean]


def _log_shares(counts: Vector, alpha: Value) -> list[Enclosure]:
    smoothed = [count + alpha for count in counts]
    return [log(count / sum(smoothed)) for count in smoothed]


def _combination(x: Vector, logs: Sequence[Enclosure]) -> Enclosure:
    terms = [value * count for count, value in zip(x, logs, strict=True)]
    return sum(terms[1:], terms[0])
