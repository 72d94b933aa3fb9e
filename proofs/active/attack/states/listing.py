"""The training set lists the labelled points of a state, from left to right."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from learnlaws.proofs.active.attack.instances import Case, grid, guarded, laid_out
from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Ints,
    Proof,
    Reals,
    Statement,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.laws import law
from learnlaws.spec.active import gaps
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.gaps import labelled_count, rank_at
from learnlaws.spec.active.layout import (
    is_in_place,
    labelled_ranks,
    lists_the_labelled,
    points_at,
    skips_none,
)
from learnlaws.spec.active.pool import UNLABELLED, is_labelled
from learnlaws.spec.logic import Function, Value, all_of, entry, for_all, in_range, length


def places_in_small_states(largest: int) -> Iterator[Case]:
    for size in range(largest + 1):
        for state, place in product(product((UNLABELLED, 0, 1), repeat=size), range(-2, size + 2)):
            yield {"state": state, "place": place}


ranks_are_listed_in_order = law(
    "active/def-5.4/training-set",
    "The training set lists the labelled ranks from the left, and skips none.",
    of=gaps.labelled_rank,
    sorts=(Ints, Int),
    evidence=[Enumeration(places_in_small_states, over="up to {} points", up_to=4, thorough=7)],
)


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
