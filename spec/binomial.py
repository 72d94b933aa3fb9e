"""Binomial coefficients, defined by Pascal's rule so that a solver can unfold them."""

import math

from learnlaws.spec.logic import Value, any_of, characterised_by, choose


def pascals_rule(n: Value, j: Value) -> Value:
    inner = choose(j == 0, 1, binomial(n - 1, j - 1) + binomial(n - 1, j))
    return binomial(n, j) == choose(any_of(j < 0, j > n), 0, inner)


@characterised_by(pascals_rule)
def binomial(n: int, j: int) -> int:
    return math.comb(n, j) if 0 <= j <= n else 0
