"""Problems whose loss is in linear and quadratic pieces, solved by clarabel."""

from typing import Any

import clarabel
import numpy as np
from scipy import sparse

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex.floats import Rows, Sides, finite, middle
from learnlaws.spec.convex.concomitant import ConcomitantProblem, NuProblem

ACCURACY = 1e-13
RESCALINGS = 4
REACH = 1e3


def minimise(rows: Rows) -> tuple[Array, float, Array]:
    """Coefficients near the optimum, a level to add to the outputs, and the rows' multipliers."""
    program = _Program(rows, REACH)
    coefficients, multipliers = program.minimise()
    if not program.stays_clear(coefficients):
        program = _Program(rows, np.inf)
        coefficients, multipliers = program.minimise()
    return coefficients, program.level, multipliers


class _Program:
    """The problem in well-scaled variables: the coefficients, and slacks for each row.

    One wild feedback value would set the scale and drown the other rows. But a loss in linear
    pieces pulls as hard from near as from far, so values beyond `reach` typical deviations are
    drawn in. That keeps the optimum, as long as the function `stays_clear` of them.
    """

    def __init__(self, rows: Rows, reach: float) -> None:
        self.rows, self.sides = rows, Sides(rows.problem.loss, rows.y)
        self.epsilon, self.softness = self.sides.epsilon, self.sides.softness
        near = rows.y if self.softness else self._drawn_in(rows.y, reach)
        self.far_side = np.sign(rows.y - near)
        self.level = float(middle(near)) if rows.free else 0.0
        self.y = near - self.level

    def _drawn_in(self, feedback: Array, reach: float) -> Array:
        median = np.quantile(feedback, 0.5, method="lower") if self.rows.free else 0.0
        if not (deviations := np.abs(feedback - median)[feedback != median]).size:
            return feedback
        limit = reach * (np.quantile(deviations, 0.5, method="lower") + self.epsilon)
        return np.asarray(np.clip(feedback, median - limit, median + limit))

    def stays_clear(self, coefficients: Array) -> bool:
        """Whether each value that was drawn in is still well outside the tube, on its own side."""
        excess = self.far_side * (self.y - self.rows.design @ coefficients) - self.epsilon
        return bool((excess > np.abs(self.y).max() / 10)[self.far_side != 0].all())

    def objective(self, coefficients: Array) -> float:
        errors = self.y - self.rows.design @ coefficients
        return self.rows.penalty(coefficients) + self.sides.total(errors, self.rows.costs)

    def minimise(self) -> tuple[Array, Array]:
        """The coefficients and the multipliers."""
        unit = self.objective(np.zeros(self.rows.design.shape[1]))
        best = self._solve(unit)
        # The solver's tolerances are absolute below 1, so measure a small optimum in its own unit.
        for _ in range(RESCALINGS):
            if not 0 < (objective := self.objective(best[0])) < 1e-3 * unit:
                break
            again = self._solve(unit := objective)
            best = again if self.objective(again[0]) <= objective * (1 + 1e-9) else best
        return best

    def _solve(self, unit: float) -> tuple[Array, Array]:
        rows, row, sign, cap = self.rows, self.sides.row, self.sides.sign, self.sides.cap
        size, width = rows.design.shape
        if not 0 < unit < np.inf or not (height := float(np.abs(self.y).max())):
            return np.zeros(width), np.zeros(size)
        # A step of 1 in a variable moves outputs by at most `height` and the penalty by `unit`.
        stiffness = np.sqrt(rows.l2 / 2) / np.sqrt(unit)
        reaches = np.abs(rows.design).max(0) / height, stiffness, rows.l1 / unit
        steps = finite(1 / np.max(reaches, axis=0))
        costs, sides, each = rows.costs * height / unit, np.arange(len(row)), np.arange(size)

        # Each side asks that sign·(y − f(x)) − ε ≤ the row's soft slack + its hard slack/cap.
        cone = _Cone()
        b = cone.variables(width, curvature=2 * (stiffness * steps) ** 2)
        slopes = -sign[:, None] * rows.design[row] * (steps / height)
        excess: list[Any] = [(sides[:, None], b, slopes)]
        scale_is_fitted = isinstance(rows.problem, ConcomitantProblem)
        if self.softness:
            curvature = 0 if scale_is_fitted else costs * height / self.softness
            excess.append((sides, (soft := cone.variables(size, curvature=curvature))[row], -1))
        if np.isfinite(cap).any():
            excess.append((sides, (hard := cone.variables(size, price=costs))[row], -1 / cap))
            cone.at_most(np.zeros(size), [(each, hard, -1)])
        if isinstance(rows.problem, NuProblem):
            tube = cone.variables(1, price=float(rows.problem.nu) * costs.sum())
            excess.append((sides, tube, -1))
            cone.at_most(np.zeros(1), [(0, tube, -1)])
        duals = cone.at_most((self.epsilon - sign * self.y[row]) / height, excess)
        if rows.l1.any():
            j = np.arange((penalised := np.flatnonzero(rows.l1 * steps)).size)
            sizes = cone.variables(len(j), price=(rows.l1 * steps)[penalised] / unit)
            for way in (1, -1):
                cone.at_most(np.zeros(len(j)), [(j, b[penalised], way), (j, sizes, -1)])
        norm = 0
        if scale_is_fitted:  # at the best scale the soft slacks cost their root mean square
            terms: list[Any] = [(0, cone.variables(1, price=costs.sum()), -1)]
            terms.append((1 + each, soft, -np.sqrt(costs / costs.sum())))
            cone.at_most(np.zeros(norm := size + 1), terms)

        x, z = cone.solve(norm)
        return finite(x[b] * steps), np.bincount(row, sign * z[duals], size) * (unit / height)


class _Cone:
    """A conic program, gathered a block at a time."""

    def __init__(self) -> None:
        self.curvatures, self.prices, self.bounds = np.zeros(0), np.zeros(0), np.zeros(0)
        self.entries: list[list[Array]] = []

    def variables(self, count: int, curvature: Any = 0, price: Any = 0) -> Array:
        """The places of new variables."""
        self.curvatures = np.append(self.curvatures, curvature * np.ones(count))
        self.prices = np.append(self.prices, price * np.ones(count))
        return np.arange(len(self.prices) - count, len(self.prices))

    def at_most(self, bounds: Array, terms: list[Any]) -> slice:
        """The places of new constraints. A term has their numbers, variables and coefficients."""
        start, self.bounds = len(self.bounds), np.append(self.bounds, bounds)
        for number, variable, coefficient in terms:
            parts = np.broadcast_arrays(start + number, variable, coefficient)
            self.entries.append([part.ravel() for part in parts])
        return slice(start, len(self.bounds))

    def solve(self, norm: int) -> tuple[Array, Array]:
        """The variables and the duals. The last `norm` constraints are one second-order cone."""
        number, variable, coefficient = map(np.concatenate, zip(*self.entries, strict=True))
        shape = len(self.bounds), len(self.prices)
        matrix = sparse.csc_matrix((coefficient, (number, variable)), shape, dtype=float)
        matrix.eliminate_zeros()
        cones = [clarabel.NonnegativeConeT(len(self.bounds) - norm)]
        cones += [clarabel.SecondOrderConeT(norm)] if norm else []
        places = np.arange(shape[1] + 1)
        curvatures = sparse.csc_matrix((self.curvatures, places[:-1], places))
        program = curvatures, self.prices, matrix, self.bounds, cones
        solution = clarabel.DefaultSolver(*program, _settings()).solve()
        return np.array(solution.x), np.array(solution.z)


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
