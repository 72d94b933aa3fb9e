"""The algebra of limits, from their definition."""

from learnlaws.proofs.kernel import Grid, Proof, Real, Series, Smt, Statement, claim, given, without
from learnlaws.proofs.lemmas.tails import (
    Tail,
    far_out,
    have_divergence,
    have_eventually,
    have_limit,
    near,
    tail,
    tail_above,
    tail_within,
)
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity
from learnlaws.spec.logic import Function, Value, between, divide, floor, for_all, maximum

DoubleSeries = Grid


def constant(value: Value) -> Function:
    return lambda *_: value


def identity(n: Value) -> Value:
    return n


ZERO, ONE = constant(0), constant(1)


@claim("lemmas/limit-squeeze", "If |f − L| is eventually at most g, and g → 0, then f → L.")
def squeeze(f: Series, limit: Real, g: Series) -> Statement:
    return given(
        vanishes=tends_to(g, 0), squeezed=eventually(lambda n: abs(f(n) - limit) <= g(n))
    ).then(tends_to(f, limit))


@Smt(
    without("vanishes").at(f=ONE, limit=0, g=ONE), example={"f": ZERO, "limit": 0, "g": ZERO}
).proves(squeeze)
def _(by: Proof, f: Series, limit: Real, g: Series) -> None:
    squeezed = tail(by, lambda n: abs(f(n) - limit) <= g(n))

    def within(by: Proof, margin: Real) -> None:
        have_eventually(by, near(f, limit, margin), [squeezed, tail_within(by, g, 0, margin)])

    have_limit(by, f, limit, within)


_ALL_ZERO = {"h": ZERO, "c": 0, "a": 0, "f": ZERO, "of_f": 0, "b": 0, "g": ZERO, "of_g": 0}


@claim("lemmas/limit-linear", "If h = c + a·f + b·g from n = 1 on, so is its limit.")
def limit_is_linear(
    h: Series, c: Real, a: Real, f: Series, of_f: Real, b: Real, g: Series, of_g: Real
) -> Statement:
    return given(
        f_converges=tends_to(f, of_f),
        g_converges=tends_to(g, of_g),
        termwise=for_all(1, None, lambda n: h(n) == c + a * f(n) + b * g(n)),
    ).then(tends_to(h, c + a * of_f + b * of_g))


@Smt(without("termwise").at(**_ALL_ZERO | {"h": ONE}), example=_ALL_ZERO).proves(limit_is_linear)
def _(
    by: Proof, h: Series, c: Real, a: Real, f: Series, of_f: Real, b: Real, g: Series, of_g: Real
) -> None:
    limit, termwise = c + a * of_f + b * of_g, Tail(1, lambda n: h(n) == c + a * f(n) + b * g(n))

    def within(by: Proof, margin: Real) -> None:
        tails = [_scaled(by, a, f, of_f, margin), _scaled(by, b, g, of_g, margin), termwise]
        goal = near(h, limit, margin)
        have_eventually(
            by, goal, tails, lambda by, n: by.have(goal(n), since=[t.holds(n) for t in tails])
        )

    have_limit(by, h, limit, within)


def _scaled(by: Proof, a: Real, f: Series, limit: Real, margin: Real) -> Tail:
    """Where a·f is within half the margin of its limit."""
    finer = divide(margin, 2 * abs(a) + 1)
    by.have(finer > 0, since=[margin > 0])
    close = tail_within(by, f, limit, finer)

    def holds(n: Value) -> Value:
        return 2 * abs(a * f(n) - a * limit) < margin

    def at(by: Proof, n: Value) -> None:
        by.take(close.start, None, close.holds, n)
        by.have(holds(n), since=[close.holds(n), margin > 0])

    by.have_all(close.start, None, holds, at)
    return Tail(close.start, holds)


@claim("lemmas/limit-counting", "A sequence that is at least n tends to infinity.")
def counting_diverges(f: Series) -> Statement:
    return given(counts=for_all(1, None, lambda n: f(n) >= n)).then(tends_to_infinity(f))


@Smt(without("counts").at(f=ZERO), example={"f": identity}).proves(counting_diverges)
def _(by: Proof, f: Series) -> None:
    def past(by: Proof, level: Real) -> None:
        counts = Tail(1, lambda n: f(n) >= n)
        beyond = Tail(maximum(1, floor(level) + 1), lambda n: n > level)
        have_eventually(by, lambda n: f(n) > level, [counts, beyond])

    have_divergence(by, f, past)


def counting(by: Proof) -> None:
    """The step that an example needs, if it has `identity` for a divergent sequence."""
    by.use(counting_diverges, identity)


@claim("lemmas/limit-reciprocal", "If f → ∞, then c/f → 0.")
def reciprocal_vanishes(c: Real, f: Series) -> Statement:
    return given(diverges=tends_to_infinity(f)).then(tends_to(lambda n: divide(c, f(n), 0), 0))


@Smt(
    without("diverges").at(c=1, f=ONE), example={"c": 1, "f": identity}, example_steps=counting
).proves(reciprocal_vanishes)
def _(by: Proof, c: Real, f: Series) -> None:
    def within(by: Proof, margin: Real) -> None:
        large = tail_above(by, f, divide(abs(c), margin))
        goal = near(lambda n: divide(c, f(n)), 0, margin)
        have_eventually(
            by, goal, [large], lambda by, n: by.have(goal(n), since=[large.holds(n), margin > 0])
        )

    have_limit(by, lambda n: divide(c, f(n)), 0, within)


@claim("lemmas/limit-comparison", "If f → ∞ and eventually g ≥ c·f, with c > 0, then g → ∞.")
def diverges_by_comparison(g: Series, c: Real, f: Series) -> Statement:
    return given(
        diverges=tends_to_infinity(f), positive=c > 0, above=eventually(lambda n: g(n) >= c * f(n))
    ).then(tends_to_infinity(g))


@Smt(
    without("diverges").at(g=ZERO, c=1, f=ZERO),
    example={"g": identity, "c": 1, "f": identity},
    example_steps=counting,
).proves(diverges_by_comparison)
def _(by: Proof, g: Series, c: Real, f: Series) -> None:
    above = tail(by, lambda n: g(n) >= c * f(n))

    def past(by: Proof, level: Real) -> None:
        large = tail_above(by, f, divide(level, c))
        have_eventually(
            by,
            lambda n: g(n) > level,
            [above, large],
            lambda by, n: by.have(g(n) > level, since=[above.holds(n), large.holds(n), c > 0]),
        )

    have_divergence(by, g, past)


@claim("lemmas/limit-order", "A sequence that is eventually at least c has no limit below c.")
def limit_keeps_order(f: Series, limit: Real, c: Real) -> Statement:
    return given(converges=tends_to(f, limit), above=eventually(lambda n: f(n) >= c)).then(
        limit >= c
    )


@Smt(without("above").at(f=ZERO, limit=0, c=1), example={"f": ONE, "limit": 1, "c": 0}).proves(
    limit_keeps_order
)
def _(by: Proof, f: Series, limit: Real, c: Real) -> None:
    def absurd(by: Proof) -> None:
        far_out(by, [tail(by, lambda n: f(n) >= c), tail_within(by, f, limit, c - limit)])

    by.have_if(limit < c, False, absurd)


@claim(
    "lemmas/limit-diagonal",
    "If 0 ≤ f(n) ≤ a(k, n) + b(k) for all k and n, each a(k, ·) → 0 and b → 0, then f → 0.",
)
def vanishes_in_two_stages(f: Series, a: Grid, b: Series) -> Statement:
    return given(
        each_vanishes=for_all(1, None, lambda k: tends_to(lambda n: a(k, n), 0)),
        rest_vanishes=tends_to(b, 0),
        bounded=for_all(1, None, lambda k: for_all(1, None, _below(f, a, b, k))),
    ).then(tends_to(f, 0))


def _below(f: Series, a: Grid, b: Series, k: Value) -> Function:
    return lambda n: between(0, f(n), a(k, n) + b(k))


@Smt(
    without("rest_vanishes").at(f=ONE, a=ZERO, b=ONE), example={"f": ZERO, "a": ZERO, "b": ZERO}
).proves(vanishes_in_two_stages)
def _(by: Proof, f: Series, a: Grid, b: Series) -> None:
    def within(by: Proof, margin: Real) -> None:
        half = divide(margin, 2)
        k = far_out(by, [tail_within(by, b, 0, half)])
        by.take(1, None, lambda k: tends_to(lambda n: a(k, n), 0), k)
        by.take(1, None, lambda k: for_all(1, None, _below(f, a, b, k)), k)
        tails = [tail_within(by, lambda n: a(k, n), 0, half), Tail(1, _below(f, a, b, k))]
        have_eventually(by, near(f, 0, margin), tails)

    have_limit(by, f, 0, within)
