"""How many random steps land in a given set."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    changing,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, counting_diverges
from learnlaws.proofs.lemmas.margins import (
    far_out,
    have_eventually,
    have_limit,
    near,
    tail_above,
    tail_within,
)
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.conditions.closed_forms import shortfall
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    for_all,
    total,
)


def small_runs(longest: int) -> Iterator[dict[str, object]]:
    schedules = (lambda i: divide(1, i), lambda i: divide(2, i + 4))
    for n, p, thirds in product(range(longest + 1), schedules, range(4)):
        for most in range(-1, n + 2):
            yield {"p": p, "mass": Fraction(thirds, 3), "n": n, "most": most}


SHORTFALL = unfolding(
    "active/cond-2/shortfall",
    "At most t of n steps land at random in a set if the last does and at most t − 1 did before, "
    "or if the last does not and at most t did.",
    of=shortfall,
    evidence=[Enumeration(small_runs, over="runs of up to {} steps", up_to=5, thorough=12)],
)


def are_chances(p: Series, high: Value = None) -> Value:
    return for_all(1, high, lambda i: between(0, p(i), 1))


@claim(
    "active/cond-2/few-hits",
    "The chance that at most t random steps land in a set of mass m is at most "
    "(t + 1)/(1 + m·s_n).",
    bound=True,
    evidence=[Enumeration(small_runs, over="runs of up to {} steps", up_to=5, thorough=12)],
)
def few_hits_are_unlikely(p: Series, mass: Real, n: Int, most: Int, *, one: int = 1) -> Statement:
    chance, mean = shortfall(p, mass, n, most), mass * total(1, n + 1, p)
    return given(
        chances=are_chances(p, n + 1), a_mass=between(0, mass, 1), counts=all_of(n >= 0, most >= -1)
    ).then(all_of(between(0, chance, 1), mean >= 0, chance * (1 + mean) <= most + one))


@Smt(
    twin=changing(one=0).at(p=ONE, mass=0, n=1, most=0),
    example={"p": ONE, "mass": Fraction(1, 2), "n": 2, "most": 1},
    decreasing=lambda n: n,
).proves(few_hits_are_unlikely)
def _(by: Proof, p: Series, mass: Real, n: Int, most: Int) -> None:
    by.use(SHORTFALL, p, mass, n, most)
    mean = mass * total(1, n + 1, p)
    fewer, same = shortfall(p, mass, n - 1, most - 1), shortfall(p, mass, n - 1, most)
    hit, before = p(n) * mass, mass * total(1, n, p)
    by.induction(n=n - 1)
    by.induction(n=n - 1, most=most - 1)

    def last_step(by: Proof) -> None:
        by.have(between(0, hit, 1), since=[between(0, p(n), 1), between(0, mass, 1)])
        by.have(mean == before + hit, since=[total(1, n + 1, p) == total(1, n, p) + p(n)])

    by.have_if(n >= 1, all_of(between(0, hit, 1), mean == before + hit), last_step)
    by.use(one_more_step, hit, before, fewer, same, most)


@claim(
    "active/cond-2/few-hits/step",
    "One more step, which hits with chance q, keeps the bound on few hits and adds q to the mean.",
    evidence=[Smt(twin=without("a_chance"))],
)
def one_more_step(hit: Real, mean: Real, fewer: Real, same: Real, most: Real) -> Statement:
    now = hit * fewer + (1 - hit) * same
    return given(
        a_chance=between(0, hit, 1),
        before=all_of(mean >= 0, between(0, fewer, 1), between(0, same, 1)),
        bounded=all_of(fewer * (1 + mean) <= most, same * (1 + mean) <= most + 1),
    ).then(all_of(between(0, now, 1), now * (1 + mean + hit) <= most + 1))


def mean_hits(p: Series, mass: Series) -> Function:
    return lambda n: mass(n) * total(1, n + 1, p)


@claim(
    "active/cond-2/many-hits",
    "If sets have masses m_n with m_n·s_n → ∞, the number of random steps that land in them tends "
    "to infinity in probability.",
    limit=True,
)
def hits_grow_without_bound(p: Series, mass: Series, most: Int, *, limit: int = 0) -> Statement:
    return given(
        chances=are_chances(p),
        masses=are_chances(mass),
        a_count=most >= -1,
        diverges=tends_to_infinity(mean_hits(p, mass)),
    ).then(tends_to(lambda n: shortfall(p, mass(n), n, most), limit))


def every_step_hits(by: Proof) -> None:
    mean = mean_hits(ONE, ONE)
    by.have_all(
        1, None, lambda n: mean(n) >= n, lambda by, n: by.use(sum_of_a_constant, 1, n + 1, ONE, 1)
    )
    by.use(counting_diverges, mean)


def no_count_is_negative(by: Proof) -> None:
    def chance(n: Int) -> Value:
        return shortfall(ONE, 1, n, -1)

    def absurd(by: Proof) -> None:
        by.use(SHORTFALL, ONE, 1, far_out(by, [tail_within(by, chance, 1, Fraction(1, 2))]), -1)

    every_step_hits(by)
    by.have_if(tends_to(chance, 1), False, absurd)


@Smt(
    twin=changing(limit=1).at(p=ONE, mass=ONE, most=-1).because(no_count_is_negative),
    example={"p": ONE, "mass": ONE, "most": 0},
    example_steps=every_step_hits,
).proves(hits_grow_without_bound)
def _(by: Proof, p: Series, mass: Series, most: Int) -> None:
    mean = mean_hits(p, mass)

    def chance(n: Int) -> Value:
        return shortfall(p, mass(n), n, most)

    def within(by: Proof, margin: Real) -> None:
        large, goal = tail_above(by, mean, divide(most + 1, margin)), near(chance, 0, margin)

        def at(by: Proof, n: Int) -> None:
            by.have(all_of(are_chances(p, n + 1), between(0, mass(n), 1)))
            by.use(few_hits_are_unlikely, p, mass(n), n, most)
            bounded = all_of(chance(n) >= 0, mean(n) >= 0, chance(n) * (1 + mean(n)) <= most + 1)
            by.have(goal(n), since=[bounded, large.holds(n), margin > 0], opaque=[mean(n)])

        have_eventually(by, goal, [large], at)

    have_limit(by, chance, 0, within)
