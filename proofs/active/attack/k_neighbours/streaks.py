"""How one query changes the open points of Definition 8.1, for every k.

This repairs Proposition 8.1. The adversary's *streak* is the number of 1s in a row that it has
laid beside the leftmost open point. A streak of k′ would seal that point, so it stays shorter.
"""

from functools import partial

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.states.counts import openness
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Ints,
    Proof,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.counting import sum_rises_locally
from learnlaws.spec.active.attack import is_leftmost_open
from learnlaws.spec.active.pool import (
    are_ones,
    is_open_for,
    is_unlabelled,
    labelling,
    majority,
    open_count_for,
    read_state,
)
from learnlaws.spec.logic import Value, all_of, any_of, between, choose, exists, implies, length


def has_ones_beside(state: Ints, rank: Int, size: Int) -> Value:
    return any_of(are_ones(state, rank - size, size), are_ones(state, rank + 1, size))


def is_behind(state: Ints, k: Int, streak: Int, rank: Int) -> Value:
    return all_of(is_leftmost_open(state, rank, k), has_ones_beside(state, rank, streak))


def has_streak(state: Ints, k: Int, streak: Int) -> Value:
    behind = partial(is_behind, state, k, streak)
    under_way = all_of(between(1, streak, majority(k) - 1), exists(0, length(state), behind))
    return any_of(streak == 0, under_way)


@claim(
    "active/prop-8.1/opens-beside",
    "A query opens no point but its two neighbours.",
    evidence=[Smt(without("no_neighbour"))],
)
def only_neighbours_open(state: Ints, k: Int, rank: Int, answer: Int, other: Int) -> Statement:
    return given(
        unlabelled=is_unlabelled(state, rank),
        a_label=between(0, answer, 1),
        no_neighbour=abs(other - rank) != 1,
        now_open=is_open_for(labelling(state, rank, answer), other, k),
    ).then(is_open_for(state, other, k))


def only_neighbours_rise(by: Proof, state: Ints, k: Int, rank: Int, answer: Int) -> None:
    before, after = openness(state, k), openness(labelling(state, rank, answer), k)
    size = length(state)
    with by.have_all(0, size, lambda i: implies(abs(i - rank) > 1, after(i) <= before(i))) as other:
        by.use(only_neighbours_open, state, k, rank, answer, other)
    by.use(sum_rises_locally, 0, size, before, after, rank)


@claim(
    "active/prop-8.1/repaired/rise",
    "A query adds at most two open points, and none if it takes an open point.",
    evidence=[Smt(changing(most=1), unfoldings=0)],
)
def open_points_rise_only_elsewhere(
    state: Ints, k: Int, rank: Int, answer: Int, *, most: int = 2
) -> Theorem:
    change = open_count_for(labelling(state, rank, answer), k) - open_count_for(state, k)
    by = yield given(unlabelled=is_unlabelled(state, rank), a_label=between(0, answer, 1)).then(
        change <= choose(is_open_for(state, rank, k), 0, most)
    )
    only_neighbours_rise(by, state, k, rank, answer)


@claim(
    "active/prop-8.1/streak-moves",
    "If a 1 at an open point opens a neighbour, the streak behind that neighbour is longer by one.",
    evidence=[
        guarded(
            {"state": read_state("0??"), "k": 3, "rank": 1, "answer": 1, "streak": 0, "other": 2},
            without("newly_open"),
            {"k": 1},
        )
    ],
)
def the_streak_moves_on(
    state: Ints, k: Int, rank: Int, answer: Int, streak: Int, other: Int
) -> Statement:
    after = labelling(state, rank, answer)
    return given(
        a_one=answer == 1,
        neighbours=k >= 1,
        taken=is_open_for(state, rank, k),
        a_streak=all_of(streak >= 0, has_ones_beside(state, rank, streak)),
        a_neighbour=abs(other - rank) == 1,
        newly_open=openness(after, k)(other) > openness(state, k)(other),
    ).then(all_of(streak + 1 < majority(k), has_ones_beside(after, other, streak + 1)))


@claim(
    "active/prop-8.1/repaired/fall",
    "A 1 at the leftmost open point lowers the number of open points, or else lengthens a streak "
    "that stays below k′.",
    evidence=[
        guarded(
            {"state": read_state("01???"), "k": 3, "rank": 2, "answer": 1, "streak": 1},
            without("a_streak"),
            {"state": read_state("00???")},
            unfoldings=0,
        )
    ],
)
def a_chosen_one_closes_or_extends(
    state: Ints, k: Int, rank: Int, answer: Int, streak: Int
) -> Theorem:
    after = labelling(state, rank, answer)
    by = yield given(
        a_one=answer == 1,
        neighbours=k >= 1,
        chosen=is_leftmost_open(state, rank, k),
        a_streak=has_streak(state, k, streak),
    ).then(
        any_of(
            open_count_for(after, k) < open_count_for(state, k), has_streak(after, k, streak + 1)
        )
    )

    by.have(all_of(streak >= 0, has_ones_beside(state, rank, streak)))
    for other in (rank - 1, rank + 1):
        newly_open = openness(after, k)(other) > openness(state, k)(other)
        with by.have_if(newly_open, has_streak(after, k, streak + 1)):
            with by.have_all(0, other, lambda earlier: openness(after, k)(earlier) == 0) as earlier:
                by.use(only_neighbours_open, other=earlier)
            by.have(is_leftmost_open(after, other, k))
            by.apply(the_streak_moves_on, other=other)
            by.exhibit(0, length(after), partial(is_behind, after, k, streak + 1), other)
    only_neighbours_rise(by, state, k, rank, answer)


repaired_ideal_steps = Claim(
    "active/prop-8.1/repaired",
    "While some point is open, only a random step adds open points, and at most two. "
    "And a chosen 1 removes one, or lengthens a streak that never reaches k′.",
    parts=[open_points_rise_only_elsewhere, a_chosen_one_closes_or_extends],
)
