from fractions import Fraction as F

import numpy as np

from learnlaws.spec.active.conditions.weights import (
    from_pairwise,
    histogram,
    kernel,
    nearest,
    nullifying,
    read_weights,
    weights_at,
)
from learnlaws.spec.enclosure import Enclosure
from tests.spec.messages import refusal


def line(*places):
    return [(F(place),) for place in places]


def at_0(weights, *places):
    return weights_at(weights, (F(0),), line(*places))


def giving(values):
    return lambda x, points: values


def test_nearest_neighbours_share_equally_and_ties_go_to_the_earliest():
    assert at_0(nearest(2), 3, -2, 2, 1) == [0, F(1, 2), 0, F(1, 2)]
    assert at_0(nearest("n - 1"), 3, 2, 1, 4) == [F(1, 3), F(1, 3), F(1, 3), 0]


def test_the_histogram_weighs_the_querys_cell():
    assert at_0(from_pairwise(histogram("8/n")), -1, 0, 1, 2) == [0, F(1, 2), F(1, 2), 0]
    assert at_0(from_pairwise(histogram(1)), 5, 6) == [0, 0]


def test_the_nullifying_histogram_drops_points_that_are_close_to_another():
    assert at_0(nullifying("2n", "4/n"), 0, 1, 3, 8) == [0, 0, 1, 0]


def test_a_kernel_weighs_by_distance_over_bandwidth():
    x, *points = line(1, 1, 2, 5, 6)
    assert [kernel("8/n")(2, x, y) for y in points] == [1, 1, 1, 0]
    assert [kernel(4, "triangular")(2, x, y) for y in points] == [1, F(3, 4), 0, 0]


def test_a_width_is_exact_if_it_is_rational_and_otherwise_a_float():
    x, y = line(0, F(1, 10))
    assert kernel("1/n", "triangular")(3, x, y) == F(7, 10)
    assert kernel("sqrt(n)", "triangular")(2, x, y) == 1 - F(1, 10) / F(2**0.5)


def test_a_width_is_computed_once_for_each_size():
    asked = []
    w = histogram(lambda n: asked.append(n) or 1)
    at_0(from_pairwise(w), 1, 2, 3)
    assert asked == [3]


def test_weights_may_be_arrays_enclosures_or_a_rounding_above_one():
    assert at_0(giving(np.array([0.5, 0.25])), 1, 2) == [0.5, 0.25]
    assert at_0(from_pairwise(lambda n, x, y: np.array(2.0)), 1, 2) == [0.5, 0.5]
    assert at_0(giving([Enclosure(1, 2)]), 1)[0].upper == 2
    assert at_0(giving([1, F(1, 10**9)]), 1, 2) == [1, F(1, 10**9)]


def test_weights_that_break_the_standing_assumptions_are_refused():
    for values, cause in [
        ([1], "weights must return 2 numbers, not [1]"),
        ({0: 1, 1: 0}, "weights must return 2 numbers, not {0: 1, 1: 0}"),
        ([1, -1], "a weight must not be negative, not -1"),
        ([1, 0.5], "weights must sum to at most 1, not 1.5"),
        ([1, 2e-9], "weights must sum to at most 1, not 1"),
    ]:
        assert refusal(at_0, giving(values), 1, 2) == cause
    assert refusal(at_0, from_pairwise(lambda n, x, y: -1), 1) == "w must not be negative, not -1"
    assert refusal(at_0, from_pairwise(kernel(1, "gaussian")), 999) == (
        "w is too small to tell from 0 at every point of a sample"
    )


def test_a_function_of_the_wrong_form_is_refused():
    wrong = "weights must be a function of x and points"
    assert refusal(read_weights, "3-NN") == wrong
    assert refusal(read_weights, histogram(1)) == f"{wrong}: wrap a w(n, x, y) in from_pairwise"
    assert refusal(from_pairwise, nearest(1)) == "w must be a function of n, x and y"


def test_a_wrong_length_is_refused_by_name():
    for call in (histogram, kernel, lambda h: nullifying(h, 1)):
        assert refusal(call, 0) == "h must be above 0, not 0"
    assert refusal(nullifying, 1, 0) == "radius must be above 0, not 0"
