"""Cross-validation that keeps duplicates on one side, and intervals for its paired losses."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from sklearn.model_selection import PredefinedSplit

from learnlaws.impl.estimates import CONFIDENCE, Estimate, estimate_mean
from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.questions import Indices

FOLDS = 5
LEAST_GROUPS = 20  # with fewer distinct rows, equal features are the rule and not copies


class Folds:
    """Rows with equal `features` form a group. The groups of each stratum are dealt out in turn."""

    def __init__(self, features: Any, strata: Any, rng: np.random.Generator) -> None:
        codes = np.column_stack([pd.factorize(column)[0] for _, column in features.items()])
        distinct, groups = np.unique(codes, axis=0, return_inverse=True)
        self.duplicates, self.is_grouped = len(codes) - len(distinct), len(distinct) >= LEAST_GROUPS
        self.groups: Indices = groups.ravel() if self.is_grouped else np.arange(len(codes))
        firsts = np.unique(self.groups, return_index=True)[1]
        dealt = np.lexsort((rng.random(len(firsts)), strata[firsts]))
        self.fold: Indices = (np.argsort(dealt) % FOLDS)[self.groups]
        self._turn = rng.permutation(len(firsts))[self.groups]

    def __iter__(self) -> Iterator[tuple[Indices, Indices]]:
        """Training rows and held-out ones. Any start of the former is a random sample of groups."""
        for train, test in PredefinedSplit(self.fold).split():
            yield train[np.argsort(self._turn[train], kind="stable")], test

    def interval(self, differences: Floats, comparisons: int = 1) -> Estimate:
        """The mean difference in held-out loss, at 95% jointly with the other `comparisons`.

        Two rows each help to predict the other, which can double the variance that independent
        rows would give. A learner's own chance strikes a whole fold. The wider interval is taken.
        """
        mean, share = float(differences.mean()), 1 - (1 - CONFIDENCE) / 2 / comparisons
        sums = np.bincount(self.groups, differences - mean)
        by_rows = float(np.sqrt(2 * len(sums) * sums.var(ddof=1)) / len(differences))
        means = np.bincount(self.fold, differences) / np.bincount(self.fold)
        by_folds = estimate_mean(means).standard_error or 0.0
        reach = float(
            max(by_rows * stdtrit(len(sums) - 1, share), by_folds * stdtrit(FOLDS - 1, share))
        )
        return Estimate(mean, max(by_rows, by_folds), mean - reach, mean + reach, len(sums))
