"""Means over one probability space or two, and the steps that bound them and take their limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import Proof, Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.expectations import Expectation, Uniform
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.tails import nothing, show_limit
from learnlaws.proofs.textbook.expectation import (
    Variable,
    bounded_convergence,
    converges_at,
    is_below,
    is_share,
    means_keep_bounds,
)
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, Value, for_all_reals, indicator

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
