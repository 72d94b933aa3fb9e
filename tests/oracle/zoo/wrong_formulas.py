"""Twins of the right closed forms, each with one slip."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.gaussian_process.kernels import RBF

from learnlaws import contracts
from tests.oracle.zoo import formulas as base
from tests.oracle.zoo.specimens import Specimen

RIGHT = {
    base.LeastSquares: contracts.LeastSquares(shortest=True),
    base.Ridge: contracts.Ridge(2),
    base.RidgeVote: contracts.Ridge(2, task="classification"),
    base.BayesianLine: contracts.BayesianLinear("alpha_", precisions="lambda_"),
    base.Process: contracts.GaussianProcess(RBF(1), noise=0.25),
    base.KernelMean: contracts.KernelRidge(0.25, kernel="rbf", gamma=0.5),
    base.GaussianBayes: contracts.GaussianNaiveBayes(0.01),
    base.MultinomialBayes: contracts.MultinomialNaiveBayes(1),
    base.ComplementBayes: contracts.ComplementNaiveBayes(1),
    base.BernoulliBayes: contracts.BernoulliNaiveBayes(1),
    base.Quadratic: contracts.QuadraticDiscriminant(),
    base.Linear: contracts.LinearDiscriminant(covariance="biased"),
    base.UnbiasedLinear: contracts.LinearDiscriminant(),
    base.Centroid: contracts.NearestCentroid(),
    base.Monotone: contracts.Isotonic(),
    base.Average: contracts.Baseline("mean"),
    base.UpperMedian: contracts.Baseline("median"),
    base.Prior: contracts.Baseline("prior"),
}
TWINS = []


def twin(law="answers", hint=""):
    """Holds a class to the contract of the right one that it extends."""

    def enter(kind):
        TWINS.append(Specimen(kind(), RIGHT[kind.__base__], law, hint))
        return kind

    return enter


@twin(hint="alpha·n")
class PenalisesTheMeanLoss(base.Ridge):
    def penalty(self, w):
        return 2 * w.sum()


@twin(hint="alpha=1")
class HalvesThePenalty(base.Ridge):
    def penalty(self, w):
        return 1


@twin(hint="a penalised intercept")
class PenalisesTheIntercept(base.Ridge):
    def centre(self, X, w):
        return 0

    def learn(self, X, y, w):
        super().learn(np.insert(X, 0, 1, axis=1), y, w)

    def values(self, Q):
        return super().values(np.insert(Q, 0, 1, axis=1))


@twin("weights")
class SquaresTheWeights(base.Ridge):
    def roots(self, w):
        return w


@twin("weights")
class CentresWithoutWeights(base.LeastSquares):
    def centre(self, X, w):
        return X.mean(axis=0)


@twin(hint="no intercept")
class ForgetsTheIntercept(base.LeastSquares):
    def centre(self, X, w):
        return 0


@twin()
class ShortensTheInterceptToo(base.LeastSquares):
    """Right whenever the rank is full."""

    def learn(self, X, y, w):
        A = np.insert(X, 0, 1, axis=1) * np.sqrt(w)[:, None]
        self.origin, (self.level, *self.slopes) = 0, np.linalg.lstsq(A, y * np.sqrt(w))[0]


@twin("feature-scales")
class CutoffGrowsWithTheRows(base.LeastSquares):
    """As scikit-learn 1.7's LinearRegression."""

    def fit(self, X, y, sample_weight=None):
        self.eps = np.finfo(np.result_type(np.asarray(X).dtype, np.float32)).eps
        return super().fit(X, y, sample_weight)

    def cutoff(self, X):
        return max(X.shape) * self.eps


@twin(hint="alpha·n")
class VotesByTheMeanLoss(base.RidgeVote):
    regressor = PenalisesTheMeanLoss


@twin("decisions")
class CodesTheRestAsZero(base.RidgeVote):
    other = 0.0


@twin("deviations")
class DeviatesFromTheOrigin(base.BayesianLine):
    """As scikit-learn 1.7's BayesianRidge."""

    def variances(self, Q):
        return 1 / self.alpha_ + self.leverage(Q)


@twin("deviations")
class LeavesOutTheNoise(base.BayesianLine):
    def variances(self, Q):
        return self.leverage(Q - self.origin)


@twin(hint="length scales")
class ProcessWithoutTheHalf(base.Process):
    def kernel(self, A, B):
        return np.exp(-cdist(A, B, "sqeuclidean"))


@twin(hint="noise=0.0625")
class SquaresTheNoise(base.Process):
    def noise(self, w):
        return 0.25**2 / w


@twin("deviations")
class GivesTheVariance(base.Process):
    def variances(self, Q):
        return super().variances(Q) ** 2


@twin(hint="alpha·n")
class KernelMeanLoss(base.KernelMean):
    def noise(self, w):
        return 0.25 * w.sum() / w


@twin(hint="gamma=1")
class DoublesGamma(base.KernelMean):
    def kernel(self, A, B):
        return super().kernel(A, B) ** 2


@twin()
class DropsTheNormaliser(base.GaussianBayes):
    def height(self, v):
        return 0


@twin("probabilities")
class SumsForAVariance(base.GaussianBayes):
    def variances(self, X, w):
        return np.diag(base.scatter(X, w))


@twin("probabilities")
class SmoothsOnlyTheNumerator(base.MultinomialBayes):
    def chances(self, counts):
        return (counts + 1) / (counts.sum() + 1)


@twin(hint="a uniform prior")
class DropsThePrior(base.MultinomialBayes):
    def log_prior(self, w):
        return 0


@twin()
class ComplementWithAPrior(base.ComplementBayes):
    def log_prior(self, w):
        return np.log(w.sum())


@twin()
class IgnoresWhatIsAbsent(base.BernoulliBayes):
    def absent(self, Q, p):
        return 0


@twin()
class ZeroIsOn(base.BernoulliBayes):
    def on(self, X):
        return 1.0 * (X >= 0)


@twin()
class DoublesTheDeterminant(base.Quadratic):
    def height(self, S):
        return 2 * super().height(S)


@twin("probabilities")
class AveragesTheCovariances(base.Linear):
    def covariance(self, X, w):
        return np.mean([base.scatter(X, w) / w.sum() for X, w in self.groups], axis=0)


@twin("probabilities", hint="covariance='unbiased'")
class CorrectsTheBias(base.Linear):
    covariance = base.UnbiasedLinear.covariance


@twin()
class SumsForACentroid(base.Centroid):
    def centroid(self, X, w):
        return w @ X


@twin()
class ForgetsHowManyRowsTied(base.Monotone):
    def masses(self, weights):
        return np.ones_like(weights)


@twin()
class StepsBetweenTheRows(base.Monotone):
    def values(self, Q):
        return np.take(self.levels, np.searchsorted(self.knots, Q[:, 0]), mode="clip")


@twin(hint="the median")
class MedianForAMean(base.Average):
    summary = base.UpperMedian.summary


@twin("probabilities")
class SmoothsThePrior(base.Prior):
    def log_prior(self, w):
        return np.log(w.sum() + 1)
