"""What is checked of plain values passes unread when it is a solver's term."""

from learnlaws.spec.learners.histogram import is_nullified
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Table, is_symbolic
from learnlaws.spec.practical import linear
from tests.spec.learners.unknowns import unknown


def test_a_sample_may_have_unknown_rows_weights_and_feedback():
    n = unknown()
    endless = Sample(Table(n, lambda i: (i,)), Table(n, lambda i: i))
    assert linear.svm_problem(endless, C=1).sample.size is n
    assert linear.svm_problem(Sample([[0]], [n], [n]), C=1).sample.y(0) is n


def test_a_sample_without_weights_adds_nothing_to_a_term():
    n = unknown()
    endless = Sample(Table(n, lambda i: (i,)), Table(n, lambda i: i))
    assert endless.total_weight is endless.weighted(0, n) is n


def test_nullifying_can_be_stated_of_any_number_of_points():
    n = unknown()
    assert is_symbolic(is_nullified(Table(n, lambda i: (i,)), n - 1, 1))
