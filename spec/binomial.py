"""Binomial coefficients, defined by Pascal's rule so that a solver can unfold them."""

from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import Value, any_of, branch


@recursive(decreasing=lambda n, j: n)
def binomial(n: Value, j: Value) -> Value:
    def by_pascals_rule() -> Value:
        return branch(j == 0, lambda: 1, lambda: binomial(n - 1, j - 1) + binomial(n - 1, j))

    return branch(any_of(j < 0, j > n), lambda: 0, by_pascals_rule)
