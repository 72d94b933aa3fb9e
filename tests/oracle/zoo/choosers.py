"""Strategies that have a formula: right ones in floats, and twins with one slip each."""

import numpy as np
from scipy.spatial.distance import cdist

from learnlaws import contracts


def top(y, scores, size):
    return np.flatnonzero(np.isnan(y))[np.argsort(scores)[::-1][:size]]


def probabilities(X, y, model):
    """Of each candidate, in rising order. Before the first label, nothing is known."""
    if np.isnan(y).all():
        return np.ones((len(y), 2)) / 2
    return np.sort(np.pad(model.predict_proba(X[np.isnan(y)]), ((0, 0), (1, 0))))[:, -3:]


def shares(X, y, ensemble):
    if np.isnan(y).all():
        return np.ones((len(y), 1))
    votes = np.array([member.predict(X[np.isnan(y)]) for member in ensemble])
    return np.column_stack([(votes == label).mean(axis=0) for label in np.unique(votes)])


def bits(p):
    return -(p * np.log2(p + 1e-12)).sum(axis=1)


def least_confident(X, y, model, batch_size=1):
    return top(y, -probabilities(X, y, model)[:, -1], batch_size)


def smallest_margin(X, y, model, batch_size=1):
    return top(y, -np.diff(probabilities(X, y, model))[:, -1], batch_size)


def most_entropy(X, y, model, batch_size=1):
    return top(y, bits(probabilities(X, y, model)), batch_size)


def most_vote_entropy(X, y, ensemble, batch_size=1):
    return top(y, bits(shares(X, y, ensemble)), batch_size)


def greedy(X, y, size, metric="euclidean", combine=np.minimum, start=np.inf):
    room, left = cdist(X, X[~np.isnan(y)], metric).min(axis=1, initial=np.inf), np.isnan(y)
    room, batch = np.full(len(X), start) if left.all() else room, []
    for _ in range(size):
        batch.append(np.where(left, room, -1).argmax())
        room, left[batch[-1]] = combine(room, cdist(X, X[batch[-1:]], metric)[:, 0]), False
    return sorted(batch)


def core_set(X, y, batch_size=1):
    return greedy(X, y, batch_size)


def most_confident(X, y, model, batch_size=1):
    return top(y, probabilities(X, y, model)[:, -1], batch_size)


def right_for_one_pick(X, y, model, batch_size=1):
    first = least_confident(X, y, model)[0]
    return [first, *(row for row in np.flatnonzero(np.isnan(y)) if row != first)][:batch_size]


def margin_to_the_least_likely(X, y, model, batch_size=1):
    return top(y, -np.ptp(probabilities(X, y, model), axis=1), batch_size)


def gini_for_entropy(X, y, model, batch_size=1):
    return top(y, -(probabilities(X, y, model) ** 2).sum(axis=1), batch_size)


def counts_the_parties(X, y, ensemble, batch_size=1):
    return top(y, (shares(X, y, ensemble) > 0).sum(axis=1), batch_size)


def loses_a_member(X, y, ensemble, batch_size=1):
    return most_vote_entropy(X, y, ensemble[1:], batch_size)


def starts_from_no_room(X, y, batch_size=1):
    """As scikit-activeml's CoreSet once did: with no label, all distances start and stay at 0."""
    return greedy(X, y, batch_size, start=0)


def forgets_its_own_picks(X, y, batch_size=1):
    return greedy(X, y, batch_size, combine=lambda room, new: room)


def looks_at_the_last_pick(X, y, batch_size=1):
    return greedy(X, y, batch_size, combine=lambda room, new: new)


def walks_city_blocks(X, y, batch_size=1):
    return greedy(X, y, batch_size, "cityblock")


RIGHT = {
    least_confident: contracts.LeastConfidence(),
    smallest_margin: contracts.Margin(),
    most_entropy: contracts.Entropy(),
    most_vote_entropy: contracts.VoteEntropy(),
    core_set: contracts.FurthestFirst(),
}
WRONG = [
    (most_confident, contracts.LeastConfidence(), ""),
    (right_for_one_pick, contracts.LeastConfidence(), ""),
    (most_entropy, contracts.LeastConfidence(), "Entropy()"),
    (margin_to_the_least_likely, contracts.Margin(), ""),
    (least_confident, contracts.Margin(), "LeastConfidence()"),
    (gini_for_entropy, contracts.Entropy(), ""),
    (smallest_margin, contracts.Entropy(), "Margin()"),
    (counts_the_parties, contracts.VoteEntropy(), ""),
    (loses_a_member, contracts.VoteEntropy(), ""),
    (starts_from_no_room, contracts.FurthestFirst(), ""),
    (forgets_its_own_picks, contracts.FurthestFirst(), ""),
    (looks_at_the_last_pick, contracts.FurthestFirst(), ""),
    (walks_city_blocks, contracts.FurthestFirst(), "FurthestFirst(metric='manhattan')"),
]
"""Each with the contract that it breaks, and the one that the hint must name."""
