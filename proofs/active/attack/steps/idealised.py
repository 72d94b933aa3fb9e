"""Steps of the printed proofs that fail on runs that Algorithm 1 can really make."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any, TypeAlias

from learnlaws.proofs.active.attack.examples import grid
from learnlaws.proofs.kernel import Enumeration, Statement, Witness, claim, given
from learnlaws.spec.active.attack import choice
from learnlaws.spec.active.pool import UNLABELLED, majority, open_count_for
from learnlaws.spec.active.sampling import Query, after, may_query, unlabelled_ranks
from learnlaws.spec.active.traces import ideal_change, ideal_change_after, random_steps_come_first

Trace: TypeAlias = Sequence[tuple[int, int, int]]
"""Each step's (Z, rank, Y)."""

opened = cache(open_count_for)
labelled = cache(after)


@cache
def is_allowed(state: tuple[int, ...], query: Query, k: int) -> bool:
    return bool(may_query(grid(len(state)), state, query.random, query.rank, k))


@cache
def next_queries(state: tuple[int, ...], k: int) -> list[Query]:
    places = [(0, choice(grid(len(state)), state, k)), *((1, r) for r in unlabelled_ranks(state))]
    return [Query(random, rank, label) for random, rank in places for label in (0, 1)]


def replayed(m: int, k: int, trace: Trace) -> tuple[list[Query], list[int], bool]:
    """On an even pool: the queries, O_0, O_1, ..., and whether Algorithm 1 can make the run."""
    queries, states = [Query(*step) for step in trace], [(UNLABELLED,) * m]
    for query in queries:
        states.append(labelled(states[-1], query))
    possible = all(
        is_allowed(state, query, k) for state, query in zip(states, queries, strict=False)
    )
    return queries, [opened(state, k) for state in states], possible


def runs(
    state: tuple[int, ...], k: int, steps: int, wanted: Callable[[int, Query, int], bool]
) -> Iterator[tuple[Query, ...]]:
    """The runs from a state in which `wanted(steps to go, query, O after it)` always holds."""
    if not steps:
        yield ()
        return
    for query in next_queries(state, k):
        if wanted(steps - 1, query, opened(following := labelled(state, query), k)):
            yield from ((query, *rest) for rest in runs(following, k, steps - 1, wanted))


def shortest_busy_runs(largest: int) -> Iterator[dict[str, Any]]:
    """The hypothesis takes k′ + 3 steps to meet, and k′ = 1 is Proposition 5.4. A run that fills
    the pool closes every point, so it is no counterexample."""
    k, steps = 2, majority(2) + 3

    def is_busy(to_go: int, query: Query, count: int) -> bool:
        return count > 0 and (to_go < steps - 1 or query.random == 1)

    for m in range(steps + 1, largest + 1):
        busy = runs((UNLABELLED,) * m, k, steps, is_busy)
        yield from ({"m": m, "k": k, "trace": trace} for trace in busy)


SEARCH = Enumeration(shortest_busy_runs, over="5 steps on even pools of up to {} points", up_to=7)
RANDOM_ONE = Witness(m=7, k=3, trace=((1, 0, 0), (0, 1, 0), (0, 2, 0), (0, 3, 0), (1, 5, 1)))


def is_below_the_ideal_step(m: int, k: int, trace: Trace, window: int) -> Statement:
    queries, counts, possible = replayed(m, k, trace)
    change, ideal = counts[-1] - counts[-2], ideal_change_after(queries, window)
    before = counts[-majority(k) - 3 : -1]
    return given(
        a_run=possible,
        starts_at_random=queries[0].random == 1,  # section 8 fixes p_i = 1/i, so p_1 = 1
        long_open=len(before) == majority(k) + 2 and all(before),
    ).then(change <= ideal, open_counts=counts, change=change, ideal_change=ideal)


@claim(
    "active/prop-8.1",
    "If some point was open after each of the last k′ + 2 steps, the number of open points changes "
    "by at most section 8's U′.",
    reading="As printed, with U′ = −1 after a 0 and then k′ + 1 chosen 1s. It fails in two ways: a "
    "random 1 opens points when k′ > 1, and the 1s of one window can go to different intervals. "
    "Some point is open throughout, so these runs can happen on every pool of their size.",
    evidence=[
        RANDOM_ONE,
        Witness(m=6, k=3, trace=((1, 0, 0), (1, 3, 0), (0, 1, 1), (0, 2, 1), (0, 4, 1))),
        SEARCH,
    ],
    finding="false",
    repairs=["active/prop-8.1/repaired"],
)
def changes_are_below_the_printed_walk(m: int, k: int, trace: Trace) -> Statement:
    return is_below_the_ideal_step(m, k, trace, window=majority(k) + 1)


@claim(
    "active/prop-8.1/shorter-window",
    "The same holds if U′ = −1 after a 0 and then k′ chosen 1s.",
    reading="This is the window that the text's limit, η^k′·(1 − η), belongs to.",
    evidence=[
        RANDOM_ONE,
        Witness(m=6, k=3, trace=((1, 0, 0), (0, 1, 0), (1, 3, 0), (0, 2, 1), (0, 4, 1))),
        SEARCH,
    ],
    finding="false",
    repairs=["active/prop-8.1/repaired"],
)
def changes_are_below_the_intended_walk(m: int, k: int, trace: Trace) -> Statement:
    return is_below_the_ideal_step(m, k, trace, window=majority(k))


# Four 1s must come by the second random step, while a point stays open. That takes a start from
# four open points, and ends at one. Two more random 0s then reach five. Each row is (Z, Y, O).
SHORTEST_BAD_CYCLE = (
    *((0, 1, 0), (0, 1, 0)),  # the two ends, so that the furthest point has two neighbours
    *((0, 0, 2), (1, 0, 4), (0, 1, 3), (0, 1, 2), (0, 1, 1), (1, 1, 1), (1, 0, 3), (1, 0, 5)),
)


def shortest_bad_cycles(largest: int) -> Iterator[dict[str, Any]]:
    def as_scripted(to_go: int, query: Query, count: int) -> bool:
        return (query.random, query.label, count) == SHORTEST_BAD_CYCLE[-1 - to_go]

    steps = len(SHORTEST_BAD_CYCLE)
    for m in range(steps + 5, largest + 1):
        for trace in runs((UNLABELLED,) * m, 1, steps, as_scripted):
            yield {"m": m, "trace": trace, "start": 2}


@claim(
    "active/lemma-5.8/bad-cycle",
    "A cycle that reaches more than 4 open points has its second random step before its fourth 1.",
    reading="Lemma 5.8's proof needs this for P(E_j) ≤ p^(2,4). The race starts with the cycle. "
    "The run needs p_1 < 1. It has a positive chance on uniform pools too, since a pool near the "
    "even one can break each tie the same way.",
    evidence=[
        Enumeration(
            shortest_bad_cycles, over="the shortest such cycles, on up to {} even points", up_to=17
        )
    ],
    finding="false",
    repairs=["active/lemma-5.8"],
)
def bad_cycles_win_the_race(m: int, trace: Trace, start: int) -> Statement:
    queries, counts, possible = replayed(m, 1, trace)
    return given(
        a_run=possible,
        one_cycle=counts[start] == 0 and all(counts[start + 1 :]),
        over_four=counts[-1] > 4,
    ).then(random_steps_come_first(queries[start:], 2, 4), open_counts=counts)


@claim(
    "active/prop-5.5/ideal-walk",
    "Once the U′ of a cycle's steps sum to at most 0, the cycle is over: no point is open.",
    reading="The proof of Proposition 5.5 takes this step. But U′ bounds the change only while a "
    "point is open, so not at a cycle's first step, and the sum has to reach −2. The proof also "
    "applies the strong law to one endless run, which no finite pool allows.",
    evidence=[Witness(m=4, trace=((1, 0, 1), (0, 3, 0), (0, 2, 0)))],
    finding="false",
    repairs=["active/prop-5.5"],
)
def the_ideal_walk_ends_the_cycle(m: int, trace: Trace) -> Statement:
    queries, counts, possible = replayed(m, 1, trace)
    start = max(step for step, count in enumerate(counts[:-1]) if count == 0)
    walk = sum(ideal_change(query.random, query.label) for query in queries[start:])
    return given(a_run=possible, past_its_first_step=len(queries) > start + 1, down=walk <= 0).then(
        counts[-1] == 0, open_counts=counts, ideal_walk=walk
    )


def widest_between_intervals(m: int, queries: Sequence[Query]) -> Fraction:
    ranks = sorted(query.rank for query in queries)
    gaps = (Fraction(b - a, m - 1) for a, b in pairwise(ranks) if b > a + 1)
    return max(gaps, default=Fraction(0))


@claim(
    "active/prop-5.9/never-grows",
    "Once there are two intervals, the largest distance between consecutive ones never grows.",
    reading="Ours, not the paper's. The proof of Proposition 5.9 shows that d_n is not above ε for "
    "all n, and concludes that it tends to 0, which would follow from this. Within one run that is "
    "easily mended, by counting the stretches at the two ends as well. The lasting gap is that "
    "each n has a pool and a run of its own.",
    evidence=[Witness(m=7, trace=((1, 0, 1), (1, 2, 1), (0, 6, 1)))],
    repairs=["active/prop-5.9"],
)
def the_largest_distance_never_grows(m: int, trace: Trace) -> Statement:
    queries, _, possible = replayed(m, 1, trace)
    before, now = (widest_between_intervals(m, each) for each in (queries[:-1], queries))
    return given(a_run=possible, two_intervals=before > 0).then(
        now <= before, before=before, now=now
    )
