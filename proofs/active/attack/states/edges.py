"""A step in the proof of Theorem 5.12 that miscounts the sets on the edges of intervals."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from learnlaws.proofs.kernel import Enumeration, Statement, Witness, claim, given
from learnlaws.spec.active.pool import (
    is_interior,
    is_labelled,
    majority,
    open_count_for,
    read_state,
)


def states_of_zeros(largest: int) -> Iterator[dict[str, Any]]:
    """No label makes more sets vote 0 than 0 does, and 7 sets take k + 6 labelled points."""
    for m in range(1, largest + 1):
        for symbols in product("0?", repeat=m):
            yield from (
                {"state": "".join(symbols), "k": k} for k in range(1, symbols.count("0") - 5)
            )


@claim(
    "active/thm-5.12/six-sets",
    "With at most 6 open points, at most 6 sets of k consecutive labelled points both vote 0 and "
    "hold a point that is not interior.",
    reading="A step in the proof of Theorem 5.12, for every state: random steps can reach any.",
    evidence=[
        Witness(state="?000?000?000?", k=3),
        Enumeration(states_of_zeros, over="pools of up to {} points", up_to=10),
    ],
    finding="false",
    repairs=["active/thm-5.12/decomposition"],
)
def few_sets_lie_on_the_edges(state: str, k: int) -> Statement:
    labels = read_state(state)
    ranks = [rank for rank in range(len(labels)) if is_labelled(labels, rank)]
    sets = [
        window
        for window in (ranks[start : start + k] for start in range(len(ranks) - k + 1))
        if sum(labels[rank] for rank in window) < majority(k)
        and not all(is_interior(labels, rank) for rank in window)
    ]
    opened = open_count_for(labels, k)
    return given(few_open=opened <= 6).then(len(sets) <= 6, open_points=opened, sets=sets)
