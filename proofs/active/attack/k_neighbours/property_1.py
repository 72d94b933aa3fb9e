"""Under p_i = 1/i the sums s_n diverge, so some k_n has Property 1."""

from learnlaws.proofs.active.attack.instances import guarded, squared
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting, diverges_by_comparison, identity
from learnlaws.proofs.lemmas.tails import (
    Tail,
    have_divergence,
    have_eventually,
    have_limit,
    near,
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


@claim("active/property-1/harmonic-sums", "Under p_i = 1/i, s_n tends to infinity.")
def harmonic_sums_diverge(s: Series) -> Statement:
    return given(the_sums=for_all(1, None, lambda n: s(n) == harmonic_number(n))).then(
        tends_to_infinity(s)
    )


@Smt(without("the_sums").at(s=ZERO), example={"s": harmonic_number}, unfoldings=0).proves(
    harmonic_sums_diverge
)
def _(by: Proof, s: Series) -> None:
    def past(by: Proof, level: Real) -> None:
        j = 2 * floor(level) + 2

        def at(by: Proof, n: Int) -> None:
            by.use(harmonic_numbers_grow_like_logarithms, n, j)

        start = maximum(1, floor(power(2, j)) + 1)
        tails = [Tail(1, lambda n: s(n) == harmonic_number(n)), Tail(start, lambda n: n >= start)]
        have_eventually(by, lambda n: s(n) > level, tails, at)

    have_divergence(by, s, past)


def share_of(k: IntSeries, s: Series) -> Function:
    return lambda n: divide(k(n), s(n), 0)


def is_the_root(k: IntSeries, s: Series) -> Function:
    return lambda n: all_of(k(n) >= 0, k(n) * k(n) <= s(n), s(n) < (k(n) + 1) * (k(n) + 1))


@claim("active/property-1/exists", "If s_n tends to infinity, k_n = ⌊√s_n⌋ has Property 1.")
def the_root_has_the_property(k: IntSeries, s: Series) -> Statement:
    return given(diverges=tends_to_infinity(s), the_root=for_all(1, None, is_the_root(k, s))).then(
        all_of(tends_to_infinity(k), tends_to(share_of(k, s), 0))
    )


def squares_diverge(by: Proof) -> None:
    def above(n: Int) -> Value:
        return squared(n) >= 1 * identity(n)

    def for_every_n(holds: Function) -> None:
        by.have_all(1, None, holds, lambda by, n: by.have(holds(n), since=[n >= 1]))

    for_every_n(above)
    for_every_n(is_the_root(identity, squared))
    have_eventually(by, above, [Tail(1, above)])
    counting(by)
    by.use(diverges_by_comparison, squared, 1, identity)


@Smt(
    without("diverges").at(k=ONE, s=ONE),
    example={"k": identity, "s": squared},
    example_steps=squares_diverge,
).proves(the_root_has_the_property)
def _(by: Proof, k: IntSeries, s: Series) -> None:
    root = Tail(1, is_the_root(k, s))

    def past(by: Proof, level: Real) -> None:
        large = tail_above(by, s, (level + 1) * (level + 1))
        have_eventually(
            by,
            lambda n: k(n) > level,
            [root, large],
            lambda by, n: by.have(k(n) > level, since=[root.holds(n), large.holds(n)]),
        )

    def within(by: Proof, margin: Real) -> None:
        many, small = tail_above(by, k, divide(1, margin)), near(share_of(k, s), 0, margin)
        have_eventually(
            by,
            small,
            [root, many],
            lambda by, n: by.have(small(n), since=[root.holds(n), many.holds(n), margin > 0]),
        )

    have_divergence(by, k, past)
    have_limit(by, share_of(k, s), 0, within)


def harmonic_root(n: Int) -> Value:
    """⌊√s_n⌋, counted up: it gains 1 whenever s_n reaches the next square."""
    return fold(1, n + 1, 0, lambda k, i: k + indicator((k + 1) * (k + 1) <= harmonic_number(i)))


@claim(
    "active/property-1/harmonic-root",
    "Under p_i = 1/i, counting up gives ⌊√s_n⌋, which is from 1 to n.",
)
def the_root_is_counted(n: Int) -> Statement:
    return given(a_step=n >= 1).then(
        all_of(is_the_root(harmonic_root, harmonic_number)(n), between(1, harmonic_root(n), n))
    )


@guarded({"n": 31}, without("a_step"), {"n": 0}, decreasing=lambda n: n, unfoldings=2).proves(
    the_root_is_counted
)
def _(by: Proof, n: Int) -> None:
    (k, was), (s, before) = ((f(n), f(n - 1)) for f in (harmonic_root, harmonic_number))
    goal = the_root_is_counted.formal(n).conclusion
    steps = [k == was + indicator((was + 1) * (was + 1) <= s), s == before + divide(1, n)]

    def later(by: Proof) -> None:
        by.induction(n=n - 1)
        by.have(goal, since=[*steps, the_root_is_counted.formal(n - 1).conclusion, n > 1])

    by.have_if(
        n == 1, goal, lambda by: by.have(goal, since=[*steps, was == 0, before == 0, n == 1])
    )
    by.have_if(n > 1, goal, later)
