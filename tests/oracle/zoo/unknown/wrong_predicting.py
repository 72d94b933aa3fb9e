"""Learners with one bug in how they answer."""

import numpy as np
from scipy.special import softmax
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted

from tests.oracle.zoo.unknown.base import mean_and_scale
from tests.oracle.zoo.unknown.classifiers import ExtremeMachine, NewtonSoftmax, ShrunkenCentroids
from tests.oracle.zoo.unknown.online import BayesianLine, MarginPerceptron, RunningGaussians
from tests.oracle.zoo.unknown.regressors import (
    BoostedStumps,
    CellMedians,
    CoordinateNet,
    FourierRidge,
    KernelSmoother,
)


class BatchScaling(NewtonSoftmax):
    """Queries are scaled by their own batch's spread instead of the training rows'."""

    def _scores(self, X):
        _, scale = mean_and_scale(X, np.ones(len(X)))
        return (X - self.mean_) / scale @ self.theta_[:-1] + self.theta_[-1]


class DroppedLastChunk(ExtremeMachine):
    """Past 128 queries, the last partial chunk keeps scores of zero."""

    def _scores(self, X):
        scores = np.zeros((len(X), len(self.classes_)), dtype=np.float32)
        for chunk in range(max(len(X) // 128, 1)):
            rows = slice(128 * chunk, 128 * (chunk + 1))
            scores[rows] = super()._scores(X[rows])
        return scores


class SqueezedRow(FourierRidge):
    """The prediction for a single row loses its first axis."""

    def predict(self, X):
        return super().predict(X).squeeze()


class UnderflowingKernel(KernelSmoother):
    """Far from every training row the kernel underflows, and the prediction is 0/0."""

    def _shares(self, X):
        kernel = np.exp(self._log_kernel(X)) * self.weights_
        with np.errstate(invalid="ignore"):
            return kernel / kernel.sum(axis=1, keepdims=True)


class PriorlessProbabilities(ShrunkenCentroids):
    """`predict_proba` leaves out the priors that `predict` uses."""

    def predict_proba(self, X):
        scores = self._scores(self._queries(X))
        return softmax(scores - np.log(np.where(self.priors_ > 0, self.priors_, 1)), axis=1)


class UnnormalisedLogs(RunningGaussians):
    """`predict_log_proba` returns joint log-likelihoods."""

    def predict_log_proba(self, X):
        return self._scores(self._queries(X))


class FlippedMargin(MarginPerceptron):
    """With two classes, a positive `decision_function` means the first."""

    def decision_function(self, X):
        margins = super().decision_function(X)
        return -margins if margins.ndim == 1 else margins


class VarianceForStd(BayesianLine):
    """`return_std` gives the variance, at odds with `return_cov`."""

    def _std(self, X):
        return super()._std(X) ** 2


class SharedStages(BoostedStumps):
    """`staged_predict` yields one array again and again, so a list of stages holds the last."""

    def staged_predict(self, X):
        X = self._queries(X)
        total = np.full(len(X), self.level_)
        for stump in self.stumps_:
            total += self._step(X, *stump)
            yield total


class UnseenMissing(CellMedians):
    """A missing value in a column that had none in training gives a missing prediction."""

    def _fallbacks(self, y, w):
        return [*super()._fallbacks(y, w)[:2], np.nan]


class UncheckedNames(CoordinateNet):
    """`predict` ignores column names, so a reordered data frame silently gives other answers."""

    def _queries(self, X):
        check_is_fitted(self)
        X = check_array(X, **self._rules())
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} "
                f"is expecting {self.n_features_in_} features as input"
            )
        return X
