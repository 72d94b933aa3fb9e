from fractions import Fraction as F

from learnlaws.spec.learners.best_first import endings, gain, partitions
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules
from tests.spec.messages import assert_refusals


def on_a_line(y, **limits):
    return GreedyTrees(
        Sample([[x] for x in range(len(y))], y), TreeRules("squared_error", **limits)
    )


def listed(trees, most):
    return sorted(map(sorted, partitions(trees, most)))


def test_a_gain_is_the_impurity_that_a_split_removes():
    sample = Sample([[0]] * 5, [0, 1, 0, 1, 1])
    assert gain(sample, "gini", (0, 1), (2, 3, 4)).rational == F(12, 5) - 1 - F(4, 3)


def test_the_leaf_with_most_to_gain_is_split_first():
    trees = on_a_line([0, 1, 100, 105])
    assert listed(trees, 1) == [[(0, 1, 2, 3)]]
    assert listed(trees, 2) == [[(0, 1), (2, 3)]]
    assert listed(trees, 3) == [[(0, 1), (2,), (3,)]]
    assert listed(trees, 9) == [[(0,), (1,), (2,), (3,)]]


def test_leaves_that_gain_equally_may_be_split_in_either_order():
    assert listed(on_a_line([0, 1, 100, 101]), 3) == [[(0,), (1,), (2, 3)], [(0, 1), (2,), (3,)]]


def test_a_classifier_measures_gain_by_its_own_criterion():
    trees = GreedyTrees(Sample([[0], [1], [2]], list("aab")), TreeRules("entropy"))
    assert listed(trees, 2) == [[(0, 1), (2,)]]


def test_a_limit_on_depth_holds_on_both_sides():
    y = [0, 1, 10, 1000, 1009, 1010]
    assert listed(on_a_line(y, max_depth=1), 9) == [[(0, 1, 2), (3, 4, 5)]]
    assert listed(on_a_line(y, max_depth=2), 9) == [[(0, 1), (2,), (3,), (4, 5)]]


def test_a_tree_needs_a_leaf():
    message = "max_leaf_nodes must be at least 1, not 0"
    assert_refusals([(message, lambda: partitions(on_a_line([0]), 0))])


def test_each_ending_says_where_the_queries_go():
    found = endings(on_a_line([0, 9]), 2, [[0], [0.5]])
    held = {tuple(leaf.queries for leaf in sorted(leaves)) for leaves in found}
    assert held == {((0,), (1,)), ((0, 1), ())}
