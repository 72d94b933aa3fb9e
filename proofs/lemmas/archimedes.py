"""A number that stays below c/n for every n is not positive."""

from learnlaws.proofs.kernel import Int, Proof, Real, Smt, Statement, claim, given, without
from learnlaws.spec.logic import Value, divide, floor, implies, maximum


@claim("lemmas/markov-step", "For x ≤ B: if (n − 1)·x ≤ B·(h − 1), then n·x ≤ B·h.")
def markov_step(x: Real, n: Int, most: Real, h: Real) -> Statement:
    return given(
        bounded=x <= most,
        positive=most >= 0,
        a_count=n >= 0,
        a_wait=h >= 0,
        before=implies(n >= 1, x * (n - 1) <= most * (h - 1)),
    ).then(x * n <= most * h)


@Smt(twin=without("bounded")).proves(markov_step)
def _(by: Proof, x: Real, n: Int, most: Real, h: Real) -> None:
    before = implies(n >= 1, x * (n - 1) <= most * (h - 1))
    by.have(x * n <= most * h, since=[x <= most, most >= 0, h >= 0, before, implies(n < 1, n == 0)])


def far_enough(x: Value, c: Value) -> Value:
    """An n from 0 up with n·x > c, if x is positive."""
    return maximum(0, floor(divide(c, x, 0)) + 1)


@claim("lemmas/archimedes", "If n·x ≤ c for the first whole n past c/x, then x is not positive.")
def archimedes(x: Real, c: Real) -> Statement:
    return given(small=x * far_enough(x, c) <= c).then(x <= 0)


@Smt(twin=without("small")).proves(archimedes)
def _(by: Proof, x: Real, c: Real) -> None:
    by.have(x <= 0, since=[x * far_enough(x, c) <= c, far_enough(x, c) > divide(c, x, 0)])
