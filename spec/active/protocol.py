"""The one form of a base strategy, and the edge at which callers' functions are brought to it.

A strategy sees the labelled points in the order of their queries, their labels, and one candidate
or more. It returns the index of a candidate.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from learnlaws.spec.active.pool import UNLABELLED, written
from learnlaws.spec.arguments import InputError, integer, shown
from learnlaws.spec.callables import parameters, takes
from learnlaws.spec.learners.metrics import Point

Points: TypeAlias = Sequence[Point]
Strategy: TypeAlias = Callable[[Points, Sequence[Any], Points], int]

Synthesiser: TypeAlias = Callable[[Points, Sequence[int], Point], Any]
"""From the labelled points, their labels and a spare draw from P_X, to any point of the support."""


def lined_up(points: Any, labels: Any, candidates: Any) -> tuple[list[Any], list[int], list[int]]:
    """The pool that they make on the line, its state, and each rank's index as a candidate.

    That index is negative for a labelled point.
    """
    line = [x for (x,) in (*points, *candidates)]
    state = [*labels, *[UNLABELLED] * len(candidates)]
    order = sorted(range(len(line)), key=line.__getitem__)
    return [line[i] for i in order], [state[i] for i in order], [i - len(points) for i in order]


@dataclass(frozen=True)
class ByState:
    """As a strategy, a function from the sorted pool and its state, such as "?0??1", to a rank.

    The function gets its pool in the `form` given.
    """

    function: Callable[[Any, str], Any]
    form: Callable[[list[Any]], Any] = tuple

    def __post_init__(self) -> None:
        if not takes(self.function, 2):
            wrong = shown(self.function)
            raise InputError(f"strategy must be a function of pool and state, not {wrong}")

    def __call__(self, points: Any, labels: Any, candidates: Any) -> int:
        pool, state, indices = lined_up(points, labels, candidates)
        rank = integer("strategy's rank", self.function(self.form(pool), written(state)))
        if rank >= len(pool) or indices[rank] < 0:
            raise InputError(f"strategy must choose an unlabelled rank, not {shown(rank)}")
        return indices[rank]


def read_strategy(strategy: Any) -> Callable[[Any, Any, Any], int]:
    """The strategy, with each of its answers checked."""
    require_three_arguments(strategy)
    return lambda points, labels, candidates: integer(
        "strategy's choice", strategy(points, labels, candidates), at_most=len(candidates) - 1
    )


def read_synthesiser(strategy: Any) -> Any:
    """A base strategy returns an index, and the index 0 would pass for the point 0."""
    require_three_arguments(strategy)
    if parameters(strategy)[2:3] == ["candidates"]:
        raise InputError("strategy chooses among candidates: pass among(strategy) to synthesise")
    return strategy


def require_line(dimension: int) -> None:
    if dimension != 1:
        raise InputError(f"the adversary needs points on a line, not in {dimension} dimensions")


def require_three_arguments(strategy: Any) -> None:
    if not callable(strategy):
        raise InputError(f"strategy must be a function, not {shown(strategy)}")
    if not takes(strategy, 3):
        raise InputError(
            "strategy must be a function of three arguments, such as adversary() and not adversary"
        )
