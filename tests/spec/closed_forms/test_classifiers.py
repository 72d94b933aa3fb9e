"""Each classifier's scores against values worked out on paper, or against scipy's densities."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from learnlaws.spec import closed_forms as forms
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.closed_forms.discriminants import within_covariance
from tests.spec.messages import refusal

COUNTS = Rows([[2, 0], [1, 1], [0, 3]], ["a", "a", "b"], [1, 2, 1])
A, B = np.array([[0, 0], [2, 1], [1, 3], [1, 1]]), np.array([[3, 0], [5, 1], [3, 4]])
CLOUDS, X = Rows([*A, *B], list("aaaabbb")), [2, 1.5]


def odds(classifier, x):
    scores = classifier(x)
    return pytest.approx(math.exp(float(scores["a"] - scores["b"])), rel=1e-12)


def test_the_prior_is_the_share_of_the_weight():
    assert odds(forms.class_prior(COUNTS), [0, 0]) == 3
    assert float(forms.class_prior(COUNTS)([0, 0])["b"]) == pytest.approx(math.log(1 / 4))


def test_multinomial():
    """Smoothed, the classes have the counts (5, 3) and (1, 4)."""
    ratio = (5 / 8) ** 2 * (3 / 8) / ((1 / 5) ** 2 * (4 / 5))
    assert odds(forms.multinomial_naive_bayes(COUNTS, 1), [2, 1]) == 3 * ratio
    assert odds(forms.multinomial_naive_bayes(COUNTS, 1, prior="uniform"), [2, 1]) == ratio
    assert "counts" in refusal(forms.multinomial_naive_bayes, Rows([[-1]], [0]), 1)


def test_complement():
    assert odds(forms.complement_naive_bayes(COUNTS, 1), [1, 0]) == (5 / 8) / (1 / 5)
    normed = forms.complement_naive_bayes(COUNTS, 1, norm=True)([1, 0])
    assert float(normed["a"]) == pytest.approx(math.log(1 / 5) / math.log(4 / 25))
    assert forms.complement_naive_bayes(Rows([[1], [2]], [0, 1]), 1, norm=True)([1]) is None


def test_bernoulli_counts_what_is_absent_and_a_value_on_the_threshold_is_off():
    assert odds(forms.bernoulli_naive_bayes(COUNTS, 1), [7, 0]) == 3 * (4 / 5 * 2 / 5) / (1 / 9)
    above_one = forms.bernoulli_naive_bayes(COUNTS, 1, threshold=1)
    assert odds(above_one, [7, 1]) == 3 * (2 / 5 * 4 / 5) / (1 / 9)


def test_gaussian():
    floor = np.vstack([A, B]).var(axis=0).max() / 4
    a, b = (norm.pdf(X, C.mean(axis=0), np.sqrt(C.var(axis=0) + floor)).prod() for C in (A, B))
    assert odds(forms.gaussian_naive_bayes(CLOUDS, 0.25), X) == 4 / 3 * a / b
    assert forms.gaussian_naive_bayes(COUNTS, 0)(X) is None


def normal_odds(first, second):
    densities = (
        multivariate_normal(C.mean(axis=0), S).pdf(X) for C, S in ((A, first), (B, second))
    )
    return 4 / 3 * next(densities) / next(densities)


@pytest.mark.parametrize("unbiased", [False, True])
def test_discriminants(unbiased):
    pooled = (3 * np.cov(A.T) + 2 * np.cov(B.T)) / (7 - 2 * unbiased)
    shrunk = 0.75 * pooled + 0.25 * np.trace(pooled) / 2 * np.eye(2)
    linear = forms.linear_discriminant(CLOUDS, shrinkage=0.25, unbiased=unbiased)
    assert odds(linear, X) == normal_odds(shrunk, shrunk)
    own = [0.75 * np.cov(C.T, ddof=unbiased) + 0.25 * np.eye(2) for C in (A, B)]
    quadratic = forms.quadratic_discriminant(CLOUDS, reg_param=0.25, unbiased=unbiased)
    assert odds(quadratic, X) == normal_odds(*own)


def test_a_singular_covariance_leaves_the_answer_open():
    assert forms.linear_discriminant(COUNTS)(X) is None
    assert forms.quadratic_discriminant(COUNTS, unbiased=True)(X) is None


def test_centroids_are_means_or_medians():
    assert forms.nearest_centroid(COUNTS)([0, 0]) == {"a": -F(20, 9), "b": -9}
    even = Rows([[0], [1], [3], [9], [5]], list("aaaab"))
    assert forms.nearest_centroid(even, "manhattan")([0]) == {"a": -2, "b": -5}


def test_a_ridge_classifier_regresses_plus_and_minus_one():
    assert forms.ridge_classifier(Rows([[0], [2]], ["a", "b"]), 2)([3]) == {"a": -1, "b": 1}
    assert forms.ridge_classifier(Rows([[0], [0]], ["a", "b"]), 0)([3]) is None


def test_by_default_a_covariance_is_the_scatter_over_the_weight():
    assert odds(forms.quadratic_discriminant(CLOUDS), X) == normal_odds(
        *(np.cov(C.T, ddof=0) for C in (A, B))
    )
    pair = Rows([[0], [2]], ["a", "a"])
    assert (within_covariance(pair), within_covariance(pair, unbiased=True)) == ([[1]], [[2]])
    light = Rows([[0], [2]], ["a", "a"], [0.5, 0.5])
    assert within_covariance(light, unbiased=True) == [[0]]


def test_by_default_a_linear_discriminant_pools_the_scatter_over_all_the_rows():
    pooled = (3 * np.cov(A.T) + 2 * np.cov(B.T)) / 7
    assert odds(forms.linear_discriminant(CLOUDS), X) == normal_odds(pooled, pooled)


def test_a_median_centroid_weighs_the_rows():
    rows = Rows([[0], [1], [9]], list("aaa"), [1, 1, 3])
    assert forms.nearest_centroid(rows, "manhattan")([0]) == {"a": -9}


def test_a_ridge_classifier_takes_the_intercept_that_it_is_given():
    rows = Rows([[1], [3]], ["a", "b"])
    assert forms.ridge_classifier(rows, 2, intercept="none")([6]) == {"a": -1, "b": 1}
    assert forms.ridge_classifier(rows, 2)([6]) == {"a": -2, "b": 2}


def test_gaussian_needs_either_smoothing_or_a_spread_in_every_class():
    a, b = (norm.pdf(X, C.mean(axis=0), C.std(axis=0)).prod() for C in (A, B))
    assert odds(forms.gaussian_naive_bayes(CLOUDS, 0), X) == 4 / 3 * a / b
    assert forms.gaussian_naive_bayes(COUNTS, 1)(X) is not None


def test_bernoulli_smooths_both_outcomes_by_alpha():
    a, b = 5 / 7 * 3 / 7, 2 / 5 * 2 / 5
    assert odds(forms.bernoulli_naive_bayes(COUNTS, 2), [7, 0]) == 3 * a / b
