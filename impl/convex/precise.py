"""The SVM, SVR and ERM by an interior-point method, in as many digits as the data need.

Sixteen digits cannot tell a margin of 1 from nothing beside a feature of 1e14. This solver is slow,
so it is for the problems on which clarabel's hints prove nothing. Its own are no more trusted.

Each loss is a sum of hinges, so the problem is to minimise  Σ pⱼwⱼ² + Σ cₖξₖ  where
A·w + ξ − r = t  and  ξ, r ≥ 0.  The multipliers u and v = c − u belong to r and ξ.
"""

import decimal
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex.floats import Sides
from learnlaws.impl.convex.solving import Hints
from learnlaws.spec.convex.problems import Linear, LinearProblem

MOST_WORK = 12 * 10**9  # hinges × (coefficients² + 25) × digits², which takes about a minute
MOST_STEPS = 400
FIRST_GAP, LAST_GAP = Decimal("1e-7"), Decimal("1e-20")

_decimals: Callable[[Array], Array] = np.frompyfunc(Decimal, 1, 1)


def near_optima(
    problem: LinearProblem, X: Array, y: Array, weights: Array, unit: float
) -> list[Hints]:
    """The last points of the path to the optimum, nearest first, or none if it is too long.

    They keep clear of the hinges' kinks, and so one of them often survives rounding to floats
    where the optimum does not. A loss of `unit` on a typical row is not to be neglected.
    """
    rows = np.flatnonzero(weights)
    sides, ridge = Sides(problem.loss, y[rows]), problem.penalty.l2 / 2
    signs, of_hinge = sides.sign.astype(object), rows[sides.row]
    sizes = np.abs(np.r_[X[rows].ravel(), y[rows], 1])
    ratios = [weights[rows].max(), weights[rows].min(), problem.cost, ridge or 1]
    decades = np.ptp(np.log10(sizes[sizes > 0])) + sum(map(_decades, ratios))
    digits = 60 + 4 * int(decades)
    if len(signs) * ((X.shape[1] + 1) ** 2 + 25) * digits**2 > MOST_WORK:
        return []

    found = []
    with decimal.localcontext(decimal.Context(prec=digits)):
        A = signs[:, None] * _decimals(np.column_stack([X, np.ones(len(X))])[of_hinge])
        t = signs * _decimals(y[of_hinge].astype(float)) - _decimal(sides.epsilon)
        c = _decimals(weights[of_hinge]) * np.array(_decimal(problem.cost))
        p = np.array([_decimal(ridge)] * X.shape[1] + [Decimal(0)])
        for w, u in _path(A, t, c, p, Decimal(unit) * sorted(c)[(len(c) - 1) // 2]):
            multipliers = np.zeros(len(X), object)
            np.add.at(multipliers, of_hinge, signs * u)
            *slope, intercept = map(Fraction, w)
            found.append(Hints(Linear(slope, intercept), tuple(map(Fraction, multipliers))))
    return found[::-1]


def _decimal(number: Any) -> Decimal:
    exact = Fraction(number)
    return Decimal(exact.numerator) / exact.denominator


def _decades(number: Any) -> int:
    return abs(_decimal(number).adjusted())


def _path(A: Array, t: Array, c: Array, p: Array, unit: Decimal) -> Iterator[tuple[Array, Array]]:
    """Mehrotra's predictor and corrector, from a start that dwarfs every possible output."""
    reach = abs(t).max() + 1 + (abs(A).max() ** 2 * c.sum() / p[0] if p[0] else 0)
    w, u, xi = 0 * p, c / 2, np.maximum(t, 0) + reach * c.max() / c
    for _ in range(MOST_STEPS):
        r, v = A @ w + xi - t, c - u
        gap, pull = u @ r + v @ xi, A.T @ u - 2 * p * w
        scale = p @ (w * w) + (c * xi).clip(max=unit).sum() + (0 if p[0] else unit * FIRST_GAP)
        if gap <= FIRST_GAP * scale:
            yield w, u
        if gap <= LAST_GAP * scale or not min(r.min(), v.min()) > 0:
            return
        spread = 1 / (r / u + xi / v)
        inverse = _inverse(A.T @ (spread[:, None] * A) + np.diag(2 * p))
        for_r, for_xi = -u * r, -v * xi  # the changes wanted in the two products
        for is_corrector in (False, True):
            push = for_r / u - for_xi / v
            dw = inverse @ (pull + A.T @ (spread * push))
            du = spread * (push - A @ dw)
            dr, dxi = (for_r - r * du) / u, (for_xi + xi * du) / v
            shrinking = max((-du / u).max(), (du / v).max(), (-dr / r).max(), (-dxi / xi).max())
            step = 1 / max(Decimal(1), shrinking * Decimal("1.01"))
            if not is_corrector:
                target = (1 - step) ** 3 * gap / (2 * len(c))
                for_r, for_xi = for_r + target - step * du * dr, for_xi + target + step * du * dxi
        w, u, xi = w + step * dw, u + step * du, xi + step * dxi


def _inverse(matrix: Array) -> Array:
    """Of a positive semidefinite matrix. A variable that depends on earlier ones is held at 0."""
    size, negligible = len(matrix), Decimal(10) ** (10 - decimal.getcontext().prec)
    table = np.hstack([matrix, np.eye(size, dtype=int).astype(object)])
    for j in range(size):
        is_free = table[j, j] > negligible * matrix[j, j]
        row = table[j] / table[j, j] if is_free else 0 * table[j]
        table = table - np.outer(table[:, j], row)
        table[j] = row
    return table[:, size:]
