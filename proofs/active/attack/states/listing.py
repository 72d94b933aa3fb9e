"""The training set lists the labelled points of a state, from left to right."""

from functools import partial

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Reals,
    Smt,
    Statement,
    Theorem,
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


@claim(
    "active/def-5.4/training-set/counts",
    "A later rank has no fewer labelled points before it.",
    evidence=[Smt(without("in_order"), decreasing=lambda low, high: high - low)],
)
def counts_never_fall(state: Ints, low: Int, high: Int) -> Theorem:
    by = yield given(in_order=between(0, low, high)).then(
        labelled_before(state, low) <= labelled_before(state, high)
    )

    by.induction(high=high - 1)


@claim(
    "active/def-5.4/training-set/place",
    "As many labelled points lie before the one at a place as the place says.",
    evidence=[guarded({"state": (0,), "place": 0}, without("a_place"), {"place": -1})],
)
def a_place_counts_those_before(state: Ints, place: Int) -> Theorem:
    rank, places = rank_at(state, place), labelled_count(state)
    by = yield given(a_place=place >= 0).then(
        choose(
            place < places,
            all_of(is_labelled(state, rank), labelled_before(state, rank) == place),
            rank == length(state),
        )
    )

    past = is_past(state, place)
    found = leftmost(0, length(state), past)
    by.use(rank_is_the_leftmost)
    by.use(leftmost_is_the_least, 0, length(state), past)
    by.take(0, found, lambda rank: past(rank) != 1, found - 1)
    by.use(counts_never_fall, low=found + 1, high=length(state))
    by.have(labelled_before(state, found) <= place)


@claim(
    "active/def-5.4/training-set",
    "The training set lists the labelled ranks from the left, and skips none.",
    evidence=[guarded({"state": (0,), "place": -1}, changing(before_all=0))],
)
def ranks_are_listed_in_order(state: Ints, place: Int, *, before_all: int = -1) -> Theorem:
    previous, rank, places = rank_at(state, place - 1), rank_at(state, place), labelled_count(state)
    skips_none = for_all(previous + 1, rank, lambda other: negate(is_labelled(state, other)))
    by = yield given().then(
        all_of(
            implies(place < 0, rank == before_all),
            implies(place >= places, rank == length(state)),
            implies(in_range(place, 0, places), is_labelled(state, rank)),
            implies(between(0, place, places), all_of(previous < rank, skips_none)),
        )
    )

    for each in (place - 1, place):
        by.use(a_place_counts_those_before, place=each)
        with by.have_if(each < 0, rank_at(state, each) == -1):
            by.use(rank_is_the_leftmost, state, each)
    by.use(counts_never_fall, low=0, high=length(state))
    by.use(counts_never_fall, low=rank, high=previous)

    with (
        by.have_if(between(0, place, places), skips_none),
        by.have_all(previous + 1, rank, lambda other: negate(is_labelled(state, other))) as other,
    ):
        by.use(counts_never_fall, low=previous + 1, high=other)
        by.use(counts_never_fall, low=other + 1, high=rank)


@claim(
    "active/def-5.4/training-set/increasing",
    "A later labelled point has a higher rank.",
    evidence=[Smt(without("in_order"), decreasing=lambda first, last: last - first, unfoldings=0)],
)
def later_places_have_higher_ranks(state: Ints, first: Int, last: Int) -> Theorem:
    by = yield given(
        in_order=all_of(first >= -1, first < last, last <= labelled_count(state))
    ).then(rank_at(state, first) < rank_at(state, last))

    by.use(ranks_are_listed_in_order, place=last)
    by.induction(last=last - 1)


def no_ranks(state: Ints) -> Value:
    return ()


@claim(
    "active/def-5.4/training-set/listed",
    "The training set lists the labelled points from left to right.",
    evidence=[Smt(changing(listing=no_ranks), unfoldings=0)],
)
def the_training_set_is_listed(state: Ints, *, listing: Function = labelled_ranks) -> Theorem:
    by = yield given(a_count=labelled_count(state) >= 0).then(
        lists_the_labelled(state, listing(state))
    )

    ranks, size = labelled_ranks(state), labelled_count(state)
    with by.have_all(0, size, partial(is_in_place, state, ranks)) as place:
        by.use(ranks_are_listed_in_order, place=place)
        with by.have_all(0, place, lambda i: entry(ranks, i) < entry(ranks, place)) as earlier:
            by.use(later_places_have_higher_ranks, state, earlier, place)
    with by.have_all(0, size + 1, partial(skips_none, state, ranks)) as place:
        by.use(ranks_are_listed_in_order, place=place)
        by.use(ranks_are_listed_in_order, place=place - 1)


@claim(
    "active/def-5.3/consecutive",
    "Within an interval, neighbours among the labelled points are neighbours in the pool.",
    evidence=[Smt(without("an_interval"), decreasing=lambda known, index: abs(index - known))],
)
def ranks_run_on(state: Ints, ranks: Ints, low: Int, high: Int, known: Int, index: Int) -> Theorem:
    expected = entry(ranks, known) + index - known
    by = yield given(
        listed=lists_the_labelled(state, ranks),
        an_interval=for_all(low, high, lambda rank: is_labelled(state, rank)),
        a_point=in_range(known, 0, length(ranks)),
        inside=all_of(in_range(entry(ranks, known), low, high), in_range(expected, low, high)),
    ).then(all_of(in_range(index, 0, length(ranks)), entry(ranks, index) == expected))

    for side, gap in ((-1, index), (1, index + 1)):
        with by.case(side * (known - index) > 0):
            by.have(by.induction(index=index + side))
            by.fact(for_all(0, length(ranks) + 1, partial(skips_none, state, ranks)), gap)
            by.fact("an_interval", expected)


@claim(
    "active/def-5.4/training-set/pool",
    "The labelled points of a pool are again a pool.",
    evidence=[Smt(without("listed"))],
)
def labelled_points_increase(pool: Reals, state: Ints, ranks: Ints) -> Statement:
    return given(
        a_pool=all_of(is_pool(pool), length(pool) == length(state)),
        listed=lists_the_labelled(state, ranks),
    ).then(is_pool(points_at(pool, ranks)))
