"""Each formula against values worked out on paper, and against what characterises it."""

import math
from fractions import Fraction as F
from random import Random

import mpmath
import numpy as np
import pytest

from learnlaws.spec import closed_forms as forms
from learnlaws.spec.closed_forms import Rows, Symmetric, kernels
from learnlaws.spec.closed_forms.matrices import minus
from learnlaws.spec.enclosure import Enclosure
from tests.spec.messages import assert_refusals, message

LINE = Rows([[0], [2]], [0, 6])


def drawn(seed, size=6, features=3):
    dice = Random(seed)
    X = [[dice.randint(-8, 8) / 4 for _ in range(features)] for _ in range(size)]
    return X, [dice.randint(-9, 9) for _ in X], [dice.choice((1, 2, 0.5)) for _ in X]


def test_a_symmetric_matrix_is_solved_exactly():
    A = Symmetric([[2, 1, 0], [1, 2, 1], [0, 1, 2]])
    assert (A.determinant, A.solve([1, 0, 0])) == (4, [F(3, 4), F(-1, 2), F(1, 4)])
    assert A.inverse_form([0, 0, 2], [1, 0, 0]) == F(1, 2)
    flat = Symmetric([[0, 0], [0, 2]])
    assert (flat.solve([0, 1]), flat.solve([1, 1])) == ([0, F(1, 2)], None)
    assert message(ZeroDivisionError, flat.inverse_form, [0, 1], [1, 1]) == "the matrix is singular"
    assert repr((Symmetric([]).determinant, flat.solve([0, 0.1]))) == repr(
        (F(1), [F(0), F(0.1) / 2])
    )


def test_the_intercept_is_free_absent_or_penalised():
    answers = [forms.ridge(LINE, 1, intercept=kind)([2]) for kind in ("free", "none", "penalised")]
    assert answers == [5, F(24, 5), F(54, 11)]


@pytest.mark.parametrize("seed", range(3))
def test_ridge_is_a_stationary_point_of_its_objective(seed):
    X, y, w = drawn(seed)
    f = forms.ridge(Rows(X, y, w), 0.5)
    errors = [F(weight) * (target - f(x)) for x, target, weight in zip(X, y, w, strict=True)]
    assert sum(errors) == 0
    for j, axis in enumerate(np.eye(3)):
        slope = f(axis) - f([0, 0, 0])
        assert sum(e * F(x[j]) for e, x in zip(errors, X, strict=True)) == slope / 2


def test_least_squares_of_low_rank_answers_only_where_all_minimisers_agree():
    twins = Rows([[0, 0], [1, 2], [2, 4]], [1, 6, 11])
    assert [forms.least_squares(twins)(x) for x in ([3, 6], [1, 0])] == [16, None]
    assert forms.least_squares(twins, shortest=True)([1, 0]) == 2
    X, y, _ = drawn(0, size=2)
    shortest = forms.least_squares(Rows(X, y), intercept=False, shortest=True)
    assert [float(shortest(x)) for x in np.eye(3)] == pytest.approx(np.linalg.pinv(X) @ y)


def test_the_bayesian_variance_grows_away_from_the_mean_of_the_rows():
    f = forms.bayesian_linear(LINE, 2, [4])  # the slope has mean 12/8 and variance 1/8
    assert (f([1]), f([3])) == ((3, F(1, 2)), (6, 1))
    assert forms.bayesian_linear(LINE, 2, [4], intercept=False)([3]) == (6, F(5, 4))


def test_kernel_ridge_with_the_linear_kernel_is_ridge():
    rows, x = Rows(*drawn(1)), [1, -2, 0.5]
    enclosed = forms.kernel_ridge(rows, kernels.polynomial(), 3)(x)
    assert forms.ridge(rows, 3, intercept="none")(x) in enclosed
    assert enclosed.width < 1e-40


@pytest.mark.parametrize(
    ("kernel", "value"),
    [
        (lambda: kernels.polynomial(3, 0.5, 1), 27),
        (lambda: kernels.rbf(0.25), math.exp(-25 / 4)),
        (lambda: kernels.laplacian(0.25), math.exp(-7 / 4)),
        (lambda: kernels.matern(0.5), math.exp(-5)),
        (lambda: kernels.matern(1.5), (1 + 75**0.5) * math.exp(-(75**0.5))),
        (lambda: kernels.matern(2.5), (1 + 125**0.5 + 125 / 3) * math.exp(-(125**0.5))),
        (lambda: kernels.matern(math.inf), math.exp(-25 / 2)),
    ],
)
def test_kernels(kernel, value):
    assert float(kernel()([F(1), F(0)], [F(4), F(4)])) == pytest.approx(value, rel=1e-12)


def test_a_gaussian_process_is_enclosed_even_when_floats_fail():
    points, y, noise = [0, 0, 2**-10, 1, 30], [1, 2, 3, -1, 5], F(1, 10**14)
    rows = Rows([[x] for x in points], y)
    mean, variance = forms.gaussian_process(rows, kernels.rbf(1), noise)([0.5])
    with mpmath.workdps(100):
        at = [mpmath.mpf(x) for x in points]
        A = mpmath.matrix([[mpmath.exp(-((a - b) ** 2)) for a in at] for b in at])
        k = mpmath.matrix([mpmath.exp(-((a - 0.5) ** 2)) for a in at])
        z = mpmath.lu_solve(A + mpmath.eye(5) / 10**14, k)
        assert F(str(mpmath.fdot(z, y))) in mean
        assert F(str(1 - mpmath.fdot(z, k))) in variance
    assert max(mean.width, variance.width) < 1e-6


def test_an_enclosure_holds_the_answer_of_each_kernel_within_a_rough_one():
    rows, linear = Rows(*drawn(2, features=1)), kernels.polynomial()

    def rough(a, b):
        return linear(a, b) + Enclosure(0, F(1, 1000))

    enclosed = forms.kernel_ridge(rows, rough, 1)([1])
    for coef0 in (0, F(1, 1000)):
        assert forms.kernel_ridge(rows, kernels.polynomial(coef0=coef0), 1)([1]).lower in enclosed


def test_normalised_targets_set_the_prior():
    far = forms.gaussian_process(LINE, kernels.rbf(1), 1, normalise=True)([99])
    assert (float(far.mean), float(far.variance)) == (3, 9)


@pytest.mark.parametrize("seed", range(5))
def test_isotonic_regression_is_the_greatest_least_mean(seed):
    X, y, w = drawn(seed, size=9, features=1)
    rows, places = Rows(X, y, w), [x for (x,) in X]

    def mean(low, high):
        inside = [i for i, x in enumerate(places) if low <= x <= high]
        return sum(F(w[i]) * y[i] for i in inside) / sum(F(w[i]) for i in inside)

    for x in places:
        value = max(min(mean(a, b) for b in places if b >= x) for a in places if a <= x)
        assert forms.isotonic(rows)([x]) == value
        mirrored = Rows([[-x] for x in places], y, w)
        assert forms.isotonic(mirrored, increasing=False)([-x]) == value


def test_isotonic_bounds_apply_before_interpolation():
    f = forms.isotonic(LINE, y_min=1, y_max=5)
    assert [f([x]) for x in (-1, 0.5, 9)] == [1, 2, 5]


def test_baselines():
    rows = Rows([[0]] * 4, [8, 1, 2, 99], [2, 1, 1, 0])
    assert forms.mean_target(rows)([0]) == F(19, 4)
    ranges = [forms.quantile_target(rows, q)([0]) for q in (0, 0.25, 0.375, 0.5, 1)]
    assert [(r.lower, r.upper) for r in ranges] == [(1, 1), (1, 2), (2, 2), (2, 8), (8, 8)]
    for q in (0, 0.25, 0.375, 0.5, 1):
        assert forms.quantile_target(rows, q, interpolate=True)([0]) == np.quantile([8, 8, 1, 2], q)


def test_bad_arguments_are_named():
    semidefinite = "matrix must be positive semidefinite"
    assert_refusals(
        [
            ("matrix must be square and symmetric", lambda: Symmetric([[1, 2], [3, 4]])),
            (semidefinite, lambda: Symmetric([[1, 2], [2, 1]])),
            (semidefinite, lambda: Symmetric([[0, 1], [1, 1]])),
            ("the vector has 2 values for 1 rows", lambda: Symmetric([[1]]).solve([1, 2])),
            ("the vector must be a number, not 'a'", lambda: Symmetric([[1]]).solve(["a"])),
            ("matrix must be a number, not 'a'", lambda: Symmetric([["a"]])),
            ("x[0] must be a number, not 'a'", lambda: forms.ridge(LINE, 1)(["a"])),
            (
                "precisions has 2 values for 1 features",
                lambda: forms.bayesian_linear(LINE, 1, [1, 1]),
            ),
            ("X must be a number, not 'a'", lambda: Rows([["a"]], [1])),
            ("y must be a number, not 'a'", lambda: forms.ridge(Rows([[1]], ["a"]), 1)),
            ("alpha must not be negative, not -1", lambda: forms.ridge(LINE, -1)),
            ("x has 2 values for 1 features", lambda: forms.ridge(LINE, 1)([1, 2])),
            ("X must have one feature, not 2", lambda: forms.isotonic(Rows([[1, 2]], [1]))),
            ("nu must be 0.5, 1.5, 2.5 or infinity, not 1", lambda: kernels.matern(1)),
            (
                "kernel must be positive semidefinite, within reach of 40 digits",
                lambda: forms.kernel_ridge(LINE, lambda a, b: -2, 1),
            ),
        ]
    )


def test_a_query_is_read_as_fractions():
    assert repr(Rows([[0, 0]], [0]).query([1, 0.5])) == repr([F(1), F(1, 2)])


def test_vectors_of_different_lengths_do_not_combine():
    for combine in (forms.dot, minus, lambda _, values: LINE.moments(values, centred=False)):
        with pytest.raises(ValueError, match="shorter"):
            combine([F(1), F(2)], [F(1)])


def test_white_noise_is_shared_by_no_two_observations():
    a, b, white = [F(1)], [F(1)], kernels.white(3)
    assert (white(a, a), white(a, b)) == (3, 0)


def test_the_far_tail_of_a_kernel_is_bounded_and_not_computed():
    near, far = (kernels.laplacian(rate)([F(0)], [F(1)]) for rate in (199, 200))
    assert far.lower == 0 < math.exp(-200) < far.upper < 1e-85
    assert float(near) / math.exp(-199) == pytest.approx(1)


def test_a_penalised_intercept_weighs_the_rows():
    weighted, repeated = Rows([[0], [2]], [1, 6], [1, 2]), Rows([[0], [2], [2]], [1, 6, 6])
    assert (
        len({forms.ridge(rows, 1, intercept="penalised")([3]) for rows in (weighted, repeated)})
        == 1
    )


def test_normalised_targets_are_met_at_the_rows():
    f = forms.gaussian_process(LINE, kernels.rbf(99), 1, normalise=True)
    assert [float(value) for value in f([2])] == pytest.approx([4.5, 4.5])
    level = forms.gaussian_process(Rows([[0]], [5]), kernels.rbf(1), 1, normalise=True)([0])
    assert [float(value) for value in level] == pytest.approx([5, 0.5])


def test_isotonic_regression_pools_any_fall_and_interpolates_between_any_rows():
    f = forms.isotonic(Rows([[1], [2], [4]], [1, 0.75, 5]))
    assert [f([x]) for x in (1, 2, 3)] == [F(7, 8), F(7, 8), F(47, 16)]


def test_a_quantile_of_rows_that_weigh_one_in_all_interpolates_to_the_first():
    rows = Rows([[0]] * 2, [1, 5], [0.5, 0.5])
    assert forms.quantile_target(rows, 1, interpolate=True)([0]) == 1


def test_a_kernel_that_leaves_the_system_singular_is_refused():
    one = Rows([[0]], [1])
    assert "semidefinite" in message(ValueError, forms.kernel_ridge, one, lambda *_: -1, 1)


def test_moments_take_one_value_for_each_row():
    assert "longer" in message(ValueError, LINE.moments, [F(1)] * 3, centred=False)
