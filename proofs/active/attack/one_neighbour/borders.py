"""What bounds the largest gap, and the coverage beside open points, in any state.

No probability enters yet, and nothing depends on how the state was reached.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from learnlaws.proofs.active.attack.examples import guarded, laid_out
from learnlaws.proofs.active.attack.states.decomposition import (
    allowances,
    each_open_point_borders_two_windows,
    have_short_gaps,
    open_sides,
)
from learnlaws.proofs.active.attack.states.flagged_area import (
    covers_extras,
    flagged_windows_cover_little,
)
from learnlaws.proofs.active.attack.states.gaps import COVERED, gaps_are_short, is_covered
from learnlaws.proofs.active.attack.states.listing import labelled_points_increase
from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Ints,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.counting import largest_term_is_bounded
from learnlaws.proofs.lemmas.sums import sum_is_monotone, sum_is_non_negative, sum_splits
from learnlaws.spec.active.areas import area_where, covered, share, window_count
from learnlaws.spec.active.gaps import spacing
from learnlaws.spec.active.layout import (
    is_in_place,
    labelled_ranks,
    lists_the_labelled,
    overshoot,
    points_at,
    rank_of,
    total_overshoot,
)
from learnlaws.spec.active.measures import borders_open, flagged, gap_before, largest_gap
from learnlaws.spec.active.pool import UNLABELLED, intervals, open_count_for, read_state, written
from learnlaws.spec.logic import Value, all_of, between, entry, implies, length


def is_dense(pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real) -> given:
    return given(
        covered=is_covered(pool, state, reach),
        listed=lists_the_labelled(state, ranks),
        some_label=length(ranks) >= 1,
        a_threshold=threshold >= 0,
    )


def widest(pool: Reals, reach: Real, threshold: Real) -> Value:
    return threshold + total_overshoot(pool, threshold) + 2 * reach


DENSE = COVERED | laid_out("1?1")


@claim(
    "active/prop-5.9/each-gap",
    "If every pool point is within r of a labelled one, no gap is over t + W + 2r, nor is either "
    "end of [0, 1] further than that from a labelled point.",
    evidence=[
        guarded(DENSE | {"index": 1}, without("covered"), {"reach": Fraction(1, 8)}, unfoldings=0)
    ],
)
def each_gap_is_short(
    pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real, index: Int
) -> Theorem:
    points, most = points_at(pool, ranks), widest(pool, reach, threshold)
    by = yield is_dense(pool, state, ranks, reach, threshold).then(
        all_of(most >= 0, implies(between(0, index, length(ranks)), spacing(points, index) <= most))
    )

    over, gaps = overshoot(pool, threshold), length(pool) + 1
    start, end = rank_of(state, ranks, index - 1), rank_of(state, ranks, index)
    by.use(gaps_are_short)
    by.use(sum_splits, 0, end + 1, gaps, over)
    for low, high in ((0, gaps), (0, start + 1), (end + 1, gaps)):
        by.apply(sum_is_non_negative, low, high, over)
    for each in (index - 1, index):
        by.take(0, length(ranks), partial(is_in_place, state, ranks), each)


@claim(
    "active/prop-5.9/any-state",
    "If every pool point is within r of a labelled one, the largest gap is at most t + W + 2r.",
    evidence=[guarded(DENSE, without("covered"), {"reach": Fraction(1, 8)}, unfoldings=0)],
)
def the_largest_gap_is_short(
    pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real
) -> Theorem:
    points, most = points_at(pool, ranks), widest(pool, reach, threshold)
    by = yield is_dense(pool, state, ranks, reach, threshold).then(
        between(0, largest_gap(points), most)
    )

    with by.have_all(1, length(ranks), lambda index: gap_before(points)(index) <= most) as index:
        by.use(each_gap_is_short, index=index)
    by.use(each_gap_is_short, index=0)
    by.use(largest_term_is_bounded, 1, length(ranks), gap_before(points), most)


@claim(
    "active/cor-5.10/a-gap-each",
    "If every pool point is within r of a labelled one, the labelled points beside open points "
    "cover at most 4·O·(t + W + 2r).",
    evidence=[
        guarded(
            COVERED | laid_out("0?0"),
            without("covered"),
            {"reach": Fraction(-1, 2)},
            unfoldings=0,
        )
    ],
)
def borders_cover_a_gap_each(
    pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real
) -> Theorem:
    points, flag = points_at(pool, ranks), flagged(borders_open, state, ranks)
    most = widest(pool, reach, threshold)
    by = yield is_dense(pool, state, ranks, reach, threshold).then(
        area_where(points, 1, flag) <= 4 * most * open_count_for(state, 1)
    )

    each, sides = share(points, 1, flag), open_sides(state, ranks, 1, most)
    with by.have_all(0, window_count(points, 1), lambda j: each(j) <= sides(j)) as j:
        for index in (j, j + 1):
            by.use(each_gap_is_short, index=index)
    by.use(each_gap_is_short, index=0)
    by.use(sum_is_monotone, 0, window_count(points, 1), each, sides)
    by.use(each_open_point_borders_two_windows, k=1, reach=most)


@claim(
    "active/cor-5.10/any-state",
    "If every pool point is within r of a labelled one, the labelled points beside open points "
    "cover at most 3·((n + 1)t + W) + 4r·(2 + O).",
    evidence=[Smt(without("covered"), unfoldings=0)],
)
def borders_cover_little(
    pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real
) -> Theorem:
    area = area_where(points_at(pool, ranks), 1, flagged(borders_open, state, ranks))
    by_open_points = 4 * reach * (2 + open_count_for(state, 1))
    by = yield is_dense(pool, state, ranks, reach, threshold).then(
        area <= 3 * allowances(pool, length(ranks), threshold) + by_open_points
    )

    terms = points, _, extra, _ = have_short_gaps(by, pool, state, ranks, reach, threshold)
    flag, penalty = flagged(borders_open, state, ranks), open_sides(state, ranks, 1, reach)
    by.have_all(0, window_count(points, 1), covers_extras(penalty, flag, extra, 1))
    by.use(labelled_points_increase)
    by.use(each_open_point_borders_two_windows, k=1)
    by.use(flagged_windows_cover_little, *terms, 1, flag, penalty)


def points_on_the_left(largest: int) -> Iterator[dict[str, object]]:
    for size in range(1, largest + 1):
        pool = tuple(Fraction(rank, 10) for rank in range(size))
        for state, index in product(product((UNLABELLED, 0, 1), repeat=size), range(size)):
            yield {"pool": pool, "state": state, "index": index}


@claim(
    "active/cor-5.10/within-a-gap",
    "A labelled point beside an open point covers no more than the largest gap between intervals.",
    reading="The proof of Corollary 5.10 takes this step, but the first and last labelled points "
    "also cover the ends of [0, 1], which lie between no two intervals.",
    evidence=[
        Witness(pool=(0, Fraction(1, 10), Fraction(1, 5)), state=read_state("0?0"), index=1),
        Enumeration(points_on_the_left, over="up to {} points, a tenth apart", up_to=3),
    ],
    finding="false",
    repairs=["active/cor-5.10/any-state"],
)
def a_border_point_covers_a_gap_at_most(pool: Reals, state: Ints, index: Int) -> Statement:
    ranks = labelled_ranks(state)
    points = points_at(pool, ranks)
    area, gap = covered(points, index), largest_gap(points)
    return given(
        two_intervals=len(intervals(written(state))) >= 2,
        beside_an_open_point=all_of(
            index < length(ranks), borders_open(state, entry(ranks, index))
        ),
    ).then(area <= gap, written=written(state), coverage=area, largest_gap=gap)
