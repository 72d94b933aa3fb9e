"""Decision trees, as estimators."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.explaining import explain_locally, one_row
from learnlaws.impl.learners.growing import grow
from learnlaws.impl.learners.training import all_or_nothing, as_sample, read_queries, read_training
from learnlaws.spec.arguments import integer, one_of
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import TreeRules, leaf_labels, leaf_mean, leaf_shares
from learnlaws.spec.practical.explanation import Explanation


class _Tree(BaseEstimator):  # type: ignore[misc]
    _criteria: tuple[str, ...]

    def __init__(
        self,
        criterion: str,
        max_depth: int | None,
        min_samples_leaf: int,
        min_samples_split: int,
        max_leaf_nodes: int | None,
    ) -> None:
        self.criterion, self.max_depth = criterion, max_depth
        self.min_samples_leaf, self.min_samples_split = min_samples_leaf, min_samples_split
        self.max_leaf_nodes = max_leaf_nodes

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        criterion = one_of("criterion", self.criterion, self._criteria)
        rules = TreeRules(criterion, self.max_depth, self.min_samples_leaf, self.min_samples_split)
        if self.max_leaf_nodes is not None:
            integer("max_leaf_nodes", self.max_leaf_nodes, at_least=1)
        self._X, self._y, self._weights = training = read_training(self, X, y, sample_weight)
        sample = as_sample(*training)
        self.nodes_ = grow(*training, rules, self.max_leaf_nodes)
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
    class. A threshold is the midpoint of its gap, and a query on it goes left. Under
    `max_leaf_nodes` the leaf with most to gain is split first, and the oldest of several.
    """

    _criteria = ("gini", "entropy")

    def __init__(
        self,
        criterion: str = "gini",
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_samples_split: int = 2,
        max_leaf_nodes: int | None = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, min_samples_split, max_leaf_nodes)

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
        max_leaf_nodes: int | None = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, min_samples_split, max_leaf_nodes)

    def _answer(self, sample: Sample, leaf: tuple[int, ...]) -> list[float]:
        return [float(leaf_mean(sample, leaf))]

    def predict(self, X: Any) -> Array:
        return self._look_up(X)[:, 0]
