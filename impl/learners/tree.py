"""Greedy decision trees. Floats shortlist a node's splits, and exact arithmetic picks one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

import numpy as np
from scipy.special import xlogy
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from learnlaws.impl.learners.arrays import Array
from learnlaws.impl.learners.explaining import explain_locally, one_row
from learnlaws.impl.learners.training import as_sample, read_queries, read_training
from learnlaws.spec.arguments import one_of
from learnlaws.spec.learners.impurity import Impurity, impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import Rules, leaf_labels, leaf_mean, leaf_shares, masses
from learnlaws.spec.practical.explanation import Explanation

# Far above the rounding error of a running sum over any table that fits in memory.
SHORTLIST = 1e-7


@dataclass
class Nodes:
    """A tree. Node i sends x to `left[i]` if x[feature[i]] ≤ threshold[i], and else to the node
    after that. A leaf has its training rows in `rows`."""

    feature: dict[int, int] = field(default_factory=dict)
    threshold: dict[int, float] = field(default_factory=dict)
    left: dict[int, int] = field(default_factory=dict)
    rows: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def route(self, queries: Array) -> Iterator[tuple[int, Array]]:
        """Each leaf that has queries, with their numbers."""
        pending = [(0, np.arange(len(queries)))]
        while pending:
            node, held = pending.pop()
            if node in self.rows:
                yield node, held
                continue
            goes_left = queries[held, self.feature[node]] <= self.threshold[node]
            parts = enumerate((held[goes_left], held[~goes_left]), start=self.left[node])
            pending += [(child, part) for child, part in parts if part.size]


def grow(X: Array, y: Array, weights: Array, sample: Sample, rules: Rules) -> Nodes:
    nodes, pending = Nodes(), [(0, np.flatnonzero(weights), 0)]
    while pending:
        node, rows, depth = pending.pop()
        limited = depth == rules.max_depth or len(rows) < rules.min_samples_split
        pure = (y[rows] == y[rows[0]]).all()
        cuts = [] if limited or pure else _shortlist(X[rows], y[rows], weights[rows], rules)
        if not cuts:
            nodes.rows[node] = tuple(rows.tolist())
            continue
        feature, below, above = _best(cuts, X, rows, sample, rules.criterion)
        nodes.feature[node], nodes.threshold[node] = feature, _midpoint(below, above)
        nodes.left[node] = child = 2 * len(nodes.left) + 1
        goes_left = X[rows, feature] <= below
        pending += [(child, rows[goes_left], depth + 1), (child + 1, rows[~goes_left], depth + 1)]
    return nodes


def _shortlist(X: Array, y: Array, weights: Array, rules: Rules) -> list[tuple[int, float, float]]:
    """The cuts that rounding cannot tell from the best, as (feature, value below, value above)."""
    weights = np.maximum(weights / weights.max(), 1e-100)
    if rules.criterion == "squared_error":
        scaled = np.ldexp(y, -np.frexp(np.abs(y).max())[1])
        targets = (scaled - np.average(scaled, weights=weights))[:, None]
    else:
        targets = (y[:, None] == np.unique(y)).astype(float)
    table = np.column_stack([weights, weights[:, None] * targets])

    def purity(sums: Array) -> Array:
        """A side's impurity, negated, up to terms that are the same for every cut."""
        weight, parts = sums[..., 0], sums[..., 1:]
        if rules.criterion == "entropy":
            return np.asarray(xlogy(parts, parts / weight[..., None]).sum(-1))
        return np.asarray((parts**2).sum(-1) / weight)

    order = np.argsort(X.T, axis=1)
    values = np.take_along_axis(X.T, order, axis=1)
    blocks = np.array_split(order, min(len(order), 1 + order.size * table.shape[1] // 2**22))
    scores = np.concatenate(
        [
            purity(rows.cumsum(1))[:, :-1] + purity(rows[:, ::-1].cumsum(1))[:, -2::-1]
            for rows in map(table.__getitem__, blocks)
        ]
    )
    smaller_side = np.minimum(np.arange(1, len(y)), np.arange(len(y) - 1, 0, -1))
    allowed = (values[:, :-1] < values[:, 1:]) & (smaller_side >= rules.min_samples_leaf)
    bar = scores.max(where=allowed, initial=-np.inf) - SHORTLIST * (weights @ targets**2).sum()
    places = np.argwhere(allowed & (scores >= bar)).tolist()
    return [(j, values[j, i], values[j, i + 1]) for j, i in places]


def _best(
    cuts: list[tuple[int, float, float]], X: Array, rows: Array, sample: Sample, criterion: str
) -> tuple[int, float, float]:
    """The first of the cuts whose exact impurity is least."""
    distinct: dict[bytes, tuple[int, float, float]] = {}
    for cut in cuts:
        left = X[rows, cut[0]] <= cut[1]
        distinct.setdefault((left == left[0]).tobytes(), cut)

    def remaining(cut: tuple[int, float, float]) -> Impurity:
        left = X[rows, cut[0]] <= cut[1]
        sides = (masses(sample, tuple(side.tolist())) for side in (rows[left], rows[~left]))
        return impurity(criterion, next(sides)) + impurity(criterion, next(sides))

    return min(distinct.values(), key=remaining) if len(distinct) > 1 else cuts[0]


def _midpoint(below: float, above: float) -> float:
    """The greatest float that is not above the exact midpoint."""
    middle = (Fraction(below) + Fraction(above)) / 2
    nearest = float(middle)
    return nearest if nearest <= middle else math.nextafter(nearest, -math.inf)


class _Tree(BaseEstimator):  # type: ignore[misc]
    _criteria: tuple[str, ...]

    def __init__(
        self, criterion: str, max_depth: int | None, min_samples_leaf: int, min_samples_split: int
    ) -> None:
        self.criterion, self.max_depth = criterion, max_depth
        self.min_samples_leaf, self.min_samples_split = min_samples_leaf, min_samples_split

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        criterion = one_of("criterion", self.criterion, self._criteria)
        rules = Rules(criterion, self.max_depth, self.min_samples_leaf, self.min_samples_split)
        self._X, self._y, self._weights = training = read_training(self, X, y, sample_weight)
        sample = as_sample(*training)
        self.nodes_ = grow(*training, sample, rules)
        self._answers = {
            leaf: self._answer(sample, rows) for leaf, rows in self.nodes_.rows.items()
        }
        return self

    def _answer(self, sample: Sample, leaf: tuple[int, ...]) -> list[float]:
        raise NotImplementedError

    def _look_up(self, X: Any) -> Array:
        queries = read_queries(self, X)
        answers = np.empty((len(queries), len(next(iter(self._answers.values())))))
        for leaf, held in self.nodes_.route(queries):
            answers[held] = self._answers[leaf]
        return answers

    def explain(self, x: Any) -> Explanation:
        """The prediction at x in the paper's terms: its counterparts are the rows in its leaf."""
        query = read_queries(self, row := one_row(x))
        leaf = list(self.nodes_.rows[next(self.nodes_.route(query))[0]])
        weights = np.zeros_like(self._weights)
        weights[leaf] = self._weights[leaf]
        classes = getattr(self, "classes_", None)
        y = self._y if classes is None else classes[self._y]
        prediction = self.predict(row).tolist()[0]
        return explain_locally(self._X, y, query[0], weights, prediction, classes)


class TreeClassifier(ClassifierMixin, _Tree):  # type: ignore[misc]
    """A greedy classification tree, by Gini impurity or entropy.

    Tied splits go to the first feature and then the lowest threshold, and tied votes to the first
    class. A threshold is the midpoint of its gap, and a query on it goes left.
    """

    _criteria = ("gini", "entropy")

    def __init__(
        self,
        criterion: str = "gini",
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_samples_split: int = 2,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, min_samples_split)

    def _answer(self, sample: Sample, leaf: tuple[int, ...]) -> list[float]:
        shares = leaf_shares(sample, leaf)
        each_class = [float(shares.get(number, 0)) for number in range(len(self.classes_))]
        return [min(leaf_labels(sample, leaf)), *each_class]

    def predict(self, X: Any) -> Array:
        numbers = self._look_up(X)[:, 0].astype(int)
        return np.asarray(self.classes_[numbers])

    def predict_proba(self, X: Any) -> Array:
        return self._look_up(X)[:, 1:]


class TreeRegressor(RegressorMixin, _Tree):  # type: ignore[misc]
    """A greedy regression tree, by squared error. Ties go as in `TreeClassifier`."""

    _criteria = ("squared_error",)

    def __init__(
        self,
        criterion: str = "squared_error",
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_samples_split: int = 2,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, min_samples_split)

    def _answer(self, sample: Sample, leaf: tuple[int, ...]) -> list[float]:
        return [float(leaf_mean(sample, leaf))]

    def predict(self, X: Any) -> Array:
        return self._look_up(X)[:, 0]
