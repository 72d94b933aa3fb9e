"""The solvers reach every kind of optimum, and scikit-learn's fits agree with the specs."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.datasets import load_iris

from learnlaws.impl.convex.estimates import Estimate
from learnlaws.impl.convex.solving import solve
from learnlaws.impl.practical import certify, read_sample
from learnlaws.spec import convex
from learnlaws.spec.closed_forms.kernels import polynomial, rbf
from learnlaws.spec.convex import Penalty
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.practical import Sample, dual_certificate

NUMBERS, SIGNS, COUNTS = np.arange(-16, 17) / 4, [-1, 1], np.arange(1, 9)
KINDS = {
    "squared": (partial(LinearProblem, loss=convex.Squared()), NUMBERS),
    "absolute": (partial(LinearProblem, loss=convex.Absolute()), NUMBERS),
    "quantile": (partial(LinearProblem, loss=convex.Pinball(0.3)), NUMBERS),
    "largest": (partial(LinearProblem, loss=convex.Pinball(1)), NUMBERS),
    "huber": (partial(LinearProblem, loss=convex.Huber(0.5)), NUMBERS),
    "scaled": (partial(convex.ConcomitantProblem, loss=convex.Huber(1.35)), NUMBERS),
    "hinge": (partial(LinearProblem, loss=convex.Hinge(squared=True)), SIGNS),
    "logistic": (partial(LinearProblem, loss=convex.Logistic()), SIGNS),
    "poisson": (partial(LinearProblem, loss=convex.Poisson()), COUNTS - 1),
    "gamma": (partial(LinearProblem, loss=convex.Gamma()), COUNTS),
    "softmax": (convex.MultinomialProblem, [0, 1, 2]),
}
PENALTIES = [Penalty(l2=1), Penalty(l1=1), Penalty(l1=0.5, l2=0.5), Penalty()]


def drawn(seed, targets):
    random = np.random.default_rng(seed)
    y = np.r_[targets[-1], random.choice(targets, 11)]
    weights = np.r_[1, random.choice([0, 0.25, 1, 1, 50], 11)]
    return Sample(random.integers(-8, 9, (12, 2)) / 4, y, weights), random


def assert_solved(problem, random):
    hints = solve(problem)
    found = hints.certify(problem, hints.function, tolerance=1e-5, absolute=1e-6)
    assert found.outcome == "certified"
    assert Estimate(problem).lower == pytest.approx(float(found.objective), rel=1e-5, abs=1e-5)
    for size in (1e-3, 1e3):  # and no hint, however wild, lifts the bound above the optimum
        wild = hints.multipliers + size * random.normal(size=len(hints.multipliers))
        assert dual_certificate(problem, hints.function, wild).lower <= found.objective


@pytest.mark.parametrize("kind", KINDS)
def test_each_loss_is_solved_under_each_penalty_and_intercept(kind):
    make, targets = KINDS[kind]
    for seed in range(12):
        sample, random = drawn(seed, targets)
        form = {"penalty": PENALTIES[seed % 4], "intercept_scaling": [None, 0, 2][seed % 3]}
        assert_solved(make(sample, cost=random.choice([0.1, 1, 100]), **form), random)


@pytest.mark.parametrize("kernel", [rbf(0.7), polynomial(3, 0.5, 1)])
@pytest.mark.parametrize(
    "loss", [convex.Hinge(), convex.EpsilonInsensitive(0.1), convex.Logistic()]
)
def test_kernel_machines_are_solved(loss, kernel):
    for seed, scaling in enumerate([None, 0, 2]):
        sample, random = drawn(seed, SIGNS)
        assert_solved(convex.KernelProblem(sample, loss, Penalty(l2=2), 3, scaling, kernel), random)


@pytest.mark.parametrize("nu", [0.1, 0.5, 1])
def test_a_fitted_tube_is_solved(nu):
    sample, random = drawn(0, NUMBERS)
    parts = sample, convex.Absolute(), Penalty(l2=1), 2
    assert_solved(convex.NuProblem(*parts, kernel=rbf(1), nu=nu), random)


def test_a_fitted_multinomial_model_is_read_and_certified():
    X, y = load_iris(return_X_y=True)
    model = linear_model.LogisticRegression(tol=1e-8, solver="newton-cholesky").fit(X, y)
    problem = convex.MultinomialProblem(read_sample(X, y), Penalty(l2=1))
    assert certify(problem, model).outcome == "certified"
    assert certify(replace(problem, cost=2), model).outcome == "refuted"
