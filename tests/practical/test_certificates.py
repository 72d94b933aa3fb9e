from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn import svm as peers
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import scale

from learnlaws import InputError
from learnlaws.impl.convex import precise
from learnlaws.impl.convex.solving import Hints, solve
from learnlaws.impl.learners import LinearERM, LinearSVM, LinearSVR
from learnlaws.impl.practical import certify, read_sample
from learnlaws.spec.practical import (
    Linear,
    Sample,
    dual_certificate,
    linear,
    svm_problem,
    svr_problem,
)
from tests.practical.tables import bits, halves, signs, tables

PAIR = Sample([[-1], [1]], [-1, 1])
costs = st.sampled_from([0.01, 1, 100])


@st.composite
def problems(draw):
    hinge = draw(st.booleans())
    X, y, weights, _ = draw(tables(signs if hinge else halves))
    sample = Sample(X, y, weights)
    options = {
        "C": draw(costs),
        "squared": draw(st.booleans()),
        "intercept_scaling": draw(st.sampled_from([None, 0, 1, 10])),
    }
    return (
        svm_problem(sample, **options)
        if hinge
        else svr_problem(sample, draw(st.sampled_from([0, 0.25, 1])), **options)
    )


@given(problems())
def test_the_solver_reaches_every_kind_of_optimum(problem):
    hints = solve(problem)
    assert hints.certify(problem, hints.function, tolerance=1e-8).outcome == "certified"


@given(problems(), st.data())
def test_no_hint_lifts_the_bound_above_the_optimum(problem, data):
    size = problem.sample.size
    wild = data.draw(st.lists(halves | st.floats(-1e9, 1e9), min_size=size, max_size=size))
    certificate = dual_certificate(problem, solve(problem).function, wild)
    assert problem.is_dual_feasible(certificate.multipliers)
    assert problem.lower_bound(certificate.multipliers) == certificate.lower
    assert certificate.lower <= certificate.objective


@given(tables(halves, st.floats(-1e300, 1e300)), st.data())
def test_the_quick_sample_multiplies_as_the_spec_does(table, data):
    X, y, weights, _ = table
    quick, plain = read_sample(X, y, weights), Sample(X, y, weights)
    b, u = (
        data.draw(st.lists(st.fractions(max_denominator=50), min_size=n, max_size=n))
        for n in (len(X[0]), len(X))
    )
    assert (quick.times(b), quick.combination(u)) == (plain.times(b), plain.combination(u))


@settings(max_examples=50)
@given(tables(bits), costs)
def test_the_svm_is_optimal_for_its_spec(table, w):
    X, y, weights, _ = table
    model = LinearSVM(w=w).fit(X, y, weights)
    sample = Sample(X, [1 if label > min(y) else -1 for label in y], weights)
    certificate = model.certify(tolerance=1e-8)
    assert certificate.outcome == "certified"
    assert certificate.objective == linear.svm_star_objective(
        Linear(model.coef_[0], model.intercept_[0]), sample, w
    )


@settings(max_examples=50)
@given(tables(halves), st.sampled_from([0, 0.25, 4]), costs)
def test_svr_is_optimal_for_its_spec(table, epsilon, lam):
    X, y, weights, _ = table
    model = LinearSVR(epsilon, lam=lam).fit(X, y, weights)
    certificate = model.certify(tolerance=1e-8)
    assert certificate.outcome == "certified"
    f = Linear(model.coef_, model.intercept_)
    assert certificate.objective == linear.svr_objective(f, Sample(X, y, weights), epsilon, lam)


@settings(max_examples=50)
@given(tables(halves))
def test_erm_reaches_the_optimum_of_another_solver(table):
    X, y, weights, _ = table
    model = LinearERM().fit(X, y, weights)
    boxes = [(-w, w) for w in weights or [1] * len(y)]
    design = np.column_stack([X, np.ones(len(y))])
    dual = linprog(np.negative(y), A_eq=design.T, b_eq=np.zeros(design.shape[1]), bounds=boxes)
    reached = linear.erm_objective(Linear(model.coef_, model.intercept_), Sample(X, y, weights))
    assert float(reached) == pytest.approx(-dual.fun, abs=1e-7)


@pytest.mark.parametrize(
    ("intercept", "outcome"), [(-0.5, "certified"), (0.5, "certified"), (0.75, "refuted")]
)
def test_every_optimal_intercept_is_certified(intercept, outcome):
    assert (
        certify(svm_problem(PAIR, w=1), Linear([0.5], intercept), tolerance=1e-9).outcome == outcome
    )


def test_the_estimator_takes_the_middle_intercept():
    assert LinearSVM(w=1).fit([[3], [5]], [0, 1]).decision_function([[4]]) == pytest.approx(
        [0], abs=1e-9
    )


def test_a_useless_solver_leaves_the_answer_undecided():
    hints = Hints(Linear([7]), (9.0, -9.0))
    for f in (Linear([0.5]), Linear([1])):
        assert hints.certify(svm_problem(PAIR, w=1), f).outcome == "undecided"


def test_the_raw_breast_cancer_table_is_solved_to_eight_digits():
    X, y = load_breast_cancer(return_X_y=True)
    model = LinearSVM(C=1).fit(X, y)
    assert model.certify().relative_gap < F(1, 10**8)
    stopped_early = peers.SVC(kernel="linear", tol=0.5).fit(X, y)
    certificate = model.certify(stopped_early, tolerance=0.01)
    assert certificate.outcome == "refuted"
    assert (
        svm_problem(read_sample(X, 2 * y - 1), C=1).objective(certificate.better)
        == certificate.upper
    )


@pytest.mark.parametrize(
    ("peer", "options"),
    [
        (peers.SVC(kernel="linear", C=0.5, tol=1e-6), {}),
        (
            peers.LinearSVC(C=0.5, tol=1e-8, intercept_scaling=0.25),
            {"squared": True, "intercept_scaling": 0.25},
        ),
        (
            peers.LinearSVC(
                C=0.5, tol=1e-6, loss="hinge", fit_intercept=False, max_iter=10**5, random_state=0
            ),
            {"intercept_scaling": 0},
        ),
    ],
)
def test_each_peer_solves_its_problem_and_not_that_with_c_doubled(peer, options):
    X, y = load_breast_cancer(return_X_y=True)
    X, y, weights = scale(X)[::3, :5], y[::3], 1 + np.arange(190) % 3
    peer.fit(X, y, weights)
    problem = svm_problem(read_sample(X, 2 * y - 1, weights), C=0.5, **options)
    assert certify(problem, peer, tolerance=1e-5).outcome == "certified"
    assert certify(replace(problem, cost=1), peer, tolerance=1e-5).outcome == "refuted"


def test_the_papers_parameters_are_scikit_learns_c():
    X, y = load_diabetes(return_X_y=True)
    peer = peers.SVR(kernel="linear", epsilon=5, C=float(linear.svr_c(F(1, 100))), tol=1e-6).fit(
        X, y
    )
    assert LinearSVR(5, lam=0.01).fit(X, y).certify(peer).outcome == "certified"
    peer = peers.SVC(kernel="linear", C=float(linear.svm_c(F(1, 1000), len(y))), tol=1e-6).fit(
        X, y > 140
    )
    assert LinearSVM(w=0.001).fit(X, y > 140).certify(peer).outcome == "certified"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: certify(svm_problem(PAIR, w=1), Linear([1, 2])), "2 values for 1 features"),
        (lambda: certify(svm_problem(PAIR, w=1), SGDClassifier()), "fitted"),
        (lambda: certify(svm_problem(PAIR, w=1), Linear([1]), tolerance=-1), "tolerance"),
        (lambda: certify(svm_problem(PAIR, w=1, intercept_scaling=0), Linear([1], 1)), "has none"),
        (lambda: LinearSVM().fit([[0], [1], [2]], [0, 1, 2]).certify(), "two classes"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("unit", [1e-300, 1e-8, 1e8, 1e300])
def test_erm_fits_a_line_in_any_unit(unit):
    line = np.arange(1.0, 5)
    for X, y in ((line[:, None] * unit, line), (line[:, None], line * unit)):
        assert LinearERM().fit(X, y).predict(X) / y == pytest.approx(1)


def test_a_large_offset_loses_nothing():
    model = LinearSVM().fit(1.7e9 + np.arange(4.0)[:, None], [0, 0, 1, 1])
    assert model.certify().outcome == "certified"


def noisy_plane():
    random = np.random.default_rng(0)
    X = random.normal(size=(40, 3))
    return X, X @ [1, 2, 3] + random.normal(size=40)


@pytest.mark.parametrize("wild", [1e12, -1e20, 1e300])
@pytest.mark.parametrize("model", [LinearERM(), LinearSVR()], ids=str)
def test_one_wild_value_pulls_no_harder_than_a_mild_one(model, wild):
    X, y = noisy_plane()
    mild, far = (
        model.fit(X, np.r_[value, y[1:]]).predict(X) for value in (np.sign(wild) * 50, wild)
    )
    assert far == pytest.approx(mild, abs=1e-6)


def test_a_far_value_that_the_line_reaches_is_not_drawn_in():
    X = np.array([[0], [1], [2], [3], [1e6]])
    assert LinearERM().fit(X, 2 * X[:, 0]).coef_ == pytest.approx([2])


def test_a_heavy_row_does_not_hide_the_best_intercept():
    model = LinearSVR(1).fit([[0]] * 3, [0, 5, 6], sample_weight=[1e20, 1, 1])
    assert model.intercept_ == 1


@pytest.mark.parametrize("wild", [1e10, 1e14, 1e17])
def test_a_wild_feature_does_not_drown_the_others(wild):
    X = np.array([[a, b] for a in range(5) for b in range(5)] + [[wild, 0]])
    svr, erm = (model.fit(X, X @ [3, -2]) for model in (LinearSVR(), LinearERM()))
    assert svr.coef_ == pytest.approx([3, -1.95], abs=1e-4)  # the tube lets it flatten by ε/2
    assert erm.coef_ == pytest.approx([3, -2])
    svm = LinearSVM().fit([[-2], [-1], [1], [2], [wild]], [0, 0, 1, 1, 1])
    assert svm.coef_[0] == pytest.approx([1], abs=1e-4)
    assert svr.certify().outcome == svm.certify().outcome == "certified"


@pytest.mark.parametrize("model", [LinearERM(), LinearSVR()], ids=str)
def test_a_wild_loss_does_not_excuse_a_wrong_slope(model):
    X, y = noisy_plane()
    X[1], y[1] = X[1] * 1e13, y[1] * 1e13
    mild, far = (model.fit(X, np.r_[value, y[1:]]).coef_ for value in (50, 1e20))
    assert far == pytest.approx(mild, abs=1e-4)


def test_a_huge_cost_gives_the_hard_margin():
    X, _ = noisy_plane()
    firm, hard = (LinearSVM(C=C).fit(X, X[:, 0] > 0) for C in (1e4, 1e15))
    assert hard.coef_ == pytest.approx(firm.coef_)
    assert hard.certify().outcome == "certified"


@settings(max_examples=25)
@given(st.booleans(), st.data(), costs)
def test_the_precise_solver_reaches_the_optimum(hinge, data, C):
    X, y, weights, _ = data.draw(tables(signs if hinge else halves))
    arrays = (np.array(each, float) for each in (X, y, weights or [1] * len(y)))
    sample = Sample(X, y, weights)
    problem = svm_problem(sample, C=C) if hinge else svr_problem(sample, 0.25, C=C)
    if problem.objective(solve(problem).function) > 1e-9:
        best = precise.near_optima(problem, *arrays, unit=1)[0]
        assert best.certify(problem, best.function, tolerance=1e-15).outcome == "certified"


@pytest.mark.parametrize("model", [LinearSVM(), LinearSVR(), LinearERM()], ids=str)
def test_a_fit_that_cannot_be_shown_optimal_is_an_error(model, monkeypatch):
    monkeypatch.setattr(precise, "MOST_WORK", 0)
    X = np.array([[a, b] for a in range(5) for b in range(5)] + [[1e14, 0]])
    y = X @ [3, -2]
    with pytest.raises(InputError, match="no fit that it can show to be optimal"):
        model.fit(X, y > 0 if isinstance(model, LinearSVM) else y)
    assert not hasattr(model, "coef_")


def test_a_slope_beyond_every_float_is_an_error():
    with pytest.raises(InputError, match="no fit that it can show to be optimal"):
        LinearERM().fit([[0], [1e-160]], [0, 1e160])


def test_several_outputs_are_not_read_as_one_long_slope():
    X, y = noisy_plane()
    peer = peers.LinearSVC(fit_intercept=False).fit(X[:, :1], np.arange(40) % 3)
    with pytest.raises(InputError, match="one linear output"):
        certify(svm_problem(read_sample(X, np.sign(y)), C=1), peer)


@pytest.mark.parametrize("seed", range(10))
def test_an_exact_fit_far_from_the_origin_does_not_warn(seed):
    random = np.random.default_rng(seed)
    X, y = 100 + random.normal(size=(4, 3)) / 1000, random.normal(size=4)
    assert LinearERM().fit(X, y).predict(X) == pytest.approx(y, abs=1e-6)
