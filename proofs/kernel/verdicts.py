"""The verdicts, and how strong each is."""

from collections.abc import Iterable
from enum import Enum
from typing import NoReturn


class Verdict(Enum):
    """What the evidence shows about a claim. Compare it with `is`: it has no truth value."""

    PROVED = "proved"
    REDUCED = "reduced"
    CHECKED = "checked"
    SUPPORTED = "supported"
    REFUTED = "refuted"
    OPEN = "open"
    DEFINED = "defined"
    INFORMAL = "informal"

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a verdict is neither true nor false: compare it, as in `is {self!r}`")

    def __repr__(self) -> str:
        return f"Verdict.{self.name}"

    def __str__(self) -> str:
        return self.value

    @property
    def in_favour(self) -> bool:
        return strength(self) > 0


_WEAKEST_FIRST = (Verdict.OPEN, Verdict.SUPPORTED, Verdict.CHECKED, Verdict.REDUCED, Verdict.PROVED)


def strength(verdict: Verdict) -> int:
    """The place on the scale from `open` to `proved`. A verdict off the scale lends no support."""
    return _WEAKEST_FIRST.index(verdict) if verdict in _WEAKEST_FIRST else 0


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    return _WEAKEST_FIRST[min(map(strength, verdicts))]


def strongest(verdicts: Iterable[Verdict]) -> Verdict:
    return _WEAKEST_FIRST[max(map(strength, verdicts), default=0)]
