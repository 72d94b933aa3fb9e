import math
import random
from fractions import Fraction as F
from itertools import pairwise, product

import pytest

from learnlaws.spec.learners.impurity import CRITERIA, REGRESSION, impurity
from learnlaws.spec.learners.legal import tree_answers
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import (
    GreedyTrees,
    Split,
    TreeRules,
    leaf_labels,
    leaf_mean,
    leaf_shares,
    masses,
    votes,
)
from tests.spec.messages import assert_refusals


class Listing:
    """Greedy trees the slow way: try every cut, and list what every tree predicts."""

    def __init__(self, X, y, weights, rules):
        self.X, self.y, self.weights, self.rules = X, y, weights, rules

    def tally(self, rows):
        return [sum(self.weights[i] for i in rows if self.y[i] == c) for c in range(3)]

    def mean(self, rows):
        tally = self.tally(rows)
        return F(tally[1] + 2 * tally[2], sum(tally))

    def score(self, *nodes):
        """The impurity or, for entropy, its exponential."""
        tallies = [self.tally(rows) for rows in nodes]
        if self.rules.criterion == "entropy":
            return math.prod(F(sum(t), m) ** m for t in tallies for m in t if m)
        if self.rules.criterion == "gini":
            return sum(m * (1 - F(m, sum(t))) for t in tallies for m in t)
        return sum(self.weights[i] * (self.y[i] - self.mean(n)) ** 2 for n in nodes for i in n)

    def cuts(self, rows, depth):
        if depth == self.rules.max_depth or len(rows) < self.rules.min_samples_split:
            return
        for j in range(2) if len({self.y[i] for i in rows}) > 1 else ():
            for below, above in pairwise(sorted({self.X[i][j] for i in rows})):
                left = [i for i in rows if self.X[i][j] <= below]
                right = [i for i in rows if i not in left]
                if min(len(left), len(right)) >= self.rules.min_samples_leaf:
                    yield self.score(left, right), j, below, above, left, right

    def predictions(self, rows, queries, depth=0):
        """The data are multiples of 4, so thresholds between whole numbers are all that matter."""
        cuts, found = list(self.cuts(rows, depth)), set()
        best = min((cut[0] for cut in cuts), default=None)
        if best in (None, self.score(rows)):
            tally = self.tally(rows)
            said = [c for c in range(3) if tally[c] == max(tally)]
            for answer in [self.mean(rows)] if self.rules.criterion == "squared_error" else said:
                found.add((answer,) * len(queries))
        for score, j, below, above, *sides in cuts:
            middle = (below + above) // 2
            lasts = (middle - 1, middle) if self.rules.midpoints else range(below, above)
            if score == best:
                either = [self.predictions(side, queries, depth + 1) for side in sides]
                for last, said in product(lasts, product(*either)):
                    found.add(tuple(said[x[j] > last][q] for q, x in enumerate(queries)))
        return found


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(6))
def test_legal_predictions_are_those_of_the_listed_trees(criterion, seed):
    chance = random.Random(f"{criterion} {seed}")
    X = [chance.choices((0, 4, 8), k=2) for _ in range(6)]
    y, weights = chance.choices(range(3), k=6), chance.choices((0, 1, 1, 1, 2, 3), k=6)
    queries = [chance.choices(range(9), k=2) for _ in range(3)]
    limits = [(None, 1, 2), (2, 1, 2), (None, 2, 2), (None, 1, 4), (1, 1, 2), (3, 1, 2)][seed]
    rules = TreeRules(criterion, *limits, midpoints=chance.random() < 0.5)
    trees = GreedyTrees(Sample(X, y, weights), rules)
    legal = Listing(X, y, weights, rules).predictions([i for i in range(6) if weights[i]], queries)
    apart = [set(column) for column in zip(*legal, strict=True)]
    assert [trees.answers(x) for x in queries] == apart
    for said in product(*apart):
        assert trees.can_predict(queries, said) == (said in legal)
    assert not trees.can_predict(queries, (*min(legal)[:2], 7))


def together(trees, queries):
    every = product((0, 1), repeat=len(queries))
    return [said for said in every if trees.can_predict(queries, said)]


def test_a_leaf_predicts_from_the_weights_of_its_rows():
    sample, leaf = Sample([[0]] * 5, [4, 1, 1, 9, 7], [3, 1, 2, 2, 50]), (0, 1, 2, 3)
    assert masses(sample, leaf) == {4: 3, 1: 3, 9: 2}
    assert [votes(sample, leaf, label) for label in (4, 1, 7)] == [3, 3, 0]
    assert leaf_shares(sample, leaf) == {4: F(3, 8), 1: F(3, 8), 9: F(1, 4)}
    assert leaf_labels(sample, leaf) == {4, 1}
    assert leaf_mean(sample, leaf) == F(12 + 3 + 18, 8)


def test_a_split_names_its_gap_and_its_sides():
    trees = GreedyTrees(Sample([[0, 7], [0, 1], [0, 3], [0, 4]], list("baaz"), [1, 1, 1, 0]))
    assert trees.choices(trees.root, 0) == ((Split(1, 3, 7, (1, 2), (0,)),), False)
    assert trees.choices((1, 2), 1) == ((), True)


def test_answers_that_are_legal_apart_may_not_be_legal_together():
    trees = GreedyTrees(Sample([[0, 0], [1, 1]], [0, 1]))
    assert together(trees, [[0, 1], [1, 0]]) == [(0, 1), (1, 0)]


def test_one_leaf_gives_all_its_queries_one_answer():
    assert together(GreedyTrees(Sample([[0], [0]], [0, 1])), [[0], [1]]) == [(0, 0), (1, 1)]


def test_only_a_query_on_the_midpoint_may_go_either_way():
    trees = GreedyTrees(Sample([[1], [5]], [0, 1]))
    assert [trees.answers([x]) for x in (2.9, 3, 3.1)] == [{0}, {0, 1}, {1}]
    assert together(trees, [[2], [3], [3], [4]]) == [(0, 0, 0, 1), (0, 1, 1, 1)]


def test_a_free_threshold_is_still_one_cut_inside_the_gap():
    trees = GreedyTrees(Sample([[0], [4]], [0, 1]), TreeRules(midpoints=False))
    assert [trees.answers([x]) for x in (0, 1, 4)] == [{0}, {0, 1}, {1}]
    assert together(trees, [[1], [3]]) == [(0, 0), (0, 1), (1, 1)]


def test_a_tree_may_stop_only_where_no_split_helps():
    xor = GreedyTrees(Sample([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]))
    splits, may_stop = xor.choices(xor.root, 0)
    assert (len(splits), may_stop) == (2, True)
    assert not xor.choices((0, 1), 1).may_stop
    assert xor.leaves([0, 0]) == {(0, 1, 2, 3), (0,)}


def test_mirror_image_cuts_tie_in_squared_error():
    trees = GreedyTrees(Sample([[0], [1], [2]], [0, 1, 2]), TreeRules("squared_error", 1))
    assert trees.leaves([1]) == {(0, 1), (1, 2)}


def test_copies_of_a_feature_do_not_multiply_the_search():
    """There are 8 ways to make each of 11 splits."""
    sample = Sample([[x] * 8 for x in range(12)], [100**x for x in range(12)])
    assert GreedyTrees(sample, TreeRules("squared_error")).leaves([0] * 8) == {(0,)}


def test_the_search_ends_at_the_first_tree_that_fits():
    xor, seen = GreedyTrees(Sample([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])), []
    assert xor.some_tree([[0, 0]], lambda leaf, held: not seen.append(leaf))
    assert seen == [xor.root]


def test_each_level_of_depth_allows_one_more_split():
    """Each value dwarfs those before it, so a split takes off the last row."""
    sample = Sample([[0], [1], [2], [3]], [0, 1, 100, 10_000])
    for depth, leaf in [(0, (0, 1, 2, 3)), (1, (0, 1, 2)), (2, (0, 1)), (3, (0,)), (None, (0,))]:
        trees = GreedyTrees(sample, TreeRules("squared_error", depth))
        assert trees.leaves([0]) == {leaf}
        assert trees.can_predict([[0]], [leaf_mean(sample, leaf)])


def test_the_limits_on_size_count_rows_and_not_weight():
    sample = Sample([[0], [1], [2], [3]], [1, 0, 0, 0], [9, 1, 1, 1])
    for limits, leaf in [
        ({"min_samples_leaf": 2}, (0, 1)),
        ({"min_samples_leaf": 3}, (0, 1, 2, 3)),
        ({"min_samples_split": 4}, (0,)),
        ({"min_samples_split": 5}, (0, 1, 2, 3)),
    ]:
        assert GreedyTrees(sample, TreeRules(**limits)).leaves([0]) == {leaf}


def test_slack_admits_splits_that_are_nearly_best_per_unit_of_weight():
    """The cuts leave Gini impurities of 0, 1 and 4/3, from 3/2, and the weight is 4."""
    sample = Sample([[0], [1], [2], [3]], [1, 0, 0, 0])
    for slack, admitted in [(0.24, (1, False)), (0.25, (2, False)), (0.375, (3, True))]:
        trees = GreedyTrees(sample, TreeRules(slack=slack))
        splits, may_stop = trees.choices(trees.root, 0)
        assert (len(splits), may_stop) == admitted
        assert type(trees.rules.slack) is F


def test_by_default_a_split_that_is_ever_so_slightly_worse_is_not_admitted():
    """The two cuts mirror one another, but for the last row's weight."""
    for last, admitted in [(1, 2), (1 + F(1, 10**30), 1)]:
        trees = GreedyTrees(Sample([[0], [1], [2]], [0, 1, 0], [1, 1, last]))
        splits, _ = trees.choices(trees.root, 0)
        assert len(splits) == admitted


def test_a_test_of_leaves_sees_only_those_that_hold_queries():
    trees, seen = GreedyTrees(Sample([[0], [1], [2]], [0, 1, 2])), set()
    assert trees.some_tree([[2], [0], [2]], lambda *pair: not seen.add(pair)) is True
    assert seen == {((0,), (1,)), ((2,), (0, 2))}
    assert trees.can_predict([], []) is True


def test_a_wrong_call_names_its_cause():
    one, text = Sample([[0]], [0]), Sample([[0]], ["a"])
    trees, regression = GreedyTrees(one), TreeRules("squared_error")
    assert_refusals(
        [
            (
                "criterion must be one of gini, entropy, squared_error, absolute_error, poisson, "
                "not 'x'",
                lambda: TreeRules("x"),
            ),
            ("max_depth must be at least 0, not -1", lambda: TreeRules(max_depth=-1)),
            ("min_samples_leaf must be at least 1, not 0", lambda: TreeRules(min_samples_leaf=0)),
            ("min_samples_split must be at least 2, not 1", lambda: TreeRules(min_samples_split=1)),
            ("midpoints must be a bool, not 'no'", lambda: TreeRules(midpoints="no")),
            ("slack must not be negative, not -1", lambda: TreeRules(slack=-1)),
            ("sample must be a Sample, not []", lambda: GreedyTrees([])),
            ("rules must be a TreeRules, not 0", lambda: GreedyTrees(one, 0)),
            ("features[0][0] must be a number, not 'a'", lambda: GreedyTrees(Sample([["a"]], [0]))),
            ("feedback[0] must be a number, not 'a'", lambda: GreedyTrees(text, regression)),
            ("query has 2 values for 1 features", lambda: trees.leaves([0, 0])),
            ("query[0] must be a number, not 'a'", lambda: trees.leaves(["a"])),
            ("predictions has 2 values for 1 queries", lambda: trees.can_predict([[0]], [0, 0])),
        ]
    )


@pytest.mark.parametrize(
    ("criterion", "scale"),
    [
        *product(CRITERIA, [1]),
        *product(["gini", "squared_error", "absolute_error"], [F(1, 10**400), 10**400]),
    ],
)
def test_floats_rule_out_no_best_split(criterion, scale):
    """Some targets and weights differ by less than floats can show."""
    chance = random.Random(criterion)
    for _ in range(12):
        nudges = [F(chance.randrange(2), 10**30) for _ in range(9)]
        y = [(chance.randint(1, 3) + (criterion in REGRESSION) * d) * scale for d in nudges]
        weights = [(chance.randint(1, 2) + d) * scale for d in reversed(nudges)]
        sample = Sample([chance.choices(range(4), k=2) for _ in y], y, weights)
        scores = {}
        for j, last in product(range(2), range(3)):
            sides = [tuple(i for i in range(9) if (sample.x(i)[j] > last) == s) for s in (0, 1)]
            if all(sides):
                left, right = (impurity(criterion, masses(sample, side)) for side in sides)
                scores[j, sides[0]] = left + right
        best = {cut for cut in scores if not min(scores.values()) < scores[cut]}
        trees = GreedyTrees(sample, TreeRules(criterion))
        assert {(s.feature, s.left) for s in trees.choices(trees.root, 0).splits} == best


def test_absolute_error_weighs_rows_and_allows_any_median():
    """Cutting off the first row leaves a loss of 4, and the last a loss of 3."""
    stump = TreeRules("absolute_error", max_depth=1)
    trees = GreedyTrees(Sample([[0], [1], [2]], [1, 4, 2], [1, 2, 3]), stump)
    assert [trees.answers([x]) for x in range(3)] == [{4}, {4}, {2}]
    even = GreedyTrees(Sample([[0], [0]], [1, 4]), stump)
    assert [even.can_predict([[0]], [y]) for y in range(6)] == [0, 1, 1, 1, 1, 0]
    legal = tree_answers([[0], [0]], [1, 4], [0], stump)
    assert [legal.allows_mean(y, tolerance=1) for y in (-1, 0, 3, 5, 6)] == [0, 1, 1, 1, 0]


def test_the_poisson_deviance_heeds_ratios_where_squares_heed_differences():
    sample = Sample([[0], [1], [2]], [1, 10, 21])
    said = [GreedyTrees(sample, TreeRules(name, 1)).answers([1]) for name in REGRESSION[::2]]
    assert said == [{F(11, 2)}, {F(31, 2)}]
    zero, rules = Sample([[0]], [0]), TreeRules("poisson")
    message = 'feedback must be above 0 for the criterion "poisson"'
    assert_refusals([(message, lambda: GreedyTrees(zero, rules))])
