"""The public face of the learners' specs, on small worked cases."""

from fractions import Fraction as F

import numpy as np
import pytest

from learnlaws import InputError
from learnlaws.spec import learners
from tests.spec.messages import refusal

X, Y = [[0], [1], [2], [4]], ["a", "b", "b", "c"]
PLANE = [[3, 0], [2, 2]]  # the origin is nearer to the second row, but not by Manhattan distance


def test_k_nearest_allows_every_tie_break():
    legal = learners.k_nearest_answers(X, Y, [3], 1)
    assert legal.labels == {"b", "c"}
    assert legal.allows_probabilities({"c": 1})
    assert not legal.allows_probabilities({"b": 0.5, "c": 0.5})
    assert legal.allows_probabilities({"b": 0.5, "c": 0.5}, tolerance=0.5)


def test_k_nearest_takes_arrays_a_metric_and_weights():
    assert learners.k_nearest_answers(np.array(PLANE), np.arange(2), np.zeros(2), 1).labels == {1}
    assert learners.k_nearest_answers(PLANE, [0, 1], [0, 0], 1, metric="manhattan").labels == {0}
    assert learners.k_nearest_answers(X, Y, [0.125], 3).labels == {"b"}
    assert learners.k_nearest_answers(X, Y, [0.125], 3, weights="distance").labels == {"a"}
    assert learners.k_nearest_answers(X, Y, [0], 3, sample_weight=[2, 1, 1, 1]).labels == {"a"}


def test_a_mean_is_exact_unless_it_is_given_a_tolerance():
    legal = learners.k_nearest_answers(X, [0, 0, 1, 9], [0], 3)
    assert legal.allows_mean(F(1, 3))
    assert not legal.allows_mean(1 / 3)
    assert legal.allows_mean(1 / 3, tolerance=1e-15)


def test_radius():
    assert learners.radius_answers(X, Y, [0], 1).labels == {"a", "b"}
    assert learners.radius_answers(X, Y, [0], 1, closed=False).labels == {"a"}
    assert learners.radius_answers(X, Y, [0], 2, weights="distance").labels == {"a"}
    assert learners.radius_answers(X, Y, [0], 1, sample_weight=[1, 2, 1, 1]).labels == {"b"}
    assert learners.radius_answers(PLANE, [0, 1], [0, 0], 3, metric="manhattan").labels == {0}


def test_an_empty_neighbourhood_has_no_label_and_the_mean_0():
    legal = learners.radius_answers(X, [1, 2, 3, 4], [9], 1)
    assert legal.labels == set()
    assert legal.allows_mean(0)


def test_histogram():
    assert learners.histogram_answers(X, Y, [1.5], 2).labels == {"a", "b"}
    assert learners.histogram_answers(X, Y, [1.5], 2, sample_weight=[2, 1, 1, 1]).labels == {"a"}


def test_kernel():
    assert learners.kernel_answers(X, [0, 3, 6, 9], [0], 2, kernel="triangular").allows_mean(1)
    assert learners.kernel_answers(X, Y, [0], 1).labels == {"a"}
    assert learners.kernel_answers(X, Y, [0], 1, sample_weight=[1, 2, 1, 1]).labels == {"b"}
    assert learners.kernel_answers(PLANE, [0, 1], [0, 0], 1).labels == {1}
    assert learners.kernel_answers(PLANE, [0, 1], [0, 0], 1, metric="manhattan").labels == {0}


def test_tree_allows_each_best_split():
    stump, rows, labels = learners.TreeRules(max_depth=1), [[0], [1], [2]], [0, 1, 0]
    legal = learners.tree_answers(rows, labels, [0], stump)
    assert legal.labels == {0, 1}
    assert [legal.allows_mean(value) for value in (0, F(1, 3), F(1, 2))] == [True, False, True]
    assert learners.tree_answers(rows, labels, [0]).labels == {0}
    weighted = learners.tree_answers(rows, labels, [0], stump, sample_weight=[1, 2, 3])
    assert weighted.allows_probabilities({0: F(1, 3), 1: F(2, 3)})


def test_naive_bayes():
    table = [["u"], ["u"], ["v"]], ["no", "yes", "yes"]
    legal = learners.naive_bayes_answers(*table, ["v"])
    assert legal.labels == {"yes"}
    assert legal.allows_probabilities({"no": F(1, 4), "yes": F(3, 4)})
    wider = learners.naive_bayes_answers(*table, ["v"], categories=[3])
    assert wider.allows_probabilities({"no": F(5, 21), "yes": F(16, 21)})
    assert learners.naive_bayes_answers(*table, ["u"], sample_weight=[9, 1, 1]).labels == {"no"}
    assert learners.naive_bayes_answers(*table, ["w"], 0).labels == set()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: learners.k_nearest_answers(X, Y[:2], [0], 1), "2 values for 4 rows"),
        (lambda: learners.k_nearest_answers(X, Y, [0, 0], 1), "query"),
        (
            lambda: learners.k_nearest_answers(X, Y, [0], 1).allows_probabilities([1]),
            r"^shares must map each label to a number, not \[1\]$",
        ),
        (lambda: learners.k_nearest_answers(X, Y, [0], 1).allows_mean(1), "targets"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_refusal_names_the_callers_argument():
    X, y = [[0], [1]], [0, 1]
    for answers, parameter in (
        (learners.k_nearest_answers, 1),
        (learners.radius_answers, 1),
        (learners.histogram_answers, 1),
        (learners.kernel_answers, 1),
        (learners.tree_answers, None),
        (learners.naive_bayes_answers, 1),
    ):
        assert refusal(answers, None, y, [0], parameter) == "X must be a sequence, not None"
        assert refusal(answers, X, [0], [0], parameter) == "y has 1 values for 2 rows"
        assert refusal(answers, X, y, [0, 1], parameter).startswith("query has 2 ")
        negative = refusal(answers, X, y, [0], parameter, sample_weight=[1, -1])
        assert negative == "sample_weight[1] must not be negative, not -1"
    assert refusal(learners.k_nearest_answers, [[0], ["a"]], y, [0], 1).startswith(
        "X[1] must be a number"
    )
    assert refusal(learners.k_nearest_answers, X, y, [0], 1, weights="far").startswith(
        "weights must be one"
    )
    assert (
        refusal(learners.naive_bayes_answers, X, y, [0], -1) == "alpha must not be negative, not -1"
    )
