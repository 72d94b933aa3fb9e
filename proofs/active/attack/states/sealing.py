"""A gap with no open point is sealed by k′ ones on each side, and they win every vote in it."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import grid, guarded, laid_out
from learnlaws.proofs.active.attack.states.listing import labelled_points_increase, ranks_run_on
from learnlaws.proofs.active.attack.states.partition import is_in_reach_of
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.counting import sum_counts_a_run
from learnlaws.spec.active.areas import is_pool, votes_one, window_count
from learnlaws.spec.active.layout import labels_at, lists_the_labelled, points_at
from learnlaws.spec.active.pool import (
    are_ones,
    is_labelled,
    is_open_for,
    is_state,
    is_unlabelled,
    majority,
)
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    between,
    entry,
    for_all,
    in_range,
    length,
    maximum,
    minimum,
    negate,
)


@claim(
    "active/def-8.1/ones-win",
    "A window that holds k′ of a run of 1s among the labels predicts 1.",
    evidence=[Smt(without("enough"), unfoldings=0)],
)
def enough_ones_win(labels: Ints, k: Int, window: Int, first: Int, stop: Int) -> Theorem:
    by = yield given(
        no_negative_label=for_all(0, length(labels), lambda i: entry(labels, i) >= 0),
        a_run=for_all(first, stop, lambda i: entry(labels, i, 0) == 1),
        enough=minimum(stop, window + k) - maximum(first, window) >= majority(k),
    ).then(votes_one(labels, window, k))

    by.use(
        sum_counts_a_run, 0, k, lambda i: entry(labels, window + i), first - window, stop - window
    )


def is_sealed(state: Ints, rank: Int, k: Int) -> Value:
    return all_of(is_unlabelled(state, rank), negate(is_open_for(state, rank, k)))


def ones_follow_in_order(by: Proof, state: Ints, ranks: Ints, k: Int, end: Int, side: int) -> None:
    """The point number `end` starts a run of k′ ones towards `side`, so the labels hold one too."""
    seal, labels = majority(k), labels_at(state, ranks)
    first = end if side > 0 else end - seal + 1
    low = entry(ranks, end) + first - end
    by.have(are_ones(state, low, seal))
    by.have(for_all(low, low + seal, lambda rank: is_labelled(state, rank)))
    with by.have_all(first, first + seal, lambda index: entry(labels, index) == 1) as index:
        by.use(ranks_run_on, state, ranks, low, low + seal, end, index)


@claim(
    "active/def-8.1/sealed-window",
    "A window predicts 1 if just outside it lies an unlabelled point that is not open.",
    evidence=[
        guarded(
            laid_out("?1100") | {"k": 3, "window": 0},
            without("sealed"),
            {"window": 1},
            unfoldings=0,
            effort=5,
        )
    ],
)
def a_window_beside_a_seal_predicts_one(state: Ints, ranks: Ints, k: Int, window: Int) -> Theorem:
    before, beyond = entry(ranks, window, 0) - 1, entry(ranks, window + k - 1, 0) + 1
    by = yield given(
        a_state=is_state(state),
        listed=lists_the_labelled(state, ranks),
        a_window=all_of(k >= 1, between(0, window, length(ranks) - k)),
        sealed=any_of(is_sealed(state, before, k), is_sealed(state, beyond, k)),
    ).then(votes_one(labels_at(state, ranks), window, k))

    labels, seal = labels_at(state, ranks), majority(k)
    by.have(for_all(0, length(labels), lambda i: entry(labels, i) >= 0))
    for end, side, first in ((window, +1, window), (window + k - 1, -1, window + k - seal)):
        with by.case(is_sealed(state, entry(ranks, end) - side, k)):
            ones_follow_in_order(by, state, ranks, k, end, side)
            by.use(enough_ones_win, labels, first=first, stop=first + seal)


SEALED = dict(laid_out("11?11"), pool=grid(5), k=3, gap=2, x=Fraction(1, 2), window=0)


@claim(
    "active/closed-gap-predicts-1",
    "Between two consecutive intervals with no open point between them, k-NN predicts 1.",
    reading="For every k, every state, and every window that is nearest at the test point.",
    evidence=[guarded(SEALED, without("closed"), laid_out("01?00"), unfoldings=0)],
)
def a_closed_gap_predicts_one(
    pool: Reals, state: Ints, ranks: Ints, k: Int, gap: Int, x: Real, window: Int
) -> Theorem:
    points, left, right = points_at(pool, ranks), entry(ranks, gap - 1), entry(ranks, gap)
    by = yield given(
        a_pool=all_of(is_pool(pool), length(pool) == length(state)),
        a_state=is_state(state),
        listed=lists_the_labelled(state, ranks),
        a_gap=all_of(in_range(gap, 1, length(ranks)), left + 1 < right),
        closed=for_all(left + 1, right, lambda rank: negate(is_open_for(state, rank, k))),
        in_the_gap=all_of(entry(points, gap - 1) < x, x < entry(points, gap)),
        a_window=all_of(k >= 1, in_range(window, 0, window_count(points, k))),
        nearest=is_in_reach_of(points, window, k, x),
    ).then(votes_one(labels_at(state, ranks), window, k))

    labels, seal = labels_at(state, ranks), majority(k)
    by.use(labelled_points_increase)
    by.have(is_pool(points_at(pool, ranks)))
    by.have(between(window, gap, window + k))
    by.have(for_all(0, length(labels), lambda i: entry(labels, i) >= 0))
    for end, side in ((gap - 1, -1), (gap, +1)):
        by.have(is_sealed(state, entry(ranks, end) - side, k))
        ones_follow_in_order(by, state, ranks, k, end, side)
    by.use(enough_ones_win, labels, first=gap - seal, stop=gap + seal)
