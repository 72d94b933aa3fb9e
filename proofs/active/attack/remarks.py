"""Two asides: the same attack on regression, and on kernels of unbounded support."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learnlaws.impl.simulator import Run
from learnlaws.proofs.active.attack.simulated import Attack, area_of_ones
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    MonteCarlo,
    Property,
    Statement,
    Witness,
    claim,
    definition,
    given,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec import generators
from learnlaws.spec.active import coverage, expected_risk
from learnlaws.spec.active.regression import (
    Noise,
    chance_above,
    is_centred_noise,
    mean_square,
    squared_error,
)
from learnlaws.spec.active.strategies import regression_adversary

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
    eta = chance_above(noise, c)
    area = (expected_risk(pool, n, eta, p=0) - eta) / (1 - 2 * eta)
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


FROM_THEOREM_5_11 = (
    "Theorem 5.11, applied to the pseudo-labels, sends the area of large values to 1. That step is "
    "argued in prose."
)

the_attack_reaches_a_value_that_is_exceeded = Claim(
    "active/remark-regression/repaired",
    "If the noise exceeds c in size with a chance between 0 and 1/2, the attack raises the mean "
    "squared error of 1-NN to at least c² in the limit.",
    evidence=[
        MonteCarlo(
            "the squared error after 200 queries, when 15% of the noise exceeds c = 1",
            regression_errors(200, "1/i"),
            runs=60,
            at_least=1,
            values_in=(0, 1.6),
            control=("passive sampling", regression_errors(30, "1")),
        )
    ],
    missing=FROM_THEOREM_5_11,
    limit=True,
)

the_attack_carries_over_to_regression = Claim(
    "active/remark-regression",
    "The attack carries over to regression. On the pseudo-labels |Y| > c, for a suitable c, it "
    "raises the mean squared error of 1-NN to at least c².",
    reading="The paper says that one “could get” c², so we read it of some c, and take any that "
    "the noise exceeds with a chance between 0 and 1/2. That the largest value will not do is our "
    "own note, `remark-regression/boundary`, and no fault in the paper.",
    parts=[the_attack_reaches_a_value_that_is_exceeded],
    missing=FROM_THEOREM_5_11,
    limit=True,
)


def kernel_area(h: str, n: int, m: int) -> Sampler:
    def area(run: Run) -> float:
        from learnlaws.impl.learners import KernelClassifier

        model = KernelClassifier(h).fit(run.points[:, None], run.labels)
        return float(model.predict(np.linspace(0.005, 0.995, 100)[:, None]).mean())

    return Attack(n=n, k=1, eta=0.3, m=m).of(area)


narrow_kernels_are_beaten_too = Claim(
    "active/remark-unbounded-kernels",
    "In the setting of Theorem 5.11, the attack also beats the Gaussian kernel, whose support is "
    "unbounded, if h_n shrinks so fast that h_n²·n·m → 0.",
    reading="The paper says “sufficiently quickly”, and the rate is ours. The kernel votes as 1-NN "
    "does only if it tells apart two points 1/m apart from about 1/n away. So h_n = n^(−3) needs m "
    "far below n⁵. Such an h_n breaks n·h_n → ∞, so the kernel is not consistent under passive "
    "sampling either.",
    evidence=[
        MonteCarlo(
            "the area on which the kernel predicts 1, at n = 300, m = 10⁵, η = 0.3, h_n = n^(−3)",
            kernel_area("n^(-3)", n=300, m=10**5),
            runs=30,
            at_least=0.85,
            control=("h_n = n^(−1/3)", kernel_area("n^(-1/3)", n=300, m=10**5)),
        ),
        MonteCarlo(
            "the same area at n = 60, m = 10¹², h_n = n^(−5)",
            kernel_area("n^(-5)", n=60, m=10**12),
            runs=100,
            at_least=0.85,
            control=("h_n = n^(−3), too wide for this m", kernel_area("n^(-3)", n=60, m=10**12)),
        ),
    ],
    missing="A bound on the area where the kernel's vote differs from that of 1-NN.",
    limit=True,
)
