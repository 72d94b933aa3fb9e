"""The strategies that `stress` knows by name."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone

from learnlaws.impl.active import strategies
from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.interfaces import reads_state
from learnlaws.oracle.strategies.paper import ByCandidate, as_function
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.spec.arguments import InputError, one_of

NAMED_STRATEGIES = ("adversary", "uncertainty", "random")
COMMITTEE = 5


def passive(X: Floats, y: Floats, batch_size: int = 1) -> Indices:
    """The first unlabelled rows of a pool that is in random order."""
    return np.flatnonzero(np.isnan(y))[:batch_size]


def least_confident(X: Floats, y: Floats, model: Any, batch_size: int = 1) -> Indices:
    """The unlabelled rows whose likeliest class is the least likely."""
    unlabelled = np.flatnonzero(np.isnan(y))
    confidence = model.predict_proba(X[unlabelled]).max(axis=1)
    return unlabelled[np.argsort(confidence, kind="stable")[:batch_size]]


def most_disputed(X: Floats, y: Floats, reg: Any, rng: Any, batch_size: int = 1) -> Indices:
    """The unlabelled rows on which fits to bootstrap samples disagree most."""
    unlabelled, known = np.flatnonzero(np.isnan(y)), np.flatnonzero(~np.isnan(y))
    votes = []
    for rows in rng.choice(known, (COMMITTEE, len(known))):
        (member := clone(reg, safe=False)).fit(X[rows], y[rows])
        votes.append(np.ravel(member.predict(X[unlabelled])))
    return unlabelled[np.argsort(-np.std(votes, axis=0), kind="stable")[:batch_size]]


@dataclass(frozen=True)
class Adversary:
    """Hides class 0: by Algorithm 2 on one feature, and by its lift on more.

    A batch counts its earlier picks as labelled 0.
    """

    k: int

    def __call__(self, X: Floats, y: Floats, batch_size: int = 1) -> list[int]:
        attack = strategies.adversary if X.shape[1] == 1 else strategies.lifted_adversary
        choose, labels, batch = ByCandidate(attack(self.k)), np.minimum(y, 1), []
        for _ in range(batch_size):
            batch.append(pick := choose(X, labels))
            labels[pick] = 0
        return batch


def read_strategy(given: Any, k: int, is_regressor: bool) -> Any:
    if not isinstance(given, str):
        return as_function(given)
    if one_of("strategy", given, NAMED_STRATEGIES) == "uncertainty":
        return most_disputed if is_regressor else least_confident
    if given == "adversary" and is_regressor:
        raise InputError("strategy: the adversary needs classes, and the estimator is a regressor")
    return Adversary(k) if given == "adversary" else passive


def needs_a_line(given: Any) -> bool:
    """Whether it takes only one feature and two classes, as the specs' Algorithm 2 does."""
    name = getattr(given, "__qualname__", None)
    return reads_state(given) or name == strategies.adversary().__qualname__


def needs_two_classes(given: Any) -> bool:
    return getattr(given, "__qualname__", None) == strategies.lifted_adversary().__qualname__
