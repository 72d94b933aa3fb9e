"""The learners under attack. Each maps a sample to the share of the cube where it predicts 1."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from learnlaws.impl.active.problems import even_points
from learnlaws.impl.active.strategies import Labels
from learnlaws.impl.points import Floats

TEST_POINTS = 500


class Learner(Hashable, Protocol):
    def __call__(self, points: Floats, labels: Labels) -> float: ...


def _tests(points: Floats) -> Floats:
    return even_points(points.shape[1], TEST_POINTS)


@dataclass(frozen=True)
class Neighbours:
    k: int = 1

    def __call__(self, points: Floats, labels: Labels) -> float:
        from scipy.spatial import KDTree

        nearest = KDTree(points).query(_tests(points), k=range(1, self.k + 1))[1]
        return float(np.mean(labels[nearest].mean(axis=1) > 0.5))


@dataclass(frozen=True)
class Histogram:
    cells: int

    def __call__(self, points: Floats, labels: Labels) -> float:
        return float(np.mean(leads(points, labels, self.cells) > 0))


def leads(points: Floats, labels: Labels, cells: int) -> Floats:
    """The 1s less the 0s, in each of so many equal cells of [0, 1]."""
    cell = np.minimum(points[:, 0] * cells, cells - 1).astype(np.intp)
    return np.asarray(np.bincount(cell, 2.0 * labels - 1, minlength=cells))


@dataclass(frozen=True)
class Forest:
    """scikit-learn's random forest on the line, with its thresholds at the true midpoints.

    Its trees round to float32 and do not split close values, which hides a part of the attack. So
    they learn the ranks, and each answers at x as at the nearest point that it has seen.
    """

    leaf: int = 1
    trees: int = 100
    bootstrap: bool = True

    def __call__(self, points: Floats, labels: Labels) -> float:
        return float(np.mean(self.shares(points, labels, _tests(points)) > 0.5))

    def shares(self, points: Floats, labels: Labels, at: Floats) -> Floats:
        """The forest's probability of a 1 at some points."""
        from sklearn.ensemble import RandomForestClassifier

        line, ranks = np.unique(points[:, 0], return_inverse=True)
        forest = RandomForestClassifier(
            self.trees, min_samples_leaf=self.leaf, bootstrap=self.bootstrap, random_state=0
        ).fit(ranks[:, None], labels)

        def vote(tree: Any, rows: Labels) -> Any:
            seen = np.unique(ranks[rows])
            nearest = seen[np.searchsorted((line[seen[:-1]] + line[seen[1:]]) / 2, at[:, 0])]
            return tree.predict_proba(np.float32(nearest[:, None]), check_input=False)

        votes = list(map(vote, forest.estimators_, forest.estimators_samples_))
        return np.asarray(np.mean(votes, axis=0) @ forest.classes_)


TREE = Forest(trees=1, bootstrap=False)


@dataclass(frozen=True)
class SVM:
    """scikit-learn's SVM with the kernel exp(−γ·distance²), and section 7's constraint on it.

    That is max α_i ≤ `bound`·Σ α_i, which says nothing at 1. Where the plain optimum breaks it,
    α/Σα minimises the dual's quadratic term among the shares that keep it. So does the ν-SVM with
    ν = 1/(n·bound). If a class has too few points to hold half of Σα, only α = 0 is left, and the
    majority is predicted. So it is with just enough points, where the ν-SVM has no intercept.
    """

    gamma: float | str = "scale"
    C: float = 1
    bound: float = 1

    def __call__(self, points: Floats, labels: Labels) -> float:
        if min(np.sum(labels == 0), np.sum(labels == 1)) * self.bound <= 1 / 2:
            return float(labels.mean() > 0.5)
        return float(self.fit(points, labels).predict(_tests(points)).mean())

    def fit(self, points: Floats, labels: Labels) -> Any:
        from sklearn.svm import SVC, NuSVC

        plain = SVC(gamma=self.gamma, C=self.C).fit(points, labels)
        if influence(plain) <= self.bound:
            return plain
        return NuSVC(gamma=self.gamma, nu=1 / (len(labels) * self.bound)).fit(points, labels)


def influence(model: Any) -> float:
    """max α_i / Σ α_i, of a fitted SVM."""
    alphas = np.abs(model.dual_coef_)
    return float(alphas.max() / alphas.sum())


@dataclass(frozen=True)
class Logistic:
    C: float = 1

    def __call__(self, points: Floats, labels: Labels) -> float:
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression(C=self.C).fit(points, labels)
        return float(model.predict(_tests(points)).mean())
