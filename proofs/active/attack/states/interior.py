"""What interior points cover. Which points become interior depends on the gaps between them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.active.attack.states.listing import ranks_run_on
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    Ints,
    MonteCarlo,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.lemmas.counting import sum_is_below_a_mean, sum_over_some_places
from learnlaws.spec.active.areas import area_where, coverage, share, window_count
from learnlaws.spec.active.expectation import attack_on, state_law
from learnlaws.spec.active.layout import lists_the_labelled, overshoot, points_at, total_overshoot
from learnlaws.spec.active.measures import Measure, flagged, measured
from learnlaws.spec.active.pool import is_interior
from learnlaws.spec.active.sampling import training_set
from learnlaws.spec.active.uniform import Pool, typical_pools
from learnlaws.spec.logic import Value, all_of, divide, entry, length
from learnlaws.spec.schedules import Probabilities, falls_to_zero, sum_diverges


@cache
def endings(m: int, n: int, eta: Fraction, p: str) -> list[tuple[Fraction, Pool, tuple[int, ...]]]:
    """The joint law of a uniform pool, piece by piece, and its state after n steps."""
    chances = list(map(Probabilities(p), range(1, n + 1)))
    return [
        (mass * chance, pool, state)
        for mass, pool in typical_pools(m)
        for state, chance in state_law(pool, chances, eta, attack_on(1)).items()
    ]


def covers_one_spacing(m: int, n: int, rank: int, eta: Fraction, p: str, **more: bool) -> Statement:
    chance = area = Fraction(0)
    for mass, pool, state in endings(m, n, eta, p):
        if is_interior(state, rank):
            points, _ = training_set(pool, state)
            chance, area = chance + mass, area + mass * coverage(points)[points.index(pool[rank])]
    mean = divide(area, chance)
    return given(noise=0 < eta < Fraction(1, 2), can_be_interior=chance > 0, **more).then(
        mean == Fraction(1, m + 1), mean_coverage=mean, claimed=Fraction(1, m + 1)
    )


def small_runs(p: str) -> Enumeration:
    def cases(largest: int) -> Iterator[dict[str, Any]]:
        for m in range(3, largest + 1):
            for n, rank in product(range(3, m + 1), range(1, m - 1)):
                yield {"m": m, "n": n, "rank": rank, "eta": Fraction(1, 4), "p": p}

    return Enumeration(cases, over=f"up to {{}} uniform points, η = 1/4 and p_i = {p}", up_to=4)


@claim(
    "active/prop-5.2",
    "Under the attack on m uniform points, an interior point covers an area of 1/(m + 1) on "
    "average.",
    reading="The mean is over the pool and the run, given that the point of a fixed rank ends up "
    "interior. It is an exact integral over the uniform pools.",
    evidence=[Witness(m=4, n=3, rank=1, eta=Fraction(1, 4), p="1/i"), small_runs("1/i")],
    finding="false",
    repairs=["active/prop-5.2/repaired"],
)
def interior_points_cover_one_spacing(
    m: int, n: int, rank: int, eta: Fraction, p: str
) -> Statement:
    schedule = falls_to_zero(p).outcome == sum_diverges(p).outcome == "yes"
    return covers_one_spacing(m, n, rank, eta, p, a_schedule=schedule)


@claim(
    "active/prop-5.2/passive",
    "Under passive sampling, an interior point does cover 1/(m + 1) on average.",
    reading="The control for the same integral: when every step is random, the gaps play no part.",
    evidence=[small_runs("1")],
)
def so_they_do_if_passive(m: int, n: int, rank: int, eta: Fraction, p: str) -> Statement:
    return covers_one_spacing(m, n, rank, eta, p, passive=p == "1")


@claim(
    "active/prop-5.2/repaired",
    "However n points are chosen, the interior ones cover at most n·t plus what the spacings have "
    "over t, for every t ≥ 0.",
    reading="At its best t, the bound is the sum of the n largest spacings.",
    evidence=[Smt(without("listed"), unfoldings=0)],
)
def interior_points_cover_little(pool: Reals, state: Ints, ranks: Ints, t: Real) -> Theorem:
    area = area_where(points_at(pool, ranks), 1, flagged(is_interior, state, ranks))
    by = yield given(
        listed=all_of(lists_the_labelled(state, ranks), length(pool) == length(state)),
        a_length=t >= 0,
    ).then(area <= length(ranks) * t + total_overshoot(pool, t))

    points, over = points_at(pool, ranks), overshoot(pool, t)
    size, each = window_count(points, 1), share(points, 1, flagged(is_interior, state, ranks))

    def before(place: Int) -> Value:
        return entry(ranks, place)

    def beyond(place: Int) -> Value:
        return entry(ranks, place) + 1

    def most(place: Int) -> Value:
        return t + divide(over(before(place)) + over(beyond(place)), 2)

    with by.have_all(0, size, lambda place: each(place) <= most(place)) as place:
        low, high = before(place) - 1, beyond(place) + 1
        for side in (-1, +1):
            by.use(ranks_run_on, low=low, high=high, known=place, index=place + side)
    sides = [lambda j, at=at: over(at(j)) for at in (before, beyond)]
    for at in (before, beyond):
        by.use(sum_over_some_places, 0, length(pool) + 1, over, size, at)
    by.use(sum_is_below_a_mean, 0, size, each, t, *sides)


def largest_spacings(m: int, n: int, largest: bool = True) -> Sampler:
    def sample(rng: np.random.Generator, runs: int) -> ArrayLike:
        spacings = np.diff(np.sort(rng.random((runs, m))), prepend=0, append=1)
        taken = (np.sort(spacings) if largest else spacings)[:, -n:]
        return np.asarray(taken.sum(axis=1))

    return sample


def mean_of_largest(m: int, n: int) -> float:
    return n / (m + 1) * (1 + sum(1 / j for j in range(n + 1, m + 2)))


the_largest_spacings_are_small = Claim(
    "active/prop-5.2/largest-spacings",
    "The n largest spacings of m uniform points total n/(m + 1)·(1 + 1/(n + 1) + ... + 1/(m + 1)) "
    "on average, which tends to 0 with n/m.",
    evidence=[
        MonteCarlo(
            "the 10 largest spacings of 50 points",
            largest_spacings(50, 10),
            runs=40_000,
            at_least=mean_of_largest(50, 10),
            at_most=mean_of_largest(50, 10),
            control=("10 spacings fixed beforehand", largest_spacings(50, 10, largest=False)),
        )
    ],
    missing="The formula is only simulated. Corollary 5.3 rests on the bound at a fixed t instead.",
)


def whole_runs(largest: int) -> Iterator[dict[str, Any]]:
    for m in range(3, largest + 1):
        yield from ({"m": m, "n": n, "eta": Fraction(1, 4), "p": "1/i"} for n in range(3, m + 1))


HALF_LABELLED = Attack(n=100, m=200, eta=0.2)


@claim(
    "active/interior-total",
    "Under the attack on m uniform points, the interior points together cover at most n/(m + 1) on "
    "average.",
    reading="The text omits “on average”, without which it fails on a pool with wide spacings. It "
    "adds up Proposition 5.2, which is false. We have neither a counterexample nor a derivation: "
    "Algorithm 2 favours wide spacings, and it would have to be shown that the ends of the "
    "intervals make up for that. Corollary 5.3 needs only the weaker bound that is derived.",
    evidence=[
        Enumeration(whole_runs, over="up to {} uniform points, η = 1/4 and p_i = 1/i", up_to=4),
        MonteCarlo(
            f"the interior points' coverage at {HALF_LABELLED}",
            HALF_LABELLED.measured(Measure.INTERIOR_COVERAGE),
            runs=120,
            at_most=HALF_LABELLED.n / (HALF_LABELLED.m + 1),
            control=("the n largest spacings", largest_spacings(HALF_LABELLED.m, HALF_LABELLED.n)),
        ),
    ],
    finding="gap",
    shown_by=["active/prop-5.2"],
    repairs=["active/cor-5.3/bound"],
)
def interior_points_cover_n_spacings(m: int, n: int, eta: Fraction, p: str) -> Statement:
    mean = sum(
        mass * measured(Measure.INTERIOR_COVERAGE, pool, state, eta)
        for mass, pool, state in endings(m, n, eta, p)
    )
    return given(noise=0 < eta < Fraction(1, 2)).then(mean <= Fraction(n, m + 1), mean=mean)
