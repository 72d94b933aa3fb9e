"""A sequence that contracts, up to errors that vanish, vanishes."""

from learnlaws.proofs.kernel import Int, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.tails import (
    Tail,
    near,
    show_eventually,
    show_limit,
    tail,
    tail_within,
)
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import Function, all_of, divide, floor, for_all, maximum

_LEVEL = {"x": ZERO, "c": 1, "level": 0, "start": 0, "n": 1}


def contracts(x: Series, c: Real, error: Series) -> Function:
    return lambda n: all_of(x(n) >= 0, x(n) <= (1 - c) * x(n - 1) + error(n))


def settles(x: Series, c: Real, level: Real) -> Function:
    return lambda n: x(n) - level <= (1 - c) * (x(n - 1) - level)


@claim(
    "lemmas/contraction-rate",
    "What shrinks by a factor 1 − c at each of k steps has shrunk by at least 1 + ck.",
    evidence=[
        Smt(
            without("each_step").at(**_LEVEL | {"x": ONE}),
            example=_LEVEL,
            decreasing=lambda start, n: n - start,
        )
    ],
)
def contraction_has_a_rate(x: Series, c: Real, level: Real, start: Int, n: Int) -> Theorem:
    by = yield given(
        a_rate=all_of(c >= 0, c <= 1),
        later=start <= n,
        each_step=for_all(start + 1, n + 1, settles(x, c, level)),
    ).then((x(n) - level) * (1 + c * (n - start)) <= abs(x(start) - level))
    with by.case(n > start):
        by.conclude(by.induction(n=n - 1), settles(x, c, level)(n), "a_rate", n - start >= 1)
    with by.case(n == start):
        by.conclude(n == start, x(n) == x(start))


@claim(
    "lemmas/limit-contraction",
    "If eventually 0 ≤ x(n) ≤ (1 − c)·x(n − 1) + e(n), with 0 < c ≤ 1 and e → 0, then x → 0.",
    evidence=[
        Smt(
            without("errors_vanish").at(x=ONE, c=1, error=ONE),
            example={"x": ZERO, "c": 1, "error": ZERO},
        )
    ],
)
def contraction_vanishes(x: Series, c: Real, error: Series) -> Theorem:
    by = yield given(
        a_rate=all_of(c > 0, c <= 1),
        errors_vanish=tends_to(error, 0),
        contracting=eventually(contracts(x, c, error)),
    ).then(tends_to(x, 0))
    contracting = tail(by, contracts(x, c, error))
    with show_limit(by, x, 0) as margin:
        half = divide(margin, 2)
        by.have(c * half > 0, since=[c > 0, margin > 0])
        small = tail_within(by, error, 0, c * half)
        start = maximum(contracting.start, small.start)
        wait = start + divide(abs(x(start) - half), c * half)
        late = Tail(maximum(start, floor(wait) + 1), lambda n: all_of(n >= start, n > wait))
        with show_eventually(by, near(x, 0, margin), [contracting, late]) as n:
            with by.have_all(start + 1, n + 1, settles(x, c, half)) as i:
                for each in (contracting, small):
                    by.take(each.start, None, each.holds, i)
                by.conclude(contracting.holds(i), small.holds(i))
            shrunk = by.use(contraction_has_a_rate, x, c, half, start, n)
            by.conclude(shrunk, late.holds(n), x(n) >= 0, c > 0, margin > 0, opaque=[start])
