import re

import numpy as np
import pytest

from learnlaws.spec.active import interior_points, intervals, open_points, pool
from tests.spec.active.plain import coded, open_ranks, ranks_of, states
from tests.spec.messages import refusal


def test_a_state_reads_alike_from_text_and_from_a_sequence():
    assert pool.read_state("?01") == pool.read_state([None, 0, 1]) == (pool.UNLABELLED, 0, 1)
    assert pool.written(pool.read_state("1?0")) == "1?0"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("0x", "state[1] must be 0, 1 or ?, not 'x'"),
        ([0, -1], "state[1] must be 0, 1 or None, not -1"),
        (["?"], "state[0] must be 0, 1 or None, not '?'"),
        (np.eye(2), "state[0] must be 0, 1 or None, not array([1., 0.])"),
        (7, "state must be a string or a sequence, not 7"),
        (np.array(1), "state must be a string or a sequence, not array(1)"),
    ],
)
def test_a_wrong_state_is_refused(state, message):
    assert refusal(pool.read_state, state) == message


def test_a_state_has_no_other_entries():
    assert pool.is_state((-1, 0, 1))
    assert not any(map(pool.is_state, [(2, 0), (0, 2), (-2, 0)]))


def test_a_rank_off_the_pool_is_neither_labelled_nor_unlabelled():
    state, ranks = coded("?01?"), range(-2, 6)
    assert [rank for rank in ranks if pool.is_labelled(state, rank)] == [1, 2]
    assert [rank for rank in ranks if pool.is_unlabelled(state, rank)] == [0, 3]


def test_labelling_changes_one_rank():
    assert pool.labelling(coded("1??"), 1, 0) == coded("10?")


def test_a_majority_is_more_than_half():
    assert [pool.majority(k) for k in range(1, 7)] == [1, 2, 2, 3, 3, 4]


def test_a_point_is_open_for_one_neighbour_when_it_is_next_to_a_zero():
    for state in states(0, 1, 4):
        wanted = [match.start() for match in re.finditer(r"(?<=0)\?|\?(?=0)", state)]
        assert [rank for rank in range(-1, 5) if pool.is_open(coded(state), rank)] == wanted
        assert list(open_points(state)) == wanted
        assert pool.open_count(coded(state)) == len(wanted)


@pytest.mark.parametrize("k", [2, 4])
def test_a_point_is_open_until_a_majority_of_ones_seals_each_labelled_side(k):
    for state in [*states(4), "?1110?", "?0111?", "0?111?1"]:
        assert list(open_points(state, k)) == open_ranks(state, k)
        assert pool.open_count_for(coded(state), k) == len(open_ranks(state, k))


def test_a_huge_k_is_answered_at_once_and_nothing_seals():
    assert open_points("?11111", 10**30) == (0,)
    assert open_points("?11111", 9) == ()
    assert open_points("", 10**30) == ()


def test_a_huge_k_is_cut_to_one_whose_run_overhangs_the_pool_on_both_sides():
    assert [pool.within_pool(k, "???") for k in (7, 10**30)] == [7, 8]
    assert pool.majority(8) == 1 + 3 + 1


def test_k_must_be_a_count():
    assert refusal(open_points, "0?", 0) == "k must be at least 1, not 0"


def test_interior_points_and_intervals():
    for state in [*states(0, 3), "0101", "01?110?1", "?0110?"]:
        runs = [range(*match.span()) for match in re.finditer("[01]+", state)]
        assert list(intervals(state)) == runs
        assert list(interior_points(state)) == [rank for run in runs for rank in run[1:-1]]
        assert [rank for run in intervals(state) for rank in run] == ranks_of("01", state)
