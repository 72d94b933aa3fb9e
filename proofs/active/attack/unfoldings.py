"""The laws by which solvers know the rest of a run against k-NN, each held to its computation."""

from functools import partial
from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.active.attack.guarded import grid, guarded
from learnlaws.proofs.active.one_neighbour.unfoldings import (
    NEIGHBOURS,
    NOISE,
    falling,
    ranks_are_listed_in_order,
    situations,
)
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Property,
    Statement,
    changing,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.spec.active import prospects
from learnlaws.spec.active.gaps import labelled_count, rank_at
from learnlaws.spec.active.layout import is_in_place, labelled_ranks, lists_the_labelled, skips_none
from learnlaws.spec.active.pool import read_state
from learnlaws.spec.logic import Function, Value, all_of, entry


@st.composite
def last_steps(draw: st.DrawFn) -> dict[str, Any]:
    step = draw(st.integers(0, 4))
    rest = {"step": step, "n": step + draw(st.sampled_from((1, 1, 2, 0))), "p": falling}
    return {**draw(situations(6)), **rest, "eta": draw(NOISE), "k": draw(NEIGHBOURS)}


@st.composite
def nearly_crowded(draw: st.DrawFn) -> dict[str, Any]:
    """The last step from 4 or 5 open points, which the smallest pools cannot hold."""
    state = read_state(draw(st.sampled_from(("?0??0????", "?0?0?0?0?", "?1??0??1?"))))
    rest = {"step": 0, "n": 1, "eta": draw(NOISE), "p": falling, "k": draw(NEIGHBOURS)}
    return {"pool": grid(len(state)), "state": state, **rest}


risk_averages_the_next_step = unfolding(
    "active/alg-1/risk-for-k",
    "The expected risk of k-NN at the end of a run is the average, over the next query and its "
    "label, of the same one step later.",
    prospects.final_risk,
    evidence=[Property(last_steps(), cases=40)],
)

return_averages_the_next_step = unfolding(
    "active/alg-1/return-for-k",
    "The chance that k-NN's open points return to 0 is 1 once they have, and until then the "
    "average of the same chance one step later.",
    prospects.chance_of_return,
    evidence=[Property(last_steps(), cases=40)],
)

calm_averages_the_next_step = unfolding(
    "active/alg-1/calm-for-k",
    "The mean number of steps with few open points counts this one, and the average of the same "
    "number one step later.",
    prospects.calm_steps,
    evidence=[Property(last_steps(), cases=20), Property(nearly_crowded(), cases=12)],
)


@claim("active/def-8.2/increasing", "A later labelled point has a higher rank.")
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


@claim("active/def-8.2/listed", "The training set lists the labelled points from left to right.")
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
