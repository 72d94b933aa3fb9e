"""The weighted averaging estimators, against their specs and scikit-learn's protocol."""

import math
import pickle
from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from learnlaws import InputError
from learnlaws.impl.learners import (
    HistogramClassifier,
    HistogramRegressor,
    KernelClassifier,
    KernelRegressor,
    KNearestClassifier,
    KNearestRegressor,
    NullifyingHistogramClassifier,
    space,
)
from learnlaws.spec.learners import answers, kernels
from learnlaws.spec.learners.histogram import Cells
from learnlaws.spec.learners.metrics import TrainingPoints
from learnlaws.spec.learners.neighbours import k_nearest

ESTIMATORS = [
    KNearestClassifier(),
    KNearestRegressor("sqrt(n)/3", weights="distance"),
    HistogramClassifier(),
    HistogramRegressor(),
    NullifyingHistogramClassifier(),
    KernelClassifier("2*n^(-1/5)", kernel="tricube"),
    KernelRegressor(),
]
metrics = st.sampled_from(["euclidean", "manhattan", "chebyshev", 3])
some_cases = settings(max_examples=60)


@st.composite
def tables(draw, dimensions=(1, 2, 3), weighted=False):
    """Rows and queries on a coarse grid, where ties and boundaries are common."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, d = draw(st.integers(1, 25)), draw(st.sampled_from(dimensions))
    side = 1 if d > 3 else draw(st.integers(1, 6))
    X, queries = (rng.integers(-side, side + 1, (size, d)) / 2 for size in (n, 5))
    masses = np.append(rng.integers(0, 4, n - 1), 1) if weighted and draw(st.booleans()) else None
    return X, rng.integers(0, 3, n), np.vstack([queries, X[:1]]), masses


def hold_to_spec(classifier, regressor, table, neighbourhood):
    X, y, queries, masses = table
    extra = {} if masses is None else {"sample_weight": masses}
    labels = np.array(["u", "v", "w"])[y]
    classifier.fit(X, labels, **extra)
    sample = TrainingPoints(X, masses)
    nears = [neighbourhood(sample, query) for query in queries]
    expected = [[float(weight) for weight in near.weights(len(X))] for near in nears]
    np.testing.assert_allclose(
        classifier.averaging_weights(queries).toarray(), expected, atol=1e-14
    )
    first = min(labels[row] for row in sample.masses)
    outputs = zip(
        nears, classifier.predict(queries), classifier.predict_proba(queries), strict=True
    )
    for near, label, shares in outputs:
        exact = answers.shares(near, labels) or {first: 1}
        wanted = [float(exact.get(name, 0)) for name in classifier.classes_]
        assert shares == pytest.approx(wanted, abs=1e-14)
        assert float(exact[label]) >= max(wanted) - 1e-14
    if regressor is not None:
        means = regressor.fit(X, y, **extra).predict(queries)
        assert means == pytest.approx([float(answers.mean(near, y)) for near in nears], abs=1e-13)


@given(
    tables((1, 2, 3, 14, 17)), st.integers(1, 9), metrics, st.sampled_from(["uniform", "distance"])
)
def test_k_nearest_follows_its_spec(table, k, metric, weights):
    pair = (
        cls(k, metric=metric, weights=weights) for cls in (KNearestClassifier, KNearestRegressor)
    )
    hold_to_spec(*pair, table, lambda s, query: k_nearest(s.distances(query, metric), k, weights))


@given(
    tables((1, 2, 3, 17), weighted=True),
    st.sampled_from([0.125, 0.5, 1.5, 2, 2.5]),
    metrics,
    st.sampled_from([*kernels.KERNELS, lambda u: 1 / (1 + u), lambda u: math.exp(-u)]),
)
def test_kernels_follow_their_spec(table, h, metric, kernel):
    pair = (cls(h, kernel=kernel, metric=metric) for cls in (KernelClassifier, KernelRegressor))
    hold_to_spec(
        *pair, table, lambda s, query: kernels.window(s.distances(query, metric), h, kernel)
    )


@some_cases
@given(tables(weighted=True), st.sampled_from([0.1, F(1, 10), F(1, 3), 0.5, 1, 1.5]))
def test_histograms_follow_their_spec(table, h):
    pair = HistogramClassifier(h), HistogramRegressor(h)
    hold_to_spec(*pair, table, lambda sample, query: Cells(sample, h).neighbourhood(query))


@settings(max_examples=30)
@given(tables((1, 2, 3, 17)), st.sampled_from([0.25, 0.5, 1, 1.5]))
def test_the_nullifying_histogram_follows_its_spec(table, radius):
    model = NullifyingHistogramClassifier(2, radius=radius)
    hold_to_spec(model, None, table, lambda s, x: Cells(s, 2, nullify=radius).neighbourhood(x))


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_checks_pass(estimator):
    check_estimator(estimator)


def test_a_schedule_can_be_searched_in_a_pipeline():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2)) * [1, 1000]
    y = (X[:, 0] > 0) ^ (rng.random(200) < 0.2)
    pipeline = make_pipeline(StandardScaler(), KNearestClassifier())
    search = GridSearchCV(pipeline, {"knearestclassifier__k": [1, "sqrt(n)"]}).fit(X, y)
    assert pickle.loads(pickle.dumps(search.best_estimator_))[-1].k_ == 14


def test_a_schedule_counts_a_weighted_row_as_its_copies():
    assert HistogramRegressor("1/n").fit([[0], [1], [2]], [0, 1, 2], [3, 0, 1]).h_ == 0.25


def test_tied_votes_go_to_the_first_class_and_tied_rows_to_the_earliest():
    assert KNearestClassifier(2).fit([[1], [-1]], ["b", "a"]).predict([[0]]) == ["a"]
    assert KNearestClassifier(1).fit([[1], [-1]], ["b", "a"]).predict([[0]]) == ["b"]


@pytest.mark.parametrize("dimension", [2, 20])
@pytest.mark.parametrize("pairs", [50, space.PAIRS])
def test_many_rows_get_the_neighbours_of_a_full_sort(dimension, pairs, monkeypatch):
    monkeypatch.setattr(space, "PAIRS", pairs)
    rng = np.random.default_rng(0)
    X, queries = (rng.integers(0, 9, (size, dimension)) + 1.7e9 for size in (1500, 300))
    squares = np.square(queries[:, np.newaxis] - X).sum(axis=2)
    expected = np.sort(np.argsort(squares, kind="stable")[:, :7])
    weights = KNearestRegressor(7).fit(X, X[:, 0]).averaging_weights(queries)
    assert (np.sort(weights.indices.reshape(-1, 7)) == expected).all()
    radius = dimension // 2 + 2
    box = KernelRegressor(radius, kernel="box").fit(X, X[:, 0]).averaging_weights(queries)
    assert ((box.toarray() > 0) == (squares <= radius**2)).all()


@pytest.mark.parametrize("outlier", [1, 1e3, 1e12])
def test_single_precision_loses_no_neighbour_in_tight_clusters(outlier):
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(5, 24))
    X, queries = (rng.choice(centres, n) + rng.normal(0, 1e-3, (n, 24)) for n in (2000, 100))
    X[0] *= outlier
    squares = np.square(queries[:, np.newaxis] - X).sum(axis=2)
    weights = KNearestRegressor(3).fit(X, X[:, 0]).averaging_weights(queries)
    assert (np.sort(weights.indices.reshape(-1, 3)) == np.sort(np.argsort(squares)[:, :3])).all()
    box = KernelRegressor(0.005, kernel="box").fit(X, X[:, 0]).averaging_weights(queries)
    assert box.nnz > 0
    assert ((box.toarray() > 0) == (squares <= 0.005**2)).all()


@pytest.mark.parametrize("kernel", kernels.KERNELS)
@pytest.mark.filterwarnings("error")
def test_extreme_bandwidths_give_one_row_or_all(kernel):
    X, y = [[0], [1], [3]], [1, 2, 6]
    assert KernelRegressor(1e-290, kernel=kernel).fit(X, y).predict(X).tolist() == y
    assert KernelRegressor(1e290, kernel=kernel).fit(X, y).predict(X).tolist() == [3, 3, 3]


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**700])
@pytest.mark.parametrize("model", [KNearestRegressor, KernelRegressor, HistogramRegressor])
def test_extreme_scales_change_nothing(model, scale):
    X, y = np.array([[0.0], [1], [3], [7]]), [1, 2, 4, 8]
    scaled = model(2 if model is KNearestRegressor else 2 * scale).fit(X * scale, y)
    assert scaled.predict(X * scale) == pytest.approx(model(2).fit(X, y).predict(X))


def test_a_distant_gaussian_query_follows_its_nearest_row():
    assert KernelRegressor(0.01).fit([[0], [1]], [3, 5]).predict([[1e6], [-1e6]]).tolist() == [5, 3]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
@pytest.mark.parametrize("x", [[0.25], [50.0]])
def test_an_explanation_is_of_the_prediction(estimator, x):
    model = pickle.loads(pickle.dumps(estimator)).fit([[0], [0.5], [0.75], [3]], [1, 1, 0, 0])
    assert model.explain(x).prediction == model.predict([x])[0]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_a_refused_refit_keeps_the_old_model(estimator):
    X = [[0], [0.5], [3]]
    model = clone(estimator).fit(X, [1, 1, 0])
    before = model.predict(X).tolist()
    spoilt = {"metric": "cosine"} if "metric" in model.get_params() else {"h": 1e-30}
    with pytest.raises(InputError):
        model.set_params(**spoilt).fit([[5, 5], [6, 6]], [7, 8])
    assert model.predict(X).tolist() == before


@pytest.mark.parametrize(
    "kind",
    [HistogramClassifier, NullifyingHistogramClassifier, partial(KernelClassifier, kernel="box")],
)
def test_declared_classes_give_the_papers_0_when_only_1s_were_seen(kind):
    X, y, queries = [[0], [0.5]], [1, 1], [[0], [9]]
    assert kind().fit(X, y).predict(queries).tolist() == [1, 1]
    declared = kind(classes=(1, 0)).fit(X, y)
    assert declared.predict_proba(queries).tolist() == [[0, 1], [1, 0]]
    assert [declared.explain(x).prediction for x in queries] == [1, 0]


@pytest.mark.filterwarnings("error")
def test_no_mean_leaves_the_range_of_floats():
    X = [[0], [1], [3]]
    for model in (KNearestRegressor(3), HistogramRegressor(9), KernelRegressor(9)):
        assert model.fit(X, [1e308] * 3).predict([[1]]) == pytest.approx(1e308)
    light = HistogramRegressor(9).fit(X, [1e-30, 2e-30, 3e-30], [1e-300] * 3)
    assert light.predict([[1]]) / 1e-30 == pytest.approx(2)
    assert KNearestRegressor(1).fit([[-1e308], [1e308]], [1, 2]).predict([[1e308]]) == 2
    with pytest.raises(InputError, match="the sum of sample_weight is too large"):
        KernelRegressor().fit(X, [1, 2, 3], [1e308] * 3)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_narrow_rows_are_copied(estimator):
    X, y = np.eye(15), np.arange(15) % 2
    model = clone(estimator).fit(X, y)
    X[:] = 0
    assert (model.predict(np.eye(15)) == clone(model).fit(np.eye(15), y).predict(np.eye(15))).all()


def test_an_explanation_numbers_rows_as_the_caller_does():
    y = [5, 1, 3]
    deleted = HistogramRegressor(2).fit([[1], [0], [1]], y, sample_weight=[0, 1, 1])
    distant = HistogramRegressor(2).fit([[9], [0], [1]], y)
    assert str(deleted.explain([0])) == str(distant.explain([0]))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (KNearestClassifier(0), "k must be at least 1"),
        (KNearestClassifier(2.5), "k must be a whole number"),
        (KNearestClassifier(metric="cosine"), "metric must be"),
        (KNearestClassifier(weights="1/d"), "weights must be one of"),
        (HistogramClassifier(-1), "h must be above 0"),
        (HistogramClassifier(1e-30), "h = 1e-30 is too small"),
        (KernelClassifier(kernel="cosine"), "kernel must be one of"),
        (KernelClassifier(kernel=lambda u: -u), "kernel must give"),
        (NullifyingHistogramClassifier(radius=0), "radius must be above 0"),
        (KernelClassifier(kernel=lambda u: "near"), "kernel must give"),
        (KernelClassifier(kernel=lambda x, y: 1), "kernel must be a function of one number"),
        (KernelRegressor(kernel=lambda u: 1e308), "the sum of the weights is too large"),
        (HistogramClassifier(classes=[1, 2]), r"classes must list every label of y, \[0, 1\]"),
        (HistogramClassifier(classes=2), "classes must list every label"),
        (KNearestClassifier(), "too far from the training rows"),
    ],
)
def test_wrong_calls_name_their_cause(model, message):
    with pytest.raises(InputError, match=message):
        model.fit([[0], [1]], [0, 1]).predict([[1e300 if "far" in message else 0.5]])
