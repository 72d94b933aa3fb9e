"""The answers that an averaging learner may give at one query.

Tied distances and tied votes leave a choice, and every choice is legal. The functions here decide
what is legal by counting, and never list the ways to break a tie. Where weights are irrational, an
answer is legal unless their enclosures rule it out.

>>> near = Neighbourhood({0: 1}, tied=(1, 2, 3), places=2)
>>> sorted(legal_votes(near, "abbc")), sorted(legal_votes(near, "abbb"))
(['a', 'b', 'c'], ['b'])
>>> allows_mean(near, (0, 3, 6, 9), 4), allows_mean(near, (0, 3, 6, 9), 2)
(True, False)
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, TypeAlias, TypeVar

from learnlaws.spec.arguments import Number, non_negative, rational
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.averaging import normalised, weighted_mean
from learnlaws.spec.learners.metrics import Real
from learnlaws.spec.learners.sample import whole_multiples
from learnlaws.spec.logic import Value, divide
from learnlaws.spec.reading import reads

Label = TypeVar("Label", bound=Hashable)
Ends: TypeAlias = tuple[Fraction | int, Fraction | int]


@dataclass(frozen=True)
class Neighbourhood:
    """The rows that count at one query, with their weights before normalising.

    The rows in `sure` count under every tie-break. Any `places` of the `tied` rows count too, each
    with `tied_weight`. A row that stands for several is listed in `tied` once for each.
    """

    sure: Mapping[int, Real]
    tied: tuple[int, ...] = ()
    places: int = 0
    tied_weight: Real = 1

    @property
    def is_empty(self) -> bool:
        return not self.sure and not self.places

    @property
    def total(self) -> Real:
        return _sum([*self.sure.values(), self.places * self.tied_weight])

    def settled(self, chosen: Iterable[int] | None = None) -> dict[int, Real]:
        """Each row's weight once `chosen` fill the places: by default, the earliest tied rows."""
        weights = dict(self.sure)
        for row in self.tied[: self.places] if chosen is None else chosen:
            weights[row] = weights.get(row, 0) + self.tied_weight
        return weights

    def weights(self, size: int) -> tuple[Real, ...]:
        """The paper's W for a sample of `size` rows, with ties going to the earliest."""
        settled = self.settled()
        return tuple(normalised([settled.get(row, 0) for row in range(size)]))  # type: ignore[arg-type]


def mean(near: Neighbourhood, targets: Sequence[Any]) -> Real:
    """The regression estimate when ties go to the earliest rows, and 0 if there is no row."""
    weights = near.settled()
    values = [rational("targets", targets[row]) for row in weights]
    estimate: Real = weighted_mean(list(weights.values()), values)
    return estimate


def shares(near: Neighbourhood, labels: Sequence[Label]) -> dict[Label, Real]:
    """Each class's share of the weight when ties go to the earliest rows."""
    whole = near.total
    return {label: divide(part, whole) for label, part in _tally(near.settled(), labels).items()}


def legal_votes(near: Neighbourhood, labels: Sequence[Label]) -> set[Label]:
    """The classes that get the most weight, or as much as any, under some tie-break.

    An empty neighbourhood has none.
    """
    sure, tied = _tally(near.sure, labels), Counter(labels[row] for row in near.tied)
    classes = sure.keys() | tied.keys()
    ends = {label: _ends(sure.get(label, 0)) for label in classes}
    least_step, most_step = _ends(near.tied_weight)

    def can_win(label: Label) -> bool:
        """Give it every place that it can take. Its rivals must fill the rest and not pass it."""
        taken = min(tied[label], near.places)
        best = ends[label][1] + taken * most_step
        leads = {rival: best - ends[rival][0] for rival in classes - {label}}
        room = sum(min(tied[rival], lead // least_step) for rival, lead in leads.items())
        return all(lead >= 0 for lead in leads.values()) and taken + room >= near.places

    return set(filter(can_win, classes))


def _read_shares(name: str, shares: Mapping[Label, Number]) -> dict[Label, Fraction]:
    return {label: rational(name, share) for label, share in shares.items()}


@reads(observed=_read_shares, tolerance=non_negative)
def allows_shares(
    near: Neighbourhood,
    labels: Sequence[Label],
    observed: Mapping[Label, Value],
    tolerance: Value = 0,
) -> bool:
    """Whether one tie-break gives every class its observed share. A class left out has share 0."""
    if near.is_empty:
        return all(abs(share) <= tolerance for share in observed.values())
    sure, tied = _tally(near.sure, labels), Counter(labels[row] for row in near.tied)
    classes = list(sure.keys() | tied.keys() | observed.keys())
    # A share is (sure + places·step) / total. Solve for the places, in integers.
    said = [observed.get(label, 0) for label in classes]
    (slack, *centres), unit = whole_multiples([tolerance, *said])
    weights = [near.total, near.tied_weight, *(sure.get(label, 0) for label in classes)]
    ends, _ = whole_multiples([end for weight in weights for end in _ends(weight)])
    (least_total, least_step, *leasts), (most_total, most_step, *mosts) = ends[::2], ends[1::2]
    fewest = most = 0
    for label, share, least_sure, most_sure in zip(classes, centres, leasts, mosts, strict=True):
        low = -((most_sure * unit - (share - slack) * least_total) // (most_step * unit))
        high = ((share + slack) * most_total - least_sure * unit) // (least_step * unit)
        low, high = max(low, 0), min(high, tied[label])
        if low > high:
            return False
        fewest, most = fewest + low, most + high
    return fewest <= near.places <= most


@reads(observed=rational, tolerance=non_negative)
def allows_mean(
    near: Neighbourhood, targets: Sequence[Any], observed: Value, tolerance: Value = 0
) -> bool:
    """Whether some tie-break gives the observed regression estimate."""
    if near.is_empty:
        return bool(abs(observed) <= tolerance)
    sure = _sum(weight * rational("targets", targets[row]) for row, weight in near.sure.items())
    total, step = near.total, near.tied_weight
    low, high = (
        _ends((end * total - sure) / step) for end in (observed - tolerance, observed + tolerance)
    )
    wanted = low[0], high[1]
    return _has_sum([rational("targets", targets[row]) for row in near.tied], near.places, wanted)


def _has_sum(values: list[Fraction], size: int, wanted: Ends) -> bool:
    """Whether some `size` of the values have a sum in `wanted`.

    This is the subset-sum problem. Each distinct partial sum that can still succeed is kept once,
    so the work is polynomial for values on a grid.
    """
    rising, scale = whole_multiples(values)
    rising.sort()
    low, high = math.ceil(wanted[0] * scale), math.floor(wanted[1] * scale)
    before = [0, *accumulate(rising)]
    pending, seen = [(0, size, 0)], set()
    while pending:
        state = start, left, so_far = pending.pop()
        if state in seen:
            continue
        seen.add(state)
        least = so_far + before[start + left] - before[start]
        greatest = so_far + before[-1] - before[-1 - left]
        if low <= least <= high or low <= greatest <= high:
            return True
        if least < low and high < greatest:
            pending += [(start + 1, left, so_far), (start + 1, left - 1, so_far + rising[start])]
    return False


def _ends(number: Real) -> Ends:
    return (number.lower, number.upper) if isinstance(number, Enclosure) else (number, number)


def _tally(weights: Mapping[int, Real], labels: Sequence[Label]) -> dict[Label, Real]:
    parts: dict[Label, list[Real]] = {}
    for row, weight in weights.items():
        parts.setdefault(labels[row], []).append(weight)
    return {label: _sum(weights) for label, weights in parts.items()}


def _sum(numbers: Iterable[Real]) -> Real:
    return sum(numbers)
