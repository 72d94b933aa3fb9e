"""Learners that are a formula. Each takes `Rows`, and returns its answer as a function of a query.

A regressor answers with a number, exact or enclosed, or with a `Normal`. A classifier gives each
class a score, and the highest wins. None means that the formula leaves the answer open.

>>> print(ridge(Rows([[0], [2]], [0, 6]), alpha=1)([2]))
5
"""

from learnlaws.spec.closed_forms.baselines import class_prior, mean_target, quantile_target
from learnlaws.spec.closed_forms.discriminants import (
    linear_discriminant,
    nearest_centroid,
    quadratic_discriminant,
)
from learnlaws.spec.closed_forms.kernel_methods import gaussian_process, kernel_ridge
from learnlaws.spec.closed_forms.linear import (
    bayesian_linear,
    least_squares,
    ridge,
    ridge_classifier,
)
from learnlaws.spec.closed_forms.matrices import Symmetric, dot
from learnlaws.spec.closed_forms.monotone import isotonic
from learnlaws.spec.closed_forms.naive_bayes import (
    bernoulli_naive_bayes,
    complement_naive_bayes,
    gaussian_naive_bayes,
    multinomial_naive_bayes,
)
from learnlaws.spec.closed_forms.rows import Normal, Rows

__all__ = [
    "Normal",
    "Rows",
    "Symmetric",
    "bayesian_linear",
    "bernoulli_naive_bayes",
    "class_prior",
    "complement_naive_bayes",
    "dot",
    "gaussian_naive_bayes",
    "gaussian_process",
    "isotonic",
    "kernel_ridge",
    "least_squares",
    "linear_discriminant",
    "mean_target",
    "multinomial_naive_bayes",
    "nearest_centroid",
    "quadratic_discriminant",
    "quantile_target",
    "ridge",
    "ridge_classifier",
]
