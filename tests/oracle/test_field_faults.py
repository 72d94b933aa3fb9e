"""Faults in released libraries. Each test first asks whether the installed release still has the
fault, on an input that the oracle is not given, and then expects the oracle to agree."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import (
    ARDRegression,
    LassoCV,
    LassoLarsCV,
    LogisticRegression,
    QuantileRegressor,
)
from sklearn.naive_bayes import CategoricalNB, ComplementNB, GaussianNB
from sklearn.neighbors import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestCentroid,
    RadiusNeighborsClassifier,
    RadiusNeighborsRegressor,
)
from sklearn.svm import SVC, SVR, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from learnlaws import check
from tests.oracle.helpers import assert_snippet_fails

pytestmark = pytest.mark.filterwarnings("ignore")


def column(*values):
    return np.array(values, dtype=float)[:, None]


def expect(subject, law, has_fault, outcome="failed"):
    (result,) = check(subject, laws=[law]).results
    if has_fault:
        assert result.outcome == outcome
    if result.outcome != "passed":  # a later release may trade the fault for another
        assert_snippet_fails(result)


def test_the_outlier_label_is_read_as_a_class_number():
    model = RadiusNeighborsClassifier(radius=1, outlier_label=1, algorithm="brute", p=1)
    expect(model, "labels", model.fit(column(0, 1), [1, 2]).predict(column(9))[0] != 1)


def test_the_most_frequent_class_gets_no_probability():
    model = RadiusNeighborsClassifier(1, outlier_label="most_frequent", algorithm="brute", p=1)
    model.fit(column(0, 1, 2), [0, 1, 1])
    expect(model, "probabilities", model.predict_proba(column(9)).sum() == 0)


def test_support_indices_skip_rows_of_weight_zero():
    X = column(-9, -1, 1)
    model = SVC(kernel="linear").fit(X, [0, 0, 1], sample_weight=[0, 1, 1])
    expect(model, "attributes", (X[model.support_] != model.support_vectors_).any())


@pytest.mark.parametrize("kind", [LinearSVC, lambda **rest: SVC(kernel="linear", **rest)])
def test_balanced_class_weights_ignore_sample_weights(kind):
    weighted = kind(class_weight="balanced").fit(column(0, 1), [0, 1], sample_weight=[3, 1])
    repeated = kind(class_weight="balanced").fit(column(0, 0, 0, 1), [0, 0, 0, 1])
    expect(weighted, "weights", not np.allclose(weighted.coef_, repeated.coef_, atol=0.01))


def test_an_empty_ball_with_integer_targets_gives_a_huge_number():
    model = RadiusNeighborsRegressor().fit(column(0, 1), [1, 2])
    expect(model, "targets", not np.isnan(model.predict(column(9))[0]))


def test_brute_force_distances_cancel_far_from_the_origin():
    X = 1.7e9 + column(0, 1, 2, 3)
    model = KNeighborsClassifier(1, algorithm="brute").fit(X, range(4))
    expect(model, "large-offset", list(model.predict(X)) != [0, 1, 2, 3], "fragile")


def test_a_tree_does_not_split_tiny_values():
    model = DecisionTreeClassifier().fit(1e-8 * column(1, 2, 3, 4), [0, 0, 1, 1])
    expect(model, "extreme-scale", model.get_n_leaves() == 1, "fragile")


@pytest.mark.parametrize("subject", [SVC(kernel="linear"), LinearSVC()], ids=repr)
def test_a_class_of_weight_zero_shifts_the_labels(subject):
    subject.fit(column(0, 4, 8), [0, 1, 2], sample_weight=[0, 1, 1])
    expect(subject, "zero-weights", list(subject.predict(column(4, 8))) != [1, 2])


def test_the_scale_of_gamma_ignores_sample_weights():
    weighted = SVR().fit(column(0, 1, 9), [0, 1, 0], sample_weight=[1, 1, 0]).predict(column(1))
    deleted = SVR().fit(column(0, 1), [0, 1]).predict(column(1))
    expect(SVR(), "zero-weights", abs(weighted - deleted) > 0.1)


def test_platt_scaling_can_contradict_the_prediction():
    model = SVC(kernel="linear", probability=True, random_state=0).fit(column(0, 9), [0, 1])
    expect(model, "probabilities", model.predict_proba(column(9))[0, 1] < 0.5)


def test_saga_stops_early_beside_large_weights():
    model = LogisticRegression(solver="saga", max_iter=10_000, random_state=0)
    model.fit(column(0, 1, 2, 3), [0, 1, 0, 1], sample_weight=[1, 50, 50, 1])
    expect(model, "weights", abs(model.predict_proba(column(1))[0, 1] - 0.866) > 0.05)


def test_saga_leaves_the_intercept_behind_on_sparse_tables():
    model = LogisticRegression(solver="saga", max_iter=10_000, random_state=0)
    model.fit(csr_array(column(0, 0, 0, 0)), [0, 1, 1, 1])
    expect(model, "sparse", abs(model.predict_proba(column(0))[0, 1] - 0.75) > 0.05)


def test_the_dual_solver_of_a_linear_svm_stops_early_on_two_rows():
    X = [[1, 0.25, 1.25], [1.75, 0.5, 1]]
    dual, primal = (LinearSVC(dual=way, tol=1e-12).fit(X, [0, 1]).coef_ for way in (True, False))
    (result,) = check(LinearSVC(), laws=["answers"], seed=2).results
    assert (result.outcome == "passed") == np.allclose(dual, primal, atol=0.01)


def raises(error, fit, *arguments):
    try:
        fit(*arguments)
    except error:
        return True
    return False


def test_quantile_regression_negates_unsigned_features():
    X = np.array([[9], [0]], dtype="uint8")
    has_fault = abs(QuantileRegressor(alpha=0).fit(X, [0, 1]).score(X, [0, 1]) - 1) > 0.1
    (result,) = check(QuantileRegressor(), laws=["dtypes"]).results
    assert (result.outcome == "failed") == has_fault
    if has_fault:
        assert_snippet_fails(result, (AssertionError, TypeError))


@pytest.mark.parametrize(
    ("subject", "law", "error", "arguments"),
    [
        (
            LassoCV(alphas=[1, 0.1, 0.01]),
            "zero-weights",
            ZeroDivisionError,
            (column(*range(5)), range(5), [0] + [1] * 4),
        ),
        (LassoLarsCV(), "answers", ValueError, (column(*[1] * 5), range(5))),
    ],
    ids=["a fold of no weight", "a constant feature"],
)
def test_cross_validation_crashes(subject, law, error, arguments):
    (result,) = check(subject, laws=[law]).results
    assert (result.outcome == "failed") == raises(error, subject.fit, *arguments)
    if result.outcome == "failed":
        assert_snippet_fails(result, error)


def test_the_variance_floor_ignores_sample_weights():
    weighted = GaussianNB().fit(column(0, 1), [0, 1], sample_weight=[9, 1])
    repeated = GaussianNB().fit(column(*[0] * 9, 1), [0] * 9 + [1])
    expect(GaussianNB(), "weights", not np.allclose(weighted.var_, repeated.var_, atol=0))


def test_a_class_of_weight_zero_can_win():
    model = ComplementNB().fit(column(1, 2), [0, 1], sample_weight=[0, 1])
    expect(ComplementNB(), "zero-weights", model.predict(column(2))[0] == 0)


def test_the_nearest_centroid_is_not_the_likeliest():
    model = NearestCentroid().fit([[-9, 0], [9, 0.1], [-5, 1], [13, 1.1]], [0, 0, 1, 1])
    is_at_odds = model.predict([[4, 0]])[0] != model.predict_proba([[4, 0]]).argmax()
    expect(NearestCentroid(), "probabilities", is_at_odds)


def test_relevance_determination_drops_a_narrow_feature_in_float32():
    X = np.random.default_rng(0).normal(size=(200, 2)) * [1, 1e-5]
    y = X @ [1, 1e5]
    score = ARDRegression().fit(X.astype("float32"), y).score(X, y)
    expect(ARDRegression(), "feature-scales", score < 0.9 < ARDRegression().fit(X, y).score(X, y))


@pytest.mark.parametrize(
    "subject",
    [
        KNeighborsRegressor(3, weights="distance", algorithm="brute"),  # self-distances round
        RadiusNeighborsClassifier(outlier_label=-7),  # no class, so all probabilities are 0
        CategoricalNB(),  # counts categories up to the largest code
    ],
    ids=repr,
)
def test_deliberate_behaviour_raises_no_alarm(subject):
    report = check(subject, effort=0.25)
    assert report.ok, str(report)


def test_svc_is_within_the_default_gap():
    assert check(SVC(kernel="linear"), laws=["answers"]).ok
