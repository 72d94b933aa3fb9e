import warnings

import numpy as np
import pytest
from sklearn import linear_model as linear
from sklearn import svm
from sklearn.ensemble import BaggingRegressor
from sklearn.exceptions import ConvergenceWarning

from learnlaws import InputError, check, contracts
from learnlaws.oracle import replay
from learnlaws.oracle.inference import infer
from learnlaws.spec import convex
from tests.oracle.helpers import assert_snippet_fails, label
from tests.oracle.zoo import objectives, wrong_objectives
from tests.oracle.zoo.wrong_objectives import RIGHT, TWINS

pytestmark = pytest.mark.filterwarnings("ignore")

DEFAULTS = [
    linear.Lasso(),
    linear.LassoCV(),
    linear.LassoLars(),
    linear.LassoLarsCV(),
    linear.LassoLarsIC(),
    linear.ElasticNet(),
    linear.ElasticNetCV(),
    linear.MultiTaskLasso(),
    linear.MultiTaskLassoCV(),
    linear.MultiTaskElasticNet(),
    linear.MultiTaskElasticNetCV(),
    linear.QuantileRegressor(),
    linear.HuberRegressor(),
    linear.PoissonRegressor(),
    linear.GammaRegressor(),
    linear.TweedieRegressor(),
    linear.LogisticRegression(),
    linear.LogisticRegressionCV(),
    svm.LinearSVC(),
    svm.LinearSVR(),
    svm.SVC(),
    svm.SVR(),
    svm.NuSVC(),
    svm.NuSVR(),
]
OTHER_PARAMETERS = [
    linear.Lasso(0.001, fit_intercept=False),
    linear.ElasticNet(100, l1_ratio=0.1, selection="random", random_state=0),
    linear.ElasticNetCV(l1_ratio=[0.2, 0.9], alphas=[0.1, 1], cv=2),
    linear.QuantileRegressor(quantile=0.9, alpha=0),
    linear.HuberRegressor(epsilon=2, alpha=1, fit_intercept=False),
    linear.PoissonRegressor(alpha=0.01, solver="newton-cholesky"),
    linear.TweedieRegressor(power=2, alpha=0),
    linear.LogisticRegression(C=np.inf),
    linear.LogisticRegression(C=100, class_weight="balanced", solver="newton-cg"),
    linear.LogisticRegression(l1_ratio=1, solver="liblinear", intercept_scaling=4),
    svm.LinearSVC(penalty="l1", random_state=0),
    svm.LinearSVC(loss="hinge", class_weight="balanced", random_state=0),
    svm.SVC(kernel="linear", break_ties=True),
    svm.SVC(kernel="poly"),
    svm.SVC(C=100, gamma=4, class_weight="balanced"),
    svm.SVR(kernel="poly", degree=2, coef0=1, gamma="auto"),
    svm.NuSVC(nu=0.25, gamma=8),
    svm.NuSVR(nu=0.25, kernel="linear"),
]


def assert_holds(report, seed=0):
    """test_field_faults.py covers two faults: LassoLarsCV raises on a constant feature, and some
    seeds reach the few rows on which LinearSVC's dual solver stops early."""
    assert report.exact
    answers = report["answers"]
    if seed and report.subject.startswith("LinearSVC(") and answers.case:
        assert len(answers.case["data"]["X"]) <= 3, str(report)
        assert_snippet_fails(answers)
    else:
        crashed = "argmin of an empty sequence" in answers.observed
        assert report.ok or (crashed and report.subject == "LassoLarsCV()"), str(report)


@pytest.mark.parametrize("subject", DEFAULTS + OTHER_PARAMETERS, ids=repr)
def test_scikit_learn_reaches_the_optimum_that_its_parameters_state(subject):
    assert_holds(check(subject, laws=["answers"], effort=0.2))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_it_does_so_on_other_seeds(seed):
    for subject in DEFAULTS + OTHER_PARAMETERS:
        assert_holds(check(subject, laws=["answers"], seed=seed), seed)


@pytest.mark.parametrize("kind", RIGHT)
def test_a_right_minimiser_raises_no_alarm(kind):
    laws = ["answers", "weights", "zero-weights", "dtypes", "batching"]
    report = check(kind(), RIGHT[kind], effort=0.12, laws=laws)
    assert report.ok, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_right_minimiser_keeps_every_law_on_other_seeds(seed):
    for kind, contract in RIGHT.items():
        report = check(kind(), contract, seed=seed, effort=0.5)
        assert report.ok, str(report)


@pytest.mark.parametrize("specimen", TWINS, ids=label)
def test_one_slip_is_caught(specimen):
    (result,) = check(specimen.subject, specimen.contract, laws=[specimen.law]).results
    assert result.outcome == "failed"
    assert result.hint.startswith(f"behaves like {specimen.hint}" if specimen.hint else "")
    assert len(result.case["data"]["X"]) <= 10
    assert "learnlaws" not in result.snippet
    assert_snippet_fails(result)

    # The snippet passes once the slip is mended, so it states the objective rightly.
    wrong, right = type(specimen.subject), type(specimen.subject).__bases__[-1]
    mended = result.snippet.replace(f"model = {wrong.__name__}(", "model = Right(")
    assert mended != result.snippet
    exec(mended, {"Right": right})


@pytest.mark.parametrize(
    ("subject", "contract"),
    [
        (linear.Lasso(0.5, fit_intercept=False), contracts.Lasso(0.5, intercept="none")),
        (linear.LassoCV(), contracts.Lasso("alpha_")),
        (linear.TweedieRegressor(power=1), contracts.GeneralisedLinear("poisson")),
        (linear.LogisticRegression(C=np.inf), contracts.LogisticRegression(None)),
        (svm.SVC(degree=5, probability=True), contracts.KernelSVM(C=1)),
        (svm.NuSVR(kernel="poly"), contracts.KernelSVR(nu=0.5, kernel="poly")),
    ],
    ids=repr,
)
def test_the_contract_is_read_from_the_parameters(subject, contract):
    assert infer(subject) == contract
    assert eval(repr(contract), vars(contracts)) == contract


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        (linear.Lasso(positive=True), "positive=True"),
        (linear.LassoLars(jitter=0.1), "jitter=0.1"),
        (linear.TweedieRegressor(power=1.5), "power=1.5"),
        (linear.TweedieRegressor(link="log"), "link='log'"),
        (linear.LogisticRegression(class_weight={0: 2}), "class_weight"),
        (linear.LogisticRegressionCV(refit=False), "refit=False"),
        (linear.SGDClassifier(), "no exact spec"),
        (svm.LinearSVC(multi_class="crammer_singer"), "multi_class"),
        (svm.SVC(kernel="sigmoid"), "kernel='sigmoid'"),
        (svm.SVR(kernel="poly", coef0=-1), "coef0"),
    ],
    ids=repr,
)
def test_another_objective_gets_the_general_laws(subject, named):
    contract = infer(subject)
    assert not contract.exact
    assert named in contract.scope


def test_the_report_says_that_a_choice_is_not_judged():
    assert "alpha_, whose choice is not judged" in infer(linear.LassoCV()).scope


def test_several_classes_are_judged_under_a_contract_that_names_no_scheme():
    contract = contracts.LinearSVM(C=1, squared=True, intercept="penalised")
    wrong = wrong_objectives.HarderWithThreeClasses()
    (failure,) = check(wrong, contract, laws=["answers"]).failures
    assert "against the rest" in failure.summary


def test_votes_in_place_of_decision_values_are_undecided():
    def votes(X, y, queries):
        model = svm.SVC(kernel="linear").fit(X, y)
        return {
            "predictions": model.predict(queries),
            "decisions": model.decision_function(queries),
        }

    (result,) = check(votes, contracts.LinearSVM(C=1), laws=["answers"], effort=0.3).results
    assert result.outcome == "passed"
    assert "votes" in result.summary


@pytest.mark.parametrize("member", [svm.SVR(), linear.Lasso(0.1)], ids=repr)
def test_a_member_is_judged_on_the_rows_that_it_drew(member):
    report = check(BaggingRegressor(member, 3), laws=["answers"], effort=0.3)
    assert report.exact
    assert report.ok, str(report)


def test_a_loose_tol_is_undecided_and_no_excuse_for_another_objective():
    (result,) = check(linear.Lasso(0.1, tol=0.3), laws=["answers"]).results
    assert result.outcome == "passed"
    assert "tol allows" in result.summary
    assert not check(linear.Lasso(0.4, tol=0.01), contracts.Lasso(0.1), laws=["answers"]).ok


def test_a_warm_start_may_end_at_another_function_that_is_as_good():
    subject = linear.LogisticRegression(C=1e4)
    (result,) = check(subject, laws=["incremental"], seed=1).results
    assert result.outcome == "passed"


def test_a_convergence_warning_is_undecided():
    class Warns(wrong_objectives.SumsTheSquares):
        def learn(self, X, y, w):
            warnings.warn("stopped early", ConvergenceWarning, stacklevel=1)
            super().learn(X, y, w)

    (result,) = check(Warns(), RIGHT[objectives.Net], laws=["answers"], effort=0.3).results
    assert result.outcome != "failed"
    assert "did not converge" in result.summary


def test_a_shortfall_on_ill_conditioned_data_is_fragile():
    class CutsSmallDirections(objectives.Line):
        def solve(self, D, y, w):
            return np.linalg.lstsq(D * w[:, None] ** 0.5, y * w**0.5, rcond=1e-6)[0]

    laws = ["answers", "ill-conditioned"]
    report = check(CutsSmallDirections(), contracts.Lasso(0), laws=laws, effort=0.5)
    assert [result.outcome for result in report.results] == ["passed", "fragile"]
    assert_snippet_fails(report.results[1])


@pytest.mark.parametrize("value", [np.nan, np.inf, -1.0, 1e200])
@pytest.mark.parametrize(
    "contract",
    [contracts.Lasso(1), contracts.GeneralisedLinear("gamma"), contracts.KernelSVR(0.1)],
    ids=repr,
)
def test_wild_outputs_never_pass(contract, value):
    report = check(lambda X, y, queries: [value] * len(queries), contract, laws=["answers"])
    assert not report.ok


def test_a_saved_failure_replays(tmp_path):
    wrong, contract = wrong_objectives.HalvesGamma(), RIGHT[objectives.Pairs]
    (failure,) = check(wrong, contract, laws=["answers"]).failures
    failure.save(path := tmp_path / "failure.json")
    assert replay(path, wrong, contract).outcome == "failed"
    assert replay(path, objectives.Pairs(), contract).outcome == "passed"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: contracts.Lasso(-1), "alpha must not be negative"),
        (lambda: contracts.Lasso("alpha"), "alpha must be"),
        (lambda: contracts.ElasticNet(1, l1_ratio=2), "l1_ratio must"),
        (lambda: contracts.QuantileRegression(1), "quantile must lie strictly"),
        (lambda: contracts.HuberRegression(0.5), "epsilon must lie between"),
        (lambda: contracts.GeneralisedLinear("binomial"), "family must be one of"),
        (lambda: contracts.LogisticRegression(0), "C must be above 0"),
        (lambda: contracts.LogisticRegression(1, multiclass="ovo"), "multiclass must be one of"),
        (lambda: contracts.KernelSVM(), "exactly one of C and nu"),
        (lambda: contracts.KernelSVR(0.1, nu=0.5), "exactly one of epsilon and nu"),
        (lambda: contracts.KernelSVR(0.1, gamma="median"), "gamma must be one of"),
        (lambda: contracts.ConvexRegressor(abs, convex.Penalty()), "loss must be one of"),
        (
            lambda: contracts.ConvexRegressor(convex.Hinge(), convex.Penalty()),
            "loss must take every target",
        ),
        (lambda: contracts.ConvexRegressor(convex.Squared(), 1), "penalty must be a Penalty"),
        (
            lambda: contracts.ConvexClassifier(convex.Gamma(), convex.Penalty()),
            "loss must take the targets",
        ),
    ],
)
def test_wrong_calls_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
