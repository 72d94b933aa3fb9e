"""The base strategies of `learnlaws.spec.active.strategies`, on arrays with a point in each row."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.active.sampling import adversarys_choice
from learnlaws.impl.points import Floats, as_rows
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.active.strategies import require_line
from learnlaws.spec.arguments import InputError, Number, integer, non_negative, shown

__all__ = [
    "adversary",
    "furthest_first",
    "nearest_to_last",
    "nullifier",
    "passive",
    "regression_adversary",
    "uncertainty",
]

Labels: TypeAlias = NDArray[Any]
Strategy: TypeAlias = Callable[[Floats, Labels, Floats], int]


def _gaps(queries: Floats, points: Floats, rank: int = 1) -> Floats:
    """The distance from each query to its `rank`-th nearest point: infinite if there is none."""
    from scipy.spatial import KDTree

    return np.asarray(KDTree(points, balanced_tree=False).query(queries, k=[rank])[0][:, 0])


def _nearest(target: Floats, candidates: Floats) -> int:
    return int(np.square(np.subtract(candidates, target)).sum(axis=1).argmin())


def passive(points: Floats, labels: Labels, candidates: Floats) -> int:
    """The first candidate. Candidates come in the order drawn, so this is a draw from P_X."""
    return 0


def furthest_first(points: Floats, labels: Labels, candidates: Floats) -> int:
    """The candidate that is furthest from its nearest labelled point."""
    return int(_gaps(candidates, points).argmax()) if len(points) else 0


def nearest_to_last(points: Floats, labels: Labels, candidates: Floats) -> int:
    """The candidate nearest to the last query."""
    return _nearest(points[-1], candidates) if len(points) else 0


def uncertainty(classifier: Any) -> Strategy:
    """The candidate at which a refitted copy of `classifier` has its two best labels closest."""
    from sklearn.base import clone

    if isinstance(classifier, type) or not hasattr(classifier, "predict_proba"):
        raise InputError(f"classifier must be a model with predict_proba, not {shown(classifier)}")
    model = clone(classifier)

    def least_sure(points: Floats, labels: Labels, candidates: Floats) -> int:
        if len(np.unique(labels)) < 2:  # with one class, every vote is unanimous
            return 0
        shares = np.sort(model.fit(points, labels).predict_proba(candidates))
        return int((shares[:, -1] - shares[:, -2]).argmin())

    return least_sure


def nullifier(radius: Number) -> Strategy:
    """Query within `radius` of the earliest point that still has weight, or stay by the last."""
    reach = float(non_negative("radius", radius))

    def nullify(points: Floats, labels: Labels, candidates: Floats) -> int:
        if not len(points):
            return 0
        for point in points[_gaps(points, points, rank=2) > reach]:
            index = _nearest(point, candidates)
            if np.linalg.norm(candidates[index] - point) <= reach:
                return index
        return nearest_to_last(points, labels, candidates)

    return nullify


def adversary(k: int = 1) -> Strategy:
    """Algorithm 2 for k-NN, on the line that the labelled points and the candidates make up."""
    k = integer("k", k, at_least=1)

    def hide_zeros(points: Floats, labels: Labels, candidates: Floats) -> int:
        require_line(candidates.shape[1])
        if len(others := labels[~np.isin(labels, (0, 1))]):
            raise InputError(f"each label must be 0 or 1, not {shown(others.tolist()[0])}")
        line = np.concatenate([points[:, 0], candidates[:, 0]])
        state = np.concatenate([labels, np.full(len(candidates), UNLABELLED)]).astype(np.int8)
        order = np.argsort(line, kind="stable")
        rank = adversarys_choice(line[order], state[order], k)
        return max(int(order[rank]) - len(points), 0)

    return hide_zeros


def regression_adversary(c: Number, k: int = 1) -> Strategy:
    """Algorithm 2 on the pseudo-label 0 where |Y| ≤ c, and 1 elsewhere."""
    threshold, base = float(non_negative("c", c)), adversary(k)

    def hide_small_values(points: Floats, labels: Labels, candidates: Floats) -> int:
        return base(points, np.abs(as_rows("labels", labels, 1)[:, 0]) > threshold, candidates)

    return hide_small_values
