"""The mean over pools of uniform points, in a form that a solver can read at every size.

It is the weighted mean over `uniform.typical_pools`, which is exact for whatever is affine in the
pool once all distances between its points are ranked. Each `measures.Measure` is.
"""

from collections.abc import Callable
from fractions import Fraction

from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.outlook import blank, expected_at_end
from learnlaws.spec.active.uniform import typical_pools
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    characterised_by,
    floor,
    implies,
    in_range,
    tabulate,
    total,
)


def _is_a_piece(size: Value, piece: Value) -> Value:
    return all_of(size >= 1, in_range(piece, 0, piece_count(size)))


def _masses_sum_to_one(size: Value) -> Value:
    return implies(size >= 1, total(0, piece_count(size), lambda piece: mass(size, piece)) == 1)


def _is_not_negative(size: Value, piece: Value) -> Value:
    return implies(_is_a_piece(size, piece), mass(size, piece) >= 0)


def _forms_a_pool(size: Value, piece: Value, rank: Value) -> Value:
    return implies(_is_a_piece(size, piece), is_pool(typical_pool(size, piece)))


@characterised_by(_masses_sum_to_one)
def pieces(size: int) -> int:
    return len(typical_pools(size))


@characterised_by(_is_not_negative)
def mass(size: int, piece: int) -> Fraction:
    return typical_pools(size)[piece][0]


@characterised_by(_forms_a_pool)
def typical_point(size: int, piece: int, rank: int) -> Fraction:
    return typical_pools(size)[piece][1][rank]


def piece_count(size: Value) -> Value:
    return floor(pieces(size))


def typical_pool(size: Value, piece: Value) -> Vector:
    return tabulate(size, lambda rank: typical_point(size, piece, rank))


def uniform_mean(size: Value, value: Callable[[Vector], Value]) -> Value:
    """The mean of `value(pool)` over pools of `size` uniform points."""
    return total(
        0, piece_count(size), lambda piece: mass(size, piece) * value(typical_pool(size, piece))
    )


def mean_at_end(measure: Value, m: Value, n: Value, eta: Value, p: Function) -> Value:
    """The mean of a measure after n steps on m uniform points, over the pool and the run.

    >>> mean_at_end(0, 2, 1, Fraction(1, 4), lambda i: Fraction(1, i))  # the risk of one label
    Fraction(3, 8)
    """
    return uniform_mean(m, lambda pool: expected_at_end(measure, pool, blank(m), 0, n, eta, p))
