"""Which estimators meet Condition 2: the histogram and bounded kernels do, and k-NN does not."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.active.averaging.hits import hits_grow_without_bound
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    MonteCarlo,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    Verdict,
    Witness,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.conditions import nearest
from learnlaws.spec.active.conditions.locality import is_bounded, stays_within
from learnlaws.spec.learners.histogram import cell_index, histogram_weight
from learnlaws.spec.learners.kernels import BOUNDED_PROFILES, epanechnikov
from learnlaws.spec.learners.metrics import read_points
from learnlaws.spec.logic import all_of, divide, entry, implies, in_range, length

ITEM_4 = (
    "Item 2 is read as repaired, which implies it as printed. Item 4 is read at each query: the "
    "sum is at least a fixed multiple of the number of random points in the set named. Under the "
    "uniform law that set's mass is a fixed multiple of h_n^d, so the demand is h_n^d·s_n → ∞."
)


@claim(
    "active/cond-2/histogram/local",
    "The histogram's w is 0 or 1, and a point with weight is within h of the query on every axis.",
)
def histogram_is_local(x: Reals, y: Reals, h: Real, axis: Int) -> Statement:
    weight, gap = histogram_weight(x, y, h), abs(entry(x, axis) - entry(y, axis))
    return given(a_width=h > 0, an_axis=in_range(axis, 0, length(x))).then(
        all_of(
            is_bounded(weight, 1), implies(weight > 0, weight == 1), stays_within(weight, gap, h)
        )
    )


@Smt(twin=without("a_width")).proves(histogram_is_local)
def _(by: Proof, x: Reals, y: Reals, h: Real, axis: Int) -> None:
    a, b = entry(x, axis), entry(y, axis)
    close = abs(divide(a, h) - divide(b, h)) < 1
    by.have(implies(cell_index(a, h) == cell_index(b, h), close))
    by.have(implies(close, abs(a - b) <= h), since=[h > 0], opaque=[a, b])


@claim(
    "active/cond-2/kernels/local",
    "The box, triangular, Epanechnikov and tricube kernels lie in [0, 1], vanish beyond h, and are "
    "at least 1/2 within h/2.",
)
def bounded_kernels_are_local(gap: Real, h: Real, *, core: Fraction = Fraction(1, 2)) -> Statement:
    weights = [profile(divide(gap, h)) for profile in BOUNDED_PROFILES.values()]
    facts = (
        all_of(is_bounded(w, 1), stays_within(w, gap, h), implies(gap <= core * h, 2 * w >= 1))
        for w in weights
    )
    return given(a_distance=gap >= 0, a_width=h > 0).then(all_of(*facts))


@Smt(twin=changing(core=Fraction(1)).at(gap=1, h=1)).proves(bounded_kernels_are_local)
def _(by: Proof, gap: Real, h: Real) -> None:
    u = divide(gap, h)
    scaled = all_of(u >= 0, (u <= 1) == (gap <= h), (2 * u <= 1) == (2 * gap <= h))
    by.have(scaled, since=[gap >= 0, h > 0])
    for w in (profile(u) for profile in BOUNDED_PROFILES.values()):
        shape = all_of(is_bounded(w, 1), stays_within(w, u, 1), implies(2 * u <= 1, 2 * w >= 1))
        by.have(shape, since=[u >= 0], opaque=[u])


@claim(
    "active/remark-kernels/no-floor",
    "The Epanechnikov kernel is not bounded away from 0 on its support.",
    evidence=[Smt(twin=without("small"))],
)
def epanechnikov_has_no_floor(level: Real) -> Statement:
    weight = epanechnikov(1 - divide(level, 2))
    return given(small=all_of(level > 0, level <= 1)).then(all_of(weight > 0, weight < level))


def enough_weight(kernel: str, exponent: float, n: int = 40_000) -> Sampler:
    """Whether item 4's sum reaches 5, for p_i = 1/√i and h_n = n^exponent on the uniform line."""

    def sample(rng: np.random.Generator, runs: int) -> ArrayLike:
        from learnlaws.impl.learners.kernel import PROFILES

        h, chances, sums = n**exponent, np.arange(1, n + 1) ** -0.5, []
        for x in rng.random(runs):
            drawn = rng.random(np.count_nonzero(rng.random(n) < chances))
            u = np.abs(drawn - x) / h
            in_cell = drawn // h == x // h
            sums.append(
                in_cell.sum() if kernel == "histogram" else PROFILES[kernel](u[u <= 1]).sum()
            )
        return np.array(sums) >= 5

    return sample


def simulated(kernel: str) -> MonteCarlo:
    return MonteCarlo(
        "the chance that item 4's sum reaches 5 at n = 40,000, for h_n = n^(−1/4) and p_i = 1/√i",
        enough_weight(kernel, -1 / 4),
        runs=150,
        at_least=0.95,
        control=("h_n = n^(−3/4)", enough_weight(kernel, -3 / 4)),
    )


HISTOGRAM = Claim(
    "active/cond-2/histogram",
    "The histogram meets Condition 2 if h_n → 0 and s_n times the mass of the query's cell tends "
    "to infinity.",
    reading=ITEM_4,
    parts=[histogram_is_local, hits_grow_without_bound],
    evidence=[simulated("histogram")],
)

BOX = Claim(
    "active/cond-2/box",
    "The box kernel meets Condition 2 if h_n → 0 and s_n times the mass within h_n/2 of the query "
    "tends to infinity.",
    reading=ITEM_4,
    parts=[bounded_kernels_are_local, hits_grow_without_bound],
    evidence=[simulated("box")],
)

KERNELS = Claim(
    "active/remark-kernels",
    "Condition 2 does not need a kernel that is bounded away from 0 on its support. The "
    "Epanechnikov kernel is not, and meets it whenever the box kernel is shown to.",
    reading="Section 6 says that the condition admits only kernels that are bounded away from 0. "
    f"It admits more, so Theorem 6.1 is stronger than the text claims. {ITEM_4}",
    parts=[epanechnikov_has_no_floor, bounded_kernels_are_local, hits_grow_without_bound],
    evidence=[simulated("epanechnikov")],
)


def small_moves(largest: int) -> Iterator[dict[str, object]]:
    for k in range(1, largest + 1):
        for point, before, after in permutations((1, 2, 3)):
            yield {"k": k, "point": point, "before": [before] * k, "after": [after] * k}


@claim(
    "active/cond-2/nearest",
    "k-NN has the form that item 1 of Condition 2 asks for.",
    reading="Under item 1, a point has weight just if w_n(x, y) > 0, wherever the others are. The "
    "paper does not claim this of k-NN: that it fails is why Theorem 6.1 leaves k-NN out.",
    evidence=[
        Witness(k=1, point=2, before=[3], after=[1]),
        Enumeration(small_moves, over="moves of up to {} points", up_to=2),
    ],
    expected=Verdict.REFUTED,
)
def nearest_weights_are_pairwise(
    k: int, point: int, before: list[int], after: list[int]
) -> Statement:
    origin = (Fraction(0),)
    weights = [
        nearest(k)(origin, read_points("sample", [point, *rest]))[0] for rest in (before, after)
    ]
    return given(same_size=len(before) == len(after)).then(
        (weights[0] > 0) == (weights[1] > 0), weight_before=weights[0], weight_after=weights[1]
    )
