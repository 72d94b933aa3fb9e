"""The contracts of the k nearest neighbours, and of the neighbours within a radius."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.averaging import Averaging, Options, ulps
from learnlaws.oracle.judges.emptiness import Windowed
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import has_whole_weights, live_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import flag, integer, one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import ORDERS, Distances, Metric, TrainingPoints, order
from learnlaws.spec.learners.neighbours import WEIGHTS, k_nearest, within_radius

EXACT_MATCH = ("average", "all", "one")
METRICS = {
    **dict.fromkeys(("euclidean", "l2"), "euclidean"),
    **dict.fromkeys(("manhattan", "cityblock", "l1"), "manhattan"),
    **dict.fromkeys(("chebyshev", "infinity"), "chebyshev"),
    "cosine": "cosine",
    "precomputed": "manhattan",  # which is what such a subject is given
}
OF_THE_SEARCH = ("algorithm", "leaf_size")


@dataclass(frozen=True, repr=False)
class _ByDistance(Averaging):
    metric: Metric = field(default="euclidean", kw_only=True)
    """One of "euclidean", "manhattan", "chebyshev" and "cosine", or Minkowski's p from 1 to 4.
    Cosine distances within 32 ulps tie. An estimator with `metric="precomputed"` is given Manhattan
    distances."""
    weights: str = field(default="uniform", kw_only=True)
    """Either "uniform", or "distance" for 1/d."""
    exact_match: str | None = field(default=None, kw_only=True)
    """Who has the weight at distance 0: the matching neighbours ("average"), those and the matches
    past the k-th ("all"), or any "one" match. By default any one of these will do."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.metric != "cosine":
            require_metric(self.metric)
        one_of("weights", self.weights, WEIGHTS)
        if self.exact_match is not None:
            one_of("exact_match", self.exact_match, EXACT_MATCH)

    @property
    def has_rounded_weights(self) -> bool:
        return self.weights == "distance"

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        if self.metric != "cosine":
            return super().draw(dice, recipe)
        data = super().draw(dice, replace(recipe, min_features=max(recipe.min_features, 2)))
        X, queries = (  # the origin has no direction
            [row if any(row) else [row[0] + 1, *row[1:]] for row in rows]
            for rows in (data.X, data.queries)
        )
        return replace(data, X=X, queries=queries)

    def admits(self, data: Dataset) -> bool:
        has_angles = self.metric != "cosine" or all(map(any, data.X + data.queries))
        return has_angles and super().admits(data)

    def _distances(self, run: Run, sample: TrainingPoints, query: list[Any]) -> Distances | None:
        """Floats round every cosine, so near ties are ties, and 1/d means nothing next to 0."""
        distances = sample.distances(query, self.metric)
        if self.metric != "cosine":
            return distances
        margin = _cosine_margin(run)
        if self.weights == "distance":
            near = distances.within(margin * (10**3 if run.single_precision else 10**6))
            if len(near) > 1 or (near and (run.single_precision or distances.keys[near[0]])):
                return None
        return distances.blurred(margin)

    def _by_convention(self, near: Neighbourhood, distances: Distances) -> Options:
        """1/d has no value at an exact match, so each convention gives its own neighbourhood."""
        matches = [row for row, key in distances.keys.items() if not key]
        if self.weights == "uniform" or not matches:
            return [(None, near)]
        options = {
            "average": near,
            "all": Neighbourhood({row: distances.masses[row] for row in matches}),
            "one": Neighbourhood({}, tuple(matches), places=1),
        }
        return [item for item in options.items() if self.exact_match in (None, item[0])]

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for metric in others(self.metric, (*ORDERS, "cosine")):
            yield f"the {metric.title()} metric", replace(self, metric=metric)
        for weights in others(self.weights, WEIGHTS):
            yield f"weights={weights!r}", replace(self, weights=weights)
        for convention in others(self.exact_match, EXACT_MATCH):
            yield f"exact_match={convention!r}", replace(self, exact_match=convention)
        yield from super().lookalikes()


@dataclass(frozen=True, repr=False)
class KNearest(_ByDistance):
    """The vote or the mean of the k nearest rows, weighted equally or by 1/d.

    k is at most 500. Counting every row that ties at the k-th distance gives more than k
    neighbours, and is not legal.
    """

    k: int

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "k", integer("k", self.k, at_least=1, at_most=500))

    @property
    def min_rows(self) -> int:
        return max(self.k, 2)

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and has_whole_weights(data)

    @property
    def symmetries(self) -> set[str]:
        if self.metric == "cosine":
            return {"scaling", "extreme-scale"}
        return {"translation", "scaling", "large-offset", "extreme-scale", "close-calls"}

    def neighbourhoods(self, run: Run, sample: TrainingPoints) -> Callable[[list[Any]], Options]:
        def options(query: list[Any]) -> Options:
            if (distances := self._distances(run, sample, query)) is None:
                return ()
            return self._by_convention(k_nearest(distances, self.k, self.weights), distances)

        return options

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for k in others(self.k, (self.k + 1, self.k - 1, 2 * self.k, *range(1, 11))):
            if 1 <= k <= 500:
                yield f"k={k}", replace(self, k=k)
        yield from super().lookalikes()


@dataclass(frozen=True, repr=False)
class Radius(_ByDistance, Windowed):
    """The vote or the mean of the rows within distance r, weighted equally or by 1/d."""

    r: float
    closed: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_in_scale("r", self.r)
        flag("closed", self.closed)

    @property
    def reach(self) -> float:
        return 1 if self.metric == "cosine" else float(self.r)

    @property
    def symmetries(self) -> set[str]:
        if self.metric == "cosine":
            return {"scaling", "extreme-scale"}
        return {"translation", "large-offset", "close-calls"}

    def neighbourhoods(self, run: Run, sample: TrainingPoints) -> Callable[[list[Any]], Options]:
        def options(query: list[Any]) -> Options:
            if (distances := self._distances(run, sample, query)) is None:
                return
            for r in self._radii(run, distances):
                near = within_radius(distances, r, closed=self.closed, weights=self.weights)
                yield from self._by_convention(near, distances)

        return options

    def _radii(self, run: Run, distances: Distances) -> list[Fraction]:
        if self.metric != "cosine":
            return legal_radii(run, distances, self.r)
        r, margin = Fraction(float(self.r)), _cosine_margin(run)
        # Each row on the edge may round its own way, so such a query is not judged.
        return [r] if distances.within(r - margin) == distances.within(r + margin) else []

    def refusable(self, data: Dataset) -> set[int]:
        return lonely(data, float(self.r), self.metric)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield (
            f"{'an open' if self.closed else 'a closed'} ball",
            replace(self, closed=not self.closed),
        )
        yield from super().lookalikes()
        for r in rescaled(float(self.r), float(self.r) ** 2, math.sqrt(self.r)):
            yield f"r={r:g}", replace(self, r=r)


def require_metric(metric: Metric) -> None:
    integer("metric", order(metric) or 1, at_most=4)  # past that, floats round the powers' sum


def _cosine_margin(run: Run) -> Fraction:
    return 8 * ulps(run)


def legal_radii(run: Run, distances: Distances, radius: float) -> list[Fraction]:
    """The radius, and those a few ulps off if a row is so near it that floats must round."""
    r = Fraction(radius if isinstance(radius, int | Fraction) else float(radius))
    inner, outer = r * (1 - ulps(run)), r * (1 + ulps(run))
    near_edge = set(distances.within(outer)) - set(distances.within(inner))
    on_edge = set(distances.within(r)) - set(distances.within(r, closed=False))
    is_exact = not near_edge or (near_edge == on_edge and distances.degree <= 2)
    return [r] if is_exact else [r, inner, outer]


def lonely(data: Dataset, reach: float, metric: Metric) -> set[int]:
    """The queries with no row well within reach."""
    rows, queries = np.array(data.X, dtype=float)[live_rows(data)], np.array(data.queries)
    if metric == "cosine":
        lengths = np.outer(*(np.linalg.norm(table, axis=1) for table in (queries, rows)))
        gaps = 1 - (queries @ rows.T / np.where(lengths, lengths, 1)).max(axis=1)
    else:
        from scipy.spatial.distance import cdist  # slow to import

        queries = queries.reshape(-1, rows.shape[1])
        gaps = cdist(queries, rows, "minkowski", p=order(metric) or math.inf).min(axis=1)
    return {query for query, gap in enumerate(gaps) if gap > reach * 0.999}


def rescaled(length: float, *more: float) -> list[float]:
    """The lengths that a slip with a factor of two gives."""
    return [x for x in others(length, (2 * length, length / 2, *more)) if is_in_scale(x)]


def _by_distance(given: Parameters) -> dict[str, Any]:
    p = given["p"]  # scikit-learn passes it on for "minkowski" alone
    minkowski = {1: "manhattan", 2: "euclidean", 3: 3, 4: 4, math.inf: "chebyshev"}
    if given["metric"] == "minkowski" and p not in minkowski:
        given.refuse("p")
    metric = given.choice("metric", METRICS | {"minkowski": minkowski.get(p), "p": "euclidean"})
    weights = given.choice(
        "weights", {None: "uniform", "uniform": "uniform", "distance": "distance"}
    )
    exact_match = "average" if weights == "distance" else None
    return {"metric": metric, "weights": weights, "exact_match": exact_match, "task": given.task}


@infers("sklearn", "KNeighborsClassifier", "KNeighborsRegressor", harmless=OF_THE_SEARCH)
def _k_neighbours(given: Parameters) -> Contract:
    return KNearest(given["n_neighbors"], **_by_distance(given))


@infers("sklearn", "RadiusNeighborsClassifier", "RadiusNeighborsRegressor", harmless=OF_THE_SEARCH)
def _radius(given: Parameters) -> Contract:
    empty: dict[str, Any] = {"empty": "nan"}
    if given.task == "classification":
        label = given["outlier_label"]
        if label is None or (isinstance(label, str) and label == "most_frequent"):
            empty = {"empty": label or "raise"}
        else:
            empty = {"empty_value": label}
    return Radius(given["radius"], **_by_distance(given), **empty)
