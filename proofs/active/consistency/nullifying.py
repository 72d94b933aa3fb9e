"""Section 9.1: a histogram that ignores close pairs is sound when passive, and can be disarmed."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.active.consistency import simulations
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    Matrix,
    Real,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.conditions import guarantee, nullifying
from learnlaws.spec.learners.histogram import is_nullified
from learnlaws.spec.logic import Value, all_of, entry, for_all, in_range, length, power


@claim(
    "active/example-9.1/repeats",
    "A point that is queried twice is nullified, however small the radius.",
    reading="So one chosen query disarms each random one. At an atom of P_X random queries repeat "
    "too, which is why the example needs a density.",
    evidence=[Smt(without("repeated"))],
)
def repeated_points_are_nullified(points: Matrix, row: Int, other: Int, radius: Real) -> Theorem:
    a, b = entry(points, other, ()), entry(points, row, ())
    by = yield given(
        two_rows=all_of(in_range(other, 0, length(points)), other != row),
        repeated=for_all(0, length(a), lambda axis: entry(a, axis, 0) == entry(b, axis, 0)),
    ).then(is_nullified(points, row, radius))

    def square(axis: Int) -> Value:
        return power(abs(entry(a, axis) - entry(b, axis)), 2)

    with by.have_all(0, length(a), lambda axis: square(axis) == 0) as axis:
        pair = [entry(a, axis), entry(b, axis)]
        by.have(square(axis) == 0, since=[pair[0] == pair[1]], opaque=pair)
    by.use(sum_of_a_constant, 0, length(a), square, 0)
    by.have(power(radius, 2) >= 0, since=[])


SUPPORT = (0, Fraction(1, 3), Fraction(2, 3))


def _half_random_samples(most: int) -> Iterator[dict[str, Any]]:
    for size in range(1, most + 1):
        for kept in product(SUPPORT, repeat=size):
            yield {"kept": kept, "free": size}


@claim(
    "active/example-9.1/no-guarantee",
    "While at most half of the queries are random, the nullifying histogram's g_n is 0.",
    evidence=[
        Enumeration(_half_random_samples, over="up to {} random points of 3", up_to=2, thorough=3)
    ],
)
def nullifying_guarantees_nothing(kept: tuple[Fraction, ...], free: int) -> Statement:
    weights, sample = nullifying(h=1, radius=Fraction(1, 100)), [*kept, *[None] * free]
    worst = guarantee(weights, x=0, r=1, sample=sample, support=SUPPORT)
    return given(outnumbered=free >= len(kept)).then(worst.weight == 0)


nullifying_fails_only_under_attack = Claim(
    "active/example-9.1",
    "Let P_X have a density. A histogram that gives no weight to points that lie very close "
    "together is consistent under passive sampling, yet a strategy can take all of the weight "
    "from its random queries.",
    reading="Very close means within 1/n².",
    evidence=[simulations.NULLIFYING_IS_HARMLESS, simulations.NULLIFYING_FAILS_UNDER_ATTACK],
    parts=[repeated_points_are_nullified, nullifying_guarantees_nothing],
    missing="That under passive sampling a vanishing share of the points is nullified, and that "
    "the histogram stays consistent without them.",
    limit=True,
)
