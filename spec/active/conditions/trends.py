"""Condition 2 for any pairwise weight, item by item, as n grows.

No finite table proves a limit. An item is "supported" if its quantity moves the right way over the
sizes tried, "doubtful" if it does not, and "unresolved" if the support or a float is too coarse to
tell.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeAlias

from learnlaws.spec.active.conditions.locality import Window
from learnlaws.spec.active.conditions.placements import read_support
from learnlaws.spec.active.conditions.weights import Pairwise, read_pairwise
from learnlaws.spec.active.inputs import listed
from learnlaws.spec.arguments import InputError, integer, shown
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.metrics import Point, read_point
from learnlaws.spec.schedules import Probabilities, ScheduleLike, sum_diverges

Outcome: TypeAlias = Literal["supported", "doubtful", "unresolved"]

LARGEST_SIZE = 10**6
QUERIES = 5
FACTOR = 1.5
"""The change, from the first size to the last, that counts as a rise or a fall."""

FAINT = Fraction(1, 10**30)
"""Beyond a weight as small as this, a 0 may be a float's underflow."""


@dataclass(frozen=True)
class Trend:
    """An item's `outcome`, with the `values` of its `quantity` at each size at one query `x`.

    That is the first query at which the item is in doubt, if there is one.
    """

    outcome: Outcome
    quantity: str
    values: tuple[float, ...]
    x: Point

    def __str__(self) -> str:
        values, x = (", ".join(f"{float(v):.3g}" for v in row) for row in (self.values, self.x))
        return f"{self.outcome}: {self.quantity} is {values} at x = {x}"


def locality_trends(
    w: Pairwise,
    *,
    p: ScheduleLike,
    support: Iterable[Any],
    sizes: Sequence[int] = (100, 1_000, 10_000),
    queries: Iterable[Any] | None = None,
) -> dict[str, Trend]:
    """Items "2", "2 repaired", "3" and "4" of Condition 2, with P_X uniform on `support`.

    Item 1 holds of `from_pairwise(w)` by its form. By default, five points are queries.
    """
    w, points, ns = read_pairwise(w), read_support(support), _read_sizes(sizes)
    xs = _read_queries(queries, points)
    sums = list(accumulate(map(Probabilities(p).approximate, range(1, ns[-1] + 1))))
    windows = {x: [Window.of(w, n, x, points) for n in ns] for x in xs}

    def trend(quantity: str, of: Callable[[Window, int], Any], holds: _Test) -> Trend:
        rows = {x: tuple(map(float, map(of, row, ns))) for x, row in windows.items()}
        x = min(rows, key=lambda x: holds(rows[x]))
        return Trend("supported" if holds(rows[x]) else "doubtful", quantity, rows[x], x)

    growth = trend("s_n·E w", lambda window, n: sums[n - 1] * float(window.mean_weight), _rises)
    trends = {
        "2": trend("diam supp", lambda window, _: window.diameter, _falls),
        "2 repaired": trend("diam (supp ∪ {x})", lambda at, _: at.diameter_with_query, _falls),
        "3": trend("max w", lambda window, _: window.largest_weight, _levels_off),
        "4": growth,
    }

    def lower(item: str, outcome: Outcome) -> None:
        if trends[item].outcome == "supported":
            trends[item] = replace(trends[item], outcome=outcome)

    # A bounded w has a bounded sum if s_n is bounded, however slowly it gets there.
    if trends["3"].outcome == "supported" and sum_diverges(p).outcome == "no":
        lower("4", "doubtful")
    # A window of one point has stopped shrinking only because the support has run out of points.
    if any(len(row[-1].members) == 1 for row in windows.values()):
        lower("4", "unresolved")
    if any(_fades_out(window) for row in windows.values() for window in row):
        lower("2", "unresolved")
        lower("2 repaired", "unresolved")
    return trends


def _fades_out(window: Window) -> bool:
    """Whether the window may end only because its weights, such as a Gaussian's, underflow."""
    weights = (weight for _, weight in window.members if not isinstance(weight, Enclosure))
    return len(window.members) < window.support_size and min(weights, default=1) < FAINT


_Test = Callable[[Sequence[float]], bool]


def _rises(values: Sequence[float]) -> bool:
    return values[-1] > FACTOR * values[0] and values[-1] > max(values[:-1])


def _falls(values: Sequence[float]) -> bool:
    return values[-1] == 0 or (FACTOR * values[-1] < values[0] and values[-1] < min(values[:-1]))


def _levels_off(values: Sequence[float]) -> bool:
    return values[-1] <= FACTOR * values[0]


def _read_queries(queries: Iterable[Any] | None, points: Sequence[Point]) -> list[Point]:
    spread = sorted({(2 * j + 1) * len(points) // (2 * QUERIES) for j in range(QUERIES)})
    given = [points[j] for j in spread] if queries is None else listed("queries", queries)
    if not (xs := [read_point("queries", x, len(points[0])) for x in given]):
        raise InputError("queries is empty")
    return xs


def _read_sizes(sizes: Sequence[int]) -> list[int]:
    ns = [integer("sizes", n, at_least=1, at_most=LARGEST_SIZE) for n in listed("sizes", sizes)]
    if len(ns) < 2 or any(a >= b for a, b in pairwise(ns)):
        raise InputError(f"sizes must be two or more rising numbers, not {shown(sizes)}")
    return ns
