"""The histogram and bounded kernels meet Condition 2, for every P_X on Rᵈ."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.active.averaging.locality import (
    bounded_kernels_are_local,
    epanechnikov_has_no_floor,
)
from learnlaws.proofs.active.consistency.estimators import have_cells, histogram, show_window
from learnlaws.proofs.active.consistency.grid import slow_width
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    uncurried,
)
from learnlaws.proofs.active.consistency.windows import (
    Shape,
    bandwidth,
    by_random_steps,
    meets_condition_2,
    windows_meet_condition_2,
)
from learnlaws.proofs.kernel import Claim, MonteCarlo, Series, Theorem, claim, given
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.means import PairVariable, for_all_pairs, take_pair
from learnlaws.spec.learners.kernels import BOUNDED_PROFILES
from learnlaws.spec.logic import Function, all_of, divide, implies

READING = (
    "For Algorithm 3, and any P_X. Item 1 is the form of the estimator. "
    "Item 2 is read as repaired, which implies it as printed."
)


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


@claim(
    "active/cond-2/histogram",
    "The histogram meets Condition 2 if h_n → 0 and h_nᵈ·s_n → ∞.",
    reading=READING,
    evidence=[simulated("histogram"), by_random_steps(lambda dist: histogram(dist, slow_width))],
    limit=True,
)
def histogram_meets_condition_2(dist: AnyDistribution, run: AnyRun, h: Series) -> Theorem:
    w = histogram(dist, h)
    by = yield given(**bandwidth(dist, run, w, h)).then(meets_condition_2(dist, run, w))

    shape = have_cells(by, dist, h)
    by.use(windows_meet_condition_2, w=uncurried(w), shape=shape)


def _is_distance(dist: Distribution, distance: Function) -> Function:
    return lambda x, y: all_of(
        distance(x, y) >= 0, distance(x, y) * distance(x, y) == dist.gauge(x, y)
    )


def _kernel_claim(kernel: str, name: str) -> Claim:
    """That the spec's profile of this name meets Condition 2."""

    def weight(distance: Function, h: Series) -> Function:
        return lambda n, x: lambda y: BOUNDED_PROFILES[kernel](divide(distance(x, y), h(n), 0))

    @claim(
        f"active/cond-2/{kernel}",
        f"The {name} kernel meets Condition 2 if h_n → 0 and h_nᵈ·s_n → ∞.",
        reading=READING,
        evidence=[
            simulated(kernel),
            by_random_steps(lambda dist: weight(ZERO, slow_width), distance=ZERO),
        ],
        limit=True,
    )
    def kernel_meets_condition_2(
        dist: AnyDistribution, run: AnyRun, h: Series, distance: PairVariable
    ) -> Theorem:
        w = weight(distance, h)
        by = yield given(
            euclidean=for_all_pairs(_is_distance(dist, distance)),
            **bandwidth(dist, run, w, h),
        ).then(meets_condition_2(dist, run, w))

        # A cell of this side, in units of h, lies within h/2 of each of its points.
        core = divide(1, 2 * (dist.d + 1))
        small = all_of(core > 0, 4 * dist.d * (core * core) <= 1)
        by.have(small, since=[dist.d >= 0])

        with show_window(by, dist, w, h, shape := Shape(Fraction(1, 2), core, 1)) as (n, x, y):
            gap, square, side = distance(x, y), dist.gauge(x, y), core * h(n)
            take_pair(by, _is_distance(dist, distance), x, y)
            by.use(bounded_kernels_are_local, gap, h(n))
            scaled = all_of(
                side > 0,
                implies(square <= dist.d * (side * side), 2 * gap <= h(n)),
                implies(gap <= h(n), square <= h(n) * h(n)),
            )
            by.have(scaled, since=[h(n) > 0, small, gap >= 0, gap * gap == square], opaque=[core])

        by.use(windows_meet_condition_2, w=uncurried(w), shape=shape)

    return kernel_meets_condition_2


BOX = _kernel_claim("box", "box")
EPANECHNIKOV = _kernel_claim("epanechnikov", "Epanechnikov")

KERNELS = Claim(
    "active/remark-kernels",
    "Condition 2 does not need a kernel that is bounded away from 0 on its support. The "
    "Epanechnikov kernel is not, and meets it on the same terms as the box.",
    reading="Section 6 says that the condition admits only kernels that are bounded away from 0. "
    "It admits more, so Theorem 6.1, once repaired, covers more than the text claims.",
    parts=[epanechnikov_has_no_floor, EPANECHNIKOV],
)
