"""The training set lists the labelled points of a state, from left to right."""

from functools import partial

from learnlaws.proofs.active.attack.instances import grid, guarded, laid_out
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Reals,
    Statement,
    changing,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.proofs.lemmas.searching import leftmost_is_the_least
from learnlaws.spec.active import gaps
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.gaps import is_past, labelled_before, labelled_count, rank_at
from learnlaws.spec.active.layout import (
    is_in_place,
    labelled_ranks,
    lists_the_labelled,
    points_at,
    skips_none,
)
from learnlaws.spec.active.pool import is_labelled
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    entry,
    for_all,
    implies,
    in_range,
    leftmost,
    length,
    negate,
)

rank_is_the_leftmost = unfolding(
    "active/def-5.4/training-set/rank",
    "The labelled point at a place is the leftmost with more labelled points than that up to it.",
    of=gaps.labelled_rank,
    sorts=(Ints, Int),
)


@claim("active/def-5.4/training-set/counts", "A later rank has no fewer labelled points before it.")
def counts_never_fall(state: Ints, low: Int, high: Int) -> Statement:
    return given(in_order=between(0, low, high)).then(
        labelled_before(state, low) <= labelled_before(state, high)
    )


@guarded(
    {"state": (0,), "low": 0, "high": 0},
    without("in_order"),
    {"low": 1},
    decreasing=lambda low, high: high - low,
).proves(counts_never_fall)
def _(by: Proof, high: Int) -> None:
    by.induction(high=high - 1)


@claim(
    "active/def-5.4/training-set/place",
    "As many labelled points lie before the one at a place as the place says.",
)
def a_place_counts_those_before(state: Ints, place: Int) -> Statement:
    rank, places = rank_at(state, place), labelled_count(state)
    return given(a_place=place >= 0).then(
        choose(
            place < places,
            all_of(is_labelled(state, rank), labelled_before(state, rank) == place),
            rank == length(state),
        )
    )


@guarded({"state": (0,), "place": 0}, without("a_place"), {"place": -1}).proves(
    a_place_counts_those_before
)
def _(by: Proof, state: Ints, place: Int) -> None:
    past = is_past(state, place)
    found = leftmost(0, length(state), past)
    by.use(rank_is_the_leftmost, state, place)
    by.use(leftmost_is_the_least, 0, length(state), past)
    by.take(0, found, lambda rank: past(rank) != 1, found - 1)
    by.use(counts_never_fall, state, found + 1, length(state))
    by.have(labelled_before(state, found) <= place)


@claim(
    "active/def-5.4/training-set",
    "The training set lists the labelled ranks from the left, and skips none.",
)
def ranks_are_listed_in_order(state: Ints, place: Int, *, before_all: int = -1) -> Statement:
    previous, rank, places = rank_at(state, place - 1), rank_at(state, place), labelled_count(state)
    skips_none = for_all(previous + 1, rank, lambda other: negate(is_labelled(state, other)))
    return given().then(
        all_of(
            implies(place < 0, rank == before_all),
            implies(place >= places, rank == length(state)),
            implies(in_range(place, 0, places), is_labelled(state, rank)),
            implies(between(0, place, places), all_of(previous < rank, skips_none)),
        )
    )


@guarded({"state": (0,), "place": -1}, changing(before_all=0)).proves(ranks_are_listed_in_order)
def _(by: Proof, state: Ints, place: Int) -> None:
    previous, rank = rank_at(state, place - 1), rank_at(state, place)
    for each in (place - 1, place):
        by.use(a_place_counts_those_before, state, each)
        by.have_if(each < 0, rank_at(state, each) == -1, partial(unfold_rank, state, each))
    by.use(counts_never_fall, state, 0, length(state))
    by.use(counts_never_fall, state, rank, previous)

    def is_skipped(other: Int) -> Value:
        return negate(is_labelled(state, other))

    def between_them(by: Proof, other: Int) -> None:
        by.use(counts_never_fall, state, previous + 1, other)
        by.use(counts_never_fall, state, other + 1, rank)

    by.have_if(
        between(0, place, labelled_count(state)),
        for_all(previous + 1, rank, is_skipped),
        lambda by: by.have_all(previous + 1, rank, is_skipped, between_them),
    )


def unfold_rank(state: Ints, place: Int, by: Proof) -> None:
    by.use(rank_is_the_leftmost, state, place)


@claim("active/def-5.4/training-set/increasing", "A later labelled point has a higher rank.")
def later_places_have_higher_ranks(state: Ints, first: Int, last: Int) -> Statement:
    return given(in_order=all_of(first >= -1, first < last, last <= labelled_count(state))).then(
        rank_at(state, first) < rank_at(state, last)
    )


@guarded(
    {"state": (0, 1), "first": 0, "last": 1},
    without("in_order"),
    {"last": 0},
    decreasing=lambda first, last: last - first,
    unfoldings=0,
).proves(later_places_have_higher_ranks)
def _(by: Proof, state: Ints, last: Int) -> None:
    by.use(ranks_are_listed_in_order, state, last)
    by.induction(last=last - 1)


@claim(
    "active/def-5.4/training-set/listed",
    "The training set lists the labelled points from left to right.",
)
def the_training_set_is_listed(state: Ints, *, listing: Function = labelled_ranks) -> Statement:
    return given(a_count=labelled_count(state) >= 0).then(lists_the_labelled(state, listing(state)))


def no_ranks(state: Ints) -> Value:
    return ()


@guarded({"state": (0, 1)}, changing(listing=no_ranks), unfoldings=0).proves(
    the_training_set_is_listed
)
def _(by: Proof, state: Ints) -> None:
    ranks, size = labelled_ranks(state), labelled_count(state)

    def in_place(by: Proof, place: Int) -> None:
        by.use(ranks_are_listed_in_order, state, place)
        by.have_all(
            0,
            place,
            lambda earlier: entry(ranks, earlier) < entry(ranks, place),
            lambda by, earlier: by.use(later_places_have_higher_ranks, state, earlier, place),
        )

    def none_skipped(by: Proof, place: Int) -> None:
        by.use(ranks_are_listed_in_order, state, place)
        by.use(ranks_are_listed_in_order, state, place - 1)

    by.have_all(0, size, partial(is_in_place, state, ranks), in_place)
    by.have_all(0, size + 1, partial(skips_none, state, ranks), none_skipped)


@claim(
    "active/def-5.3/consecutive",
    "Within an interval, neighbours among the labelled points are neighbours in the pool.",
)
def ranks_run_on(
    state: Ints, ranks: Ints, low: Int, high: Int, known: Int, index: Int
) -> Statement:
    expected = entry(ranks, known) + index - known
    return given(
        listed=lists_the_labelled(state, ranks),
        an_interval=for_all(low, high, lambda rank: is_labelled(state, rank)),
        a_point=in_range(known, 0, length(ranks)),
        inside=all_of(in_range(entry(ranks, known), low, high), in_range(expected, low, high)),
    ).then(all_of(in_range(index, 0, length(ranks)), entry(ranks, index) == expected))


@guarded(
    laid_out("00?0") | {"low": 0, "high": 2, "known": 0, "index": 1},
    without("an_interval"),
    {"high": 3, "index": 2},
    decreasing=lambda known, index: abs(index - known),
).proves(ranks_run_on)
def _(by: Proof, known: Int, index: Int) -> None:
    by.induction(index=index - 1)
    by.induction(index=index + 1)


@claim("active/def-5.4/training-set/pool", "The labelled points of a pool are again a pool.")
def labelled_points_increase(pool: Reals, state: Ints, ranks: Ints) -> Statement:
    return given(
        a_pool=all_of(is_pool(pool), length(pool) == length(state)),
        listed=lists_the_labelled(state, ranks),
    ).then(is_pool(points_at(pool, ranks)))


labelled_points_increase.by(
    guarded({"pool": grid(3), **laid_out("0?1")}, without("listed"), {"ranks": (2, 0)})
)
