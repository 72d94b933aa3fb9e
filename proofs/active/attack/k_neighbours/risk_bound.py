"""The finite core of Theorem 5.12: a bound on the expected risk of k-NN, on any one pool."""

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.k_neighbours.drift import (
    after_each_outcome,
    budget,
    budgets_add_up,
    budgets_are_not_negative,
    tail_bound,
    the_bound_steps_back,
    the_tail_bound_is_monotone,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    a_query_keeps_the_streak,
    most_rise,
    next_streak,
    potential,
    streaks_are_short,
)
from learnlaws.proofs.active.attack.k_neighbours.progress import (
    far_points_keep_the_potential_falling,
    sure_risk,
    tasks,
    the_risk_is_nearly_the_worst,
)
from learnlaws.proofs.active.attack.k_neighbours.returns import RUN, is_under_way
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import risk_averages_the_next_step
from learnlaws.proofs.active.attack.states.cells import (
    a_far_query_fills_a_cell,
    are_cells,
    empty_cells_are_few,
)
from learnlaws.proofs.active.attack.steps.averaging import have_for_each_query
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.active.attack.steps.standing import random_steps, random_steps_count_down
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    IntSeries,
    Real,
    Reals,
    Series,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.k_run_means import after_a_query, averaged, final_risk
from learnlaws.spec.active.layout import has_far_point
from learnlaws.spec.active.pool import labelling, open_count_for
from learnlaws.spec.active.run_means import chosen
from learnlaws.spec.logic import Value, all_of, indicator, maximum


def most_open(state: Ints, k: Int, to_come: Real) -> Value:
    """A bound on the mean number of open points at the end: only random steps take it past 2."""
    return maximum(open_count_for(state, k), 2) + 2 * to_come


@claim(
    "active/thm-5.12/from-any-state",
    "From any state of a run, the expected final risk is at least what the decomposition ensures, "
    "less the drift's bound on the chance that some point is still far.",
    evidence=[
        guarded(
            RUN | {"k": 1, "cell": abs, "cells": 4, "reach": 1, "threshold": 0, "streak": 0},
            without("in_cells"),
            {"reach": -1},
            decreasing=lambda step, n: n - step,
            unfoldings=0,
            effort=5,
        )
    ],
)
def the_final_risk_is_bounded(
    pool: Reals,
    state: Ints,
    step: Int,
    n: Int,
    eta: Real,
    p: Series,
    k: Int,
    cell: IntSeries,
    cells: Int,
    reach: Real,
    threshold: Real,
    streak: Int,
) -> Theorem:
    def sure(at: Ints, to_come: Real) -> Value:
        return sure_risk(pool, n, eta, k, reach, threshold, most_open(at, k, to_come))

    def funds(at: Ints, streak: Int, to_come: Real) -> Value:
        return budget(potential(tasks(at, k, cell, cells), eta, k, streak), eta, k, to_come)

    def is_far(at: Ints) -> Value:
        return indicator(has_far_point(pool, at, reach))

    all_to_come, scale = random_steps(p, step, n), 1 - 2 * eta
    still_far = tail_bound(is_far(state), funds(state, streak, all_to_come), n - step)
    least = sure(state, all_to_come) - scale * still_far
    by = yield given(
        a_run=all_of(is_under_way(pool, state, step, n, eta, p, k), labelled_count(state) == step),
        sizes=all_of(2 * eta <= 1, k <= n, threshold >= 0),
        in_cells=are_cells(pool, cell, cells, reach),
        a_streak=has_streak(state, k, streak),
    ).then(lambda: final_risk(pool, state, step, n, eta, p, k) >= least)

    def is_funded(at: Ints, streak: Int, to_come: Real) -> None:
        by.use(streaks_are_short, at, k, streak)
        by.use(empty_cells_are_few, at)
        by.use(budgets_are_not_negative, eta, k, tasks(at, k, cell, cells), streak, to_come)

    later, chance, drop = random_steps(p, step + 1, n), p(step + 1), scale * 8 * reach
    active, now = chosen(pool, state, k), potential(tasks(state, k, cell, cells), eta, k, streak)
    value = after_a_query(final_risk, pool, state, step, n, eta, p, k)
    level, funded = sure(state, later), funds(state, streak, later)
    rest = k, streak, level, drop, scale, is_far(state), funded, n - step

    def any_query(random: int, rank: Int, answer: Int) -> None:
        after, query = labelling(state, rank, answer), (random, rank, answer)
        carried = next_streak(state, k, streak, *query)
        by.use(a_query_keeps_the_streak, pool, state, k, streak, *query)
        by.use(a_query_labels_one_point, state, rank, answer)
        by.use(a_far_query_fills_a_cell, rank=rank, answer=answer)
        by.use(far_points_keep_the_potential_falling, random=random, rank=rank, answer=answer)
        is_funded(after, carried, later)
        large = funded + most_rise(eta, k, streak, random, answer)
        small = funds(after, carried, later)
        by.use(the_tail_bound_is_monotone, is_far(after), small, is_far(state), large, n - step - 1)
        grows = most_open(after, k, later) <= most_open(state, k, later) + 2 * random
        less = tail_bound(is_far(after), small, n - step - 1)
        more = tail_bound(is_far(state), large, n - step - 1)
        by.have(
            sure(after, later) - scale * less >= level - random * drop - scale * more,
            since=[grows, less <= more, reach > 0, scale >= 0],
            opaque=[less, more, most_open(after, k, later), most_open(state, k, later)],
        )
        by.induction(state=after, step=step + 1, streak=carried)

    by.use(random_steps_count_down)
    is_funded(state, streak, all_to_come)
    with by.have_if(step < n, averaged(final_risk, pool, state, step, n, eta, p, k) >= least):
        by.use(choice_is_allowed)
        have_for_each_query(by, state, active, after_each_outcome(value, eta, *rest), any_query)
        by.use(the_bound_steps_back, state, active, eta, chance, value, *rest)
        by.use(budgets_add_up, now, eta, k, later, chance, all_to_come)
        summed = all_to_come == later + chance
        by.have(sure(state, all_to_come) == level - drop * chance, since=[summed])
    by.use(the_risk_is_nearly_the_worst)
    by.use(risk_averages_the_next_step)
