"""A counterexample about a pool, replayed through the spec one query at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Claim
from learnlaws.spec.active import open_points
from learnlaws.spec.active.pool import UNLABELLED, read_state, written
from learnlaws.spec.active.sampling import Query, states_along


class Step(NamedTuple):
    """A query, and the pool's state and open ranks after it."""

    query: Query
    state: str
    open: tuple[int, ...]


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


def besides_the_run(witness: Mapping[str, Any]) -> dict[str, Any]:
    """The values that the steps do not show."""
    shown = ("m", "trace", "state", "written", "open_counts")
    values = {**witness["instance"], **witness["computed"]}
    return {name: value for name, value in values.items() if name not in shown}
