"""Means over one probability space or two, and the steps that bound them and take their limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.expectations import Expectation, Uniform
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.tails import nothing, show_limit
from learnlaws.proofs.textbook.expectation import (
    Variable,
    Variables,
    bounded_convergence,
    converges_at,
    is_below,
    is_share,
    means_keep_bounds,
)
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    for_all,
    for_all_reals,
    indicator,
    maximum,
    total,
)

PairVariable: TypeAlias = Annotated[Any, Map((REAL, REAL), to=REAL)]
Multiple: TypeAlias = tuple[Value, Function]
PairSteps: TypeAlias = Callable[[Proof, Value, Value], None]

CERTAIN = Uniform((0,))


@contextmanager
def show_average(
    by: Proof, E: Function, f: Function, c: Value, first: Multiple, second: Multiple | None = None
) -> Iterator[Value]:
    """Show f ≤ c + a·g + b·h at an outcome, and conclude the same of the means."""
    (a, g), (b, h) = first, second or (0, first[1])
    with by.have_all_reals(lambda w: is_below(f(w), c, a, g(w), b, h(w))) as w:
        yield w
    by.use(means_keep_bounds, E, f, c, a, g, b, h)


@contextmanager
def show_joint_average(
    by: Proof, P: Function, E: Function, f: Function, c: Value, first: Multiple, second: Multiple
) -> Iterator[tuple[Value, Value]]:
    """The same, for a function of two outcomes. The second term depends on the first alone."""
    (a, g), (b, h) = first, second
    with show_for_all_pairs(by, _pointwise(f, c, a, g, b, h)) as outcomes:
        yield outcomes
    by.use(joint_means_keep_bounds, P, E, f, c, a, g, b, h)


@contextmanager
def show_mean_limit(
    by: Proof, E: Function, f: Function, limit: Value, sure: Function, shares: PairSteps = nothing
) -> Iterator[tuple[Value, Value]]:
    """Prove that E f(n, ·) tends to `limit`, by bounded convergence.

    `sure(w)` holds almost surely. At such a w and a margin, the block shows f eventually `near` the
    limit. `shares(by, n, w)` show that f lies in [0, 1].
    """

    def certain(w: Value) -> Value:
        return indicator(sure(w))

    with by.have_all_reals(lambda w: converges_at(f, limit, certain, w)) as w:
        with by.have_all(1, None, lambda n: is_share(f(n, w))) as n:
            shares(by, n, w)
        with (
            by.have_if(sure(w), tends_to(lambda n: f(n, w), limit)),
            show_limit(by, lambda n: f(n, w), limit) as margin,
        ):
            yield w, margin
    by.use(bounded_convergence, E, f, limit, certain)


def average(
    by: Proof, E: Function, f: Function, c: Value, first: Multiple, second: Multiple | None = None
) -> None:
    with show_average(by, E, f, c, first, second):
        pass


def almost_surely(E: Function, holds: Function) -> Value:
    return E(lambda w: indicator(holds(w))) == 1


def joint(P: Function, E: Function, f: Function) -> Value:
    """The mean of f(x, w), for independent outcomes x of P and w of E."""
    return P(lambda x: E(lambda w: f(x, w)))


def for_all_pairs(body: Function) -> Value:
    return for_all_reals(lambda x: for_all_reals(lambda w: body(x, w)))


@contextmanager
def show_for_all_pairs(by: Proof, body: Function) -> Iterator[tuple[Value, Value]]:
    with (
        by.have_all_reals(lambda x: for_all_reals(lambda w: body(x, w))) as x,
        by.have_all_reals(lambda w: body(x, w)) as w,
    ):
        yield x, w


def take_pair(by: Proof, body: Function, x: Value, w: Value) -> None:
    by.take_real(lambda x: for_all_reals(lambda w: body(x, w)), x)
    by.take_real(lambda w: body(x, w), w)


_TRIVIAL = {"P": CERTAIN, "E": CERTAIN, "f": ZERO, "c": 0, "a": 0, "g": ZERO, "b": 0, "h": ZERO}


def _pointwise(f: Function, c: Value, a: Value, g: Function, b: Value, h: Function) -> Function:
    return lambda x, w: is_below(f(x, w), c, a, g(x, w), b, h(x))


@claim(
    "lemmas/joint-mean",
    "A bound f(x, w) ≤ c + a·g(x, w) + b·h(x), on variables in [0, 1], holds of their means.",
    evidence=[Smt(without("pointwise").at(**_TRIVIAL | {"f": ONE}), example=_TRIVIAL)],
)
def joint_means_keep_bounds(
    P: Expectation,
    E: Expectation,
    f: PairVariable,
    c: Real,
    a: Real,
    g: PairVariable,
    b: Real,
    h: Variable,
) -> Theorem:
    pointwise = _pointwise(f, c, a, g, b, h)
    by = yield given(pointwise=for_all_pairs(pointwise)).then(
        is_below(joint(P, E, f), c, a, joint(P, E, g), b, P(h))
    )
    inner_f, inner_g = (lambda x: E(lambda w: f(x, w))), (lambda x: E(lambda w: g(x, w)))
    with show_average(by, P, inner_f, c, (a, inner_g), (b, h)) as x:
        take_pair(by, pointwise, x, 0)  # any outcome shows that h(x) lies in [0, 1]
        with show_average(by, E, lambda w: f(x, w), c + b * h(x), (a, lambda w: g(x, w))) as w:
            by.take_real(lambda w: pointwise(x, w), w)


def has_mean_below(E: Function, term: Function, mean: Function) -> Function:
    """Of the term i: it lies in [0, 1], and its mean is at most `mean(i)`."""
    return lambda i: all_of(
        for_all_reals(lambda w: is_share(term(i, w))), E(lambda w: term(i, w)) <= mean(i)
    )


def _is_below_a_sum(g: Function, a: Value, n: Value, term: Function) -> Function:
    return lambda w: all_of(is_share(g(w)), g(w) <= a * total(0, n, lambda i: term(i, w)))


_ONE_TERM = {"E": CERTAIN, "g": ONE, "a": 1, "n": 1, "term": ONE, "mean": ONE}


@claim(
    "lemmas/mean-below-a-sum",
    "For variables in [0, 1] and a ≥ 0, g ≤ a·Σ f_i gives E g ≤ a·Σ E f_i. Markov's inequality and "
    "the union bound are cases of it.",
    evidence=[Smt(without("pointwise").at(**_ONE_TERM | {"a": 0}), example=_ONE_TERM)],
)
def mean_is_below_a_sum(
    E: Expectation, g: Variable, a: Real, n: Int, term: Variables, mean: Series
) -> Theorem:
    by = yield given(
        a_factor=a >= 0,
        terms=for_all(0, n, has_mean_below(E, term, mean)),
        pointwise=for_all_reals(_is_below_a_sum(g, a, n, term)),
    ).then(all_of(is_share(E(g)), E(g) <= a * total(0, n, mean)))

    def rest(w: Value) -> Value:
        return maximum(0, g(w) - a * term(n - 1, w))

    with by.case(n <= 0):
        with show_average(by, E, g, 0, (0, g)) as w:
            by.conclude(by.fact("pointwise", w), total(0, n, lambda i: term(i, w)) == 0)
        by.conclude(is_share(E(g)), E(g) <= 0, total(0, n, mean) == 0)
    with by.case(n > 0):
        by.fact("terms", n - 1)
        with by.have_all_reals(_is_below_a_sum(rest, a, n - 1, term)) as w:
            before, whole = (total(0, end, lambda i: term(i, w)) for end in (n - 1, n))
            by.term_by_term(before >= 0)
            last = [is_share(term(n - 1, w)), whole == before + term(n - 1, w)]
            by.conclude(by.fact("pointwise", w), before >= 0, *last, "a_factor")
        earlier = by.have(by.induction(n=n - 1, g=rest))
        with show_average(by, E, g, 0, (1, rest), (a, lambda w: term(n - 1, w))) as w:
            by.conclude(by.fact("pointwise", w), is_share(term(n - 1, w)), "a_factor")
        last = [E(lambda w: term(n - 1, w)), total(0, n - 1, mean)]
        splits = [E(g) <= E(rest) + a * last[0], total(0, n, mean) == last[1] + mean(n - 1)]
        by.conclude(earlier, is_share(E(g)), *splits, last[0] <= mean(n - 1), "a_factor")


@contextmanager
def show_below_a_sum(
    by: Proof, E: Function, g: Function, a: Value, n: Value, term: Function, mean: Function
) -> Iterator[Value]:
    """Show g ≤ a·Σ term at an outcome, and conclude E g ≤ a·Σ mean. Each term `has_mean_below`."""
    with by.have_all_reals(_is_below_a_sum(g, a, n, term)) as w:
        yield w
    by.apply(mean_is_below_a_sum, E, g, a, n, term, mean)
