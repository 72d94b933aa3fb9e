"""Exact linear algebra on lists of rationals."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from learnlaws.spec.arguments import InputError, rational

Vector: TypeAlias = Sequence[Fraction]
Matrix: TypeAlias = Sequence[Vector]


def dot(first: Iterable[Fraction], second: Iterable[Fraction]) -> Fraction:
    """The inner product of two vectors of rationals."""
    terms = [
        (a.numerator * b.numerator, a.denominator * b.denominator)
        for a, b in zip(first, second, strict=True)
    ]
    common = math.lcm(*(below for _, below in terms))  # one reduction, and not one for each term
    return Fraction(sum(above * (common // below) for above, below in terms), common)


def minus(first: Vector, second: Vector) -> Vector:
    return [a - b for a, b in zip(first, second, strict=True)]


def times(matrix: Matrix, vector: Vector) -> Vector:
    return [dot(row, vector) for row in matrix]


def scaled(matrix: Matrix, factor: Fraction) -> Matrix:
    return [[factor * entry for entry in row] for row in matrix]


def plus_diagonal(matrix: Matrix, diagonal: Vector) -> Matrix:
    return [[*row[:i], row[i] + diagonal[i], *row[i + 1 :]] for i, row in enumerate(matrix)]


class Symmetric:
    """A positive semidefinite matrix A, such as a covariance, factored exactly as LDLᵀ.

    >>> A = Symmetric([[1, 1], [1, 1]])
    >>> A.determinant, A.solve([2, 2]), A.solve([2, 3])
    (Fraction(0, 1), [Fraction(2, 1), Fraction(0, 1)], None)
    """

    def __init__(self, matrix: Matrix) -> None:
        A = [[rational("matrix", entry) for entry in row] for row in matrix]
        if any(len(row) != len(A) for row in A) or list(map(list, zip(*A, strict=True))) != A:
            raise InputError("matrix must be square and symmetric")
        self._lower: list[list[Fraction]] = []
        self._pivots: list[Fraction] = []
        for i, row in enumerate(A):
            reduced = self._forward(row[:i])
            if reduced is None or (pivot := row[i] - dot(reduced, self._divided(reduced))) < 0:
                raise InputError("matrix must be positive semidefinite")
            self._lower.append(self._divided(reduced))
            self._pivots.append(pivot)

    @property
    def determinant(self) -> Fraction:
        return math.prod(self._pivots, start=Fraction(1))

    def solve(self, v: Vector) -> Vector | None:
        """Some z with Az = v, or None if there is none."""
        if (reduced := self._forward(self._read(v))) is None:
            return None
        z = self._divided(reduced)
        for i in reversed(range(len(z))):
            z[i] -= dot((row[i] for row in self._lower[i + 1 :]), z[i + 1 :])
        return z

    def inverse_form(self, u: Vector, v: Vector) -> Fraction:
        """uᵀA⁻¹v. A singular A will do if u and v lie in its range."""
        left, right = self._forward(self._read(u)), self._forward(self._read(v))
        if left is None or right is None:
            raise ZeroDivisionError("the matrix is singular")
        return dot(left, self._divided(right))

    def _read(self, v: Vector) -> Vector:
        if len(v) != len(self._pivots):
            raise InputError(f"the vector has {len(v)} values for {len(self._pivots)} rows")
        return [x if isinstance(x, Fraction) else rational("the vector", x) for x in v]

    def _forward(self, v: Vector) -> list[Fraction] | None:
        """L⁻¹v, or None if v is outside the range of A."""
        reduced: list[Fraction] = []
        for entry, factors, pivot in zip(v, self._lower, self._pivots, strict=True):
            reduced.append(entry - dot(factors, reduced))
            if reduced[-1] and not pivot:
                return None
        return reduced

    def _divided(self, reduced: Vector) -> list[Fraction]:
        return [x and x / pivot for x, pivot in zip(reduced, self._pivots, strict=True)]
