"""Reads what the estimators are given, or says what is wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from sklearn.base import is_classifier
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from learnlaws.impl.arrays import Array, ArraySample
from learnlaws.impl.columns import missing, require_plain
from learnlaws.spec.arguments import InputError
from learnlaws.spec.learners.sample import Sample

Fit = TypeVar("Fit", bound=Callable[..., Any])


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(_one_line(str(error))) from None


def _one_line(message: str) -> str:
    """scikit-learn's message, without the data that it quotes or its advice on other models."""
    lines = message.splitlines() or [message]
    return " ".join([lines[0], *(line for line in lines[1:] if line.startswith("Reshape"))])


def all_or_nothing(fit: Fit) -> Fit:
    """A `fit` that leaves the estimator as it was if it raises."""

    @wraps(fit)
    def guarded(estimator: Any, *data: Any, **named: Any) -> Any:
        before = dict(vars(estimator))
        try:
            return fit(estimator, *data, **named)
        except BaseException:
            estimator.__dict__ = before
            raise

    return cast(Fit, guarded)


def read_training(
    estimator: Any,
    X: Any,
    y: Any,
    sample_weight: Any,
    dtype: Any = np.float64,
    *,
    copy: bool = True,
) -> tuple[Array, Array, Array]:
    """Copies of X, y and the weights. A classifier gets `classes_`, and y numbers them.

    Without `copy`, X may be the caller's own array.
    """
    require_plain("X", X, as_floats=dtype is not None)
    if not is_classifier(estimator):
        require_plain("y", y, as_floats=False)
    elif y is not None and (gaps := np.argwhere(missing(y))).size:
        raise InputError(f"y contains NaN or another missing value, at row {gaps[0, 0]}")
    with _as_input_error():
        X, y = validate_data(estimator, X, y, dtype=dtype, copy=copy)
        weights = _read_weights(sample_weight, len(y))
        if not is_classifier(estimator):
            return X, _read_column("y", y), weights
        check_classification_targets(y)
    estimator.classes_, numbers = np.unique(y, return_inverse=True)
    return X, numbers, weights


def read_queries(estimator: Any, X: Any, dtype: Any = np.float64) -> Array:
    check_is_fitted(estimator)
    require_plain("X", X, as_floats=dtype is not None)
    with _as_input_error():
        queries: Array = validate_data(estimator, X, dtype=dtype, reset=False)
    return queries


def read_sample(X: Any, y: Any, sample_weight: Any = None) -> Sample:
    """A `Sample` of floats, from arrays or data frames, on which certificates are much quicker."""
    require_plain("X", X)
    require_plain("y", y, as_floats=False)
    with _as_input_error():
        X, y = check_X_y(X, y, dtype=np.float64, copy=True)
        return as_sample(X, _read_column("y", y), _read_weights(sample_weight, len(y)))


def as_sample(X: Array, y: Array, weights: Array) -> Sample:
    return ArraySample(X, y.tolist(), None if (weights == 1).all() else weights.tolist())


def _read_column(name: str, values: Any) -> Array:
    column: Array = check_array(values, ensure_2d=False, dtype=float, copy=True, input_name=name)
    return column


def _read_weights(sample_weight: Any, size: int) -> Array:
    if sample_weight is None:
        return np.ones(size)
    if np.isscalar(sample_weight):
        sample_weight = np.full(size, sample_weight)
    require_plain("sample_weight", sample_weight, as_floats=False)
    weights = _read_column("sample_weight", sample_weight)
    if weights.shape != (size,):
        raise InputError(f"sample_weight has shape {weights.shape}, and X has {size} rows")
    if (weights < 0).any():
        raise InputError("sample_weight must not be negative")
    if not weights.any():
        raise InputError("sample_weight is all zero: some weight must be above 0")
    return weights
