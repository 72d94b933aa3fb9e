from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.active import areas, coverage, k_coverage, risk
from tests.spec.active.plain import ETA, area_of_ones, coded, grid, nearest_areas, risk_of, uneven
from tests.spec.messages import refusal


def test_a_pool_increases_within_the_unit_interval():
    half = F(1, 2)
    assert all(map(areas.is_pool, [(), (0,), (0, half, 1)]))
    assert not any(map(areas.is_pool, [(-half,), (0, 1 + half), (half, half), (0, 1, half)]))


def test_coverage_follows_the_order_given():
    assert coverage([F(1, 2), F(1, 4)]) == (F(5, 8), F(3, 8))
    assert coverage([0.25]) == (1,)
    assert coverage([]) == ()


@pytest.mark.parametrize("k", [1, 2, 3, 5])
def test_k_coverage_is_where_k_points_are_the_nearest(k):
    for points in (uneven(5), grid(5)):
        covered = k_coverage(points[::-1], k)
        assert covered == nearest_areas(points, k)
        assert list(covered) == sorted(covered)
        assert {type(area) for area in covered.values()} == {F}


def test_a_window_off_the_points_covers_nothing():
    assert [areas.covered(uneven(3), window) for window in (-1, 3)] == [0, 0]


@pytest.mark.parametrize("k", [1, 2, 3])
def test_risk_is_the_noise_and_more_for_the_area_that_predicts_one(k):
    points = uneven(4)
    for state in map("".join, product("01", repeat=4)):
        assert areas.area_predicted_one(points, coded(state), k) == area_of_ones(points, state, k)
        assert risk(points[::-1], coded(state)[::-1], ETA, k) == risk_of(points, state, k)


def test_one_neighbour_is_the_default():
    points, labels = (F(1, 4), F(1, 2)), (1, 0)
    assert areas.covered(points, 0) == areas.area_predicted_one(points, labels) == F(3, 8)
    assert risk(points, labels, ETA) == areas.error_probability(points, labels, ETA) == F(7, 16)


def test_a_window_is_flagged_for_the_answer_that_it_predicts_and_not_for_the_other():
    for answer, flags in [(0, [0, 1]), (1, [1, 0])]:
        assert list(map(areas.predicts((1, 0), 1, answer), (0, 1))) == flags


def test_a_tied_vote_predicts_zero():
    assert risk([F(1, 4), F(1, 2)], [0, 1], F(1, 5), k=2) == F(1, 5)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (coverage, ([0.5, 0.5],), "points must be distinct, but 0.5 is repeated"),
        (k_coverage, ([2], 1), "points[0] must lie in [0, 1], not 2"),
        (k_coverage, ([0.5], 2), "k must be at most the 1 labelled points, not 2"),
        (risk, (0.5, [1], 0.25), "points must be a sequence, not 0.5"),
        (risk, ([0.5], 1, 0.25), "labels must be a sequence, not 1"),
        (risk, ([0.5], [], 0.25), "labels must number 1, as the points do, not 0"),
        (risk, ([0.5], [2], 0.25), "labels[0] must be 0 or 1, not 2"),
        (risk, ([0.5], [1], -1), "eta must lie in [0, 1], not -1"),
        (risk, ([], [], 0.25), "k must be at most the 0 labelled points, not 1"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    assert refusal(function, *arguments) == message
