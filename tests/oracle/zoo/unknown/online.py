"""Correct learners with `partial_fit`."""

import numpy as np
from scipy import sparse
from scipy.linalg import solve_triangular
from scipy.special import log_softmax
from sklearn.utils import check_random_state

from tests.oracle.zoo.unknown.base import (
    Classifier,
    MarginMixin,
    Regressor,
    SoftmaxMixin,
    weighted_mean,
    with_ones,
)


class RunningGaussians(SoftmaxMixin, Classifier):
    """A running mean and variance for each class and column. Batching changes only rounding."""

    def __init__(self, added_variance=0.01):
        self.added_variance = added_variance

    def fit(self, X, y, sample_weight=None):
        X, codes = self._examples(X, y)
        w = self._weights(sample_weight, X)
        self._start()
        return self._learn(X, codes, w)

    def partial_fit(self, X, y, classes=None, sample_weight=None):
        X, codes = self._batch(X, y, classes)
        return self._learn(X, codes, self._weights(sample_weight, X, allow_all_zero=True))

    def _start(self):
        self.mass_ = np.zeros(len(self.classes_))
        self.means_ = np.zeros((len(self.classes_), self.n_features_in_))
        self.variances_ = np.zeros_like(self.means_)

    def _learn(self, X, codes, w):
        X, codes, w = self._weighted_rows(X, codes, w)
        for code in np.unique(codes):
            rows = codes == code
            self._merge(code, w[rows].sum(), *self._moments(X[rows], w[rows]))
        return self

    def _moments(self, X, w):
        mean = weighted_mean(X, w)
        return mean, weighted_mean((X - mean) ** 2, w)

    def _merge(self, code, mass, mean, variance):
        total = self.mass_[code] + mass
        old, new = self.mass_[code] / total, mass / total
        gap = mean - self.means_[code]
        self.variances_[code] = old * self.variances_[code] + new * variance + old * new * gap**2
        self.means_[code] += new * gap
        self.mass_[code] = total

    def _scores(self, X):
        if not self.mass_.any():
            return np.zeros((len(X), len(self.classes_)))
        variances = self.variances_ + self.added_variance
        misfit = ((X[:, None] - self.means_) ** 2 / variances + np.log(variances)).sum(axis=2)
        with np.errstate(divide="ignore"):
            return np.log(self.mass_ / self.mass_.sum()) - misfit / 2

    def predict_log_proba(self, X):
        return log_softmax(self._scores(self._queries(X)), axis=1)


class MarginPerceptron(MarginMixin, Classifier):
    """A multiclass perceptron. `fit` shuffles each epoch; `partial_fit` is one pass in order."""

    _takes_sparse = True

    def __init__(self, margin=1.0, n_epochs=4, random_state=None):
        self.margin = margin
        self.n_epochs = n_epochs
        self.random_state = random_state

    def fit(self, X, y):
        X, codes = self._examples(X, y)
        self._start()
        return self._learn(X, codes, self._schedule(len(codes)))

    def partial_fit(self, X, y, classes=None):
        X, codes = self._batch(X, y, classes)
        return self._learn(X, codes, range(len(codes)))

    def _start(self):
        self.slopes_ = np.zeros((self.n_features_in_, len(self.classes_)))
        self.offsets_ = np.zeros(len(self.classes_))

    def _schedule(self, n_rows):
        rng = check_random_state(self.random_state)
        return np.concatenate([rng.permutation(n_rows) for _ in range(self.n_epochs)])

    def _learn(self, X, codes, schedule):
        X = sparse.csr_array(X)
        for row in schedule:
            span = slice(X.indptr[row], X.indptr[row + 1])
            columns, values, code = X.indices[span], X.data[span], codes[row]
            scores = values @ self.slopes_[columns] + self.offsets_
            scores[code] -= self.margin
            rival = scores.argmax()
            if rival != code:
                self.slopes_[columns, code] += values
                self.slopes_[columns, rival] -= values
                self.offsets_[code] += 1
                self.offsets_[rival] -= 1
        return self

    def _scores(self, X):
        return sparse.csr_array(X) @ self.slopes_ + self.offsets_


class OnlineRegressor(Regressor):
    """Subclasses give `_start` and `_learn`."""

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        rows = self._weighted_rows(X, y, self._weights(sample_weight, X))
        self._start()
        self._learn(*rows)
        return self

    def partial_fit(self, X, y, sample_weight=None):
        first = not hasattr(self, "coef_")
        X, y = self._examples(X, y, reset=first)
        rows = self._weighted_rows(X, y, self._weights(sample_weight, X, allow_all_zero=True))
        if first:
            self._start()
        self._learn(*rows)
        return self


class CoolingAggressor(OnlineRegressor):
    """Passive-aggressive regression in one pass, in row order, with a falling cap on the step.

    A weight scales its row's cap, which is not the same as seeing the row again.
    """

    def __init__(self, cap=0.5, epsilon=0.05):
        self.cap = cap
        self.epsilon = epsilon

    def _start(self):
        self.coef_, self.intercept_, self.t_ = np.zeros(self.n_features_in_), 0.0, 0

    def _learn(self, X, y, w):
        for x, target, weight in zip(np.ascontiguousarray(X), y, w, strict=True):
            self.t_ += 1
            error = target - x @ self.coef_ - self.intercept_
            needed = max(abs(error) - self.epsilon, 0) / (x @ x + 1)
            step = np.sign(error) * min(needed, weight * self.cap / np.sqrt(self.t_))
            self.coef_ = self.coef_ + step * x
            self.intercept_ += step

    def predict(self, X):
        return self._queries(X) @ self.coef_ + self.intercept_


class BayesianLine(OnlineRegressor):
    """Bayesian linear regression with known noise. The prior shrinks the intercept too."""

    def __init__(self, prior_precision=0.5, noise=0.5):
        self.prior_precision = prior_precision
        self.noise = noise

    def _start(self):
        # A triangular root of the posterior precision, with the targets as its last column.
        size = self.n_features_in_ + 1
        self.root_ = np.sqrt(self.prior_precision) * np.eye(size, size + 1)

    def _learn(self, X, y, w):
        rows = np.column_stack([with_ones(X), y]) * np.sqrt(w)[:, None] / self.noise
        self.root_ = np.linalg.qr(np.vstack([self.root_, rows]), mode="r")[: len(self.root_)]
        theta = solve_triangular(self.root_[:, :-1], self.root_[:, -1])
        self.coef_, self.intercept_ = theta[:-1], theta[-1]

    def _whiten(self, X):
        return solve_triangular(self.root_[:, :-1], with_ones(X).T, trans="T").T

    def _std(self, X):
        return np.sqrt((self._whiten(X) ** 2).sum(axis=1) + self.noise**2)

    def predict(self, X, return_std=False, return_cov=False):
        """The spread, in either form, is that of new observations and so includes the noise."""
        if return_std and return_cov:
            raise ValueError("ask for at most one of return_std and return_cov")
        X = self._queries(X)
        mean = X @ self.coef_ + self.intercept_
        if return_cov:
            white = self._whiten(X)
            return mean, white @ white.T + self.noise**2 * np.eye(len(X))
        return (mean, self._std(X)) if return_std else mean
