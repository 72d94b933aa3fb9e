"""The law of the pool that is never built. The risk hardly depends on it, so test the spacings."""

import numpy as np
import pytest
from scipy import stats

from learnlaws.impl.simulator import compilation, pool, uniforms
from learnlaws.impl.simulator.compilation import call
from tests.simulator.pools import built, points_at

FALSE_ALARM = 1e-4


def spacings(points, m):
    """Scaled so that, in a large uniform pool, they are independent and exponential."""
    return np.diff(points) * (m + 1)


def pools_by_key(ranks, m, keys):
    points = np.empty((keys, len(ranks)))
    for row, key in zip(points, np.random.default_rng(m).integers(2**63, size=keys), strict=True):
        call(pool.fill_points, pool.new_pool(m, int(key)), np.array(ranks), row)
    return points


def assert_exponential_and_independent(gaps):
    assert stats.kstest(gaps, "expon").pvalue > FALSE_ALARM
    for lag in (1, 2, 3, 4, 8):
        assert stats.spearmanr(gaps[:-lag], gaps[lag:]).pvalue > FALSE_ALARM
    for width in (4, 64):
        sums = gaps[: len(gaps) // width * width].reshape(-1, width).sum(axis=1)
        assert stats.kstest(sums, stats.gamma(width).cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize("m", [2**16 - 1, 2**16, 100_003])
def test_the_spacings_of_a_whole_pool(m):
    assert_exponential_and_independent(spacings(built(m, seed=m), m))


@pytest.mark.parametrize("start", [0, 10**12 // 2 - 20_000, 10**12 - 40_000])
def test_the_spacings_within_a_trillion_points(start):
    points = points_at(start + np.arange(40_000), 10**12, seed=start)
    assert_exponential_and_independent(spacings(points, 10**12))


@pytest.mark.parametrize("m", [1, 2, 3, 4, 5, 6])
def test_each_spacing_of_a_small_pool_is_beta(m):
    for gaps in np.diff(pools_by_key(range(m), m, 3000), prepend=0, append=1).T:
        assert stats.kstest(gaps, stats.beta(1, m).cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize("m", [1000, 10**12])
def test_distant_points_have_the_joint_law_of_order_statistics(m):
    ranks = [0, m // 7, m // 2, m - 3]
    gaps = np.diff(pools_by_key(ranks, m, 2000), prepend=0)
    for column, size in zip(gaps.T, np.diff(ranks, prepend=-1), strict=True):
        mean = size / (m + 1)
        large = stats.norm(mean, np.sqrt(mean * (1 - mean) / (m + 2)))
        law = large if size > 10**9 else stats.beta(size, m + 1 - size)
        assert stats.kstest(column, law.cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize(
    "wrong_median",
    [
        lambda count, key, rank: 0.5,
        lambda count, key, rank: uniforms.median_of_uniforms((count - 1) | 1, key, rank),
        lambda count, key, rank: uniforms.median_of_uniforms(count + 2, key, rank),
        lambda count, key, rank: uniforms.median_of_uniforms(count, key, rank // 4),
    ],
    ids=["even grid", "no reflection", "too narrow", "shared draws"],
)
def test_these_tests_catch_a_wrong_pool(wrong_median, monkeypatch):
    monkeypatch.setattr(compilation, "compiled", lambda function: None)
    monkeypatch.setattr(pool, "median_of_uniforms", wrong_median)
    with pytest.raises(AssertionError):
        assert_exponential_and_independent(spacings(built(20_000, seed=1), 20_000))


def test_the_pool_depends_only_on_the_seed_and_its_size():
    ranks = np.random.default_rng(0).permutation(5000)
    whole = built(5000, seed=4)
    np.testing.assert_array_equal(points_at(ranks, 5000, seed=4, n=300), whole[ranks])
    assert not np.isin(built(5000, seed=5), whole).any()
