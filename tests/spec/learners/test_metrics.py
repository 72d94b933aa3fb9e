import math
from fractions import Fraction as F
from types import SimpleNamespace

from learnlaws.spec.enclosure import DIGITS
from learnlaws.spec.learners.metrics import (
    TrainingPoints,
    distance,
    gauge,
    in_ball,
    order,
    read_point,
    read_points,
    root,
)
from tests.spec.messages import assert_refusals

METRICS = ("euclidean", "manhattan", "chebyshev", 3)


class ArrayOfNoDimensions:
    ndim = 0

    def item(self):
        return 0.5

    def __iter__(self):
        raise TypeError

    def __repr__(self):
        return "array(0.5)"


def test_a_metric_is_a_name_or_minkowskis_p():
    metrics = ("manhattan", "euclidean", "chebyshev", 1, 3.0, 64, math.inf)
    assert list(map(order, metrics)) == [1, 2, None, 1, 3, 64, None]


def test_the_gauge_and_the_distance_of_a_3_4_5_triangle():
    a, b = (5, 1), (1, 4)
    assert (gauge(a, b), distance(a, b)) == (25, 5)
    assert [gauge(a, b, metric) for metric in METRICS] == [25, 7, 4, 64 + 27]
    assert [distance(a, b, metric) for metric in METRICS[:3]] == [5, 7, 4]
    assert distance((3, 4, 5), (0, 0, 0), 3) == 6
    assert gauge(a, a, "chebyshev") == 0


def test_a_ball_is_closed():
    a, b, bit = (5, 1), (1, 4), F(1, 100)
    assert (in_ball(a, b, 5), in_ball(a, b, 5 - bit)) == (True, False)
    for metric, r in [("manhattan", 7), ("chebyshev", 4)]:
        assert (in_ball(a, b, r, metric), in_ball(a, b, r - bit, metric)) == (True, False)


def test_a_rational_root_is_exact():
    for number in (F(0), F(1), F(2), F(2, 3), F(7), F(255, 256), F(10**20 + 1, 3)):
        for degree in (1, 2, 3, 4, 7):
            found = root(number**degree, degree)
            assert (found, type(found)) == (number, F)


def test_an_irrational_root_has_four_bits_for_each_digit_however_small_it_is():
    for number, degree, leading_zeros in [
        (F(2), 2, 0),
        (F(26), 3, 0),
        (F(3, 2), 5, 0),
        (F(10**30 + 1), 3, 0),
        (F(2, 2**200), 2, 99),
    ]:
        bounds = root(number, degree)
        assert bounds.lower**degree < number < bounds.upper**degree
        assert bounds.width == F(1, 2 ** (4 * DIGITS + leading_zeros))


def test_a_bare_number_is_a_point_on_the_line():
    assert read_point("x", 0.5) == read_point("x", ArrayOfNoDimensions(), 1) == (F(1, 2),)
    assert read_points("X", [1, [0.5]]) == ((1,), (F(1, 2),))


def test_a_data_frame_gives_its_rows():
    assert read_points("X", SimpleNamespace(to_numpy=lambda: [[1, 2]])) == ((1, 2),)


def test_whole_number_distances_are_the_gauge():
    X = [(F(1, 2), -2), (0, F(3, 4)), (F(1, 3), 1), (2, 2)]
    for query in [(0, 0), (F(1, 3), 1), (F(-1, 5), F(3, 2))]:
        for metric in METRICS:
            distances = TrainingPoints(X).distances(query, metric)
            assert {type(key) for key in distances.keys.values()} == {int}
            for row, x in enumerate(X):
                assert distances.keys[row] * distances.unit == gauge(x, query, metric)
            for r in (0, F(3, 4), 1, F(5, 2)):
                inside = [row for row, x in enumerate(X) if in_ball(x, query, r, metric)]
                assert distances.within(r) == inside


def test_distances_are_euclidean_by_default():
    assert TrainingPoints([(1.5, 2)]).distances((0, 0)).length(0) == F(5, 2)


def test_an_open_ball_leaves_out_its_edge():
    distances = TrainingPoints([0, 1, 2, 3]).distances(0, "manhattan")
    assert distances.within(2) == [0, 1, 2]
    assert distances.within(2, closed=False) == [0, 1]
    assert distances.within(F(5, 2), closed=False) == [0, 1, 2]


def test_a_row_of_weight_zero_is_deleted():
    points = TrainingPoints([5, 6, 7], [0.5, 0, 2])
    distances = points.distances(5)
    assert (len(points), distances.masses) == (3, {0: F(1, 2), 2: 2})
    assert distances.keys == {0: 0, 2: 4}
    assert TrainingPoints([5, 6]).masses == {0: 1, 1: 1}


def test_no_points_have_no_distances():
    assert TrainingPoints([]).distances((1, 2)).keys == {}


def test_a_wrong_call_names_its_cause():
    assert_refusals(
        [
            ("metric must be at least 1, not 0", lambda: order(0)),
            ("metric must be at most 64, not 65", lambda: order(65)),
            ("metric must be a whole number, not 1.5", lambda: order(1.5)),
            (
                "metric must be euclidean, manhattan, chebyshev or a whole p, not 'cosine'",
                lambda: order("cosine"),
            ),
            ("x has no coordinates", lambda: read_point("x", [])),
            ("x must be a number, not '12'", lambda: read_point("x", "12")),
            ("x must be a number, not b'12'", lambda: read_point("x", b"12")),
            ("x must be a number, not {0: 5}", lambda: read_point("x", {0: 5})),
            ("points must be a sequence of points, not 3", lambda: TrainingPoints(3)),
            (
                "points must be a sequence of points, not array(0.5)",
                lambda: TrainingPoints(ArrayOfNoDimensions()),
            ),
            ("points[1] has 1 coordinates, not 2", lambda: TrainingPoints([(0, 1), (2,)])),
            ("points[0] must be finite, not inf", lambda: TrainingPoints([math.inf])),
            ("sample_weight has 2 values for 1 points", lambda: TrainingPoints([0], [1, 1])),
            ("sample_weight must be a sequence, not 1", lambda: TrainingPoints([0], 1)),
            ("sample_weight[0] must not be negative, not -1", lambda: TrainingPoints([0], [-1])),
            ("query has 2 coordinates, not 1", lambda: TrainingPoints([0]).distances((0, 1))),
        ]
    )


def test_cosine_distances_depend_on_the_angle_alone():
    points = TrainingPoints([(2, 2), (0.5, 0.5), (1, -1), (-3, -3), (1, 0), (0, 7)])
    distances = points.distances((1, 1), "cosine")
    assert [distances.length(row) for row in range(4)] == [0, 0, 1, 2]
    assert distances.keys[4] == distances.keys[5]
    assert abs((1 - distances.length(4)) ** 2 - 0.5) < 1e-30


def test_the_origin_has_no_cosine_distance():
    points = TrainingPoints([(1, 0), (0, 0)])
    for name, query in (("points[1]", (1, 1)), ("query", (0, 0))):
        message = f"{name} is the origin, which has no cosine distance"
        assert_refusals([(message, lambda query=query: points.distances(query, "cosine"))])


def test_rounding_ties_a_distance_with_the_next_below_it_within_the_margin():
    distances = TrainingPoints([0.5, 5, 5.5, 6, 7, 7]).distances(0, "manhattan")
    blurred = distances.blurred(F(1, 2))
    assert [blurred.length(row) for row in range(6)] == [0, 5, 5, 5, 7, 7]
    assert distances.blurred(F(2, 5)) == distances
