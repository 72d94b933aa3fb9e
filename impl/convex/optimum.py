"""A linear fit in floats that is shown to be optimal, or none."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex.precise import near_optima
from learnlaws.impl.convex.solving import Hints, solve
from learnlaws.spec.convex.feasibility import made_feasible
from learnlaws.spec.convex.losses import Hinge, Piecewise
from learnlaws.spec.convex.penalties import Penalty
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.learners.sample import dot
from learnlaws.spec.logic import entry
from learnlaws.spec.reading import read_vector

GAP = Fraction(1, 10**6)
ROUNDING = Fraction(1, 10**12)
WILD = 10  # a row's loss counts towards the gap allowed up to so many typical ones


@dataclass(frozen=True)
class Fitting:
    """A problem with a free intercept and no ℓ₁ penalty, and its rows as arrays.

    The loss is the hinge, or an absolute error beyond a tube.
    """

    problem: LinearProblem
    X: Array
    y: Array
    weights: Array

    @property
    def _tube(self) -> Fraction | None:
        """A regression's ε."""
        loss = cast(Piecewise, self.problem.loss)
        return None if isinstance(loss, Hinge) else loss.epsilon

    def optimum(self) -> tuple[Linear, Hints] | None:
        """The function, with the hints that show it to be optimal."""
        with np.errstate(all="ignore"):
            quick = self._flat() or solve(self.problem)
            if (f := self._rounded(quick, exactly=False)) and self._is_optimal(f, quick):
                return f, quick
            path = near_optima(self.problem, self.X, self.y, self.weights, self._unit) or [quick]
            for hints in path:
                if (f := self._rounded(hints)) and self._is_optimal(f, hints):
                    return f, hints
            # Rounding alone can cost more than the gap, beside a heavy row or a large offset.
            best = self._centred(path[0].function)
            if (f := self._rounded(path[0])) and self._agree(f, best):
                return (f, path[0]) if self._is_optimal(best, path[0]) else None
        return None

    def _flat(self) -> Hints | None:
        """A regression whose feedback fits in the tube has the optimum 0, which no gap shows."""
        y, epsilon = self.y[self.weights > 0], self._tube
        if epsilon is None or Fraction(y.max()) - Fraction(y.min()) > 2 * epsilon:
            return None
        return Hints(Linear([0] * self.X.shape[1]), (0.0,) * len(self.y))

    def _rounded(self, hints: Hints, *, exactly: bool = True) -> Linear | None:
        """The slope in floats, with the middle intercept. None if either overflows."""
        try:
            f = Linear(np.array(hints.function.slope, float).tolist())
            outputs = self.X @ np.array(f.slope, float)
            middle = self._centred(f).intercept if exactly else self._middle(self.y, outputs, float)
            return replace(f, intercept=float(middle)) if np.isfinite(float(middle)) else None
        except OverflowError:
            return None

    def _centred(self, f: Linear) -> Linear:
        y, outputs = self.problem.sample.feedback, self.problem.sample.times(f.slope)
        middle = self._middle(np.array(y, object), np.array(outputs, object), Fraction)
        return replace(f, intercept=middle)

    def _middle(self, y: Array, outputs: Array, number: type) -> float | Fraction:
        """The middle of the intercepts that are best for a slope, which often form an interval.

        As the intercept grows, the slope of the total loss steps up by a row's weight at each kink.
        The weights are summed exactly, so that a heavy row does not swallow the others.
        """
        kept = self.weights > 0
        kinks = (y - outputs)[kept]
        weights = np.array(read_vector("sample_weight", self.weights[kept]), dtype=object)
        if self._tube is None:
            falling = weights[y[kept] > 0].sum()
        else:
            falling, epsilon = weights.sum(), number(self._tube)
            kinks, weights = np.r_[kinks - epsilon, kinks + epsilon], np.r_[weights, weights]
        order = np.argsort(kinks)
        risen, tie = np.cumsum(weights[order]), Fraction(weights.min(), 10**9)
        ends = np.searchsorted(risen, [falling - tie, falling + tie])
        low, high = map(number, kinks[order][np.minimum(ends, len(kinks) - 1)])
        middle: float | Fraction = low / 2 + high / 2
        return middle

    @cached_property
    def _unit(self) -> float:
        """The size of a typical row's loss, whatever a few wild rows have."""
        return 1.0 if self._tube is None else _spread(self.y[self.weights > 0])

    def _is_optimal(self, f: Linear, hints: Hints) -> bool:
        """Whether the gap is small beside the objective, leaving out what wild rows add to it.

        Beside one loss of 1e20, every slope is within a millionth of the optimum.
        """
        outputs = self.X @ np.array(f.slope, float) + float(f.intercept)
        if self._tube is None:
            losses = 1 - self.y * outputs
        else:
            losses = np.abs(self.y - outputs) - float(self._tube)
        typical = _median(self.weights[self.weights > 0])
        shares = np.nan_to_num(np.maximum(losses, 0) / self._unit * (self.weights / typical))
        unit = self.problem.cost * Fraction(typical) * Fraction(self._unit)
        tame = unit * Fraction(np.minimum(shares, WILD).sum())
        tame += self.problem.slope_penalty(f)
        multipliers = self._pinned(hints, shares > WILD)
        if not self.problem.penalty.l2:
            return self._is_stationary(f, multipliers, GAP * (tame + GAP * unit))
        bounds = replace(hints, multipliers=multipliers).certify(self.problem, f, tolerance=GAP)
        return bounds.outcome == "certified" and bounds.objective - bounds.lower <= GAP * tame

    def _balanced(self, multipliers: tuple[float | Fraction, ...]) -> tuple[Fraction, ...]:
        """Within their limits and with a sum of 0, whatever their pull on the slope."""
        return made_feasible(replace(self.problem, penalty=Penalty(l2=1)), multipliers)

    def _pinned(self, hints: Hints, is_wild: Array) -> tuple[float | Fraction, ...]:
        """A wild loss leaves the gap only if its multiplier is exactly at its bound."""
        if not is_wild.any():
            return hints.multipliers
        u, others = list(self._balanced(hints.multipliers)), []
        for i, multiplier in enumerate(u):
            if is_wild[i] and abs(multiplier) > (1 - GAP) * (cost := self.problem.row_cost(i)):
                u[i] = cost if multiplier > 0 else -cost
            else:
                others.append(i)
        excess = sum(u, Fraction(0))
        for i in others:
            if u[i] * excess > 0:
                cut = min(u[i], excess, key=abs)
                u[i], excess = u[i] - cut, excess - cut
        return tuple(u)

    def _is_stationary(
        self, f: Linear, multipliers: tuple[float | Fraction, ...], allowed: Fraction
    ) -> bool:
        """With no penalty, the conditions for an optimum, nearly met.

        To meet them exactly would move the multipliers of wild rows off their bounds.
        """
        problem, u = self.problem, self._balanced(multipliers)
        pull = problem.sample.combination(u)
        if abs(problem.objective(f) - problem.total_gain(u) + dot(f.slope, pull)) > allowed:
            return False
        kept = self.weights > 0
        limit = GAP * int(kept.sum()) * Fraction(_median(self.weights[kept]))
        widths = (Fraction(_spread(column)) for column in self.X[kept].T)
        return all(abs(entry(pull, j)) <= limit * width for j, width in enumerate(widths))

    def _agree(self, f: Linear, g: Linear) -> bool:
        """Whether each row's output is the same under both, but for rounding."""
        sample, unit = self.problem.sample, Fraction(self._unit)
        return all(
            abs(f(sample.x(i)) - (output := g(sample.x(i)))) <= GAP * unit + ROUNDING * abs(output)
            for i in np.flatnonzero(self.weights).tolist()
        )


def _median(values: Array) -> float:
    return float(np.quantile(values, 0.5, method="lower"))


def _spread(values: Array) -> float:
    """Half of a typical distance from the median, or 1 if the values are all the same."""
    distances = np.abs(values / 2 - _median(values) / 2)
    return _median(distances[distances > 0]) if distances.any() else 1.0
