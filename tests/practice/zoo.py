"""Strategies with one fault each, by the law that must catch it, and correct ones."""

import random
from fractions import Fraction

import numpy as np
from sklearn.base import BaseEstimator

from tests.practice.helpers import leftmost, unlabelled


def needs_a_label(X, y, candidates=None, batch_size=1):
    X[~np.isnan(y)].min()
    return leftmost(X, y, candidates, batch_size)


def needs_both_classes(X, y, batch_size=1):
    classes = np.unique(y[~np.isnan(y)])
    return leftmost(X, y, None, batch_size) if len(classes) != 1 else classes[1]


def returns_points(X, y, batch_size=1):
    return X[leftmost(X, y, None, batch_size), 0]


def never_empties_the_pool(X, y, batch_size=1):
    return unlabelled(y)[: max(1, min(batch_size, len(unlabelled(y)) - 1))]


def drops_duplicates(X, y, batch_size=1):
    return unlabelled(y)[np.unique(X[unlabelled(y)], axis=0, return_index=True)[1]][:batch_size]


def finds_rows_by_value(X, y, batch_size=1):
    rows = unlabelled(y)
    return [int(rows[(X[rows] == X[row]).all(axis=1).argmax()]) for row in rows[:batch_size]]


def draws_with_replacement(X, y, batch_size=1, seed=None):
    return np.random.default_rng(seed).choice(unlabelled(y), batch_size)


def counts_from_the_end(X, y, batch_size=1):
    return unlabelled(y)[:batch_size] - len(X)


def indexes_the_unlabelled(X, y, batch_size=1):
    return np.argsort(X[unlabelled(y), 0])[:batch_size]


def ignores_candidates(X, y, candidates=None, batch_size=1):
    return leftmost(X, y, None, batch_size)


def ignores_its_seed(X, y, batch_size=1, random_state=None):
    return np.random.permutation(unlabelled(y))[:batch_size]


def marks_its_picks(X, y, batch_size=1):
    batch = leftmost(X, y, None, batch_size)
    y[batch] = 0
    return batch


def centres_the_pool(learner, X, n_instances=1):
    X -= X.mean()
    return np.arange(n_instances), np.zeros(n_instances)


def _ranked(X, y, batch_size):
    batch = leftmost(X, y, None, batch_size)
    rows = np.tile(np.where(np.isnan(y), -X[:, 0], np.nan), (batch_size, 1))
    for place in range(batch_size):
        rows[place, batch[:place]] = np.nan
    return batch, rows


def reports_costs(X, y, batch_size=1, return_utilities=False):
    batch, rows = _ranked(X, y, batch_size)
    return (batch, -rows) if return_utilities else batch


def reports_candidates_only(X, y, batch_size=1, return_utilities=False):
    batch, rows = _ranked(X, y, batch_size)
    return (batch, rows[:, unlabelled(y)]) if return_utilities else batch


def reports_nothing(X, y, batch_size=1, return_utilities=False):
    return leftmost(X, y, None, batch_size)


def reverses_without_utilities(X, y, batch_size=1, return_utilities=False):
    batch, rows = _ranked(X, y, batch_size)
    return (batch, rows) if return_utilities else batch[::-1]


WRONG = {
    needs_a_label: "answers",
    needs_both_classes: "answers",
    returns_points: "answers",
    never_empties_the_pool: "batch-size",
    drops_duplicates: "batch-size",
    finds_rows_by_value: "batch-distinct",
    draws_with_replacement: "batch-distinct",
    counts_from_the_end: "batch-in-pool",
    indexes_the_unlabelled: "batch-unlabelled",
    ignores_candidates: "batch-in-candidates",
    ignores_its_seed: "seed-honoured",
    marks_its_picks: "inputs-unchanged",
    centres_the_pool: "inputs-unchanged",
    reports_costs: "utilities-agree",
    reports_candidates_only: "utilities-agree",
    reports_nothing: "utilities-agree",
    reverses_without_utilities: "utilities-agree",
}


def first_unlabelled(X, y):
    return int(unlabelled(y)[0])


def with_utilities(X, y, batch_size=1, return_utilities=False):
    batch, rows = _ranked(X, y, batch_size)
    return (batch, rows) if return_utilities else batch


def by_weight(X, y, batch_size=1, return_utilities=False, seed=0):
    rng, weights = np.random.default_rng(seed), np.where(np.isnan(y), 1 + X[:, 0] ** 2, np.nan)
    batch, rows = [], []
    for _ in range(batch_size):
        rows.append(weights / np.nansum(weights))
        batch.append(int(rng.choice(len(y), p=np.nan_to_num(rows[-1]))))
        weights[batch[-1]] = np.nan
    return (batch, np.array(rows)) if return_utilities else batch


def by_generator(X, y, candidates, batch_size, rng):
    return rng.permutation(candidates)[:batch_size]


def by_global_seed(X, y, batch_size=1):
    return tuple(random.sample(unlabelled(y).tolist(), batch_size))


def last_of_the_pool(learner, X, n_instances=1):
    return np.arange(len(X))[-n_instances:]


class Leftmost:
    def query(self, X, y, candidates=None, batch_size=1):
        return leftmost(X, y, candidates, batch_size).tolist()


RIGHT = [
    leftmost,
    first_unlabelled,
    with_utilities,
    by_weight,
    by_generator,
    by_global_seed,
    last_of_the_pool,
    Leftmost(),
]


def attack(X, y, *, opens=min, breaks_ties=min, room=min):
    """Algorithm 2 for 1-NN, written from its description."""
    order = np.argsort(X[:, 0]).tolist()
    labels = [np.nan, *y[order], np.nan]
    free = [rank for rank in range(len(y)) if np.isnan(labels[rank + 1])]
    if opened := [rank for rank in free if 0 in (labels[rank], labels[rank + 2])]:
        return order[opens(opened)]
    known = [Fraction(x) for x in X[~np.isnan(y), 0]] or [Fraction(0)]
    gaps = {rank: room(abs(Fraction(X[order[rank], 0]) - x) for x in known) for rank in free}
    return order[breaks_ties(rank for rank in free if gaps[rank] == max(gaps.values()))]


def attack_with_ties_to_the_right(X, y):
    return attack(X, y, breaks_ties=max)


def attack_on_the_last_open_point(X, y):
    return attack(X, y, opens=max)


def attack_by_total_distance(X, y):
    return attack(X, y, room=sum)


def _sampler(X, y, seed, rate, choices=slice(None)):
    rng, step = np.random.default_rng(seed), 1 + np.sum(~np.isnan(y))
    return rng.choice(unlabelled(y)[choices]) if rng.random() < rate(step) else unlabelled(y)[0]


def harmonic(X, y, seed):
    return _sampler(X, y, seed, lambda step: 1 / step)


def one_step_late(X, y, seed):
    return _sampler(X, y, seed, lambda step: 1 / (step + 1))


def never_the_last(X, y, seed):
    return _sampler(X, y, seed, lambda step: 1 / step, slice(-1))


class IgnoresItsSeed(BaseEstimator):
    def __init__(self, random_state=None):
        self.random_state = random_state

    def query(self, X, y, batch_size=1):
        return np.random.choice(unlabelled(y), batch_size, replace=False)


class SeededByAttribute:
    def __init__(self, seed=None):
        self.seed = seed

    def query(self, X, y, batch_size=1):
        return np.random.default_rng(self.seed).choice(unlabelled(y), batch_size, replace=False)


class SeededByParameter(SeededByAttribute, BaseEstimator):
    pass


class KeepsAGenerator:
    def __init__(self, random_state=None):
        self.random_state, self.rng = random_state, np.random.default_rng(random_state)

    def query(self, X, y, batch_size=1):
        return self.rng.choice(unlabelled(y), batch_size, replace=False)


def least_likely(X, y, return_utilities=False):
    weights = np.where(np.isnan(y), 1 + np.abs(X[:, 0]), np.nan)
    batch = [np.nanargmin(weights)]
    return (batch, [weights / np.nansum(weights)]) if return_utilities else batch


def one_past_the_candidates(X, y, candidates=None):
    offered = unlabelled(y) if candidates is None else candidates
    last = max(offered)
    return last + 1 if last + 1 in unlabelled(y) else last
