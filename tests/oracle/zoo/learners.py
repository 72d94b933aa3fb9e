"""Plain, correct learners in floats. Each step is a method, so a subclass can get one wrong."""

from fractions import Fraction

import clarabel
import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data


class Learner(BaseEstimator):
    """Keeps scikit-learn's interface, so that only the mathematics can be at fault."""

    def keep(self, X, y, sample_weight=None):
        X, y = validate_data(self, X, y, dtype=self.dtype, y_numeric=not self.votes)
        self.X_, self.w_ = self.features(X), self.masses(_check_sample_weight(sample_weight, X))
        self.y_ = self.targets(y)
        return self.learn() or self

    dtype = np.float64

    def learn(self):
        pass

    def features(self, X):
        return X

    def masses(self, weights):
        return weights

    def read(self, X):
        check_is_fitted(self)
        return self.features(validate_data(self, X, dtype=self.dtype, reset=False))


class Votes(ClassifierMixin):
    """Targets are one-hot rows, so that their weighted mean is the probabilities."""

    votes = True

    def targets(self, y):
        check_classification_targets(y)
        self.classes_, numbers = np.unique(y, return_inverse=True)
        return np.eye(len(self.classes_))[numbers]

    def predict_proba(self, X):
        return self.means(self.read(X))

    def predict(self, X):
        return self.name(self.winner(self.means(self.read(X))))

    def winner(self, shares):
        return shares.argmax(axis=1)

    def name(self, numbers):
        return self.classes_[numbers]

    def fallback(self):
        return np.eye(len(self.classes_))[0]


class Means(RegressorMixin):
    votes = False

    def targets(self, y):
        return y.astype(float)[:, None]

    def predict(self, X):
        return self.means(self.read(X))[:, 0]

    def fallback(self):
        return np.zeros(1)


class Averages(Learner):
    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    def distances(self, Q):
        return np.sqrt(((Q[:, None] - self.X_) ** 2).sum(axis=2))

    def means(self, Q):
        W = self.weights(Q) * self.w_
        totals = W.sum(axis=1, keepdims=True)
        return np.where(totals > 0, W @ self.y_ / np.where(totals > 0, totals, 1), self.fallback())


class Nearest(Averages):
    def __init__(self, k=3):
        self.k = k

    def fit(self, X, y):
        return self.keep(X, y)

    def ranking(self, D):
        return D.argsort(axis=1, kind="stable")

    def chosen(self, D):
        return self.ranking(D)[:, : self.k]

    def weights(self, Q):
        D = self.distances(Q)
        W = np.zeros(D.shape)
        np.put_along_axis(W, self.chosen(D), 1, axis=1)
        return self.discount(W, D)

    def discount(self, W, D):
        return W


class ByDistance(Nearest):
    def inverse(self, D):
        return 1 / D

    def discount(self, W, D):
        matches = D == 0
        inverse = self.inverse(np.where(matches, 1, D))
        return W * np.where(matches.any(axis=1, keepdims=True), matches, inverse)


class Ball(Averages):
    def __init__(self, r=1.0):
        self.r = r

    def weights(self, Q):
        return self.distances(Q) <= self.r


class Grid(Averages):
    def __init__(self, h=1.0):
        self.h = h

    def cells(self, X):
        return np.floor(X / self.h)

    def weights(self, Q):
        return (self.cells(Q)[:, None] == self.cells(self.X_)).all(axis=2)


class Window(Averages):
    def __init__(self, h=1.0):
        self.h = h

    def profile(self, u):
        return np.exp(-(u**2) / 2)

    def weights(self, Q):
        return self.profile(self.distances(Q) / self.h)


class Greedy(Learner):
    """Gini impurity is the squared error of one-hot targets, so one rule serves both tasks."""

    def __init__(self, max_depth=None):
        self.max_depth = max_depth

    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    def learn(self):
        self.root_ = self.grow(np.flatnonzero(self.w_), 0)

    def purity(self, sums, mass):
        return (sums**2).sum(axis=1) / mass

    def axes(self):
        return range(self.X_.shape[1])

    def cuts(self, rows):
        for axis in self.axes():
            order = rows[self.X_[rows, axis].argsort()]
            x, mass = self.X_[order, axis], self.w_[order].cumsum()
            sums = (self.y_[order] * self.w_[order, None]).cumsum(axis=0)
            left = self.purity(sums[:-1], mass[:-1])
            scores = left + self.purity(sums[-1] - sums[:-1], mass[-1] - mass[:-1])
            yield from ((scores[i], axis, x[i], x[i + 1]) for i in np.flatnonzero(np.diff(x)))

    def best(self, cuts):
        return max(cuts, key=lambda cut: cut[0])

    def threshold(self, below, above):
        return (below + above) / 2

    def stops(self, rows, depth):
        return depth == self.max_depth or (self.y_[rows] == self.y_[rows[0]]).all()

    def leaf(self, rows):
        return np.average(self.y_[rows], axis=0, weights=self.w_[rows])

    def grow(self, rows, depth):
        if self.stops(rows, depth) or not (cuts := list(self.cuts(rows))):
            return self.leaf(rows)
        _, axis, below, above = self.best(cuts)
        left = self.X_[rows, axis] <= below
        children = self.grow(rows[left], depth + 1), self.grow(rows[~left], depth + 1)
        return axis, self.threshold(below, above), children

    def means(self, Q):
        def descend(node, x):
            while isinstance(node, tuple):
                node = node[2][int(x[node[0]] > node[1])]
            return node

        return np.array([descend(self.root_, x) for x in Q])


class Counts(Votes, Learner):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    def categories(self, column):
        return len(set(column[self.w_ > 0]))

    def prior(self, mass):
        return mass

    def means(self, Q):
        rows = self.y_ * self.w_[:, None]
        mass = rows.sum(axis=0)
        scores = np.tile(self.prior(mass), (len(Q), 1))
        for asked, column in zip(Q.T, self.X_.T, strict=True):
            smoothed = (asked[:, None] == column) @ rows + self.alpha
            scores = scores * smoothed / (mass + self.alpha * self.categories(column))
        return scores / scores.sum(axis=1, keepdims=True)


class Margin(Learner):
    """Minimises ½‖b‖² + Σ cost·slack, where each constraint is side·f(x) ≥ level − slack."""

    intercept_penalty = 0.0

    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    def costs(self):
        return self.C * self.w_

    def solve(self, X, sides, levels, costs):
        rows, width = len(X), X.shape[1] + 1
        design, slack = np.c_[X, np.ones(rows)] * sides[:, None], sparse.identity(rows)
        settings = clarabel.DefaultSettings()
        settings.verbose = False
        solution = clarabel.DefaultSolver(
            sparse.diags(np.r_[np.ones(width - 1), self.intercept_penalty, np.zeros(rows)]).tocsc(),
            np.r_[np.zeros(width), costs],
            sparse.bmat([[sparse.csc_matrix(-design), -slack], [None, -slack]], format="csc"),
            np.r_[-levels, np.zeros(rows)],
            [clarabel.NonnegativeConeT(2 * rows)],
            settings,
        ).solve()
        return np.array(solution.x[:width])


class Separator(Votes, Margin):
    def __init__(self, C=1.0):
        self.C = C

    predict_proba = property()

    def learn(self):
        sides = 2 * self.y_.T[int(len(self.classes_) == 2) :] - 1
        ones = np.ones(len(self.X_))
        self.lines_ = np.array([self.solve(self.X_, side, ones, self.costs()) for side in sides])

    def outputs(self, Q):
        return np.c_[Q, np.ones(len(Q))] @ self.lines_.T

    def decision_function(self, X):
        outputs = self.outputs(self.read(X))
        return outputs[:, 0] if len(self.classes_) == 2 else outputs

    def means(self, Q):
        outputs = self.outputs(Q)
        return np.c_[-outputs, outputs] if len(self.classes_) == 2 else outputs


class Tube(Means, Margin):
    def __init__(self, epsilon=0.5, C=1.0):
        self.epsilon, self.C = epsilon, C

    def width(self):
        return self.epsilon

    def learn(self):
        sides = np.repeat([1, -1], len(self.X_))
        levels = sides * np.tile(self.y_[:, 0], 2) - self.width()
        self.line_ = self.solve(np.tile(self.X_, (2, 1)), sides, levels, np.tile(self.costs(), 2))

    def means(self, Q):
        return (np.c_[Q, np.ones(len(Q))] @ self.line_)[:, None]


class NearestVote(Votes, Nearest):
    pass


class NearestMean(Means, Nearest):
    pass


class DistanceVote(Votes, ByDistance):
    pass


class DistanceMean(Means, ByDistance):
    pass


class BallVote(Votes, Ball):
    pass


class BallMean(Means, Ball):
    pass


class GridVote(Votes, Grid):
    pass


class GridMean(Means, Grid):
    pass


class WindowVote(Votes, Window):
    pass


class WindowMean(Means, Window):
    pass


class TreeVote(Votes, Greedy):
    pass


class TreeMean(Means, Greedy):
    pass


def exactly(X):
    return np.vectorize(Fraction, otypes=[object])(X)
