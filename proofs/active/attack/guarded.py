"""Proofs whose example and false twin are given, since a search for them is slow."""

from fractions import Fraction
from functools import cache
from typing import Any

from learnlaws.proofs.kernel import Smt
from learnlaws.proofs.kernel.twins import Twin
from learnlaws.spec.active.pool import read_state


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
