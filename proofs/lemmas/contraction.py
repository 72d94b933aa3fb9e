"""A sequence that contracts, up to errors that vanish, vanishes."""

from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Statement, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.tails import (
    Tail,
    have_eventually,
    have_limit,
    near,
    tail,
    tail_within,
)
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import Function, Value, all_of, divide, floor, for_all, maximum


def contracts(x: Series, c: Real, error: Series) -> Function:
    return lambda n: all_of(x(n) >= 0, x(n) <= (1 - c) * x(n - 1) + error(n))


def settles(x: Series, c: Real, level: Real) -> Function:
    return lambda n: x(n) - level <= (1 - c) * (x(n - 1) - level)


@claim(
    "lemmas/contraction-rate",
    "What shrinks by a factor 1 − c at each of k steps has shrunk by at least 1 + ck.",
)
def contraction_has_a_rate(x: Series, c: Real, level: Real, start: Int, n: Int) -> Statement:
    return given(
        a_rate=all_of(c >= 0, c <= 1),
        later=start <= n,
        each_step=for_all(start + 1, n + 1, settles(x, c, level)),
    ).then((x(n) - level) * (1 + c * (n - start)) <= abs(x(start) - level))


_LEVEL = {"x": ZERO, "c": 1, "level": 0, "start": 0, "n": 1}


@Smt(
    without("each_step").at(**_LEVEL | {"x": ONE}),
    example=_LEVEL,
    decreasing=lambda start, n: n - start,
).proves(contraction_has_a_rate)
def _(by: Proof, x: Series, c: Real, level: Real, start: Int, n: Int) -> None:
    before, goal = (contraction_has_a_rate.formal(x, c, level, start, k) for k in (n - 1, n))

    def one_more(by: Proof) -> None:
        by.have(before.premise)
        by.induction(n=n - 1)
        facts = [before.conclusion, settles(x, c, level)(n), c >= 0, c <= 1, n - start >= 1]
        by.have(goal.conclusion, since=facts)

    def no_steps(by: Proof) -> None:
        by.have(goal.conclusion, since=[n == start, x(n) == x(start)])

    by.have_if(n > start, goal.conclusion, one_more)
    by.have_if(n == start, goal.conclusion, no_steps)


@claim(
    "lemmas/limit-contraction",
    "If eventually 0 ≤ x(n) ≤ (1 − c)·x(n − 1) + e(n), with 0 < c ≤ 1 and e → 0, then x → 0.",
)
def contraction_vanishes(x: Series, c: Real, error: Series) -> Statement:
    return given(
        a_rate=all_of(c > 0, c <= 1),
        errors_vanish=tends_to(error, 0),
        contracting=eventually(contracts(x, c, error)),
    ).then(tends_to(x, 0))


@Smt(
    without("errors_vanish").at(x=ONE, c=1, error=ONE), example={"x": ZERO, "c": 1, "error": ZERO}
).proves(contraction_vanishes)
def _(by: Proof, x: Series, c: Real, error: Series) -> None:
    contracting = tail(by, contracts(x, c, error))

    def within(by: Proof, margin: Real) -> None:
        half, goal = divide(margin, 2), near(x, 0, margin)
        by.have(c * half > 0, since=[c > 0, margin > 0])
        small = tail_within(by, error, 0, c * half)
        start = maximum(contracting.start, small.start)
        wait = start + divide(abs(x(start) - half), c * half)
        late = Tail(maximum(start, floor(wait) + 1), lambda n: all_of(n >= start, n > wait))

        def one_step(by: Proof, i: Value) -> None:
            for each in (contracting, small):
                by.take(each.start, None, each.holds, i)
            by.have(settles(x, c, half)(i), since=[contracting.holds(i), small.holds(i)])

        def at(by: Proof, n: Value) -> None:
            by.have_all(start + 1, n + 1, settles(x, c, half), one_step)
            by.use(contraction_has_a_rate, x, c, half, start, n)
            shrunk = contraction_has_a_rate.formal(x, c, half, start, n).conclusion
            facts = [shrunk, late.holds(n), x(n) >= 0, c > 0, margin > 0]
            by.have(goal(n), since=facts, opaque=[start])

        have_eventually(by, goal, [contracting, late], at)

    have_limit(by, x, 0, within)
