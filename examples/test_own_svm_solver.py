"""Certify an SVM solver of your own against the SVM and SVM* specs. Run it with pytest."""

import numpy as np
import pytest

from learnlaws.impl.practical import certify
from learnlaws.spec import practical

W = 0.05


def fit_svm(X, y, w, steps):
    """Our solver: ascent on the dual, moving the pair of multipliers that disagree most."""
    low, high = np.minimum(y, 0) / len(y), np.maximum(y, 0) / len(y)
    u = np.zeros(len(y))
    for _ in range(steps + 1):
        slope = X.T @ u / (2 * w)
        residuals = y - X @ slope
        up = np.where(u < high - 1e-15, residuals, -np.inf).argmax()
        down = np.where(u > low + 1e-15, residuals, np.inf).argmin()
        curvature = np.sum((X[up] - X[down]) ** 2) / (2 * w) + 1e-12
        step = min(
            (residuals[up] - residuals[down]) / curvature, high[up] - u[up], u[down] - low[down]
        )
        u[up] += max(step, 0)
        u[down] -= max(step, 0)
    return practical.Linear(slope, (residuals[up] + residuals[down]) / 2), u


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    y = random.choice([-1, 1], size=60)
    return random.normal(size=(60, 3)) + y[:, None] / 2, y


def test_the_solver_certifies_itself(data):
    """Its own multipliers are the proof, and no other solver runs."""
    f, multipliers = fit_svm(*data, W, steps=2000)
    problem = practical.svm_problem(practical.Sample(*data), w=W)
    certificate = practical.dual_certificate(problem, f, multipliers, tolerance=1e-9)
    assert certificate.outcome == "certified"


def test_its_function_solves_both_of_the_papers_problems(data):
    f, _ = fit_svm(*data, W, steps=2000)
    sample = practical.Sample(*data)
    certificate = certify(practical.svm_problem(sample, w=W), f, tolerance=1e-9)
    assert certificate.outcome == "certified"

    slacks = practical.optimal_slacks(f, sample)
    assert practical.are_feasible(f, sample, slacks)
    assert practical.svm_objective(f, sample, slacks, W) == certificate.objective
    assert practical.svm_star_objective(f, sample, W) == certificate.objective


def test_stopping_early_is_refuted_by_a_better_function(data):
    f, _ = fit_svm(*data, W, steps=5)
    sample = practical.Sample(*data)
    certificate = certify(practical.svm_problem(sample, w=W), f, tolerance=0.01)
    assert certificate.outcome == "refuted"
    assert practical.svm_star_objective(certificate.better, sample, W) < certificate.objective
