"""What a tree's splits minimise, compared exactly: entropy too, though it is irrational."""

import decimal
import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from learnlaws.spec.logic import Value

REGRESSION = ("squared_error", "absolute_error", "poisson")
CRITERIA = ("gini", "entropy", *REGRESSION)
ROUNDING = 2.0**-40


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

    Errors are measured from the mean, but absolute ones from a median. "poisson" is half of the
    Poisson deviance, Σ y·ln(y / mean).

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
    if criterion == "absolute_error":
        middle, _ = medians(masses)
        return Impurity(Fraction(sum(m * abs(y - middle) for y, m in masses.items())))
    mean = Fraction(sum(m * y for y, m in masses.items()), weight)
    if criterion == "poisson":
        return Impurity(Fraction(0), tuple((m * y, y / mean) for y, m in masses.items() if m * y))
    return Impurity(sum(m * y * y for y, m in masses.items()) - weight * mean**2)


def medians(masses: Mapping[Value, Value]) -> tuple[Value, Value]:
    """The least and the greatest weighted median. All between have the least absolute error too.

    >>> medians({1: 1, 4: 2, 2: 3}), medians({1: 1, 4: 1})
    ((2, 2), (1, 4))
    """
    values, whole = sorted(masses), sum(masses.values())
    twice_below = list(accumulate(2 * masses[y] for y in values))
    return values[bisect_left(twice_below, whole)], values[bisect_right(twice_below, whole)]


def estimates(criterion: str, rows: Sequence[tuple[Value, float]]) -> Iterator[float]:
    """The `impurity` of the first (feedback, weight) row, of the first two and so on, in floats.

    A sum over the rows is left out, since no split changes it. If the weights sum to at most 1 and
    no target is above 1 in size, the error is below `ROUNDING` for each row.
    """
    if criterion == "absolute_error":
        yield from _absolute_errors(rows)
        return
    masses: dict[Value, float] = {}
    weight = total = 0.0
    for y, w in rows:
        before, weight = masses.get(y, 0.0), weight + w
        masses[y] = after = before + w
        if criterion == "gini":
            total += after * after - before * before
            yield -total / (weight or 1)
        elif criterion == "entropy":
            total += _times_log(after, after) - _times_log(before, before)
            yield _times_log(weight, weight) - total
        else:
            total += w * y
            mean = total / (weight or 1)
            yield -_times_log(total, mean) if criterion == "poisson" else -total * mean


def _absolute_errors(rows: Sequence[tuple[Value, float]]) -> Iterator[float]:
    """A running median: the first `lower` of the sorted rows hold less than half of the weight."""
    seen: list[tuple[Value, float]] = []
    lower, surplus, total = 0, 0.0, 0.0  # Σw and Σwy, of the other rows less the lower ones
    for y, w in rows:
        seen.insert(place := bisect_right(seen, (y, w)), (y, w))
        side = -1 if place < lower else 1
        lower, surplus, total = lower + (side < 0), surplus + side * w, total + side * w * y
        while lower and surplus <= 0:
            lower -= 1
            value, mass = seen[lower]
            surplus, total = surplus + 2 * mass, total + 2 * mass * value
        while lower + 1 < len(seen) and surplus > 2 * seen[lower][1]:
            value, mass = seen[lower]
            lower, surplus, total = lower + 1, surplus - 2 * mass, total - 2 * mass * value
        yield total - surplus * seen[lower][0]


def _times_log(factor: float, number: float) -> float:
    return factor * math.log(number) if number else 0.0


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
