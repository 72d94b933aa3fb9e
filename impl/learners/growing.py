"""Grows a greedy tree. Floats shortlist a node's splits, and exact arithmetic picks one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from learnlaws.impl.arrays import Array
from learnlaws.impl.learners.training import as_sample
from learnlaws.spec.learners.best_first import gain
from learnlaws.spec.learners.impurity import Impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import TreeRules

# Far above the rounding error of a running sum over any table that fits in memory.
SHORTLIST = 1e-7

# Without a limit on leaves, the order of the splits does not matter.
_UNRANKED = Impurity(Fraction(0))


@dataclass
class Nodes:
    """A tree. Node i sends x to `left[i]` if x[feature[i]] ≤ threshold[i], and else to the node
    after that. A leaf has its training rows in `rows`."""

    feature: dict[int, int] = field(default_factory=dict)
    threshold: dict[int, float] = field(default_factory=dict)
    left: dict[int, int] = field(default_factory=dict)
    rows: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def route(self, queries: Array) -> Iterator[tuple[int, Array]]:
        """Each leaf that has queries, with their numbers."""
        pending = [(0, np.arange(len(queries)))]
        while pending:
            node, held = pending.pop()
            if node in self.rows:
                yield node, held
                continue
            goes_left = queries[held, self.feature[node]] <= self.threshold[node]
            parts = enumerate((held[goes_left], held[~goes_left]), start=self.left[node])
            pending += [(child, part) for child, part in parts if part.size]


class _Step(NamedTuple):
    """The best split of a leaf."""

    node: int
    depth: int
    feature: int
    threshold: float
    left: Array
    right: Array
    gain: Impurity


def grow(X: Array, y: Array, weights: Array, rules: TreeRules, max_leaf_nodes: int | None) -> Nodes:
    nodes, sample, steps = Nodes(), as_sample(X, y, weights), list[_Step]()

    def add_leaf(node: int, rows: Array, depth: int) -> None:
        nodes.rows[node] = tuple(rows.tolist())
        limited = depth == rules.max_depth or len(rows) < rules.min_samples_split
        pure = (y[rows] == y[rows[0]]).all()
        if limited or pure or not (cuts := _shortlist(X[rows], y[rows], weights[rows], rules)):
            return
        feature, below, above = _best(cuts, X, rows, sample, rules.criterion)
        left, right = _sides(X, rows, feature, below)
        gained = _gain(sample, rules.criterion, left, right) if max_leaf_nodes else _UNRANKED
        steps.append(_Step(node, depth, feature, _midpoint(below, above), left, right, gained))

    add_leaf(0, np.flatnonzero(weights), 0)
    while steps and len(nodes.rows) != max_leaf_nodes:
        best = max(range(len(steps)), key=lambda i: steps[i].gain) if max_leaf_nodes else -1
        step, child = steps.pop(best), 2 * len(nodes.left) + 1
        del nodes.rows[step.node]
        nodes.feature[step.node], nodes.threshold[step.node] = step.feature, step.threshold
        nodes.left[step.node] = child
        add_leaf(child, step.left, step.depth + 1)
        add_leaf(child + 1, step.right, step.depth + 1)
    return nodes


def _sides(X: Array, rows: Array, feature: int, below: float) -> tuple[Array, Array]:
    goes_left = X[rows, feature] <= below
    return rows[goes_left], rows[~goes_left]


def _gain(sample: Sample, criterion: str, left: Array, right: Array) -> Impurity:
    return gain(sample, criterion, tuple(left.tolist()), tuple(right.tolist()))


def _shortlist(
    X: Array, y: Array, weights: Array, rules: TreeRules
) -> list[tuple[int, float, float]]:
    """The cuts that rounding cannot tell from the best, as (feature, value below, value above)."""
    weights = np.maximum(weights / weights.max(), 1e-100)
    if rules.criterion == "squared_error":
        scaled = np.ldexp(y, -np.frexp(np.abs(y).max())[1])
        targets = (scaled - np.average(scaled, weights=weights))[:, None]
    else:
        targets = (y[:, None] == np.unique(y)).astype(float)
    table = np.column_stack([weights, weights[:, None] * targets])

    def purity(sums: Array) -> Array:
        """A side's impurity, negated, up to terms that are the same for every cut."""
        weight, parts = sums[..., 0], sums[..., 1:]
        if rules.criterion == "entropy":
            return np.asarray(xlogy(parts, parts / weight[..., None]).sum(-1))
        return np.asarray((parts**2).sum(-1) / weight)

    order = np.argsort(X.T, axis=1)
    values = np.take_along_axis(X.T, order, axis=1)
    blocks = np.array_split(order, min(len(order), 1 + order.size * table.shape[1] // 2**22))
    scores = np.concatenate(
        [
            purity(rows.cumsum(1))[:, :-1] + purity(rows[:, ::-1].cumsum(1))[:, -2::-1]
            for rows in map(table.__getitem__, blocks)
        ]
    )
    smaller_side = np.minimum(np.arange(1, len(y)), np.arange(len(y) - 1, 0, -1))
    allowed = (values[:, :-1] < values[:, 1:]) & (smaller_side >= rules.min_samples_leaf)
    bar = scores.max(where=allowed, initial=-np.inf) - SHORTLIST * (weights @ targets**2).sum()
    places = np.argwhere(allowed & (scores >= bar)).tolist()
    return [(j, values[j, i], values[j, i + 1]) for j, i in places]


def _best(
    cuts: list[tuple[int, float, float]], X: Array, rows: Array, sample: Sample, criterion: str
) -> tuple[int, float, float]:
    """The first of the cuts whose exact gain is greatest."""
    distinct: dict[bytes, tuple[int, float, float]] = {}
    for cut in cuts:
        left = X[rows, cut[0]] <= cut[1]
        distinct.setdefault((left == left[0]).tobytes(), cut)

    if len(distinct) == 1:
        return cuts[0]
    return max(distinct.values(), key=lambda c: _gain(sample, criterion, *_sides(X, rows, *c[:2])))


def _midpoint(below: float, above: float) -> float:
    """The greatest float that is not above the exact midpoint."""
    middle = (Fraction(below) + Fraction(above)) / 2
    nearest = float(middle)
    return nearest if nearest <= middle else math.nextafter(nearest, -math.inf)
