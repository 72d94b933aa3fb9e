"""Learners with one bug in what they keep, or fail to keep, from call to call."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.utils import check_random_state

from tests.oracle.zoo.unknown.base import with_ones
from tests.oracle.zoo.unknown.classifiers import BaggedCentroids, LotteryNeighbours, Prototypes
from tests.oracle.zoo.unknown.online import (
    BayesianLine,
    CoolingAggressor,
    MarginPerceptron,
    RunningGaussians,
)
from tests.oracle.zoo.unknown.regressors import FourierRidge, KernelSmoother


class RememberingRefit(BayesianLine):
    """A second `fit` on as many columns starts from the posterior of the first."""

    def _start(self):
        if len(getattr(self, "root_", ())) != self.n_features_in_ + 1:
            super()._start()


class ClampedParameter(LotteryNeighbours):
    """A fit on few rows lowers `n_neighbors` itself, for all later fits too."""

    def fit(self, X, y):
        super().fit(X, y)
        self.n_neighbors = min(self.n_neighbors, len(self.rows_))
        return self


class FrozenParameter(KernelSmoother):
    """`__init__` keeps a private copy of `bandwidth`, so `set_params` has no effect."""

    def __init__(self, bandwidth=0.8):
        self.bandwidth = bandwidth
        self._width = bandwidth

    def _log_kernel(self, X):
        return -cdist(X, self.rows_, "sqeuclidean") / (2 * self._width**2)


class LossyPickle(FourierRidge):
    """Pickling stores the random frequencies in half precision."""

    def __getstate__(self):
        state = dict(super().__getstate__())
        if "frequencies_" in state:
            state["frequencies_"] = state["frequencies_"].astype(np.float16)
        return state


class ForgottenClock(CoolingAggressor):
    """Pickling drops the step count, so a restored model predicts alike but learns differently."""

    def __setstate__(self, state):
        super().__setstate__(state | {"t_": 0} if "t_" in state else state)


class StaleCovariance(BayesianLine):
    """The inverse that `return_std` caches is cleared by `fit` but not by `partial_fit`."""

    def _start(self):
        super()._start()
        self._cache = {}

    def _whiten(self, X):
        return with_ones(X) @ self._cache.setdefault("inverse", np.linalg.inv(self.root_[:, :-1]))


class FalsySeed(Prototypes):
    """A `random_state` of 0 is taken for no seed."""

    def _rng(self):
        return check_random_state(self.random_state or None)


class GlobalShuffle(MarginPerceptron):
    """The shuffle draws from NumPy's global generator instead of `random_state`."""

    def _schedule(self, n_rows):
        return np.concatenate([np.random.permutation(n_rows) for _ in range(self.n_epochs)])


class FreshLots(LotteryNeighbours):
    """Tied votes draw new lots at each `predict`, so one row gets different labels."""

    def fit(self, X, y):
        self._lottery = check_random_state(self.random_state)
        return super().fit(X, y)

    def _scores(self, X):
        votes = self._votes(X)
        return votes + self._lottery.uniform(size=votes.shape)


class ReusedSeeds(BaggedCentroids):
    """A warm start begins the seeds again, so the new members copy the old ones."""

    def _seeds(self, n_kept):
        return super()._seeds(0)[: self.n_estimators - n_kept]


class AveragedVariances(RunningGaussians):
    """Merging batches averages their variances and leaves out the gap between their means."""

    def _merge(self, code, mass, mean, variance):
        pooled = np.average(
            [self.variances_[code], variance], axis=0, weights=[self.mass_[code], mass]
        )
        super()._merge(code, mass, mean, variance)
        self.variances_[code] = pooled


class RestartedClock(CoolingAggressor):
    """The step count starts again with each `partial_fit`."""

    def _learn(self, X, y, w):
        self.t_ = 0
        super()._learn(X, y, w)


class BatchLocalCodes(MarginPerceptron):
    """Labels are numbered within each batch, which goes wrong when a batch lacks a class."""

    def _encode(self, y):
        return np.unique(y, return_inverse=True)[1]
