"""Bounds on sums, on largest terms and on powers."""

from learnlaws.proofs.kernel import (
    Int,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.sums import by_length
from learnlaws.spec.logic import all_of, between, fold, for_all, maximum, minimum, power, total

_ZEROS = {"low": 0, "high": 1, "side": 1, "h": ZERO, "a": 0, "f": ZERO, "b": 0, "g": ZERO}


@claim("lemmas/sum-below-sums", "If each s·h(i) is at most a·f(i) + b·g(i), so it is of the sums.")
def sum_is_below_sums(
    low: Int, high: Int, side: Real, h: Series, a: Real, f: Series, b: Real, g: Series
) -> Statement:
    termwise = for_all(low, high, lambda i: side * h(i) <= a * f(i) + b * g(i))
    return given(termwise=termwise).then(
        side * total(low, high, h) <= a * total(low, high, f) + b * total(low, high, g)
    )


@Smt(
    without("termwise").at(**_ZEROS | {"h": ONE}),
    example=_ZEROS,
    decreasing=lambda low, high: high - low,
).proves(sum_is_below_sums)
def _(by: Proof, high: Int) -> None:
    by.induction(high=high - 1)


@claim(
    "lemmas/largest-term",
    "The largest of 0 and some terms lies between 0 and any bound on them all.",
    evidence=[by_length(without("termwise"))],
)
def largest_term_is_bounded(low: Int, high: Int, f: Series, most: Real) -> Statement:
    largest = fold(low, high, 0, lambda so_far, i: maximum(so_far, f(i)))
    termwise = for_all(low, high, lambda i: f(i) <= most)
    return given(above_zero=most >= 0, termwise=termwise).then(between(0, largest, most))


@claim("lemmas/powers-of-two", "Powers of 2 are at least 1, and grow with the exponent.")
def powers_of_two_grow(smaller: Int, larger: Int) -> Statement:
    return given(ordered=smaller <= larger).then(between(1, power(2, smaller), power(2, larger)))


@Smt(without("ordered").at(smaller=1, larger=0), decreasing=lambda larger: larger).proves(
    powers_of_two_grow
)
def _(by: Proof, smaller: Int, larger: Int) -> None:
    by.induction(smaller=minimum(smaller, larger - 1), larger=larger - 1)


@claim("lemmas/power-decays", "For t in [0, 1], (1 − t)ⁿ lies between 0 and 1/(1 + nt).")
def powers_decay(t: Real, n: Int) -> Statement:
    return given(a_fraction=between(0, t, 1), a_count=n >= 0).then(
        all_of(power(1 - t, n) >= 0, power(1 - t, n) * (1 + n * t) <= 1)
    )


@Smt(without("a_fraction").at(t=2, n=1), example={"t": 0, "n": 1}, decreasing=lambda n: n).proves(
    powers_decay
)
def _(by: Proof, t: Real, n: Int) -> None:
    by.induction(n=n - 1)
    before, goal = (powers_decay.formal(t, size).conclusion for size in (n - 1, n))
    facts = [before, power(1 - t, n) == power(1 - t, n - 1) * (1 - t), between(0, t, 1), n >= 1]
    by.have_if(n > 0, goal, lambda by: by.have(goal, since=facts))
    by.have_if(n == 0, goal, lambda by: by.have(goal, since=[n == 0, power(1 - t, n) == 1]))
