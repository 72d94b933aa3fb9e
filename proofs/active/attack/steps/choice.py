"""The rank that the adversary is defined to take is one that Algorithm 2 allows."""

from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Reals,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.proofs.lemmas.searching import leftmost_is_the_least, substitute
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.attack import (
    has_open_point,
    is_clearer_than,
    is_further,
    is_furthest,
    is_leftmost_open,
    may_choose,
)
from learnlaws.spec.active.pool import is_labelled, is_open_for, is_unlabelled
from learnlaws.spec.active.run_means import can_run, chosen, chosen_rank, furthest_before, open_flag
from learnlaws.spec.logic import (
    Value,
    all_of,
    for_all,
    in_range,
    indicator,
    leftmost,
    length,
    negate,
)

the_choice = unfolding(
    "active/alg-2/choice/rank",
    "The adversary takes the leftmost open point, or else the leftmost of the furthest points.",
    of=chosen_rank,
    sorts=(Reals, Ints, Int),
)


@claim(
    "active/alg-2/choice/order",
    "Being further from the labelled points is a strict order.",
    evidence=[Smt(without("second"))],
)
def further_is_an_order(pool: Reals, state: Ints, a: Int, b: Int, c: Int) -> Statement:
    return given(first=is_further(pool, state, a, b), second=is_further(pool, state, b, c)).then(
        all_of(a != b, is_further(pool, state, a, c))
    )


@claim(
    "active/alg-2/choice/furthest",
    "A scan from the left ends on a furthest point.",
    evidence=[Smt(without("some_point"), unfoldings=2)],
)
def the_scan_ends_furthest(pool: Reals, state: Ints, end: Int) -> Theorem:
    best = furthest_before(pool, state, end)
    unbeaten = for_all(0, end, lambda other: negate(is_further(pool, state, other, best)))
    by = yield given(some_point=end >= 1).then(all_of(in_range(best, 0, end), unbeaten))

    before = furthest_before(pool, state, end - 1)
    by.induction(end=end - 1)

    with by.have_all(0, end, lambda other: negate(is_further(pool, state, other, best))) as other:
        by.take(0, end - 1, lambda i: negate(is_further(pool, state, i, before)), other)
        by.use(further_is_an_order, a=other, b=end - 1, c=before)
        substitute(by, lambda rank: is_further(pool, state, rank, before), other, end - 1)
        for candidate in (before, end - 1):
            substitute(by, lambda rank: is_further(pool, state, other, rank), best, candidate)


@claim(
    "active/alg-2/choice/labelled",
    "An unlabelled point is further than a labelled one.",
    evidence=[Smt(without("labelled"))],
)
def a_labelled_point_is_nearest(pool: Reals, state: Ints, rank: Int, other: Int) -> Theorem:
    by = yield given(
        a_pool=all_of(is_pool(pool), length(state) == length(pool)),
        unlabelled=is_unlabelled(state, rank),
        labelled=is_labelled(state, other),
    ).then(is_further(pool, state, rank, other))

    size = length(state)
    by.exhibit(0, size, lambda near: is_clearer_than(pool, state, rank, other, near), other)


@claim(
    "active/alg-2/choice",
    "The rank that the adversary takes against k-NN is one that Algorithm 2 allows.",
    evidence=[Smt(without("a_point_is_left"))],
)
def choice_is_allowed(pool: Reals, state: Ints, k: Int) -> Theorem:
    by = yield given(a_point_is_left=can_run(pool, state, 1)).then(
        may_choose(pool, state, chosen(pool, state, k), k)
    )

    size, rank = length(state), chosen(pool, state, k)
    found, best = leftmost(0, size, open_flag(state, k)), furthest_before(pool, state, size)
    by.use(the_choice)
    by.use(leftmost_is_the_least, 0, size, open_flag(state, k))

    def is_no_further(other: Int) -> Value:
        return negate(is_further(pool, state, other, best))

    def fails_to_beat(other: Int) -> Value:
        return negate(all_of(is_unlabelled(state, other), is_further(pool, state, other, best)))

    some_open = has_open_point(state, k)
    with by.have_if(found < size, some_open):
        by.exhibit(0, size, lambda i: is_open_for(state, i, k), found)
    with by.have_if(some_open, found < size):
        first = by.obtain(0, size, lambda i: is_open_for(state, i, k))
        by.take(0, found, lambda i: open_flag(state, k)(i) != 1, first)
    with by.have_if(some_open, is_leftmost_open(state, rank, k)):
        by.have(is_leftmost_open(state, found, k))
        substitute(by, lambda each: is_leftmost_open(state, each, k), rank, found)
    with by.have_if(negate(some_open), is_furthest(pool, state, rank)):
        by.use(sum_of_a_constant, 0, size, lambda i: indicator(is_unlabelled(state, i)), 0)
        left = by.obtain(0, size, lambda i: is_unlabelled(state, i))
        by.use(the_scan_ends_furthest, end=size)
        by.use(a_labelled_point_is_nearest, rank=left, other=best)
        by.take(0, size, is_no_further, left)
        by.have(is_unlabelled(state, best))
        with by.have_all(0, size, fails_to_beat) as i:
            by.take(0, size, is_no_further, i)
        substitute(by, lambda each: is_furthest(pool, state, each), rank, best)
