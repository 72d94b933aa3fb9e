"""Furthest-first sampling shrinks the gaps: while some point is far, it fills an empty cell.

Cut [0, 1] into cells narrower than the reach. A point that is out of reach of every labelled point
lies in a cell with none, and there are only so many cells.
"""

from functools import partial

from learnlaws.proofs.kernel import (
    Int,
    Ints,
    IntSeries,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.counting import sum_falls_with_a_term
from learnlaws.proofs.lemmas.sums import sum_is_monotone, sum_is_non_negative, sum_of_a_constant
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import distance, is_clearer_than, is_further, is_furthest
from learnlaws.spec.active.layout import has_far_point, is_far
from learnlaws.spec.active.pool import is_labelled, is_unlabelled, labelling
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    entry,
    exists,
    floor,
    for_all,
    implies,
    in_range,
    indicator,
    length,
    negate,
    total,
)


def are_cells(pool: Reals, cell: IntSeries, cells: Int, reach: Real) -> Value:
    """Whether `cell` puts the pool's ranks into so many cells, each narrower than the reach."""

    def placed(rank: Int) -> Value:
        def close(other: Int) -> Value:
            return implies(cell(other) == cell(rank), distance(pool, rank, other) < reach)

        return all_of(in_range(cell(rank), 0, cells), for_all(0, length(pool), close))

    return all_of(reach > 0, cells >= 0, for_all(0, length(pool), placed))


def emptiness(state: Ints, cell: IntSeries) -> Function:
    def is_empty(which: Int) -> Value:
        held = exists(0, length(state), lambda r: all_of(is_labelled(state, r), cell(r) == which))
        return choose(held, 0, 1)

    return is_empty


def empty_cells(state: Ints, cell: IntSeries, cells: Int) -> Value:
    return total(0, cells, emptiness(state, cell))


def even_cells(pool: Reals, parts: Int) -> Function:
    return lambda rank: floor(entry(pool, rank) * parts)


@claim(
    "active/alg-2/cells",
    "C + 1 cells, each narrower than 1/C, hold any pool.",
    evidence=[Smt(without("a_pool"))],
)
def even_cells_hold_a_pool(pool: Reals, parts: Int) -> Theorem:
    by = yield given(a_pool=is_pool(pool), some=parts >= 1).then(
        are_cells(pool, even_cells(pool, parts), parts + 1, divide(1, parts))
    )

    cell, size = even_cells(pool, parts), length(pool)

    def close(rank: Int) -> Function:
        return lambda other: implies(
            cell(other) == cell(rank), distance(pool, rank, other) < divide(1, parts)
        )

    def placed(rank: Int) -> Value:
        return all_of(in_range(cell(rank), 0, parts + 1), for_all(0, size, close(rank)))

    by.have(divide(1, parts) > 0, since=[parts >= 1])
    with by.have_all(0, size, placed) as rank:
        x = entry(pool, rank)
        by.have(between(0, x * parts, parts), since=[between(0, x, 1), parts >= 1])
        with by.have_all(0, size, close(rank)) as other:
            scaled = [(cell(r), entry(pool, r) * parts) for r in (rank, other)]
            rounded = [all_of(whole <= exact, exact < whole + 1) for whole, exact in scaled]
            by.have(by.goal, since=[*rounded, parts >= 1])


@claim(
    "active/alg-2/empty-cells",
    "The empty cells number between none and all.",
    evidence=[Smt(without("a_count"), unfoldings=0)],
)
def empty_cells_are_few(state: Ints, cell: IntSeries, cells: Int) -> Theorem:
    by = yield given(a_count=cells >= 0).then(between(0, empty_cells(state, cell, cells), cells))

    by.use(sum_is_non_negative, 0, cells, emptiness(state, cell))
    by.use(sum_is_monotone, 0, cells, emptiness(state, cell), lambda _: 1)
    by.use(sum_of_a_constant, 0, cells, lambda _: 1, 1)


@claim(
    "active/alg-2/far-beats-near",
    "A far point is further than any point that is not far.",
    evidence=[Smt(without("far"))],
)
def a_far_point_beats_a_near_one(
    pool: Reals, state: Ints, reach: Real, far: Int, rank: Int, near: Int
) -> Statement:
    return given(
        far=is_far(pool, state, far, reach),
        near=all_of(is_labelled(state, near), distance(pool, rank, near) < reach),
    ).then(is_clearer_than(pool, state, far, rank, near))


@claim(
    "active/alg-2/furthest-is-far",
    "If some point is out of reach of every labelled point, so is the furthest point.",
    evidence=[Smt(without("furthest"))],
)
def the_furthest_point_is_far(pool: Reals, state: Ints, reach: Real, rank: Int) -> Theorem:
    by = yield given(
        furthest=is_furthest(pool, state, rank),
        some_far=all_of(reach > 0, has_far_point(pool, state, reach)),
    ).then(is_far(pool, state, rank, reach))

    far = by.obtain(0, length(state), lambda other: is_far(pool, state, other, reach))
    by.have(is_unlabelled(state, far))

    def is_beaten_by(other: Int) -> Value:
        return all_of(is_unlabelled(state, other), is_further(pool, state, other, rank))

    by.take(0, length(state), lambda other: negate(is_beaten_by(other)), far)
    by.have(negate(is_further(pool, state, far, rank)))

    def keeps_away(near: Int) -> Value:
        return implies(is_labelled(state, near), distance(pool, rank, near) >= reach)

    with by.have_all(0, length(state), keeps_away) as near:
        nearer = partial(is_clearer_than, pool, state, far, rank)
        by.take(0, length(state), lambda other: negate(nearer(other)), near)
        by.use(a_far_point_beats_a_near_one, far=far, near=near)


@claim(
    "active/alg-2/fills-a-cell",
    "No query makes a point far or empties a cell, and a query of a far point fills a cell.",
    evidence=[Smt(without("in_cells"), unfoldings=0, effort=5)],
)
def a_far_query_fills_a_cell(
    pool: Reals, state: Ints, cell: IntSeries, cells: Int, reach: Real, rank: Int, answer: Int
) -> Theorem:
    after, filled = labelling(state, rank, answer), indicator(is_far(pool, state, rank, reach))
    by = yield given(
        in_cells=all_of(are_cells(pool, cell, cells, reach), length(pool) == length(state)),
        a_query=all_of(is_unlabelled(state, rank), between(0, answer, 1)),
    ).then(
        all_of(
            implies(has_far_point(pool, after, reach), has_far_point(pool, state, reach)),
            empty_cells(after, cell, cells) <= empty_cells(state, cell, cells) - filled,
        )
    )

    was, now = emptiness(state, cell), emptiness(after, cell)
    by.have(for_all(0, cells, lambda which: now(which) <= was(which)))
    by.have(all_of(in_range(cell(rank), 0, cells), now(cell(rank)) == 0))
    by.have(implies(is_far(pool, state, rank, reach), was(cell(rank)) == 1))
    by.use(sum_falls_with_a_term, 0, cells, was, now, cell(rank))
