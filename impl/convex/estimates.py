"""A problem's objective and the Fenchel bound on its optimum in floats.

They settle a function that is well within a tolerance. Anything else needs a certificate.
"""

import math
from functools import cached_property

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex import quadratic, smooth
from learnlaws.impl.convex.floats import Rows, Sides
from learnlaws.spec.convex.concomitant import ConcomitantProblem, NuProblem, inliers, largest
from learnlaws.spec.convex.losses import Piecewise, Smooth
from learnlaws.spec.convex.multinomial import MultinomialProblem
from learnlaws.spec.convex.problems import LinearProblem

LEAK = 1e-6  # of the most that the rows could pull: beyond it, multipliers are not feasible


class Estimate:
    """For a kernel, `features` stand in for the sample's: their inner products are its values."""

    def __init__(
        self, problem: LinearProblem | MultinomialProblem, features: Array | None = None
    ) -> None:
        self.problem = problem
        if isinstance(problem, MultinomialProblem):
            self.single, self._outputs = problem.single, problem.classes
            self._tangents: smooth.Tangents | None = smooth.softmax
        else:
            self.single, self._outputs, loss = problem, 1, problem.loss
            self._tangents = smooth.each_row(loss) if isinstance(loss, Smooth) else None
        self.rows = Rows(self.single, features)

    def losses(self, outputs: Array) -> float:
        """The cost of the losses. The outputs have a row for each of the sample's."""
        y, costs, problem = self.rows.feedback, self.rows.row_costs, self.problem
        if self._tangents:
            return float(costs @ self._tangents(y, outputs)[0])
        errors = y - outputs[:, 0]
        rows = zip(np.abs(errors).tolist(), costs.tolist(), strict=True)
        if isinstance(problem, ConcomitantProblem):
            squares, room, beyond = inliers(rows, float(problem.loss.delta))
            return float(math.sqrt(abs(squares * room)) + beyond)
        if isinstance(problem, NuProblem):
            return float(largest(rows, float(problem.nu) * costs.sum()))
        return Sides(self.single.loss, y).total(errors, costs)

    @cached_property
    def lower(self) -> float:
        """The dual objective at a solver's multipliers, or 0 if they are not nearly feasible."""
        rows = self.rows
        with np.errstate(all="ignore"):
            b, u, gains = self._smooth(self._tangents) if self._tangents else self._piecewise()
            excess = np.maximum(np.abs(rows.design.T @ u) - rows.l1[:, None], 0)
            is_curved, most = rows.l2 > 0, np.abs(rows.design.T) @ rows.costs
            if (excess > LEAK * most[:, None])[~is_curved].any():
                return 0
            conjugates = (excess[is_curved] ** 2).sum(1) @ (0.5 / rows.l2[is_curved])
            bound = gains - conjugates - (excess * np.abs(b))[~is_curved].sum()
        return float(bound) if 0 < bound < np.inf else 0

    def _smooth(self, tangents: smooth.Tangents) -> tuple[Array, Array, float]:
        """The Fenchel-Young inequality is an equation where u is minus the slope."""
        b, u = smooth.minimise(rows := self.rows, tangents, self._outputs)
        outputs = rows.design @ b
        return b, u, rows.costs @ tangents(rows.y, outputs)[0] + np.sum(u * outputs)

    def _piecewise(self) -> tuple[Array, Array, float]:
        rows, problem, loss = self.rows, self.problem, self.single.loss
        assert isinstance(loss, Piecewise)
        b, level, u = quadratic.minimise(rows)
        u, softness = rows.costs * Sides(loss, rows.y).clipped(u / rows.costs), float(loss.softness)
        if isinstance(problem, ConcomitantProblem):
            u, softness = u / max(1, math.sqrt(u @ (u / rows.costs) / rows.costs.sum())), 0
        if isinstance(problem, NuProblem):
            u = u / max(1, np.abs(u).sum() / rows.costs.sum() / float(problem.nu))
        gains = u @ (rows.y - level - softness / 2 * u / rows.costs)
        return b[:, None], u[:, None], gains - float(loss.epsilon) * np.abs(u).sum()
