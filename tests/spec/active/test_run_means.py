"""Means over the rest of a run, against a sum over every path."""

from fractions import Fraction as F

import pytest

from learnlaws.spec.active import k_run_means, run_means
from learnlaws.spec.active.measures import Measure
from tests.spec.active.plain import (
    ETA,
    attacked_ranks,
    coded,
    falling,
    grid,
    mean_over_paths,
    open_ranks,
    risk_of,
    uneven,
)


def run(state, step, n):
    return uneven(len(state)), coded(state), step, n, ETA, falling


def test_a_run_needs_a_state_of_its_pool_with_points_to_spare():
    assert run_means.blank(3) == coded("???")
    assert run_means.can_run(grid(3), coded("?1?"), 2)
    assert not run_means.can_run(grid(3), coded("?1?"), 3)
    assert not run_means.can_run(grid(3)[::-1], coded("?1?"), 2)
    assert not run_means.can_run(grid(3), (-1, 2, -1), 2)
    assert not run_means.can_run(grid(4), coded("?1?"), 2)


@pytest.mark.parametrize(("state", "k"), [("?1?", 1), ("1??", 1), ("1??", 3), ("1?1", 1)])
def test_the_chosen_rank_is_algorithm_2(state, k):
    assert run_means.chosen(grid(3), coded(state), k) == min(attacked_ranks(grid(3), state, k))


def test_the_chosen_rank_is_for_one_neighbour_by_default():
    assert run_means.chosen(grid(3), coded("1??")) == 2


def test_a_step_mixes_the_active_rank_with_a_uniform_one():
    mean = run_means.one_step(coded("?1??"), 3, ETA, F(1, 5), lambda rank, label: rank + 8 * label)
    assert mean == F(4, 5) * 3 + F(1, 5) * F(0 + 2 + 3, 3) + 8 * ETA


@pytest.mark.parametrize(("state", "step", "n"), [("1???", 1, 3), ("1?0", 2, 2), ("1??", 1, 3)])
def test_the_mean_at_the_end_is_over_every_path(state, step, n):
    pool = uneven(len(state))
    wanted = mean_over_paths(lambda path: risk_of(pool, path[-1]), pool, state, step, n)
    assert run_means.expected_at_end(Measure.RISK, *run(state, step, n)) == wanted


def final_risk(pool, path, k):
    return risk_of(pool, path[-1], k)


def chance_of_return(pool, path, k):
    return any(not open_ranks(state, k) for state in path)


def chance_of_calm(pool, path, k):
    return len(open_ranks(path[-1], k)) <= 6


RUNS = [
    (final_risk, "1??0?", 1, 2, 3),
    (final_risk, "1??", 1, 3, 1),
    (final_risk, "1?0", 2, 2, 1),
    (chance_of_return, "1???", 1, 3, 3),
    (chance_of_return, "0??", 1, 3, 1),
    (chance_of_return, "1??", 1, 2, 1),
    (chance_of_return, "0??", 2, 2, 1),
    (chance_of_calm, "0??", 1, 3, 1),
]


@pytest.mark.parametrize(("value", "state", "step", "n", "k"), RUNS)
def test_each_quantity_is_a_mean_over_every_path(value, state, step, n, k):
    pool = uneven(len(state))
    wanted = mean_over_paths(lambda path: value(pool, path, k), pool, state, step, n, k)
    assert getattr(k_run_means, value.__name__)(*run(state, step, n), k) == wanted


def test_calm_is_at_most_six_open_points():
    def calm(state, step):
        return k_run_means.chance_of_calm(grid(len(state)), coded(state), step, 4, ETA, falling, 1)

    assert (calm("?0??0??0?", 4), calm("?0??0??0??0", 4)) == (1, 0)
    # Of the 8 unlabelled points, a random 0 at either of the last two opens a seventh.
    assert calm("?0??0??0???", 3) == 1 - falling(4) * F(2, 8) * (1 - ETA)
