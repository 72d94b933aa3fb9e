"""The moves of an ε-N argument, as steps of a proof. They only combine the kernel's rules."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from learnlaws.proofs.kernel import Proof
from learnlaws.spec.limits import eventually
from learnlaws.spec.logic import Function, Value, for_all, implies, maximum, negate

Steps = Callable[[Proof, Value], None]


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


def have_eventually(
    by: Proof, holds: Function, tails: Sequence[Tail], steps: Steps | None = None
) -> None:
    """Prove `eventually(holds)`, by `steps(by, n)` at an n where all of the tails hold."""
    start = _latest(tails)

    def at(by: Proof, n: Value) -> None:
        for each in tails:
            by.take(each.start, None, each.holds, n)
        if steps is not None:
            steps(by, n)

    def fails_from(start: Value) -> Value:
        return negate(for_all(start, None, holds))

    by.have_all(start, None, holds, at)
    by.have_if(for_all(1, None, fails_from), False, lambda by: by.take(1, None, fails_from, start))


def have_limit(by: Proof, f: Function, limit: Value, steps: Steps) -> None:
    """Prove `tends_to(f, limit)`, where `steps(by, margin)` shows f eventually `near` it."""

    def at(by: Proof, margin: Value) -> None:
        goal = eventually(near(f, limit, margin))
        by.have_if(margin > 0, goal, lambda by: steps(by, margin))

    by.have_all_reals(_for_each_margin(f, limit), at)


def have_divergence(by: Proof, f: Function, steps: Steps) -> None:
    """Prove `tends_to_infinity(f)`, where `steps(by, level)` shows f eventually above it."""
    by.have_all_reals(lambda level: eventually(lambda n: f(n) > level), steps)


def near(f: Function, limit: Value, margin: Value) -> Function:
    return lambda n: abs(f(n) - limit) < margin


def _for_each_margin(f: Function, limit: Value) -> Function:
    return lambda margin: implies(margin > 0, eventually(near(f, limit, margin)))


def _latest(tails: Sequence[Tail]) -> Value:
    return reduce(maximum, (each.start for each in tails), 1)


def nothing(by: Proof, *at: Value) -> None:
    """The steps of a goal that needs none."""
