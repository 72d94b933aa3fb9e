"""Right implementations of the closed forms in floats, by other algorithms than the specs'.

Each step is a method, so that a subclass can get one wrong.
"""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax, xlogy


class Fitted:
    def __repr__(self):
        return f"{type(self).__name__}()"

    def fit(self, X, y, sample_weight=None):
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        w = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        self.learn(X[w > 0], y[w > 0], w[w > 0])
        return self


class Regressor(Fitted):
    def predict(self, X):
        return self.values(np.asarray(X, dtype=float))


class Uncertain(Regressor):
    def predict(self, X, return_std=False):
        Q = np.asarray(X, dtype=float)
        return (self.values(Q), self.variances(Q).clip(0) ** 0.5) if return_std else self.values(Q)


class Classifier(Fitted):
    def learn(self, X, y, w):
        self.classes_ = np.unique(y)
        self.X, self.y, self.w = X, y, w
        self.groups = [(X[y == label], w[y == label]) for label in self.classes_]

    def scores(self, X):
        Q = np.asarray(X, dtype=float)
        return np.column_stack([self.score_of(Q, *group) for group in self.groups])

    def predict(self, X):
        return self.classes_[self.scores(X).argmax(axis=1)]


class Bayes(Classifier):
    def score_of(self, Q, X, w):
        return self.log_prior(w) + self.log_likelihood(Q, X, w)

    def log_prior(self, w):
        return np.log(w.sum())

    def predict_proba(self, X):
        return softmax(self.scores(X), axis=1)


def mean(X, w):
    return np.average(X, axis=0, weights=w)


def scatter(X, w):
    return (X - mean(X, w)).T * w @ (X - mean(X, w))


class Ridge(Regressor):
    """Least squares on the rows, with more rows that stand for the penalty."""

    def penalty(self, w):
        return 2

    def centre(self, X, w):
        return mean(X, w)

    def roots(self, w):
        return np.sqrt(w)

    def cutoff(self, X):
        return 1e-11

    def learn(self, X, y, w):
        self.origin, self.level = self.centre(X, w), self.centre(y, w)
        extra = np.sqrt(self.penalty(w)) * np.eye(X.shape[1])
        A = np.vstack([(X - self.origin) * self.roots(w)[:, None], extra])
        b = np.concatenate([(y - self.level) * self.roots(w), np.zeros(len(extra))])
        U, S, V = np.linalg.svd(A, full_matrices=False)
        kept = max(self.cutoff(X) * S[0], 1e-13 * np.abs(X).max()) < S
        self.slopes = V[kept].T @ (U.T[kept] @ b / S[kept])

    def values(self, Q):
        return self.level + (Q - self.origin) @ self.slopes


class LeastSquares(Ridge):
    def penalty(self, w):
        return 0


class RidgeVote(Classifier):
    regressor, other = Ridge, -1.0

    def scores(self, X):
        signs = [np.where(self.y == label, 1.0, self.other) for label in self.classes_]
        return np.column_stack([self.regressor().fit(self.X, y, self.w).predict(X) for y in signs])

    def decision_function(self, X):
        return self.scores(X)[:, 1] if len(self.classes_) == 2 else self.scores(X)


class BayesianLine(Uncertain):
    """Its precisions depend on the data, so a contract has to read them."""

    def learn(self, X, y, w):
        self.alpha_, self.lambda_ = 1 / (1 + mean((y - mean(y, w)) ** 2, w)), 0.5
        self.origin, self.level = mean(X, w), mean(y, w)
        self.sigma = np.linalg.inv(self.alpha_ * scatter(X, w) + self.lambda_ * np.eye(X.shape[1]))
        self.slopes = self.alpha_ * self.sigma @ (X - self.origin).T @ (w * (y - self.level))

    def values(self, Q):
        return self.level + (Q - self.origin) @ self.slopes

    def variances(self, Q):
        return 1 / self.alpha_ + self.leverage(Q - self.origin)

    def leverage(self, U):
        return (U @ self.sigma * U).sum(axis=1)


class KernelMean(Regressor):
    """The RBF kernel of length scale 1, which is gamma = 1/2."""

    def kernel(self, A, B):
        return np.exp(-cdist(A, B, "sqeuclidean") / 2)

    def noise(self, w):
        return 0.25 / w

    def learn(self, X, y, w):
        self.X, self.y = X, y
        self.inverse = np.linalg.inv(self.kernel(X, X) + np.diag(self.noise(w)))

    def values(self, Q):
        return self.kernel(Q, self.X) @ self.inverse @ self.y


class Process(KernelMean, Uncertain):
    def variances(self, Q):
        return 1 - (self.kernel(Q, self.X) @ self.inverse * self.kernel(Q, self.X)).sum(axis=1)


class GaussianBayes(Bayes):
    def variances(self, X, w):
        return np.diag(scatter(X, w)) / w.sum()

    def log_likelihood(self, Q, X, w):
        v = self.variances(X, w) + 0.01 * (np.diag(scatter(self.X, self.w)) / self.w.sum()).max()
        return self.height(v) - ((Q - mean(X, w)) ** 2 / v).sum(axis=1) / 2

    def height(self, v):
        return -np.log(v).sum() / 2


class MultinomialBayes(Bayes):
    def chances(self, counts):
        return (counts + 1) / (counts.sum() + len(counts))

    def log_likelihood(self, Q, X, w):
        return Q @ np.log(self.chances(w @ X))


class ComplementBayes(MultinomialBayes):
    def log_prior(self, w):
        return 0

    def log_likelihood(self, Q, X, w):
        return -Q @ np.log(self.chances(self.others(X, w)))

    def others(self, X, w):
        return self.w @ self.X - w @ X


class BernoulliBayes(Bayes):
    def on(self, X):
        return 1.0 * (X > 0)

    def absent(self, Q, p):
        return xlogy(1 - self.on(Q), 1 - p)

    def log_likelihood(self, Q, X, w):
        p = (w @ self.on(X) + 1) / (w.sum() + 2)
        return (xlogy(self.on(Q), p) + self.absent(Q, p)).sum(axis=1)


class Quadratic(Bayes):
    def covariance(self, X, w):
        return scatter(X, w) / w.sum()

    def height(self, S):
        return -np.linalg.slogdet(S)[1] / 2

    def log_likelihood(self, Q, X, w):
        S, U = self.covariance(X, w), Q - mean(X, w)
        return self.height(S) - (U * np.linalg.solve(S, U.T).T).sum(axis=1) / 2


class Linear(Quadratic):
    def covariance(self, X, w):
        return sum(scatter(*group) for group in self.groups) / self.w.sum()


class UnbiasedLinear(Linear):
    def covariance(self, X, w):
        return sum(scatter(*group) for group in self.groups) / (self.w.sum() - len(self.groups))


class Centroid(Classifier):
    def centroid(self, X, w):
        return mean(X, w)

    def score_of(self, Q, X, w):
        return -np.linalg.norm(Q - self.centroid(X, w), axis=1)


class Monotone(Regressor):
    """The slopes of the greatest convex minorant of the running sums."""

    def learn(self, X, y, w):
        self.knots, place = np.unique(X[:, 0], return_inverse=True)
        masses = self.masses(np.bincount(place, w))
        sums = masses * np.bincount(place, w * y) / np.bincount(place, w)
        self.levels = []
        while (done := len(self.levels)) < len(masses):
            slopes = sums[done:].cumsum() / masses[done:].cumsum()
            self.levels += [slopes.min()] * (1 + slopes.argmin())

    def masses(self, weights):
        return weights

    def values(self, Q):
        return np.interp(Q[:, 0], self.knots, self.levels)


class Average(Regressor):
    def learn(self, X, y, w):
        self.level = self.summary(y, w)

    def summary(self, y, w):
        return mean(y, w)

    def values(self, Q):
        return np.full(len(Q), float(self.level))


class UpperMedian(Average):
    def summary(self, y, w):
        return -np.quantile(-y, 0.5, weights=w, method="inverted_cdf")


class Prior(Bayes):
    def log_likelihood(self, Q, X, w):
        return np.zeros(len(Q))
