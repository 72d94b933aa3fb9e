"""Twins of the right minimisers, each with one slip."""

import math

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import linear_model, svm

from learnlaws import contracts
from learnlaws.spec.convex import Huber, Logistic, Penalty, Smooth
from learnlaws.spec.enclosure import exp, log
from tests.oracle.zoo import objectives as base
from tests.oracle.zoo.specimens import Specimen


class LogCoshLoss(Smooth):
    def __call__(self, y, output):
        return log((exp(output - y) + exp(y - output)) / 2)

    def tangent(self, y, output):
        return math.log(math.cosh(output - y)), math.tanh(output - y)


RIGHT = {
    base.Net: contracts.ElasticNet(0.5, l1_ratio=0.75),
    base.Quantile: contracts.QuantileRegression(0.75, alpha=0.125),
    base.ScaledHuber: contracts.HuberRegression(1.5, alpha=2),
    base.Poisson: contracts.GeneralisedLinear("poisson", alpha=0.5),
    base.Gamma: contracts.GeneralisedLinear("gamma", alpha=0.5),
    base.Softmax: contracts.LogisticRegression(2),
    base.Sigmoids: contracts.ConvexClassifier(Logistic(), Penalty(l2=0.5)),
    base.Pairs: contracts.KernelSVM(C=2, gamma=0.5),
    base.Tube: contracts.KernelSVR(0.5, C=2, kernel="poly", degree=2, gamma=0.5, coef0=1),
    base.FixedHuber: contracts.ConvexRegressor(Huber(1), Penalty(l2=0.5), average=True),
    base.LogCosh: contracts.ConvexRegressor(LogCoshLoss(), Penalty(l2=0.5), average=True),
}
TWINS = []


def twin(law="answers", hint=""):
    """Holds a class to the contract of the right one that it extends, or to the inferred one."""

    def enter(kind):
        TWINS.append(Specimen(kind(), RIGHT.get(kind.__bases__[-1]), law, hint))
        return kind

    return enter


@twin(hint="alpha/n")
class SumsTheSquares(base.Net):
    def shares(self, w):
        return w


@twin(hint="alpha=0.25")
class DropsTheHalf(base.Net):
    def shares(self, w):
        return 2 * w / w.sum()


@twin(hint="l1_ratio=0.25")
class SwapsThePenalties(base.Net):
    def penalties(self):
        return super().penalties()[::-1]


@twin(hint="a penalised intercept")
class ShrinksTheIntercept(base.Net):
    def penalised(self, width):
        return np.ones(width)


@twin("weights")
class DividesByTheRows(base.Net):
    def shares(self, w):
        return w / len(w)


@twin(hint="quantile=0.25")
class TakesTheOtherTail(base.Quantile):
    quantile = 0.25


@twin(hint="alpha=0.25")
class DoublesTheQuantilePenalty(base.Quantile):
    alpha = 0.25


@twin(hint="alpha·n")
class AveragesHubersLoss(base.ScaledHuber):
    def shares(self, w):
        return w / w.sum()


@twin()
class KeepsTheScaleAtOne(base.ScaledHuber):
    def next_scale(self, scale, squares, total):
        return 1


@twin(hint="alpha=0.25")
class TakesTheWholeDeviance(base.Poisson):
    def loss(self, y, outputs):
        return 2 * np.array(super().loss(y, outputs))


@twin(hint="the poisson family")
class DropsTheVariance(base.Gamma):
    loss = base.Poisson.loss


@twin(hint="C/n")
class AveragesTheLogLoss(base.Softmax):
    def costs(self, w):
        return 2 * w / w.sum()


@twin(hint="C=0.5")
class TakesCForThePenalty(base.Softmax):
    def costs(self, w):
        return w / 2


@twin(hint="each class against the rest")
class FitsEachClassApart(base.AgainstTheRest, base.Softmax):
    pass


@twin("probabilities")
class SquaresTheOdds(base.Softmax):
    def predict_proba(self, X):
        squares = super().predict_proba(X) ** 2
        return squares / squares.sum(axis=1, keepdims=True)


@twin(hint="a penalised intercept")
class ShrinksEachBias(base.Sigmoids):
    def penalised(self, width):
        return np.ones(width)


@twin(hint="gamma=0.25")
class HalvesGamma(base.Pairs):
    def kernel(self, A, B):
        return np.exp(-0.25 * cdist(A, B, "sqeuclidean"))


@twin(hint="C=4")
class DoublesTheBox(base.Pairs):
    def costs(self, w):
        return 4 * w


@twin()
class SumsMarginsForVotes(base.Pairs):
    def votes(self, scores):
        own, other = (
            np.eye(len(self.classes_))[list(side)] for side in zip(*self.pairs, strict=True)
        )
        return scores @ (own - other)


@twin(hint="coef0=0")
class DropsTheKernelsConstant(base.Tube):
    def kernel(self, A, B):
        return (0.5 * A @ B.T) ** 2


@twin(hint="epsilon=0.25")
class HalvesTheTube(base.Tube):
    epsilon = 0.25


@twin()
class HalvesDelta(base.FixedHuber):
    delta = 0.5


@twin(hint="twice the penalty")
class DoublesItsPenalty(base.LogCosh):
    alpha = 1


def fit_with(model, weights, X, y, **changed):
    """Fits with other parameters than the model shows."""
    shown = {name: getattr(model, name) for name in changed}
    try:
        return type(model).__base__.fit(model.set_params(**changed), X, y, weights)
    finally:
        model.set_params(**shown)


@twin()
class HarderWithThreeClasses(svm.LinearSVC):
    def fit(self, X, y, sample_weight=None):
        return fit_with(self, sample_weight, X, y, C=self.C * (100 if len(set(y)) > 2 else 1))


@twin()
class SofterWithThreeClasses(svm.SVC):
    def fit(self, X, y, sample_weight=None):
        return fit_with(self, sample_weight, X, y, C=self.C / (2 if len(set(y)) > 2 else 1))


@twin(hint="nu=0.25")
class HalvesNu(svm.NuSVC):
    def fit(self, X, y, sample_weight=None):
        return fit_with(self, sample_weight, X, y, nu=self.nu / 2)


@twin(hint="nu=0.25")
class HalvesTheShareOutside(svm.NuSVR):
    def fit(self, X, y, sample_weight=None):
        return fit_with(self, sample_weight, X, y, nu=self.nu / 2)


@twin()
class RefitsAtAnotherAlpha(linear_model.LassoLarsIC):
    def fit(self, X, y):
        super().fit(X, y)
        self.coef_, self.intercept_ = (
            getattr(linear_model.LassoLars(self.alpha_ / 2).fit(X, y), name)
            for name in ("coef_", "intercept_")
        )
        return self
