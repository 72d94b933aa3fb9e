"""Least squares, with or without a squared penalty on the slopes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from learnlaws.spec.arguments import Number, flag, non_negative, positive
from learnlaws.spec.closed_forms.matrices import (
    Symmetric,
    Vector,
    dot,
    minus,
    plus_diagonal,
    scaled,
    times,
)
from learnlaws.spec.closed_forms.rows import Classifier, Normal, Regressor, Rows
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import among, reads, require_length, vector_of

INTERCEPTS = ("free", "none", "penalised")


class NormalEquations:
    """(XᵀWX + diag(penalties)) b = XᵀWy, with X and y centred if the intercept is free."""

    def __init__(self, rows: Rows, penalties: Vector, centred: bool) -> None:
        self.rows, self.centred = rows, centred
        self.matrix = plus_diagonal(scaled(rows.covariance(centred=centred), rows.total), penalties)
        self.factors = Symmetric(self.matrix)

    def right_side(self, targets: Vector) -> Vector:
        return [self.rows.total * m for m in self.rows.moments(targets, centred=self.centred)]

    def level(self, targets: Vector) -> Fraction:
        return self.rows.average(targets) if self.centred else Fraction(0)

    def offset(self, x: Any) -> Vector:
        x = self.rows.query(x)
        return minus(x, self.rows.mean) if self.centred else x

    def regressor(self, targets: Vector) -> Regressor:
        """Every solution b predicts the same at x just when x is in the range of the matrix."""
        right, level = self.right_side(targets), self.level(targets)

        def predict(x: Any) -> Fraction | None:
            z = self.factors.solve(self.offset(x))
            return None if z is None else level + dot(z, right)

        return predict


@reads(intercept=flag, shortest=flag)
def least_squares(rows: Rows, *, intercept: bool = True, shortest: bool = False) -> Regressor:
    """Minimises Σ w (y − b·x − a)². Where several b do so and their predictions differ, the answer
    is None, unless the `shortest` b is meant."""
    equations = NormalEquations(rows, [Fraction(0)] * rows.dimension, intercept)
    if not shortest:
        return equations.regressor(rows.targets)
    # The shortest solution of Ab = v is in the range of A, so it is Az, where A²z = v.
    A, v = equations.matrix, equations.right_side(rows.targets)
    square, level = Symmetric([times(A, row) for row in A]), equations.level(rows.targets)
    return lambda x: level + square.inverse_form(times(A, equations.offset(x)), v)


@reads(intercept=among(INTERCEPTS), alpha=non_negative)
def ridge(rows: Rows, alpha: Number, *, intercept: str = "free") -> Regressor:
    """Minimises Σ w (y − b·x − a)² + alpha ‖b‖². The intercept a is "free", "none", or "penalised"
    as the slope of a feature that is always 1."""
    return _ridge(rows, alpha, intercept)(rows.targets)


@reads(intercept=among(INTERCEPTS), alpha=non_negative)
def ridge_classifier(rows: Rows, alpha: Number, *, intercept: str = "free") -> Classifier:
    """A class's score is the ridge regression of 1 on its own rows and −1 on the rest."""
    fit = _ridge(rows, alpha, intercept)
    fits = {c: fit([Fraction(1 if y == c else -1) for y in rows.y]) for c in dict.fromkeys(rows.y)}

    def scores(x: Any) -> dict[Any, Any] | None:
        found = {label: predict(x) for label, predict in fits.items()}
        return None if None in found.values() else found

    return scores


def _ridge(rows: Rows, alpha: Value, intercept: str) -> Callable[[Vector], Regressor]:
    if intercept != "penalised":
        penalties = [alpha] * rows.dimension
        return NormalEquations(rows, penalties, centred=intercept == "free").regressor
    widened = _ridge(Rows([[*x, 1] for x in rows.X], rows.y, rows.weights), alpha, "none")

    def regressor(targets: Vector) -> Regressor:
        predict = widened(targets)
        return lambda x: predict([*rows.query(x), 1])

    return regressor


def _require_one_a_feature(rows: Rows, precisions: Vector) -> None:
    require_length("precisions", precisions, rows.dimension, "features")


@reads(
    _require_one_a_feature, noise_precision=positive, precisions=vector_of(positive), intercept=flag
)
def bayesian_linear(
    rows: Rows, noise_precision: Value, precisions: Sequence[Value], *, intercept: bool = True
) -> Callable[[Any], Normal]:
    """The distribution of a new target, if slope j has the prior N(0, 1/precisions[j]).

    The intercept is taken as known once the data are centred, so it adds nothing to the variance.
    """
    noise = 1 / noise_precision
    equations = NormalEquations(rows, [noise * p for p in precisions], intercept)
    right, level = equations.right_side(rows.targets), equations.level(rows.targets)

    def predict(x: Any) -> Normal:
        u, form = equations.offset(x), equations.factors.inverse_form
        return Normal(level + form(u, right), noise * (1 + form(u, u)))

    return predict
