"""Steps that the consistency proofs share. They only combine the kernel's rules."""

from collections.abc import Iterator
from contextlib import contextmanager

from learnlaws.proofs.active.consistency.vocabulary import Distribution
from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.lemmas.limits import (
    counting,
    identity,
    limit_is_linear,
    reciprocal_vanishes,
    vanishes_in_two_stages,
)
from learnlaws.proofs.lemmas.tails import show_for_pairs
from learnlaws.spec.logic import Function, Value, all_of, between, for_all_reals, implies

EFFORT = 0.1
"""Every step here is small. A low limit keeps the checks that must fail short."""


def take_positive(by: Proof, body: Function, r: Value) -> None:
    by.take_real(lambda r: implies(r > 0, body(r)), r)


def obtain_positive(by: Proof, body: Function) -> Value:
    return by.obtain_real(lambda r: all_of(r > 0, body(r)))


def exhibit_positive(by: Proof, body: Function, r: Value) -> None:
    """Prove `for_some_positive(body)`, from `body(r)`."""
    by.exhibit_real(lambda r: all_of(r > 0, body(r)), r)


def take_query(by: Proof, body: Function, n: Value, x: Value) -> None:
    by.take(1, None, lambda n: for_all_reals(lambda x: body(n, x)), n)
    by.take_real(lambda x: body(n, x), x)


@contextmanager
def show_each_query(by: Proof, body: Function) -> Iterator[tuple[Value, Value]]:
    """Prove `for_each_query(body)`."""
    with (
        by.have_all(1, None, lambda n: for_all_reals(lambda x: body(n, x))) as n,
        by.have_all_reals(lambda x: body(n, x)) as x,
    ):
        yield n, x


def widen(by: Proof, dist: Distribution, x: Value, y: Value, r: Value, larger: Value) -> None:
    """A ball lies within a larger one."""
    inside = implies(dist.ball(x, r)(y) == 1, dist.ball(x, larger)(y) == 1)
    by.have(inside, since=[between(0, r, larger)], opaque=[r, larger])


def have_reciprocals(by: Proof, c: Value) -> None:
    """c/k → 0."""
    counting(by)
    by.use(reciprocal_vanishes, c, identity)


def combine_limits(
    by: Proof, h: Function, c: Value, first: tuple[Value, ...], second: tuple[Value, ...] = ()
) -> Value:
    """The limit of h = c + a·f + b·g, from the triples (a, f, its limit) and (b, g, its limit)."""
    (a, f, of_f), (b, g, of_g) = first, second or (0, *first[1:])
    by.have_all(1, None, lambda n: h(n) == c + a * f(n) + b * g(n))
    by.use(limit_is_linear, h, c, a, f, of_f, b, g, of_g)
    return c + a * of_f + b * of_g


@contextmanager
def show_vanishing(
    by: Proof, f: Function, a: Function, b: Function
) -> Iterator[tuple[Value, Value]]:
    """Prove f → 0 from b → 0 and each a(k, ·) → 0. The block bounds f(n) by a(k, n) + b(k)."""
    with show_for_pairs(by, lambda k: lambda n: between(0, f(n), a(k, n) + b(k))) as (k, n):
        yield k, n
    by.use(vanishes_in_two_stages, f, a, b)
