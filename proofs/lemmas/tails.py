"""The moves of an ε-N argument, as steps of a proof. Each `show_` is a block, for `with`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.tactics.proof import Block
from learnlaws.spec.limits import eventually
from learnlaws.spec.logic import Function, Value, for_all, implies, maximum, negate


class Tail(NamedTuple):
    """That `holds(n)` is known for every n from `start` on."""

    start: Value
    holds: Function


def tail(by: Proof, holds: Function) -> Tail:
    """From `eventually(holds)`."""
    return Tail(by.obtain(1, None, lambda start: for_all(start, None, holds)), holds)


def tail_within(by: Proof, f: Function, limit: Value, margin: Value) -> Tail:
    """From `tends_to(f, limit)`, for a positive margin."""
    by.take_real(_for_each_margin(f, limit), margin)
    return tail(by, near(f, limit, margin))


def tail_above(by: Proof, f: Function, level: Value) -> Tail:
    """From `tends_to_infinity(f)`."""
    by.take_real(lambda level: eventually(lambda n: f(n) > level), level)
    return tail(by, lambda n: f(n) > level)


def far_out(by: Proof, tails: Sequence[Tail]) -> Value:
    """One n at which all of the tails hold."""
    n = _latest(tails)
    for each in tails:
        by.take(each.start, None, each.holds, n)
    return n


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
    start = _latest(tails)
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


def have_eventually(by: Proof, holds: Function, tails: Sequence[Tail]) -> None:
    with show_eventually(by, holds, tails):
        pass


def near(f: Function, limit: Value, margin: Value) -> Function:
    return lambda n: abs(f(n) - limit) < margin


def _for_each_margin(f: Function, limit: Value) -> Function:
    return lambda margin: implies(margin > 0, eventually(near(f, limit, margin)))


def _latest(tails: Sequence[Tail]) -> Value:
    return reduce(maximum, (each.start for each in tails), 1)


def nothing(by: Proof, *at: Value) -> None:
    """The steps of a goal that needs none."""
