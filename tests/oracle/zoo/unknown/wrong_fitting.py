"""Learners with one bug in how they read their weights, labels or rows."""

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from tests.oracle.zoo.unknown.base import mean_and_scale, weighted_mean
from tests.oracle.zoo.unknown.classifiers import (
    BaggedCentroids,
    ExtremeMachine,
    LotteryNeighbours,
    NewtonSoftmax,
    Prototypes,
    ShrunkenCentroids,
)
from tests.oracle.zoo.unknown.online import MarginPerceptron, RunningGaussians
from tests.oracle.zoo.unknown.regressors import (
    BoostedStumps,
    CellMedians,
    ConjugateRidge,
    CoordinateNet,
    FourierRidge,
    KernelSmoother,
)


class UnweightedPriors(ShrunkenCentroids):
    """The class priors count rows, not weights."""

    def _priors(self, codes, w):
        return super()._priors(codes, np.ones_like(w))


class SquaredWeights(FourierRidge):
    """Rows are scaled by their weights instead of the roots of their weights."""

    def _solve(self, features, y, w):
        return super()._solve(features, y, w**2)


class GhostThresholds(BoostedStumps):
    """Rows of weight zero still place the thresholds."""

    def _weighted_rows(self, X, y, w):
        return X, y, w


class WeightsInDataType(KernelSmoother):
    """Weights take the dtype of X, so integer X truncates them."""

    def fit(self, X, y, sample_weight=None):
        if sample_weight is not None and np.asarray(X).dtype.kind in "iu":
            sample_weight = np.asarray(sample_weight).astype(int)
        return super().fit(X, y, sample_weight)


class BalanceByCounts(ExtremeMachine):
    """The balancing of classes counts rows and ignores their weights."""

    def _class_factors(self, codes, w):
        return super()._class_factors(codes, np.ones_like(w))


class UnweightedSparseCentre(ConjugateRidge):
    """Sparse columns are centred without the weights."""

    def _centre(self, X, w):
        return super()._centre(X, np.ones_like(w) if sparse.issparse(X) else w)


class LowerWeightedMedian(CellMedians):
    """Unequal weights take the lower middle value, where equal ones average the two."""

    def _median(self, values, w):
        if np.ptp(w) == 0:
            return np.median(values)
        return np.quantile(values, 0.5, weights=w, method="inverted_cdf")


class UniformBootstrap(BaggedCentroids):
    """Weights are validated and then never reach the bootstrap."""

    def _weights(self, sample_weight, X):
        return np.ones_like(super()._weights(sample_weight, X))


class WeightlessClass(ShrunkenCentroids):
    """A class whose weight is all zero gets a centroid of 0/0, which spoils every prediction."""

    def _centroids(self, members, Z):
        with np.errstate(invalid="ignore"):
            return members @ Z / members.sum(axis=1, keepdims=True)


class PositionsForLabels(Prototypes):
    """`predict` returns positions in `classes_` instead of labels."""

    def _decode(self, codes):
        return codes


class ClippedLabels(ExtremeMachine):
    """String labels are cut to the length of the first class."""

    def _decode(self, codes):
        labels = np.full(len(codes), self.classes_[0])
        labels[:] = self.classes_[codes]
        return labels


class UnsortedClasses(RunningGaussians):
    """`partial_fit` stores `classes` in the order given, but its statistics in sorted order."""

    def partial_fit(self, X, y, classes=None, sample_weight=None):
        super().partial_fit(X, y, classes, sample_weight)
        if classes is not None:
            self.classes_ = np.array(classes)
        return self

    def _encode(self, y):
        return np.searchsorted(np.sort(self.classes_), y)


class ShiftedVotes(BaggedCentroids):
    """When a bootstrap misses a class, that member's votes go to the wrong columns."""

    def _member(self, X, codes):
        present, centroids = super()._member(X, codes)
        return np.arange(len(present)), centroids


class IntegerTargets(KernelSmoother):
    """Predictions take the dtype of y, so integer targets truncate them."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight)
        self.whole_ = np.asarray(y).dtype.kind in "iu"
        return self

    def predict(self, X):
        predictions = super().predict(X)
        return predictions.astype(int) if self.whole_ else predictions


class WrappingDistances(LotteryNeighbours):
    """Differences are taken in the dtype of X, so unsigned integers wrap around."""

    _dtype = (np.float64, np.uint8, np.uint16, np.uint32, np.uint64)

    def _distances(self, X):
        return np.linalg.norm(X[:, None] - self.rows_, axis=2)


class CancellingVariance(RunningGaussians):
    """The variance is a difference of large squares, which loses all digits far from zero."""

    def _moments(self, X, w):
        mean = weighted_mean(X, w)
        return mean, np.maximum(np.average(X**2, axis=0, weights=w) - mean**2, 0)


class ZeroScale(ShrunkenCentroids):
    """A constant column is divided by its scale of zero."""

    def _moments(self, X, w):
        mean, scale = mean_and_scale(X, w)
        return mean, scale * (np.ptp(X, axis=0) > 0)


class PooledTargetMean(FourierRidge):
    """Several targets are centred on one mean, so each target's fit depends on the others."""

    def _centres(self, features, y, w):
        centre, level = super()._centres(features, y, w)
        return centre, level.mean()


class RepeatedEntries(MarginPerceptron):
    """Repeated entries of a CSR matrix are not summed, so an update keeps only the last."""

    def _tidy(self, X):
        return X


class ColumnsAsRows(ConjugateRidge):
    """A square CSC matrix passes the shape check for CSR, and is read transposed."""

    def _rules(self):
        return super()._rules() | {"accept_sparse": ["csr", "csc"]}

    def _tidy(self, X):
        if sparse.issparse(X) and len(X.indptr) == X.shape[0] + 1:
            X = sparse.csr_array((X.data, X.indices, X.indptr), shape=X.shape)
        return super()._tidy(X)


class MemoryOrder(BoostedStumps):
    """Training rows are read in memory order, which scrambles a Fortran-ordered array."""

    def _examples(self, X, y):
        X, y = super()._examples(X, y)
        return X.ravel(order="K").reshape(X.shape), y


class OverwrittenWeights(NewtonSoftmax):
    """Class weights are multiplied into the caller's float64 `sample_weight`."""

    def _row_weights(self, sample_weight, X, codes):
        w = super()._row_weights(sample_weight, X, codes)
        if getattr(sample_weight, "dtype", None) == np.float64:
            np.asarray(sample_weight)[:] = w
        return w


class CentredInPlace(CoordinateNet):
    """`fit` centres the caller's y in place when no conversion has copied it."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight)
        y = check_array(y, ensure_2d=False, dtype=np.float64, force_writeable=True)
        y -= y.mean()
        return self
