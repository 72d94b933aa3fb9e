import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from learnlaws.impl.learners import TreeClassifier, TreeRegressor
from learnlaws.spec.learners.best_first import partitions
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules, leaf_mean, leaf_shares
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
    trees = GreedyTrees(Sample(X, y, weights), TreeRules(criterion, **limits))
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
    trees = GreedyTrees(Sample(X, y, weights), TreeRules("squared_error", **limits))
    assert trees.some_tree(
        queries,
        lambda leaf, held: all(said[q] == float(leaf_mean(trees.sample, leaf)) for q in held),
    )


@settings(max_examples=60)
@given(tables(classes), criteria, st.integers(1, 4), limits)
def test_a_limit_on_leaves_splits_the_best_leaf_first(table, criterion, most, limits):
    X, y, weights, _ = table
    model = TreeClassifier(criterion, max_leaf_nodes=most, **limits).fit(X, y, weights)
    trees = GreedyTrees(Sample(X, y, weights), TreeRules(criterion, **limits))
    assert frozenset(model.nodes_.rows.values()) in partitions(trees, most)


@settings(max_examples=60)
@given(tables(classes), criteria, limits, st.integers(0, 9))
def test_the_spec_allows_scikit_learns_trees(table, criterion, limits, seed):
    X, y, _, queries = table
    said = DecisionTreeClassifier(criterion=criterion, random_state=seed, **limits).fit(X, y)
    trees = GreedyTrees(Sample(X, y), TreeRules(criterion, **limits))
    assert trees.can_predict(queries, said.predict(queries).tolist())


@settings(max_examples=40)
@given(tables(classes, most=6), st.booleans())
def test_a_querys_answers_are_those_of_whole_trees(table, midpoints):
    X, y, weights, queries = table
    trees = GreedyTrees(Sample(X, y, weights), TreeRules(max_depth=2, midpoints=midpoints))
    for x in queries:
        assert trees.answers(x) == {c for c in range(3) if trees.can_predict([x], [c])}


def test_the_classifier_splits_on_where_no_one_split_helps():
    X, xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert TreeClassifier().fit(X, xor).predict(X).tolist() == xor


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
