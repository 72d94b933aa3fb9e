"""Trees, neighbours by angle, and the models that are made of models."""

import re

import pytest
from sklearn import ensemble, multiclass, neighbors, tree
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler, TargetEncoder
from sklearn.svm import LinearSVC

from learnlaws import InputError, check, contracts
from learnlaws.oracle.checking import Trial
from learnlaws.oracle.engine.running import Options
from learnlaws.oracle.inference import infer
from learnlaws.oracle.subjects.data import as_json
from learnlaws.spec.generators.dataset import Dataset
from tests.oracle.helpers import assert_snippet_fails, label
from tests.oracle.zoo.learners import TreeVote
from tests.oracle.zoo.wrong_ensembles import RIGHT, WRONG

pytestmark = pytest.mark.filterwarnings("ignore")

STUMP = tree.DecisionTreeClassifier(max_depth=1)
LIBRARY = [
    tree.DecisionTreeRegressor(criterion="absolute_error", max_depth=2),
    tree.DecisionTreeRegressor(criterion="poisson"),
    tree.DecisionTreeClassifier(max_leaf_nodes=4),
    tree.ExtraTreeClassifier(),
    tree.ExtraTreeRegressor(min_samples_leaf=2, max_leaf_nodes=5),
    neighbors.KNeighborsClassifier(3, metric="cosine"),
    neighbors.RadiusNeighborsClassifier(0.3, metric="cosine"),
    neighbors.KNeighborsRegressor(3, metric="precomputed"),
    ensemble.RandomForestClassifier(3, max_samples=0.5),
    ensemble.ExtraTreesRegressor(3),
    ensemble.BaggingClassifier(n_estimators=3, max_features=0.6),
    ensemble.BaggingRegressor(neighbors.KNeighborsRegressor(2), 3),
    ensemble.GradientBoostingClassifier(n_estimators=2),
    ensemble.GradientBoostingClassifier(n_estimators=2, loss="exponential"),
    ensemble.GradientBoostingRegressor(n_estimators=3, max_features=1),
    ensemble.AdaBoostClassifier(n_estimators=4),
    ensemble.VotingClassifier(
        [("a", STUMP), ("b", "drop"), ("c", BernoulliNB())], weights=[1, 5, 2]
    ),
    ensemble.VotingRegressor([("a", Ridge()), ("b", tree.ExtraTreeRegressor())]),
    multiclass.OneVsRestClassifier(LinearSVC()),
    multiclass.OneVsOneClassifier(GaussianNB()),
    multiclass.OutputCodeClassifier(STUMP),
    make_pipeline(StandardScaler(), neighbors.KNeighborsClassifier(3)),
    make_pipeline(MinMaxScaler(), MultinomialNB()),
    make_pipeline(PCA(), ensemble.RandomForestRegressor(2)),
    make_pipeline(TargetEncoder(target_type="continuous", cv=2), Ridge()),
    make_pipeline(
        make_column_transformer((OneHotEncoder(), ["town"]), (StandardScaler(), ["age"])), Ridge()
    ),
]


def assert_held_exactly(entry, **options):
    laws = [law for law in ("answers", "parts") if law in Trial.of(*entry).laws]
    report = check(*entry, laws=laws, **options)
    assert report.exact
    assert {result.outcome for result in report} == {"passed"}, str(report)


@pytest.mark.parametrize("entry", RIGHT + [(subject, None) for subject in LIBRARY], ids=label)
def test_right_implementations_are_held_exactly(entry):
    assert_held_exactly(entry, effort=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("entry", RIGHT + [(subject, None) for subject in LIBRARY], ids=label)
def test_right_implementations_are_held_exactly_under_other_seeds(entry):
    for seed in (1, 2, 3):
        assert_held_exactly(entry, seed=seed, effort=0.2)


@pytest.mark.parametrize("specimen", WRONG, ids=label)
def test_each_wrong_twin_is_caught_at_default_effort(specimen):
    (result,) = check(specimen.subject, specimen.contract, laws=[specimen.law]).results
    assert result.outcome == "failed"
    if specimen.hint:
        assert result.hint.startswith(f"behaves like {specimen.hint}")
    assert "learnlaws" not in result.snippet
    assert_snippet_fails(result)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in ensemble.__all__
        if re.fullmatch("(?!Stacking).*(Classifier|Regressor)", name)
    ],
)
def test_which_ensembles_are_exact_at_default_parameters(name):
    members = [("a", Ridge() if "Regressor" in name else STUMP)]
    contract = infer(getattr(ensemble, name)(*[members] * name.startswith("Voting")))
    assert contract.exact != name.startswith(("Hist", "AdaBoostRegressor"))
    assert contract.scope
    if contract.exact:
        assert eval(repr(contract), vars(contracts)) == contract


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        (ensemble.RandomForestClassifier(class_weight="balanced"), "class_weight='balanced'"),
        (ensemble.GradientBoostingRegressor(subsample=0.5), "subsample=0.5"),
        (ensemble.GradientBoostingRegressor(loss="huber"), "loss='huber'"),
        (make_pipeline(StandardScaler(), MLPRegressor()), "its last step is MLPRegressor"),
        (make_pipeline(RBFSampler(), Ridge()), "too large for the spec of Ridge"),
        (ensemble.BaggingRegressor(tree.ExtraTreeRegressor(ccp_alpha=1)), "ccp_alpha=1"),
        (multiclass.OneVsRestClassifier(Ridge()), "must be a classifier's"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_part_with_no_spec_leaves_the_general_laws(subject, named):
    contract = infer(subject)
    assert not contract.exact
    assert named in contract.scope


def test_a_composite_keeps_every_general_law_and_says_what_is_exact():
    subject = make_pipeline(StandardScaler(), Ridge())
    general = Trial.of(subject, contracts.AnyLearner("regression"))
    assert set(Trial.of(subject).laws) == {*general.laws, "parts"}
    assert "exact spec: the last step" in str(check(subject, laws=["answers"], effort=0.02))


def test_a_subject_that_hides_its_parts_is_not_ok():
    report = check(TreeVote(), contracts.RandomTree(), laws=["answers"], effort=0.1)
    assert not report.ok
    assert "no attribute tree_" in report["answers"].summary


def test_a_tie_that_an_earlier_step_rounds_is_no_fault():
    trial = Trial.of(
        make_pipeline(StandardScaler(), neighbors.KNeighborsRegressor(1, algorithm="brute"))
    )
    X = [[place / 10 + 7] for place in range(12)]
    data = Dataset(X, list(map(float, range(12))), [[x + 0.05] for (x,) in X])
    assert trial.rerun("answers", {"data": as_json(data)}, Options()).outcome == "passed"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: contracts.Tree(max_leaf_nodes=0), "max_leaf_nodes must be at least 1"),
        (lambda: contracts.RandomTree(contracts.KNearest(1)), "member must be a contracts.Tree"),
        (lambda: contracts.RandomTree(max_features=1.5), "max_features"),
        (lambda: contracts.RandomTree(splitter="worst"), "splitter must be one of"),
        (lambda: contracts.Bagging(STUMP), "member must be a contract with an exact spec"),
        (lambda: contracts.Pipeline(contracts.AnyLearner()), "with an exact spec"),
        (lambda: contracts.Bagging(contracts.Tree(), max_samples=0), "max_samples"),
        (lambda: contracts.Voting([]), "estimators must list"),
        (
            lambda: contracts.Voting([contracts.Tree(), contracts.Tree("poisson")]),
            "all classifiers",
        ),
        (lambda: contracts.Voting([contracts.Tree()], weights=[1, 2]), "weights has 2 values"),
        (lambda: contracts.GradientBoosting(contracts.Tree()), "a regression tree's contract"),
        (lambda: contracts.GradientBoosting(learning_rate=0), "learning_rate must be above 0"),
        (lambda: contracts.AdaBoost(contracts.Tree("poisson")), "a classifier's contract"),
    ],
)
def test_wrong_calls_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
