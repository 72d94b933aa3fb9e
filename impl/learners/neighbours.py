"""k nearest neighbours."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.averaging import Averaging, Block, Mean, Vote
from learnlaws.impl.learners.space import PAIRS, Space
from learnlaws.impl.learners.training import all_or_nothing
from learnlaws.spec.arguments import one_of
from learnlaws.spec.learners.metrics import Metric
from learnlaws.spec.learners.neighbours import WEIGHTS
from learnlaws.spec.schedules import Counts, ScheduleLike


class _KNearest(Averaging):
    def __init__(
        self, k: ScheduleLike = 5, *, metric: Metric = "euclidean", weights: str = "uniform"
    ) -> None:
        self.k = k
        self.metric = metric
        self.weights = weights

    @all_or_nothing
    def fit(self, X: Any, y: Any) -> Self:
        counts = Counts(self.k)
        self._by_distance = one_of("weights", self.weights, WEIGHTS) == "distance"
        n = self._keep(X, y)
        self.k_ = min(counts(n), n)
        # No later copy of a point is ever chosen, and thousands of them would slow every query.
        self._space = Space(self._points, self.metric, copies=self.k_)
        return self

    def _blocks(self, queries: Array) -> Iterator[Block]:
        for start in range(0, len(queries), step := max(PAIRS // self.k_, 1)):
            rows, lengths = self._space.nearest(queries[start : start + step], self.k_)
            weights = _inverses(lengths) if self._by_distance else np.ones(rows.shape)
            places = np.arange(len(rows))
            yield Block(start + places, places.repeat(self.k_), rows.ravel(), weights.ravel())


def _inverses(lengths: Array) -> Array:
    """1/d, where exact matches take all of the weight."""
    matches = lengths == 0
    with np.errstate(divide="ignore"):
        return np.where(matches.any(axis=1, keepdims=True), matches, 1 / lengths)


class KNearestClassifier(_KNearest, Vote):
    """A vote among the k nearest rows, where k is a number or a schedule such as "sqrt(n)".

    Rows that tie at the k-th distance go to the earliest, and a k above the number of rows takes
    them all. `weights="distance"` is 1/d, under which exact matches share all of the weight.
    `metric` is "euclidean", "manhattan", "chebyshev" or Minkowski's p, a whole number up to 64. It
    takes no sample weights. The k that was used is `k_`.

    >>> model = KNearestClassifier("sqrt(n)").fit([[0], [1], [2], [9]], ["a", "a", "b", "b"])
    >>> model.k_, model.predict([[1], [6]]).tolist()
    (2, ['a', 'b'])
    """


class KNearestRegressor(_KNearest, Mean):
    """The mean of the k nearest rows, where k is a number or a schedule such as "sqrt(n)".

    The parameters and ties are those of `KNearestClassifier`.
    """
