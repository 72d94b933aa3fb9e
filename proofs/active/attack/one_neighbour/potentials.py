"""Two potentials of a state, and what one query does to each.

`crowding` is positive when over two points are open, and chosen steps shrink it geometrically.
`lateness` is positive while some point is far from every label, and chosen steps leave its mean as
it is, although it counts the steps. Only a random step can raise either mean.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.active.attack.states.cells import (
    a_far_query_fills_a_cell,
    empty_cells,
    empty_cells_are_few,
    even_cells,
    even_cells_hold_a_pool,
    the_furthest_point_is_far,
)
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.active.open_points import (
    open_points_change_by_at_most_the_ideal_step,
    openness,
)
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Real,
    Reals,
    Smt,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.sums import (
    sum_bounds_each_term,
    sum_changes_locally,
    sum_is_non_negative,
)
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import has_open_point, is_furthest
from learnlaws.spec.active.layout import has_far_point
from learnlaws.spec.active.pool import (
    is_open_for,
    is_state,
    is_unlabelled,
    labelling,
    open_count,
    read_state,
)
from learnlaws.spec.logic import (
    Value,
    all_of,
    between,
    choose,
    divide,
    implies,
    length,
    maximum,
    power,
)

CHOSEN = {"pool": grid(5), "state": read_state("1????"), "random": 0, "rank": 4, "answer": 0}


@claim(
    "active/lemma-5.8/drift",
    "A random query opens at most two points. A chosen 1 closes one if any is open. Otherwise the "
    "chosen point is the furthest, and only a 0 there opens any.",
    evidence=[Smt(without("a_query"), unfoldings=0)],
)
def open_points_drift(pool: Reals, state: Ints, random: Int, rank: Int, answer: Int) -> Theorem:
    before, after = open_count(state), open_count(labelling(state, rank, answer))
    if_chosen = choose(before == 0, 2 - 2 * answer, -answer)
    by = yield given(
        a_state=is_state(state), a_query=is_query(pool, state, 1, random, rank, answer)
    ).then(
        all_of(
            is_unlabelled(state, rank),
            before >= 0,
            between(0, after, before + choose(random == 1, 2, if_chosen)),
            implies(all_of(random == 0, before == 0), is_furthest(pool, state, rank)),
        )
    )

    size, was, now = length(state), openness(state), openness(labelling(state, rank, answer))
    by.have(is_unlabelled(state, rank))
    by.have_all(0, size, lambda other: implies(abs(other - rank) > 1, was(other) == now(other)))
    with by.have_if(has_open_point(state), before >= 1):
        opened = by.obtain(0, size, lambda other: is_open_for(state, other, 1))
        by.use(sum_bounds_each_term, 0, size, was, opened)
    for each in (was, now):
        by.apply(sum_is_non_negative, 0, size, each)
    by.use(sum_changes_locally, 0, size, was, now, rank)
    by.use(open_points_change_by_at_most_the_ideal_step)


def excess(state: Ints) -> Value:
    return maximum(open_count(state) - 2, 0)


def crowding(state: Ints) -> Value:
    """2^(O − 2) − 1, and 0 for up to two open points."""
    return power(2, excess(state)) - 1


def next_crowding(now: Value, random: Value, answer: Value) -> Value:
    return choose(random == 1, 4 * now + 3, choose(answer == 1, divide(now, 2), now))


@claim(
    "active/lemma-5.8/contraction",
    "G = 2^(O − 2) − 1, or 0 if that is more, never rises on a chosen step and at least halves on "
    "a chosen 1. A random step takes it to at most 4G + 3.",
    evidence=[
        guarded(
            CHOSEN, without("a_query"), {"state": read_state("?0????"), "rank": 4}, unfoldings=2
        )
    ],
)
def crowding_contracts(pool: Reals, state: Ints, random: Int, rank: Int, answer: Int) -> Theorem:
    by = yield given(
        a_state=is_state(state), a_query=is_query(pool, state, 1, random, rank, answer)
    ).then(
        crowding(labelling(state, rank, answer)) <= next_crowding(crowding(state), random, answer)
    )

    before, after = excess(state), excess(labelling(state, rank, answer))
    by.use(open_points_drift)
    for rise in (-1, 0, 2):
        by.use(powers_grow, 2, after, before + rise)
    by.use(powers_grow, 2, before, before)


def is_sparse(pool: Reals, state: Ints, parts: Int) -> Value:
    """Whether some point of the pool is at least 1/parts from every labelled one."""
    return has_far_point(pool, state, divide(1, parts))


def work_left(pool: Reals, state: Ints, parts: Int) -> Value:
    """O + 2·(empty cells). While some point is far, only a random step raises it."""
    return open_count(state) + 2 * empty_cells(state, even_cells(pool, parts), parts + 1)


def lateness(pool: Reals, state: Ints, step: Int, eta: Real, parts: Int) -> Value:
    """η·step + O + 2·(empty cells) while some point is far, and from then on 0."""
    return choose(is_sparse(pool, state, parts), eta * step + work_left(pool, state, parts), 0)


def lateness_rise(far: Value, eta: Real, random: Value, answer: Value, most: int = 3) -> Value:
    return choose(random == 1, most, choose(far, eta - answer, 0))


@claim(
    "active/prop-5.9/drift",
    "While some point is far, η·step + O + 2·(empty cells) rises by at most η − Y on a chosen "
    "step, which is 0 on average, and by at most 3 on a random one.",
    evidence=[
        guarded(
            CHOSEN | {"random": 1, "rank": 2, "step": 1, "eta": Fraction(1, 4), "parts": 4},
            changing(most=0),
            unfoldings=0,
        )
    ],
)
def lateness_drifts(
    pool: Reals,
    state: Ints,
    random: Int,
    rank: Int,
    answer: Int,
    step: Int,
    eta: Real,
    parts: Int,
    *,
    most: int = 3,
) -> Theorem:
    rise = lateness_rise(is_sparse(pool, state, parts), eta, random, answer, most)
    by = yield given(
        a_pool=all_of(is_pool(pool), length(pool) == length(state)),
        a_state=is_state(state),
        a_query=is_query(pool, state, 1, random, rank, answer),
        signs=all_of(step >= 0, between(0, eta, 1), parts >= 1),
    ).then(
        lateness(pool, labelling(state, rank, answer), step + 1, eta, parts)
        <= lateness(pool, state, step, eta, parts) + rise
    )

    cell, reach = even_cells(pool, parts), divide(1, parts)
    by.use(open_points_drift)
    by.use(the_furthest_point_is_far, reach=reach)
    by.use(even_cells_hold_a_pool)
    by.use(a_far_query_fills_a_cell, cell=cell, cells=parts + 1, reach=reach)
    by.use(empty_cells_are_few, labelling(state, rank, answer), cell, parts + 1)
    clock = all_of(eta * step >= 0, eta * (step + 1) == eta * step + eta)
    by.have(clock, since=[eta >= 0, step >= 0])
