from fractions import Fraction

import numpy as np
import pytest
from sklearn import discriminant_analysis as discriminants
from sklearn import dummy, linear_model, naive_bayes
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, Matern, RationalQuadratic, WhiteKernel
from sklearn.isotonic import IsotonicRegression
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import NearestCentroid

from learnlaws import InputError, check, contracts
from learnlaws.oracle import replay
from learnlaws.oracle.inference import infer
from learnlaws.spec import closed_forms
from tests.oracle.helpers import assert_snippet_fails, label
from tests.oracle.zoo import formulas, wrong_formulas
from tests.oracle.zoo.wrong_formulas import RIGHT, TWINS

DEFAULTS = [
    linear_model.LinearRegression(),
    linear_model.Ridge(),
    linear_model.RidgeCV(),
    linear_model.RidgeClassifier(),
    linear_model.RidgeClassifierCV(),
    linear_model.BayesianRidge(),
    linear_model.ARDRegression(),
    KernelRidge(),
    GaussianProcessRegressor(),
    naive_bayes.GaussianNB(),
    naive_bayes.MultinomialNB(),
    naive_bayes.ComplementNB(),
    naive_bayes.BernoulliNB(),
    discriminants.LinearDiscriminantAnalysis(),
    discriminants.QuadraticDiscriminantAnalysis(),
    NearestCentroid(),
    IsotonicRegression(),
    dummy.DummyClassifier(),
    dummy.DummyRegressor(),
]
OTHER_PARAMETERS = [
    linear_model.LinearRegression(fit_intercept=False),
    linear_model.Ridge(0.01, fit_intercept=False, solver="svd"),
    linear_model.Ridge(3, solver="lsqr"),
    linear_model.RidgeClassifier(5, solver="sparse_cg"),
    linear_model.RidgeCV([0.5, 4], cv=2),
    linear_model.BayesianRidge(fit_intercept=False),
    KernelRidge(0.1, kernel="rbf"),
    KernelRidge(kernel="poly", degree=2, coef0=0.5),
    KernelRidge(kernel="laplacian", gamma=4),
    GaussianProcessRegressor(2 * Matern(3) + WhiteKernel(0.1), optimizer=None, normalize_y=True),
    GaussianProcessRegressor(RBF([1, 2]), alpha=0.1),
    naive_bayes.GaussianNB(var_smoothing=0.1),
    naive_bayes.MultinomialNB(alpha=0.1, fit_prior=False),
    naive_bayes.ComplementNB(norm=True),
    naive_bayes.BernoulliNB(alpha=2, binarize=0.5),
    discriminants.LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.25),
    discriminants.LinearDiscriminantAnalysis(solver="eigen"),
    discriminants.QuadraticDiscriminantAnalysis(reg_param=0.25),
    NearestCentroid("manhattan"),
    IsotonicRegression(increasing="auto", out_of_bounds="clip", y_min=0),
    IsotonicRegression(increasing=False, out_of_bounds="raise"),
    dummy.DummyClassifier(strategy="most_frequent"),
    dummy.DummyRegressor(strategy="median"),
    dummy.DummyRegressor(strategy="quantile", quantile=0.1),
]


@pytest.mark.parametrize("subject", DEFAULTS + OTHER_PARAMETERS, ids=repr)
def test_scikit_learn_gives_the_formula_that_its_parameters_state(subject):
    report = check(subject, laws=["answers"], effort=0.15)
    assert report.exact
    assert report.ok, str(report)


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        (linear_model.LinearRegression(positive=True), "positive=True"),
        (linear_model.Ridge(solver="sag"), "solver='sag'"),
        (linear_model.RidgeClassifier(class_weight="balanced"), "class_weight"),
        (KernelRidge(kernel="sigmoid"), "kernel='sigmoid'"),
        (GaussianProcessRegressor(RationalQuadratic()), "kernel must be made of"),
        (naive_bayes.GaussianNB(priors=[0.5, 0.5]), "priors"),
        (naive_bayes.BernoulliNB(binarize=None), "binarize=None"),
        (discriminants.LinearDiscriminantAnalysis("lsqr", "auto"), "shrinkage"),
        (NearestCentroid(shrink_threshold=0.1), "shrink_threshold"),
        (dummy.DummyClassifier(strategy="uniform"), "strategy='uniform'"),
    ],
    ids=repr,
)
def test_other_parameters_leave_the_general_laws(subject, named):
    contract = infer(subject)
    assert not contract.exact
    assert named in contract.scope


def test_the_report_says_that_a_chosen_parameter_is_not_judged():
    assert "alpha_, whose choice is not judged" in infer(linear_model.RidgeCV()).scope


@pytest.mark.parametrize("specimen", TWINS, ids=label)
def test_each_slip_is_caught_at_default_effort(specimen):
    (result,) = check(specimen.subject, specimen.contract, laws=[specimen.law]).results
    assert result.outcome == "failed"
    if specimen.hint:
        assert result.hint.startswith(f"behaves like {specimen.hint}")
    assert "learnlaws" not in result.snippet
    assert_snippet_fails(result)


@pytest.mark.parametrize("kind", RIGHT)
def test_an_independent_implementation_passes(kind):
    report = check(kind(), RIGHT[kind], effort=0.1)
    assert report.ok, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_independent_implementation_passes_under_any_seed(seed, pytestconfig):
    for kind, contract in RIGHT.items():
        effort = pytestconfig.option.learnlaws_effort or 0.3
        report = check(kind(), contract, seed=seed, effort=effort)
        assert report.ok, str(report)


class NormalEquations(formulas.LeastSquares):
    """Right, but it squares the condition number."""

    def learn(self, X, y, w):
        super().learn(X, y, w)
        inverse = np.linalg.pinv(formulas.scatter(X, w), 1e-12)
        self.slopes = inverse @ (X - self.origin).T @ (w * (y - self.level))


def test_a_wrong_answer_on_ill_conditioned_data_is_fragile():
    laws = ["answers", "ill-conditioned"]
    report = check(NormalEquations(), contracts.LeastSquares(), laws=laws)
    assert [result.outcome for result in report] == ["passed", "fragile"]
    assert_snippet_fails(report["ill-conditioned"])


def ridge(rows):
    return closed_forms.ridge(rows, 2)


def test_an_own_formula_gets_hints_snippets_and_replay(tmp_path):
    hints = {"half the penalty": lambda rows: closed_forms.ridge(rows, 1)}
    contract, wrong = contracts.ClosedForm(ridge, hints=hints), wrong_formulas.HalvesThePenalty()
    (result,) = check(wrong, contract, laws=["answers"]).failures
    assert result.hint.startswith("behaves like half the penalty")
    assert len(result.case["data"]["X"]) <= 3
    assert_snippet_fails(result)
    result.save(path := tmp_path / "failure.json")
    assert replay(path, wrong, contract).outcome == "failed"
    assert replay(path, formulas.Ridge(), contract).outcome == "passed"


def test_an_own_classifier_is_held_to_its_probabilities():
    contract = contracts.ClosedForm(
        lambda rows: closed_forms.multinomial_naive_bayes(rows, 1),
        task="classification",
        output="probabilities",
        non_negative=True,
    )
    assert check(formulas.MultinomialBayes(), contract, effort=0.1).ok
    assert check(
        wrong_formulas.SmoothsOnlyTheNumerator(), contract, laws=["probabilities"]
    ).failures


def test_a_formula_that_says_nothing_passes_nobody():
    contract = contracts.ClosedForm(lambda rows: Fraction(1, 0))
    assert check(formulas.Ridge(), contract, laws=["answers"])["answers"].outcome == "inconclusive"


def checking(formula, **more):
    return lambda: check(formulas.Prior(), contracts.ClosedForm(formula, **more), laws=["answers"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: contracts.Ridge(-1), "alpha must not be negative"),
        (lambda: contracts.Ridge(intercept=True), "intercept must be one of"),
        (lambda: contracts.KernelRidge(kernel="sigmoid"), "kernel must be one of"),
        (lambda: contracts.GaussianProcess(3), "kernel must be made of"),
        (lambda: contracts.Isotonic(y_min=1, y_max=0), "y_min must be at most y_max"),
        (lambda: contracts.Baseline("mean", quantile=0.5), "quantile is for"),
        (lambda: contracts.ClosedForm(3), "formula must be a function"),
        (lambda: contracts.ClosedForm(ridge, output="probabilities"), "output must be"),
        (lambda: contracts.ClosedForm(ridge, invariant=["rotation"]), "invariant must be one of"),
        (checking(lambda rows: 3), "formula must return a function"),
        (checking(lambda rows: lambda x: "a"), "formula must give numbers"),
        (checking(lambda rows: lambda x: 1, task="classification"), "give each class a score"),
    ],
)
def test_wrong_calls_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
