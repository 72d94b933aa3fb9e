"""The rank that the adversary is defined to take is one that Algorithm 2 allows."""

from learnlaws.proofs.active.attack.instances import grid, guarded
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Reals,
    Statement,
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
from learnlaws.spec.active.outlook import can_run, chosen, chosen_rank, furthest_before, open_flag
from learnlaws.spec.active.pool import is_labelled, is_open_for, is_unlabelled, read_state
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

SITUATION = {"pool": grid(3), "state": read_state("1??")}


@claim("active/alg-2/choice/order", "Being further from the labelled points is a strict order.")
def further_is_an_order(pool: Reals, state: Ints, a: Int, b: Int, c: Int) -> Statement:
    return given(first=is_further(pool, state, a, b), second=is_further(pool, state, b, c)).then(
        all_of(a != b, is_further(pool, state, a, c))
    )


further_is_an_order.by(guarded(SITUATION | {"a": 2, "b": 1, "c": 0}, without("second"), {"c": 2}))


@claim("active/alg-2/choice/furthest", "A scan from the left ends on a furthest point.")
def the_scan_ends_furthest(pool: Reals, state: Ints, end: Int) -> Statement:
    best = furthest_before(pool, state, end)
    unbeaten = for_all(0, end, lambda other: negate(is_further(pool, state, other, best)))
    return given(some_point=end >= 1).then(all_of(in_range(best, 0, end), unbeaten))


@guarded(
    SITUATION | {"end": 3},
    without("some_point"),
    {"end": 0},
    decreasing=lambda end: end,
    unfoldings=2,
).proves(the_scan_ends_furthest)
def _(by: Proof, pool: Reals, state: Ints, end: Int) -> None:
    before, best = (furthest_before(pool, state, each) for each in (end - 1, end))
    by.induction(end=end - 1)

    def unbeaten(by: Proof, other: Int) -> None:
        by.take(0, end - 1, lambda i: negate(is_further(pool, state, i, before)), other)
        by.use(further_is_an_order, pool, state, other, end - 1, before)
        substitute(by, lambda rank: is_further(pool, state, rank, before), other, end - 1)
        for candidate in (before, end - 1):
            substitute(by, lambda rank: is_further(pool, state, other, rank), best, candidate)

    by.have_all(0, end, lambda other: negate(is_further(pool, state, other, best)), unbeaten)


@claim("active/alg-2/choice/labelled", "An unlabelled point is further than a labelled one.")
def a_labelled_point_is_nearest(pool: Reals, state: Ints, rank: Int, other: Int) -> Statement:
    return given(
        a_pool=all_of(is_pool(pool), length(state) == length(pool)),
        unlabelled=is_unlabelled(state, rank),
        labelled=is_labelled(state, other),
    ).then(is_further(pool, state, rank, other))


@guarded(SITUATION | {"rank": 1, "other": 0}, without("labelled"), {"other": 2}).proves(
    a_labelled_point_is_nearest
)
def _(by: Proof, pool: Reals, state: Ints, rank: Int, other: Int) -> None:
    size = length(state)
    by.exhibit(0, size, lambda near: is_clearer_than(pool, state, rank, other, near), other)


@claim(
    "active/alg-2/choice",
    "The rank that the adversary takes against k-NN is one that Algorithm 2 allows.",
)
def choice_is_allowed(pool: Reals, state: Ints, k: Int) -> Statement:
    return given(a_point_is_left=can_run(pool, state, 1)).then(
        may_choose(pool, state, chosen(pool, state, k), k)
    )


@guarded(SITUATION | {"k": 1}, without("a_point_is_left"), {"state": (1, 1, 1)}).proves(
    choice_is_allowed
)
def _(by: Proof, pool: Reals, state: Ints, k: Int) -> None:
    size, rank = length(state), chosen(pool, state, k)
    found, best = leftmost(0, size, open_flag(state, k)), furthest_before(pool, state, size)
    by.use(the_choice, pool, state, k)
    by.use(leftmost_is_the_least, 0, size, open_flag(state, k))

    def is_no_further(other: Int) -> Value:
        return negate(is_further(pool, state, other, best))

    def fails_to_beat(other: Int) -> Value:
        return negate(all_of(is_unlabelled(state, other), is_further(pool, state, other, best)))

    def with_an_open_point(by: Proof) -> None:
        by.have(is_leftmost_open(state, found, k))
        substitute(by, lambda each: is_leftmost_open(state, each, k), rank, found)

    def with_none(by: Proof) -> None:
        by.use(sum_of_a_constant, 0, size, lambda i: indicator(is_unlabelled(state, i)), 0)
        left = by.obtain(0, size, lambda i: is_unlabelled(state, i))
        by.use(the_scan_ends_furthest, pool, state, size)
        by.use(a_labelled_point_is_nearest, pool, state, left, best)
        by.take(0, size, is_no_further, left)
        by.have(is_unlabelled(state, best))
        by.have_all(0, size, fails_to_beat, lambda by, i: by.take(0, size, is_no_further, i))
        substitute(by, lambda each: is_furthest(pool, state, each), rank, best)

    some_open = has_open_point(state, k)
    with by.have_if(found < size, some_open):
        by.exhibit(0, size, lambda i: is_open_for(state, i, k), found)
    with by.have_if(some_open, found < size):
        first = by.obtain(0, size, lambda i: is_open_for(state, i, k))
        by.take(0, found, lambda i: open_flag(state, k)(i) != 1, first)
    by.have_if(some_open, is_leftmost_open(state, rank, k), with_an_open_point)
    by.have_if(negate(some_open), is_furthest(pool, state, rank), with_none)
