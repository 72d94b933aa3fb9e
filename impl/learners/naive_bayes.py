"""Naive Bayes on nominal features, in the textbook's form and in section 7's.

Each scores a class by a product, with one factor for each feature. Logarithms rank the classes,
and exact fractions settle the close calls. Tied classes go to the first.
"""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from learnlaws.impl.arrays import Array
from learnlaws.impl.columns import is_frame
from learnlaws.impl.learners.explaining import explain_choice, one_row
from learnlaws.impl.learners.training import all_or_nothing, as_sample, read_queries, read_training
from learnlaws.spec.arguments import InputError, non_negative
from learnlaws.spec.logic import Vector, divide, entry
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import hypothetical
from learnlaws.spec.practical.explanation import Explanation
from learnlaws.spec.practical.paradigm import PracticalLearner
from learnlaws.spec.reading import category, exact

CLOSE = 1e-9

_quotients = np.frompyfunc(partial(divide, default=0), 2, 1)


def _logarithms(values: Array) -> Array:
    def log(value: Fraction) -> float:
        return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf

    return np.asarray(np.frompyfunc(log, 1, 1)(values), dtype=float)


def _nominal(X: Any) -> Any:
    """Each cell keeps its own value, where numpy would find one type for all the columns."""
    if is_frame(X):
        return X.astype(object)
    return np.array(X, dtype=object) if isinstance(X, list | tuple) else X


def _column(X: Array, j: int) -> list[Any]:
    values: list[Any] = X[:, j].tolist()
    if X.dtype.kind not in "biufU":
        for value in values:
            if value is not None and not np.isscalar(value) and not isinstance(value, Fraction):
                raise _NotNominal(f"X[:, {j}]: each argument must be a string or a number")
            category(f"X[:, {j}]", value)
    return values


class _NotNominal(InputError, TypeError):
    """scikit-learn's protocol asks for a TypeError here."""


class _Product(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags

    def _count(self, X: Any, y: Any, sample_weight: Any) -> tuple[Array, list[Array]]:
        """Each class's weight, and for each feature that of each value in each class, exactly.

        A feature's last row is all zero, and stands for any value that was not seen.
        """
        X, y, weights = self._training = read_training(self, _nominal(X), y, sample_weight, None)
        X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
        masses = np.array([exact("sample_weight", w) for w in weights.tolist()], dtype=object)
        self.categories_ = [list(dict.fromkeys(_column(X, j))) for j in range(X.shape[1])]
        self._codes = [{value: i for i, value in enumerate(seen)} for seen in self.categories_]
        tables = [np.zeros((len(seen) + 1, len(self.classes_)), object) for seen in self._codes]
        for table, codes in zip(tables, self._encode(X).T, strict=True):
            np.add.at(table, (codes, y), masses)
        return tables[0].sum(0), tables

    def _encode(self, X: Array) -> Array:
        columns = [[seen.get(v, -1) for v in _column(X, j)] for j, seen in enumerate(self._codes)]
        return np.array(columns).T

    def _keep(self, start: Array, factors: list[Array]) -> Self:
        self._start, self._factors = start, factors
        self._logs = [_logarithms(table) for table in (start, *factors)]
        return self

    def _log_scores(self, X: Any) -> tuple[Array, Array]:
        codes = self._encode(read_queries(self, _nominal(X), None))
        start, *tables = self._logs
        return codes, start + sum(table[c] for table, c in zip(tables, codes.T, strict=True))

    def _exact_scores(self, codes: Array) -> Array:
        factors = (table[code] for table, code in zip(self._factors, codes, strict=True))
        return np.asarray(math.prod(factors, start=self._start))

    def _choose(self, codes: Array, logs: Array, sign: int) -> Array:
        """The class of greatest score, or with a sign of −1 of least."""
        numbers = (sign * logs).argmax(1)
        for row in _close_calls(sign * logs):
            numbers[row] = (sign * self._exact_scores(codes[row])).argmax()
        return np.asarray(self.classes_[numbers])

    def _learner(self, x: Vector) -> PracticalLearner:
        raise NotImplementedError

    def explain(self, x: Any) -> Explanation:
        """The prediction at x in the paper's terms, with a baseline case for each feature."""
        prediction = self.predict(row := one_row(x)).tolist()[0]
        X, y, weights = self._training
        learner = self._learner(read_queries(self, _nominal(row), None)[0].tolist())
        sample = as_sample(X, self.classes_[y], weights)
        return explain_choice(learner, sample, prediction, self.classes_.tolist())


def _close_calls(logs: Array) -> Array:
    best = logs.max(1, keepdims=True)
    return np.flatnonzero(np.isclose(logs, best, rtol=CLOSE, atol=CLOSE).sum(1) > 1)


class NaiveBayes(_Product):
    """Textbook Naive Bayes on nominal features, numbers or strings, with additive smoothing.

    A feature's categories are the values seen in training, and any other value has a count of 0.
    It raises if that rules out every class, as it may with `alpha=0`. Ties go to the first class.
    """

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._alpha = alpha = non_negative("alpha", self.alpha)
        in_class, tables = self._count(X, y, sample_weight)
        factors = [_quotients(t + alpha, in_class + alpha * (len(t) - 1)) for t in tables]
        return self._keep(_quotients(in_class, in_class.sum()), factors)

    def _possible(self, X: Any) -> tuple[Array, Array]:
        codes, logs = self._log_scores(X)
        for row in np.flatnonzero(np.isneginf(logs).all(1)):
            raise InputError(f"X[{row}] has a value unseen in each class: set alpha above 0")
        return codes, logs

    def predict(self, X: Any) -> Array:
        return self._choose(*self._possible(X), sign=1)

    def predict_proba(self, X: Any) -> Array:
        codes, logs = self._possible(X)
        shares: Array = softmax(logs, axis=1)
        for row in _close_calls(logs):
            scores = self._exact_scores(codes[row])
            shares[row] = scores / scores.sum()
        return shares

    def _learner(self, x: Vector) -> PracticalLearner:
        counts = [len(seen) for seen in self.categories_]
        return algorithms.textbook_bayes(x, self.classes_.tolist(), self._alpha, counts)


class PracticalBayes(_Product):
    """Section 7's learner: the class that the query's feature values dissent from least.

    A value unseen in training makes the paper's Λ 0/0 for every class, and is left out.
    """

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        in_class, tables = self._count(X, y, sample_weight)
        sharing = [table.sum(1, keepdims=True) for table in tables]
        factors = [1 - _quotients(t, whole) for t, whole in zip(tables, sharing, strict=True)]
        # No Λ is above 1, so a class with no weight never wins.
        return self._keep(np.where(in_class > 0, 1, 2).astype(object), factors)

    def predict(self, X: Any) -> Array:
        return self._choose(*self._log_scores(X), sign=-1)

    def _learner(self, x: Vector) -> PracticalLearner:
        seen = [j for j, codes in enumerate(self._codes) if entry(x, j) in codes]
        return replace(
            algorithms.practical_bayes(x, self.classes_.tolist()),
            baseline=lambda h, sample: [
                hypothetical(h, sample.read_query("x", x), j) for j in seen
            ],
        )
