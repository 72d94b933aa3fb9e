"""The linear learners' convex programs, solved by clarabel, and certificates from its hints."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import clarabel
import numpy as np
from scipy import sparse

from learnlaws.impl.learners.arrays import Array
from learnlaws.spec.arguments import InputError, Number, non_negative, shown
from learnlaws.spec.learners.certificates import Certificate, dual_certificate
from learnlaws.spec.learners.linear import Linear, LinearProblem
from learnlaws.spec.learners.sample import dot, require

ACCURACY = 1e-13
RESCALINGS = 4
REACH = 1e3


@dataclass(frozen=True)
class Hints:
    """What the solver suggests. Nothing here is trusted, and its status is never read."""

    function: Linear
    multipliers: tuple[float | Fraction, ...]

    def certify(
        self, problem: LinearProblem, f: Any, *, tolerance: Number = 1e-6, absolute: Number = 0
    ) -> Certificate:
        return dual_certificate(
            problem,
            _read_function(f),
            self.multipliers,
            [self.function],
            tolerance=tolerance,
            absolute=absolute,
        )


def solve(problem: LinearProblem) -> Hints:
    """A function near the optimum, and multipliers near those that prove it."""
    sample = problem.sample
    counted = {sample.y(i) for i in range(sample.size) if sample.weight(i)}
    if len(counted) == 1 and problem.intercept_scaling is None:
        return Hints(Linear([0] * sample.dimension, *counted), (0.0,) * sample.size)
    with np.errstate(all="ignore"):
        program = _Program(problem, REACH)
        coefficients, multipliers = program.minimise()
        if not program.stays_clear(coefficients):
            program = _Program(problem, np.inf)
            coefficients, multipliers = program.minimise()
        return program.hints(coefficients, multipliers)


def certify(
    problem: LinearProblem, f: Any, *, tolerance: Number = 1e-6, absolute: Number = 0
) -> Certificate:
    """Decide exactly whether f's objective is at most (1 + tolerance)·optimum + absolute.

    f is a `Linear`, or any fitted model with `coef_` and `intercept_`.
    """
    require("problem", problem, LinearProblem)
    f = _read_function(f)
    non_negative("tolerance", tolerance)
    non_negative("absolute", absolute)
    return solve(problem).certify(problem, f, tolerance=tolerance, absolute=absolute)


def _read_function(model: Any) -> Linear:
    if isinstance(model, Linear):
        return model
    if not hasattr(model, "coef_") or np.size(getattr(model, "intercept_", ())) != 1:
        raise InputError(f"f must be a Linear, or fitted with one linear output: {shown(model)}")
    slope = model.coef_.toarray() if sparse.issparse(model.coef_) else model.coef_
    if np.ndim(slope) == 2 and len(slope) != 1:
        raise InputError(f"f must have one linear output, not {len(slope)}")
    return Linear(np.ravel(slope).tolist(), np.ravel(model.intercept_)[0])


class _Program:
    """The problem in well-scaled variables: the slopes, the intercept, and a slack for each row.

    One wild feedback value would set the scale and drown the other rows. But a loss that is not
    squared pulls as hard from near as from far, so values beyond `reach` typical deviations are
    drawn in. That keeps the optimum, as long as the function `stays_clear` of them.
    """

    def __init__(self, problem: LinearProblem, reach: float) -> None:
        sample, self.problem = problem.sample, problem
        try:
            features = np.array(sample.features, dtype=float).reshape(sample.size, sample.dimension)
            feedback = np.array(sample.feedback, dtype=float)
            weights = np.array(np.ones(sample.size) if sample.weights is None else sample.weights)
            weights, cost = weights.astype(float), float(problem.cost)
            self.penalty, self.epsilon = float(problem.penalty), float(problem.epsilon or 0)
            self.scaling = float(problem.intercept_scaling or 0)
        except OverflowError:
            raise InputError("the problem holds a number too large for a float") from None
        self.rows = np.flatnonzero(cost * weights)
        if not self.rows.size:
            raise InputError("the cost of the losses is too small for a float")
        # Equal rows are merged and the rest sorted, so order and repetition change nothing.
        table, weights = np.column_stack([features, feedback])[self.rows], weights[self.rows]
        table, self.merged_into = np.unique(table, axis=0, return_inverse=True)
        self.merged_into = self.merged_into.ravel()
        merged = np.bincount(self.merged_into, weights)
        self.shares = weights / merged[self.merged_into]
        features, feedback, self.costs = table[:, :-1], table[:, -1], cost * merged

        self.free, self.hinge = problem.intercept_scaling is None, problem.epsilon is None
        self.centre = _middle(features) if self.free else np.zeros(sample.dimension)
        near = feedback if self.hinge or problem.squared else self._drawn_in(feedback, reach)
        self.far_side = np.sign(feedback - near)
        self.level = float(_middle(near)) if self.free and not self.hinge else 0.0
        self.y = near - self.level
        constant = np.full(len(self.y), 1.0 if self.free else self.scaling)
        self.design = np.column_stack([features - self.centre, constant])
        self.penalties = np.r_[np.full(sample.dimension, 1.0), not self.free] * self.penalty
        self.objective_at_zero = self.objective(np.zeros(sample.dimension + 1))

    def _drawn_in(self, feedback: Array, reach: float) -> Array:
        median = np.quantile(feedback, 0.5, method="lower") if self.free else 0.0
        if not (deviations := np.abs(feedback - median)[feedback != median]).size:
            return feedback
        limit = reach * (np.quantile(deviations, 0.5, method="lower") + self.epsilon)
        return np.asarray(np.clip(feedback, median - limit, median + limit))

    def stays_clear(self, coefficients: Array) -> bool:
        """Whether each value that was drawn in is still well outside the tube, on its own side."""
        excess = self.far_side * (self.y - self.design @ coefficients) - self.epsilon
        return bool((excess > np.abs(self.y).max() / 10)[self.far_side != 0].all())

    def objective(self, coefficients: Array) -> float:
        outputs = self.design @ coefficients
        excess = 1 - self.y * outputs if self.hinge else np.abs(self.y - outputs) - self.epsilon
        losses = np.maximum(excess, 0) ** (2 if self.problem.squared else 1)
        return float((self.penalties * coefficients) @ coefficients + self.costs @ losses)

    def minimise(self) -> tuple[Array, Array]:
        """The coefficients and the multipliers."""
        unit = self.objective_at_zero
        best = self._solve(unit)
        # The solver's tolerances are absolute below 1, so measure a small optimum in its own unit.
        for _ in range(RESCALINGS):
            if not 0 < (objective := self.objective(best[0])) < 1e-3 * unit:
                break
            again = self._solve(unit := objective)
            best = again if self.objective(again[0]) <= objective * (1 + 1e-9) else best
        return best

    def _solve(self, unit: float) -> tuple[Array, Array]:
        size, width = self.design.shape
        if not 0 < unit < np.inf:
            return np.zeros(width), np.zeros(size)
        height = float(np.abs(self.y).max())
        # A step of 1 in a variable moves outputs by at most `height` and the penalty by `unit`.
        stiffness = np.sqrt(self.penalties) / np.sqrt(unit)
        steps = 1 / np.maximum(np.abs(self.design).max(0) / height, stiffness)
        steps[~np.isfinite(steps)] = 0
        design = self.design * (steps / height)

        # Each side s asks that s·(y − f(x)) − ε ≤ slack.
        sides = [self.y] if self.hinge else [np.ones(size), -np.ones(size)]
        minus_slack = -sparse.identity(size, format="csc")
        blocks = [[sparse.csc_matrix(-side[:, None] * design), minus_slack] for side in sides]
        bounds = [(self.epsilon - side * self.y) / height for side in sides]
        if self.problem.squared:
            curvature, price = 2 * self.costs * height**2 / unit, np.zeros(size)
        else:
            curvature, price = np.zeros(size), self.costs * height / unit
            blocks.append([None, minus_slack])
            bounds.append(np.zeros(size))

        solution = clarabel.DefaultSolver(
            sparse.diags(np.r_[2 * (stiffness * steps) ** 2, curvature], format="csc"),
            np.r_[np.zeros(width), price],
            sparse.bmat(blocks, format="csc"),
            np.concatenate(bounds),
            [clarabel.NonnegativeConeT(len(bounds) * size)],
            _settings(),
        ).solve()
        coefficients = _finite(np.array(solution.x[:width]) * steps)
        duals = np.reshape(solution.z, (-1, size))[: len(sides)]
        return coefficients, _finite((duals * sides).sum(0) * (unit / height))

    def hints(self, coefficients: Array, multipliers: Array) -> Hints:
        f = Linear(coefficients[:-1].tolist())
        constant = 1 if self.free else self.problem.intercept_scaling or 0
        shift = Fraction(self.level) - dot(f.slope, tuple(map(Fraction, self.centre)))
        every_row = np.zeros(self.problem.sample.size)
        every_row[self.rows] = multipliers[self.merged_into] * self.shares
        intercept = Fraction(coefficients[-1]) * constant + shift
        return Hints(replace(f, intercept=intercept), tuple(every_row.tolist()))


def _middle(values: Array) -> Array:
    middle: Array = values.min(0) / 2 + values.max(0) / 2
    return middle


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0.0)


def _settings() -> Any:
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.max_threads = 1
    settings.max_step_fraction = 0.9  # longer steps can stall on squared losses
    settings.direct_solve_method = "qdldl"
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = ACCURACY
    # These programs are always feasible and bounded.
    settings.tol_infeas_abs = settings.tol_infeas_rel = 0.0
    return settings
