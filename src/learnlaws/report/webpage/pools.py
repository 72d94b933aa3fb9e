"""A counterexample about a pool, replayed through the spec one query at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Claim
from learnlaws.spec.active import open_points
from learnlaws.spec.active.pool import UNLABELLED, read_state, written
from learnlaws.spec.active.sampling import Query, states_along

DRAWN = (
    "m",
    "trace",
    "state",
    "written",
    "open_counts",
    "sets",
    "index",
    "start",
    "change",
    "ideal_change",
)
"""The values of a witness that its figure shows."""


class Step(NamedTuple):
    """A query, and the pool's state and open ranks after it."""

    query: Query
    state: str
    open: tuple[int, ...]


class PoolFigure(NamedTuple):
    """The ranks that break the claim, in the last row, are `marked`."""

    steps: list[Step]
    caption: str
    marked: list[int]


def pool_figure(claim: Claim, witness: Mapping[str, Any]) -> PoolFigure | None:
    if not (steps := pool_steps(claim, witness)):
        return None
    return PoolFigure(steps, *_what_breaks(steps, witness["instance"] | witness["computed"]))


def _what_breaks(steps: list[Step], values: Mapping[str, Any]) -> tuple[str, list[int]]:
    """A caption, and the ranks that it is about in the last row."""
    query, state, opened = steps[-1]
    match values:
        case {"change": change, "ideal_change": ideal}:
            last = f"The last query, a {'random' if query.random else 'chosen'} {query.label},"
            change, ideal = (f"{each:+}".replace("+0", "0") for each in (change, ideal))
            caption = f"changes the number of open points by {change}, where U′ allows {ideal}."
            return f"{last} {caption}".replace("-", "−"), [query.rank]
        case {"start": start, "open_counts": _}:
            cycle = [step.query for step in steps[start:]]
            second = [place for place, each in enumerate(cycle) if each.random][1:2]
            ones = sum(each.label for each in cycle[: min(second, default=len(cycle)) + 1])
            caption = f"The cycle after query {start} reaches {len(opened)} open points, though"
            return f"{caption} {ones} of its labels were 1 by its second random step.", [query.rank]
        case {"sets": sets, "k": k}:
            caption = f"{len(sets)} sets of {k} vote 0 and hold a point that is not interior, with"
            return f"{caption} {len(opened)} points open. The last set is marked.", sets[-1]
        case {"index": index, "coverage": area, "largest_gap": gap}:
            rank = [rank for rank, label in enumerate(state) if label != "?"][index]
            return f"The point at rank {rank} covers {area}, and the largest gap is {gap}.", [rank]
        case {"rank": rank} if state[rank] == "0" and not {rank - 1, rank + 1} & {*opened}:
            where = "at the pool's end, so not interior, and " * (rank in (0, len(state) - 1))
            return f"The 0 at rank {rank} is {where}beside no open point.", [rank]
    return "The claim fails in the last row.", [values.get("rank", query.rank)]


def pool_steps(claim: Claim, witness: Mapping[str, Any]) -> list[Step]:
    """A witness's run or, if it is a state, random steps that reach it. Others have no steps."""
    is_about_pools = is_ours(claim) and claim.id.startswith("active/")
    instance = witness["instance"] if is_about_pools else {}
    if "trace" in instance and "m" in instance:
        size, trace = instance["m"], [Query(*query) for query in instance["trace"]]
    elif (state := instance.get("state")) is not None:
        state = read_state(state) if isinstance(state, str) else state
        labelled = [(rank, label) for rank, label in enumerate(state) if label != UNLABELLED]
        size, trace = len(state), [Query(1, rank, label) for rank, label in labelled]
    else:
        return []
    _, *states = map(written, states_along(size, trace))
    k = instance.get("k", 1)
    return [Step(q, state, open_points(state, k)) for q, state in zip(trace, states, strict=True)]


def besides_the_figure(witness: Mapping[str, Any]) -> dict[str, Any]:
    """The witness, without the values that its figure shows."""
    return {
        key: {name: value for name, value in witness[key].items() if name not in DRAWN}
        for key in ("instance", "computed")
    }
