"""Plain, correct trees and composites, with scikit-learn's attributes and none of its learners.

Each step is a method, so that a subclass can get one wrong.
"""

import heapq
from itertools import combinations
from types import SimpleNamespace

import numpy as np
from scipy.special import expit, softmax, xlogy
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from tests.oracle.zoo import learners as base


class Grower(base.Learner):
    """Grows best first, in float64, and cuts at the lower of two values."""

    def __init__(
        self,
        criterion="squared_error",
        max_depth=None,
        max_leaf_nodes=None,
        max_features=None,
        splitter="best",
        random_state=0,
    ):
        self.criterion, self.max_depth, self.max_leaf_nodes = criterion, max_depth, max_leaf_nodes
        self.max_features, self.splitter, self.random_state = max_features, splitter, random_state

    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    def median(self, y, w):
        order = y.argsort()
        return y[order][np.searchsorted(w[order].cumsum(), w.sum() / 2)]

    def leaf(self, rows):
        y, w = self.y_[rows], self.w_[rows]
        if self.criterion == "absolute_error":
            return np.array([self.median(y[:, 0], w)])
        return w @ y / w.sum()

    def losses(self, rows):
        """Of the first row, the first two and so on, but for terms that no split changes."""
        y, w = self.y_[rows], self.w_[rows, None]
        if self.criterion == "absolute_error":
            return (w * np.abs(y - y.T)).cumsum(axis=0).min(axis=1)
        sums, mass = (w * y).cumsum(axis=0), w.cumsum(axis=0)
        return -(xlogy(sums, sums / mass) if self.criterion == "poisson" else sums**2 / mass).sum(1)

    def axes(self, varying):
        return self.rng_.permutation(varying)[: self.max_features]

    def offer(self, rows, axis):
        rows = rows[self.X_[rows, axis].argsort()]
        x, left, right = self.X_[rows, axis], self.losses(rows), self.losses(rows[::-1])
        gains = np.where(np.diff(x) > 0, left[-1] - left[:-1] - right[-2::-1], -np.inf)
        at = x[gains.argmax()] if self.splitter == "best" else self.rng_.uniform(x[0], x[-1])
        return gains[np.searchsorted(x[:-1], at, side="right") - 1], axis, at

    def best(self, offers):
        return max(offers)

    def priority(self, gain, rows):
        return gain

    def learn(self):
        self.rng_ = np.random.default_rng(self.random_state)
        nodes, waiting, self.values_ = [], [], []

        def add(rows, depth):
            varying = np.flatnonzero(np.ptp(self.X_[rows], axis=0))
            if depth != self.max_depth and len(varying) and np.ptp(self.y_[rows], axis=0).any():
                gain, *cut = self.best([self.offer(rows, axis) for axis in self.axes(varying)])
                heapq.heappush(waiting, (-self.priority(gain, rows), len(nodes), cut, rows, depth))
            nodes.append((-1, 0.0, -1, -1))
            self.values_.append(self.leaf(rows))
            return len(nodes) - 1

        add(np.flatnonzero(self.w_), 0)
        while waiting and (len(nodes) + 1) // 2 != self.max_leaf_nodes:
            _, node, (axis, at), rows, depth = heapq.heappop(waiting)
            left = self.X_[rows, axis] <= at
            nodes[node] = axis, at, add(rows[left], depth + 1), add(rows[~left], depth + 1)
        names = "feature", "threshold", "children_left", "children_right"
        columns = map(np.array, zip(*nodes, strict=True))
        self.tree_ = SimpleNamespace(**dict(zip(names, columns, strict=True)))
        self.values_ = np.array(self.values_)

    def apply(self, Q):
        tree, at = self.tree_, np.zeros(len(Q), dtype=int)
        while (inner := tree.children_left[at] >= 0).any():
            left = Q[np.arange(len(Q)), tree.feature[at]] <= tree.threshold[at]
            at = np.where(
                inner, np.where(left, tree.children_left[at], tree.children_right[at]), at
            )
        return at

    def means(self, Q):
        return self.values_[self.apply(Q)]


class GrownVote(base.Votes, Grower):
    pass


class GrownMean(base.Means, Grower):
    pass


class Cosine(base.NearestVote):
    def directions(self, X):
        return X / np.linalg.norm(X, axis=1, keepdims=True)

    def distances(self, Q):
        return 1 - self.directions(Q) @ self.directions(self.X_).T


class Ensemble(base.Learner):
    def fit(self, X, y, sample_weight=None):
        return self.keep(X, y, sample_weight)

    @property
    def labels(self):
        return self.y_.argmax(axis=1) if self.votes else self.y_[:, 0]

    def said(self, member, Q):
        return member.predict_proba(Q) if self.votes else member.predict(Q)[:, None]


class Forest(Ensemble):
    """Draws as many rows as the weights add up to, each in proportion to its weight."""

    def __init__(self, member, n_estimators=4, random_state=0):
        self.member, self.n_estimators, self.random_state = member, n_estimators, random_state

    def sample(self, rng):
        return rng.choice(len(self.w_), max(round(self.w_.sum()), 1), p=self.w_ / self.w_.sum())

    def counts(self, rows):
        return np.bincount(rows, minlength=len(self.w_))

    def learn(self):
        rng = np.random.default_rng(self.random_state)
        self.estimators_samples_ = [self.sample(rng) for _ in range(self.n_estimators)]
        self.estimators_ = [
            clone(self.member)
            .set_params(random_state=rng.integers(2**31))
            .fit(self.X_, self.labels, self.counts(rows))
            for rows in self.estimators_samples_
        ]

    def means(self, Q):
        return np.mean([self.said(member, Q) for member in self.estimators_], axis=0)


class ForestVote(base.Votes, Forest):
    pass


class ForestMean(base.Means, Forest):
    pass


class Committee(Ensemble):
    def __init__(self, members, weights=None):
        self.members, self.weights = members, weights

    def learn(self):
        self.estimators_ = [clone(m).fit(self.X_, self.labels, self.w_) for m in self.members]

    def means(self, Q):
        said = [self.said(member, Q) for member in self.estimators_]
        return np.average(said, axis=0, weights=self.weights)


class CommitteeVote(base.Votes, Committee):
    pass


class CommitteeMean(base.Means, Committee):
    pass


class Boosting(Ensemble):
    def __init__(self, n_estimators=4, learning_rate=0.5, max_depth=2):
        self.n_estimators, self.learning_rate = n_estimators, learning_rate
        self.max_depth = max_depth

    def start(self):
        mean = self.w_ @ self.y_ / self.w_.sum()
        if not self.votes:
            return mean
        return np.log(mean[1:] / mean[0]) if len(mean) == 2 else np.log(mean)

    def link(self, scores):
        if not self.votes:
            return scores
        return expit(scores) if len(self.classes_) == 2 else softmax(scores, axis=1)

    def curvature(self, p):
        return p * (1 - p) if self.votes else np.ones_like(p)

    def share(self, scores):
        return (scores - 1) / scores or 1

    def stage(self, scores):
        fitted, width = self.link(scores), scores.shape[1]
        for residuals, p in zip((self.y_[:, -width:] - fitted).T, fitted.T, strict=True):
            tree = GrownMean(max_depth=self.max_depth).fit(self.X_, residuals, self.w_)
            leaves, size = tree.apply(self.X_), len(tree.values_)
            top, bottom = (
                np.bincount(leaves, self.w_ * x, size) for x in (residuals, self.curvature(p))
            )
            tree.values_ = (self.share(width) * top / np.maximum(bottom, 1e-150))[:, None]
            yield tree

    def scores(self, Q, stages):
        steps = (np.transpose([tree.means(Q)[:, 0] for tree in stage]) for stage in stages)
        return np.tile(self.start(), (len(Q), 1)) + self.learning_rate * sum(steps)

    def learn(self):
        if self.votes and (len(self.classes_) < 2 or not (self.w_ @ self.y_).all()):
            raise ValueError("there must be two classes, and each must have weight")
        self.estimators_ = []
        for _ in range(self.n_estimators):
            self.estimators_.append(list(self.stage(self.so_far())))

    def so_far(self):
        return self.scores(self.X_, self.estimators_)

    def means(self, Q):
        p = self.link(self.scores(Q, self.estimators_))
        return np.c_[1 - p, p] if self.votes and len(self.classes_) == 2 else p


class BoostedVote(base.Votes, Boosting):
    pass


class BoostedMean(base.Means, Boosting):
    pass


class Samme(base.Votes, Ensemble):
    def say(self, error):
        return np.log((1 - error) / error) + np.log(len(self.classes_) - 1)

    def reweighted(self, weights, missed, say):
        return weights * np.exp(say * missed)

    def learn(self):
        self.estimators_, self.estimator_weights_, weights = [], [], self.w_
        for _ in range(5):
            self.estimators_.append(GrownVote(max_depth=1).fit(self.X_, self.labels, weights))
            missed = self.estimators_[-1].predict(self.X_) != self.labels
            error = weights @ missed / weights.sum()
            self.estimator_weights_.append(max(self.say(error), 0) if error else 1000.0)
            if not error:
                break
            weights = self.reweighted(weights, missed, self.estimator_weights_[-1])

    def means(self, Q):
        votes = [np.eye(len(self.classes_))[member.predict(Q)] for member in self.estimators_]
        return np.average(votes, axis=0, weights=np.add(self.estimator_weights_, 1e-300))


class AgainstTheRest(base.Votes, Ensemble):
    """Two classes get a member each."""

    def columns(self):
        return self.y_.T

    def learn(self):
        member = GrownVote(max_depth=2)
        self.estimators_ = [clone(member).fit(self.X_, y, self.w_) for y in self.columns()]

    def chances(self, Q):
        return np.transpose([m.predict_proba(Q) @ (m.classes_ == 1) for m in self.estimators_])

    def means(self, Q):
        chances = self.chances(Q) + 1e-300
        return chances / chances.sum(axis=1, keepdims=True)


class Codes(AgainstTheRest):
    predict_proba = property()

    def columns(self):
        self.code_book_ = np.tri(len(self.classes_))
        return (self.y_ @ self.code_book_).T

    def means(self, Q):
        return -np.square(self.chances(Q)[:, None] - self.code_book_).sum(axis=2)


class Duels(base.Votes, Ensemble):
    predict_proba = property()

    def fit(self, X, y):
        return self.keep(X, y)

    def rows(self, pair):
        return np.isin(self.labels, pair)

    def learn(self):
        self.pairs_ = np.array(list(combinations(range(len(self.classes_)), 2)))
        self.estimators_ = [
            GrownVote(max_depth=2).fit(self.X_[rows], 1 * (self.labels[rows] == pair[1]))
            for pair in self.pairs_
            for rows in [self.rows(pair)]
        ]

    def means(self, Q):
        wins = np.zeros((len(Q), len(self.classes_)))
        for pair, member in zip(self.pairs_, self.estimators_, strict=True):
            wins[np.arange(len(Q)), pair[member.predict(Q)]] += 1
        return wins


class Standardise:
    def fit_transform(self, X, y=None):
        self.centre_, self.unit_ = np.mean(X, axis=0), np.ptp(X, axis=0) + 1.0
        return self.transform(X)

    def transform(self, X):
        return (X - self.centre_) / self.unit_


class Chain(ClassifierMixin, BaseEstimator):
    def __init__(self, k=3):
        self.k = k

    def fit(self, X, y):
        first, last = Standardise(), base.NearestVote(k=self.k)
        last.fit(self.for_fitting(first, np.asarray(X, dtype=float)), y)
        self.steps, self.classes_ = [("first", first), ("last", last)], last.classes_
        return self

    def for_fitting(self, first, X):
        return first.fit_transform(X)

    def for_asking(self, first, Q):
        return first.transform(Q)

    def predict(self, X):
        (_, first), (_, last) = self.steps
        return last.predict(self.for_asking(first, np.asarray(X, dtype=float)))
