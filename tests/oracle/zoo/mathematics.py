"""Learners with one subtle fault each in what they compute."""

import numpy as np

from learnlaws import contracts
from tests.oracle.zoo import learners as base
from tests.oracle.zoo.specimens import BY_DISTANCE, MEAN, SVM, VOTE, wrong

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
