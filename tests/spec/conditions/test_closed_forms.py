"""Each closed form against the enumeration that defines it."""

import math
from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.active.conditions import (
    expected_guarantee,
    expected_histogram_guarantee,
    expected_nearest_guarantee,
    from_pairwise,
    guarantee,
    histogram,
    kernel,
    nearest,
)
from learnlaws.spec.active.conditions.closed_forms import (
    nearest_guarantee,
    pairwise_guarantee,
)
from learnlaws.spec.enclosure import Enclosure
from tests.spec.messages import refusal

SAMPLES = [(kept, free) for kept, free in product(range(3), repeat=2) if kept + free]


def least(weights, kept, free, support):
    return guarantee(weights, x=0, r=1, sample=[1] * kept + [None] * free, support=support).weight


def test_the_guarantee_of_nearest_neighbours():
    for (kept, free), k in product(SAMPLES, (1, 2, 3)):
        assert nearest_guarantee(kept, free, k) == least(nearest(k), kept, free, [0, 2])
        confined = least(nearest(k), kept, free, [0])
        assert nearest_guarantee(kept, free, k, can_leave=False) == confined


def test_the_guarantee_of_a_pairwise_weight():
    """The kernel gives 3/4 to each kept point, and 1/2 to the nearest place outside the ball."""
    weights = from_pairwise(kernel(4, "triangular"))
    for kept, free in SAMPLES:
        mass = kept * F(3, 4)
        assert pairwise_guarantee(mass, free, F(1, 2)) == least(weights, kept, free, [0, 2, 3])
        assert pairwise_guarantee(mass, free, 0, can_waste=False) == least(weights, kept, free, [0])
    assert pairwise_guarantee(0, 0, 0, can_waste=False) == 0


@pytest.mark.parametrize(("r", "mass"), [(1, F(1, 2)), (2, 1)])
def test_the_mean_guarantees(r, mass):
    game = {"x": 0, "r": r, "p": "1/(i+1)", "support": [0, 2]}
    for n, k in [(1, 1), (2, 3), (3, "n - 1")]:
        literal = expected_guarantee(nearest(k), n=n, **game)
        assert expected_nearest_guarantee(mass, k, "1/(i+1)", n) == literal
        literal = expected_guarantee(from_pairwise(histogram(r + 0.5)), n=n, **game)
        assert expected_histogram_guarantee(mass, "1/(i+1)", n) == literal


def test_an_irrational_schedule_gives_a_tight_enclosure_of_bounded_length():
    mean = expected_histogram_guarantee(F(1, 8), "1/sqrt(i)", 30)
    assert float(mean) == pytest.approx(1 - math.prod(1 - i**-0.5 / 8 for i in range(1, 31)))
    assert 0 < mean.width < 1e-30
    assert max(mean.lower.denominator, mean.upper.denominator) <= 2**160


def test_an_enclosed_chance_is_rounded_outwards():
    chance = expected_histogram_guarantee(F(2, 3), lambda i: Enclosure(F(1, 2), 1), 1)
    assert F(1, 3) - F(1, 2**160) < chance.lower < F(1, 3)
    assert F(2, 3) < chance.upper < F(2, 3) + F(1, 2**160)


def test_wrong_calls_name_their_cause():
    assert refusal(expected_nearest_guarantee, 2, 1, 1, 1) == "ball_mass must lie in [0, 1], not 2"
    assert refusal(expected_histogram_guarantee, 2, 1, 1) == "cell_mass must lie in [0, 1], not 2"
    assert refusal(expected_histogram_guarantee, 1, 1, 0) == "n must be at least 1, not 0"
    assert refusal(expected_histogram_guarantee, 1, 1, 1001) == "n must be at most 1,000, not 1001"


def test_with_no_points_nothing_is_guaranteed():
    assert nearest_guarantee(0, 0, 3) == pairwise_guarantee(0, 0, 1) == 0
