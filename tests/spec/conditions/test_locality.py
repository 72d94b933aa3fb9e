import math
from fractions import Fraction as F
from itertools import combinations, product

import pytest

from learnlaws.spec.active.conditions import (
    from_pairwise,
    interference,
    kernel,
    nearest,
    nullifying,
)
from learnlaws.spec.active.conditions.locality import Window, is_bounded, stays_within
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.metrics import read_points
from tests.spec.messages import refusal


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_pairwise_weight_meets_item_1_even_in_floats(n):
    for table in [(0, 0, 0), (0, 1, 3), (3, 0, 1), (2, 2, 1)]:
        exact = from_pairwise(lambda n, x, y, table=table: table[int(y[0])])

        def rounded(x, points, exact=exact):
            return list(map(float, exact(x, points)))

        assert interference(exact, n=n, support=range(3), x=0) is None
        assert interference(rounded, n=n, support=range(3), x=0) is None


@pytest.mark.parametrize("profile", ["box", "tricube", "gaussian"])
def test_kernels_meet_item_1(profile):
    weights = from_pairwise(kernel(1, profile))
    assert interference(weights, n=2, support=[(0, 0), (0.5, 0.5), (3, 0)]) is None


def test_weights_are_read_off_against_the_heaviest_point_of_the_support():
    """Rounded shares against a far lighter or heavier point would blur the ratio 1 : 3."""
    exact = from_pairwise(lambda n, x, y: (F(1, 10**7), 1, 3, 10**7)[int(y[0])])

    def rounded(x, points):
        return [round(weight, 12) for weight in exact(x, points)]

    assert interference(rounded, n=2, support=[0, 1, 2], x=3) is None
    assert interference(rounded, n=2, support=[1, 2], x=3) is None


def test_a_narrow_gaussian_meets_item_1():
    assert interference(from_pairwise(kernel(F(1, 30), "gaussian")), n=2, support=[0, 1]) is None


def test_the_witness_against_nearest_neighbours_is_two_equal_points_with_unequal_weights():
    found = interference(nearest(1), n=2, support=[5, 6])
    assert found == ((5,), ((5,), (5,)), (1, 0), (F(1, 2), F(1, 2)))
    assert interference(nearest(1), n=2, support=[5], x=7).x == (7,)


def softened(x, points):
    """Each row has weight in every sample, but the ratios depend on the others."""
    raw = [1 + abs(x[0] - y) * max(points)[0] for (y,) in points]
    return [weight / sum(raw) for weight in raw]


def all_the_nearest(x, points):
    """A limit of pairwise weights, but not one of them."""
    gaps = [abs(x[0] - y) for (y,) in points]
    return [F(gap == min(gaps), gaps.count(min(gaps))) for gap in gaps]


def test_other_weights_fail_item_1_with_a_witness():
    others = [nearest(2), nullifying(4, 0.5), softened, all_the_nearest, lambda *_: [F(1, 6)] * 3]
    for weights in others:
        found = interference(weights, n=3, support=[0, 1, 2])
        assert tuple(weights(found.x, found.points)) == found.weights != found.expected


def test_item_1_allows_a_rounding_of_1e_minus_9_and_no_more():
    def short_by(error):
        return interference(lambda x, points: [1 - error], n=1, support=[0])

    assert short_by(F(1, 10**9)) is None
    assert short_by(F(2, 10**9)) is not None


def test_wrong_calls_name_their_cause():
    def cause(weights=None, **changes):
        return refusal(interference, weights or nearest(1), **{"n": 1, "support": [0, 1]} | changes)

    assert cause("1-NN") == "weights must be a function of x and points"
    assert cause(n=0) == "n must be at least 1, not 0"
    assert cause(x=(0, 0)) == "x has 2 coordinates, not 1"
    assert cause(n=99) == "2^100 samples are more than 200,000: take a smaller n or support"
    assert cause(n=99, x=0).startswith("2^99 ")
    assert refusal(window, {0: -1}) == "w must not be negative, not -1"


def test_items_2_and_3_at_one_point():
    cases = product((0, F(1, 2)), (1, 2, 3))
    assert [case for case in cases if not stays_within(*case, reach=2)] == [(F(1, 2), 3)]
    assert [weight for weight in range(-1, 4) if is_bounded(weight, 2)] == [0, 1, 2]


def window(weights, x=0):
    support = read_points("support", list(weights))
    table = dict(zip(support, weights.values(), strict=True))
    return Window.of(lambda n, x, y: table[y], 1, read_points("x", [x])[0], support)


def test_a_window_holds_the_points_that_have_weight():
    found = window({1: 0, 2: F(1, 2), 4: 3, 5: 1, 9: 0})
    assert found.members == (((2,), F(1, 2)), ((4,), 3), ((5,), 1))
    assert (found.diameter, found.diameter_with_query) == (3, 5)
    assert (found.largest_weight, found.mean_weight) == (3, F(9, 10))
    assert window({1: Enclosure(0, 0.25)}).largest_weight == F(1, 4)


def test_an_empty_window_measures_nothing():
    empty = window({1: 0})
    assert empty.diameter == empty.diameter_with_query == 0
    assert empty.largest_weight == empty.mean_weight == 0


def test_a_windows_diameter_is_its_longest_chord():
    for points in combinations([(0, 0), (0, 1), (0, 5), (1, 3), (2, 1), (2, 2), (2, 4)], 4):
        found = window(dict.fromkeys(points, 1), x=(0, 0)).diameter
        assert float(found) == pytest.approx(max(math.dist(a, b) for a in points for b in points))
    bent = dict.fromkeys([(0, 0, 0), (0, 1, 9), (0, 2, 0)], 1)
    assert float(window(bent, x=(0, 0, 0)).diameter) == pytest.approx(82**0.5)
