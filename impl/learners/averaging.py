"""What the weighted averaging estimators share: from weights to votes, means and explanations."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.explaining import explain_locally, one_row
from learnlaws.impl.learners.space import is_wide
from learnlaws.impl.learners.training import read_queries, read_training
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.practical.explanation import Explanation


class Block(NamedTuple):
    """Weights for some of the queries: `queries[places[i]]` gives `rows[i]` the `weights[i]`."""

    queries: Array
    places: Array
    rows: Array
    weights: Array


def _finite(name: str, sums: Array) -> Array:
    if not np.isfinite(sums).all():
        raise InputError(f"the sum of {name} is too large for a float")
    return sums


class Averaging(BaseEstimator):  # type: ignore[misc]
    """A subclass keeps its training rows with `_keep`, and says in `_blocks` how it weighs them."""

    def _keep(self, X: Any, y: Any, sample_weight: Any = None) -> int:
        """Keep the rows that have weight, and return the n at which schedules are read."""
        points, targets, masses = read_training(self, X, y, sample_weight, copy=False)
        points = points if is_wide(points) else points.copy()
        targets = self._number(targets, masses)
        with np.errstate(over="ignore"):
            whole = _finite("sample_weight", masses.sum())
        self._training = points, targets
        self.n_samples_fit_, self._kept = len(masses), np.flatnonzero(masses)
        kept = slice(None) if len(self._kept) == len(masses) else self._kept
        self._points, self._targets, self._masses = points[kept], targets[kept], masses[kept]
        return max(round(float(whole)), 1)

    def _number(self, targets: Array, masses: Array) -> Array:
        """The targets as they are kept."""
        return targets

    def _blocks(self, queries: Array) -> Iterator[Block]:
        """The weights before normalising, sample weights included. No query is in two blocks."""
        raise NotImplementedError

    def _tally(self, places: Array, rows: Array, weights: Array, size: int) -> Array:
        """For each of `size` places, the sums that a prediction needs."""
        raise NotImplementedError

    def _totals(self, queries: Array) -> Array:
        none = np.empty(0, dtype=np.intp)
        totals = self._tally(none, none, np.empty(0), len(queries))
        for block in self._blocks(queries):
            totals[block.queries] = self._tally(*block[1:], len(block.queries))
        return totals

    def _raw_weights(self, queries: Array) -> Any:
        parts = [(b.weights, b.queries[b.places], b.rows) for b in self._blocks(queries)]
        weights, places, rows = map(np.concatenate, zip(*parts, strict=True))
        matrix = csr_array((weights, (places, rows)), shape=(len(queries), len(self._points)))
        matrix.eliminate_zeros()
        return matrix

    def averaging_weights(self, X: Any) -> Any:
        """The paper's W, as a sparse array with a row for each query and a column for each
        training row. A row sums to 1, or to 0 in an empty neighbourhood."""
        raw = self._raw_weights(read_queries(self, X))
        shares = raw.data / np.repeat(_finite("the weights", raw.sum(axis=1)), np.diff(raw.indptr))
        shape = (raw.shape[0], self.n_samples_fit_)
        return csr_array((shares, self._kept[raw.indices], raw.indptr), shape=shape)

    def explain(self, x: Any) -> Explanation:
        """The prediction at x in the practical-learning paper's terms."""
        prediction = self.predict(row := one_row(x)).tolist()[0]
        query, classes = read_queries(self, row), getattr(self, "classes_", None)
        (points, targets), weights = self._training, np.zeros(self.n_samples_fit_)
        weights[self._kept] = self._raw_weights(query).toarray()[0]
        feedback = targets if classes is None else classes[targets]
        return explain_locally(points, feedback, query[0], weights, prediction, classes)


class Vote(ClassifierMixin, Averaging):  # type: ignore[misc]
    classes: Any = None
    classes_: Array

    def _number(self, targets: Array, masses: Array) -> Array:
        """Each label's place in `classes_`, which holds the declared `classes` if there are any."""
        if self.classes is None:
            self._fallback = int(targets[masses > 0].min())
            return targets
        seen, declared = self.classes_, np.asarray(self.classes)
        if declared.ndim != 1 or not set(seen.tolist()) <= set(declared.tolist()):
            raise InputError(
                f"classes must list every label of y, {shown(seen.tolist())}, "
                f"not {shown(self.classes)}"
            )
        self.classes_, self._fallback = np.unique(declared), 0
        return np.asarray(np.searchsorted(self.classes_, seen)[targets])

    def _tally(self, places: Array, rows: Array, weights: Array, size: int) -> Array:
        classes = len(self.classes_)
        sums = np.bincount(places * classes + self._targets[rows], weights, size * classes)
        return sums.reshape(size, classes).astype(np.float64, copy=False)

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the weight. An empty neighbourhood gives all to the first class."""
        totals = self._totals(read_queries(self, X))
        if (empty := ~totals.any(axis=1)).any():
            totals[empty, self._fallback] = 1
        return np.asarray(totals / _finite("the weights", totals.sum(axis=1, keepdims=True)))

    def predict(self, X: Any) -> Array:
        """The class with the largest share, and the first of several."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])


class Mean(RegressorMixin, Averaging):  # type: ignore[misc]
    def _tally(self, places: Array, rows: Array, weights: Array, size: int) -> Array:
        # A power of two brings each place's total below 1 exactly, so Σw·y stays in range.
        whole = _finite("the weights", np.bincount(places, weights, size))
        factors = np.ldexp(1.0, -np.maximum(np.frexp(whole)[1], -1000))
        sums = np.bincount(places, weights * factors[places] * self._targets[rows], size)
        return np.column_stack([sums, whole * factors])

    def predict(self, X: Any) -> Array:
        """The weighted mean of the targets, and 0 in an empty neighbourhood."""
        sums, weights = self._totals(read_queries(self, X)).T
        return np.asarray(np.divide(sums, weights, out=np.zeros(len(sums)), where=weights > 0))
