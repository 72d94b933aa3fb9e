"""What the two requirements on p_i are for: random steps are few, and never end."""

from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting, identity
from learnlaws.proofs.lemmas.tails import (
    Tail,
    near,
    show_eventually,
    show_limit,
    tail_above,
    tail_within,
)
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import Value, all_of, between, divide, floor, for_all, indicator


def are_chances(p: Series, high: Value = None) -> Value:
    return for_all(1, high, lambda i: between(0, p(i), 1))


def sums_up(p: Series, s: Series, high: Value = None) -> Value:
    """s is the paper's s_n."""
    return all_of(s(0) == 0, for_all(1, high, lambda n: s(n) == s(n - 1) + p(n)))


@claim(
    "active/remark-schedule/late-steps",
    "If p_i ≤ ε after step m, then s_n ≤ m + ε·n.",
    evidence=[Smt(without("small_later"))],
)
def late_steps_add_little(p: Series, s: Series, m: Int, n: Int, small: Real) -> Theorem:
    by = yield given(
        chances=are_chances(p, n + 1),
        sums=sums_up(p, s, n + 1),
        signs=all_of(m >= 0, n >= 0, small >= 0),
        small_later=for_all(m + 1, n + 1, lambda i: p(i) <= small),
    ).then(all_of(between(0, s(n), n), s(n) <= m + small * n))

    by.induction(n=n - 1)
    by.have(small * n >= 0, since=[small >= 0, n >= 0])


@claim(
    "active/remark-schedule/vanishing-share",
    "If p_i → 0 then s_n/n → 0.",
    evidence=[Smt(without("falls").at(p=ONE, s=identity), example={"p": ZERO, "s": ZERO})],
)
def random_share_vanishes(p: Series, s: Series) -> Theorem:
    by = yield given(chances=are_chances(p), sums=sums_up(p, s), falls=tends_to(p, 0)).then(
        tends_to(lambda n: divide(s(n), n), 0)
    )

    def share(n: Int) -> Value:
        return divide(s(n), n)

    with show_limit(by, share, 0) as margin:
        half, goal = divide(margin, 2), near(share, 0, margin)
        m = tail_within(by, p, 0, half).start
        late = Tail(floor(divide(m, half)) + 1, lambda n: n > divide(m, half))
        with show_eventually(by, goal, [late]) as n:
            by.have(all_of(are_chances(p, n + 1), sums_up(p, s, n + 1)))
            by.have(for_all(m + 1, n + 1, lambda i: p(i) <= half))
            by.use(late_steps_add_little, p, s, m, n, half)
            by.have(
                by.goal, since=[between(0, s(n), m + half * n), late.holds(n), margin > 0, m >= 1]
            )


def waits(p: Series, none: Series, m: Int, high: Value = None) -> Value:
    """none(n) is the chance that no step after m, up to n, is random."""
    later = for_all(m + 1, high, lambda n: none(n) == none(n - 1) * (1 - p(n)))
    return all_of(m >= 0, none(m) == 1, later)


@claim(
    "active/remark-schedule/long-wait/step",
    "If a chance x is at most 1/(1 + s), then x·(1 − q) is at most 1/(1 + s + q).",
    evidence=[Smt(without("a_chance"))],
)
def one_more_step(q: Real, s: Real, x: Real) -> Statement:
    return given(
        a_chance=between(0, q, 1), before=all_of(s >= 0, between(0, x, 1), x * (1 + s) <= 1)
    ).then(all_of(between(0, x * (1 - q), 1), x * (1 - q) * (1 + s + q) <= 1))


@claim(
    "active/remark-schedule/long-wait",
    "The chance that no step after m, up to n, is random is at most 1/(1 + s_n − s_m).",
    evidence=[Smt(without("sums"))],
)
def long_waits_are_unlikely(p: Series, s: Series, none: Series, m: Int, n: Int) -> Theorem:
    by = yield given(
        chances=are_chances(p, n + 1),
        sums=sums_up(p, s, n + 1),
        waiting=waits(p, none, m, n + 1),
        later=m <= n,
    ).then(all_of(between(0, none(n), 1), s(n) >= s(m), none(n) * (1 + (s(n) - s(m))) <= 1))

    by.induction(n=n - 1)
    by.use(one_more_step, p(n), s(n - 1) - s(m), none(n - 1))


@claim(
    "active/remark-schedule/never-end",
    "If s_n → ∞, the chance that no step after m, up to n, is random tends to 0, for every m.",
    evidence=[
        Smt(
            without("diverges").at(p=ZERO, s=ZERO, none=ONE, m=0),
            example={"p": ONE, "s": identity, "none": lambda n: indicator(n <= 0), "m": 0},
            example_steps=counting,
        )
    ],
)
def random_steps_never_end(p: Series, s: Series, none: Series, m: Int) -> Theorem:
    by = yield given(
        chances=are_chances(p),
        sums=sums_up(p, s),
        waiting=waits(p, none, m),
        diverges=tends_to_infinity(s),
    ).then(tends_to(none, 0))

    with show_limit(by, none, 0) as margin:
        large, goal = tail_above(by, s, s(m) + divide(1, margin)), near(none, 0, margin)
        with show_eventually(by, goal, [large, Tail(m, lambda n: n >= m)]) as n:
            by.have(all_of(are_chances(p, n + 1), sums_up(p, s, n + 1), waits(p, none, m, n + 1)))
            by.use(long_waits_are_unlikely, n=n)
            bounded = all_of(none(n) >= 0, none(n) * (1 + (s(n) - s(m))) <= 1)
            by.have(goal(n), since=[bounded, large.holds(n), margin > 0])


SCHEDULE = Claim(
    "active/remark-schedule",
    "If p_i → 0 and s_n = Σp_i → ∞, the share of random steps vanishes, yet they never end.",
    reading="The share is its mean s_n/n. Random steps never end if, after any step, another "
    "comes with probability 1.",
    parts=[random_share_vanishes, random_steps_never_end],
)
