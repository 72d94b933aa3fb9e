"""The engine against the literal spec, query for query."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws.impl import simulate
from learnlaws.impl.simulator import compilation, engine
from learnlaws.impl.simulator.pool import new_pool
from learnlaws.spec import active
from learnlaws.spec.active.pool import written
from learnlaws.spec.active.sampling import Draw, Query, draws_behind, states_along
from tests.simulator.pools import built

FIELDS = ("ranks", "points", "labels", "random", "open_counts")

# Even grids tie exactly, decimal grids tie but for rounding, and the rest spans every magnitude.
pools = st.one_of(
    st.integers(1, 17).map(lambda m: [rank / 16 for rank in range(m)]),
    st.integers(1, 14).map(lambda m: np.linspace(0, 1, m).tolist()),
    st.sets(st.integers(0, 30).map(lambda x: x / 30), min_size=1, max_size=14).map(sorted),
    st.sets(st.floats(0, 1), min_size=1, max_size=12).map(sorted),
)


@st.composite
def runs(draw):
    pool = draw(pools)
    n = len(pool) - draw(st.integers(0, len(pool) - 1))
    coins = st.sampled_from(draw(st.sampled_from([(0,), (0, 0, 0, 1), (0, 1)])))
    labels = st.sampled_from(draw(st.sampled_from([(1,), (1, 1, 1, 0), (0, 1)])))
    picks = (st.integers(0, len(pool) - i - 1) for i in range(n))
    return pool, [Draw(draw(coins), draw(pick), draw(labels)) for pick in picks]


def assert_follows_spec(pool, draws, k, ranks, points, open_counts):
    queries = active.sample(pool, draws, partial(active.adversary, k=k))
    assert ranks.tolist() == [query.rank for query in queries]
    assert points.tolist() == [pool[query.rank] for query in queries]
    states = list(states_along(len(pool), queries))[1:]
    assert open_counts.tolist() == [len(active.open_points(written(s), k)) for s in states]


def traced(pool, draws, k):
    picks = np.array([draw.pick if draw.random else engine.NOT_RANDOM for draw in draws])
    labels = np.array([draw.label for draw in draws], np.int8)
    return engine.trace(new_pool(len(pool), 0, pool), picks, labels, k)[:3]


@pytest.fixture
def without_numba(monkeypatch):
    return lambda: monkeypatch.setattr(compilation, "compiled", lambda function: None)


@settings(max_examples=300)
@given(runs(), st.integers(1, 6))
def test_any_draws_on_any_pool_give_the_specs_trace(run, k):
    assert_follows_spec(*run, k, *traced(*run, k))


@pytest.mark.slow
@settings(max_examples=5000)
@given(runs(), st.integers(1, 8))
def test_many_more_draws_give_the_specs_trace(run, k):
    assert_follows_spec(*run, k, *traced(*run, k))


@pytest.mark.parametrize(
    "pool",
    [
        [2**-60, 0.5, 0.5 + 2**-53, 1.0],  # within a gap: 0.5 − 2^-60 rounds to 0.5
        [2**-60, 0.25, 0.5, 0.75, 1.0],  # between two gaps
        [0.0, 5e-324, 1e-323, 1.5e-323, 2e-323, 2.5e-323],
    ],
)
def test_distances_that_only_round_to_a_tie_are_told_apart(pool):
    draws = [Draw(0, 0, 1)] * len(pool)
    assert_follows_spec(pool, draws, 1, *traced(pool, draws, 1))


@settings(max_examples=25)
@given(
    st.integers(1, 40), st.sampled_from([1, 2, 3, 5]), st.sampled_from([0.2, 0.7]), st.integers(0)
)
def test_a_run_on_the_lazy_pool_is_the_specs_run_on_its_points(m, k, eta, seed):
    n, k, seed = m - m // 4, min(k, m - m // 4), seed % 2**64
    run = simulate(n, m, eta=eta, p="2/i", k=k, seed=seed)
    draws = draws_behind(
        map(Query, run.random.astype(int).tolist(), run.ranks.tolist(), run.labels.tolist())
    )
    assert_follows_spec(built(m, seed).tolist(), draws, k, run.ranks, run.points, run.open_counts)
    for step in {k, (k + n) // 2, n}:
        exact = active.risk(run.points[:step], run.labels[:step], Fraction(eta), k)
        assert run.risk_at(step) == pytest.approx(float(exact), abs=1e-14)


@pytest.mark.parametrize(("n", "m"), [(700, 700), (600, 1025), (500, 10**6)])
@pytest.mark.parametrize("eta", [0, 0.4])
def test_a_pick_counts_the_unlabelled_points_from_the_left(n, m, eta):
    rng = np.random.default_rng(n)
    picks = np.where(rng.random(n) < 0.5, rng.integers(m - np.arange(n)), engine.NOT_RANDOM)
    ranks = engine.trace(new_pool(m, 1), picks, (rng.random(n) < eta).view(np.int8), 1).ranks
    assert len(set(ranks.tolist())) == n
    for i in np.flatnonzero(picks != engine.NOT_RANDOM):
        assert ranks[i] - np.sum(ranks[:i] < ranks[i]) == picks[i]


def test_with_only_ones_a_long_run_is_furthest_first():
    pool, run = built(3000, seed=5), simulate(1500, 3000, eta=1, p="1/sqrt(i)", seed=5)
    clearance = np.full(len(pool), np.inf)
    for rank, random in zip(run.ranks, run.random, strict=True):
        assert random or rank == clearance.argmax()
        clearance = np.minimum(clearance, abs(pool - pool[rank]))


def assert_same_run(first, second, steps=None):
    for name in FIELDS:
        np.testing.assert_array_equal(getattr(first, name)[:steps], getattr(second, name)[:steps])


@pytest.mark.parametrize(
    "arguments",
    [
        {"n": 1500, "m": 10**15, "eta": 0.3, "p": "1/sqrt(i)"},
        {"n": 2000, "m": 2000, "eta": 0.6, "p": 0.2, "k": 5},
        {"n": 300, "pool": np.linspace(0, 1, 1001), "eta": 0.5, "k": 2},
    ],
)
def test_the_trace_is_the_same_without_numba(arguments, without_numba):
    pytest.importorskip("numba")
    assert compilation.compiled(engine.take_steps) is not None
    compiled = simulate(**arguments, seed=3)
    without_numba()
    assert_same_run(compiled, simulate(**arguments, seed=3))


def test_the_lazy_pool_and_its_points_give_the_same_run():
    lazy = simulate(2000, 50_000, p="1/sqrt(i)", k=3, seed=9)
    assert_same_run(lazy, simulate(2000, pool=built(50_000, 9), p="1/sqrt(i)", k=3, seed=9))


def test_a_longer_run_continues_a_shorter_one_wherever_it_pauses(monkeypatch):
    short = simulate(700, p="1/sqrt(i)", seed=2)
    monkeypatch.setattr(engine, "STEPS_AT_A_TIME", 7)
    long = simulate(2000, p="1/sqrt(i)", seed=2)
    assert_same_run(short, long, steps=700)
    assert long.risk_at(700) == short.risk


def test_points_that_tie_as_floats_are_still_distinct_neighbours():
    run = simulate(20_000, 10**15, eta=0.2, seed=1)
    order = np.argsort(run.ranks)
    assert len(np.unique(run.points)) < len(np.unique(run.ranks)) == 20_000
    assert (np.diff(run.points[order]) >= 0).all()
    zeros = run.ranks[run.labels == 0]
    beside_zeros = np.setdiff1d([zeros - 1, zeros + 1], [-1, 10**15, *run.ranks])
    assert run.open_counts[-1] == len(beside_zeros)
    assert run.risk == pytest.approx(0.8, abs=1e-3)
