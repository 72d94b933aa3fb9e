from fractions import Fraction
from itertools import groupby, pairwise

import pytest

from learnlaws.spec.generators import draws, pools, states
from learnlaws.support.isolation import examples
from tests.spec.messages import refusal


def some(strategy, cases=40):
    return list(examples(strategy, seed=0, cases=cases))


def test_states_have_the_sizes_asked_for_and_every_symbol():
    assert set(map(len, some(states(min_size=2, max_size=3), 15))) == {2, 3}
    assert set("".join(some(states(min_size=9, max_size=9), 15))) == set("?01")


def test_states_run_from_empty_to_24_points_with_long_runs_of_each_symbol():
    drawn = some(states(), 60)
    assert (min(map(len, drawn)), max(map(len, drawn))) == (0, 24)
    runs = [(symbol, len(list(run))) for state in drawn for symbol, run in groupby(state)]
    assert {symbol for symbol, length in runs if length >= 6} == set("?01")


def test_pools_are_increasing_floats_of_the_unit_interval():
    drawn = some(pools(min_size=2, max_size=3))
    assert set(map(len, drawn)) == {2, 3}
    assert all(a < b for pool in drawn for a, b in pairwise(pool))
    points = {x for pool in drawn for x in pool}
    assert (min(points), max(points)) == (0, 1)
    assert all(type(x) is Fraction and x == float(x) for x in points)


def test_pools_lie_on_two_coarse_grids_and_a_fine_one():
    """Three points fit on quarters."""
    grids = {max(x.denominator for x in pool) for pool in some(pools(min_size=3, max_size=3))}
    assert {4, 16, 2**20} <= grids


def test_a_pool_has_1_to_24_points_by_default():
    assert min(map(len, some(pools(max_size=1), 10))) == 1
    assert list(map(len, some(pools(min_size=24), 2))) == [24, 24]
    assert refusal(pools, min_size=25) == "max_size must be at least 25, not 24"
    assert refusal(states, min_size=25) == "max_size must be at least 25, not 24"


def test_draws_pick_among_the_points_still_unlabelled():
    runs = some(draws(2), 25)
    assert set(map(len, runs)) == {0, 1, 2}
    for step, picks in enumerate([{0, 1}, {0}]):
        fields = zip(*(run[step] for run in runs if run[step:]), strict=True)
        assert list(map(set, fields)) == [{0, 1}, picks, {0, 1}]
    assert set(map(len, some(draws(3, min_size=3), 5))) == {3}


@pytest.mark.parametrize("strategy", [states, pools])
def test_wrong_sizes_are_refused(strategy):
    assert refusal(strategy, min_size=1001) == "min_size must be at most 1,000, not 1001"
    assert refusal(strategy, max_size=1001) == "max_size must be at most 1,000, not 1001"


def test_wrong_numbers_of_draws_are_refused():
    assert refusal(draws, 1001) == "pool_size must be at most 1,000, not 1001"
    assert refusal(draws, 2, min_size=3) == "min_size must be at most 2, not 3"
