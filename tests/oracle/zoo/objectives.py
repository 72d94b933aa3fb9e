"""Right minimisers of the convex objectives, which share no code with the judge.

Each step is a method, so that a subclass can get one wrong.
"""

from itertools import combinations

import clarabel
import numpy as np
from scipy import optimize, sparse
from scipy.spatial.distance import cdist
from scipy.special import expit, logsumexp, softmax

from tests.oracle.zoo.formulas import Fitted, Regressor


def quadratic_program(P, q, A, b, equations=0):
    """Minimises ½·xPx + qx where Ax ≤ b, with equality in the first rows. Gives the duals too."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(equations), clarabel.NonnegativeConeT(len(b) - equations)]
    P, A = sparse.csc_matrix(np.triu(P)), sparse.csc_matrix(A)
    solution = clarabel.DefaultSolver(P, q, A, b, cones, settings).solve()
    return np.array(solution.x), np.array(solution.z)


def with_ones(X):
    return np.c_[X, np.ones(len(X))]


class Line(Regressor):
    alpha = 0.5

    def shares(self, w):
        return w / w.sum()

    def penalised(self, width):
        """1 for each coefficient that the penalty reaches. The intercept comes last."""
        return np.r_[np.ones(width - 1), 0]

    def learn(self, X, y, w):
        self.line = self.solve(with_ones(X), y.astype(float), self.shares(w))

    def values(self, Q):
        return with_ones(Q) @ self.line


class Net(Line):
    """A quadratic program, with a bound on the size of each coefficient."""

    def penalties(self):
        return self.alpha * 0.75, self.alpha * 0.25

    def solve(self, D, y, w):
        (l1, l2), mask = self.penalties(), self.penalised(D.shape[1])
        P, pull, size = D.T * w @ D + np.diag(l2 * mask), D.T @ (w * y), len(mask)
        sizes, identity = np.diag(mask)[mask > 0], np.eye(int(mask.sum()))
        A = np.block([[sizes, -identity], [-sizes, -identity]])
        q = np.r_[-pull, l1 * np.ones(len(sizes))]
        return quadratic_program(np.pad(P, (0, len(sizes))), q, A, np.zeros(len(A)))[0][:size]


class Quantile(Line):
    alpha, quantile = 0.125, 0.75

    def solve(self, D, y, w):
        l1, errors = self.alpha * self.penalised(D.shape[1]), sparse.identity(len(y))
        prices = np.r_[l1, l1, self.quantile * w, (1 - self.quantile) * w]
        x = optimize.linprog(prices, A_eq=sparse.hstack([D, -D, errors, -errors]), b_eq=y).x
        return x[: len(l1)] - x[len(l1) : 2 * len(l1)]


class Gradient(Line):
    """Any loss with a slope, by BFGS."""

    def solve(self, D, y, w):
        l2 = self.alpha * self.penalised(D.shape[1])

        def objective(b):
            losses, slopes = self.loss(y, D @ b)
            return w @ losses + l2 @ b**2 / 2, D.T @ (w * slopes) + l2 * b

        return optimize.minimize(objective, 0 * l2, jac=True, method="BFGS").x


class FixedHuber(Gradient):
    delta = 1

    def loss(self, y, outputs):
        slopes = np.clip(outputs - y, -self.delta, self.delta)
        return slopes * (outputs - y - slopes / 2), slopes


class LogCosh(Gradient):
    def loss(self, y, outputs):
        return np.logaddexp(outputs - y, y - outputs), np.tanh(outputs - y)


class Poisson(Gradient):
    def loss(self, y, outputs):
        return np.exp(outputs) - y * outputs, np.exp(outputs) - y

    def values(self, Q):
        return np.exp(super().values(Q))

    def solve(self, D, y, w):
        if y.min() < 0:
            raise ValueError("a target is negative")
        return super().solve(D, y, w)


class Gamma(Poisson):
    def loss(self, y, outputs):
        return outputs + y * np.exp(-outputs), 1 - y * np.exp(-outputs)


class ScaledHuber(Line):
    """Reweighted least squares, in turn with a step towards the best scale."""

    alpha, epsilon = 2, 1.5

    def shares(self, w):
        return w

    def next_scale(self, scale, squares, total):
        return max(np.sqrt(squares / total), 1e-9)

    def solve(self, D, y, w):
        l2, scale, trust = np.diag(self.alpha * self.penalised(D.shape[1])), y.std() + 1, w
        for _ in range(150):
            b = np.linalg.solve(D.T * trust @ D + scale * l2, D.T @ (trust * y))
            errors = np.abs(y - D @ b)
            squares = w @ np.minimum(errors, self.epsilon * scale) ** 2
            scale = self.next_scale(scale, squares, w.sum())
            trust = w / np.maximum(errors / (self.epsilon * scale), 1)
        return b


class Scorer(Fitted):
    def learn(self, X, y, w):
        self.classes_, numbers = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("there is only one class")
        self.solve(X, numbers, w)

    def decision_function(self, X):
        scores = self.scores(np.asarray(X, dtype=float))
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def winners(self, scores):
        return scores.argmax(axis=1)

    def predict(self, X):
        scores = self.decision_function(X)
        return self.classes_[(scores > 0) * 1 if scores.ndim == 1 else self.winners(scores)]


class Softmax(Scorer):
    penalised = Line.penalised

    def costs(self, w):
        return 2 * w

    def logits(self, scores):
        return np.c_[0 * scores, scores] if scores.shape[1] == 1 else scores

    def lines(self, D, y, w):
        own, l2 = np.eye(y.max() + 1)[y], self.penalised(D.shape[1])[:, None]
        shape = len(l2), 1 if y.max() == 1 else y.max() + 1

        def objective(flat):
            logits = self.logits(D @ (B := flat.reshape(shape)))
            value = w @ (logsumexp(logits, axis=1) - (own * logits).sum(axis=1))
            slopes = w[:, None] * (softmax(logits, axis=1) - own)[:, -shape[1] :]
            return value + np.sum(l2 * B**2) / 2, (D.T @ slopes + l2 * B).ravel()

        start = np.zeros(shape).ravel()
        return optimize.minimize(objective, start, jac=True, method="BFGS").x.reshape(shape)

    def solve(self, X, y, w):
        self.B = self.lines(with_ones(X), y, self.costs(w))

    def scores(self, Q):
        return with_ones(Q) @ self.B

    def predict_proba(self, X):
        return softmax(self.logits(self.scores(np.asarray(X, dtype=float))), axis=1)


class AgainstTheRest:
    def lines(self, D, y, w):
        classes = range(y.max() + 1) if y.max() > 1 else [1]
        return np.hstack([Softmax.lines(self, D, (y == k) * 1, w) for k in classes])

    def predict_proba(self, X):
        shares = expit(self.scores(np.asarray(X, dtype=float)))
        return (
            np.c_[1 - shares, shares] if shares.shape[1] == 1 else shares / shares.sum(1)[:, None]
        )


class Sigmoids(AgainstTheRest, Softmax):
    pass


class Dual:
    """Solves an SVM's dual: each constraint is side·f(x) ≥ level − slack."""

    def kernel(self, A, B):
        return np.exp(-0.5 * cdist(A, B, "sqeuclidean"))

    def costs(self, w):
        return 2 * w

    def function(self, X, sides, levels, costs):
        identity = np.eye(len(X))
        A, b = np.vstack([sides, identity, -identity]), np.r_[0, costs, 0 * costs]
        P = np.outer(sides, sides) * self.kernel(X, X)
        multipliers, duals = quadratic_program(P, -1.0 * levels, A, b, equations=1)
        return X, sides * multipliers, duals[0]

    def at(self, Q, X, slopes, intercept):
        return self.kernel(Q, X) @ slopes + intercept


class Pairs(Dual, Scorer):
    def solve(self, X, y, w):
        self.pairs = list(combinations(range(y.max() + 1), 2)) if y.max() > 1 else [(1, 0)]
        self.functions = []
        for pair in self.pairs:
            rows = np.isin(y, pair)
            sides = np.where(y[rows] == pair[0], 1.0, -1.0)
            self.functions.append(self.function(X[rows], sides, sides**2, self.costs(w)[rows]))

    def scores(self, Q):
        return np.column_stack([self.at(Q, *function) for function in self.functions])

    def votes(self, scores):
        winners = np.where(scores > 0, *zip(*self.pairs, strict=True))
        return np.eye(len(self.classes_))[winners].sum(axis=1)

    def winners(self, scores):
        return self.votes(scores).argmax(axis=1)


class Tube(Dual, Regressor):
    epsilon = 0.5

    def kernel(self, A, B):
        return (0.5 * A @ B.T + 1) ** 2

    def learn(self, X, y, w):
        X, sides = np.tile(X, (2, 1)), np.repeat([1.0, -1.0], len(y))
        levels = sides * np.tile(y, 2) - self.epsilon
        self.fitted = self.function(X, sides, levels, np.tile(self.costs(w), 2))

    def values(self, Q):
        return self.at(Q, *self.fitted)
