"""Isotonic regression on one feature."""

from bisect import bisect_left
from fractions import Fraction
from itertools import groupby
from typing import Any

from learnlaws.spec.arguments import InputError, flag, rational
from learnlaws.spec.closed_forms.rows import Regressor, Rows
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import optional, reads


def _require_one_feature(rows: Rows) -> None:
    if rows.dimension != 1:
        raise InputError(f"X must have one feature, not {rows.dimension}")


@reads(_require_one_feature, increasing=flag, y_min=optional(rational), y_max=optional(rational))
def isotonic(
    rows: Rows, *, increasing: bool = True, y_min: Value = None, y_max: Value = None
) -> Regressor:
    """The monotone function within the bounds that has the least weighted squared error.

    It is linear between the rows, and constant beyond them.

    >>> print(isotonic(Rows([[0], [1], [2]], [1, 4, 2]))([0.5]))
    2
    """
    fitted = _pool_adjacent_violators(rows, 1 if increasing else -1)
    if y_min is not None:
        fitted = {x: max(y, y_min) for x, y in fitted.items()}
    if y_max is not None:
        fitted = {x: min(y, y_max) for x, y in fitted.items()}
    knots = list(fitted)

    def predict(query: Any) -> Fraction:
        x = min(max(rows.query(query)[0], knots[0]), knots[-1])
        if x in fitted:
            return fitted[x]
        right = bisect_left(knots, x)
        a, b = knots[right - 1], knots[right]
        return fitted[a] + (x - a) / (b - a) * (fitted[b] - fitted[a])

    return predict


def _pool_adjacent_violators(rows: Rows, sign: int) -> dict[Fraction, Fraction]:
    """The fitted value at each distinct x, from left to right."""
    ordered = sorted(zip(rows.columns[0], rows.targets, rows.weights, strict=True))
    blocks: list[tuple[list[Fraction], Fraction, Fraction]] = []  # places, mean, weight
    for x, group in groupby(ordered, key=lambda row: row[0]):
        tied = list(group)
        places, weight = [x], sum((w for _, _, w in tied), Fraction(0))
        mean = sum(y * w for _, y, w in tied) / weight
        while blocks and sign * (blocks[-1][1] - mean) > 0:
            earlier, level, mass = blocks.pop()
            mean = (mass * level + weight * mean) / (mass + weight)
            places, weight = earlier + places, mass + weight
        blocks.append((places, mean, weight))
    return {x: mean for places, mean, _ in blocks for x in places}
