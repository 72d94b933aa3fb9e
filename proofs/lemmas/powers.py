"""Whole powers, roots and binomial coefficients, which solvers reach only by induction."""

from learnlaws.proofs.kernel import (
    Int,
    Proof,
    Real,
    Smt,
    Statement,
    changing,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.spec.binomial import binomial
from learnlaws.spec.logic import Value, all_of, between, fold, indicator, power


@claim("lemmas/powers-grow", "The powers of a number from 1 up start at 1 and never fall.")
def powers_grow(base: Real, low: Int, high: Int) -> Statement:
    return given(from_one=base >= 1, ordered=between(0, low, high)).then(
        between(1, power(base, low), power(base, high))
    )


@Smt(twin=without("from_one"), decreasing=lambda high: high).proves(powers_grow)
def _(by: Proof, low: Int, high: Int) -> None:
    by.induction(high=high - 1)
    by.induction(low=high - 1, high=high - 1)


@claim(
    "lemmas/powers-non-negative", "No power of a non-negative number, from the 0th up, is negative."
)
def powers_are_non_negative(base: Real, n: Int) -> Statement:
    return given(non_negative=base >= 0, a_count=n >= 0).then(power(base, n) >= 0)


@Smt(twin=without("non_negative"), decreasing=lambda n: n).proves(powers_are_non_negative)
def _(by: Proof, n: Int) -> None:
    by.induction(n=n - 1)


@claim("lemmas/powers-positive", "Every power of a positive number is positive.")
def powers_are_positive(base: Real, n: Int) -> Statement:
    return given(positive=base > 0).then(power(base, n) > 0)


@Smt(twin=without("positive"), decreasing=lambda n: abs(n)).proves(powers_are_positive)
def _(by: Proof, n: Int) -> None:
    by.induction(n=n - 1)
    by.induction(n=n + 1)


@claim("lemmas/powers-decay", "For t in [0, 1], (1 − t)ⁿ lies between 0 and 1/(1 + nt).")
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


@claim("lemmas/powers-of-two-multiply", "b more doublings multiply a power of 2 by at least b + 1.")
def doublings_multiply(a: Int, b: Int, *, more: int = 1) -> Statement:
    return given(counts=all_of(a >= 0, b >= 0)).then(power(2, a + b) >= (b + more) * power(2, a))


@Smt(changing(more=2).at(a=0, b=0), example={"a": 0, "b": 0}, decreasing=lambda b: b).proves(
    doublings_multiply
)
def _(by: Proof, a: Int, b: Int) -> None:
    by.use(powers_grow, 2, a, a + b - 1)
    by.induction(b=b - 1)


@claim("lemmas/powers-beat-cubes", "(2j + 5)³ is at most 200·2ʲ.")
def powers_beat_cubes(j: Int, *, times: int = 200) -> Statement:
    side = 2 * j + 5
    return given(a_count=j >= 0).then(side * side * side <= times * power(2, j))


@Smt(changing(times=180).at(j=2), example={"j": 0}, decreasing=lambda j: j, unfoldings=3).proves(
    powers_beat_cubes
)
def _(by: Proof, j: Int) -> None:
    by.induction(j=j - 1)
    before, goal = (powers_beat_cubes.formal(at).conclusion for at in (j - 1, j))
    doubles = power(2, j) == 2 * power(2, j - 1)
    by.have_if(j >= 3, goal, lambda by: by.have(goal, since=[before, doubles, j >= 3]))


def root(n: Value) -> Value:
    """√n, rounded up."""
    return fold(0, n, 1, lambda m, i: m + indicator(m * m < i + 1))


def is_root(m: Value, n: Value, slack: int = 1) -> Value:
    return all_of(m >= 1, between((m - slack) * (m - slack), n, m * m))


@claim("lemmas/whole-root", "Counting the squares below n gives √n, rounded up.")
def root_is_close(n: Int, *, slack: int = 1) -> Statement:
    return given(a_count=n >= 0).then(is_root(root(n), n, slack))


@Smt(changing(slack=0).at(n=2), example={"n": 2}, decreasing=lambda n: n).proves(root_is_close)
def _(by: Proof, n: Int) -> None:
    by.induction(n=n - 1)
    m, goal = root(n - 1), is_root(root(n), n)
    since = [is_root(m, n - 1), root(n) == m + indicator(m * m < n)]
    by.have_if(n > 0, goal, lambda by: by.have(goal, since=since))
    by.have_if(n == 0, goal, lambda by: by.have(goal, since=[n == 0, root(n) == 1]))


pascal = unfolding(
    "lemmas/pascal", "Binomial coefficients obey Pascal's rule.", of=binomial, sorts=(Int, Int)
)
