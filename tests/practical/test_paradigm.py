import math
from dataclasses import replace
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.spec import practical
from learnlaws.spec.learners.tree import GreedyTrees
from learnlaws.spec.practical import (
    Case,
    Constant,
    Linear,
    Sample,
    hypothetical,
    observations,
    violations,
)
from learnlaws.spec.practical.instances import vote
from tests.practical.tables import bits, tables

SAMPLE = Sample([[0], [1], [1], [4]], [0, 1, 1, 0])
NEAREST = practical.k_nearest([1], 3)
LINE = Linear([1])


def rules_broken(learner, among=None):
    return {violation.rule for violation in violations(learner, SAMPLE, among)}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"counterparts": lambda case, h, T: [hypothetical(h, [2])]}, "opposite-sides"),
        ({"counterparts": lambda case, h, T: [Case((1,), 7, row=1)]}, "opposite-sides"),
        ({"counterparts": lambda case, h, T: [Case((9,), 1, row=1)]}, "opposite-sides"),
        ({"counterparts": lambda case, h, T: [Case((), 0, row=9)]}, "opposite-sides"),
        ({"baseline": lambda h, T: [Case((1,), 5)]}, "opposite-sides"),
        ({"baseline": lambda h, T: observations(T, lambda i: i == 0)}, "opposite-sides"),
        ({"inconsistency": lambda case, others: case.y - F(1, 2)}, "not-negative"),
        ({"inconsistency": lambda case, others: float("nan")}, "not-negative"),
        ({"total": lambda mu, h, T: -mu[0]}, "monotone"),
        ({"total": lambda mu, h, T: mu[0] * (5 - mu[0])}, "monotone"),
    ],
)
def test_the_checker_names_the_rule_that_is_broken(change, rule):
    assert rules_broken(NEAREST) == set()
    assert rules_broken(replace(NEAREST, **change)) == {rule}


def test_baseline_cases_come_from_one_side():
    mixed = replace(
        NEAREST,
        baseline=lambda h, T: [hypothetical(h, [1]), *observations(T)],
        counterparts=lambda case, h, T: (
            [hypothetical(h, case.x)] if case.is_observation else observations(T)
        ),
        total=lambda mu, h, T: sum(mu),
    )
    assert "mix" in violations(mixed, SAMPLE)[0].message


def test_a_total_that_falls_in_one_case_alone_is_found():
    falling = replace(practical.erm(), total=lambda mu, f, T: sum(mu) - 2 * mu[2])
    [violation] = violations(falling, SAMPLE, [LINE])
    assert "baseline case 2" in violation.message


@pytest.mark.parametrize(("sign", "broken"), [(1, set()), (-1, {"monotone"})])
def test_a_total_need_not_be_defined_at_zero(sign, broken):
    logs = replace(practical.erm(), total=lambda mu, f, T: sign * sum(map(math.log, mu)))
    assert rules_broken(logs, [Linear([3], 7)]) == broken


def test_a_hypothetical_case_may_equal_an_observation():
    terms = practical.erm().assess(LINE, SAMPLE)
    case, [counterpart] = terms.baseline[1], terms.counterparts[1]
    assert (case.x, case.y) == (counterpart.x, counterpart.y)
    assert (terms.inconsistencies, terms.total) == ((0, 0, 0, 4), 4)
    assert rules_broken(practical.erm(), [LINE]) == set()


def test_a_tied_vote_has_two_minimisers():
    assert practical.k_nearest([1], 4).minimisers(SAMPLE) == (Constant(0), Constant(1))
    assert NEAREST.minimisers(SAMPLE) == (Constant(1),)


def test_smoothing_over_nothing_gives_zero():
    assert practical.smoothing([1], lambda T: []).minimisers(SAMPLE) == (Constant(0),)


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


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Sample([], []), "no rows"),
        (lambda: Sample([[0], [1, 2]], [0, 1]), r"features\[1\] has 2 values, not 1"),
        (lambda: Sample([0, 1], [0, 1]), r"features\[0\] must be a sequence"),
        (lambda: Sample([[0]], [0, 1]), "feedback has 2 values for 1 rows"),
        (lambda: Sample([[float("nan")]], [0]), r"features\[0\]\[0\] must be finite"),
        (lambda: Sample([[0]], [0], [-1]), "must not be negative"),
        (lambda: Sample([[0]], [0], [0]), "all zero"),
        (lambda: practical.k_nearest([0], 0), "k must be at least 1"),
        (lambda: practical.k_nearest([0], 5).minimisers(SAMPLE), "above the 4 rows"),
        (lambda: practical.k_nearest([0, 0], 1).minimisers(SAMPLE), "2 values for 1 features"),
        (lambda: NEAREST.minimisers(Sample([[0]], [2])), "outside the domain Y"),
        (lambda: NEAREST.assess(Constant(2), SAMPLE), "outside the class F"),
        (lambda: NEAREST.minimisers([[0]]), "must be a Sample"),
        (lambda: replace(practical.erm(), total=NEAREST.total).assess(LINE, SAMPLE), "total must"),
        (lambda: NEAREST.minimisers(SAMPLE, Constant(0)), "among must be a list"),
        (lambda: violations(LINE, SAMPLE), "must be a PracticalLearner"),
        (lambda: practical.smoothing([0], 3), "near must be a function"),
        (lambda: practical.tree([0], "gini").minimisers(SAMPLE), "rules must be a Rules"),
        (lambda: practical.tree([0], leaf=[4]).minimisers(SAMPLE), "leaf must be at most 3"),
        (lambda: practical.textbook_bayes([0], alpha=1), "one count for each feature"),
        (lambda: practical.textbook_bayes([0], alpha=1, categories=[0]), "at least 1"),
        (lambda: practical.svm(0), "w must be above 0"),
        (lambda: violations(practical.erm(), SAMPLE), "among"),
        (lambda: violations(replace(NEAREST, baseline=lambda h, T: [(1, 0)]), SAMPLE), "Case"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
