"""Correct learners, with different tie rules, conventions and arithmetic."""

from collections import Counter

import numpy as np

from learnlaws import contracts
from tests.oracle.zoo import learners as base

CORRECT = []


def correct(contract, **parameters):
    def enter(subject):
        CORRECT.append((subject(**parameters) if isinstance(subject, type) else subject, contract))
        return subject

    return enter


@correct(contracts.KNearest(k=4), k=4)
class LastRowAndLastClassWin(base.NearestVote):
    def ranking(self, D):
        return D.shape[1] - 1 - super().ranking(D[:, ::-1])

    def winner(self, shares):
        return shares.shape[1] - 1 - shares[:, ::-1].argmax(axis=1)


@correct(contracts.KNearest(k=3, task="regression"))
class RandomNeighbours(base.NearestMean):
    def ranking(self, D):
        return np.lexsort((np.random.random(D.shape), D))


@correct(contracts.KNearest(k=2), k=2)
class SinglePrecision(base.NearestVote):
    dtype = np.float32


@correct(contracts.KNearest(k=3, weights="distance"))
class CentredDotProducts(base.DistanceVote):
    """A point's distance to itself comes out near 1e-8."""

    def distances(self, Q):
        Q, X = Q - self.X_.mean(axis=0), self.X_ - self.X_.mean(axis=0)
        return np.sqrt(np.abs((Q**2).sum(axis=1)[:, None] - 2 * Q @ X.T + (X**2).sum(axis=1)))

    def discount(self, W, D):
        return super().discount(W, np.where(D < 1e-6, 0, D))


@correct(contracts.KNearest(k=3, weights="distance", task="regression"))
class GuardedDivision(base.DistanceMean):
    def discount(self, W, D):
        return W / (D + 1e-12)


@correct(contracts.KNearest(k=3, metric="manhattan"))
def commonest_in_plain_python(X, y, queries):
    rows = list(zip(np.asarray(X).tolist(), list(y), strict=True))

    def vote(query):
        rows.sort(key=lambda row: sum(abs(a - b) for a, b in zip(row[0], query, strict=True)))
        return Counter(label for _, label in rows[:3]).most_common(1)[0][0]

    return list(map(vote, np.asarray(queries).tolist()))


@correct(contracts.Radius(2**0.5), r=2**0.5)
class SquaredRadiusThatRefuses(base.BallVote):
    def weights(self, Q):
        inside = ((Q[:, None] - self.X_) ** 2).sum(axis=2) <= self.r**2
        if not (inside @ self.w_).all():
            raise ValueError("a query has no neighbours")
        return inside


@correct(contracts.Radius(5, closed=False, task="regression"), r=5)
class OpenBallWithNaN(base.BallMean):
    def weights(self, Q):
        return self.distances(Q) < self.r

    def fallback(self):
        return np.full(1, np.nan)


@correct(contracts.Histogram(0.1), h=0.1)
class RoundedCells(base.GridVote):
    def fallback(self):
        return np.average(self.y_, axis=0, weights=self.w_)


@correct(contracts.Histogram(0.1, task="regression"), h=0.1)
class ExactCells(base.GridMean):
    def cells(self, X):
        return (base.exactly(X) // base.exactly(self.h)).astype(float)


@correct(contracts.Kernel(0.5), h=0.5)
class GaussianByLogarithms(base.WindowVote):
    def profile(self, u):
        squares = np.where(self.w_ > 0, u**2, np.inf)
        return np.exp((squares.min(axis=1, keepdims=True) - squares) / 2)


@correct(contracts.Kernel(0.7, kernel="epanechnikov", task="regression"), h=0.7)
class UnnormalisedEpanechnikov(base.WindowMean):
    def profile(self, u):
        return 0.75 * np.maximum(1 - u**2, 0)


@correct(contracts.Tree("gini"))
class RandomSplitsAtTheLowerValue(base.TreeVote):
    def best(self, cuts):
        return super().best([cuts[i] for i in np.random.permutation(len(cuts))])

    def threshold(self, below, above):
        return below


@correct(contracts.Tree("squared_error", max_depth=3), max_depth=3)
class LastSplitAndNoneWithoutGain(base.TreeMean):
    def best(self, cuts):
        return super().best(cuts[::-1])

    def cuts(self, rows):
        whole = self.purity((self.w_[rows] @ self.y_[rows])[None], self.w_[rows].sum())[0]
        return (cut for cut in super().cuts(rows) if cut[0] > whole + 1e-11)


@correct(contracts.NaiveBayes(0.5), alpha=0.5)
class CategoriesUpToTheLargest(base.Counts):
    def categories(self, column):
        return column.max() + 1


@correct(contracts.LinearSVM(w=0.05))
class InteriorPointSVM(base.Separator):
    def costs(self):
        return self.w_ / (2 * 0.05 * self.w_.sum())


@correct(contracts.LinearSVR(0.5, lam=0.25), C=2)
class InteriorPointSVR(base.Tube):
    pass
