"""One stage of gradient boosting, and of AdaBoost. Classes are numbered from 0.

A boosted model keeps one score for each row, or with more than two classes one for each class. A
stage fits a tree to each score's negative gradient, and moves each leaf by a `newton_step`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from learnlaws.spec.arguments import InputError, Number, positive, shown
from learnlaws.spec.enclosure import Enclosure, exp, log
from learnlaws.spec.ensembles.combining import Numbers, average, vote_shares, weighted_medians
from learnlaws.spec.learners.metrics import Real
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import among, at_least, reads

REGRESSION = ("squared_error", "absolute_error")
LOSSES = (*REGRESSION, "log_loss", "exponential")


class Slope(NamedTuple):
    """The loss at one score: its first derivative, negated, and its second."""

    descent: Real
    curvature: Real


def _require_classes(loss: str, y: Sequence[Value], weights: Numbers | None) -> None:
    if loss in REGRESSION:
        return
    shares = vote_shares(y, max(y) + 1, weights)
    if len(shares) < 2 or not all(shares) or (loss == "exponential" and len(shares) > 2):
        wanted = "two classes" if loss == "exponential" else "two classes or more"
        raise InputError(f"y must have {wanted}, numbered from 0 and each with some weight")


@reads(_require_classes, loss=among(LOSSES))
def starting_scores(
    loss: str, y: Sequence[Value], weights: Numbers | None = None
) -> list[tuple[Real, Real]]:
    """The constant scores of least loss, each from its least to its greatest. Several sum to 0."""
    if loss == "absolute_error":
        return [weighted_medians(y, weights)]
    if loss == "squared_error":
        return [(average(y, weights),) * 2]
    logs = list(map(log, vote_shares(y, max(y) + 1, weights)))
    if len(logs) == 2:
        return [((logs[1] - logs[0]) / (2 if loss == "exponential" else 1),) * 2]
    centre = sum(logs[1:], logs[0]) / len(logs)
    return [(each - centre,) * 2 for each in logs]


def class_chances(loss: str, scores: Numbers) -> list[Enclosure]:
    """The probability of each class, from one row's scores."""
    exact = [Fraction(score) for score in scores]
    if len(exact) == 1:
        exact = [Fraction(0), exact[0] * (2 if loss == "exponential" else 1)]
    powers = [exp(score - max(exact)) for score in exact]
    whole = sum(powers)
    return [power / whole for power in powers]


@reads(loss=among(LOSSES))
def slopes(loss: str, y: Value, scores: Numbers) -> list[Slope]:
    """One row's slope in each of its scores. At the kink of the absolute error this gives 0."""
    if loss in REGRESSION:
        residual = Fraction(y) - Fraction(scores[0])
        sign = (residual > 0) - (residual < 0)
        return [Slope(residual, 1) if loss == "squared_error" else Slope(sign, 0)]
    if loss == "exponential":
        size = exp(-(2 * y - 1) * Fraction(scores[0]))
        return [Slope((2 * y - 1) * size, size)]
    chances = class_chances(loss, scores)
    return [Slope(int(y == c) - p, p * (1 - p)) for c, p in enumerate(chances)][-len(scores) :]


@reads(scores=at_least(1))
def newton_step(
    descents: Numbers, curvatures: Numbers, weights: Numbers | None = None, scores: int = 1
) -> Fraction:
    """A leaf's value from its rows' slopes. With K scores to a row, it is (K − 1) / K of the step.

    Under the absolute error, a leaf takes a median of its residuals instead.

    >>> newton_step([1, 2], [1, 1]), newton_step([1, 2], [1, 1], scores=3)
    (Fraction(3, 2), Fraction(1, 1))
    """
    share = Fraction(scores - 1, scores) if scores > 1 else 1
    curvature = positive("the mean of curvatures", average(curvatures, weights))
    return share * average(descents, weights) / curvature


def _read_error(name: str, error: Number) -> Fraction:
    if not 0 < error < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {shown(error)}")
    return Fraction(error)


@reads(error=_read_error, classes=at_least(2), learning_rate=positive)
def adaboost_weight(error: Value, learning_rate: Value = 1, classes: int = 2) -> Enclosure:
    """The say that a member with this weighted error gets. A regressor counts as two classes.

    >>> print(adaboost_weight(Fraction(2, 3), classes=3))
    0
    """
    return learning_rate * log((1 - error) / error * (classes - 1))  # type: ignore[no-any-return]
