"""The laws by which solvers know the specs' computed quantities, each held to its computation."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.kernel import (
    Enumeration,
    Property,
    Statement,
    definition,
    given,
    unfolding,
)
from learnlaws.spec import generators
from learnlaws.spec.active import expected_risk, gaps, outlook, pool_mean
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.active.pool import UNLABELLED, read_state
from learnlaws.spec.active.uniform import typical_pools
from learnlaws.spec.logic import Function, Value, divide

Case = dict[str, Any]

NOISE = st.sampled_from([Fraction(1, 4), Fraction(2, 5)])
NEIGHBOURS = st.integers(1, 4)


def falling(step: Value) -> Value:
    """A schedule under which even the first step can go either way."""
    return divide(1, step + 1)


def places_in_small_states(largest: int) -> Iterator[Case]:
    for size in range(largest + 1):
        for state, place in product(product((UNLABELLED, 0, 1), repeat=size), range(-2, size + 2)):
            yield {"state": state, "place": place}


@st.composite
def situations(draw: st.DrawFn, largest: int = 10) -> Case:
    state = read_state(draw(generators.states(min_size=1, max_size=largest)))
    return {
        "pool": draw(generators.pools(min_size=len(state), max_size=len(state))),
        "state": state,
    }


@st.composite
def choices(draw: st.DrawFn) -> Case:
    return {**draw(situations()), "k": draw(NEIGHBOURS)}


@st.composite
def ends_of_runs(draw: st.DrawFn) -> Case:
    """The last steps of a run, from any state."""
    step = draw(st.integers(0, 4))
    rest = {"step": step, "n": step + draw(st.sampled_from((1, 1, 2, 0))), "p": falling}
    return {
        "measure": draw(st.sampled_from(Measure)),
        **draw(situations(7)),
        "eta": draw(NOISE),
        **rest,
    }


def sizes(largest: int) -> Iterator[Case]:
    return ({"size": size} for size in range(1, largest + 1))


def pieces(largest: int) -> Iterator[Case]:
    for size in range(1, largest + 1):
        yield from ({"size": size, "piece": piece} for piece in range(len(typical_pools(size))))


def over_small_pools(cases: Function) -> Enumeration:
    return Enumeration(cases, over="pools of up to {} points", up_to=4)


ranks_are_listed_in_order = unfolding(
    "active/def-5.4/training-set",
    "The training set lists the labelled ranks from the left, and skips none.",
    gaps.labelled_rank,
    evidence=[Enumeration(places_in_small_states, over="up to {} points", up_to=4, thorough=7)],
)

choice_is_allowed = unfolding(
    "active/alg-2/choice",
    "The rank that the adversary takes against k-NN is one that Algorithm 2 allows.",
    outlook.chosen_rank,
    evidence=[Property(choices(), cases=110)],
)

expectation_averages_the_next_step = unfolding(
    "active/alg-1/expectation",
    "A mean at the end of a run is the average, over the next query and its label, of the same "
    "mean one step later.",
    outlook.expected_at_end,
    evidence=[Property(ends_of_runs(), cases=40)],
)

masses_sum_to_one = unfolding(
    "active/uniform-pools/total-mass",
    "The pieces that the uniform pools are cut into have total probability 1.",
    pool_mean.pieces,
    evidence=[over_small_pools(sizes)],
)

masses_are_not_negative = unfolding(
    "active/uniform-pools/mass",
    "No piece of the uniform pools has a negative probability.",
    pool_mean.mass,
    evidence=[over_small_pools(pieces)],
)

typical_points_form_a_pool = unfolding(
    "active/uniform-pools/centroid",
    "The centroid of each piece of the uniform pools is a pool.",
    pool_mean.typical_point,
    evidence=[over_small_pools(lambda largest: ({**at, "rank": 0} for at in pieces(largest)))],
)


@definition(
    "active/thm-5.11/expected-risk",
    "The mean risk that the theorem is stated for is `expected_risk`, pool by pool.",
    evidence=[
        Property(
            {
                "pool": generators.pools(min_size=3, max_size=4),
                "n": st.integers(1, 3),
                "eta": NOISE,
            },
            cases=10,
        )
    ],
)
def mean_risk_is_the_expected_risk(pool: tuple[Fraction, ...], n: int, eta: Fraction) -> Statement:
    start = outlook.blank(len(pool))
    mean = outlook.expected_at_end(Measure.RISK, pool, start, 0, n, eta, falling)
    return given().then(mean == expected_risk(pool, n, eta, falling))
