"""The dependency graph, laid out in columns: what is used stands to the left of its user."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Judgement

BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 230, 24, 290, 32


@dataclass(frozen=True)
class Graph:
    """The top left corner of each claim's box, and each edge from the used claim to its user."""

    places: dict[str, tuple[int, int]]
    edges: list[tuple[str, str]]

    @property
    def size(self) -> tuple[int, int]:
        xs, ys = zip(*self.places.values(), strict=True)
        return max(xs) + BOX_WIDTH + 2, max(ys) + BOX_HEIGHT + 2

    def curve(self, edge: tuple[str, str]) -> str:
        (x1, y1), (x2, y2) = (self.places[id] for id in edge)
        x1, y1, y2 = x1 + BOX_WIDTH, y1 + BOX_HEIGHT // 2, y2 + BOX_HEIGHT // 2
        return f"M{x1} {y1}C{x1 + 40} {y1} {x2 - 40} {y2} {x2} {y2}"


def overview(audit: Audit, shown: Sequence[str]) -> Graph:
    """The graph on the shown claims, with an edge wherever a chain of the others joins two."""
    reached: dict[str, set[str]] = {}

    def nearest(judgement: Judgement) -> set[str]:
        if (id := judgement.claim.id) not in reached:
            each = (
                {used.claim.id} if used.claim.id in shown else nearest(used)
                for used in judgement.uses
            )
            reached[id] = set().union(*each)
        return reached[id]

    edges = [(used, id) for id in shown for used in sorted(nearest(audit.judgements[id]))]
    return _laid_out([id for id in shown if any(id in edge for edge in edges)], edges)


def _laid_out(ids: Sequence[str], edges: list[tuple[str, str]]) -> Graph:
    uses = {id: [used for used, user in edges if user == id] for id in ids}
    places: dict[str, tuple[int, int]] = {}
    for column in range(len(ids)):
        ready = [id for id in ids if id not in places and all(used in places for used in uses[id])]
        wanted = {id: fmean([places[used][1] for used in uses[id]] or [0]) for id in ready}
        y = 1 - ROW
        for id in sorted(ready, key=wanted.__getitem__):
            y = max(y + ROW, round(wanted[id]))
            places[id] = 1 + column * COLUMN, y
    return Graph(places, edges)
