from fractions import Fraction as F

import pytest

from learnlaws.spec.active.measures import Measure, borders_open, largest_gap, measured
from tests.spec.active.plain import ETA, coded, nearest_areas, ranks_of, risk_of, uneven


@pytest.mark.parametrize(
    ("state", "interior", "borders", "gap", "crowded"),
    [
        ("?101?0??1", [2], [3, 5], 17, 0),
        ("0110?????", [1, 2], [3], 7, 0),
        ("?0??0???1", [], [1, 4], 24, 0),
        ("?0??0??01", [], [1, 4, 7], 24, 1),
    ],
)
def test_each_measure_of_a_state(state, interior, borders, gap, crowded):
    pool = uneven(9)
    areas = nearest_areas([pool[rank] for rank in ranks_of("01", state)])
    assert {measure: measured(measure, pool, coded(state), ETA) for measure in Measure} == {
        Measure.RISK: risk_of(pool, state),
        Measure.INTERIOR_COVERAGE: sum(areas[pool[rank],] for rank in interior),
        Measure.OVER_FOUR_OPEN: crowded,
        Measure.LARGEST_GAP: F(gap, 64),
        Measure.BORDER_COVERAGE: sum(areas[pool[rank],] for rank in borders),
    }


def test_a_number_that_names_no_measure_gives_zero():
    assert [measured(number, uneven(1), (1,), ETA) for number in (-1, len(Measure))] == [0, 0]


def test_a_border_is_next_to_an_open_point():
    assert [rank for rank in range(7) if borders_open(coded("11?0111"), rank)] == [1, 3]


def test_the_largest_gap_leaves_out_the_ends():
    assert largest_gap((F(1, 2), F(3, 4), F(7, 8))) == F(1, 4)
    assert largest_gap((F(1, 2),)) == largest_gap(()) == 0
