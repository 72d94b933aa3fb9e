"""What one query does to each quantity in the bound on k-NN's risk.

While some point is far, the adversary has *tasks*: each open point is one, and each empty cell is
three, since the query that fills it may open two points.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import (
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
    Real,
    Reals,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_is_non_negative
from learnlaws.spec.active.areas import area_where, predicts
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.k_run_means import risk_in
from learnlaws.spec.active.layout import (
    has_far_point,
    labelled_ranks,
    labels_at,
    overshoot,
    points_at,
    total_overshoot,
)
from learnlaws.spec.active.pool import labelling, open_count_for
from learnlaws.spec.active.run_means import can_run
from learnlaws.spec.logic import Value, all_of, between, implies, indicator, length, maximum


def tasks(state: Ints, k: Int, cell: IntSeries, cells: Int) -> Value:
    return open_count_for(state, k) + 3 * empty_cells(state, cell, cells)


@claim(
    "active/thm-5.12/progress",
    "While some point is far, open points and empty cells together obey the potential's drift.",
    evidence=[Smt(without("a_query"), unfoldings=0)],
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
) -> Theorem:
    after = labelling(state, rank, answer)
    carried = next_streak(state, k, streak, random, rank, answer)
    now = potential(tasks(state, k, cell, cells), eta, k, streak)
    then = potential(tasks(after, k, cell, cells), eta, k, carried)
    by = yield given(
        noise=is_noise(eta),
        in_cells=all_of(are_cells(pool, cell, cells, reach), length(pool) == length(state)),
        a_query=is_query(pool, state, k, random, rank, answer),
        a_streak=has_streak(state, k, streak),
        some_far=has_far_point(pool, state, reach),
    ).then(then <= now + most_rise(eta, k, streak, random, answer))

    before, left = (tasks(each, k, cell, cells) for each in (state, after))
    by.use(the_count_detects_open_points)
    by.use(streaks_are_short)
    by.use(a_query_keeps_the_streak)
    by.use(the_furthest_point_is_far)
    by.use(a_far_query_fills_a_cell)
    by.use(the_potential_rises_little, tasks=before, left=left, carried=carried)


def sure_risk(
    pool: Reals, n: Int, eta: Real, k: Int, reach: Real, threshold: Real, opened: Real
) -> Value:
    """What the risk reaches if no point is far, and at most so many are open."""
    zeros = 3 * allowances(pool, n, threshold) + 4 * reach * (k + 1 + opened)
    return 1 - eta - (1 - 2 * eta) * zeros


FULL = {"pool": grid(2), "state": (0, 0), "n": 2, "eta": Fraction(1, 3), "k": 1, "threshold": 0}


@claim(
    "active/thm-5.12/final-state",
    "Unless some point is far, k-NN's risk is at least 1 − η less the decomposition's bound.",
    evidence=[guarded(FULL | {"reach": 1}, without("sizes"), {"reach": -1}, unfoldings=0)],
)
def the_risk_is_nearly_the_worst(
    pool: Reals, state: Ints, n: Int, eta: Real, k: Int, reach: Real, threshold: Real
) -> Theorem:
    sure = sure_risk(pool, n, eta, k, reach, threshold, maximum(open_count_for(state, k), 2))
    far = indicator(has_far_point(pool, state, reach))
    by = yield given(
        a_state=all_of(can_run(pool, state, 0), labelled_count(state) == n),
        sizes=all_of(2 * eta <= 1, between(1, k, n), reach > 0),
        a_threshold=threshold >= 0,
    ).then(risk_in(pool, state, eta, k) >= sure - (1 - 2 * eta) * far)

    ranks = labelled_ranks(state)
    points, labels = points_at(pool, ranks), labels_at(state, ranks)
    groups = predicts(labels, k, 0), predicts(labels, k, 1)
    zeros, ones = (area_where(points, k, group) for group in groups)
    by.use(the_training_set_is_listed)
    by.use(labelled_points_increase, ranks=ranks)
    by.use(two_groups_cover_everything, points, k, *groups)
    by.use(areas_are_fractions, points, flag=groups[0])
    decomposed = by.use(zeros_cover_little, ranks=ranks)
    by.use(sum_is_non_negative, 0, length(pool) + 1, overshoot(pool, threshold))
    opened = open_count_for(state, k)
    risk, spare = risk_in(pool, state, eta, k), allowances(pool, n, threshold)
    by.have(spare >= 0, since=[total_overshoot(pool, threshold) >= 0, n >= 0, threshold >= 0])
    size = length(ranks)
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
