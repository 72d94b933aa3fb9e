"""Series with a finite sum, which is how "almost surely" is read.

If the chances of some misses have a finite sum, only finitely many of them happen, with
probability 1, however they depend on one another. That is the first Borel-Cantelli lemma.
"""

from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.lemmas.tails import Tail, far_out, have_eventually, show_eventually, tail
from learnlaws.spec.limits import eventually
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    exists_real,
    floor,
    for_all,
    maximum,
    negate,
    total,
)


def sums_to_at_most(f: Series, most: Real, first: Int) -> Function:
    return lambda n: total(first, n + 1, f) <= most


def _stays_below(f: Series, first: Int) -> Function:
    return lambda most: eventually(sums_to_at_most(f, most, first))


def has_finite_sum(f: Series, first: Int = 1) -> Value:
    """Whether the partial sums of some chances, from the `first` on, are bounded."""
    return exists_real(_stays_below(f, first))


def have_finite_sum(by: Proof, f: Series, most: Real, first: Int = 1) -> None:
    """From `eventually(sums_to_at_most(...))`."""
    by.exhibit_real(_stays_below(f, first), most)


def zeros_have_a_sum(by: Proof) -> None:
    with show_eventually(by, sums_to_at_most(ZERO, 0, 1)) as n:
        by.use(sum_of_a_constant, 1, n + 1, ZERO, 0)
    have_finite_sum(by, ZERO, 0)


@claim(
    "lemmas/series-complement",
    "Two series whose terms add up to 1 do not both have a finite sum.",
    evidence=[
        Smt(
            without("complements").at(f=ZERO, g=ZERO).because(zeros_have_a_sum),
            example={"f": ZERO, "g": ONE},
            example_steps=zeros_have_a_sum,
        )
    ],
)
def complements_have_no_finite_sum(f: Series, g: Series) -> Theorem:
    by = yield given(
        complements=for_all(1, None, lambda n: f(n) + g(n) == 1), finite=has_finite_sum(f)
    ).then(negate(has_finite_sum(g)))

    with by.have_if(has_finite_sum(g), False):
        a, b = (by.obtain_real(_stays_below(each, 1)) for each in (f, g))
        tails = [tail(by, sums_to_at_most(f, a, 1)), tail(by, sums_to_at_most(g, b, 1))]
        n = far_out(by, [*tails, Tail(floor(a + b) + 1, lambda n: n > a + b)])
        with by.have_by_induction(
            0, n, lambda i: total(1, i + 1, f) + total(1, i + 1, g) == i
        ) as i:
            by.take(1, None, lambda n: f(n) + g(n) == 1, i)


def telescopes(f: Series, rest: Series) -> Function:
    return lambda n: all_of(rest(n) >= 0, f(n) <= rest(n - 1) - rest(n))


def ones_have_no_sum(by: Proof) -> None:
    zeros_have_a_sum(by)
    by.use(complements_have_no_finite_sum, ZERO, ONE)


@claim(
    "lemmas/series-telescoping",
    "If eventually f(n) ≤ r(n − 1) − r(n) and r(n) ≥ 0, then f has a finite sum.",
    evidence=[
        Smt(
            without("telescopes").at(f=ONE, rest=ZERO, first=1).because(ones_have_no_sum),
            example={"f": ZERO, "rest": ZERO, "first": 1},
        )
    ],
)
def telescoping_series_are_finite(f: Series, rest: Series, first: Int) -> Theorem:
    by = yield given(telescopes=eventually(telescopes(f, rest))).then(has_finite_sum(f, first))

    late = tail(by, telescopes(f, rest))
    start = maximum(late.start, first)

    def so_far(n: Int) -> Value:
        return total(first, n + 1, f) + rest(n)

    bounded = sums_to_at_most(f, so_far(start), first)
    with by.have_all(start, None, bounded) as n:
        by.take(late.start, None, late.holds, n)
        with by.have_by_induction(start, n, lambda i: so_far(i) <= so_far(start)) as i:
            by.take(late.start, None, late.holds, i)
    have_eventually(by, bounded, [Tail(start, bounded)])
    have_finite_sum(by, f, so_far(start), first)
