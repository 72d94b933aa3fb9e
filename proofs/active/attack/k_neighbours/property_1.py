"""Under p_i = 1/i the sums s_n diverge, so some k_n has Property 1."""

from learnlaws.proofs.active.attack.examples import squared
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting, diverges_by_comparison, identity
from learnlaws.proofs.lemmas.tails import (
    Tail,
    have_eventually,
    near,
    show_divergence,
    show_eventually,
    show_limit,
    tail_above,
)
from learnlaws.proofs.textbook.harmonic import (
    harmonic_number,
    harmonic_numbers_grow_like_logarithms,
)
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    floor,
    fold,
    for_all,
    indicator,
    maximum,
    power,
)


@claim(
    "active/property-1/harmonic-sums",
    "Under p_i = 1/i, s_n tends to infinity.",
    evidence=[Smt(without("the_sums").at(s=ZERO), example={"s": harmonic_number}, unfoldings=0)],
)
def harmonic_sums_diverge(s: Series) -> Theorem:
    by = yield given(the_sums=for_all(1, None, lambda n: s(n) == harmonic_number(n))).then(
        tends_to_infinity(s)
    )

    with show_divergence(by, s) as level:
        j = 2 * floor(level) + 2

        start = maximum(1, floor(power(2, j)) + 1)
        tails = [Tail(1, lambda n: s(n) == harmonic_number(n)), Tail(start, lambda n: n >= start)]
        with show_eventually(by, lambda n: s(n) > level, tails) as n:
            by.use(harmonic_numbers_grow_like_logarithms, n, j)


def share_of(k: IntSeries, s: Series) -> Function:
    return lambda n: divide(k(n), s(n), 0)


def is_the_root(k: IntSeries, s: Series) -> Function:
    return lambda n: all_of(k(n) >= 0, k(n) * k(n) <= s(n), s(n) < (k(n) + 1) * (k(n) + 1))


def squares_diverge(by: Proof) -> None:
    def above(n: Int) -> Value:
        return squared(n) >= 1 * identity(n)

    for holds in (above, is_the_root(identity, squared)):
        with by.have_all(1, None, holds) as n:
            by.have(by.goal, since=[n >= 1])
    have_eventually(by, above, [Tail(1, above)])
    counting(by)
    by.use(diverges_by_comparison, squared, 1, identity)


@claim(
    "active/property-1/exists",
    "If s_n tends to infinity, k_n = ⌊√s_n⌋ has Property 1.",
    evidence=[
        Smt(
            without("diverges").at(k=ONE, s=ONE),
            example={"k": identity, "s": squared},
            example_steps=squares_diverge,
        )
    ],
)
def the_root_has_the_property(k: IntSeries, s: Series) -> Theorem:
    by = yield given(
        diverges=tends_to_infinity(s), the_root=for_all(1, None, is_the_root(k, s))
    ).then(all_of(tends_to_infinity(k), tends_to(share_of(k, s), 0)))

    root = Tail(1, is_the_root(k, s))
    with show_divergence(by, k) as level:
        large = tail_above(by, s, (level + 1) * (level + 1))
        with show_eventually(by, lambda n: k(n) > level, [root, large]) as n:
            by.have(k(n) > level, since=[root.holds(n), large.holds(n)])
    with show_limit(by, share_of(k, s), 0) as margin:
        many, small = tail_above(by, k, divide(1, margin)), near(share_of(k, s), 0, margin)
        with show_eventually(by, small, [root, many]) as n:
            by.have(small(n), since=[root.holds(n), many.holds(n), margin > 0])


def harmonic_root(n: Int) -> Value:
    """⌊√s_n⌋, counted up: it gains 1 whenever s_n reaches the next square."""
    return fold(1, n + 1, 0, lambda k, i: k + indicator((k + 1) * (k + 1) <= harmonic_number(i)))


@claim(
    "active/property-1/harmonic-root",
    "Under p_i = 1/i, counting up gives ⌊√s_n⌋, which is from 1 to n.",
    evidence=[Smt(without("a_step"), unfoldings=2)],
)
def the_root_is_counted(n: Int) -> Theorem:
    by = yield given(a_step=n >= 1).then(
        all_of(is_the_root(harmonic_root, harmonic_number)(n), between(1, harmonic_root(n), n))
    )

    (k, was), (s, before) = ((f(n), f(n - 1)) for f in (harmonic_root, harmonic_number))
    steps = [k == was + indicator((was + 1) * (was + 1) <= s), s == before + divide(1, n)]
    with by.case(n == 1):
        by.have(by.goal, since=[*steps, was == 0, before == 0, n == 1])
    with by.case(n > 1):
        by.have(by.goal, since=[*steps, by.induction(n=n - 1), n > 1])
