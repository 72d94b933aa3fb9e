"""What is checked of plain values passes unread when it is a solver's term."""

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Table
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import Constant, hypothetical, observations
from tests.spec.learners.unknowns import unknown


def test_a_feature_or_the_number_of_features_may_be_unknown():
    n = unknown()
    assert hypothetical(Constant(0), (5, 6), n).feature is n
    assert hypothetical(Constant(0), Table(n, lambda j: j), 3).feature == 3


def test_the_rows_of_a_leaf_or_of_the_sample_may_be_unknown():
    n = unknown()
    one, endless = Sample([[0]], [0]), Sample(Table(n, lambda i: (i,)), Table(n, lambda i: 0))
    for sample, leaf, size in [(one, [n], 1), (endless, [7], 1), (one, Table(n, lambda i: i), n)]:
        assert algorithms.tree([0], leaf=leaf).counterparts(None, None, sample).size is size
    assert observations(endless).size is algorithms.erm().baseline_cases(abs, endless).size is n


def test_k_may_be_unknown():
    n = unknown()
    assert algorithms.k_nearest([0], n, lambda row: True).statement.parameters["k"] is n
