import pytest
from sklearn import neighbors, svm, tree
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import CategoricalNB

from learnlaws import InputError, check, contracts
from learnlaws.impl import learners
from learnlaws.oracle.inference import infer


class WithAnExtraParameter(neighbors.KNeighborsClassifier):
    def __init__(self, n_neighbors=5, smoothing=0.5):
        super().__init__(n_neighbors)
        self.smoothing = smoothing


@pytest.mark.parametrize(
    ("subject", "contract"),
    [
        (neighbors.KNeighborsClassifier(3, n_jobs=2), contracts.KNearest(3)),
        (
            neighbors.KNeighborsRegressor(2, p=1),
            contracts.KNearest(2, metric="manhattan", task="regression"),
        ),
        (neighbors.RadiusNeighborsClassifier(2), contracts.Radius(2, empty="raise")),
        (neighbors.RadiusNeighborsClassifier(outlier_label=7), contracts.Radius(1, empty_value=7)),
        (
            tree.DecisionTreeClassifier(criterion="log_loss", max_depth=2),
            contracts.Tree("entropy", max_depth=2, threshold="midpoint", missing=True),
        ),
        (neighbors.KNeighborsClassifier(3, metric="p", p=1), contracts.KNearest(3)),
        (neighbors.KNeighborsClassifier(3, metric_params={}), contracts.KNearest(3)),
        (
            tree.DecisionTreeClassifier(ccp_alpha=0),
            contracts.Tree(threshold="midpoint", missing=True),
        ),
        (CategoricalNB(alpha=2), contracts.NaiveBayes(2, categories="range")),
        (svm.SVC(kernel="linear", C=4), contracts.LinearSVM(C=4)),
        (
            svm.LinearSVC(),
            contracts.LinearSVM(C=1, squared=True, intercept="penalised", multiclass="ovr"),
        ),
        (svm.SVR(kernel="linear"), contracts.LinearSVR(0.1, C=1)),
        (svm.LinearSVR(fit_intercept=False), contracts.LinearSVR(0, C=1, intercept="none")),
        (learners.LinearSVM(w=0.5), contracts.LinearSVM(w=0.5)),
    ],
    ids=repr,
)
def test_the_contract_is_read_from_the_parameters(subject, contract):
    assert infer(subject) == contract
    assert eval(repr(contract), vars(contracts)) == contract


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        (svm.LinearSVC(class_weight={0: 2}), "class_weight"),
        (neighbors.KNeighborsClassifier(metric="canberra"), "metric='canberra'"),
        (neighbors.KNeighborsClassifier(p=1.5), "p=1.5"),
        (neighbors.KNeighborsClassifier(metric_params={"w": [1]}), "metric_params"),
        (neighbors.KNeighborsClassifier(weights=abs), "weights"),
        (tree.DecisionTreeClassifier(ccp_alpha=0.1, max_leaf_nodes=3), "ccp_alpha=0.1"),
        (tree.DecisionTreeRegressor(min_samples_leaf=0.1), "min_samples_leaf=0.1"),
        (CategoricalNB(class_prior=[0.5, 0.5]), "class_prior"),
        (WithAnExtraParameter(), "smoothing=0.5"),
    ],
    ids=repr,
)
def test_a_parameter_that_is_not_modelled_is_reported(subject, named):
    contract = infer(subject)
    assert not contract.exact
    assert named in contract.scope


OURS = [
    learners.KNearestClassifier("sqrt(n)", weights="distance"),
    learners.KNearestRegressor(3, metric="chebyshev"),
    learners.HistogramClassifier("n^(-1/3)"),
    learners.HistogramRegressor(0.1),
    learners.KernelClassifier(0.5),
    learners.KernelRegressor(0.3, kernel="tricube", metric="manhattan"),
    learners.TreeClassifier("entropy", min_samples_leaf=2),
    learners.TreeRegressor(max_depth=3),
    learners.NullifyingHistogramClassifier(2),
    learners.PracticalBayes(),
    learners.NaiveBayes(0.5),
    learners.LinearSVM(w=0.1),
    learners.LinearSVR(0.25, lam=2),
]


@pytest.mark.parametrize("subject", OURS, ids=repr)
def test_our_own_estimators_keep_their_contracts_even_when_strict(subject):
    report = check(subject, effort=0.12, strict=True)
    assert report.ok, str(report)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: contracts.AnyLearner(invariant=["rotation"]), "invariant must be one of"),
        (lambda: contracts.AnyLearner(invariant=3), "invariant must list"),
        (lambda: contracts.AnyLearner(n_features=0), "n_features must be at least 1"),
        (lambda: check(Ridge), "must be an instance"),
        (lambda: check(KMeans()), "classifier or a regressor, and KMeans is tagged 'clusterer'"),
        (lambda: check(Ridge(), contracts.KNearest), "contract must be one such as"),
        (lambda: check(3, contracts.KNearest(3)), "must have fit and predict"),
        (lambda: check(lambda X: X, contracts.KNearest(3)), "must have fit and predict"),
        (lambda: contracts.KNearest(0), "k must be at least 1"),
        (lambda: contracts.KNearest(3, metric="canberra"), "metric must be"),
        (lambda: contracts.KNearest(3, task="ranking"), "task must be one of"),
        (lambda: contracts.Radius(float("nan")), "r must be finite"),
        (lambda: contracts.Radius(1, empty="mean"), "empty must be one of"),
        (lambda: contracts.Radius(1, empty="zero", empty_value=1), "not both"),
        (lambda: contracts.Histogram(0), "h must be above 0"),
        (lambda: contracts.Kernel(1, kernel=lambda u: 1 - u), "kernel must map"),
        (lambda: contracts.Tree("twoing"), "criterion must be one of"),
        (lambda: contracts.NaiveBayes(-1), "alpha must not be negative"),
        (lambda: contracts.LinearSVM(), "exactly one of w and C"),
        (lambda: contracts.LinearSVR(0.1, lam=1, C=1), "exactly one of lam and C"),
        (lambda: contracts.LinearSVM(C=1, tolerance=2), "tolerance must be below 1"),
    ],
)
def test_wrong_calls_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
