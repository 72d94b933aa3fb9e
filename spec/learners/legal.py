"""Every answer that a learner may give at one query, from a training set as plain arrays.

Each function reads `X`, `y` and the `query` exactly, and takes its parameters as the oracle's
contract of the same name does. A row of `sample_weight` 2 stands for two equal rows.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from learnlaws.spec.arguments import InputError, Number, non_negative, rational, shown
from learnlaws.spec.learners.answers import Neighbourhood, allows_mean, allows_shares, legal_votes
from learnlaws.spec.learners.histogram import Cells
from learnlaws.spec.learners.kernels import Kernel, window
from learnlaws.spec.learners.metrics import Metric, TrainingPoints
from learnlaws.spec.learners.naive_bayes import posterior
from learnlaws.spec.learners.neighbours import k_nearest, within_radius
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules
from learnlaws.spec.reading import reads

_ARGUMENTS = {
    "features": "X",
    "points": "X",
    "feedback": "y",
    "weights": "sample_weight",
    "x": "query",
}


def _require_mapping(shares: Any) -> None:
    if not isinstance(shares, Mapping):
        raise InputError(f"shares must map each label to a number, not {shown(shares)}")


class LegalAnswers:
    """What a learner may answer at one query, under any way of breaking ties.

    Where no row has weight there is no legal label, and the mean and every share are 0.

    >>> legal = k_nearest_answers([[0], [2], [-2]], [0, 2, 6], [0], k=2)
    >>> sorted(legal.labels), [legal.allows_mean(value) for value in (1, 2, 3)]
    ([0, 2, 6], [True, False, True])
    """

    def __init__(self, options: Sequence[Neighbourhood], feedback: Any) -> None:
        self._options, self._feedback = options, feedback

    @property
    def labels(self) -> frozenset[Any]:
        """The labels that a classifier may predict."""
        return frozenset().union(*(legal_votes(near, self._feedback) for near in self._options))

    def allows_mean(self, value: Number, *, tolerance: Number = 0) -> bool:
        """Whether a regressor may predict this value."""
        return any(allows_mean(near, self._feedback, value, tolerance) for near in self._options)

    @reads(_require_mapping)
    def allows_probabilities(self, shares: Mapping[Any, Number], *, tolerance: Number = 0) -> bool:
        """Whether a classifier may give the labels these shares. A label left out has 0."""
        return any(allows_shares(near, self._feedback, shares, tolerance) for near in self._options)


class _Medians(LegalAnswers):
    """A regressor may predict anything from the least to the greatest median of a leaf."""

    def __init__(
        self, options: Sequence[Neighbourhood], feedback: Any, medians: Sequence[frozenset[Any]]
    ) -> None:
        super().__init__(options, feedback)
        self._medians = medians

    @reads(value=rational, tolerance=non_negative)
    def allows_mean(self, value: Number, *, tolerance: Number = 0) -> bool:
        return any(
            min(ends) - tolerance <= value <= max(ends) + tolerance for ends in self._medians
        )


def k_nearest_answers(
    X: Any,
    y: Any,
    query: Any,
    k: int,
    *,
    metric: Metric = "euclidean",
    weights: str = "uniform",
    sample_weight: Any = None,
) -> LegalAnswers:
    """The answers of the k nearest rows, weighted equally or with `weights="distance"` by 1/d."""
    points, feedback = _read(X, y, sample_weight)
    return LegalAnswers([k_nearest(points.distances(query, metric), k, weights)], feedback)


def radius_answers(
    X: Any,
    y: Any,
    query: Any,
    r: Number,
    *,
    closed: bool = True,
    metric: Metric = "euclidean",
    weights: str = "uniform",
    sample_weight: Any = None,
) -> LegalAnswers:
    """The answers of the rows within distance r."""
    points, feedback = _read(X, y, sample_weight)
    near = within_radius(points.distances(query, metric), r, closed=closed, weights=weights)
    return LegalAnswers([near], feedback)


def histogram_answers(
    X: Any, y: Any, query: Any, h: Number, *, sample_weight: Any = None
) -> LegalAnswers:
    """The answers of the rows in the query's cell, which is [jh, (j+1)h) on each axis."""
    points, feedback = _read(X, y, sample_weight)
    return LegalAnswers([Cells(points, h).neighbourhood(query)], feedback)


def kernel_answers(
    X: Any,
    y: Any,
    query: Any,
    h: Number,
    *,
    kernel: Kernel = "gaussian",
    metric: Metric = "euclidean",
    sample_weight: Any = None,
) -> LegalAnswers:
    """The answers of all rows, each weighted by K(distance/h)."""
    points, feedback = _read(X, y, sample_weight)
    return LegalAnswers([window(points.distances(query, metric), h, kernel)], feedback)


def tree_answers(
    X: Any, y: Any, query: Any, rules: TreeRules | None = None, *, sample_weight: Any = None
) -> LegalAnswers:
    """The answers of every leaf that holds the query in some greedy tree grown by `rules`."""
    with _in_the_callers_words():
        sample = Sample(X, y, sample_weight)
        trees = GreedyTrees(sample, rules)
        leaves = trees.leaves(query)
    options = [Neighbourhood({row: sample.weight(row) for row in leaf}) for leaf in leaves]
    if trees.rules.criterion == "absolute_error":
        return _Medians(options, sample.feedback, list(map(trees.leaf_answers, leaves)))
    return LegalAnswers(options, sample.feedback)


def naive_bayes_answers(
    X: Any,
    y: Any,
    query: Any,
    alpha: Number = 1,
    *,
    categories: Sequence[int] | None = None,
    sample_weight: Any = None,
) -> LegalAnswers:
    """The answers of categorical Naive Bayes. `categories` counts each feature's values, which
    by default are those seen."""
    with _in_the_callers_words():
        chances = posterior(Sample(X, y, sample_weight), query, alpha, categories=categories)
    possible = {place: chance for place, chance in enumerate(chances.values()) if chance}
    return LegalAnswers([Neighbourhood(possible)], tuple(chances))


def _read(X: Any, y: Any, sample_weight: Any) -> tuple[TrainingPoints, Any]:
    with _in_the_callers_words():
        sample = Sample(X, y, sample_weight)
        return TrainingPoints(sample.features, sample.weights), sample.feedback  # type: ignore[arg-type]


@contextmanager
def _in_the_callers_words() -> Iterator[None]:
    """A refusal starts with the argument's name, and the specs use the paper's names."""
    try:
        yield
    except InputError as error:
        name, cause = re.split(r"(?=\W)", str(error), maxsplit=1)
        raise InputError(_ARGUMENTS.get(name, name) + cause) from None
