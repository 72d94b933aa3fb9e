from fractions import Fraction as F
from itertools import product

from learnlaws.spec.learners.histogram import Cells, cell_index, histogram_weight, is_nullified
from learnlaws.spec.learners.metrics import TrainingPoints
from tests.spec.messages import assert_refusals


def test_a_cell_holds_its_left_edge_and_not_its_right():
    assert [cell_index(x, 2) for x in (-3, -2, -1, 0, 1, 2)] == [-2, -1, -1, 0, 0, 1]


def test_a_row_has_weight_if_it_shares_the_cell_on_every_axis():
    points = [(1, 3), (2, 3), (1, 4), (3, 1)]
    assert [histogram_weight((0, 2), point, 2) for point in points] == [1, 0, 0, 0]


def test_cells_hold_the_rows_with_histogram_weight():
    X, h = list(product((-1, 0, 1, F(3, 2)), repeat=2)), F(3, 2)
    cells = Cells(TrainingPoints(X), h)
    for query in [(0, 0), (-1, 2), (2, 1), (9, 9)]:
        inside = {row: 1 for row, x in enumerate(X) if histogram_weight(query, x, h)}
        assert cells.neighbourhood(query).sure == inside


def test_a_float_width_means_its_binary_value():
    """0.1 is a little above a tenth, so 0.5 lies in the fifth cell and not the sixth."""
    assert Cells(TrainingPoints([0.45, 0.55]), 0.1).neighbourhood(0.5).sure == {0: 1}


def test_rows_keep_their_sample_weights():
    assert Cells(TrainingPoints([0, 0, 1], [3, 0, 0.5]), 2).neighbourhood(1).sure == {0: 3, 2: 0.5}


def test_a_row_is_nullified_by_another_within_the_radius():
    points = [(0, 0), (3, 4), (9, 9)]
    assert [is_nullified(points, row, 5) for row in range(3)] == [True, True, False]
    assert not any(is_nullified(points, row, 4) for row in range(3))


def test_nullified_rows_have_no_weight_and_deleted_rows_nullify_nothing():
    points = TrainingPoints([0, 0, 2, 3, 7, 8], [0, 1, 1, 1, 1, 1])
    assert Cells(points, 8, nullify=1).neighbourhood(0).sure == {1: 1}
    assert Cells(TrainingPoints([0, 0, 1]), 8, nullify=0).neighbourhood(0).sure == {2: 1}


def test_a_wrong_call_names_its_cause():
    points = TrainingPoints([0])
    assert_refusals(
        [
            ("h must be above 0, not 0", lambda: Cells(points, 0)),
            ("nullify must not be negative, not -1", lambda: Cells(points, 1, nullify=-1)),
        ]
    )
