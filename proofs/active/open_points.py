"""How one query changes the open points, and where the 0s end up."""

from collections.abc import Iterator
from itertools import product

from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Ints,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_changes_locally, sum_of_a_constant
from learnlaws.spec.active.pool import (
    UNLABELLED,
    is_interior,
    is_open,
    is_open_for,
    is_state,
    is_unlabelled,
    label,
    labelling,
    open_count,
    read_state,
    written,
)
from learnlaws.spec.active.sampling import may_query
from learnlaws.spec.active.traces import ideal_change
from learnlaws.spec.logic import (
    Function,
    Value,
    any_of,
    between,
    choose,
    for_all,
    implies,
    in_range,
    indicator,
    length,
)


@claim(
    "active/prop-5.4",
    "While some point is open, a step changes the number of open points by at most U′: "
    "+2 for a random 0, −1 for a chosen 1, and 0 otherwise.",
    reading="For every pool, every state and every query that Algorithm 1 can make from it.",
    evidence=[Smt(without("some_point_is_open"))],
)
def open_points_change_by_at_most_the_ideal_step(
    pool: Reals, state: Ints, random: Int, rank: Int, answer: Int
) -> Theorem:
    change = open_count(labelling(state, rank, answer)) - open_count(state)
    by = yield given(
        a_state=is_state(state),
        a_coin=between(0, random, 1),
        a_label=between(0, answer, 1),
        the_query=may_query(pool, state, random, rank),
        some_point_is_open=open_count(state) != 0,
    ).then(change <= ideal_change(random, answer))

    size = length(state)
    before, after = openness(state), openness(labelling(state, rank, answer))

    # The count is not 0, so some point is open, and a chosen query is of an open point.
    by.use(sum_of_a_constant, 0, size, before, 0)
    some = by.obtain(0, size, lambda other: is_open(state, other))
    by.exhibit(0, size, lambda other: is_open_for(state, other, k=1), some)
    by.have(choose(random == 1, is_unlabelled(state, rank), is_open(state, rank)))

    # Only the queried point and its two neighbours change their status.
    by.have(for_all(0, size, lambda i: implies(abs(i - rank) > 1, before(i) == after(i))))
    by.use(sum_changes_locally, 0, size, before, after, rank)


def openness(state: Ints) -> Function:
    return lambda rank: indicator(is_open(state, rank))


def is_enclosed(state: Ints, rank: Int) -> Value:
    return any_of(is_interior(state, rank), is_open(state, rank - 1), is_open(state, rank + 1))


def points_in_small_states(largest: int) -> Iterator[dict[str, object]]:
    for size in range(1, largest + 1):
        for state, rank in product(product((UNLABELLED, 0, 1), repeat=size), range(size)):
            yield {"state": state, "rank": rank}


@claim(
    "active/zeros-enclosed",
    "Every point labelled 0 is interior or next to an open point.",
    reading="Section 5.2 says so of every state, and random steps can reach any state. "
    "The pool's first and last points have one neighbour, so they are never interior.",
    evidence=[
        Witness(state=read_state("01?"), rank=0),
        Enumeration(points_in_small_states, over="pools of up to {} points", up_to=3),
    ],
    finding="false",
    repairs=["active/zeros-enclosed/repaired"],
)
def every_zero_is_enclosed(state: Ints, rank: Int) -> Statement:
    return given(a_state=is_state(state), a_zero=label(state, rank) == 0).then(
        is_enclosed(state, rank), written=written(state)
    )


@claim(
    "active/zeros-enclosed/repaired",
    "Every point labelled 0, the pool's two ends aside, is interior or next to an open point.",
    evidence=[Smt(without("not_an_end"))],
)
def every_inner_zero_is_enclosed(state: Ints, rank: Int) -> Statement:
    return given(
        a_state=is_state(state),
        a_zero=label(state, rank) == 0,
        not_an_end=in_range(rank, 1, length(state) - 1),
    ).then(is_enclosed(state, rank))
