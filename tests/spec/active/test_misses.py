from fractions import Fraction as F

import pytest

from learnlaws.spec.active.areas import area_predicted_one
from learnlaws.spec.active.misses import Miss, clear_area, expected_miss, missed
from tests.spec.active.plain import ETA, coded, falling, mean_over_paths, uneven

POINTS, LABELS = (F(1, 8), F(1, 2), F(9, 16), F(7, 8)), (1, 1, 0, 1)


@pytest.mark.parametrize(
    ("margin", "area"),
    [(F(1, 16), F(20, 32)), (F(1, 8), F(11, 32)), (F(5, 16), 0), (F(3, 10), F(1, 80))],
)
def test_the_clear_area_drops_strips_and_points_with_a_close_neighbour(margin, area):
    assert clear_area(POINTS, LABELS, margin) == area


def test_with_no_margin_the_clear_area_is_that_predicted_one():
    assert clear_area(POINTS, LABELS, 0) == area_predicted_one(POINTS, LABELS) == F(26, 32)


@pytest.mark.parametrize(
    ("miss", "level", "value"),
    [
        (Miss.WIDE_GAP, F(9, 16), 1),
        (Miss.WIDE_GAP, F(10, 16), 0),
        (Miss.WIDE_BORDERS, F(6, 16), 1),
        (Miss.WIDE_BORDERS, F(7, 16), 0),
        (Miss.UNCLEAR_AREA, 0, F(17, 32)),
        (Miss.UNCLEAR_AREA, F(1, 16), F(21, 32)),
    ],
)
def test_each_miss_of_one_state(miss, level, value):
    pool = [F(x, 16) for x in (1, 2, 4, 6, 8, 14)]
    assert missed(miss, level, pool, coded("101??0")) == value


@pytest.mark.parametrize("miss", Miss)
def test_the_mean_miss_is_over_every_path(miss):
    pool, level = uneven(5), F(1, 10)

    def at_the_end(path):
        return missed(miss, level, pool, coded(path[-1]))

    wanted = mean_over_paths(at_the_end, pool, "?1???", 1, 3)
    assert 0 < expected_miss(miss, level, pool, coded("?1???"), 1, 3, ETA, falling) == wanted < 1
