"""A state is *tidy* if no point is far and at most q + 2 are open. A run ends untidy only with a
chance that falls geometrically in n and in q, and a tidy state misses little."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.active.attack.one_neighbour.borders import (
    borders_cover_a_gap_each,
    the_largest_gap_is_short,
    widest,
)
from learnlaws.proofs.active.attack.one_neighbour.clearance import crampedness, most_ones_are_clear
from learnlaws.proofs.active.attack.one_neighbour.potentials import (
    CHOSEN,
    crowding,
    crowding_contracts,
    excess,
    is_sparse,
    next_crowding,
    open_points_drift,
    work_left,
)
from learnlaws.proofs.active.attack.states import counts
from learnlaws.proofs.active.attack.states.cells import (
    a_far_query_fills_a_cell,
    empty_cells_are_few,
    even_cells,
    even_cells_hold_a_pool,
    the_furthest_point_is_far,
)
from learnlaws.proofs.active.attack.states.decomposition import allowances, zeros_cover_little
from learnlaws.proofs.active.attack.states.listing import (
    labelled_points_increase,
    the_training_set_is_listed,
)
from learnlaws.proofs.active.attack.states.partition import two_groups_cover_everything
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.active.attack.steps.uniform_pools import the_overshoot_is_a_share
from learnlaws.proofs.active.open_points import openness
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Theorem, claim, given, without
from learnlaws.proofs.lemmas.powers import doublings_multiply, powers_grow
from learnlaws.proofs.lemmas.sums import equal_terms_give_equal_sums, sum_is_non_negative
from learnlaws.spec.active.areas import is_pool, predicts
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.layout import (
    labelled_ranks,
    labels_at,
    lists_the_labelled,
    points_at,
    total_overshoot,
)
from learnlaws.spec.active.misses import Miss, missed
from learnlaws.spec.active.pool import is_state, labelling, open_count, open_count_for, read_state
from learnlaws.spec.active.run_means import can_run
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    choose,
    divide,
    implies,
    indicator,
    length,
    negate,
    power,
)


def unfinished(pool: Reals, state: Ints, parts: Int) -> Value:
    """2^(O + 2·empty cells) while some point is far, and from then on 0."""
    return choose(is_sparse(pool, state, parts), power(2, work_left(pool, state, parts)), 0)


def untidiness(pool: Reals, state: Ints, parts: Int, q: Int) -> Value:
    """At least 2^q in an untidy state."""
    return crowding(state) + power(2, q) * unfinished(pool, state, parts)


@claim(
    "active/prop-5.9/contraction",
    "Let V be 2^(O − 2) − 1 or 0, whichever is more, plus 2^(q + O + 2·empty cells) while some "
    "point is far. A chosen step never raises V, and a chosen 1 at least halves it. A random step "
    "takes it to at most 4V + 3.",
    evidence=[
        guarded(CHOSEN | {"parts": 4, "q": 0}, without("a_query"), {"rank": 0}, unfoldings=2)
    ],
)
def untidiness_contracts(
    pool: Reals, state: Ints, random: Int, rank: Int, answer: Int, parts: Int, q: Int
) -> Theorem:
    after = labelling(state, rank, answer)
    now, then = (untidiness(pool, each, parts, q) for each in (state, after))
    by = yield given(
        a_state=all_of(is_pool(pool), length(pool) == length(state), is_state(state)),
        a_query=is_query(pool, state, 1, random, rank, answer),
        sizes=all_of(parts >= 1, q >= 0),
    ).then(then <= next_crowding(now, random, answer))

    cell, reach = even_cells(pool, parts), divide(1, parts)
    before, left = (work_left(pool, each, parts) for each in (state, after))
    by.use(open_points_drift)
    by.use(the_furthest_point_is_far, reach=reach)
    by.use(even_cells_hold_a_pool)
    by.use(a_far_query_fills_a_cell, cell=cell, cells=parts + 1, reach=reach)
    by.use(empty_cells_are_few, after, cell, parts + 1)
    falls = all_of(left >= 0, left <= before + choose(random == 1, 2, -answer))
    by.have(implies(is_sparse(pool, after, parts), all_of(is_sparse(pool, state, parts), falls)))
    for rise in (-1, 0, 2):
        by.use(powers_grow, 2, left, before + rise)
    by.use(empty_cells_are_few, state, cell, parts + 1)
    by.use(powers_grow, 2, 0, before)
    by.use(powers_grow, 2, 0, q)
    was, still = (unfinished(pool, each, parts) for each in (state, after))
    shrinks = still <= choose(random == 1, 4 * was, choose(answer == 1, divide(was, 2), was))
    opaque = [was, still, crowding(state), crowding(after)]
    by.conclude(shrinks, by.use(crowding_contracts), power(2, q) >= 1, opaque=opaque)


def if_tidy(
    miss: Int, level: Real, pool: Reals, n: Int, threshold: Real, parts: Int, q: Int
) -> Value:
    """The most that a tidy state of n labelled points misses."""
    reach = divide(1, parts)
    zeros = 3 * allowances(pool, n, threshold) + 4 * reach * (q + 4)
    return choose(
        miss == Miss.UNCLEAR_AREA,
        zeros + n * level + crampedness(pool, level),
        indicator(4 * widest(pool, reach, threshold) * (q + 2) > level),
    )


def are_free(level: Real, threshold: Real, parts: Int, q: Int) -> Value:
    """The ranges of the level, and of the bound's free parameters t, C and q."""
    return all_of(level >= 0, threshold >= 0, parts >= 1, q >= 0)


FREE = {"miss": Miss.UNCLEAR_AREA, "level": 0, "threshold": Fraction(1, 2), "parts": 1, "q": 0}


@claim(
    "active/prop-5.9/tidy",
    "In any state, each miss is at most what it can be in a tidy state, plus V/2^q.",
    reading="A tidy state has at most q + 2 open points, and none 1/C from every label. There "
    "neither the largest gap nor the coverage beside open points is over 4(q + 2)·(t + W + 2/C).",
    evidence=[
        guarded(
            FREE | {"pool": grid(2), "state": read_state("0?")},
            without("free"),
            {"level": -1000},
            unfoldings=0,
        )
    ],
)
def tidy_states_miss_little(
    miss: Int, level: Real, pool: Reals, state: Ints, threshold: Real, parts: Int, q: Int
) -> Theorem:
    n, potential = labelled_count(state), untidiness(pool, state, parts, q)
    base, value = (
        if_tidy(miss, level, pool, n, threshold, parts, q),
        missed(miss, level, pool, state),
    )
    by = yield given(
        free=are_free(level, threshold, parts, q), a_state=all_of(can_run(pool, state, 0), n >= 1)
    ).then(value <= base + divide(1, power(2, q)) * potential)

    ranks, reach, opened = labelled_ranks(state), divide(1, parts), open_count(state)
    points, labels = points_at(pool, ranks), labels_at(state, ranks)
    sparse, doubled = is_sparse(pool, state, parts), power(2, q)
    untidy = any_of(sparse, opened > q + 2)
    by.have(length(ranks) == n)
    by.apply(two_groups_cover_everything, points, 1, *(predicts(labels, 1, y) for y in (0, 1)))
    by.use(the_training_set_is_listed)
    by.use(labelled_points_increase, ranks=ranks)
    by.have(all_of(lists_the_labelled(state, ranks), is_pool(points)))
    by.use(
        equal_terms_give_equal_sums, 0, length(state), openness(state), counts.openness(state, 1)
    )
    by.use(sum_is_non_negative, 0, length(state), openness(state))
    by.have(all_of(open_count_for(state, 1) == opened, opened >= 0))

    by.use(empty_cells_are_few, state, even_cells(pool, parts), parts + 1)
    for low, high in ((0, work_left(pool, state, parts)), (0, q), (0, excess(state))):
        by.use(powers_grow, 2, low, high)
    by.use(powers_grow, 2, q + 1, excess(state))
    by.use(doublings_multiply, q, 1)
    left, crowded = unfinished(pool, state, parts), crowding(state)
    large = [left >= indicator(sparse), crowded >= choose(opened > q + 2, doubled, 0), doubled >= 1]
    scaled = divide(1, doubled) * potential
    by.have(scaled >= indicator(untidy), since=large, opaque=[left, crowded])

    by.use(the_overshoot_is_a_share)
    by.apply(most_ones_are_clear, ranks=ranks, margin=level)
    over, wide = total_overshoot(pool, threshold), widest(pool, reach, threshold)
    by.have(reach > 0, since=[parts >= 1])
    facts = ["free", over >= 0, crampedness(pool, level) >= 0, n >= 1, reach > 0]
    by.have(base >= 0, since=facts, opaque=[reach, crampedness(pool, level)])
    with by.have_if(negate(untidy), value <= base):
        by.apply(the_largest_gap_is_short, ranks=ranks, reach=reach)
        by.apply(borders_cover_a_gap_each, ranks=ranks, reach=reach)
        by.apply(zeros_cover_little, ranks=ranks, k=1, reach=reach)
        few = open_count_for(state, 1)
        more = all_of(
            wide <= 4 * wide * (q + 2),
            4 * wide * few <= 4 * wide * (q + 2),
            4 * reach * (1 + 1 + few) <= 4 * reach * (q + 4),
        )
        by.have(more, since=[few <= q + 2, q >= 0, wide >= 0, reach > 0], opaque=[wide, reach])
