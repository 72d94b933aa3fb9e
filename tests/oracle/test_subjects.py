"""Subjects that misbehave get a clear result, and the other laws still run."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from learnlaws import InputError, check, contracts
from learnlaws.oracle import Program
from learnlaws.oracle.subjects.program import ProgramBroke, ProgramError
from tests.oracle.helpers import assert_snippet_fails, outcomes
from tests.oracle.zoo import engineering, learners, mathematics

MEAN = contracts.KNearest(k=3, task="regression")
KNN_JS = Path(__file__).parents[2] / "examples" / "knn.js"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


def mean_of_three(X, y, queries):
    distances = np.linalg.norm(queries[:, None] - X * 1.0, axis=2)
    return y[distances.argsort(axis=1)[:, :3]].mean(axis=1)


def raises(X, y, queries):
    raise RuntimeError("out of order")


def exits(X, y, queries):
    sys.exit(3)


def column(X, y, queries):
    return mean_of_three(X, y, queries)[:, None]


def nothing(X, y, queries):
    return None


def not_a_number(X, y, queries):
    return np.full(len(queries), np.nan)


def words(X, y, queries):
    return ["high"] * len(queries)


class IndexesByLabel(learners.NearestVote):
    def targets(self, y):
        self.classes_ = np.unique(y)
        return np.eye(len(self.classes_))[y]


class OnlyLabels(learners.Separator):
    decision_function = property()


@pytest.mark.parametrize(
    ("subject", "said", "error"),
    [
        (raises, "RuntimeError: out of order", RuntimeError),
        (exits, "SystemExit: 3", SystemExit),
        (column, "wrong shape", AssertionError),
        (nothing, "wrong shape", AssertionError),
        (not_a_number, "nan", AssertionError),
        (words, "'high'", TypeError),
    ],
)
def test_a_broken_subject_fails_the_main_law_alone(subject, said, error):
    report = check(subject, MEAN, effort=0.3)
    (failure,) = report.failures
    assert failure.law == "answers"
    assert said in failure.message
    assert report["targets"].outcome == "inconclusive"
    assert_snippet_fails(failure, error)


def test_forms_that_the_subject_refuses_are_named_and_are_no_failure():
    report = check(mean_of_three, MEAN, effort=0.12)
    assert report.ok
    assert "refuses list, frame" in report["containers"].message
    assert report["weights"].message == "the subject takes no sample_weight"


def test_an_index_error_on_unusual_labels_is_a_fault_and_not_a_refusal():
    (failure,) = check(IndexesByLabel(), contracts.KNearest(3), laws=["labels"]).failures
    assert_snippet_fails(failure, IndexError)


def test_an_unrelated_fault_is_reported_beside_the_main_one():
    class Both(engineering.CentresInPlace, mathematics.OneNeighbourTooMany):
        pass

    report = check(Both(), contracts.KNearest(3), laws=["answers", "scaling", "inputs-unchanged"])
    assert [failure.law for failure in report.failures] == ["answers", "inputs-unchanged"]
    assert_snippet_fails(report.failures[0])


def test_one_fault_is_reported_once():
    report = check(mathematics.OneNeighbourTooMany(), contracts.KNearest(3), effort=0.3)
    assert {failure.law for failure in report.failures} <= {"answers", "probabilities"}
    assert "reports is in the way" in report["labels"].message


def test_a_subject_that_cannot_be_imported_is_copied_into_the_snippet():
    extra = 1

    def local(X, y, queries):
        return np.asarray(mean_of_three(X, y, queries)) + extra

    (failure,) = check(local, MEAN, laws=["answers"]).failures
    assert "extra = 1\n\ndef local(" in failure.snippet
    assert_snippet_fails(failure)


def test_a_stale_refit_is_reported_even_where_the_contract_does_not_fit():
    class KeepsItsFirstBandwidth(learners.WindowVote):
        def learn(self):
            self.h = self.__dict__.setdefault("h_", 1 + self.X_.std())

    (failure,) = check(KeepsItsFirstBandwidth(), contracts.Kernel(1), laws=["refit"]).failures
    assert "as from a fresh model" in failure.allowed


def test_an_svm_without_real_outputs_is_not_ok():
    report = check(OnlyLabels(), contracts.LinearSVM(C=1), laws=["answers"])
    assert not report.ok
    assert outcomes(report) == {"answers": "skipped"}


def test_a_learner_of_two_classes_is_not_asked_about_three():
    class OneLine(learners.Separator):
        def decision_function(self, X):
            return self.outputs(self.read(X))[:, -1]

        def predict(self, X):
            return self.classes_[(self.decision_function(X) > 0) * (len(self.classes_) - 1)]

    assert check(OneLine(), contracts.LinearSVM(C=1), laws=["answers"], effort=0.3).ok
    binary = contracts.KNearest(3, binary=True)
    assert check(mathematics.TiedVoteGivesFirstClass(), binary, laws=["answers"]).ok


def test_an_svm_that_confuses_several_classes_fails():
    class NeverTheThird(learners.Separator):
        def winner(self, shares):
            return shares[:, :2].argmax(axis=1)

    (failure,) = check(NeverTheThird(), contracts.LinearSVM(C=1), laws=["answers"]).failures
    assert len(set(failure.case["data"]["y"])) == 3


def test_the_subject_itself_is_never_fitted():
    subject = learners.NearestMean()
    check(subject, MEAN, laws=["answers"], effort=0.1)
    assert vars(subject) == {"k": 3}


@needs_node
def test_a_program_in_another_language():
    laws = ["answers", "probabilities", "labels"]
    assert check(Program(["node", KNN_JS, "3"]), contracts.KNearest(3), laws=laws, effort=0.3).ok
    (failure,) = check(Program(["node", KNN_JS, "4"]), contracts.KNearest(3), laws=laws[:1]).results
    assert failure.hint.startswith("behaves like k=4")
    assert_snippet_fails(failure)


@pytest.mark.skipif(not shutil.which("sh"), reason="there is no shell")
@pytest.mark.parametrize(
    ("script", "said", "error"),
    [
        ("sleep 60", "the program hung", ProgramBroke),
        ("echo no memory >&2; exit 7", "status 7 before replying: no memory", ProgramBroke),
        ("yes rubbish", "it printed 'rubbish'", ProgramBroke),
        ("echo '[1, 2]'; cat", "it printed '[1, 2]'", ProgramBroke),
        ("""while read -r _; do echo '{"error": "sorry"}'; done""", "sorry", ProgramError),
    ],
)
def test_a_program_that_misbehaves(script, said, error):
    program = Program(["sh", "-c", script], timeout=0.3 if "sleep" in script else 60)
    report = check(program, MEAN, laws=["answers", "row-order"])
    assert outcomes(report) == {"answers": "failed", "row-order": "inconclusive"}
    assert said in report["answers"].message
    assert_snippet_fails(report["answers"], error)


@pytest.mark.parametrize("command", [[], ["no-such-program"], 3, "'unclosed"])
def test_a_command_that_cannot_run_is_refused(command):
    with pytest.raises(InputError, match="command"):
        Program(command)
