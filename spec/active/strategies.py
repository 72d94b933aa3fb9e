"""Base strategies, for pools and for query synthesis, in any dimension.

A strategy sees the labelled points in the order of their queries, their labels, and one candidate
or more. It returns the index of a candidate, and the first of several that are equally good.

>>> furthest_first([(0,), (1,)], [0, 1], [(0.25,), (0.5,), (0.625,)])
1
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from learnlaws.spec.active import attack
from learnlaws.spec.active.inputs import read_bit
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.active.problems import HALF
from learnlaws.spec.arguments import InputError, Number, integer, non_negative, rational, shown
from learnlaws.spec.callables import takes
from learnlaws.spec.learners.answers import Neighbourhood, mean
from learnlaws.spec.learners.histogram import is_nullified
from learnlaws.spec.learners.metrics import Point, TrainingPoints, gauge, in_ball

__all__ = [
    "adversary",
    "furthest_first",
    "nearest_to_last",
    "nullifier",
    "passive",
    "regression_adversary",
    "uncertainty",
]

Points: TypeAlias = Sequence[Point]
Strategy: TypeAlias = Callable[[Points, Sequence[Any], Points], int]
Learner: TypeAlias = Callable[[TrainingPoints, Point], Neighbourhood]


def _least(candidates: Points, cost: Callable[[Point], Any]) -> int:
    return min(range(len(candidates)), key=lambda index: cost(candidates[index]))


def _nearest(target: Point, candidates: Points) -> int:
    return _least(candidates, lambda candidate: gauge(candidate, target))


def _read_bits(labels: Sequence[Any]) -> list[int]:
    return [read_bit("each label", label) for label in labels]


def passive(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """The first candidate. Candidates come in the order drawn, so this is a draw from P_X."""
    return 0


def furthest_first(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """The candidate that is furthest from its nearest labelled point."""
    return _least(candidates, lambda x: -min((gauge(x, point) for point in points), default=0))


def nearest_to_last(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """Section 9.3: the candidate nearest to the last query, so that most cells stay empty."""
    return _nearest(points[-1], candidates) if points else 0


def uncertainty(learner: Learner) -> Strategy:
    """The candidate at which the learner's vote for the label 1 is nearest to a half."""
    if not takes(learner, 2):
        raise InputError(f"learner must be a function of sample and point, not {shown(learner)}")

    def least_sure(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        sample, bits = TrainingPoints(points), _read_bits(labels)
        return _least(candidates, lambda x: abs(mean(learner(sample, x), bits) - HALF))

    return least_sure


def nullifier(radius: Number) -> Strategy:
    """Section 9.1: query within `radius` of the earliest point that still has weight.

    When no candidate can do that, it stays by the last query.
    """
    reach = non_negative("radius", radius)

    def nullify(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        for row, point in enumerate(points):
            if not is_nullified(points, row, reach):
                index = _nearest(point, candidates)
                if in_ball(candidates[index], point, reach):
                    return index
        return nearest_to_last(points, labels, candidates)

    return nullify


def adversary(k: int = 1) -> Strategy:
    """Algorithm 2 for k-NN, on the line that the labelled points and the candidates make up."""
    k = integer("k", k, at_least=1)

    def hide_zeros(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        everything = [*points, *candidates]
        known = _read_bits(labels) + [UNLABELLED] * len(candidates)
        require_line(len(everything[0]))
        order = sorted(range(len(everything)), key=everything.__getitem__)
        rank = attack.choice([everything[i][0] for i in order], [known[i] for i in order], k)
        # The furthest point is a labelled one only if every candidate repeats a labelled point.
        return max(order[rank] - len(points), 0)

    return hide_zeros


def regression_adversary(c: Number, k: int = 1) -> Strategy:
    """The closing remark: Algorithm 2 on the pseudo-label 0 where |Y| ≤ c, and 1 elsewhere."""
    threshold, base = non_negative("c", c), adversary(k)

    def hide_small_values(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        large = [int(abs(rational("each label", value)) > threshold) for value in labels]
        return base(points, large, candidates)

    return hide_small_values


def require_line(dimension: int) -> None:
    if dimension != 1:
        raise InputError(f"the adversary needs points on a line, not in {dimension} dimensions")
