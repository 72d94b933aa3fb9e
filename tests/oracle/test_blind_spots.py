"""Faults that hide behind a refusal, a keyword or another fault, and false alarms to avoid."""

import numpy as np
import pytest
import sklearn
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from learnlaws import check, contracts
from learnlaws.oracle.engine.source import Source
from tests.oracle.helpers import assert_snippet_fails
from tests.oracle.zoo import learners

VOTE = contracts.KNearest(3)


class WrapsRound(learners.NearestVote):
    dtype = (np.float64, np.uint8)

    def distances(self, Q):
        return np.linalg.norm(Q[:, None] - self.X_, axis=2)


class InvertsBooleans(learners.NearestVote):
    def name(self, numbers):
        names = super().name(numbers)
        return ~names if names.dtype == bool else names


class NeedsASecondClass(learners.NearestVote):
    def learn(self):
        self.positive_ = self.classes_[1]


class DropsKeywords(Ridge):
    def fit(self, X, y, **keywords):
        return super().fit(X, y)


class DropsWeights(Ridge):
    def fit(self, X, y, sample_weight=None):
        return super().fit(X, y)


def routed(last):
    with sklearn.config_context(enable_metadata_routing=True):
        steps = (step.set_fit_request(sample_weight=True) for step in (StandardScaler(), last))
        return make_pipeline(*steps)


@pytest.mark.parametrize(
    ("subject", "contract", "law", "error"),
    [
        (WrapsRound(), VOTE, "dtypes", AssertionError),
        (InvertsBooleans(), VOTE, "labels", AssertionError),
        (NeedsASecondClass(), VOTE, "answers", IndexError),
        (NeedsASecondClass(), None, "constant-target", IndexError),
        (DropsKeywords(), None, "weights", AssertionError),
        (routed(DropsWeights()), None, "weights", AssertionError),
        (make_pipeline(StandardScaler(), DropsWeights()), None, "zero-weights", AssertionError),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_the_fault_is_found(subject, contract, law, error):
    (failure,) = check(subject, contract, laws=[law]).failures
    with sklearn.config_context():
        assert_snippet_fails(failure, error)


def test_a_routed_pipeline_passes_the_weight_laws():
    report = check(routed(Ridge()), laws=["weights", "zero-weights"], effort=0.3)
    assert [result.outcome for result in report] == ["passed", "passed"]


def test_ties_may_be_broken_afresh_in_each_call():
    class DrawsLots(learners.NearestVote):
        def ranking(self, D):
            return np.lexsort((np.random.random(D.shape), D))

    assert check(DrawsLots(), VOTE, laws=["answers", "probabilities", "batching"]).ok


def test_two_faults_under_one_law_are_reported_apart():
    class Both(InvertsBooleans):
        def name(self, numbers):
            names = super().name(numbers)
            return np.char.upper(names) if names.dtype.kind == "U" else names

    (failure,) = check(Both(), VOTE, laws=["labels"]).failures
    faults = failure, *failure.others
    assert {type(fault.case["data"]["y"][0]) for fault in faults} == {bool, str}
    assert "Another fault under labels" in failure.message


class OnALine(learners.NearestVote):
    def features(self, X):
        (column,) = X.T
        return column[:, None]


@pytest.mark.parametrize("contract", [contracts.KNearest(3, n_features=1), None])
def test_a_subject_may_take_one_feature_only(contract):
    report = check(OnALine(), contract, effort=0.12)
    assert report.ok, str(report)


def test_a_solver_that_says_it_stopped_early_is_not_failed():
    report = check(SVC(kernel="linear", max_iter=20), laws=["answers"])
    assert not report.failures
    assert "undecided: the subject warned that it did not converge" in report["answers"].summary


class TakesKeywords(RegressorMixin, BaseEstimator):
    """As LightGBM's estimators do."""

    def __init__(self, n_estimators=100, **more):
        self.n_estimators, self.more = n_estimators, more

    def get_params(self, deep=True):
        return super().get_params(deep) | self.more


def test_a_constructor_with_keywords_is_written_as_a_call():
    written = Source().of(TakesKeywords(1, verbose=-1))
    assert written == "TakesKeywords(n_estimators=1, verbose=-1)"


class CrashesInSinglePrecision(learners.NearestVote):
    def fit(self, X, y):
        return 1 / 0 if getattr(X, "dtype", None) == np.float32 else super().fit(X, y)


def test_a_crash_on_one_form_is_reported_under_its_own_law_alone():
    laws = ["dtypes", "inputs-unchanged", "attributes"]
    report = check(CrashesInSinglePrecision(), VOTE, laws=laws, effort=0.3)
    assert [result.outcome for result in report] == ["failed", "passed", "passed"]
    assert "1 undecided: fit raised" in report["attributes"].summary


@pytest.mark.parametrize(
    ("step", "outcome"),
    [
        (SelectKBest(k=1), "skipped"),
        (make_column_transformer((SelectKBest(k=1), [0, 1])), "skipped"),
        (MinMaxScaler(), "passed"),
    ],
    ids=["a selector", "one within columns", "a step that reads no targets"],
)
def test_a_step_with_no_weights_may_read_the_targets_of_weightless_rows(step, outcome):
    (result,) = check(make_pipeline(step, Ridge()), laws=["zero-weights"], effort=0.3)
    assert result.outcome == outcome
