"""Learners with one subtle fault each in how they handle sizes, types, weights and state."""

import numpy as np

from learnlaws import contracts
from tests.oracle.zoo import learners as base
from tests.oracle.zoo.specimens import BY_DISTANCE, MEAN, SVM, VOTE, wrong

# Size


@wrong(VOTE, "large-inputs")
class KeepsOnly256Rows(base.NearestVote):
    def learn(self):
        self.X_, self.y_, self.w_ = self.X_[:256], self.y_[:256], self.w_[:256]


@wrong(MEAN, "large-inputs")
class LosesTheQueryAfterABlock(base.NearestMean):
    def means(self, Q):
        Q = Q.copy()
        Q[256::256] = Q[255:-1:256]
        return super().means(Q)


@wrong(MEAN, "large-inputs")
class ApproximatePast500Rows(base.NearestMean):
    def distances(self, Q):
        D = super().distances(Q)
        D[:, 500::20] = np.inf
        return D


@wrong(contracts.Radius(4), "large-inputs", r=4)
class VotesOverflowAByte(base.BallVote):
    def means(self, Q):
        votes = (self.weights(Q) * self.w_ @ self.y_).astype(np.int64).astype(np.int8)
        totals = votes.sum(axis=1, keepdims=True)
        return np.where(totals != 0, votes / np.where(totals != 0, totals, 1), self.fallback())


@wrong(contracts.Tree("squared_error", max_depth=3), "large-inputs", max_depth=3)
class TriesFewerCutsInLargeNodes(base.TreeMean):
    def best(self, cuts):
        return super().best(cuts[:: 1 + len(cuts) // 128])


@wrong(SVM, "large-inputs")
class TrainsOnTheFirst200Rows(base.Separator):
    def costs(self):
        return super().costs() * (np.arange(len(self.X_)) < 200)


# Labels, types and containers


@wrong(VOTE, "labels")
class ReturnsTheClassNumber(base.NearestVote):
    def name(self, numbers):
        return numbers


@wrong(VOTE, "labels")
class TruncatesStringLabels(base.NearestVote):
    def name(self, numbers):
        names = super().name(numbers)
        return names.astype("U3") if names.dtype.kind == "U" else names


@wrong(MEAN, "targets")
class IntegerMeanOfIntegers(base.NearestMean):
    def targets(self, y):
        self.kind_ = y.dtype if y.dtype.kind == "i" else float
        return super().targets(y)

    def predict(self, X):
        return super().predict(X).astype(self.kind_)


@wrong(BY_DISTANCE, "dtypes")
class DistancesInTheFeaturesType(base.DistanceMean):
    dtype = "numeric"

    def distances(self, Q):
        return super().distances(Q).astype(Q.dtype)


@wrong(MEAN, "containers")
class AssumesRowMajorMemory(base.NearestMean):
    def features(self, X):
        return X.ravel(order="K").reshape(X.shape)


# Probabilities, weights and state


@wrong(VOTE, "probabilities")
class SmoothedProbabilities(base.NearestVote):
    def predict_proba(self, X):
        return (super().predict_proba(X) + 1e-5) / (1 + 1e-5 * len(self.classes_))


@wrong(contracts.Radius(1), "probabilities")
class NoProbabilitiesInAnEmptyBall(base.BallVote):
    def fallback(self):
        return np.zeros(len(self.classes_))


@wrong(VOTE, "probabilities")
class ProbabilitiesFromOtherNeighbours(base.NearestVote):
    """Each tie-break is legal, but the prediction then need not have the top probability."""

    def predict_proba(self, X):
        check = self.read(X)
        return base.NearestVote(self.k).fit(self.X_[::-1], self.y_.argmax(1)[::-1]).means(check)


@wrong(contracts.Kernel(1, task="regression"), "weights")
class SquaresTheWeights(base.WindowMean):
    def masses(self, weights):
        return weights**2


@wrong(contracts.Histogram(1), "zero-weights")
class ZeroWeightStillCounts(base.GridVote):
    def masses(self, weights):
        return np.maximum(weights, 1e-3)


@wrong(contracts.LinearSVM(C=1, class_weight="balanced"), "weights")
class BalancesRowsAndNotWeights(base.Separator):
    def costs(self):
        return super().costs() * (self.y_ @ (len(self.y_) / len(self.classes_) / self.y_.sum(0)))


@wrong(contracts.KNearest(k=3), "refit")
class RemembersTheFirstCentre(base.NearestVote):
    def learn(self):
        width = self.X_.shape[1]
        self._centres = getattr(self, "_centres", {})
        self.X_ = self.X_ + self._centres.setdefault(width, self.X_[0]) - self.X_[0]


@wrong(contracts.Histogram(1, task="regression"), "batching")
class CachesByBatchSize(base.GridMean):
    def learn(self):
        self.cache_ = {}

    def means(self, Q):
        return self.cache_.setdefault(len(Q), super().means(Q))


@wrong(VOTE, "inputs-unchanged")
class CentresInPlace(base.NearestVote):
    def learn(self):
        self.origin_ = self.X_[0].copy()
        self.X_ = np.require(self.X_, requirements="W")
        self.X_ -= self.origin_

    def distances(self, Q):
        return super().distances(Q - self.origin_)


@wrong(contracts.NaiveBayes(), "attributes")
class CountsRowsAndNotWeights(base.Counts):
    def learn(self):
        self.class_count_ = self.y_.sum(axis=0)
