"""Turns a solver's multipliers, which are only nearly feasible, into ones that are exactly so.

Nothing here is trusted: a certificate checks the result.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from learnlaws.spec.convex.problems import Problem
from learnlaws.spec.logic import Value, Vector


def made_feasible(problem: Problem, suggested: Vector) -> tuple[Fraction, ...]:
    """Clip each multiplier, balance them, and scale all towards 0, which is always feasible."""
    u = balanced(problem.clipped(suggested), problem.free_columns())
    scale = min(
        (Fraction(limit) / load for load, limit in problem.loads(u) if load > limit), default=1
    )
    return tuple(scale * each for each in u)


def balanced(u: Sequence[Fraction], columns: Sequence[Sequence[Value]]) -> list[Fraction]:
    """u made orthogonal to the columns, by Gram-Schmidt.

    Each multiplier moves in proportion to its size, so a small change keeps its sign. Where a
    change is not small, the multiplier is dropped and the rest are balanced again.
    """
    sizes, moved = [abs(each) for each in u], list(u)
    basis: list[tuple[Sequence[Value], list[Fraction], Fraction]] = []
    for column in columns:
        for earlier, weighted, norm in basis:
            column = _less(column, sum(map(mul, column, weighted)) / norm, earlier)
        weighted = list(map(mul, sizes, column))
        if norm := sum(map(mul, column, weighted)):
            basis.append((column, weighted, norm))
            moved = _less(moved, sum(map(mul, moved, column)) / norm, weighted)
    kept = [old if old * new >= 0 else Fraction(0) for old, new in zip(u, moved, strict=True)]
    return moved if kept == list(u) else balanced(kept, columns)


def _less(vector: Sequence[Value], amount: Value, other: Sequence[Value]) -> list[Fraction]:
    return [each - amount * part for each, part in zip(vector, other, strict=True)]
