"""Base strategies, for pools and for query synthesis, in any dimension.

A strategy sees the labelled points in the order of their queries, their labels, and one candidate
or more. It returns the index of a candidate, and the first of several that are equally good.

>>> furthest_first([(0,), (1,)], [0, 1], [(0.25,), (0.5,), (0.625,)])
1
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from learnlaws.spec.active import attack
from learnlaws.spec.active.inputs import read_bit
from learnlaws.spec.active.problems import HALF
from learnlaws.spec.active.protocol import (
    Points,
    Strategy,
    lined_up,
    require_line,
)
from learnlaws.spec.arguments import non_negative, rational
from learnlaws.spec.learners.answers import Neighbourhood, mean
from learnlaws.spec.learners.histogram import is_nullified
from learnlaws.spec.learners.metrics import Point, TrainingPoints, gauge, in_ball
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import at_least, function_of, reads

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

Learner: TypeAlias = Callable[[TrainingPoints, Point], Neighbourhood]

MOST_PROBES = 400


def _least(candidates: Points, cost: Callable[[Point], Any]) -> int:
    return min(range(len(candidates)), key=lambda index: cost(candidates[index]))


def _nearest(target: Point, candidates: Points) -> int:
    return _least(candidates, lambda candidate: gauge(candidate, target))


def passive(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """The first candidate. Candidates come in the order drawn, so this is a draw from P_X."""
    return 0


def furthest_first(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """The candidate that is furthest from its nearest labelled point."""
    return _least(candidates, lambda x: -min((gauge(x, point) for point in points), default=0))


def nearest_to_last(points: Points, labels: Sequence[Any], candidates: Points) -> int:
    """Section 9.3: the candidate nearest to the last query, so that most cells stay empty."""
    return _nearest(points[-1], candidates) if points else 0


@reads(learner=function_of("sample", "point"))
def uncertainty(learner: Learner) -> Strategy:
    """The candidate at which the learner's vote for the label 1 is nearest to a half."""

    def least_sure(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        sample, bits = TrainingPoints(points), _read_bits(labels)
        return _least(candidates, lambda x: abs(mean(learner(sample, x), bits) - HALF))

    return least_sure


@reads(radius=non_negative)
def nullifier(radius: Value) -> Strategy:
    """Section 9.1: query within `radius` of the earliest point that still has weight.

    When no candidate can do that, it stays by the last query.
    """

    def nullify(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        for row, point in enumerate(points):
            if not is_nullified(points, row, radius):
                index = _nearest(point, candidates)
                if in_ball(candidates[index], point, radius):
                    return index
        return nearest_to_last(points, labels, candidates)

    return nullify


@reads(k=at_least(1))
def adversary(k: int = 1) -> Strategy:
    """Algorithm 2 for k-NN, on the line that the labelled points and the candidates make up."""

    def hide_zeros(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        require_line(len(candidates[0]))
        pool, state, indices = lined_up(points, _read_bits(labels), candidates)
        # The furthest point is a labelled one only if every candidate repeats a labelled point.
        return max(indices[attack.choice(pool, state, k)], 0)

    return hide_zeros


@reads(k=at_least(1))
def lifted_adversary(k: int = 1) -> Strategy:
    """The attack on k-NN in any dimension: the candidate that should win the 1s most ground.

    It is ours, and not the paper's. Ground is counted in probes, which are some of the candidates.
    A query that gets among a probe's k nearest is worth the chance of a 1, less 1 if the probe
    already votes 1. For 1-NN that is the expected gain.
    """

    def win_ground(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        bits = _read_bits(labels)
        eta = Fraction(sum(bits) + 1, len(bits) + 2)
        probes = candidates[probes_among(len(candidates), len(points))]

        def worth(query: Point, probe: Point) -> Value:
            nearest = sorted(range(len(points)), key=lambda row: gauge(points[row], probe))[:k]
            gets_in = gauge(query, probe) < gauge(points[nearest[-1]], probe)
            return gets_in * (eta - (2 * sum(bits[row] for row in nearest) > k))

        if len(points) < k:
            return 0
        return _least(candidates, lambda query: -sum(worth(query, probe) for probe in probes))

    return win_ground


def probes_among(candidates: int, step: int) -> slice:
    """Evenly spaced, and others at each step, so that no attack wins only the probes."""
    stride = -(-candidates // MOST_PROBES)
    return slice(step % stride, None, stride)


@reads(c=non_negative)
def regression_adversary(c: Value, k: int = 1) -> Strategy:
    """The closing remark: Algorithm 2 on the pseudo-label 0 where |Y| ≤ c, and 1 elsewhere."""
    base = adversary(k)

    def hide_small_values(points: Points, labels: Sequence[Any], candidates: Points) -> int:
        large = [int(abs(rational("each label", value)) > c) for value in labels]
        return base(points, large, candidates)

    return hide_small_values


def _read_bits(labels: Sequence[Any]) -> list[int]:
    return [read_bit("each label", label) for label in labels]
