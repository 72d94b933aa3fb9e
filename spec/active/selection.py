"""Pool strategies that have a formula, and the batches that each allows.

A score says how much a candidate is worth asking about: the higher, the sooner it is picked.

>>> scores = [margin(row) for row in ([0.5, 0.25, 0.25], [0.5, 0.5, 0], [1, 0, 0])]
>>> is_top(scores, [1]), is_top(scores, [0]), is_top(scores, [0, 1])
(True, False, True)
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from learnlaws.spec.arguments import InputError, Number, integer, non_negative, probability
from learnlaws.spec.enclosure import Enclosure, enclose, log
from learnlaws.spec.learners.metrics import Metric, Point, gauge, read_point, read_points
from learnlaws.spec.reading import read_vector

__all__ = ["entropy", "is_furthest_first", "is_top", "least_confidence", "margin", "vote_entropy"]

MOST_PICKS = 12
"""Of a furthest-first batch, whose subsets may all have to be tried."""


def least_confidence(probabilities: Sequence[Number]) -> Fraction:
    """1 − the largest probability."""
    return 1 - _descending(probabilities)[0]


def margin(probabilities: Sequence[Number]) -> Fraction:
    """1 − the lead of the largest probability over the next."""
    first, second, *_ = *_descending(probabilities), Fraction(0)
    return 1 - (first - second)


def entropy(probabilities: Sequence[Number]) -> Enclosure:
    """−Σ p log p, in nats."""
    return sum((-log(p) * p for p in _descending(probabilities) if p), enclose(0))


def vote_entropy(votes: Sequence[Hashable]) -> Enclosure:
    """The entropy of the classes' shares of a committee's votes."""
    return entropy([Fraction(count, len(votes)) for count in _read_votes(votes).values()])


def is_top(scores: Sequence[Number | Enclosure], batch: Sequence[int], slack: Number = 0) -> bool:
    """Whether no candidate outside the batch surely beats one inside it by more than `slack`."""
    picks, room = _read_batch(batch, len(scores)), non_negative("slack", slack)
    bounds = list(map(enclose, scores))
    inside = [bounds[index].upper for index in picks]
    outside = [bound.lower for index, bound in enumerate(bounds) if index not in picks]
    return not (inside and outside) or max(outside) <= min(inside) + room


def is_furthest_first(
    labelled: Any, candidates: Any, batch: Sequence[int], metric: Metric = "euclidean"
) -> bool:
    """Whether, in some order, each pick is a candidate furthest from the nearest of the labelled
    points and the earlier picks. With none of those, every candidate is.

    >>> [is_furthest_first([], [0, 1, 2, 100], batch) for batch in ([1, 3], [0, 2])]
    [True, False]
    """
    known, points, picks = _read_round(labelled, candidates, batch)
    to_known = [[gauge(x, point, metric) for point in known] for x in points]
    to_picks = [{pick: gauge(x, points[pick], metric) for pick in picks} for x in points]

    @cache
    def can_follow(taken: frozenset[int]) -> bool:
        room = {
            index: min([*to_known[index], *(to_picks[index][pick] for pick in taken)], default=0)
            for index in range(len(points))
            if index not in taken
        }
        best = (pick for pick in picks - taken if room[pick] == max(room.values()))
        return taken == picks or any(can_follow(taken | {pick}) for pick in best)

    return can_follow(frozenset())


def _descending(probabilities: Sequence[Number]) -> list[Fraction]:
    values: Any = read_vector("probabilities", probabilities, probability)
    if not values:
        raise InputError("probabilities must not be empty")
    return sorted(values, reverse=True)


def _read_votes(votes: Sequence[Hashable]) -> Counter[Hashable]:
    if not len(votes):
        raise InputError("votes must not be empty")
    return Counter(votes)


def _read_round(
    labelled: Any, candidates: Any, batch: Sequence[int]
) -> tuple[Sequence[Point], Sequence[Point], frozenset[int]]:
    points = read_points("candidates", candidates)
    picks = _read_batch(batch, len(points))
    integer("the size of batch", len(picks), at_most=MOST_PICKS)
    width = len(points[0]) if points else None
    known = [read_point("labelled", point, width) for point in read_points("labelled", labelled)]
    return known, points, picks


def _read_batch(batch: Sequence[int], size: int) -> frozenset[int]:
    picks = frozenset(integer("each index in batch", index, at_most=size - 1) for index in batch)
    if len(picks) < len(batch):
        raise InputError("batch must not repeat an index")
    return picks
