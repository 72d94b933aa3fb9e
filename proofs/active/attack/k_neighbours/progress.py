"""What one query does to each quantity in the bound on k-NN's risk.

While some point is far, the adversary has *tasks*: each open point is one, and each empty cell is
three, since the query that fills it may open two points.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.instances import grid, guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    QUERY,
    a_query_keeps_the_streak,
    is_noise,
    most_rise,
    next_streak,
    potential,
    streaks_are_short,
    the_potential_rises_little,
)
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.states.cells import (
    a_far_query_fills_a_cell,
    are_cells,
    empty_cells,
    the_furthest_point_is_far,
)
from learnlaws.proofs.active.attack.states.counts import the_count_detects_open_points
from learnlaws.proofs.active.attack.states.decomposition import allowances, zeros_cover_little
from learnlaws.proofs.active.attack.states.listing import (
    labelled_points_increase,
    the_training_set_is_listed,
)
from learnlaws.proofs.active.attack.states.partition import (
    areas_are_fractions,
    two_groups_cover_everything,
)
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    IntSeries,
    Proof,
    Real,
    Reals,
    Statement,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_is_non_negative
from learnlaws.spec.active.areas import area_where, predicts
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.layout import (
    has_far_point,
    labelled_ranks,
    labels_at,
    overshoot,
    points_at,
    total_overshoot,
)
from learnlaws.spec.active.outlook import can_run
from learnlaws.spec.active.pool import labelling, open_count_for, read_state
from learnlaws.spec.active.prospects import risk_in
from learnlaws.spec.logic import (
    Value,
    all_of,
    between,
    implies,
    indicator,
    length,
    maximum,
)


def tasks(state: Ints, k: Int, cell: IntSeries, cells: Int) -> Value:
    return open_count_for(state, k) + 3 * empty_cells(state, cell, cells)


@claim(
    "active/thm-5.12/progress",
    "While some point is far, open points and empty cells together obey the potential's drift.",
)
def far_points_keep_the_potential_falling(
    pool: Reals,
    state: Ints,
    eta: Real,
    k: Int,
    cell: IntSeries,
    cells: Int,
    reach: Real,
    streak: Int,
    random: Int,
    rank: Int,
    answer: Int,
) -> Statement:
    after, carried = (
        labelling(state, rank, answer),
        next_streak(state, k, streak, random, rank, answer),
    )
    now = potential(tasks(state, k, cell, cells), eta, k, streak)
    then = potential(tasks(after, k, cell, cells), eta, k, carried)
    return given(
        noise=is_noise(eta),
        in_cells=all_of(are_cells(pool, cell, cells, reach), length(pool) == length(state)),
        a_query=is_query(pool, state, k, random, rank, answer),
        a_streak=has_streak(state, k, streak),
        some_far=has_far_point(pool, state, reach),
    ).then(then <= now + most_rise(eta, k, streak, random, answer))


@guarded(
    QUERY | {"eta": Fraction(1, 3), "cell": abs, "cells": 4, "reach": Fraction(1, 2), "streak": 0},
    without("a_query"),
    {"rank": 0, "answer": 1, "state": read_state("1???"), "k": 1},
    unfoldings=0,
).proves(far_points_keep_the_potential_falling)
def _(
    by: Proof,
    pool: Reals,
    state: Ints,
    eta: Real,
    k: Int,
    cell: IntSeries,
    cells: Int,
    reach: Real,
    streak: Int,
    random: Int,
    rank: Int,
    answer: Int,
) -> None:
    carried = next_streak(state, k, streak, random, rank, answer)
    now, left = (tasks(each, k, cell, cells) for each in (state, labelling(state, rank, answer)))
    by.use(the_count_detects_open_points, state, k)
    by.use(streaks_are_short, state, k, streak)
    by.use(a_query_keeps_the_streak, pool, state, k, streak, random, rank, answer)
    by.use(the_furthest_point_is_far, pool, state, reach, rank)
    by.use(a_far_query_fills_a_cell, pool, state, cell, cells, reach, rank, answer)
    by.use(the_potential_rises_little, eta, k, now, streak, random, answer, left, carried)


def sure_risk(
    pool: Reals, n: Int, eta: Real, k: Int, reach: Real, threshold: Real, opened: Real
) -> Value:
    """What the risk reaches if no point is far, and at most so many are open."""
    zeros = 3 * allowances(pool, n, threshold) + 4 * reach * (k + 1 + opened)
    return 1 - eta - (1 - 2 * eta) * zeros


@claim(
    "active/thm-5.12/final-state",
    "Unless some point is far, k-NN's risk is at least 1 − η less the decomposition's bound.",
)
def the_risk_is_nearly_the_worst(
    pool: Reals, state: Ints, n: Int, eta: Real, k: Int, reach: Real, threshold: Real
) -> Statement:
    sure = sure_risk(pool, n, eta, k, reach, threshold, maximum(open_count_for(state, k), 2))
    far = indicator(has_far_point(pool, state, reach))
    return given(
        a_state=all_of(can_run(pool, state, 0), labelled_count(state) == n),
        sizes=all_of(2 * eta <= 1, between(1, k, n), reach > 0),
        a_threshold=threshold >= 0,
    ).then(risk_in(pool, state, eta, k) >= sure - (1 - 2 * eta) * far)


@guarded(
    {
        "pool": grid(2),
        "state": (0, 0),
        "n": 2,
        "eta": Fraction(1, 3),
        "k": 1,
        "reach": 1,
        "threshold": 0,
    },
    without("sizes"),
    {"reach": -1},
    unfoldings=0,
).proves(the_risk_is_nearly_the_worst)
def _(
    by: Proof, pool: Reals, state: Ints, n: Int, eta: Real, k: Int, reach: Real, threshold: Real
) -> None:
    ranks = labelled_ranks(state)
    points, labels = points_at(pool, ranks), labels_at(state, ranks)
    groups = predicts(labels, k, 0), predicts(labels, k, 1)
    zeros, ones = (area_where(points, k, group) for group in groups)
    by.use(the_training_set_is_listed, state)
    by.use(labelled_points_increase, pool, state, ranks)
    by.use(two_groups_cover_everything, points, k, *groups)
    by.use(areas_are_fractions, points, k, groups[0])
    by.use(zeros_cover_little, pool, state, ranks, k, reach, threshold)
    by.use(sum_is_non_negative, 0, length(pool) + 1, overshoot(pool, threshold))
    opened, far = open_count_for(state, k), indicator(has_far_point(pool, state, reach))
    risk, spare = risk_in(pool, state, eta, k), allowances(pool, n, threshold)
    by.have(spare >= 0, since=[total_overshoot(pool, threshold) >= 0, n >= 0, threshold >= 0])
    size = length(ranks)
    decomposed = zeros <= 3 * allowances(pool, size, threshold) + 4 * reach * (k + 1 + opened)
    most = 3 * spare + 4 * reach * (k + 1 + maximum(opened, 2))
    by.have(
        zeros <= most + far,
        since=[implies(far == 0, decomposed), size == n, zeros <= 1, spare >= 0, reach > 0, k >= 1],
    )
    by.have(
        risk >= 1 - eta - (1 - 2 * eta) * most - (1 - 2 * eta) * far,
        since=[zeros <= most + far, zeros + ones == 1, 2 * eta <= 1],
        opaque=[most, far],
    )
