"""Ways in which a run against 1-NN can end short of its aim, each with a level of its own."""

from enum import IntEnum

from learnlaws.spec.active.areas import area_where, covered
from learnlaws.spec.active.layout import labelled_ranks, labels_at, points_at
from learnlaws.spec.active.measures import borders_open, flagged, gap_before, largest_gap
from learnlaws.spec.active.pool import labelling
from learnlaws.spec.active.run_means import chosen, one_step
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    branch,
    choose,
    entry,
    implies,
    in_range,
    indicator,
    length,
    maximum,
    total,
)


class Miss(IntEnum):
    WIDE_GAP = 0
    """Whether the largest gap is over the level."""
    WIDE_BORDERS = 1
    """Whether the labelled points beside open points cover more than the level."""
    UNCLEAR_AREA = 2
    """What `clear_area` leaves of [0, 1], with the level as its margin."""


def is_apart(points: Vector, index: Value, margin: Value) -> Value:
    """Whether a labelled point is at least the margin from each of its neighbours."""
    return all_of(
        *(
            implies(in_range(later, 1, length(points)), gap_before(points)(later) >= margin)
            for later in (index, index + 1)
        )
    )


def clear_share(points: Vector, labels: Vector, margin: Value) -> Function:
    """What each 1 that `is_apart` covers, less half of the margin at either end."""
    return lambda index: choose(
        all_of(entry(labels, index, 0) == 1, is_apart(points, index, margin)),
        maximum(covered(points, index) - margin, 0),
        0,
    )


def clear_area(points: Vector, labels: Vector, margin: Value) -> Value:
    """An area on which the nearest point is a 1, and is nearer than any other by the margin.

    With no margin it is all the area on which 1-NN predicts 1.

    >>> from fractions import Fraction as F
    >>> print(clear_area((0, F(1, 2), F(9, 16)), (1, 1, 0), F(1, 8)))
    1/8
    """
    return total(0, length(points), clear_share(points, labels, margin))


def missed(miss: Value, level: Value, pool: Vector, state: Vector) -> Value:
    """One `Miss` of a state, from 0 to 1."""
    ranks = labelled_ranks(state)
    points = points_at(pool, ranks)

    def width() -> Value:
        return branch(
            miss == Miss.WIDE_GAP,
            lambda: largest_gap(points),
            lambda: area_where(points, 1, flagged(borders_open, state, ranks)),
        )

    return branch(
        miss == Miss.UNCLEAR_AREA,
        lambda: 1 - clear_area(points, labels_at(state, ranks), level),
        lambda: indicator(width() > level),
    )


@recursive(decreasing=lambda miss, level, pool, state, step, n, *_: n - step)
def expected_miss(
    miss: Value,
    level: Value,
    pool: Vector,
    state: Vector,
    step: Value,
    n: Value,
    eta: Value,
    p: Function,
) -> Value:
    """The mean of a `Miss` after step n, given the state after an earlier step."""

    def later(rank: Value, answer: Value) -> Value:
        return expected_miss(miss, level, pool, labelling(state, rank, answer), step + 1, n, eta, p)

    return branch(
        step >= n,
        lambda: missed(miss, level, pool, state),
        lambda: one_step(state, chosen(pool, state), eta, p(step + 1), later),
    )
