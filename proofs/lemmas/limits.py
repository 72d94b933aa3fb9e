"""The algebra of limits, from their definition."""

from learnlaws.proofs.kernel import Grid, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.tails import (
    Tail,
    far_out,
    have_eventually,
    near,
    show_divergence,
    show_eventually,
    show_limit,
    tail,
    tail_above,
    tail_within,
)
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity
from learnlaws.spec.logic import Function, Value, between, divide, floor, for_all, maximum


def constant(value: Value) -> Function:
    return lambda *_: value


def identity(n: Value) -> Value:
    return n


ZERO, ONE = constant(0), constant(1)


@claim(
    "lemmas/limit-squeeze",
    "If |f − L| is eventually at most g, and g → 0, then f → L.",
    evidence=[
        Smt(
            without("vanishes").at(f=ONE, limit=0, g=ONE),
            example={"f": ZERO, "limit": 0, "g": ZERO},
        )
    ],
)
def squeeze(f: Series, limit: Real, g: Series) -> Theorem:
    by = yield given(
        vanishes=tends_to(g, 0), squeezed=eventually(lambda n: abs(f(n) - limit) <= g(n))
    ).then(tends_to(f, limit))
    squeezed = tail(by, lambda n: abs(f(n) - limit) <= g(n))
    with show_limit(by, f, limit) as margin:
        have_eventually(by, near(f, limit, margin), [squeezed, tail_within(by, g, 0, margin)])


_ALL_ZERO = {"h": ZERO, "c": 0, "a": 0, "f": ZERO, "of_f": 0, "b": 0, "g": ZERO, "of_g": 0}


@claim(
    "lemmas/limit-linear",
    "If h = c + a·f + b·g from n = 1 on, so is its limit.",
    evidence=[Smt(without("termwise").at(**_ALL_ZERO | {"h": ONE}), example=_ALL_ZERO)],
)
def limit_is_linear(
    h: Series, c: Real, a: Real, f: Series, of_f: Real, b: Real, g: Series, of_g: Real
) -> Theorem:
    by = yield given(
        f_converges=tends_to(f, of_f),
        g_converges=tends_to(g, of_g),
        termwise=for_all(1, None, lambda n: h(n) == c + a * f(n) + b * g(n)),
    ).then(tends_to(h, c + a * of_f + b * of_g))
    limit, termwise = c + a * of_f + b * of_g, Tail(1, lambda n: h(n) == c + a * f(n) + b * g(n))
    with show_limit(by, h, limit) as margin:
        tails = [_scaled(by, a, f, of_f, margin), _scaled(by, b, g, of_g, margin), termwise]
        with show_eventually(by, near(h, limit, margin), tails) as n:
            by.conclude(*(each.holds(n) for each in tails))


def _scaled(by: Proof, a: Real, f: Series, limit: Real, margin: Real) -> Tail:
    """Where a·f is within half the margin of its limit."""
    finer = divide(margin, 2 * abs(a) + 1)
    by.have(finer > 0, since=[margin > 0])
    close = tail_within(by, f, limit, finer)

    def holds(n: Value) -> Value:
        return 2 * abs(a * f(n) - a * limit) < margin

    with by.have_all(close.start, None, holds) as n:
        by.take(close.start, None, close.holds, n)
        by.conclude(close.holds(n), margin > 0)
    return Tail(close.start, holds)


@claim(
    "lemmas/limit-counting",
    "A sequence that is at least n tends to infinity.",
    evidence=[Smt(without("counts").at(f=ZERO), example={"f": identity})],
)
def counting_diverges(f: Series) -> Theorem:
    by = yield given(counts=for_all(1, None, lambda n: f(n) >= n)).then(tends_to_infinity(f))
    with show_divergence(by, f) as level:
        beyond = Tail(maximum(1, floor(level) + 1), lambda n: n > level)
        have_eventually(by, lambda n: f(n) > level, [Tail(1, lambda n: f(n) >= n), beyond])


def counting(by: Proof) -> None:
    """The step that an example needs, if it has `identity` for a divergent sequence."""
    by.use(counting_diverges, identity)


@claim(
    "lemmas/limit-reciprocal",
    "If f → ∞, then c/f → 0.",
    evidence=[
        Smt(
            without("diverges").at(c=1, f=ONE),
            example={"c": 1, "f": identity},
            example_steps=counting,
        )
    ],
)
def reciprocal_vanishes(c: Real, f: Series) -> Theorem:
    by = yield given(diverges=tends_to_infinity(f)).then(tends_to(lambda n: divide(c, f(n), 0), 0))
    with show_limit(by, lambda n: divide(c, f(n)), 0) as margin:
        large = tail_above(by, f, divide(abs(c), margin))
        with show_eventually(by, near(lambda n: divide(c, f(n)), 0, margin), [large]) as n:
            by.conclude(large.holds(n), margin > 0)


@claim(
    "lemmas/limit-comparison",
    "If f → ∞ and eventually g ≥ c·f, with c > 0, then g → ∞.",
    evidence=[
        Smt(
            without("diverges").at(g=ZERO, c=1, f=ZERO),
            example={"g": identity, "c": 1, "f": identity},
            example_steps=counting,
        )
    ],
)
def diverges_by_comparison(g: Series, c: Real, f: Series) -> Theorem:
    by = yield given(
        diverges=tends_to_infinity(f), positive=c > 0, above=eventually(lambda n: g(n) >= c * f(n))
    ).then(tends_to_infinity(g))
    above = tail(by, lambda n: g(n) >= c * f(n))
    with show_divergence(by, g) as level:
        large = tail_above(by, f, divide(level, c))
        with show_eventually(by, lambda n: g(n) > level, [above, large]) as n:
            by.conclude(above.holds(n), large.holds(n), c > 0)


@claim(
    "lemmas/limit-order",
    "A sequence that is eventually at least c has no limit below c.",
    evidence=[
        Smt(without("above").at(f=ZERO, limit=0, c=1), example={"f": ONE, "limit": 1, "c": 0})
    ],
)
def limit_keeps_order(f: Series, limit: Real, c: Real) -> Theorem:
    by = yield given(converges=tends_to(f, limit), above=eventually(lambda n: f(n) >= c)).then(
        limit >= c
    )
    with by.have_if(limit < c, False):
        far_out(by, [tail(by, lambda n: f(n) >= c), tail_within(by, f, limit, c - limit)])


@claim(
    "lemmas/limit-diagonal",
    "If 0 ≤ f(n) ≤ a(k, n) + b(k) for all k and n, each a(k, ·) → 0 and b → 0, then f → 0.",
    evidence=[
        Smt(
            without("rest_vanishes").at(f=ONE, a=ZERO, b=ONE),
            example={"f": ZERO, "a": ZERO, "b": ZERO},
        )
    ],
)
def vanishes_in_two_stages(f: Series, a: Grid, b: Series) -> Theorem:
    by = yield given(
        each_vanishes=for_all(1, None, lambda k: tends_to(lambda n: a(k, n), 0)),
        rest_vanishes=tends_to(b, 0),
        bounded=for_all(1, None, lambda k: for_all(1, None, _below(f, a, b, k))),
    ).then(tends_to(f, 0))
    with show_limit(by, f, 0) as margin:
        half = divide(margin, 2)
        k = far_out(by, [tail_within(by, b, 0, half)])
        by.take(1, None, lambda k: tends_to(lambda n: a(k, n), 0), k)
        by.take(1, None, lambda k: for_all(1, None, _below(f, a, b, k)), k)
        tails = [tail_within(by, lambda n: a(k, n), 0, half), Tail(1, _below(f, a, b, k))]
        have_eventually(by, near(f, 0, margin), tails)


def _below(f: Series, a: Grid, b: Series, k: Value) -> Function:
    return lambda n: between(0, f(n), a(k, n) + b(k))
