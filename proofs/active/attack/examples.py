"""Small pools, states and schedules, for the proofs' examples and the tests of their laws."""

from fractions import Fraction
from functools import cache
from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.kernel import Int, Smt
from learnlaws.proofs.tactics.twins import Twin
from learnlaws.spec import generators
from learnlaws.spec.active.pool import read_state
from learnlaws.spec.logic import Value, divide


@cache
def grid(size: int) -> tuple[Fraction, ...]:
    """An even pool that includes both ends of [0, 1]."""
    return tuple(Fraction(rank, max(size - 1, 1)) for rank in range(size))


def laid_out(written: str) -> dict[str, Any]:
    """A state, with the ranks of its labelled points."""
    ranks = tuple(rank for rank, symbol in enumerate(written) if symbol != "?")
    return {"state": read_state(written), "ranks": ranks}


def guarded(
    example: dict[str, Any], twin: Twin, changes: dict[str, Any] | None = None, **options: Any
) -> Smt:
    """A proof whose hypotheses hold at `example`, and whose twin fails there after the changes."""
    return Smt(twin.at(**example | (changes or {})), example=example, **options)


Case = dict[str, Any]

NOISE = st.sampled_from([Fraction(1, 4), Fraction(2, 5)])
NEIGHBOURS = st.integers(1, 4)


def falling(step: Value) -> Value:
    """A schedule under which even the first step can go either way."""
    return divide(1, step + 1, 0)


@st.composite
def situations(draw: st.DrawFn, largest: int = 10) -> Case:
    state = read_state(draw(generators.states(min_size=1, max_size=largest)))
    return {
        "pool": draw(generators.pools(min_size=len(state), max_size=len(state))),
        "state": state,
    }


QUARTER = Fraction(1, 4)


def squared(n: Int) -> Value:
    return n * n


def harmonic(i: Int) -> Value:
    return divide(1, i, 0)
