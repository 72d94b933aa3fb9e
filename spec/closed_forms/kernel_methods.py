"""Kernel ridge regression, and the Gaussian process whose mean it is."""

import decimal
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import Any

from learnlaws.spec.arguments import InputError, flag, positive
from learnlaws.spec.closed_forms.kernels import Kernel
from learnlaws.spec.closed_forms.matrices import Vector, dot, minus, plus_diagonal, times
from learnlaws.spec.closed_forms.rows import Normal, Real, Rows
from learnlaws.spec.enclosure import Enclosure, enclose
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import reads

DIGITS = 60


@reads(alpha=positive)
def kernel_ridge(rows: Rows, kernel: Kernel, alpha: Value) -> Callable[[Any], Enclosure]:
    """k(x)ᵀ (K + alpha W⁻¹)⁻¹ y, for a positive semidefinite kernel and no intercept."""
    gram = _Gram(rows, kernel, alpha)
    fitted = gram.inverse_form(rows.targets)
    return lambda x: fitted(gram.column(rows.query(x)))


@reads(noise=positive, normalise=flag)
def gaussian_process(
    rows: Rows, kernel: Kernel, noise: Value, *, normalise: bool = False
) -> Callable[[Any], Normal]:
    """The posterior of f(x), if f has the prior GP(0, kernel) and each y the variance `noise`.

    With `normalise`, that holds of the targets once they have mean 0 and variance 1.
    """
    level, spread = Fraction(0), Fraction(1)
    if normalise:
        level, spread = rows.average(rows.targets), rows.variance(rows.targets) or spread
    gram = _Gram(rows, kernel, noise)
    fitted = gram.inverse_form([y - level for y in rows.targets])

    def predict(query: Any) -> Normal:
        x = rows.query(query)
        k = gram.column(x)
        return Normal(level + fitted(k), spread * (kernel(x, x) - gram.inverse_form(k)(k)))

    return predict


class _Gram:
    """A = K + alpha W⁻¹. Its entries are only enclosed, so no solution is exact.

    But no eigenvalue of A is below alpha / max w. So a guess z at A⁻¹v is off by at most
    ‖v − Az‖ / that floor, and the guess itself need not be trusted.
    """

    def __init__(self, rows: Rows, kernel: Kernel, alpha: Fraction) -> None:
        self._points, self._kernel = rows.X, kernel
        lower = [_centres([kernel(a, b) for b in rows.X[: i + 1]]) for i, a in enumerate(rows.X)]
        size = range(len(lower))
        K = [[lower[max(i, j)][0][min(i, j)] for j in size] for i in size]
        self._centre = plus_diagonal(K, [alpha / w for w in rows.weights])
        self._radius = max(radius for _, radius in lower)
        self._floor = alpha / max(rows.weights)
        self._guess = _decimal_solver(self._centre)

    def column(self, x: Vector) -> list[Real]:
        return [self._kernel(x, point) for point in self._points]

    def inverse_form(self, v: Sequence[Real]) -> Callable[[Sequence[Real]], Enclosure]:
        """uᵀA⁻¹v, as a function of u."""
        centre, radius = _centres(v)
        z = self._guess(centre)
        residual = _length(minus(centre, times(self._centre, z)))
        error = (residual + len(z) * (radius + self._radius * _length(z))) / self._floor

        def form(u: Sequence[Real]) -> Enclosure:
            centre, radius = _centres(u)
            value, slack = (
                dot(centre, z),
                radius * _length(z) + (_length(centre) + radius * len(z)) * error,
            )
            return Enclosure(value - slack, value + slack)

        return form


def _centres(values: Sequence[Real]) -> tuple[Vector, Fraction]:
    """A rational near each value, and how far any value may be from its own."""
    enclosed = list(map(enclose, values))
    return [value.lower for value in enclosed], max(value.width for value in enclosed)


def _length(vector: Vector) -> Fraction:
    """The 1-norm, which is rational, and no less than the Euclidean one."""
    return dot(vector, [Fraction(-1 if x < 0 else 1) for x in vector])


def _decimal_solver(matrix: Sequence[Vector]) -> Callable[[Vector], Vector]:
    """Solves approximately, by Cholesky's method: exact elimination would take far longer."""
    context = decimal.Context(prec=DIGITS)

    def rounded(vector: Vector) -> list[Decimal]:
        return [context.divide(x.numerator, x.denominator) for x in vector]

    def forward(v: list[Decimal]) -> list[Decimal]:
        z: list[Decimal] = []
        for row, entry in zip(L, v, strict=False):
            z.append((entry - sum(map(mul, row, z))) / row[-1])
        return z

    L: list[list[Decimal]] = []
    with decimal.localcontext(context):
        for i, row in enumerate(map(rounded, matrix)):
            factors = forward(row)
            if (pivot := row[i] - sum(map(mul, factors, factors))) <= 0:
                raise InputError("kernel must be positive semidefinite, within reach of 40 digits")
            L.append([*factors, pivot.sqrt()])

    def solve(v: Vector) -> Vector:
        with decimal.localcontext(context):
            z = forward(rounded(v))
            for i in reversed(range(len(z))):
                z[i] = (z[i] - sum(L[j][i] * z[j] for j in range(i + 1, len(z)))) / L[i][i]
        return list(map(Fraction, z))

    return solve
