"""A number that stays below c/n for every n is not positive."""

from learnlaws.proofs.kernel import Int, Real, Theorem, claim, given
from learnlaws.spec.logic import Value, divide, floor, implies, maximum


@claim("lemmas/markov-step", "For x ≤ B: if (n − 1)·x ≤ B·(h − 1), then n·x ≤ B·h.")
def markov_step(x: Real, n: Int, most: Real, h: Real) -> Theorem:
    by = yield given(
        bounded=x <= most,
        positive=most >= 0,
        a_count=n >= 0,
        a_wait=h >= 0,
        before=implies(n >= 1, x * (n - 1) <= most * (h - 1)),
    ).then(x * n <= most * h)
    by.conclude("bounded", "positive", "a_wait", "before", implies(n < 1, n == 0))


def far_enough(x: Value, c: Value) -> Value:
    """An n from 0 up with n·x > c, if x is positive."""
    return maximum(0, floor(divide(c, x, 0)) + 1)


@claim("lemmas/archimedes", "If n·x ≤ c for the first whole n past c/x, then x is not positive.")
def archimedes(x: Real, c: Real) -> Theorem:
    by = yield given(small=x * far_enough(x, c) <= c).then(x <= 0)
    by.conclude("small", far_enough(x, c) > divide(c, x, 0))
