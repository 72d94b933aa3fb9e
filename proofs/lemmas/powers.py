"""Whole powers, roots and binomial coefficients, which solvers reach only by induction."""

from learnlaws.proofs.kernel import Int, Real, Smt, Theorem, changing, claim, given, unfolding
from learnlaws.spec.binomial import binomial
from learnlaws.spec.logic import Value, all_of, between, fold, indicator, power


@claim("lemmas/powers-grow", "The powers of a number from 1 up start at 1 and never fall.")
def powers_grow(base: Real, low: Int, high: Int) -> Theorem:
    by = yield given(from_one=base >= 1, ordered=between(0, low, high)).then(
        between(1, power(base, low), power(base, high))
    )
    by.induction(high=high - 1)
    by.induction(high=high - 1, low=high - 1)


@claim(
    "lemmas/powers-non-negative", "No power of a non-negative number, from the 0th up, is negative."
)
def powers_are_non_negative(base: Real, n: Int) -> Theorem:
    by = yield given(non_negative=base >= 0, a_count=n >= 0).then(power(base, n) >= 0)
    by.induction(n=n - 1)


@claim(
    "lemmas/powers-positive",
    "Every power of a positive number is positive.",
    evidence=[Smt(decreasing=lambda n: abs(n))],
)
def powers_are_positive(base: Real, n: Int) -> Theorem:
    by = yield given(positive=base > 0).then(power(base, n) > 0)
    by.induction(n=n - 1)
    by.induction(n=n + 1)


@claim("lemmas/powers-decay", "For t in [0, 1], (1 − t)ⁿ lies between 0 and 1/(1 + nt).")
def powers_decay(t: Real, n: Int) -> Theorem:
    now = power(1 - t, n)
    by = yield given(a_fraction=between(0, t, 1), a_count=n >= 0).then(
        all_of(now >= 0, now * (1 + n * t) <= 1)
    )
    with by.case(n > 0):
        before = by.induction(n=n - 1)
        by.conclude(before, now == power(1 - t, n - 1) * (1 - t), "a_fraction", n >= 1)
    with by.case(n == 0):
        by.conclude(n == 0, now == 1)


@claim(
    "lemmas/powers-of-two-multiply",
    "b more doublings multiply a power of 2 by at least b + 1.",
    evidence=[Smt(changing(more=2))],
)
def doublings_multiply(a: Int, b: Int, *, more: int = 1) -> Theorem:
    by = yield given(counts=all_of(a >= 0, b >= 0)).then(
        power(2, a + b) >= (b + more) * power(2, a)
    )
    by.use(powers_grow, 2, a, a + b - 1)
    by.induction(b=b - 1)


@claim(
    "lemmas/powers-beat-cubes",
    "(2j + 5)³ is at most 200·2ʲ.",
    evidence=[Smt(changing(times=180), unfoldings=3)],
)
def powers_beat_cubes(j: Int, *, times: int = 200) -> Theorem:
    side = 2 * j + 5
    by = yield given(a_count=j >= 0).then(side * side * side <= times * power(2, j))
    before = by.induction(j=j - 1)
    with by.case(j >= 3):
        by.conclude(before, power(2, j) == 2 * power(2, j - 1), j >= 3)


def root(n: Value) -> Value:
    """√n, rounded up."""
    return fold(0, n, 1, lambda m, i: m + indicator(m * m < i + 1))


def is_root(m: Value, n: Value, slack: int = 1) -> Value:
    return all_of(m >= 1, between((m - slack) * (m - slack), n, m * m))


@claim(
    "lemmas/whole-root",
    "Counting the squares below n gives √n, rounded up.",
    evidence=[Smt(changing(slack=0))],
)
def root_is_close(n: Int, *, slack: int = 1) -> Theorem:
    by = yield given(a_count=n >= 0).then(is_root(root(n), n, slack))
    with by.case(n > 0):
        m = root(n - 1)
        by.conclude(by.induction(n=n - 1), root(n) == m + indicator(m * m < n))
    with by.case(n == 0):
        by.conclude(n == 0, root(n) == 1)


pascal = unfolding(
    "lemmas/pascal", "Binomial coefficients obey Pascal's rule.", of=binomial, sorts=(Int, Int)
)
