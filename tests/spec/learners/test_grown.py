import random
from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.learners.best_first import partitions
from learnlaws.spec.learners.grown import Branch, Flaw, GrownTree
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules
from tests.spec.messages import assert_refusals

# Feature 0 parts the classes, feature 1 nearly does, and feature 2 is constant.
TABLE = Sample([[0, 0, 7], [1, 2, 7], [2, 1, 7], [3, 3, 7]], list("aabb"))


def problem(branches, sample=TABLE, rules=None, **options):
    flaw = GrownTree(GreedyTrees(sample, rules), branches, **options).flaw()
    return flaw and (flaw.node, flaw.problem)


def stump(feature, threshold):
    return [Branch(feature, threshold, 1, 2), None, None]


def test_a_poorer_feature_is_legal_only_if_the_better_need_not_be_drawn():
    rules, poor = TreeRules(max_depth=1), (0, "splits on feature 1, which gains too little")
    found = [problem(stump(1, 0.5), rules=rules, max_features=m) for m in (1, 2, 3, None, 9)]
    assert found == [None, None, poor, poor, poor]


def test_a_random_cut_may_fall_anywhere_between_the_rows():
    rules = TreeRules(max_depth=1)
    assert problem(stump(0, 0.1), rules=rules) == (0, "cuts feature 0 in the wrong place")
    assert problem(stump(0, 0.1), rules=rules, random_cuts=True) is None
    assert problem(stump(0, 3), random_cuts=True) == (0, "leaves too few rows on one side")


def test_a_random_cut_must_still_match_the_worst_cut_of_a_feature_that_was_drawn():
    rules, poor = TreeRules(max_depth=1), (0, "splits on feature 1, which gains too little")
    assert problem(stump(1, 1.5), rules=rules, random_cuts=True) == poor
    assert problem(stump(1, 1.5), rules=rules, random_cuts=True, max_features=2) is None


def test_the_threshold_of_a_best_cut_is_its_midpoint_unless_the_rules_free_it():
    assert problem(stump(0, 1)) == (0, "has its threshold away from the midpoint")
    assert problem(stump(0, 1), rules=TreeRules(midpoints=False)) is None


def test_a_constant_feature_is_no_reason_to_stop():
    assert problem([None], max_features=1) == (0, "stops too soon")
    pair = Sample([[7, 0], [7, 1]], [0, 1])
    assert problem([None], pair, max_features=1, random_cuts=True) == (0, "stops too soon")
    assert problem([None], Sample([[1], [1]], [0, 1])) is None


def test_the_limits_hold_both_ways():
    for rules in (TreeRules(max_depth=0), TreeRules(min_samples_split=5)):
        assert problem([None], rules=rules) is None
        assert problem(stump(0, 1.5), rules=rules) == (0, "splits past its limits")
    assert problem([None], rules=TreeRules(min_samples_leaf=3)) is None
    assert problem([None], rules=TreeRules(min_samples_leaf=2)) == (0, "stops too soon")
    assert problem(stump(0, 1.5), max_leaf_nodes=1) == (0, "has 2 leaves")


def test_a_query_on_a_threshold_may_go_either_way():
    tree = GrownTree(GreedyTrees(TABLE), stump(0, 1.5))
    assert [tree.leaves_at([x, 0, 0]) for x in (1, 1.5, 2)] == [{1}, {1, 2}, {2}]
    assert tree.rows == {0: (0, 1, 2, 3), 1: (0, 1), 2: (2, 3)}


def shapes(low, high):
    """Every tree on the points from `low` to `high`, as nested (threshold, left, right)."""
    yield None
    for cut in range(low, high):
        for left, right in product(shapes(low, cut), shapes(cut + 1, high)):
            yield cut + 0.5, left, right


def numbered(shape):
    nodes, branches = [shape], []
    for node in nodes:
        branches.append(node and Branch(0, node[0], len(nodes), len(nodes) + 1))
        nodes += node[1:] if node else ()
    return branches


@pytest.mark.parametrize(
    "criterion", ["gini", "entropy", "squared_error", "absolute_error", "poisson"]
)
def test_the_flawless_trees_are_those_that_best_first_growth_can_reach(criterion):
    dice, everything = random.Random(criterion), list(map(numbered, shapes(0, 5)))
    for most in (2, 3, 4, 4, 5):
        y, weights = dice.choices((1, 2, 3, 5), k=6), dice.choices((1, 1, 2), k=6)
        trees = GreedyTrees(Sample([[x] for x in range(6)], y, weights), TreeRules(criterion))
        grown = (GrownTree(trees, branches, max_leaf_nodes=most) for branches in everything)
        flawless = {frozenset(t.rows[leaf] for leaf in t.leaves) for t in grown if not t.flaw()}

        def unsplit(parts, y=y):
            """Only the grown tree may split a pure node, which changes no answer."""
            return not any(a != b and len({y[i] for i in a + b}) == 1 for a in parts for b in parts)

        reached = partitions(trees, most)
        assert reached <= flawless
        assert set(filter(unsplit, flawless)) <= reached


def test_the_branches_must_form_a_tree():
    trees = GreedyTrees(TABLE)
    assert_refusals(
        [
            (
                "branches must form a tree, but node 0 does not fit in one",
                lambda: GrownTree(trees, [Branch(0, 1, 0, 1), None]),
            ),
            (
                "branches must form a tree, but node 2 does not fit in one",
                lambda: GrownTree(trees, stump(0, 1)[:2]),
            ),
            (
                "max_features must be at least 1, not -1",
                lambda: GrownTree(trees, [None], max_features=-1),
            ),
            ("branches[0].feature must be at most 2, not 3", lambda: GrownTree(trees, stump(3, 0))),
        ]
    )


def test_a_flaw_says_what_would_have_been_allowed():
    def allowed(branches, max_leaf_nodes=None, **rules):
        trees = GreedyTrees(TABLE, TreeRules(**rules))
        return GrownTree(trees, branches, max_leaf_nodes=max_leaf_nodes).flaw().allowed

    best = "a cut between 1 and 2"
    assert allowed(stump(0, 0.5)) == best
    assert allowed([None]) == allowed(stump(1, 0.5))
    assert allowed([None]) == f"{best} on feature 0, or one that gains as much"
    assert allowed(stump(0, 1)) == "1.5"
    assert allowed(stump(0, 1.5), max_leaf_nodes=1) == "at most 1"
    assert allowed(stump(0, 0.5), min_samples_leaf=2) == "at least 2"
    assert allowed(stump(0, 1.5), max_depth=0) == "a leaf, with max_depth=0, min_samples_split=2"


@pytest.mark.parametrize(("below", "above", "size"), [(0, F(1, 2), 1), (2, 8, 8), (-8, -2, 8)])
def test_a_threshold_may_miss_the_midpoint_by_a_thousandth_of_the_gap_and_by_rounding(
    below, above, size
):
    pair = Sample([[below], [above]], [0, 1])
    furthest = F(below + above, 2) + F(above - below, 1000) + F(size, 2**18)
    assert problem(stump(0, furthest), pair) is None
    assert problem(stump(0, furthest + F(1, 10**12)), pair)


def test_a_split_out_of_turn_names_the_leaf_that_it_passed():
    trees = GreedyTrees(Sample([[0], [1], [2], [3]], [0, 1, 100, 110]), TreeRules("squared_error"))
    poorer, richer = (1.5, (0.5, None, None), None), (1.5, None, (2.5, None, None))
    assert GrownTree(trees, numbered(richer), max_leaf_nodes=3).flaw() is None
    assert GrownTree(trees, numbered(poorer), max_leaf_nodes=3).flaw() == Flaw(
        1, "is split out of turn", "a split of node 2 first"
    )


@pytest.mark.parametrize(
    ("criterion", "unit"), [("gini", 1), ("absolute_error", 4), ("squared_error", 16)]
)
def test_the_margin_is_the_slack_on_a_nodes_weight_in_the_units_of_the_gains(criterion, unit):
    def margin(node, slack):
        sample = Sample([[0], [1], [2]], [1, -4, 2], [1, 1, 6])
        return GreedyTrees(sample, TreeRules(criterion, slack=slack)).margin(node)

    assert margin((0, 1), 0.5) == pytest.approx(0.5 * (2 / 8) / unit)
    assert 0 < 3 * margin((0,), 0) == pytest.approx(margin((0, 1, 2), 0), abs=0)
    assert margin((0, 1, 2), 0) < 1e-9 < margin((0, 1, 2), 10**400) < float("inf")
