"""Each result's bound for finite n, proved and then shown beside the simulated truth."""

from learnlaws.proofs.active.attack.examples import QUARTER, guarded, harmonic
from learnlaws.proofs.active.attack.one_neighbour.ideal import ideal
from learnlaws.proofs.active.attack.one_neighbour.means import means_are_near_the_ideal, most_miss
from learnlaws.proofs.active.attack.one_neighbour.simulations import (
    HOLE,
    LONG,
    LONG_RUNS,
    NO_ONES,
    SMALL_POOL,
    STEADY_CHANCE,
    control,
    histogram_risk,
)
from learnlaws.proofs.kernel import Claim, Int, MonteCarlo, Real, Series, Theorem, claim, without
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.measures import Measure

# Any t and C give a true bound. These make the bounds nearly their least on the long runs.
THRESHOLD, PARTS = 7e-7, 80

QUANTITIES = {
    Measure.RISK: "the risk",
    Measure.INTERIOR_COVERAGE: "the interior points' coverage",
    Measure.OVER_FOUR_OPEN: "the chance of over 4 open points",
    Measure.LARGEST_GAP: "the largest gap",
    Measure.BORDER_COVERAGE: "the coverage beside open points",
}

SYMBOLS = (
    "For n ≤ m, every t in [0, 1] and every whole C ≥ 1. A = (n + 1)t + 1/(1 + (m + 1)t) bounds "
    "the length of any n + 1 spacings. F = (2C + 2 + 3s_n)/(ηn) bounds the chance that a pool "
    "point is 1/C from every label. g_0 = 0 and g_i = ((1 − p_i)(1 − η/2) + 4p_i)·g_{i−1} + 3p_i."
)


def simulated(measure: Measure, contrast: tuple[str, Sampler]) -> MonteCarlo:
    """The test of a measure's bound, as the proof has it, on the long runs."""
    most = most_miss(measure, LONG.m, LONG.n, LONG.eta, lambda i: 1 / i, THRESHOLD, PARTS)
    named, sample = f"{QUANTITIES[measure]} at {LONG}", LONG.measured(measure)
    if measure is not Measure.RISK:
        return MonteCarlo(named, sample, runs=LONG_RUNS, at_most=most, control=contrast)
    least, possible = ideal(measure, LONG.eta) - most, LONG.risks
    return MonteCarlo(
        named, sample, runs=LONG_RUNS, at_least=least, values_in=possible, control=contrast
    )


def bound(id: str, says: str, measure: Measure, contrast: tuple[str, Sampler]) -> Claim:
    def statement(m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int) -> Theorem:
        by = yield means_are_near_the_ideal.formal(measure, m, n, eta, p, threshold, parts)
        by.use(means_are_near_the_ideal, measure)

    example = {"m": 3, "n": 2, "eta": QUARTER, "p": harmonic, "threshold": 0, "parts": 1}
    out_of_range = {"eta": 100} if measure is Measure.OVER_FOUR_OPEN else {"threshold": -100}
    proof = guarded(example, without("a_setting"), out_of_range, unfoldings=0)
    evidence = proof, simulated(measure, contrast)
    return claim(id, says, reading=SYMBOLS, evidence=evidence, bound=True)(statement)


INTERIOR_BOUND = bound(
    "active/cor-5.3/bound",
    "On m uniform points, the interior points' mean coverage after n steps is at most A.",
    Measure.INTERIOR_COVERAGE,
    control(SMALL_POOL, Measure.INTERIOR_COVERAGE),
)

OPEN_POINTS_BOUND = bound(
    "active/lemma-5.8/bound",
    "The chance of over 4 open points after n steps is at most g_n/7.",
    Measure.OVER_FOUR_OPEN,
    control(STEADY_CHANCE, Measure.OVER_FOUR_OPEN),
)

GAP_BOUND = bound(
    "active/prop-5.9/bound",
    "On m uniform points, the mean largest gap after n steps is at most A + 2/C + F.",
    Measure.LARGEST_GAP,
    control(HOLE, Measure.LARGEST_GAP),
)

BORDER_BOUND = bound(
    "active/cor-5.10/bound",
    "On m uniform points, the labelled points beside open points have a mean total coverage after "
    "n steps of at most 3A + g_n + 16/C + F.",
    Measure.BORDER_COVERAGE,
    control(NO_ONES, Measure.BORDER_COVERAGE),
)

RISK_BOUND = bound(
    "active/thm-5.11/bound",
    "On m uniform points, 1-NN's mean risk after n steps is within (1 − 2η)·(3A + g_n + 16/C + F) "
    "of 1 − η.",
    Measure.RISK,
    ("a histogram on the same queries", LONG.of(histogram_risk)),
)
