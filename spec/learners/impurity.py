"""What a tree's splits minimise, compared exactly: entropy too, though it is irrational."""

import decimal
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from learnlaws.spec.logic import Value

CRITERIA = ("gini", "entropy", "squared_error")


@dataclass(frozen=True, eq=False)
class Impurity:
    """The number `rational` + Σ c·ln(q), over the pairs (c, q) in `logs`."""

    rational: Fraction
    logs: tuple[tuple[Value, Value], ...] = ()

    def __add__(self, other: "Impurity") -> "Impurity":
        return Impurity(self.rational + other.rational, self.logs + other.logs)

    def __sub__(self, other: "Impurity") -> "Impurity":
        return self + Impurity(-other.rational, tuple((-c, q) for c, q in other.logs))

    def __lt__(self, other: "Impurity") -> bool:
        if not self.logs and not other.logs:
            return self.rational < other.rational
        difference = self - other
        return _is_negative(difference.rational, difference.logs)


def impurity(criterion: str, masses: Mapping[Value, Value]) -> Impurity:
    """A node's impurity times its weight, from the weight that each feedback value has in it.

    >>> impurity("gini", {"a": 1, "b": 1}).rational
    Fraction(1, 1)
    >>> halves, twice = impurity("entropy", {0: 2, 1: 2}), impurity("entropy", {0: 1, 1: 1})
    >>> halves < twice + twice, twice + twice < halves
    (False, False)
    """
    weight = sum(masses.values())
    if criterion == "gini":
        return Impurity(weight - Fraction(sum(m * m for m in masses.values()), weight))
    if criterion == "entropy":
        return Impurity(Fraction(0), ((weight, weight), *((-m, m) for m in masses.values() if m)))
    moments = (sum(m * y**order for y, m in masses.items()) for order in (1, 2))
    return squared_error(weight, *moments)


def squared_error(weight: Value, total: Value, total_of_squares: Value) -> Impurity:
    return Impurity(total_of_squares - Fraction(total * total, weight))


def _is_negative(rational: Fraction, logs: tuple[tuple[Value, Value], ...]) -> bool:
    whole = [(c, q.numerator) for c, q in logs] + [(-c, q.denominator) for c, q in logs]
    try:
        terms = [float(rational), *(c * math.log(n) for c, n in whole)]
        if abs(sum(terms)) > 1e-9 * sum(map(abs, terms)) + 1e-300:
            return sum(terms) < 0
    except OverflowError:
        pass
    # The logarithms of coprime numbers, with 1, are independent over the rationals. So the sum is
    # 0 only if every coefficient is, and otherwise enough digits show its sign.
    coefficients = _over_coprime_numbers(whole)
    digits = 40
    while coefficients:
        context = decimal.Context(prec=digits)
        parts = [c * Fraction(context.ln(n)) for n, c in coefficients.items()]
        if abs(rational + sum(parts)) * 10 ** (digits - 2) > sum(map(abs, parts)):
            return bool(rational + sum(parts) < 0)
        digits *= 2
    return rational < 0


def _over_coprime_numbers(logs: Iterable[tuple[Value, int]]) -> dict[int, Value]:
    """The same sum of logarithms, of numbers that share no factor."""
    done: Counter[int] = Counter()
    pending = list(logs)
    while pending:
        c, n = pending.pop()
        other = next((m for m in done if m != n and math.gcd(m, n) > 1), None)
        if other is not None:
            common, d = math.gcd(other, n), done.pop(other)
            pending += [(c + d, common), (c, n // common), (d, other // common)]
        elif n > 1:
            done[n] += c
    return {n: c for n, c in done.items() if c}
