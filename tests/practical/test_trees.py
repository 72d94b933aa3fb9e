import math
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from learnlaws.impl.learners import TreeClassifier, TreeRegressor
from learnlaws.spec.learners.best_first import partitions
from learnlaws.spec.learners.impurity import Impurity, impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, Rules, leaf_mean, leaf_shares
from tests.practical.tables import classes, halves, tables

limits = st.fixed_dictionaries(
    {
        "max_depth": st.none() | st.integers(1, 3),
        "min_samples_leaf": st.integers(1, 2),
        "min_samples_split": st.integers(2, 4),
    }
)
criteria = st.sampled_from(["gini", "entropy"])


@given(tables(classes), criteria, limits)
def test_the_classifier_is_a_greedy_tree(table, criterion, limits):
    X, y, weights, queries = table
    model = TreeClassifier(criterion, **limits).fit(X, y, weights)
    trees = GreedyTrees(Sample(X, y, weights), Rules(criterion, **limits))
    shares = model.predict_proba(queries).tolist()

    def fits(leaf, held):
        exact = leaf_shares(trees.sample, leaf)
        return all(shares[q] == [float(exact.get(c, 0)) for c in model.classes_] for q in held)

    assert trees.can_predict(queries, model.predict(queries).tolist())
    assert trees.some_tree(queries, fits)


@given(tables(halves | st.floats(-1e300, 1e300)), limits)
def test_the_regressor_is_a_greedy_tree(table, limits):
    X, y, weights, queries = table
    said = TreeRegressor(**limits).fit(X, y, weights).predict(queries)
    trees = GreedyTrees(Sample(X, y, weights), Rules("squared_error", **limits))
    assert trees.some_tree(
        queries,
        lambda leaf, held: all(said[q] == float(leaf_mean(trees.sample, leaf)) for q in held),
    )


@settings(max_examples=60)
@given(tables(classes), criteria, st.integers(1, 4), limits)
def test_a_limit_on_leaves_splits_the_best_leaf_first(table, criterion, most, limits):
    X, y, weights, _ = table
    model = TreeClassifier(criterion, max_leaf_nodes=most, **limits).fit(X, y, weights)
    trees = GreedyTrees(Sample(X, y, weights), Rules(criterion, **limits))
    assert frozenset(model.nodes_.rows.values()) in partitions(trees, most)


@settings(max_examples=60)
@given(tables(classes), criteria, limits, st.integers(0, 9))
def test_the_spec_allows_scikit_learns_trees(table, criterion, limits, seed):
    X, y, _, queries = table
    said = DecisionTreeClassifier(criterion=criterion, random_state=seed, **limits).fit(X, y)
    trees = GreedyTrees(Sample(X, y), Rules(criterion, **limits))
    assert trees.can_predict(queries, said.predict(queries).tolist())


@settings(max_examples=40)
@given(tables(classes, most=6), st.booleans())
def test_a_querys_answers_are_those_of_whole_trees(table, midpoints):
    X, y, weights, queries = table
    trees = GreedyTrees(Sample(X, y, weights), Rules(max_depth=2, midpoints=midpoints))
    for x in queries:
        assert trees.answers(x) == {c for c in range(3) if trees.can_predict([x], [c])}


def test_answers_that_are_legal_apart_may_not_be_legal_together():
    trees = GreedyTrees(Sample([[0, 0], [1, 1]], [0, 1]))
    queries = [[0, 1], [1, 0]]
    legal = [said for said in product((0, 1), repeat=2) if trees.can_predict(queries, said)]
    assert legal == [(0, 1), (1, 0)]


def test_a_free_threshold_is_still_one_cut():
    trees = GreedyTrees(Sample([[0], [4]], [0, 1]), Rules(midpoints=False))
    legal = [said for said in product((0, 1), repeat=2) if trees.can_predict([[1], [3]], said)]
    assert legal == [(0, 0), (0, 1), (1, 1)]
    assert GreedyTrees(trees.sample).answers([1]) == {0}
    assert GreedyTrees(trees.sample).answers([2]) == {0, 1}


def test_a_tree_may_stop_only_where_no_split_helps():
    xor = GreedyTrees(Sample([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]))
    splits, may_stop = xor.choices(xor.root, 0)
    assert (len(splits), may_stop) == (2, True)
    assert not xor.choices((0, 1), 1).may_stop
    assert (
        TreeClassifier()
        .fit(xor.sample.features, [0, 1, 1, 0])
        .score(xor.sample.features, [0, 1, 1, 0])
        == 1
    )


def test_entropies_are_compared_beyond_floats():
    even, tilted = (impurity("entropy", {0: 10**30 + d, 1: 10**30 - d}) for d in (0, 1))
    assert tilted < even
    assert not even < tilted


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(1, 12)), max_size=6))
def test_a_sum_of_logarithms_has_the_sign_of_its_product(logs):
    value, zero = Impurity(F(0), tuple(logs)), Impurity(F(0))
    whole = math.prod(F(n) ** c for c, n in logs)
    assert (value < zero, zero < value) == (whole < 1, whole > 1)


@pytest.mark.parametrize(
    "X",
    [
        np.array([1, 2, 3, 4]) * 1e-300,
        1 + np.arange(4) * 2.0**-52,
        [-1.7e308, -1e308, 1e308, 1.7e308],
    ],
)
def test_no_scale_loses_a_split(X):
    X = np.reshape(X, (-1, 1))
    assert TreeClassifier().fit(X, [0, 0, 1, 1]).predict(X).tolist() == [0, 0, 1, 1]


@pytest.mark.slow
def test_a_deep_tree_needs_no_recursion():
    X = np.arange(1100.0)[:, None]
    assert TreeClassifier().fit(X, X[:, 0] % 2).score(X, X[:, 0] % 2) == 1
