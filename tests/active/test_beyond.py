"""The learners and attacks of our simulations are what their claims say."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics.pairwise import rbf_kernel

from learnlaws.proofs.active.beyond.attacks import (
    Algorithm2,
    Gambler,
    Passive,
    Strider,
    risk,
    sample_of,
)
from learnlaws.proofs.active.beyond.learners import SVM, TREE, Forest, Neighbours, influence
from learnlaws.proofs.active.beyond.measured import PASSIVE, measured
from learnlaws.proofs.active.beyond.svms import GAMMA, STRIDER, N


@pytest.mark.parametrize("leaf", [1, 4])
def test_the_forest_is_scikit_learns_where_float32_is_exact(leaf):
    rng = np.random.default_rng(0)
    points, labels = rng.integers(256, size=(60, 1)) / 256, rng.integers(2, size=60)
    at = np.arange(513)[:, None] / 512  # with every threshold
    theirs = RandomForestClassifier(4, min_samples_leaf=leaf, random_state=0).fit(points, labels)
    ours = Forest(leaf, trees=4).shares(points, labels, at)
    assert ours == pytest.approx(theirs.predict_proba(at)[:, 1])


def test_the_tree_splits_points_that_float32_would_merge():
    sample = Algorithm2(m=10**12)(200, "1/i", 0)
    assert TREE(*sample) == Neighbours()(*sample) > 0.9


def test_the_bounded_svm_solves_the_dual_with_section_7s_constraint():
    points, labels = Passive()(30, "1", 3)
    signs, learner = 2 * labels - 1, SVM(gamma=1000, C=100, bound=1 / 8)
    assert influence(SVM(1000, 100).fit(points, labels)) > 1.5 * learner.bound
    kernel = rbf_kernel(points, gamma=learner.gamma)
    Q = np.outer(signs, signs) * kernel
    dual = minimize(
        lambda alpha: (alpha @ Q @ alpha / 2 - alpha.sum(), Q @ alpha - 1),
        np.zeros(30),
        jac=True,
        bounds=[(0, learner.C)] * 30,
        constraints=[
            {"type": "eq", "fun": lambda alpha: alpha @ signs},
            {"type": "ineq", "fun": lambda alpha: learner.bound * alpha.sum() - alpha},
        ],
        tol=1e-10,
    )
    model = learner.fit(points, labels)
    weights = model.dual_coef_[0] / np.abs(model.dual_coef_).sum()
    wanted = kernel @ (signs * dual.x) / dual.x.sum()
    assert kernel[:, model.support_] @ weights == pytest.approx(wanted, abs=1e-3)


def test_the_constraint_seldom_binds_at_4_over_n_and_lowers_the_risk_near_its_floor():
    samples = [sample_of(STRIDER, N, "1/i", seed) for seed in range(8)]
    plain, tight = SVM(GAMMA, C=10), SVM(GAMMA, C=10, bound=2.75 / N)
    shares = [influence(plain.fit(*each)) for each in samples]
    assert np.mean(np.array(shares) > 4 / N) < 0.2
    bound = [each for each, share in zip(samples, shares, strict=True) if share > tight.bound]
    assert 0 < sum(tight(*each) for each in bound) < sum(plain(*each) for each in bound)


def test_a_class_with_just_enough_points_leaves_the_majority():
    points, labels = np.arange(8.0)[:, None] / 8, np.array([0, 0, 1, 0, 0, 1, 0, 0])
    assert SVM(gamma=1000, C=100, bound=1 / 4)(points, labels) == 0


@pytest.mark.parametrize(
    ("attack", "points", "labels", "query"),
    [
        (Gambler(2), [0.1], [0], 0.25),
        (Gambler(2), [0.1], [1], 0.75),
        (Gambler(2, patience=1), [0.1, 0.9], [1, 0], 0.75),
        (Strider(0.01, gap=0.3), [0.5], [0], 0.49),
        (Strider(0.01, gap=0.3), [0.5, 0.49], [0, 1], 0.51),
        (Strider(0.01, gap=0.3), [0.4, 0.39, 0.41], [0, 1, 1], 0.705),
        (Strider(0.01, gap=1), [0.39, 0.4, 0.41], [1, 0, 1], 0.4),
    ],
)
def test_the_next_query(attack, points, labels, query):
    assert attack.choose(np.array(points)[:, None], np.array(labels), None) == pytest.approx(query)


def test_a_stored_risk_is_what_its_runs_give():
    stored = measured("simple")["5-NN"][PASSIVE]
    risks = [risk(Neighbours(5), Passive(), 1000, "1/i", seed) for seed in range(stored.runs)]
    assert np.mean(risks) == pytest.approx(stored.mean, abs=1e-4)


def test_the_figure_draws_each_stored_risk_in_its_row():
    axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
    pytest.importorskip("learnlaws.report.attacks").draw(axes)
    row = [label.get_text() for label in axes.get_yticklabels()].index("5-NN")
    stored = measured("simple")["5-NN"]["1/i"]
    assert axes.lines[0].get_xdata()[row] == stored.mean
    assert axes.collections[0].get_segments()[row][:, 0].tolist() == [stored.low, stored.high]
