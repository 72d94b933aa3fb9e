"""Problems, base strategies, and Algorithms 1 and 3 around them."""

from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl.active import problems as fast_problems
from learnlaws.impl.active import strategies as fast
from learnlaws.impl.active import synthesis as fast_synthesis
from learnlaws.impl.learners import (
    HistogramClassifier,
    KNearestClassifier,
    KNearestRegressor,
    NullifyingHistogramClassifier,
)
from learnlaws.spec import active
from learnlaws.spec.active import problems, strategies, synthesis
from learnlaws.spec.learners.metrics import read_points
from learnlaws.spec.learners.neighbours import k_nearest

KNOWN = [
    (problems.constant_noise, F(1, 5), False, True),
    (problems.noise_free_regions, 0, True, False),
    (problems.smooth_noise, F(3, 10), False, True),
    (problems.hidden_cluster, F(1, 10), False, False),
]


@pytest.mark.parametrize("dimension", [1, 2, 5])
@pytest.mark.parametrize(("build", "risk", "noise_free", "continuous"), KNOWN)
def test_the_bayes_risk_and_regularity_are_as_stated(
    build, risk, noise_free, continuous, dimension
):
    problem = build(dimension=dimension)
    assert problem.bayes_risk == risk
    assert problems.is_noise_free(problem) == noise_free
    assert problems.is_continuous(problem) == continuous

    X, y = fast_problems.draw(problem, 40_000, np.random.default_rng(0))
    f = fast_problems.chances(problem, X)
    assert np.mean(y != (f > 0.5)) == pytest.approx(float(risk), abs=0.01)
    assert f[:50] == pytest.approx([float(problem.chance(x)) for x in X[:50]])
    assert (f[:50] > 0.5).tolist() == [problem.bayes_label(x) for x in X[:50]]
    worst = fast_problems.excess_risk(problem, lambda X: fast_problems.chances(problem, X) <= 0.5)
    assert worst == pytest.approx(1 - 2 * float(risk), abs=0.02)


def four_nearest(sample, x):
    return k_nearest(sample.distances(x), 4)


TWINS = {
    "passive": (strategies.passive, fast.passive),
    "furthest": (strategies.furthest_first, fast.furthest_first),
    "last": (strategies.nearest_to_last, fast.nearest_to_last),
    "nullifier": (strategies.nullifier(1 / 8), fast.nullifier(1 / 8)),
    "uncertainty": (strategies.uncertainty(four_nearest), fast.uncertainty(KNearestClassifier(4))),
    "adversary": (strategies.adversary(3), fast.adversary(3)),
    "lifted": (strategies.lifted_adversary(2), fast.lifted_adversary(2)),
    "regression": (strategies.regression_adversary(1), fast.regression_adversary(1)),
}


@pytest.mark.parametrize("name", TWINS)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), size=st.integers(1, 10))
def test_strategies_query_a_pool_as_their_specs_do(name, seed, size):
    rng, (exact, quick) = np.random.default_rng(seed), TWINS[name]
    pool = rng.integers(0, 9, (size, 1 if name in ("adversary", "regression") else 2)) / 8
    labels = rng.integers(-2, 3, size) if name == "regression" else rng.integers(0, 2, size)
    random, picks = rng.random(size) < 0.3, rng.integers(size - np.arange(size))
    wanted = synthesis.query_pool(
        pool, labels.tolist(), zip(random.tolist(), picks, strict=True), exact
    )
    run = fast_synthesis.query_pool_from(pool, labels, quick, random, picks)
    assert read_points("points", run.points) == wanted.points
    assert tuple(run.labels) == wanted.labels


@given(st.integers(0, 2**32), st.integers(1, 3))
def test_the_adversary_is_algorithm_2(seed, k):
    rng = np.random.default_rng(seed)
    pool, labels = np.sort(rng.random(9)).tolist(), rng.integers(0, 2, 9).tolist()
    draws = [(int(rng.random() < 0.3), int(rng.integers(9 - i))) for i in range(7)]
    run = synthesis.query_pool(pool, labels, draws, strategies.adversary(k))
    full = [(*draw, label) for draw, label in zip(draws, run.labels, strict=True)]
    trace = active.sample(pool, full, partial(active.adversary, k=k))
    assert [(pool[query.rank],) for query in trace] == list(run.points)


def test_a_grid_point_is_offered_until_it_is_labelled():
    grid = [(0, 0), (1, 1), (0, 1)]
    choose = fast_synthesis.among(lambda X, y, offered: len(offered) - 1, grid, repeats=False)
    run = fast_synthesis.synthesise(problems.smooth_noise(dimension=2), choose, n=4, p=0, seed=0)
    assert run.points[:3].tolist() == [[0, 1], [1, 1], [0, 0]]
    assert run.points[3].tolist() not in run.points[:3].tolist()


def test_a_repeated_point_gets_fresh_labels_and_random_steps_come_at_their_rate():
    problem = problems.constant_noise(0.25)
    run = fast_synthesis.synthesise(problem, lambda *_: 0.5, n=4000, p="1/sqrt(i)", seed=0)
    assert run.labels[~run.random].mean() == pytest.approx(0.25, abs=0.03)
    assert run.random.sum() == pytest.approx(2 * 4000**0.5, abs=40)
    assert (run.points[~run.random] == 0.5).all()


def test_the_nullifier_defeats_only_the_nullifying_histogram():
    problem, attack = problems.noise_free_regions(), fast_synthesis.among(fast.nullifier(1e-9))
    run = fast_synthesis.synthesise(problem, attack, n=800, p="2/sqrt(i)", seed=0)
    plain, nullifying = HistogramClassifier("1/10"), NullifyingHistogramClassifier("1/10")
    risks = [
        fast_problems.excess_risk(problem, model.fit(run.points, run.labels).predict)
        for model in (plain, nullifying)
    ]
    assert risks[0] == 0
    assert risks[1] >= 0.4


def test_the_regression_adversary_inflates_the_error():
    rng = np.random.default_rng(0)
    pool, noise = rng.random(8000), rng.normal(size=8000)

    def error(strategy):
        run = fast_synthesis.query_pool(pool, noise, strategy, n=300, p="1/i", seed=0)
        model = KNearestRegressor(1).fit(run.points, run.labels)
        return np.mean(model.predict(fast_problems.even_points(1)) ** 2)

    assert error(fast.passive) < 1.5**2 < error(fast.regression_adversary(1.5))


@pytest.mark.parametrize("names", [(0, 1), (-1, 1), (1, 2), ("a", "b")])
def test_uncertainty_finds_the_boundary_whatever_the_labels_are_called(names):
    points, candidates = np.array([[0.0], [1], [4], [5]]), np.array([[-1.0], [2.5], [6]])
    assert fast.uncertainty(KNearestClassifier(2))(points, np.repeat(names, 2), candidates) == 1


def pool_with(strategy, label):
    return fast_synthesis.query_pool([0, 1], [label] * 2, strategy, n=2, p=0, seed=0)


def run_with(strategy, dimension=1):
    problem = problems.smooth_noise(dimension=dimension)
    return fast_synthesis.synthesise(problem, strategy, n=3, p=0, seed=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: problems.Problem([(0, 0.5, 0, 0)]), "pieces must cover"),
        (lambda: problems.Problem([(0, 1, 0, 2)]), r"pieces must lie in \[0, 1\]"),
        (lambda: problems.hidden_cluster(dimension=0), "dimension must be at least 1"),
        (lambda: problems.hidden_cluster().chance(2), "x must lie in the unit cube"),
        (lambda: run_with(lambda *_: 1.5), "strategy's point must lie in the unit cube"),
        (lambda: run_with(lambda *_: [0, 0]), "strategy's point must have the shape"),
        (lambda: run_with(fast.passive), r"pass among\(strategy\)"),
        (lambda: synthesis.synthesise(problems.smooth_noise(), [], strategies.passive), "among"),
        (lambda: fast_synthesis.among(fast.adversary), "function of three arguments"),
        (lambda: pool_with(fast.adversary(), -1), "each label must be 0 or 1, not -1"),
        (lambda: strategies.adversary()([(0,)], [-1], [(1,)]), "each label must be 0 or 1"),
        (lambda: pool_with(fast.regression_adversary(1), np.nan), "labels must be finite"),
        (lambda: fast.uncertainty(KNearestRegressor()), "classifier must be a model"),
        (lambda: fast.uncertainty(KNearestClassifier), "classifier must be a model"),
        (lambda: problems.Problem(5), "pieces must be a sequence"),
        (lambda: problems.is_continuous(problems.smooth_noise), "problem must be a Problem"),
        (lambda: fast_problems.draw(problems.smooth_noise(), 3, 0), "rng must come from"),
        (lambda: fast_problems.excess_risk(problems.smooth_noise(), 1), "predict must be a func"),
        (lambda: run_with("passive"), "strategy must be a function"),
        (lambda: run_with(fast_synthesis.among(lambda *_: 7)), "strategy's choice must be at most"),
        (lambda: run_with(fast_synthesis.among(fast.adversary()), 2), "points on a line"),
        (lambda: fast_synthesis.query_pool([0], [0], fast.passive, n=2, p=0, seed=0), "n must be"),
        (lambda: fast_problems.excess_risk(problems.smooth_noise(), len), "predict must return"),
        (lambda: synthesis.synthesise(problems.smooth_noise(), [(1, 0)], max), r"draws\[0\] must"),
        (lambda: synthesis.query_pool([0], [0], [1], strategies.passive), r"draws\[0\] must"),
    ],
)
def test_wrong_calls_name_their_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
