"""Uniform points on [0, 1], and the spacings that they leave.

To a solver, the mean over m uniform points is an unknown expectation, of which it learns only the
two results here. So what is derived from them is about the true integral. For a small whole m the
same mean is computed on finitely many samples, which is how statements about it are tested. That
is the integral only for a function that is affine on each piece, so a proof keeps m a term.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import ArrayLike

from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    MonteCarlo,
    Property,
    Real,
    Statement,
    given,
    textbook,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.textbook.expectation import SHARES, Variable, is_share, tabled
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.active.uniform import LARGEST_POOL, Pool, typical_pools
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import (
    SAMPLE,
    Function,
    Value,
    Vector,
    all_of,
    between,
    for_all_reals,
    implies,
    is_symbolic,
    power,
    tabulate,
)

_SEEDS = EXPECTATION.variable("uniform")
# Each m has seeds of its own, as its finite samples do. Shared ones would contradict those samples.
_SEED_FOR = Map((INTEGER, REAL), to=REAL).variable("seed_for")
_ORDER_STATISTIC = Map((INTEGER, REAL, INTEGER), to=REAL).variable("order_statistic")


def _is_unknown(m: Value) -> bool:
    """Beside its terms, a statement's mean is left unknown as well."""
    return any([is_symbolic(m), SAMPLE.get() is not None])


def _pools(m: int) -> Sequence[tuple[Fraction, Pool]]:
    if m > LARGEST_POOL:
        raise Undecided(f"the mean over more than {LARGEST_POOL} uniform points is not computed")
    return typical_pools(m) if m >= 1 else [(Fraction(1), ())]


def sorted_sample(m: Value, seed: Value) -> Vector:
    """The m uniform points of one outcome, from the left."""
    if _is_unknown(m):
        return tabulate(m, lambda rank: _ORDER_STATISTIC(m, seed, rank))
    return [tabled(axis)(seed) for axis in zip(*(at for _, at in _pools(m)), strict=True)]


def _over_seeds(m: Value, f: Function) -> Value:
    if _is_unknown(m):
        return _SEEDS(lambda outcome: f(_SEED_FOR(m, outcome)))
    return sum(mass * f(seed) for seed, (mass, _) in enumerate(_pools(m)))


def uniform_mean(m: Value, value: Callable[[Vector], Value]) -> Value:
    """The mean of a function of m sorted uniform points."""
    return _over_seeds(m, lambda seed: value(sorted_sample(m, seed)))


def when_distinct(m: Value, holds: Function) -> Function:
    return lambda seed: implies(is_pool(sorted_sample(m, seed)), holds(seed))


@st.composite
def _planes(draw: st.DrawFn) -> dict[str, Any]:
    m, (s, a, b) = draw(st.integers(1, 4)), draw(st.tuples(*[st.integers(-2, 2)] * 3))
    size = len(typical_pools(m))
    rows = draw(st.lists(st.tuples(SHARES, SHARES, SHARES), min_size=size, max_size=size))
    f, g, h = map(tabled, zip(*rows, strict=True))
    least = max(s * x - a * y - b * z for x, y, z in rows)
    return {"m": m, "s": s, "f": f, "c": least, "a": a, "g": g, "b": b, "h": h, "most": 1}


def is_on_or_below(
    s: Value, f: Function, c: Value, a: Value, g: Function, b: Value, h: Function, most: Value
) -> Function:
    return lambda seed: all_of(
        abs(f(seed)) <= most,
        is_share(g(seed)),
        is_share(h(seed)),
        s * f(seed) <= c + a * g(seed) + b * h(seed),
    )


@textbook(
    "textbook/uniform-samples",
    "Uniform points are almost surely distinct, and expectation is linear and monotone: if "
    "|f| ≤ B, g and h lie in [0, 1], and s·f ≤ c + a·g + b·h whenever m such points are distinct, "
    "then s·E f ≤ c + a·E g + b·E h.",
    reading="The bounds see to it that the means exist.",
    evidence=[Property(_planes(), cases=20)],
)
def uniform_means_keep_bounds(
    m: Int, s: Real, f: Variable, c: Real, a: Real, g: Variable, b: Real, h: Variable, most: Real
) -> Statement:
    pointwise = for_all_reals(when_distinct(m, is_on_or_below(s, f, c, a, g, b, h, most)))
    return given(some_points=m >= 1, pointwise=pointwise).then(
        s * _over_seeds(m, f) <= c + a * _over_seeds(m, g) + b * _over_seeds(m, h)
    )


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
    "The distribution of uniform spacings: each spacing of m uniform points exceeds s with chance "
    "(1 − s)ᵐ, so what the m + 1 spacings have over t totals (1 − t)ᵐ⁺¹ on average.",
    reading="It is stated as at most, which is all that is needed. The finite samples of the test "
    "can only lower this mean, by Jensen's inequality, and the simulation tests the equality.",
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
