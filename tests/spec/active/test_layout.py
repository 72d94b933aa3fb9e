"""Spacings, and the places of the labelled points."""

from fractions import Fraction as F
from itertools import product

from learnlaws.spec.active import gaps, layout
from tests.spec.active.plain import clearance, coded, grid, ranks_of, states, uneven

POOL = (F(1, 8), F(1, 2), F(3, 4))


def test_the_spacings_reach_both_ends():
    assert [gaps.spacing(POOL, rank) for rank in range(4)] == [F(1, 8), F(3, 8), F(1, 4), F(1, 4)]
    assert [gaps.position(POOL, rank) for rank in (-2, -1, 3, 4)] == [0, 0, 1, 1]


def test_overshoot_adds_up_what_each_spacing_has_above_the_threshold():
    assert layout.total_overshoot(POOL, F(3, 16)) == F(3 + 1 + 1, 16)
    assert layout.total_overshoot(POOL, 0) == 1
    assert layout.total_overshoot(POOL, -1) == 1 + 4


def test_places_number_the_labelled_points_and_the_ends_stand_in_beyond_them():
    for state in states(0, 3):
        ranks, labels = ranks_of("01", state), coded(state)
        assert gaps.labelled_count(labels) == len(ranks)
        assert gaps.unlabelled_count(labels) == state.count("?")
        assert layout.labelled_ranks(labels) == tuple(ranks)
        places, wanted = range(-2, len(ranks) + 2), [-1, -1, *ranks, len(state), len(state)]
        assert [gaps.rank_at(labels, place) for place in places] == wanted
        assert [layout.rank_of(labels, ranks, place) for place in places] == wanted


def test_the_rank_at_each_place_is_that_of_a_labelled_point_in_order():
    for state in ["01", "?0?", "1??01?"]:
        ranks = ranks_of("01", state)
        assert [gaps.rank_at(coded(state), place) for place in range(len(ranks))] == ranks


def test_only_the_labelled_ranks_in_order_list_them():
    lists = [ranks for size in range(4) for ranks in product(range(3), repeat=size)]
    for state in ("???", "1??", "??0", "0?1", "?01", "011"):
        right = [list(ranks) for ranks in lists if layout.lists_the_labelled(coded(state), ranks)]
        assert right == [ranks_of("01", state)]


def test_points_and_labels_are_read_at_the_ranks():
    assert layout.points_at(POOL, (0, 2)) == (F(1, 8), F(3, 4))
    assert layout.labels_at(coded("1?0"), (0, 2)) == (1, 0)


def test_a_point_is_far_up_to_its_distance_from_the_labelled_ones():
    for pool, state in product((grid(4), uneven(4)), ("1???", "???0", "?1?0", "0101")):
        clear, labels, hair = [clearance(pool, state, r) for r in range(4)], coded(state), F(1, 999)
        for rank, reach in enumerate(clear):
            assert layout.is_far(pool, labels, rank, reach)
            assert not layout.is_far(pool, labels, rank, reach + hair)
        assert layout.has_far_point(pool, labels, max(clear))
        assert not layout.has_far_point(pool, labels, max(clear) + hair)
