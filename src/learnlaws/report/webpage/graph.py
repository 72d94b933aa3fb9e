"""Dependency graphs with a row for each claim, so that no label is ever covered or cut.

A claim stands above all that it uses. From its dot a line runs down a lane of its own, and a branch
leaves that line at the row of each claim that it uses.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import is_ours

ROW, LANE, BEND = 28, 13, 6


@dataclass(frozen=True)
class Graph:
    """What each claim `uses`, and the lane of its dot, both from the top row down."""

    uses: Mapping[str, Sequence[str]]
    lanes: Mapping[str, int]

    @property
    def size(self) -> tuple[int, int]:
        return (max(self.lanes.values()) + 1) * LANE + BEND, len(self.lanes) * ROW

    def dot(self, id: str) -> tuple[int, int]:
        return self.lanes[id] * LANE + LANE // 2, list(self.lanes).index(id) * ROW + ROW // 2

    def lines(self, id: str) -> str:
        """The SVG path from a claim to all that it uses."""
        (x, y), ends = self.dot(id), sorted(map(self.dot, self.uses[id]), key=lambda end: end[1])
        branches = (f"M{x} {low - BEND}q0 {BEND} {BEND} {BEND}H{right}" for right, low in ends)
        return f"M{x} {y}V{ends[-1][1] - BEND}{''.join(branches)}" if ends else ""


def overview(audit: Audit, main: Sequence[str]) -> Graph:
    """The main claims and their repairs, down to the textbook results."""
    roots = _with_repairs(audit, main)
    return _graph(
        audit, roots, lambda id: id in roots or audit.judgements[id].claim.kind == "textbook"
    )


def step_by_step(audit: Audit, main: Sequence[str]) -> dict[str, Graph]:
    """A graph for each main claim or repair that rests on more than our general lemmas."""

    def is_shown(id: str) -> bool:
        return not (id.startswith("lemmas/") and is_ours(audit.judgements[id].claim))

    graphs = {id: _graph(audit, [id], is_shown) for id in _with_repairs(audit, main)}
    return {id: graph for id, graph in graphs.items() if graph.uses}


def _with_repairs(audit: Audit, ids: Sequence[str]) -> list[str]:
    each = (each for id in ids for each in (id, *audit.judgements[id].claim.repairs))
    return list(dict.fromkeys(each))


def _graph(audit: Audit, roots: Sequence[str], is_shown: Callable[[str], bool]) -> Graph:
    """The roots that use a shown claim, and those that they reach. Other claims become lines."""

    @cache
    def nearest(id: str) -> list[str]:
        used = (each.claim.id for each in audit.judgements[id].uses)
        found = (near for each in used for near in ([each] if is_shown(each) else nearest(each)))
        return list(dict.fromkeys(found))

    uses: dict[str, list[str]] = {}
    pending = [root for root in roots if nearest(root)]
    while pending:
        if (id := pending.pop(0)) not in uses:
            uses[id] = nearest(id)
            pending += uses[id]
    order = _users_first(uses)
    return Graph({id: uses[id] for id in order}, _lanes(order, uses))


def _users_first(uses: Mapping[str, Sequence[str]]) -> list[str]:
    """Depth first, so that a claim's steps follow it, and small steps before large ones."""

    @cache
    def below(id: str) -> frozenset[str]:
        return frozenset(uses[id]).union(*map(below, uses[id]))

    waiting = Counter(used for each in uses.values() for used in each)
    order, ready = [], [id for id in reversed(list(uses)) if not waiting[id]]
    while ready:
        order.append(id := ready.pop())
        waiting.subtract(uses[id])
        freed = [used for used in reversed(uses[id]) if not waiting[used]]
        ready += sorted(freed, key=lambda used: -len(below(used)))
    return order


def _lanes(order: Sequence[str], uses: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Each claim takes the first free lane to the right of its users."""
    lanes: dict[str, int] = {}
    last_rows: dict[int, int] = {}
    for row, id in enumerate(order):
        first = max((lanes[user] + 1 for user in lanes if id in uses[user]), default=0)
        lanes[id] = next(lane for lane in count(first) if last_rows.get(lane, -1) < row)
        last_rows[lanes[id]] = max(map(order.index, uses[id]), default=row)
    return lanes
