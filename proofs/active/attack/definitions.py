"""The definitions and algorithms of sections 3, 5.2 and 8: each implementation meets its spec."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, product
from typing import Any

from hypothesis import strategies as st

from learnlaws.impl import active as fast
from learnlaws.impl.schedules import probabilities
from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Ints,
    Property,
    Smt,
    Statement,
    claim,
    definition,
    given,
    without,
)
from learnlaws.spec import active, generators, schedules
from learnlaws.spec.active.attack import may_choose
from learnlaws.spec.active.pool import is_open, is_open_for, is_state, read_state
from learnlaws.spec.active.sampling import Draw, draws_behind

Points = Sequence[Fraction]

STATES = Property({"state": generators.states()}, cases=60)
NEIGHBOURS = st.integers(1, 7)


@definition(
    "active/def-5.1",
    "An open point is unlabelled, and next to a point labelled 0.",
    evidence=[STATES],
)
def open_points_agree(state: str) -> Statement:
    ranks = tuple(rank for rank in range(len(state)) if is_open(read_state(state), rank))
    return given().then(tuple(fast.open_points(state)) == ranks == active.open_points(state))


@definition(
    "active/def-5.2",
    "An interior point is labelled, as are both its neighbours.",
    reading="The pool's first and last points have one neighbour, so they are never interior.",
    evidence=[STATES],
)
def interior_points_agree(state: str) -> Statement:
    return given().then(tuple(fast.interior_points(state)) == active.interior_points(state))


@definition(
    "active/def-5.3",
    "An interval is a run of consecutive labelled points.",
    reading="A run that cannot be made longer.",
    evidence=[STATES],
)
def intervals_agree(state: str) -> Statement:
    runs = tuple(range(*ends) for ends in fast.intervals(state))
    return given().then(runs == active.intervals(state))


def areas_of_the_nearest(points: Points, k: int) -> dict[tuple[Fraction, ...], Fraction]:
    """Definition 8.2 word for word. Between midpoints, no two distances change their order."""
    midpoints = {(a + b) / 2 for a, b in combinations(points, 2)}
    areas: dict[tuple[Fraction, ...], Fraction] = {}
    for left, right in pairwise(sorted({Fraction(0), *midpoints, Fraction(1)})):
        away = {x: abs(x - (left + right) / 2) for x in points}
        nearest = min(combinations(points, k), key=lambda some: sum(map(away.__getitem__, some)))
        areas[nearest] = areas.get(nearest, 0) + right - left
    return areas


@definition(
    "active/def-5.4",
    "A labelled point's coverage is the area on which it is the nearest labelled point.",
    reading="Area is measured on [0, 1].",
    evidence=[Property({"points": generators.pools(max_size=8)}, cases=40)],
)
def coverages_agree(points: Points) -> Statement:
    literal = tuple(areas_of_the_nearest(points, 1).values())
    return given().then(
        tuple(fast.coverage(list(map(float, points)))) == active.coverage(points) == literal
    )


@definition(
    "active/def-8.1",
    "For k-NN, an open point is unlabelled, and has a labelled neighbour that does not start a run "
    "of k′ = ⌊k/2⌋ + 1 ones.",
    reading="An entry that is unlabelled or off the pool counts as not 1.",
    evidence=[Property({"state": generators.states(), "k": NEIGHBOURS})],
)
def open_points_agree_for_every_k(state: str, k: int) -> Statement:
    return given().then(tuple(fast.open_points(state, k)) == active.open_points(state, k))


@claim(
    "active/def-8.1/one-neighbour",
    "At k = 1, Definition 8.1 is Definition 5.1.",
    evidence=[Smt(without("one_neighbour"))],
)
def the_definitions_meet_at_one(state: Ints, rank: Int, k: Int) -> Statement:
    return given(a_state=is_state(state), one_neighbour=k == 1).then(
        is_open_for(state, rank, k) == is_open(state, rank)
    )


@definition(
    "active/def-8.2",
    "The k-coverage of a set is the area on which it holds the k nearest labelled points. Only "
    "sets of consecutive points have any.",
    reading="The family of sets is printed with k + 1 members each. We read k.",
    evidence=[Property({"points": generators.pools(max_size=6), "k": st.integers(1, 4)}, cases=60)],
    finding="misprint",
)
def k_coverages_agree(points: Points, k: int) -> Statement:
    def agree() -> bool:
        areas, floats = active.k_coverage(points, k), fast.k_coverage(list(map(float, points)), k)
        return areas == areas_of_the_nearest(points, k) and list(floats) == list(areas.values())

    return given(enough_points=k <= len(points)).then(agree)


@st.composite
def runs(draw: st.DrawFn) -> dict[str, Any]:
    pool = draw(generators.pools(max_size=12))
    return {"pool": pool, "draws": draw(generators.draws(len(pool))), "k": draw(NEIGHBOURS)}


def rightmost(pool: object, state: str) -> int:
    return state.rindex("?")


@definition(
    "active/alg-1",
    "At step i, with chance p_i label a uniform unlabelled point of the pool, and otherwise the "
    "point that the base strategy asks for.",
    evidence=[Property(runs(), cases=50)],
)
def samplers_agree(pool: Points, draws: Sequence[Draw], k: int) -> Statement:
    def agree(sampler: fast.Sampler, strategy: Any) -> bool:
        trace = active.sample(pool, draws, strategy)
        return [sampler.step(*draw) for draw in draws] == [query.rank for query in trace]

    floats = list(map(float, pool))
    return given().then(
        agree(fast.Sampler(floats, k), partial(active.adversary, k=k))
        and agree(fast.Sampler(floats, strategy=rightmost), rightmost)
    )


@st.composite
def choices(draw: st.DrawFn) -> dict[str, Any]:
    """Half of the states have only 1s, so that no point is open and the furthest is taken."""
    state = draw(generators.states(min_size=1, max_size=8))
    pool = draw(generators.pools(min_size=len(state), max_size=len(state)))
    closed = {"state": state.replace("0", "?"), "k": 1}
    return {"pool": pool} | (
        closed if draw(st.booleans()) else {"state": state, "k": draw(NEIGHBOURS)}
    )


@definition(
    "active/alg-2",
    "The adversary takes the leftmost open point, or if none is open, the point that is furthest "
    "from the labelled ones.",
    reading="Furthest means by the distance to the nearest labelled point. Ties go left, so with "
    "nothing labelled it takes the leftmost point.",
    evidence=[Property(choices(), cases=80)],
)
def adversaries_agree(pool: Points, state: str, k: int) -> Statement:
    def agree() -> bool:
        sampler = fast.Sampler(list(map(float, pool)), k)
        for draw in draws_behind((1, r, int(y)) for r, y in enumerate(state) if y != "?"):
            sampler.step(*draw)
        allowed = (r for r in range(len(pool)) if may_choose(pool, read_state(state), r, k))
        return sampler.step(0, 0, 0) == active.adversary(pool, state, k) == next(allowed)

    return given(a_point_is_left="?" in state).then(agree)


def powers_of_the_step(quarters: int) -> Iterator[dict[str, str]]:
    for up, down in product(range(quarters), range(1, quarters + 1)):
        yield {"k": f"3*n^({up}/{quarters})", "p": f"i^(-{down}/{quarters})"}


@definition(
    "active/property-1",
    "The number of neighbours k_n tends to infinity, and k_n/s_n tends to 0.",
    reading="The spec decides it from the formulas. Here it is held to how the computed k_n and "
    "k_n/s_n move between 100 and 100,000 steps.",
    evidence=[Enumeration(powers_of_the_step, over="powers of the step in units of 1/{}", up_to=4)],
)
def the_decider_matches_the_numbers(k: str, p: str) -> Statement:
    decided = schedules.counts_grow(k), schedules.counts_are_negligible(k, p)
    sums = probabilities(schedules.Probabilities(p), 100_000).cumsum()
    early, late = (schedules.Counts(k)(n) for n in (100, len(sums)))
    seen = late > early, late / sums[-1] < early / sums[99] / 2
    return given().then(
        [each.outcome for each in decided] == ["yes" if so else "no" for so in seen]
    )
