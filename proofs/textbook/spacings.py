"""The spacings that uniform points leave on [0, 1]."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.kernel import Enumeration, Int, MonteCarlo, Real, Statement, given, textbook
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.active.pool_mean import uniform_mean
from learnlaws.spec.logic import between, power


def sizes_and_thresholds(largest: int) -> Iterator[dict[str, object]]:
    for m, twelfths in product(range(1, largest + 1), range(13)):
        yield {"m": m, "t": Fraction(twelfths, 12)}


def overshoots(m: int, t: float, exponent: int = 1) -> Sampler:
    def sample(rng: np.random.Generator, runs: int) -> ArrayLike:
        spacings = np.diff(np.sort(rng.random((runs, m)) ** exponent), prepend=0, append=1)
        return np.asarray(np.maximum(spacings - t, 0).sum(axis=1))

    return sample


@textbook(
    "textbook/uniform-spacings",
    "The law of uniform spacings: each spacing of m uniform points exceeds s with chance (1 − s)ᵐ, "
    "so what the m + 1 spacings have over t totals (1 − t)ᵐ⁺¹ on average.",
    reading="It is stated as at most, since the spec takes each piece of the simplex at its "
    "centroid. That can only lower the mean of a convex function, by Jensen's inequality.",
    evidence=[
        Enumeration(sizes_and_thresholds, over="up to {} points, and t in twelfths", up_to=4),
        MonteCarlo(
            "the total over 0.02 among 50 uniform points",
            overshoots(50, 0.02),
            runs=20_000,
            at_least=0.98**51,
            at_most=0.98**51,
            control=("the squares of uniform points", overshoots(50, 0.02, exponent=2)),
        ),
    ],
)
def uniform_spacings(m: Int, t: Real) -> Statement:
    return given(some_points=m >= 1, a_length=between(0, t, 1)).then(
        uniform_mean(m, lambda pool: total_overshoot(pool, t)) <= power(1 - t, m + 1)
    )
