"""The trees and composites of the zoo beside their contracts, and twins with one slip each."""

import numpy as np

from learnlaws import contracts as c
from tests.oracle.zoo import ensembles as base
from tests.oracle.zoo import learners
from tests.oracle.zoo.specimens import Specimen

MEDIANS = c.Tree("absolute_error", max_depth=1)
POISSON = c.Tree("poisson", max_depth=1)
BEST_FIRST = c.Tree("squared_error", max_leaf_nodes=3)
COSINE = c.KNearest(3, metric="cosine")
EXTRA = c.RandomTree(c.Tree("squared_error", max_depth=2), splitter="random")
TWO_FEATURES = c.RandomTree(c.Tree(), max_features=2)
FOREST = c.Bagging(c.RandomTree(c.Tree(max_depth=2), max_features=1), n_estimators=4)
BAGGING = c.Bagging(c.Tree("squared_error", max_depth=2))
VOTING = c.Voting([c.Tree(max_depth=1), c.Tree(max_depth=3)], weights=[1, 2])
MEAN = c.Voting([c.Tree("squared_error", max_depth=2), MEDIANS])
BOOSTING = c.GradientBoosting(c.Tree("squared_error", max_depth=2), learning_rate=0.5)
LOG_LOSS = c.GradientBoosting(BOOSTING.member, loss="log_loss", learning_rate=0.5)
SHALLOW = c.Tree(max_depth=2)
PIPELINE = c.Pipeline(c.KNearest(3))

OF_A_FOREST = {"member": base.GrownVote(max_depth=2, max_features=1)}
OF_BAGGING = {"member": base.GrownMean(max_depth=2)}
VOTERS = {"members": [base.GrownVote(max_depth=1), base.GrownVote(max_depth=3)], "weights": [1, 2]}
REGRESSORS = {"members": [base.GrownMean(max_depth=2), base.GrownMean("absolute_error", 1)]}

RIGHT = [
    (base.GrownMean("absolute_error", max_depth=1), MEDIANS),
    (base.GrownMean("poisson", max_depth=1), POISSON),
    (base.GrownMean(max_leaf_nodes=3), BEST_FIRST),
    (base.Cosine(k=3), COSINE),
    (base.GrownMean(max_depth=2, splitter="random"), EXTRA),
    (base.GrownVote(max_features=2), TWO_FEATURES),
    (base.ForestVote(**OF_A_FOREST), FOREST),
    (base.ForestMean(**OF_BAGGING), BAGGING),
    (base.CommitteeVote(**VOTERS), VOTING),
    (base.CommitteeMean(**REGRESSORS), MEAN),
    (base.BoostedMean(), BOOSTING),
    (base.BoostedVote(), LOG_LOSS),
    (base.Samme(), c.AdaBoost()),
    (base.AgainstTheRest(), c.OneVsRest(SHALLOW)),
    (base.Duels(), c.OneVsOne(SHALLOW)),
    (base.Codes(), c.OutputCode(SHALLOW)),
    (base.Chain(), PIPELINE),
]

WRONG = [
    Specimen(base.GrownMean(max_depth=1), POISSON, "answers", "the squared_error criterion"),
    Specimen(base.GrownMean(max_leaf_nodes=4), BEST_FIRST, "answers", "max_leaf_nodes=4"),
    Specimen(learners.NearestVote(k=3), COSINE, "answers", "the Euclidean metric"),
    Specimen(base.GrownVote(max_features=1), TWO_FEATURES, "answers", "max_features="),
    Specimen(base.GrownVote(splitter="random"), TWO_FEATURES, "answers", "random cuts"),
    Specimen(base.ForestMean(base.GrownMean(max_depth=3)), BAGGING, "answers", "max_depth=3"),
    Specimen(base.ForestVote(**OF_A_FOREST, n_estimators=3), FOREST, "answers", ""),
    Specimen(base.CommitteeVote(VOTERS["members"]), VOTING, "answers", "equal weights"),
    Specimen(base.BoostedMean(learning_rate=1), BOOSTING, "answers", "learning_rate=1"),
    Specimen(base.BoostedMean(max_depth=1), BOOSTING, "answers", "max_depth=1"),
    Specimen(base.Chain(k=4), PIPELINE, "answers", "k=4"),
]


def wrong(contract, law="answers", hint="", **parameters):
    def enter(kind):
        WRONG.append(Specimen(kind(**parameters), contract, law, hint))
        return kind

    return enter


@wrong(MEDIANS, "weights", criterion="absolute_error", max_depth=1)
class SplitsByUnweightedMedians(base.GrownMean):
    """As scikit-learn 1.7 did, it takes a split of more than the least weighted loss."""

    def losses(self, rows):
        y, w = self.y_[rows, 0], self.w_[rows]
        ends = range(1, len(rows) + 1)
        return np.array([w[:n] @ np.abs(y[:n] - np.median(y[:n])) for n in ends])


@wrong(MEDIANS, criterion="absolute_error", max_depth=1)
class MeanForMedian(base.GrownMean):
    def median(self, y, w):
        return np.average(y, weights=w)


@wrong(BEST_FIRST, max_leaf_nodes=3)
class GainPerRow(base.GrownMean):
    def priority(self, gain, rows):
        return gain / len(rows)


@wrong(c.RandomTree(c.Tree(max_leaf_nodes=4)), max_leaf_nodes=4)
class LargestLeafFirst(base.GrownVote):
    def priority(self, gain, rows):
        return len(rows)


@wrong(COSINE, k=3)
class DotProducts(base.Cosine):
    def directions(self, X):
        return X


@wrong(EXTRA, "parts", max_depth=2, splitter="random")
class UnweightedLeaves(base.GrownMean):
    def leaf(self, rows):
        return self.y_[rows].mean(axis=0)


@wrong(TWO_FEATURES, max_features=2)
class WorstOffer(base.GrownVote):
    def best(self, offers):
        return min(offers)


@wrong(FOREST, "probabilities", "hard voting", **OF_A_FOREST)
class CountsVotes(base.ForestVote):
    def said(self, member, Q):
        return np.eye(len(self.classes_))[member.predict(Q)]


@wrong(BAGGING, **OF_BAGGING)
class LastMemberLeftOut(base.ForestMean):
    def means(self, Q):
        return np.mean([self.said(member, Q) for member in self.estimators_[:-1]], axis=0)


@wrong(BAGGING, **OF_BAGGING)
class RepeatsCountOnce(base.ForestMean):
    def counts(self, rows):
        return np.minimum(super().counts(rows), 1)


@wrong(BAGGING, **OF_BAGGING)
class OneDrawForAll(base.ForestMean):
    def sample(self, rng):
        return super().sample(np.random.default_rng(self.random_state))


@wrong(BAGGING, **OF_BAGGING)
class WithoutReplacement(base.ForestMean):
    def sample(self, rng):
        return rng.permutation(len(self.w_))


@wrong(BAGGING, **OF_BAGGING)
class HalfOfTheRows(base.ForestMean):
    def sample(self, rng):
        return super().sample(rng)[::2]


@wrong(BAGGING, "constant-target", **OF_BAGGING)
class DrawsOnlyDeadRows(base.ForestMean):
    """As scikit-learn 1.7 did, it draws rows whatever their weights, and a member may get none."""

    def sample(self, rng):
        return rng.integers(len(self.w_), size=len(self.w_))

    def counts(self, rows):
        counts = super().counts(rows) * self.w_
        return counts if counts.any() else self.w_

    def means(self, Q):
        is_empty = not all(self.w_[rows].any() for rows in self.estimators_samples_)
        return super().means(Q) * (np.nan if is_empty else 1)


@wrong(MEAN, **REGRESSORS)
class SumForMean(base.CommitteeMean):
    def means(self, Q):
        return super().means(Q) * len(self.members)


@wrong(MEAN, "parts", **REGRESSORS)
class MembersGetNoWeights(base.CommitteeMean):
    def masses(self, weights):
        return np.ones_like(weights)


@wrong(BOOSTING)
class StartsFromZero(base.BoostedMean):
    def start(self):
        return np.zeros(1)


@wrong(BOOSTING)
class OneStageBehind(base.BoostedMean):
    def so_far(self):
        return self.scores(self.X_, self.estimators_[:-1])


@wrong(BOOSTING, "zero-weights", max_depth=2)
class DeadRowsMoveThresholds(base.BoostedMean):
    """As scikit-learn 1.7's histogram boosting did, it bins rows of weight 0 too."""

    def stage(self, scores):
        for tree in super().stage(scores):
            for node in np.flatnonzero(tree.tree_.children_left >= 0):
                x, at = self.X_[:, tree.tree_.feature[node]], tree.tree_.threshold[node]
                tree.tree_.threshold[node] = (at + x[x > at].min()) / 2
            yield tree


@wrong(LOG_LOSS)
class NoCurvature(base.BoostedVote):
    def curvature(self, p):
        return np.ones_like(p)


@wrong(LOG_LOSS)
class WholeStepForEachClass(base.BoostedVote):
    def share(self, scores):
        return 1


@wrong(c.AdaBoost(), hint="learning_rate=0.5")
class HalfTheSay(base.Samme):
    def say(self, error):
        return super().say(error) / 2


@wrong(c.AdaBoost())
class SayOfTwoClasses(base.Samme):
    def say(self, error):
        return np.log((1 - error) / error)


@wrong(c.AdaBoost())
class ReweightsBothWays(base.Samme):
    def reweighted(self, weights, missed, say):
        return weights * np.exp(say * (2 * missed - 1))


@wrong(c.OneVsRest(SHALLOW), "probabilities")
class SoftmaxOfChances(base.AgainstTheRest):
    def means(self, Q):
        return base.softmax(self.chances(Q), axis=1)


@wrong(c.OneVsOne(SHALLOW))
class DuelsOnAllRows(base.Duels):
    def rows(self, pair):
        return self.labels >= 0


@wrong(c.OutputCode(SHALLOW))
class CodeByDotProduct(base.Codes):
    def means(self, Q):
        return self.chances(Q) @ self.code_book_.T


@wrong(PIPELINE)
class QueriesNotTransformed(base.Chain):
    def for_asking(self, first, Q):
        return Q


@wrong(PIPELINE)
class RowsNotTransformed(base.Chain):
    def for_fitting(self, first, X):
        first.fit_transform(X)
        return X
