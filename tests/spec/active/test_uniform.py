"""Means over uniform pools. Their m + 1 spacings are exponentials, divided by their sum."""

from fractions import Fraction as F
from itertools import combinations, pairwise

import pytest

from learnlaws.spec.active import pool_mean, prospects, uniform
from learnlaws.spec.active.measures import Measure
from tests.spec.active.checks import law_allows, law_fixes, refusal
from tests.spec.active.plain import ETA, falling, mean_over_paths, risk_of


@pytest.fixture(autouse=True)
def fresh_pools():
    uniform.typical_pools.cache_clear()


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
    assert pool_mean.uniform_mean(size, len) == size
    for rank in range(size):
        assert pool_mean.uniform_mean(size, lambda x, r=rank: x[r]) == F(rank + 1, size + 1)


def test_the_largest_of_three_spacings_has_the_mean_of_a_harmonic_sum():
    largest = pool_mean.uniform_mean(4, lambda x: max(b - a for a, b in pairwise(x)))
    assert largest == (1 + F(1, 2) + F(1, 3)) / 5


def test_one_spacing_against_the_sum_of_two():
    # The smaller of Exp(1) and Gamma(2) has the mean ∫ (1 + t)·exp(−2t) dt = 3/4.
    assert pool_mean.uniform_mean(4, lambda x: min(x[1] - x[0], x[3] - x[1])) == F(3, 4) / 5


def test_only_the_smallest_pools_are_tiled():
    assert refusal(uniform.tiling, 0) == "size must be at least 1, not 0"
    assert refusal(uniform.tiling, 6) == "size must be at most 5, not 6"


@pytest.mark.parametrize("size", [1, 3])
def test_the_law_has_the_masses_sum_to_one(size):
    count = pool_mean.piece_count(size)
    assert law_allows(count, pool_mean, "pieces", size)
    assert not law_allows(count - 1, pool_mean, "pieces", size)


def test_the_laws_bind_the_pieces_and_nothing_else(monkeypatch):
    monkeypatch.setattr(pool_mean, "pieces", lambda size: 2)
    for size, piece, binds in [(1, 0, True), (3, 1, True), (3, 2, False), (3, -1, False)]:
        assert law_allows(0, pool_mean, "mass", size, piece)
        assert law_allows(-1, pool_mean, "mass", size, piece) != binds
    assert law_allows(-1, pool_mean, "mass", 0, 0)


def test_the_law_has_each_typical_pool_increase():
    assert law_allows(F(1, 2), pool_mean, "typical_point", 3, 1, 1)
    assert not law_allows(1, pool_mean, "typical_point", 3, 1, 1)
    assert not law_fixes(pool_mean, "typical_point", 3, 1, 1)


def test_the_mean_gap_after_a_first_one():
    # Rank 0 comes first. Then the attack takes rank 2, and a random step takes rank 1 or 2.
    mean = pool_mean.mean_at_end(Measure.LARGEST_GAP, 3, 2, 1, lambda i: F(i - 1, 3))
    assert mean == F(2, 3) * F(2, 4) + F(1, 3) * F(1 + 2, 2 * 4)


@pytest.mark.parametrize("k", [1, 2])
def test_the_mean_risk_is_over_the_pool_and_the_run(k):
    def risk(pool):
        return mean_over_paths(lambda path: risk_of(pool, path[-1], k), pool, "???", 0, 2, k)

    assert prospects.mean_risk(3, 2, ETA, falling, k) == pool_mean.uniform_mean(3, risk)
