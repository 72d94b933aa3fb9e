"""What the seven learners share: the estimator protocol, explanations, peers and bad input."""

import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import linear_model, naive_bayes, neighbors, svm, tree
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import KBinsDiscretizer, scale
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

from learnlaws import InputError
from learnlaws.impl import learners

OWN = [
    learners.LinearERM(),
    learners.LinearSVM(),
    learners.LinearSVR(),
    learners.NaiveBayes(),
    learners.PracticalBayes(),
    learners.TreeClassifier(),
    learners.TreeRegressor(),
]
ALL = [*OWN, learners.KNearestClassifier(3), learners.KernelRegressor(1, kernel="box")]
X, Y = [[0, 1], [1, 1], [2, 0], [3, 0], [3, 1]], [0, 0, 1, 1, 0]

each = pytest.mark.parametrize("model", ALL, ids=lambda model: type(model).__name__)
every_table = pytest.mark.parametrize("load", [load_iris, load_breast_cancer, load_diabetes])


def split(load, classes=False):
    """Standardised features, jittered so that no distances tie, as training rows and queries."""
    X, y = load(return_X_y=True)
    X = scale(X) + np.random.default_rng(0).normal(scale=1e-3, size=X.shape)
    X = X.astype(np.float32).astype(float)  # scikit-learn's trees round to this
    y = (y > 140).astype(int) if classes and load is load_diabetes else y
    return X[::2], y[::2], X[1::2]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("model", OWN, ids=str)
def test_check_estimator(model):
    is_broken = sklearn.__version__.startswith("1.6.") and get_tags(model).input_tags.categorical
    broken = {"check_positive_only_tag_during_fit": "it subtracts a float from integers in place"}
    check_estimator(model, expected_failed_checks=broken if is_broken else None)


@every_table
def test_k_nearest_is_scikit_learns(load):
    X, y, queries = split(load, classes=True)
    ours, theirs = (
        learners.KNearestClassifier(5).fit(X, y),
        neighbors.KNeighborsClassifier(5).fit(X, y),
    )
    assert ours.predict_proba(queries) == pytest.approx(theirs.predict_proba(queries))


@every_table
def test_local_smoothing_is_scikit_learns(load):
    X, y, _ = split(load)
    ours, theirs = learners.KernelRegressor(3, kernel="box"), neighbors.RadiusNeighborsRegressor(3)
    assert ours.fit(X, y).predict(X) == pytest.approx(theirs.fit(X, 1.0 * y).predict(X))


@every_table
@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize(
    "limits", [{"max_depth": 2, "min_samples_leaf": 9}, {"max_leaf_nodes": 4}], ids=str
)
def test_trees_are_scikit_learns_under_some_tie_break(load, criterion, limits):
    classes = criterion != "squared_error"
    X, y, _ = split(load, classes)
    ours = (learners.TreeClassifier if classes else learners.TreeRegressor)(criterion, **limits)
    peer = tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor
    theirs = (
        peer(criterion=criterion, random_state=seed, **limits).fit(X, y) for seed in range(30)
    )
    said = ours.fit(X, y).predict(X)
    # Tied splits can swap rows between leaves, so compare the leaves' values and sizes.
    assert any(np.allclose(np.sort(said), np.sort(model.predict(X))) for model in theirs)


def binned(load):
    X, y, _ = split(load, classes=True)
    bins = KBinsDiscretizer(3, encode="ordinal", strategy="kmeans", random_state=0).fit_transform(X)
    return bins.astype(int), y


@every_table
def test_naive_bayes_is_scikit_learns(load):
    X, y = binned(load)
    ours, theirs = (
        learners.NaiveBayes(0.5).fit(X, y),
        naive_bayes.CategoricalNB(alpha=0.5).fit(X, y),
    )
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@every_table
def test_section_7s_learner_is_scikit_learns_with_a_raised_prior(load):
    X, y = binned(load)
    y = (y == 1).astype(int)
    raised = (np.bincount(y) / len(y)) ** X.shape[1]
    theirs = naive_bayes.CategoricalNB(alpha=1e-200, class_prior=raised / raised.sum()).fit(X, y)
    assert learners.PracticalBayes().fit(X, y).predict(X).tolist() == theirs.predict(X).tolist()


@every_table
def test_the_svm_is_scikit_learns(load):
    X, y, queries = split(load, classes=True)
    theirs = OneVsRestClassifier(svm.SVC(kernel="linear", tol=1e-8)).fit(X, y)
    ours = learners.LinearSVM().fit(X, y)
    assert ours.decision_function(queries) == pytest.approx(
        theirs.decision_function(queries), abs=1e-3
    )


@every_table
def test_svr_is_scikit_learns(load):
    X, y, queries = split(load)
    ours, theirs = (
        learners.LinearSVR(0.2, C=0.1),
        svm.SVR(kernel="linear", epsilon=0.2, C=0.1, tol=1e-8),
    )
    assert ours.fit(X, y).predict(queries) == pytest.approx(
        theirs.fit(X, y).predict(queries), abs=1e-3
    )


@every_table
def test_erm_is_scikit_learns_median_regression(load):
    X, y, _ = split(load)
    models = learners.LinearERM(), linear_model.QuantileRegressor(alpha=0)
    ours, theirs = (np.abs(model.fit(X, y).predict(X) - y).sum() for model in models)
    assert ours == pytest.approx(theirs, rel=1e-8)


@each
@pytest.mark.filterwarnings("error")
def test_a_prediction_is_explained_on_a_data_frame(model):
    table = pd.DataFrame(X, columns=["dose", "smoker"])
    y = np.array(["well", "ill"])[Y] if is_classifier(model) else Y
    model = pickle.loads(pickle.dumps(clone(model).fit(table, y)))
    explanation = model.explain(table.iloc[2])
    chosen = explanation.chosen
    assert explanation.prediction == model.predict(table)[2]
    assert chosen.total == min(each.total for each in explanation.assessments)
    assert len(chosen.baseline) == len(chosen.counterparts) == len(chosen.inconsistencies) > 0
    assert all(symbol in str(explanation) for symbol in ("predicts", "Λ", "μ"))


def test_a_trees_counterparts_are_its_leaf():
    chosen = learners.TreeClassifier(max_depth=1).fit(X, Y, [1, 1, 1, 0, 1]).explain([9, 1]).chosen
    assert [case.row for case in chosen.counterparts[0]] == [0, 1, 4]


@each
@pytest.mark.parametrize(
    ("features", "y", "cause"),
    [
        (np.empty((0, 2)), [], "0 sample"),
        ([[0, np.nan], [1, 1]], [0, 1], "NaN|finite"),
        ([[0, np.inf], [1, 1]], [0, 1], "infinity|finite"),
        ([[0, 0], [1, 1]], [0, np.nan], "y contains NaN"),
        (X, Y[1:], "inconsistent numbers of samples"),
        ([0, 1], [0, 1], "2D array"),
        ([[0, 0], [1]], [0, 1], "sequence|2D array"),
    ],
)
def test_bad_training_data_names_its_cause(model, features, y, cause):
    with pytest.raises(InputError, match=cause) as raised:
        clone(model).fit(features, y)
    assert "\n" not in str(raised.value)


@each
def test_one_class_is_always_predicted(model):
    assert clone(model).fit(X, [7] * 5).predict(X) == pytest.approx([7] * 5)


@each
def test_a_query_of_the_wrong_shape_is_refused(model):
    fitted = clone(model).fit(X, Y)
    with pytest.raises(InputError, match="3 features"):
        fitted.explain([1, 2, 3])
    with pytest.raises(InputError, match="one row"):
        fitted.explain(X)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (learners.LinearSVM(w=0), "w must be above 0"),
        (learners.LinearSVM(w=-1), "w must be above 0"),
        (learners.LinearSVM(w=1, C=1), "exactly one"),
        (learners.LinearSVM(C=np.inf), "C must be finite"),
        (learners.LinearSVR(-1), "epsilon"),
        (learners.LinearSVR(lam=0), "lam must be above 0"),
        (learners.NaiveBayes(-1), "alpha"),
        (learners.TreeClassifier("squared_error"), "criterion must be one of gini, entropy"),
        (learners.TreeRegressor(max_depth=1.5), "max_depth"),
        (learners.TreeRegressor(min_samples_leaf=0), "min_samples_leaf"),
        (learners.TreeRegressor(max_leaf_nodes=0), "max_leaf_nodes"),
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(model, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X, Y)


@pytest.mark.parametrize("model", OWN, ids=str)
def test_a_refused_refit_keeps_the_old_model(model):
    fitted = clone(model).fit(X, Y)
    before = fitted.predict(X).tolist()
    with pytest.raises(InputError, match="sample_weight"):
        fitted.fit([[0], [1]], [5, 6], [1, -1])
    assert fitted.predict(X).tolist() == before


def test_k_above_the_row_count_takes_every_row():
    [counterparts] = learners.KNearestClassifier(9).fit(X, Y).explain([0, 0]).chosen.counterparts
    assert len(counterparts) == len(X)
