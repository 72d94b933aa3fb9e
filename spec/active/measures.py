"""What section 5.2 asks of the state that a run for 1-NN ends in."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias

from learnlaws.spec.active.areas import area_where, error_probability
from learnlaws.spec.active.layout import labelled_ranks, labels_at, points_at
from learnlaws.spec.active.pool import is_interior, is_open, open_count
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    any_of,
    entry,
    fold,
    indicator,
    is_symbolic,
    length,
    maximum,
)

Kind: TypeAlias = Callable[[Vector, Value], Value]
"""A condition on a state and a rank, such as `is_interior`."""


class Measure(IntEnum):
    RISK = 0
    INTERIOR_COVERAGE = 1
    OVER_FOUR_OPEN = 2
    LARGEST_GAP = 3
    BORDER_COVERAGE = 4


def borders_open(state: Vector, rank: Value) -> Value:
    return any_of(is_open(state, rank - 1), is_open(state, rank + 1))


def flagged(kind: Kind, state: Vector, ranks: Vector) -> Function:
    """A flag on the labelled points of one kind."""
    return lambda index: indicator(kind(state, entry(ranks, index)))


def gap_before(points: Vector) -> Function:
    return lambda index: entry(points, index, 0) - entry(points, index - 1, 0)


def largest_gap(points: Vector) -> Value:
    """The largest distance between consecutive points, which is at least that between intervals."""
    return fold(1, length(points), 0, lambda so_far, i: maximum(so_far, gap_before(points)(i)))


def measured(measure: Value, pool: Vector, state: Vector, eta: Value) -> Value:
    """One `Measure` of a state."""
    ranks = labelled_ranks(state)
    points = points_at(pool, ranks)
    ways: tuple[Function, ...] = (
        lambda: error_probability(points, labels_at(state, ranks), eta),
        lambda: area_where(points, 1, flagged(is_interior, state, ranks)),
        lambda: indicator(open_count(state) > 4),
        lambda: largest_gap(points),
        lambda: area_where(points, 1, flagged(borders_open, state, ranks)),
    )
    if is_symbolic(measure):
        return entry([way() for way in ways], measure, 0)
    return entry(ways, measure, lambda: 0)()
