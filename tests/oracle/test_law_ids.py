"""Law ids are public, and a learner's are the names of functions: renaming one must fail here."""

from sklearn.neighbors import KNeighborsClassifier

from learnlaws import contracts
from learnlaws.oracle import Outcome, Report, Result
from learnlaws.oracle.checking import Trial
from tests.practice.helpers import leftmost

OF_LEARNERS = """
    answers probabilities decisions labels targets containers dtypes missing-values large-inputs
    conventions row-order feature-order translation scaling batching refit weights zero-weights
    inputs-unchanged attributes large-offset extreme-scale close-calls
    sparse feature-scales seed-honoured persistence constant-target incremental parameters
    column-names
"""
OF_STRATEGIES = """
    answers batch-size batch-distinct batch-in-pool batch-unlabelled batch-in-candidates
    seed-honoured inputs-unchanged utilities-agree adversary-choice random-rate best-choice
"""


class Deciding(KNeighborsClassifier):
    def decision_function(self, X):
        return self.predict_proba(X)


def ids(subject, *stated):
    return {law for contract in stated for law in Trial.of(subject, contract).laws}


def test_learners_keep_their_law_ids():
    stated = contracts.KNearest(3), contracts.Tree("squared_error", missing=True)
    assert ids(Deciding(), *stated) == set(OF_LEARNERS.split())


def test_strategies_keep_their_law_ids():
    stated = contracts.FurthestFirst(), contracts.Adversary(), contracts.RandomSteps("1/i")
    assert ids(leftmost, *stated) == set(OF_STRATEGIES.split())


def test_a_report_knows_which_laws_it_holds():
    result = Result(law="answers", outcome=Outcome.PASSED, summary="")
    report = Report("subject", "contract", (result,))
    assert ["answers" in report, result in report, "labels" in report] == [True, True, False]
