"""Each row's inconsistency with the rest of the table, when it is held out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import nnls

from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.practice.diagnosis.folds import Folds
from learnlaws.practice.diagnosis.learners import Learner

COUNTERPARTS = 5
MOST_SET_ASIDE = 0.2  # of any class


class Outliers:
    """Blends the learners' held-out predictions. `fits` holds each one's model for each fold.

    Wrong labels mislead the learners too, so they are fitted again without the worst rows.
    """

    def __init__(
        self, learners: Sequence[Learner], fits: Sequence[Sequence[Any]], folds: Folds
    ) -> None:
        self._learners, self._folds = learners, folds
        y, self._has_classes = learners[0].y, learners[0].has_classes
        self._truth = np.eye(y.max() + 1)[y] if self._has_classes else y[:, None]
        self._blend(fits, np.ones(len(y), bool))
        is_kept = self._trusted(y)
        refits = [[each.fit(train[is_kept[train]]) for train, _ in folds] for each in learners]
        self._blend(refits, is_kept)

    def _blend(self, fits: Sequence[Sequence[Any]], is_kept: Any) -> None:
        votes = np.stack(list(map(self._held_out, self._learners, fits)), axis=-1)
        if self._has_classes:
            weights = nnls(votes.reshape(-1, len(fits)), self._truth.ravel())[0] + 1e-6
        else:  # by the rows that are kept, since one wild value would decide a sum of squares
            centre = np.median(self._truth)
            weights = nnls(votes[is_kept, 0] - centre, self._truth[is_kept, 0] - centre)[0] + 1e-6
        self.expected: Floats = votes @ (weights / weights.sum())
        """For each row the share of each class, or else its one predicted value."""
        own = (self.expected * self._truth).sum(axis=1)
        misses = np.abs(self.expected - self._truth)[:, 0]
        self.inconsistency: Floats = 1 - own if self._has_classes else misses

    def _held_out(self, learner: Learner, models: Sequence[Any]) -> Floats:
        votes = np.zeros(self._truth.shape)
        for model, (_, test) in zip(models, self._folds, strict=True):
            if self._has_classes:
                votes[np.ix_(test, model.classes_)] = model.predict_proba(learner.X[test])
            else:
                votes[test, 0] = model.predict(learner.X[test])
        return votes

    def _trusted(self, y: Any) -> Any:
        """All but the rows that another class fits far better, or that miss by five medians."""
        scores, strata = self.inconsistency, y if self._has_classes else np.zeros(len(y))
        if self._has_classes:
            is_kept = 2 * (1 - scores) > self.expected.max(axis=1)
        else:
            is_kept = scores <= 5 * np.median(scores)
        for stratum in np.unique(strata):
            rows = strata == stratum
            is_kept[rows] |= scores[rows] <= np.quantile(scores[rows], 1 - MOST_SET_ASIDE)
        return is_kept


class Counterparts:
    """The training rows that weigh most in the forest's prediction for a held-out row."""

    def __init__(self, forest: Learner, models: Sequence[Any], folds: Folds) -> None:
        self._fold = folds.fold
        self._leaves = [
            model.apply(forest.X).astype(np.int32)
            if hasattr(model, "apply")
            else np.zeros((len(forest.X), 1), np.int32)  # one class: all rows are alike
            for model in models
        ]

    def of(self, row: int) -> Indices:
        leaves, train = self._leaves[self._fold[row]], np.flatnonzero(self._fold != self._fold[row])
        shares_a_leaf = leaves[train] == leaves[row]
        weights = shares_a_leaf @ (1 / shares_a_leaf.sum(axis=0))
        heaviest = np.argsort(-weights, kind="stable")[:COUNTERPARTS]
        return np.asarray(train[heaviest[weights[heaviest] > 0]])
