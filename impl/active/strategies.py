"""The base strategies of `learnlaws.spec.active.strategies`, on arrays with a point in each row."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.active.attack import adversarys_choice
from learnlaws.impl.points import Floats, as_rows
from learnlaws.spec.active.pool import UNLABELLED, within_pool
from learnlaws.spec.active.protocol import require_line
from learnlaws.spec.active.strategies import probes_among
from learnlaws.spec.arguments import InputError, Number, integer, non_negative, shown

__all__ = [
    "adversary",
    "furthest_first",
    "lifted_adversary",
    "nearest_to_last",
    "nullifier",
    "passive",
    "regression_adversary",
    "uncertainty",
]

Labels: TypeAlias = NDArray[Any]
Strategy: TypeAlias = Callable[[Floats, Labels, Floats], int]

_BLOCK = 256  # candidates whose distances are held at once


def _gaps(queries: Floats, points: Floats, rank: int = 1) -> Floats:
    """The distance from each query to its `rank`-th nearest point: infinite if there is none."""
    from scipy.spatial import KDTree

    return np.asarray(KDTree(points, balanced_tree=False).query(queries, k=[rank])[0][:, 0])


def _nearest(target: Floats, candidates: Floats) -> int:
    return int(np.square(np.subtract(candidates, target)).sum(axis=1).argmin())


def _as_bits(labels: Labels) -> NDArray[np.int8]:
    if len(others := labels[(labels != 0) & (labels != 1)]):
        raise InputError(f"each label must be 0 or 1, not {shown(others.tolist()[0])}")
    return labels.astype(np.int8)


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
        line = np.concatenate([points[:, 0], candidates[:, 0]])
        state = np.concatenate([_as_bits(labels), np.full(len(candidates), UNLABELLED, np.int8)])
        order = np.argsort(line, kind="stable")
        rank = adversarys_choice(line[order], state[order], within_pool(k, state))
        return max(int(order[rank]) - len(points), 0)

    return hide_zeros


def lifted_adversary(k: int = 1) -> Strategy:
    """The attack on k-NN in any dimension: the candidate that should win the 1s most ground."""
    from scipy.spatial.distance import cdist

    k = integer("k", k, at_least=1)

    def win_ground(points: Floats, labels: Labels, candidates: Floats) -> int:
        bits = _as_bits(labels)
        if len(points) < k:
            return 0
        probes = candidates[probes_among(len(candidates), len(points))]
        distances = cdist(probes, points, "sqeuclidean")
        nearest = np.argsort(distances, axis=1, kind="stable")[:, :k]
        reach = distances[np.arange(len(probes)), nearest[:, -1]]
        # The spec's η − won, times its denominator: whole numbers keep ties exact.
        worth = bits.sum() + 1.0 - (len(bits) + 2) * (2 * bits[nearest].sum(axis=1) > k)
        blocks = np.array_split(candidates, 1 + len(candidates) // _BLOCK)
        gains = [(cdist(block, probes, "sqeuclidean") < reach) @ worth for block in blocks]
        return int(np.concatenate(gains).argmax())

    return win_ground


def regression_adversary(c: Number, k: int = 1) -> Strategy:
    """Algorithm 2 on the pseudo-label 0 where |Y| ≤ c, and 1 elsewhere."""
    threshold, base = float(non_negative("c", c)), adversary(k)

    def hide_small_values(points: Floats, labels: Labels, candidates: Floats) -> int:
        return base(points, np.abs(as_rows("labels", labels, 1)[:, 0]) > threshold, candidates)

    return hide_small_values
