"""Weighted averaging: a prediction is a weighted mean of the training labels.

The active-learning paper writes W for the weights that a sample has at one query, and w for the
same weights before they are scaled to sum to 1. All of this works on a solver's terms too.

>>> classify(normalised((2, 1, 1)), (1, 0, 0))  # a tied vote
0
>>> classify(normalised((3, 1, 1)), (1, 0, 0))
1
"""

from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    divide,
    entry,
    for_all,
    indicator,
    length,
    tabulate,
    total,
)


def total_weight(weights: Vector) -> Value:
    return total(0, length(weights), lambda i: entry(weights, i))


def are_weights(weights: Vector) -> Value:
    """The paper's standing assumption on W: none is negative, and they sum to at most 1."""
    none_negative = for_all(0, length(weights), lambda i: entry(weights, i) >= 0)
    return all_of(none_negative, total_weight(weights) <= 1)


def normalised(weights: Vector) -> Vector:
    """W = w / Σw, and all 0 in an empty neighbourhood."""
    whole = total_weight(weights)
    return tabulate(length(weights), lambda i: divide(entry(weights, i), whole, 0))


def weighted_sum(weights: Vector, labels: Vector) -> Value:
    """ΣW·Y: the regression estimate, and for labels 0 and 1 the vote for 1."""
    return total(0, length(weights), lambda i: entry(weights, i, 0) * entry(labels, i, 0))


def weighted_mean(weights: Vector, labels: Vector) -> Value:
    """Σw·Y / Σw: `weighted_sum` under the `normalised` weights."""
    return divide(weighted_sum(weights, labels), total_weight(weights), 0)


def decide(vote: Value) -> Value:
    """1 for a vote above a half. So a tie predicts 0, and so does an empty neighbourhood."""
    return indicator(2 * vote > 1)


def classify(weights: Vector, labels: Vector) -> Value:
    """The paper's classifier f_n, for weights W and labels 0 and 1."""
    return decide(weighted_sum(weights, labels))


def weight_in_ball(weights: Vector, inside: Function) -> Value:
    """The weight of the rows for which `inside(row)` holds: what g_n is the infimum of."""
    return total(0, length(weights), lambda i: choose(inside(i), entry(weights, i), 0))
