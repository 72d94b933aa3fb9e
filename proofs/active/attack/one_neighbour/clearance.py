"""Unless the pool has a tiny spacing, a 1 is clearly the nearest point wherever it is the nearest,
but for a strip around each handover."""

from fractions import Fraction
from functools import partial

from learnlaws.proofs.active.attack.examples import grid, guarded, laid_out
from learnlaws.proofs.active.attack.states.listing import labelled_points_increase
from learnlaws.proofs.active.attack.states.partition import areas_are_fractions
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Theorem, changing, claim, given, without
from learnlaws.proofs.lemmas.counting import sum_is_below_a_mean
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_is_non_negative
from learnlaws.spec.active.areas import area_predicted_one, is_placed, is_pool, predicts, share
from learnlaws.spec.active.gaps import position, spacing
from learnlaws.spec.active.layout import (
    is_in_place,
    labels_at,
    lists_the_labelled,
    overshoot,
    points_at,
    total_overshoot,
)
from learnlaws.spec.active.measures import gap_before
from learnlaws.spec.active.misses import clear_area, clear_share
from learnlaws.spec.active.pool import is_state
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    between,
    divide,
    entry,
    length,
    maximum,
    total,
)


def undershoot(pool: Reals, threshold: Real) -> Function:
    """By how much the spacing just before each rank falls short of the threshold."""
    return lambda rank: maximum(threshold - spacing(pool, rank), 0)


def total_undershoot(pool: Reals, threshold: Real) -> Value:
    return total(0, length(pool) + 1, undershoot(pool, threshold))


@claim(
    "active/remark-unbounded-kernels/undershoot",
    "What the m + 1 spacings of a pool lack of t totals (m + 1)t − 1, plus what they have over t.",
    evidence=[guarded({"pool": grid(2), "threshold": 1}, changing(whole=0))],
)
def undershoot_is_overshoot(pool: Reals, threshold: Real, *, whole: int = 1) -> Theorem:
    gaps, under = length(pool) + 1, total_undershoot(pool, threshold)
    by = yield given().then(
        all_of(under >= 0, under == gaps * threshold - whole + total_overshoot(pool, threshold))
    )

    def up_to(stop: Int) -> Value:
        lacks, has = (total(0, stop, f(pool, threshold)) for f in (undershoot, overshoot))
        return lacks == stop * threshold - position(pool, stop - 1) + has

    by.use(sum_is_non_negative, 0, gaps, undershoot(pool, threshold))
    with by.have_by_induction(0, gaps, up_to) as stop:
        by.have(stop * threshold == (stop - 1) * threshold + threshold, since=[])


def crampedness(pool: Reals, margin: Real) -> Value:
    """At least 1 if some spacing is within a positive margin, and 0 if all are over twice it."""
    return divide(total_undershoot(pool, 2 * margin), margin, 0)


@claim(
    "active/remark-unbounded-kernels/any-state",
    "With a margin δ, the clear area of n labelled points is that on which 1-NN predicts 1, less "
    "at most nδ, and less 1/δ times what the pool's spacings lack of 2δ. Neither it nor that last "
    "term is negative.",
    evidence=[
        guarded(
            laid_out("10") | {"pool": grid(2), "margin": Fraction(1, 4)},
            without("a_margin"),
            {"margin": -1},
        )
    ],
)
def most_ones_are_clear(pool: Reals, state: Ints, ranks: Ints, margin: Real) -> Theorem:
    points, labels, size = points_at(pool, ranks), labels_at(state, ranks), length(ranks)
    clear, ones = clear_area(points, labels, margin), area_predicted_one(points, labels)
    cramped, strips = crampedness(pool, margin), size * margin
    by = yield given(
        a_state=all_of(is_pool(pool), is_state(state), length(pool) == length(state)),
        listed=all_of(lists_the_labelled(state, ranks), size >= 1),
        a_margin=margin >= 0,
    ).then(all_of(clear >= 0, cramped >= 0, clear >= ones - strips - cramped))

    kept, held = clear_share(points, labels, margin), share(points, 1, predicts(labels, 1, 1))
    under = total_undershoot(pool, 2 * margin)
    by.use(sum_is_non_negative, 0, size, kept)
    by.use(undershoot_is_overshoot, threshold=2 * margin)
    by.have(all_of(cramped >= 0, strips >= 0), since=[under >= 0, margin >= 0, size >= 1])
    with by.case(cramped >= 1):
        by.use(labelled_points_increase)
        by.use(areas_are_fractions, points, 1, predicts(labels, 1, 1))
    with by.case(cramped < 1):
        by.have(any_of(margin == 0, under < margin), since=[cramped < 1, margin >= 0])
        with by.have_all(1, size, lambda i: gap_before(points)(i) >= margin) as i:
            rank = entry(ranks, i, 0)
            for index in (i - 1, i):
                by.take(0, size, partial(is_in_place, state, ranks), index)
            by.have(between(0, entry(ranks, i - 1, 0), rank - 1))
            for each in (rank - 1, rank):
                by.take(0, length(pool), is_placed(pool), each)
            by.use(sum_bounds_each_term, 0, length(pool) + 1, undershoot(pool, 2 * margin), rank)
        with by.have_all(0, size, lambda i: held(i) <= margin + divide(kept(i) + kept(i), 2)) as i:
            for index in (i, i + 1):
                by.take(1, size, lambda i: gap_before(points)(i) >= margin, index)
        by.use(sum_is_below_a_mean, 0, size, held, margin, kept, kept)
