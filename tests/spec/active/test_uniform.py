"""Means over uniform pools. Their m + 1 spacings are exponentials, divided by their sum."""

from fractions import Fraction as F
from itertools import combinations, pairwise

import pytest

from learnlaws.spec.active import uniform
from tests.spec.messages import refusal


@pytest.fixture(autouse=True)
def fresh_pools():
    uniform.typical_pools.cache_clear()


def mean(size, value):
    return sum(mass * value(pool) for mass, pool in uniform.typical_pools(size))


def test_a_cut_splits_the_mass_as_it_splits_the_edge():
    shorter, longer = (0, 0, 1), (0, F(1, 2), F(1, 2))  # the first spacing, beside the second
    even = 0, F(1, 3), F(2, 3)
    parts = uniform.cut((F(1, 2), (shorter, longer)), ((0, 1), (1, 2)))
    assert set(parts) == {(F(1, 6), (even, longer)), (F(1, 3), (shorter, even))}


def test_in_each_piece_every_comparison_comes_out_one_way():
    for _, corners in uniform.tiling(4):
        for (a, b), (c, d) in combinations(combinations(range(4), 2), 2):
            differences = [x[b] - x[a] - x[d] + x[c] for x in corners]
            assert min(differences) >= 0 or max(differences) <= 0


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_order_statistics_have_their_known_means(size):
    assert mean(size, len) == size
    for rank in range(size):
        assert mean(size, lambda x, r=rank: x[r]) == F(rank + 1, size + 1)


def test_the_largest_of_three_spacings_has_the_mean_of_a_harmonic_sum():
    largest = mean(4, lambda x: max(b - a for a, b in pairwise(x)))
    assert largest == (1 + F(1, 2) + F(1, 3)) / 5


def test_one_spacing_against_the_sum_of_two():
    # The smaller of Exp(1) and Gamma(2) has the mean ∫ (1 + t)·exp(−2t) dt = 3/4.
    assert mean(4, lambda x: min(x[1] - x[0], x[3] - x[1])) == F(3, 4) / 5


def test_only_the_smallest_pools_are_tiled():
    assert refusal(uniform.tiling, 0) == "size must be at least 1, not 0"
    assert refusal(uniform.tiling, 6) == "size must be at most 5, not 6"


def test_a_centroid_is_exact():
    assert uniform.centroid(((0, 0), (0, 1), (1, 1))) == (F(1, 3), F(2, 3))


def test_corners_of_different_sizes_are_never_cut_short():
    ragged = (0, 0, 1), (0, 1, 1, 1)
    with pytest.raises(ValueError, match="zip"):
        uniform.centroid(ragged)
    with pytest.raises(ValueError, match="zip"):
        list(uniform.cut((1, ragged), ((0, 1), (1, 2))))
