"""Whole powers, roots and binomial coefficients, which solvers reach only by induction."""

from fractions import Fraction

from learnlaws.proofs.kernel import (
    Int,
    Real,
    Smt,
    Theorem,
    changing,
    claim,
    given,
    unfolding,
    without,
)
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


@claim("lemmas/powers-shrink", "From the first on, no power of a number in [0, 1] is above it.")
def powers_shrink(base: Real, n: Int) -> Theorem:
    by = yield given(a_count=n >= 1, a_fraction=between(0, base, 1)).then(
        between(0, power(base, n), base)
    )
    with by.case(n > 1):
        before = by.induction(n=n - 1)
        by.conclude(before, power(base, n) == power(base, n - 1) * base, "a_fraction")
    with by.case(n == 1):
        by.conclude(
            power(base, n) == power(base, n - 1) * base, power(base, n - 1) == 1, "a_fraction"
        )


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


_HALF = {"t": Fraction(1, 2), "n": 2, "j": 1}


@claim(
    "lemmas/powers-halve",
    "For t in [0, 1] and a whole j from 0 to nt, (1 − t)ⁿ·2ʲ·(1 + nt − j) is at most 1.",
    evidence=[Smt(without("a_fraction").at(t=3, n=2, j=1), example=_HALF)],
)
def powers_halve(t: Real, n: Int, j: Int) -> Theorem:
    now, doubled = power(1 - t, n), power(2, j)
    by = yield given(a_fraction=between(0, t, 1), counts=all_of(n >= 0, between(0, j, n * t))).then(
        now * doubled * (1 + n * t - j) <= 1
    )

    with by.case(j == 0):
        by.conclude(by.use(powers_decay), j == 0, doubled == 1)
    with by.case(j > 0):
        by.have(n > 0, since=["a_fraction", "counts", j > 0])
        by.have((n - 1) * t == n * t - t, since=[])
        was, half = power(1 - t, n - 1), power(2, j - 1)
        by.use(powers_are_non_negative, 1 - t, n - 1)
        by.use(powers_grow, 2, 0, j - 1)
        facts = "a_fraction", now == was * (1 - t), doubled == 2 * half, was >= 0, half >= 1
        # Either the same j will do for n − 1, or one fewer.
        for case, fewer in ((j <= (n - 1) * t, j), (j > (n - 1) * t, j - 1)):
            with by.case(case):
                before = by.induction(n=n - 1, j=fewer)
                by.conclude(before, *facts, case, j <= n * t)


@claim(
    "lemmas/powers-beat-fifths",
    "(j + 7)⁵ is at most 7⁵·2ʲ.",
    evidence=[Smt(changing(shift=6).at(j=1), example={"j": 0})],
)
def powers_beat_fifths(j: Int, *, shift: int = 7) -> Theorem:
    by = yield given(a_count=j >= 0).then(power(j + shift, 5) <= shift**5 * power(2, j))

    with by.case(j > 0):
        by.conclude(by.induction(j=j - 1), power(2, j) == 2 * power(2, j - 1), j >= 1)
    with by.case(j == 0):
        by.conclude(j == 0, power(2, j) == 1)


@claim("lemmas/powers-multiply", "Powers of one base multiply by adding their exponents.")
def powers_multiply(base: Real, a: Int, b: Int) -> Theorem:
    by = yield given(counts=all_of(a >= 0, b >= 0)).then(
        power(base, a + b) == power(base, a) * power(base, b)
    )

    with by.case(b > 0):
        steps = (power(base, each) == power(base, each - 1) * base for each in (a + b, b))
        by.conclude(by.induction(b=b - 1), *steps)
    with by.case(b == 0):
        by.conclude(power(base, b) == 1, power(base, a + b) == power(base, a))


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
