"""Correct regressors that learn from all their rows at once."""

import warnings

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from tests.oracle.zoo.unknown.base import Regressor, mean_and_scale, ridge, weighted_mean


class FourierRidge(Regressor):
    """Ridge on random cosine features: neither a shift nor a rescaling leaves it unchanged."""

    _takes_many_targets = True

    def __init__(self, n_components=60, alpha=0.1, random_state=None):
        self.n_components = n_components
        self.alpha = alpha
        self.random_state = random_state

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        X, y, w = self._weighted_rows(X, y, self._weights(sample_weight, X))
        self._draw(X.shape[1])
        features = self._features(X)
        centre, level = self._centres(features, y, w)
        self.readout_ = self._solve(features - centre, y - level, w)
        self.bias_ = level - centre @ self.readout_
        return self

    def _draw(self, n_features):
        rng = check_random_state(self.random_state)
        self.frequencies_ = rng.normal(size=(n_features, self.n_components)) / np.sqrt(n_features)
        self.phases_ = rng.uniform(0, 2 * np.pi, self.n_components)

    def _features(self, X):
        return np.cos(X @ self.frequencies_ + self.phases_) * np.sqrt(2 / len(self.phases_))

    def _centres(self, features, y, w):
        return weighted_mean(features, w), weighted_mean(y, w)

    def _solve(self, features, y, w):
        return ridge(features, y, w, self.alpha)

    def predict(self, X):
        return self._features(self._queries(X)) @ self.readout_ + self.bias_


class ConjugateRidge(Regressor):
    """Ridge by conjugate gradients to a tolerance, on dense or sparse rows."""

    _takes_sparse = True

    def __init__(self, alpha=1.0, tol=1e-7, max_iter=1000):
        self.alpha = alpha
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        X, y, w = self._weighted_rows(X, y, self._weights(sample_weight, X))
        centre, level = self._centre(X, w), weighted_mean(y, w)
        # Scaling the unknowns makes the tolerance mean the same for every column.
        spread = np.maximum((X * X).T @ w - w.sum() * centre**2, 0)
        scale = np.sqrt(spread + self.alpha)
        transposed = X.T

        def project(residuals):
            return transposed @ (w * residuals) - centre * (w @ residuals)

        def multiply(scaled):
            coef = scaled / scale
            return (project(X @ coef - centre @ coef) + self.alpha * coef) / scale

        steps = []
        scaled, unfinished = cg(
            LinearOperator((len(scale), len(scale)), multiply, dtype=np.float64),
            project(y - level) / scale,
            rtol=self.tol,
            maxiter=self.max_iter,
            callback=steps.append,
        )
        if unfinished:
            warnings.warn("max_iter was reached before tol", ConvergenceWarning, stacklevel=2)
        self.n_iter_ = len(steps)
        self.coef_ = scaled / scale
        self.intercept_ = level - centre @ self.coef_
        return self

    def _centre(self, X, w):
        return X.T @ w / w.sum()

    def predict(self, X):
        return self._queries(X) @ self.coef_ + self.intercept_


class CoordinateNet(Regressor):
    """An elastic net on standardised columns, by coordinate descent to a tolerance.

    Column order and a warm start both move the answer, within what the tolerance allows.
    """

    def __init__(self, l1=0.02, l2=0.2, tol=1e-5, max_iter=1000, warm_start=False):
        self.l1 = l1
        self.l2 = l2
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start

    def fit(self, X, y, sample_weight=None):
        warm = self.warm_start and hasattr(self, "coef_")
        X, y = self._examples(X, y, reset=not warm)
        X, y, w = self._weighted_rows(X, y, self._weights(sample_weight, X))
        mean, scale = mean_and_scale(X, w)
        level = weighted_mean(y, w)
        Z = (X - mean) / scale
        shares = Z.T * (w / w.sum())
        start = self.coef_ * scale if warm else np.zeros(X.shape[1])
        self.coef_ = self._descend(shares @ Z, shares @ (y - level), start) / scale
        self.intercept_ = level - mean @ self.coef_
        return self

    def _descend(self, gram, moments, beta):
        for iteration in range(self.max_iter):
            self.n_iter_ = iteration + 1
            before = beta.copy()
            for j, row in enumerate(gram):
                beta[j] = 0
                pull = moments[j] - row @ beta
                beta[j] = np.sign(pull) * max(abs(pull) - self.l1, 0) / (row[j] + self.l2)
            if np.abs(beta - before).max() <= self.tol * np.abs(beta).max():
                return beta
        warnings.warn("max_iter was reached before tol", ConvergenceWarning, stacklevel=3)
        return beta

    def predict(self, X):
        return self._queries(X) @ self.coef_ + self.intercept_


class BoostedStumps(Regressor):
    """Least-squares boosting of stumps. Of equally good splits, the first column's is taken."""

    def __init__(self, n_estimators=15, learning_rate=0.4):
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        X, y, w = self._weighted_rows(X, y, self._weights(sample_weight, X))
        self.level_ = weighted_mean(y, w)
        residuals = y - self.level_
        order = X.argsort(axis=0)
        ranked = np.take_along_axis(X, order, axis=0)
        mass_below, mass_above = _sums_on_each_side(w[order])
        columns, cuts = np.nonzero(((ranked[:-1] < ranked[1:]) & (mass_below * mass_above > 0)).T)
        masses = np.array([mass_below, mass_above])[:, cuts, columns]
        self.stumps_ = []
        for _ in range(self.n_estimators):
            stump = (0, np.inf, 0.0, 0.0)  # adds nothing, for when no column can be split
            if len(cuts):
                sums = np.array(_sums_on_each_side((w * residuals)[order]))[:, cuts, columns]
                gains = (sums**2 / masses).sum(axis=0)
                best = np.argmax(gains >= gains.max() * (1 - 1e-9))  # rounding must not break ties
                low, high = ranked[cuts[best] : cuts[best] + 2, columns[best]]
                threshold = min((low + high) / 2, np.nextafter(high, low))
                leaves = self.learning_rate * sums[:, best] / masses[:, best]
                stump = (columns[best], threshold, *leaves)
            self.stumps_.append(stump)
            residuals = residuals - self._step(X, *stump)
        return self

    def _step(self, X, column, threshold, below, above):
        return np.where(X[:, column] <= threshold, below, above)

    def staged_predict(self, X):
        X = self._queries(X)
        total = self.level_
        for stump in self.stumps_:
            total = total + self._step(X, *stump)
            yield total.copy()

    def predict(self, X):
        *_, last = self.staged_predict(X)
        return last


def _sums_on_each_side(values):
    return values.cumsum(axis=0)[:-1], values[::-1].cumsum(axis=0)[::-1][1:]


class KernelSmoother(Regressor):
    """The mean of the targets, weighted by a Gaussian kernel of fixed bandwidth."""

    _takes_many_targets = True

    def __init__(self, bandwidth=0.8):
        self.bandwidth = bandwidth

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        w = self._weights(sample_weight, X)
        self.rows_, self.targets_, self.weights_ = self._weighted_rows(X, y, w)
        return self

    def _log_kernel(self, X):
        return -cdist(X, self.rows_, "sqeuclidean") / (2 * self.bandwidth**2)

    def _shares(self, X):
        logs = self._log_kernel(X)
        return softmax(logs - logs.max(axis=1, keepdims=True) + np.log(self.weights_), axis=1)

    def predict(self, X):
        return self._shares(self._queries(X)) @ self.targets_


class CellMedians(Regressor):
    """Each column sorts a row into low, high or missing; the cells' medians of y are averaged."""

    _takes_nan = True

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True
        return tags

    def fit(self, X, y, sample_weight=None):
        X, y = self._examples(X, y)
        X, y, w = self._weighted_rows(X, y, self._weights(sample_weight, X))
        self.cuts_ = np.array([self._median_of(x, w, ~np.isnan(x), np.inf) for x in X.T])
        fallbacks = self._fallbacks(y, w)
        self.medians_ = np.array(
            [
                [self._median_of(y, w, cells == cell, fallbacks[cell]) for cell in range(3)]
                for cells in self._cells(X).T
            ]
        )
        return self

    def _median(self, values, w):
        order = values.argsort()
        shares = w[order].cumsum() / w.sum()
        middle = np.searchsorted(shares, [0.5 - 1e-12, 0.5 + 1e-12])
        return values[order[middle]].mean()

    def _median_of(self, values, w, chosen, default):
        return self._median(values[chosen], w[chosen]) if chosen.any() else default

    def _fallbacks(self, y, w):
        """What each cell predicts if no training row fell in it."""
        return [self._median(y, w)] * 3

    def _cells(self, X):
        return np.where(np.isnan(X), 2, self.cuts_ < X)

    def predict(self, X):
        cells = self._cells(self._queries(X))
        return self.medians_[np.arange(cells.shape[1]), cells].mean(axis=1)
