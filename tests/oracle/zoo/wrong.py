"""Learners with one subtle fault each, beside the law that must catch it and the hint it earns."""

from typing import NamedTuple

import numpy as np

from learnlaws import contracts
from tests.oracle.zoo import learners as base


class Specimen(NamedTuple):
    subject: object
    contract: object
    law: str
    hint: str


WRONG = []

VOTE = contracts.KNearest(k=3)
MEAN = contracts.KNearest(k=3, task="regression")
BY_DISTANCE = contracts.KNearest(k=3, weights="distance", task="regression")
SVM = contracts.LinearSVM(C=1)


def wrong(contract, law="answers", hint="", **parameters):
    def enter(kind):
        WRONG.append(Specimen(kind(**parameters), contract, law, hint))
        return kind

    return enter


# The formula


@wrong(VOTE, hint="k=4")
class OneNeighbourTooMany(base.NearestVote):
    def chosen(self, D):
        return self.ranking(D)[:, : self.k + 1]


@wrong(VOTE, hint="the Manhattan metric")
class Manhattan(base.NearestVote):
    def distances(self, Q):
        return np.abs(Q[:, None] - self.X_).sum(axis=2)


@wrong(VOTE, hint="weights='distance'")
class WeighsByDistance(base.DistanceVote):
    pass


@wrong(BY_DISTANCE)
class InverseSquare(base.DistanceMean):
    def inverse(self, D):
        return D**-2


@wrong(BY_DISTANCE)
class CoarseGuard(base.DistanceMean):
    def discount(self, W, D):
        return W / (D + 1e-4)


@wrong(MEAN)
class Median(base.NearestMean):
    def means(self, Q):
        return np.median(self.y_[self.chosen(self.distances(Q))], axis=1)


@wrong(contracts.Radius(2), hint="r=1.41", r=2)
class SquareAgainstRadius(base.BallVote):
    def weights(self, Q):
        return self.distances(Q) ** 2 <= self.r


@wrong(contracts.Kernel(1), hint="h=0.707")
class GaussianWithoutTheHalf(base.WindowVote):
    def profile(self, u):
        return np.exp(-(u**2))


@wrong(contracts.Kernel(1, task="regression"))
class GaussianCutAtFourSigma(base.WindowMean):
    def profile(self, u):
        return super().profile(u) * (u < 4)


@wrong(contracts.Kernel(1, kernel="epanechnikov", task="regression"))
class UnclippedEpanechnikov(base.WindowMean):
    def profile(self, u):
        return np.abs(1 - u**2) * (u < 1.1)


@wrong(contracts.Tree("gini", max_depth=1), hint="the entropy criterion", max_depth=1)
class EntropyForGini(base.TreeVote):
    def purity(self, sums, mass):
        return (sums * np.log(np.maximum(sums, 1e-300) / mass[:, None])).sum(axis=1)


@wrong(contracts.Tree("gini", max_depth=2), max_depth=2)
class UnweightedChildren(base.TreeVote):
    def purity(self, sums, mass):
        return super().purity(sums, mass) / mass


@wrong(contracts.Tree("squared_error", max_depth=2), hint="max_depth=3", max_depth=2)
class OneLevelTooDeep(base.TreeMean):
    def stops(self, rows, depth):
        return super().stops(rows, depth - 1)


@wrong(contracts.Tree("gini"), hint="min_samples_split=3")
class NeverSplitsAPair(base.TreeVote):
    def stops(self, rows, depth):
        return len(rows) <= 2 or super().stops(rows, depth)


@wrong(contracts.NaiveBayes(), hint="a uniform prior")
class NoPrior(base.Counts):
    def prior(self, mass):
        return np.ones_like(mass)


@wrong(contracts.NaiveBayes(), "probabilities")
class SmoothedPrior(base.Counts):
    def prior(self, mass):
        return mass + 0.01


@wrong(contracts.NaiveBayes(), "probabilities")
class ClassesForCategories(base.Counts):
    def categories(self, column):
        return len(self.classes_)


@wrong(SVM, hint="C=2")
class TwiceTheCost(base.Separator):
    def costs(self):
        return 2 * super().costs()


@wrong(SVM, hint="a penalised intercept")
class PenalisedIntercept(base.Separator):
    intercept_penalty = 1.0


@wrong(SVM, hint="w=0.5")
class MeanLossForTotal(base.Separator):
    def costs(self):
        return super().costs() / self.w_.sum()


@wrong(contracts.LinearSVR(0.5, C=1), hint="epsilon=0.25")
class HalfTheTube(base.Tube):
    def width(self):
        return self.epsilon / 2


@wrong(contracts.LinearSVR(0.5, lam=1), hint="lam=0.5")
class CostIsInverseLambda(base.Tube):
    pass


# Ties, boundaries and rare layouts


@wrong(VOTE)
class SkipsExactMatches(base.NearestVote):
    def ranking(self, D):
        return super().ranking(np.where(D == 0, np.inf, D))


@wrong(MEAN)
class KeepsEveryTiedRow(base.NearestMean):
    def weights(self, Q):
        D = self.distances(Q)
        return np.sort(D, axis=1)[:, : self.k][:, -1:] >= D


@wrong(VOTE)
class DropsDuplicateRows(base.NearestVote):
    def learn(self):
        kept = np.unique(np.c_[self.X_, self.y_], axis=0, return_index=True)[1]
        self.X_, self.y_, self.w_ = self.X_[kept], self.y_[kept], self.w_[kept]


@wrong(VOTE)
class TiedVoteGivesFirstClass(base.NearestVote):
    """Right with two classes. With more, the first class may have no vote at all."""

    def winner(self, shares):
        tied = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1
        return np.where(tied, 0, shares.argmax(axis=1))


@wrong(MEAN)
class RoundsDistances(base.NearestMean):
    def distances(self, Q):
        return super().distances(Q).round(2)


@wrong(VOTE)
class IgnoresFeaturesPastSixteen(base.NearestVote):
    def features(self, X):
        return X[:, :16]


@wrong(BY_DISTANCE)
class ExactMatchHasWeightOne(base.DistanceMean):
    def discount(self, W, D):
        return W / np.where(D == 0, 1, D)


@wrong(contracts.Radius(1), hint="an open ball")
class OpenBall(base.BallVote):
    def weights(self, Q):
        return self.distances(Q) < self.r


@wrong(contracts.Radius(1, task="regression"))
class GenerousRadius(base.BallMean):
    def weights(self, Q):
        return self.distances(Q) <= self.r * 1.001


@wrong(contracts.Radius(1, task="regression"))
class EmptyBallGivesLastTarget(base.BallMean):
    def fallback(self):
        return self.y_[-1]


@wrong(contracts.Radius(1, task="regression"), "conventions")
class EmptyBallDependsOnDimension(base.BallMean):
    def fallback(self):
        return np.full(1, np.nan if self.X_.shape[1] == 1 else 0)


@wrong(contracts.Histogram(1))
class TruncatesTowardsZero(base.GridVote):
    def cells(self, X):
        return np.trunc(X / self.h)


@wrong(contracts.Histogram(0.25, task="regression"), h=0.25)
class CellsClosedOnTheRight(base.GridMean):
    def cells(self, X):
        return np.ceil(X / self.h)


@wrong(contracts.Histogram(1, task="regression"))
class CellKeysCollide(base.GridMean):
    def cells(self, X):
        return super().cells(X) @ 7.0 ** np.arange(X.shape[1])[:, None]


@wrong(contracts.Tree("gini"))
class SkipsTheThirdFeature(base.TreeVote):
    def axes(self):
        return (axis for axis in super().axes() if axis != 2)


@wrong(contracts.Tree("squared_error"))
class ThresholdAtTheUpperValue(base.TreeMean):
    def threshold(self, below, above):
        return above


@wrong(contracts.Tree("squared_error"))
class AnotherTreeForEachQuery(base.TreeMean):
    def threshold(self, below, above):
        return below + (above - below) * np.random.random()

    def means(self, Q):
        return np.vstack([self.learn() or base.TreeMean.means(self, [x]) for x in Q])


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
