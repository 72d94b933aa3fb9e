"""The paradigm's instances on any small table, against the usual learners."""

from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws.spec import practical
from learnlaws.spec.learners.tree import GreedyTrees
from learnlaws.spec.practical import Constant, Sample, observations
from learnlaws.spec.practical.algorithms import vote
from tests.practical.tables import bits, tables


@settings(max_examples=40)
@given(tables(bits), st.sampled_from([0, 1]))
def test_dissent_is_the_papers_inconsistency_on_two_labels(table, label):
    X, y, weights, queries = table
    sample, x0, h = Sample(X, y, weights), queries[-1], Constant(label)
    papers, ours = practical.smoothing(x0, observations), vote(x0, observations, (0, 1))
    assert papers.total_inconsistency(h, sample) == ours.total_inconsistency(h, sample)


@settings(max_examples=40)
@given(tables(bits))
def test_the_tree_instance_gives_a_greedy_trees_answers(table):
    X, y, weights, queries = table
    sample, x0 = Sample(X, y, weights), queries[-1]
    found = {h.value for h in practical.tree(x0).minimisers(sample)}
    assert found <= GreedyTrees(sample).answers(x0)
