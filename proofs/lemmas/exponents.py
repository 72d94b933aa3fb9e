"""Whole powers, which solvers reach only by induction."""

from learnlaws.proofs.kernel import Int, Proof, Real, Smt, Statement, claim, given, without
from learnlaws.spec.logic import between, power


@claim("lemmas/powers-grow", "The powers of a number from 1 up start at 1 and never fall.")
def powers_grow(base: Real, low: Int, high: Int) -> Statement:
    return given(from_one=base >= 1, ordered=between(0, low, high)).then(
        between(1, power(base, low), power(base, high))
    )


@Smt(twin=without("from_one"), decreasing=lambda high: high).proves(powers_grow)
def _(by: Proof, low: Int, high: Int) -> None:
    by.induction(high=high - 1)
    by.induction(low=high - 1, high=high - 1)


@claim("lemmas/powers-non-negative", "No power of a non-negative number is negative.")
def powers_are_non_negative(base: Real, n: Int) -> Statement:
    return given(non_negative=base >= 0).then(power(base, n) >= 0)


@Smt(twin=without("non_negative"), decreasing=lambda n: n).proves(powers_are_non_negative)
def _(by: Proof, n: Int) -> None:
    by.induction(n=n - 1)
