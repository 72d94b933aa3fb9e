"""A convex problem's rows in floats, as the solvers want them."""

from fractions import Fraction

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.spec.arguments import InputError
from learnlaws.spec.convex.kernels import UNIT, KernelProblem
from learnlaws.spec.convex.losses import Loss, Piecewise
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.learners.sample import dot


class Rows:
    """The distinct rows that have weight, sorted, so that order and repetition change nothing.

    `design` has the features, centred if the intercept is free, and then the intercept's column.
    `l1` and `l2` have the penalty on each of its columns.
    """

    def __init__(self, problem: LinearProblem, features: Array | None = None) -> None:
        sample, self.problem = problem.sample, problem
        try:
            features = _features(problem) if features is None else features
            self.feedback = feedback = np.array(sample.feedback, dtype=float)
            weights = np.array(np.ones(sample.size) if sample.weights is None else sample.weights)
            weights, cost = weights.astype(float), float(problem.cost)
            l1, l2 = float(problem.penalty.l1), float(problem.penalty.l2)
            scaling = float(problem.intercept_scaling or 0)
        except OverflowError:
            raise InputError("the problem holds a number too large for a float") from None
        self.row_costs = cost * weights
        self._live = np.flatnonzero(self.row_costs)
        if not self._live.size:
            raise InputError("the cost of the losses is too small for a float")
        table, weights = np.column_stack([features, feedback])[self._live], weights[self._live]
        table, merged_into = np.unique(table, axis=0, return_inverse=True)
        self._merged_into = merged_into.ravel()
        merged = np.bincount(self._merged_into, weights)
        self._shares = weights / merged[self._merged_into]
        features, self.y, self.costs = table[:, :-1], table[:, -1], cost * merged

        self.free = problem.intercept_scaling is None
        self._centre = middle(features) if self.free else np.zeros(features.shape[1])
        constant = np.full(len(self.y), 1.0 if self.free else scaling)
        self.design = np.column_stack([features - self._centre, constant])
        penalised = np.r_[np.ones(features.shape[1]), not self.free]
        self.l1, self.l2 = l1 * penalised, l2 * penalised

    def penalty(self, coefficients: Array) -> float:
        return float(np.sum(self.l1 @ np.abs(coefficients) + self.l2 @ coefficients**2 / 2))

    def function(self, coefficients: Array, level: float = 0) -> Linear:
        """The function whose outputs are the design times the coefficients, plus the level."""
        *slope, last = map(Fraction, finite(coefficients))
        shift = Fraction(level) - dot(slope, tuple(map(Fraction, self._centre)))
        return Linear(slope, last * (self.problem.intercept_scaling or self.free) + shift)

    def spread(self, multipliers: Array) -> Array:
        """The multipliers of the problem's own rows."""
        every_row = np.zeros((self.problem.sample.size, *multipliers.shape[1:]))
        every_row[self._live] = (finite(multipliers)[self._merged_into].T * self._shares).T
        return every_row


class Sides:
    """Each way in which a row can lose under a piecewise loss.

    `row` has its number, `sign` that of y − f(x), and `cap` the loss's top slope there.
    """

    def __init__(self, loss: Loss, y: Array) -> None:
        assert isinstance(loss, Piecewise)
        self.epsilon, self.softness = float(loss.epsilon), float(loss.softness)
        self._caps = np.full((2, len(y)), np.inf)
        for side, limit in loss.limits(y):
            for cap, sign in zip(self._caps, (1, -1), strict=True):
                cap[side == np.full(len(y), sign)] = float(limit)
        below, self.row = np.nonzero(self._caps)
        self.sign, self.cap = 1 - 2 * below, self._caps[below, self.row]

    def total(self, errors: Array, costs: Array) -> float:
        excess = np.maximum(self.sign * errors[self.row] - self.epsilon, 0)
        slopes = np.minimum(excess / self.softness, self.cap) if self.softness else self.cap
        return float(costs[self.row] @ (slopes * (excess - self.softness * slopes / 2)))

    def clipped(self, slopes: Array) -> Array:
        return np.asarray(np.clip(slopes, -self._caps[1], self._caps[0]))


def _features(problem: LinearProblem) -> Array:
    """The features. For a kernel they are any whose inner products are the kernel's values."""
    if not isinstance(problem, KernelProblem):
        sample = problem.sample
        return np.array(sample.features, dtype=float).reshape(sample.size, sample.dimension)
    return features_of(np.array([[below / UNIT for below, _ in row] for row in problem.gram]))


def features_of(gram: Array) -> Array:
    sizes, axes = np.linalg.eigh(gram)
    kept = sizes > sizes[-1] * 1e-15
    return np.asarray(axes[:, kept] * np.sqrt(sizes[kept]))


def middle(values: Array) -> Array:
    return np.asarray(values.min(0) / 2 + values.max(0) / 2)


def finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0.0)
