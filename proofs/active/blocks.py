"""Blocks for arguments about limits and means: `with show_limit(by, f, 0) as margin: ...`.

Like `by.have_all`, each proves its goal when the `with` ends, by the steps inside.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.lemmas.means import Multiple, PairSteps, joint_means_keep_bounds
from learnlaws.proofs.lemmas.tails import Tail, near, nothing
from learnlaws.proofs.tactics.proof import Block
from learnlaws.proofs.textbook.expectation import (
    bounded_convergence,
    converges_at,
    is_below,
    is_share,
    means_keep_bounds,
)
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    for_all,
    for_all_reals,
    implies,
    indicator,
    maximum,
    negate,
)


@contextmanager
def show_for_positive(by: Proof, body: Function) -> Iterator[Value]:
    with by.have_all_reals(lambda r: implies(r > 0, body(r))) as r, by.have_if(r > 0, body(r)):
        yield r


@contextmanager
def show_for_pairs(by: Proof, body: Function) -> Iterator[tuple[Value, Value]]:
    """Prove `body(k)(n)` for all k and n from 1 up."""
    with (
        by.have_all(1, None, lambda k: for_all(1, None, body(k))) as k,
        by.have_all(1, None, body(k)) as n,
    ):
        yield k, n


@contextmanager
def show_eventually(by: Proof, holds: Function, tails: Sequence[Tail] = ()) -> Iterator[Value]:
    """Prove `eventually(holds)`, at an n where all of the tails hold."""
    start = reduce(maximum, (each.start for each in tails), 1)
    with by.have_all(start, None, holds) as n:
        for each in tails:
            by.take(each.start, None, each.holds, n)
        yield n

    def fails_from(start: Value) -> Value:
        return negate(for_all(start, None, holds))

    with by.have_if(for_all(1, None, fails_from), False):
        by.take(1, None, fails_from, start)


def show_limit(by: Proof, f: Function, limit: Value) -> Block:
    """Prove `tends_to(f, limit)`. The block shows f eventually `near` it, for a positive margin."""
    return show_for_positive(by, lambda margin: eventually(near(f, limit, margin)))


def show_divergence(by: Proof, f: Function) -> Block:
    """Prove `tends_to_infinity(f)`. The block shows f eventually above a level."""
    return by.have_all_reals(lambda level: eventually(lambda n: f(n) > level))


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

    def bounded(x: Value) -> Function:
        return lambda w: is_below(f(x, w), c, a, g(x, w), b, h(x))

    with (
        by.have_all_reals(lambda x: for_all_reals(bounded(x))) as x,
        by.have_all_reals(bounded(x)) as w,
    ):
        yield x, w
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
