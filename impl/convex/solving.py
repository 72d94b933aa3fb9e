"""Any convex problem's optimum as a solver suggests it, and certificates from those hints."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse

from learnlaws.impl.convex import quadratic, smooth
from learnlaws.impl.convex.floats import Rows
from learnlaws.spec.arguments import InputError, Number, non_negative, shown
from learnlaws.spec.convex.certificates import Certificate, dual_certificate
from learnlaws.spec.convex.kernels import KernelProblem
from learnlaws.spec.convex.losses import Piecewise, Smooth
from learnlaws.spec.convex.multinomial import MultinomialProblem
from learnlaws.spec.convex.problems import Linear, LinearProblem, Problem
from learnlaws.spec.reading import instance_of, read_vector, reads


@dataclass(frozen=True)
class Hints:
    """What a solver suggests. Nothing here is trusted, and its status is never read."""

    function: Any
    multipliers: tuple[float | Fraction, ...]

    def certify(
        self, problem: Problem, f: Any, *, tolerance: Number = 1e-6, absolute: Number = 0
    ) -> Certificate:
        return dual_certificate(
            problem,
            _read_function(problem, f),
            self.multipliers,
            [self.function],
            tolerance=tolerance,
            absolute=absolute,
        )


@np.errstate(all="ignore")
def solve(problem: Problem) -> Hints:
    """A function near the optimum, and multipliers near those that prove it."""
    if isinstance(problem, MultinomialProblem):
        b, u = smooth.minimise(rows := Rows(problem.single), smooth.softmax, problem.classes)
        others = -rows.spread(u)[tuple(zip(*problem.pairs, strict=True))]
        return Hints(tuple(map(rows.function, b.T)), tuple(others.tolist()))
    problem = instance_of(LinearProblem)("problem", problem)
    rows, loss = Rows(problem), problem.loss
    if isinstance(loss, Smooth):
        b, u = smooth.minimise(rows, smooth.each_row(loss))
        f, u = rows.function(b.ravel()), u.ravel()
    else:
        instance_of(Piecewise)("loss", loss)
        b, level, u = quadratic.minimise(rows)
        f = rows.function(b, level)
    multipliers = tuple(rows.spread(u).tolist())
    if isinstance(problem, KernelProblem):
        f = problem.function(read_vector("multipliers", multipliers), f.intercept)
    return Hints(f, multipliers)


@reads(problem=instance_of(Problem), tolerance=non_negative, absolute=non_negative)
def certify(
    problem: Problem, f: Any, *, tolerance: Number = 1e-6, absolute: Number = 0
) -> Certificate:
    """Decide exactly whether f's objective is at most (1 + tolerance)·optimum + absolute.

    f is a `Linear`, or any fitted model with `coef_` and `intercept_`. A `MultinomialProblem` takes
    a `Linear` for each class.

    A solver (clarabel, or L-BFGS-B for a smooth loss) suggests multipliers and a rival function,
    and its status is never read. The multipliers are clipped and balanced exactly, and then bound
    the optimum by weak duality. That bounds the objective and not the slope, so where one wild
    value makes up most of the optimum, lower the `tolerance` to match.
    """
    f = _read_function(problem, f)
    return solve(problem).certify(problem, f, tolerance=tolerance, absolute=absolute)


def _read_function(problem: Problem, model: Any) -> Any:
    several = isinstance(problem, MultinomialProblem)
    if isinstance(model, (list | tuple) if several else Linear):
        return model
    if not hasattr(model, "coef_") or not hasattr(model, "intercept_"):
        raise InputError(f"f must be a Linear, or fitted with one linear output: {shown(model)}")
    slopes = np.atleast_2d(model.coef_.toarray() if sparse.issparse(model.coef_) else model.coef_)
    if not several and (outputs := max(len(slopes), np.size(model.intercept_))) != 1:
        raise InputError(f"f must have one linear output, not {outputs}")
    functions = tuple(map(Linear, slopes, np.broadcast_to(model.intercept_, len(slopes))))
    return functions if several else functions[0]
