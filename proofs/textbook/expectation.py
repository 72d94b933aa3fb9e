"""Standard facts about means, on any probability space. Each is tested on finite ones."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeAlias

from hypothesis import strategies as st

from learnlaws.proofs.kernel import Int, Property, Real, Series, Statement, given, textbook
from learnlaws.proofs.kernel.expectations import Expectation, Uniform
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    between,
    choose,
    divide,
    entry,
    for_all,
    for_all_reals,
    implies,
    indicator,
    total,
)

Variable: TypeAlias = Annotated[Any, Map((REAL,), to=REAL)]
"""A function of the outcome."""

Variables: TypeAlias = Annotated[Any, Map((INTEGER, REAL), to=REAL)]
"""A function of an index and the outcome."""

SHARES = st.fractions(0, 1, max_denominator=4)


def is_share(value: Value) -> Value:
    return between(0, value, 1)


def is_bit(value: Value) -> Value:
    return any_of(value == 0, value == 1)


def tabled(values: Sequence[Value]) -> Function:
    """The variable with these values at the outcomes 0, 1, ..., and the last of them elsewhere."""

    def variable(outcome: Value) -> Value:
        result = values[-1]
        for place, value in enumerate(values[:-1]):
            result = choose(outcome == place, value, result)
        return result

    return variable


def equally_likely(size: int) -> Uniform:
    return Uniform(tuple(range(size)))


@st.composite
def _combinations(draw: st.DrawFn) -> dict[str, Any]:
    rows = draw(st.lists(st.tuples(SHARES, SHARES, SHARES), min_size=1, max_size=4))
    a, b = draw(st.integers(-2, 2)), draw(st.integers(-2, 2))
    least = max(f - a * g - b * h for f, g, h in rows)
    f, g, h = map(tabled, zip(*rows, strict=True))
    return {"E": equally_likely(len(rows)), "f": f, "c": least, "a": a, "g": g, "b": b, "h": h}


def is_below(f: Value, c: Value, a: Value, g: Value, b: Value, h: Value) -> Value:
    return all_of(is_share(f), is_share(g), is_share(h), f <= c + a * g + b * h)


@textbook(
    "textbook/expectation-linear-monotone",
    "Linearity and monotonicity of expectation: for variables in [0, 1], the means lie in [0, 1] "
    "too, and f ≤ c + a·g + b·h gives E f ≤ c + a·E g + b·E h.",
    evidence=[Property(_combinations(), cases=20)],
)
def means_keep_bounds(
    E: Expectation, f: Variable, c: Real, a: Real, g: Variable, b: Real, h: Variable
) -> Statement:
    pointwise = for_all_reals(lambda w: is_below(f(w), c, a, g(w), b, h(w)))
    return given(pointwise=pointwise).then(is_below(E(f), c, a, E(g), b, E(h)))


@st.composite
def _settling(draw: st.DrawFn) -> dict[str, Any]:
    """Each outcome settles in its own time, and those of no probability never do."""
    waits = draw(st.lists(st.integers(1, 9), min_size=1, max_size=3))
    early, limit, wait = draw(SHARES), draw(SHARES), tabled(waits)
    sure = tabled([*[1] * len(waits), 0])

    def f(n: Value, w: Value) -> Value:
        return choose(all_of(n >= wait(w), sure(w) == 1), limit, early)

    return {"E": equally_likely(len(waits)), "f": f, "limit": limit, "sure": sure}


def converges_at(f: Function, limit: Value, sure: Function, w: Value) -> Value:
    return all_of(
        is_bit(sure(w)),
        for_all(1, None, lambda n: is_share(f(n, w))),
        implies(sure(w) == 1, tends_to(lambda n: f(n, w), limit)),
    )


@textbook(
    "textbook/bounded-convergence",
    "The bounded convergence theorem: if variables in [0, 1] tend to a constant almost surely, so "
    "do their means.",
    evidence=[Property(_settling(), cases=25)],
)
def bounded_convergence(E: Expectation, f: Variables, limit: Real, sure: Variable) -> Statement:
    return given(
        almost_surely=E(sure) == 1,
        pointwise=for_all_reals(lambda w: converges_at(f, limit, sure, w)),
    ).then(tends_to(lambda n: E(lambda w: f(n, w)), limit))


def are_uncorrelated(E: Function, term: Function, mean: Function, n: Value) -> Value:
    """The first n terms have these means, and no two of them are correlated."""

    def at(i: Value) -> Value:
        def with_earlier(j: Value) -> Value:
            return E(lambda w: term(i, w) * term(j, w)) == mean(i) * mean(j)

        return all_of(E(lambda w: term(i, w)) == mean(i), for_all(0, i, with_earlier))

    return for_all(0, n, at)


@st.composite
def _trials(draw: st.DrawFn) -> dict[str, Any]:
    """Term i is a function of one parity of three fair bits: only pairwise independent."""
    pairs = draw(st.lists(st.tuples(SHARES, SHARES), min_size=1, max_size=5))
    terms = [
        tabled([pair[(mask & w).bit_count() % 2] for w in range(8)])
        for mask, pair in enumerate(pairs, start=1)
    ]
    means = [sum(pair) / 2 for pair in pairs]
    return {
        "E": equally_likely(8),
        "term": lambda i, w: entry([term(w) for term in terms], i),
        "mean": lambda i: entry(means, i),
        "n": len(pairs),
        "t": draw(st.integers(1, 8)) * Fraction(1, 4),
    }


def are_shares(term: Function, n: Value) -> Value:
    return for_all(0, n, lambda i: for_all_reals(lambda w: is_share(term(i, w))))


@textbook(
    "textbook/bienayme-chebyshev",
    "The Bienaymé-Chebyshev inequality: a sum of uncorrelated variables in [0, 1], with mean μ, "
    "lies within t of μ with probability at least 1 − μ/t².",
    evidence=[Property(_trials(), cases=40)],
)
def sums_concentrate(E: Expectation, term: Variables, mean: Series, n: Int, t: Real) -> Statement:
    centre = total(0, n, mean)
    close = E(lambda w: indicator(abs(total(0, n, lambda i: term(i, w)) - centre) < t))
    return given(
        shares=are_shares(term, n), uncorrelated=are_uncorrelated(E, term, mean, n), positive=t > 0
    ).then(close >= 1 - divide(centre, t * t))
