"""Correct classifiers that learn from all their rows at once."""

import warnings

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import log_softmax, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from tests.oracle.zoo.unknown.base import (
    Classifier,
    ClassWeightMixin,
    MarginMixin,
    SoftmaxMixin,
    mean_and_scale,
    ridge,
    weighted_mean,
    with_ones,
)


class ShrunkenCentroids(SoftmaxMixin, Classifier):
    """Centroids of standardised columns, soft-thresholded towards the overall mean."""

    def __init__(self, shrinkage=0.1):
        self.shrinkage = shrinkage

    def fit(self, X, y, sample_weight=None):
        X, codes = self._examples(X, y)
        X, codes, w = self._weighted_rows(X, codes, self._weights(sample_weight, X))
        self.mean_, self.scale_ = self._moments(X, w)
        members = np.eye(len(self.classes_))[codes].T * w
        centroids = self._centroids(members, self._standardise(X))
        self.centroids_ = np.sign(centroids) * np.maximum(np.abs(centroids) - self.shrinkage, 0)
        self.priors_ = self._priors(codes, w)
        return self

    def _moments(self, X, w):
        return mean_and_scale(X, w)

    def _standardise(self, X):
        return (X - self.mean_) / self.scale_

    def _centroids(self, members, Z):
        totals = members.sum(axis=1, keepdims=True)
        return members @ Z / np.where(totals > 0, totals, 1)

    def _priors(self, codes, w):
        return np.bincount(codes, w, len(self.classes_)) / w.sum()

    def _scores(self, X):
        with np.errstate(divide="ignore"):
            offsets = np.log(self.priors_) - (self.centroids_**2).sum(axis=1) / 2
        return self._standardise(X) @ self.centroids_.T + offsets


class Prototypes(Classifier):
    """Learning vector quantisation, from random members of each class in a random order."""

    def __init__(self, per_class=2, rate=0.1, n_epochs=3, random_state=None):
        self.per_class = per_class
        self.rate = rate
        self.n_epochs = n_epochs
        self.random_state = random_state

    def fit(self, X, y):
        X, codes = self._examples(X, y)
        rng = self._rng()
        members = [np.flatnonzero(codes == code) for code in range(len(self.classes_))]
        seeds = np.concatenate([rng.choice(rows, self.per_class) for rows in members])
        prototypes = X[seeds]
        for epoch in range(self.n_epochs):
            for row in rng.permutation(len(X)):
                gaps = X[row] - prototypes
                nearest = (gaps**2).sum(axis=1).argmin()
                sign = 1 if codes[seeds[nearest]] == codes[row] else -1
                prototypes[nearest] += sign * self.rate / (1 + epoch) * gaps[nearest]
        self.prototypes_ = prototypes
        return self

    def _rng(self):
        return check_random_state(self.random_state)

    def _scores(self, X):
        distances = cdist(X, self.prototypes_)
        return -distances.reshape(len(X), len(self.classes_), -1).min(axis=2)


class ExtremeMachine(MarginMixin, ClassWeightMixin, Classifier):
    """A random tanh layer and a ridge read-out, all in float32."""

    _dtype = np.float32

    def __init__(self, n_hidden=24, alpha=1.0, class_weight=None, random_state=None):
        self.n_hidden = n_hidden
        self.alpha = alpha
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X, y, sample_weight=None):
        X, codes = self._examples(X, y)
        X, codes, w = self._weighted_rows(X, codes, self._weights(sample_weight, X))
        w = (w * self._class_factors(codes, w)).astype(np.float32)
        rng = check_random_state(self.random_state)
        layer = rng.normal(size=(X.shape[1] + 1, self.n_hidden)) / np.sqrt(X.shape[1])
        self.layer_ = layer.astype(np.float32)
        hidden = self._hidden(X)
        targets = 2 * np.eye(len(self.classes_), dtype=np.float32)[codes] - 1
        centre, level = weighted_mean(hidden, w), weighted_mean(targets, w)
        self.readout_ = ridge(hidden - centre, targets - level, w, self.alpha)
        self.bias_ = level - centre @ self.readout_
        return self

    def _hidden(self, X):
        return np.tanh(X @ self.layer_[:-1] + self.layer_[-1])

    def _scores(self, X):
        return self._hidden(X) @ self.readout_ + self.bias_


class NewtonSoftmax(SoftmaxMixin, MarginMixin, ClassWeightMixin, Classifier):
    """Penalised softmax regression on standardised columns, solved to a tolerance."""

    def __init__(self, alpha=1.0, class_weight=None, tol=1e-5, max_iter=100):
        self.alpha = alpha
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X, y, sample_weight=None):
        X, codes = self._examples(X, y)
        X, codes, w = self._weighted_rows(X, codes, self._row_weights(sample_weight, X, codes))
        self.mean_, self.scale_ = mean_and_scale(X, w)
        present = np.unique(codes)
        # The scores of the present classes sum to zero, so a score of -1000 has probability zero.
        self.theta_ = np.zeros((X.shape[1] + 1, len(self.classes_)))
        self.theta_[-1] = -1000
        self.theta_[:, present] = self._solve(self._design(X), codes[:, None] == present, w)
        return self

    def _row_weights(self, sample_weight, X, codes):
        w = self._weights(sample_weight, X)
        return w * self._class_factors(codes, w)

    def _design(self, X):
        return with_ones((X - self.mean_) / self.scale_)

    def _solve(self, Z, targets, w):
        def loss(theta):
            misfit = -w @ log_softmax(Z @ theta, axis=1)[targets]
            return misfit + self.alpha * (theta**2).sum() / 2

        theta = np.zeros((Z.shape[1], targets.shape[1]))
        for iteration in range(self.max_iter):
            self.n_iter_ = iteration + 1
            p = softmax(Z @ theta, axis=1)
            gradient = (Z.T * w) @ (p - targets) + self.alpha * theta
            if np.abs(gradient).max() <= self.tol * w.sum():
                return theta
            spread = p[:, :, None] * (np.eye(p.shape[1]) - p[:, None, :])
            hessian = np.einsum("ni,nj,nab->iajb", Z * w[:, None], Z, spread)
            hessian = hessian.reshape(theta.size, -1) + self.alpha * np.eye(theta.size)
            step = np.linalg.lstsq(hessian, gradient.ravel())[0].reshape(theta.shape)
            before = loss(theta)
            while loss(theta - step) > before:
                step /= 2
            theta = theta - step
        warnings.warn("max_iter was reached before tol", ConvergenceWarning, stacklevel=3)
        return theta

    def _scores(self, X):
        return self._design(X) @ self.theta_


class BaggedCentroids(Classifier):
    """A vote of nearest-centroid rules, each on a bootstrap drawn in proportion to the weights.

    A weight matches a repeated row only on average, and row order changes the draws.
    """

    def __init__(self, n_estimators=11, warm_start=False, random_state=None):
        self.n_estimators = n_estimators
        self.warm_start = warm_start
        self.random_state = random_state

    def fit(self, X, y, sample_weight=None):
        kept = getattr(self, "members_", []) if self.warm_start else []
        if len(kept) > self.n_estimators:
            raise ValueError("n_estimators must not fall during a warm start")
        X, codes = self._examples(X, y, reset=not kept)
        X, codes, w = self._weighted_rows(X, codes, self._weights(sample_weight, X))
        bags = [self._bootstrap(np.random.default_rng(seed), w) for seed in self._seeds(len(kept))]
        self.members_ = kept + [self._member(X[rows], codes[rows]) for rows in bags]
        return self

    def _seeds(self, n_kept):
        return check_random_state(self.random_state).randint(2**31, size=self.n_estimators)[n_kept:]

    def _bootstrap(self, rng, w):
        return rng.choice(len(w), len(w), p=w / w.sum())

    def _member(self, X, codes):
        present = np.unique(codes)
        return present, np.array([X[codes == code].mean(axis=0) for code in present])

    def _scores(self, X):
        votes = np.zeros((len(X), len(self.classes_)))
        for present, centroids in self.members_:
            votes[np.arange(len(X)), present[cdist(X, centroids).argmin(axis=1)]] += 1
        return votes / len(self.members_)

    def predict_proba(self, X):
        return self._scores(self._queries(X))


class LotteryNeighbours(Classifier):
    """A vote of the nearest rows. Lots drawn in `fit` settle ties in distance and in votes.

    In a tied vote `predict` gives one of the most probable classes, not always the first.
    """

    def __init__(self, n_neighbors=5, random_state=None):
        self.n_neighbors = n_neighbors
        self.random_state = random_state

    def fit(self, X, y):
        X, codes = self._examples(X, y)
        rng = check_random_state(self.random_state)
        order = rng.permutation(len(X))
        self.rows_, self.codes_ = X[order], codes[order]
        self.lots_ = rng.permutation(len(self.classes_))
        return self

    def _distances(self, X):
        return cdist(X, self.rows_)

    def _votes(self, X):
        nearest = self._distances(X).argsort(axis=1, kind="stable")[:, : self.n_neighbors]
        return np.eye(len(self.classes_))[self.codes_[nearest]].sum(axis=1)

    def _scores(self, X):
        return self._votes(X) + self.lots_ / len(self.lots_)

    def predict_proba(self, X):
        votes = self._votes(self._queries(X))
        return votes / votes.sum(axis=1, keepdims=True)
