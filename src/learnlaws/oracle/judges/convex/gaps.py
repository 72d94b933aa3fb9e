"""Holds a fitted function to its problem's optimum."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from learnlaws.impl.convex.estimates import Estimate
from learnlaws.impl.convex.floats import features_of
from learnlaws.impl.convex.solving import solve
from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.convex import source
from learnlaws.oracle.judges.convex.fits import Fit, described
from learnlaws.oracle.subjects.runs import Evidence, Wrong
from learnlaws.spec.convex.concomitant import ConcomitantProblem, inliers
from learnlaws.spec.enclosure import enclose

ILL_CONDITIONED = 1e5
COLLAPSED = 1e-2
"""A scale of the errors, as a share of the targets' deviation."""


class _FarOff(Wrong):
    """A gap of several times the tolerance. Shrinking keeps it so, since that is what convinces."""


class Optimum:
    """Bounds on a problem's least objective: one in floats from below, and an exact one above."""

    def __init__(self, problem: Any, gram: Any = None) -> None:
        self.problem = problem
        self._estimate = Estimate(problem, None if gram is None else features_of(gram))
        self._mass = float(problem.cost * problem.sample.total_weight)

    @cached_property
    def _rival(self) -> tuple[Any, Fraction]:
        f = solve(self.problem).function
        return f, enclose(self.problem.objective(f)).upper

    def hold(self, fit: Fit, tolerance: float, tol: float) -> None:
        """Solvers stop when each row's output is nearly right, so each row has an allowance."""

        def limit(optimum: Any) -> float:
            return float(optimum) * (1 + tolerance) + tolerance * self._mass

        objective = self._estimate.losses(fit.outputs) + fit.penalty(self.problem)
        if objective <= limit(self._estimate.lower):
            return
        rival, upper = self._rival
        if objective <= limit(upper):
            raise Undecidable("the optimum is not known closely enough")
        if objective <= limit(upper) + tol * self._per_tol(fit, rival):
            raise Undecidable("the gap is within what the subject's tol allows")
        if not objective < 1e100:  # exact powers of such outputs would fill the memory
            raise self._shortfall(fit, objective, limit(upper))
        if enclose(fit.least_objective(self.problem)).lower <= limit(upper):
            raise Undecidable("the gap is too near the tolerance to refute")
        fault = self._shortfall(fit, objective, limit(upper))
        if fit.condition(self.problem, rival) > ILL_CONDITIONED or self._has_collapsed(fit, rival):
            raise faults.IllConditioned(fault)
        raise fault

    def _has_collapsed(self, fit: Fit, rival: Any) -> bool:
        """Whether a fitted scale is near 0, where the curvature has no bound and solvers stall."""
        if not isinstance(self.problem, ConcomitantProblem):
            return False
        rows, y, weights = zip(*fit.part.table, strict=True)

        def is_near_zero(outputs: Any) -> bool:
            errors = zip(np.abs(y - outputs).tolist(), weights, strict=True)
            squares, room, _ = inliers(errors, float(self.problem.loss.delta))
            return bool(squares <= COLLAPSED**2 * np.var(y) * abs(room))

        best = np.array(list(map(rival, rows)), dtype=float)
        return is_near_zero(fit.outputs[:, 0]) or is_near_zero(best)

    def _per_tol(self, fit: Fit, rival: Any) -> float:
        """The largest gap that a `tol` of 1 can mean: it may bound each row's error, each entry
        of the mean gradient, or the gap as a share of twice a flat function's objective."""
        level = fit.outputs.mean(axis=0) * (self.problem.intercept_scaling is None)
        flat = self._estimate.losses(np.zeros_like(fit.outputs) + level)
        return float(max(self._mass * max(2, fit.distance(rival)), min(2 * flat, 1e300)))

    def _shortfall(self, fit: Fit, objective: float, limit: float) -> Wrong:
        problem, part, (rival, upper) = self.problem, fit.part, self._rival
        test = [
            *source.table_lines(part.table),
            *fit.lines(problem),
            *source.loss_lines(problem),
            f"objective = {fit.total.format(cost=faults.written(problem.cost))}",
            f"assert objective <= {limit:.9g}, objective",
        ]
        reads = [(part.run, part.output, query) for query in fit.queries]
        is_far = objective - upper > 4 * (limit - upper)
        return (_FarOff if is_far else Wrong)(
            f"the fitted function{part.name} does not minimise the objective",
            observed=f"{objective:.6g}{fit.words}",
            allowed=f"at most {limit:.6g}, since {described(rival, fit)} has {float(upper):.6g}",
            detail=Evidence([part.run], "\n".join(test), reads),
        )
