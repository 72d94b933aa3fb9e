"""Means over one probability space or two, and the steps that bound them and take their limits."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import Proof, Real, Smt, Statement, claim, given, without
from learnlaws.proofs.kernel.expectations import Expectation, Uniform
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.tails import Steps, have_limit, nothing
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


def average(
    by: Proof,
    E: Function,
    f: Function,
    c: Value,
    first: Multiple,
    second: Multiple | None = None,
    steps: Steps = nothing,
) -> None:
    """Show f ≤ c + a·g + b·h at each outcome, by `steps`, and conclude the same of the means."""
    (a, g), (b, h) = first, second or (0, first[1])
    by.have_all_reals(lambda w: is_below(f(w), c, a, g(w), b, h(w)), steps)
    by.use(means_keep_bounds, E, f, c, a, g, b, h)


def almost_surely(E: Function, holds: Function) -> Value:
    return E(lambda w: indicator(holds(w))) == 1


def have_mean_limit(
    by: Proof,
    E: Function,
    f: Function,
    limit: Value,
    sure: Function,
    steps: PairSteps,
    shares: PairSteps = nothing,
) -> None:
    """Prove that E f(n, ·) tends to `limit`, by bounded convergence.

    `sure(w)` holds almost surely, and there `steps(by, w, margin)` show f eventually `near` it.
    `shares(by, n, w)` show that f lies in [0, 1].
    """

    def certain(w: Value) -> Value:
        return indicator(sure(w))

    def at(by: Proof, w: Value) -> None:
        def settles(by: Proof) -> None:
            have_limit(by, lambda n: f(n, w), limit, lambda by, margin: steps(by, w, margin))

        by.have_all(1, None, lambda n: is_share(f(n, w)), lambda by, n: shares(by, n, w))
        by.have_if(sure(w), tends_to(lambda n: f(n, w), limit), settles)

    by.have_all_reals(lambda w: converges_at(f, limit, certain, w), at)
    by.use(bounded_convergence, E, f, limit, certain)


def joint(P: Function, E: Function, f: Function) -> Value:
    """The mean of f(x, w), for independent outcomes x of P and w of E."""
    return P(lambda x: E(lambda w: f(x, w)))


def for_all_pairs(body: Function) -> Value:
    return for_all_reals(lambda x: for_all_reals(lambda w: body(x, w)))


def have_all_pairs(by: Proof, body: Function, steps: PairSteps) -> None:
    by.have_all_reals(
        lambda x: for_all_reals(lambda w: body(x, w)),
        lambda by, x: by.have_all_reals(lambda w: body(x, w), lambda by, w: steps(by, x, w)),
    )


def take_pair(by: Proof, body: Function, x: Value, w: Value) -> None:
    by.take_real(lambda x: for_all_reals(lambda w: body(x, w)), x)
    by.take_real(lambda w: body(x, w), w)


def _pointwise(f: Function, c: Value, a: Value, g: Function, b: Value, h: Function) -> Function:
    return lambda x, w: is_below(f(x, w), c, a, g(x, w), b, h(x))


@claim(
    "lemmas/joint-mean",
    "A bound f(x, w) ≤ c + a·g(x, w) + b·h(x), on variables in [0, 1], holds of their means.",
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
) -> Statement:
    return given(pointwise=for_all_pairs(_pointwise(f, c, a, g, b, h))).then(
        is_below(joint(P, E, f), c, a, joint(P, E, g), b, P(h))
    )


_TRIVIAL = {"P": CERTAIN, "E": CERTAIN, "f": ZERO, "c": 0, "a": 0, "g": ZERO, "b": 0, "h": ZERO}


@Smt(without("pointwise").at(**_TRIVIAL | {"f": ONE}), example=_TRIVIAL).proves(
    joint_means_keep_bounds
)
def _(
    by: Proof,
    P: Expectation,
    E: Expectation,
    f: PairVariable,
    c: Real,
    a: Real,
    g: PairVariable,
    b: Real,
    h: Variable,
) -> None:
    pointwise = _pointwise(f, c, a, g, b, h)

    def at(by: Proof, x: Value) -> None:
        take_pair(by, pointwise, x, 0)  # any outcome shows that h(x) lies in [0, 1]
        average(
            by,
            E,
            lambda w: f(x, w),
            c + b * h(x),
            (a, lambda w: g(x, w)),
            steps=lambda by, w: by.take_real(lambda w: pointwise(x, w), w),
        )

    inner_f, inner_g = (lambda x: E(lambda w: f(x, w))), (lambda x: E(lambda w: g(x, w)))
    average(by, P, inner_f, c, (a, inner_g), (b, h), at)


def average_jointly(
    by: Proof,
    P: Function,
    E: Function,
    f: Function,
    c: Value,
    first: Multiple,
    second: Multiple = (0, ZERO),
    steps: PairSteps = nothing,
) -> None:
    """`average`, for a function of both outcomes. The second term depends on x alone."""
    have_all_pairs(by, _pointwise(f, c, *first, *second), steps)
    by.use(joint_means_keep_bounds, P, E, f, c, *first, *second)
