"""The closing remark: the same attack on regression, through pseudo-labels."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.active.attack.one_neighbour.clear_limit import (
    any_noise,
    clear_areas,
    the_area_is_clear,
)
from learnlaws.proofs.active.attack.simulated import Attack, area_of_ones
from learnlaws.proofs.active.attack.steps.standing import (
    STANDING,
    ends_above,
    is_standing,
    show_ends_above,
)
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    IntSeries,
    MonteCarlo,
    Proof,
    Property,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    definition,
    given,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.tails import far_out, show_eventually, tail
from learnlaws.spec import generators
from learnlaws.spec.active import coverage
from learnlaws.spec.active.misses import Miss, expected_miss
from learnlaws.spec.active.regression import (
    Noise,
    chance_above,
    is_centred_noise,
    mean_square,
    mixture,
    squared_error,
)
from learnlaws.spec.active.run_means import blank
from learnlaws.spec.active.strategies import regression_adversary
from learnlaws.spec.logic import Function, all_of, between, divide, for_all_reals

THREE_VALUES = ((-1, Fraction(1, 8)), (0, Fraction(3, 4)), (1, Fraction(1, 8)))
LOPSIDED = ((-2, Fraction(1, 5)), (-1, Fraction(1, 5)), (1, Fraction(3, 5)))


def attacked_error(pool: tuple[Fraction, ...], n: int, noise: Noise, c: int) -> Fraction:
    """The mean squared error of 1-NN, from every sequence of values that n queries can meet."""
    error = Fraction(0)
    for draws in product(noise, repeat=n):
        values, left = [value for value, _ in draws], [(x,) for x in pool]
        queried: list[tuple[Fraction]] = []
        for step in range(n):
            queried.append(left.pop(regression_adversary(c)(queried, values[:step], left)))
        areas = coverage(x for (x,) in queried)
        squares = sum(area * value**2 for area, value in zip(areas, values, strict=True))
        error += prod(mass for _, mass in draws) * squares
    return error


@definition(
    "active/remark-regression/error",
    "The mean squared error of 1-NN mixes the noise's mean squares on the two sides of c, by the "
    "mean area that each pseudo-label covers.",
    evidence=[
        Property(
            {
                "pool": generators.pools(min_size=3, max_size=5),
                "n": st.integers(1, 3),
                "noise": st.sampled_from((LOPSIDED, THREE_VALUES)),
                "c": st.sampled_from((1, 0)),
            },
            cases=20,
        )
    ],
)
def the_error_is_a_mixture(pool: tuple[Fraction, ...], n: int, noise: Noise, c: int) -> Statement:
    run = pool, blank(len(pool)), 0, n, chance_above(noise, c), ZERO
    area = 1 - expected_miss(Miss.UNCLEAR_AREA, 0, *run)
    return given().then(squared_error(noise, c, area) == attacked_error(pool, n, noise, c))


def two_values(largest: int) -> Iterator[dict[str, Any]]:
    for top in range(1, largest + 1):
        yield {"noise": ((-1, Fraction(top, top + 1)), (top, Fraction(1, top + 1))), "c": top}


@claim(
    "active/remark-regression/boundary",
    "For centred noise and any c that is the size of one of its values, the attack on the "
    "pseudo-labels |Y| > c can raise the mean squared error of 1-NN to c².",
    reading="Ours, not the paper's, which says only that one “could get” c². If c is the largest "
    "size, no pseudo-label is 1. The error is affine in the area that the pseudo-label 1 covers, "
    "so an area of 0 or 1 bounds it for every n. We measure it against a fresh label, which only "
    "makes it larger.",
    evidence=[
        Witness(noise=THREE_VALUES, c=1),
        Enumeration(two_values, over="noise with the values −1 and c, for c up to {}", up_to=5),
    ],
    repairs=["active/remark-regression/repaired"],
)
def the_attack_reaches_any_value(noise: Noise, c: int) -> Statement:
    most = max(squared_error(noise, c, area) for area in (0, 1)) + mean_square(noise)
    return given(centred=is_centred_noise(noise), a_size=any(abs(v) == c for v, _ in noise)).then(
        most >= c * c, most_error_at_any_n=most, claimed=c * c
    )


RARE_AND_LARGE = (
    *((sign * Fraction(5, 4), Fraction(3, 40)) for sign in (-1, 1)),
    *((sign, Fraction(1, 40)) for sign in (-1, 1)),
    (0, Fraction(4, 5)),
)


def regression_errors(n: int, p: str) -> Sampler:
    attack = Attack(n, k=1, eta=float(chance_above(RARE_AND_LARGE, 1)), p=p)
    return attack.of(lambda run: float(squared_error(RARE_AND_LARGE, 1, area_of_ones(run))))


def squared_errors(m: IntSeries, eta: Real, p: Series, small: Real, large: Real) -> Function:
    """The mean squared error for each budget n, from the noise's mean squares on each side of c."""
    return lambda n: mixture(small, large, clear_areas(m, eta, p, ZERO)(n))


ALL_AT_C: dict[str, Any] = STANDING | {"c": 1, "small": 1, "large": 1}


def goes_no_further(by: Proof, m: IntSeries, eta: Real, p: Series) -> None:
    error, half = squared_errors(m, eta, p, 1, 1), Fraction(1, 2)
    is_standing(by)
    with by.have_if(for_all_reals(ends_above(error, 2)), False):
        by.take_real(ends_above(error, 2), half)
        far_out(by, [tail(by, lambda n: error(n) >= 2 - half)])


@claim(
    "active/remark-regression/repaired",
    "If the noise exceeds c in size with any chance above 0, then with p_i → 0 and n/m → 0 the "
    "attack raises the lower limit of 1-NN's mean squared error to at least c².",
    reading="The noise enters by that chance, η, and by its mean squares on the two sides of c, of "
    "which one is at most c² and the other at least c². The error mixes them by the area that each "
    "pseudo-label covers, as `remark-regression/error` tests.",
    evidence=[
        MonteCarlo(
            "the squared error after 200 queries, when 15% of the noise exceeds c = 1",
            regression_errors(200, "1/i"),
            runs=60,
            at_least=1,
            values_in=(0, 1.6),
            control=("passive sampling", regression_errors(30, "1")),
        ),
        Smt(
            changing(times=2).at(**ALL_AT_C).because(goes_no_further),
            example=ALL_AT_C,
            example_steps=is_standing,
            unfoldings=0,
        ),
    ],
    limit=True,
)
def the_attack_reaches_a_value_that_is_exceeded(
    m: IntSeries, eta: Real, p: Series, c: Real, small: Real, large: Real, *, times: int = 1
) -> Theorem:
    error, area = squared_errors(m, eta, p, small, large), clear_areas(m, eta, p, ZERO)
    by = yield given(
        **any_noise(m, eta, p), sides=all_of(small >= 0, between(small, c * c, large))
    ).then(for_all_reals(ends_above(error, times * c * c)))

    by.apply(the_area_is_clear, margin=ZERO)
    with show_ends_above(by, error, times * c * c) as margin:
        finer = divide(margin, large + 1)
        by.have(finer > 0, since=[margin > 0, "sides"])
        by.take_real(ends_above(area, 1), finer)
        covered = tail(by, lambda n: area(n) >= 1 - finer)
        with show_eventually(by, lambda n: error(n) >= times * c * c - margin, [covered]) as n:
            by.conclude(covered.holds(n), "sides", margin > 0)


the_attack_carries_over_to_regression = Claim(
    "active/remark-regression",
    "The attack carries over to regression. On the pseudo-labels |Y| > c, for a suitable c, it "
    "raises the mean squared error of 1-NN to at least c² in the limit.",
    reading="The paper says that one “could get” c², so we read it of some c, and take any that "
    "the noise exceeds with a chance above 0. That the largest value will not do is our own note, "
    "`remark-regression/boundary`, and no fault in the paper.",
    parts=[the_attack_reaches_a_value_that_is_exceeded],
    limit=True,
)
