"""The harmonic numbers."""

from collections.abc import Iterator
from itertools import product

from learnlaws.proofs.kernel import Enumeration, Int, Statement, given, textbook
from learnlaws.spec.logic import Value, all_of, divide, implies, power, total


def harmonic_number(n: Int) -> Value:
    return total(1, n + 1, lambda i: divide(1, i))


def counts_and_exponents(largest: int) -> Iterator[dict[str, object]]:
    return ({"n": n, "j": j} for n, j in product(range(1, largest + 1), range(-2, 12)))


@textbook(
    "textbook/harmonic-numbers",
    "Oresme's bounds: 1 + 1/2 + ... + 1/n lies between (log₂ n)/2 and 1 + log₂ n.",
    evidence=[Enumeration(counts_and_exponents, over="n up to {}", up_to=40, thorough=300)],
)
def harmonic_numbers_grow_like_logarithms(n: Int, j: Int) -> Statement:
    at_least = implies(power(2, j) <= n, j <= 2 * harmonic_number(n))
    at_most = implies(j <= harmonic_number(n), power(2, j) <= 2 * n)
    return given(a_count=n >= 1).then(all_of(at_least, at_most))
