"""Kernel estimators: a row at distance d has the weight K(d/h)."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.averaging import Averaging, Block, Mean, Vote
from learnlaws.impl.learners.space import MARGIN, Space
from learnlaws.impl.learners.training import all_or_nothing
from learnlaws.spec.arguments import InputError, one_of
from learnlaws.spec.callables import takes
from learnlaws.spec.learners.kernels import KERNELS, Kernel
from learnlaws.spec.learners.metrics import Metric
from learnlaws.spec.schedules import ScheduleLike, Widths

NEGLIGIBLE = 2.0**-56
"""The Gaussian tail that is left out has at most this share of the weight."""

PROFILES: dict[str, Callable[[Array], Array]] = {
    "box": np.ones_like,
    "triangular": lambda u: 1 - u,
    "epanechnikov": lambda u: 1 - u * u,
    "tricube": lambda u: (1 - u * u * u) ** 3,
}


class _Kernel(Averaging):
    def __init__(
        self, h: ScheduleLike = 1.0, *, kernel: Kernel = "gaussian", metric: Metric = "euclidean"
    ) -> None:
        self.h = h
        self.kernel = kernel
        self.metric = metric

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        widths, kernel = Widths(self.h), self.kernel
        self._kernel = kernel if callable(kernel) else one_of("kernel", kernel, KERNELS)
        if callable(kernel) and not takes(kernel, 1):
            raise InputError("kernel must be a function of one number, the distance over h")
        self.h_ = widths.approximate(self._keep(X, y, sample_weight))
        self._space = Space(self._points, self.metric)
        return self

    def _blocks(self, queries: Array) -> Iterator[Block]:
        weighted = (self._masses != 1).any()
        for which, places, rows, lengths in self._space.within(queries, self._reach(queries)):
            if callable(self._kernel):
                weights = _call(self._kernel, lengths / self.h_)
            elif self._kernel == "gaussian":
                weights = self._bell(places, lengths, len(which))
            else:
                weights = self._bounded(self._kernel, queries[which], places, rows, lengths)
            yield Block(which, places, rows, weights * self._masses[rows] if weighted else weights)

    def _reach(self, queries: Array) -> Array:
        if self._kernel != "gaussian":
            return np.full(len(queries), math.inf if callable(self._kernel) else self.h_)
        odds = math.log(self._masses.sum()) - math.log(self._masses.min()) - math.log(NEGLIGIBLE)
        return np.asarray(np.hypot(self._space.gaps(queries), self.h_ * math.sqrt(2 * odds)))

    def _bell(self, places: Array, lengths: Array, size: int) -> Array:
        """Gaussian weights over that of each query's nearest row, so they cannot all underflow."""
        least = np.full(size, np.inf)
        np.minimum.at(least, places, lengths)
        nearest = least[places]
        with np.errstate(over="ignore", under="ignore"):
            return np.asarray(
                np.exp((nearest - lengths) / self.h_ * (nearest + lengths) / 2 / self.h_)
            )

    def _bounded(
        self, kernel: str, queries: Array, places: Array, rows: Array, lengths: Array
    ) -> Array:
        u = lengths / self.h_
        edge = np.flatnonzero(u > 1 - MARGIN)
        side = self._space.settle(queries, places[edge], rows[edge], self.h_)
        u[edge] = np.where(side < 0, np.minimum(u[edge], np.nextafter(1, 0)), 1)
        weights = PROFILES[kernel](u)
        weights[edge[side > 0]] = 0
        return weights


def _call(kernel: Callable[[Any], Any], u: Array) -> Array:
    """A user's profile at each u, whether it takes an array or one number at a time."""
    try:
        weights = np.asarray(kernel(u), dtype=np.float64)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape != u.shape:
        values = [kernel(one) for one in u.tolist()]
        with suppress(TypeError, ValueError):
            weights = np.array(values, dtype=np.float64)
    if weights.shape != u.shape or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("kernel must give one finite weight, not negative, for each distance")
    return weights


class KernelClassifier(_Kernel, Vote):
    """A vote weighted by a kernel of bandwidth h: a number, or a schedule such as "n^(-1/3)".

    A row at distance d weighs K(d/h). `kernel` is "gaussian" exp(−u²/2), "box" 1 for u ≤ 1,
    "triangular" 1 − u, "epanechnikov" 1 − u², "tricube" (1 − u³)³, or a function of u. A function's
    support is unknown, so it is evaluated for every row. Gaussian weights are taken relative to the
    nearest row, so a distant query never underflows, and the tail that is left out has less than
    2⁻⁵⁶ of the weight.

    h is rounded to the float `h_`. `metric` is as for `KNearestClassifier`. Sample weights and
    `classes` are as for `HistogramClassifier`.
    """

    def __init__(
        self,
        h: ScheduleLike = 1.0,
        *,
        kernel: Kernel = "gaussian",
        metric: Metric = "euclidean",
        classes: Any = None,
    ) -> None:
        super().__init__(h, kernel=kernel, metric=metric)
        self.classes = classes


class KernelRegressor(_Kernel, Mean):
    """The Nadaraya-Watson mean with bandwidth h: a number, or a schedule such as "n^(-1/3)".

    The weights are those of `KernelClassifier`. Where no row has weight it gives 0.

    >>> smoother = KernelRegressor(2, kernel="triangular").fit([[0], [1], [2], [9]], [0, 4, 8, 9])
    >>> smoother.averaging_weights([[1]]).toarray().tolist(), smoother.explain([1]).prediction
    ([[0.25, 0.5, 0.25, 0.0]], 4.0)
    """
