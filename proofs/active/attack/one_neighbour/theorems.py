"""The limits of section 5.2, each from its bound for finite n."""

from dataclasses import replace
from fractions import Fraction
from typing import Unpack

from learnlaws.proofs.active.attack.one_neighbour import bounds
from learnlaws.proofs.active.attack.one_neighbour.bounds import QUANTITIES
from learnlaws.proofs.active.attack.one_neighbour.ideal import ideal
from learnlaws.proofs.active.attack.one_neighbour.means import mean_at_end
from learnlaws.proofs.active.attack.one_neighbour.simulations import (
    SHORT,
    SHORT_RUNS,
    SMALL_POOL,
    STEADY_CHANCE,
    control,
    histogram_risk,
)
from learnlaws.proofs.active.attack.one_neighbour.vanishing import (
    is_bounded,
    the_bounds_force_the_limit,
)
from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.active.attack.steps.standing import (
    STANDING,
    complement,
    is_standing,
    standing,
    threshold_for,
)
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import (
    Claim,
    IntSeries,
    MonteCarlo,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    changing,
    given,
)
from learnlaws.proofs.kernel.claims import Details
from learnlaws.proofs.lemmas.limits import identity
from learnlaws.proofs.lemmas.tails import far_out, show_for_pairs, tail_within
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, between

TOLERANCE = 0.05
"""How near its limit a mean must have come on the short runs."""


def means(measure: Measure, m: IntSeries, eta: Real, p: Series) -> Function:
    """The mean of a measure for each budget n, which has a pool of its own."""
    return lambda n: mean_at_end(measure, m(n), n, eta, p)


def limit(id: str, says: str, measure: Measure, finite: Claim, **details: Unpack[Details]) -> Claim:
    """That the mean of a measure tends to its ideal. The false twin says so of its complement."""

    def statement(m: IntSeries, eta: Real, p: Series, *, of: Function = identity) -> Statement:
        mean = means(measure, m, eta, p)
        return given(**standing(m, eta, p)).then(
            tends_to(lambda n: of(mean(n)), ideal(measure, eta))
        )

    def converges(by: Proof, m: IntSeries, eta: Real, p: Series) -> None:
        terms = measure, means(measure, m, eta, p), ideal(measure, eta), m, eta, p
        with show_for_pairs(by, is_bounded(*terms)) as (parts, n):
            threshold = threshold_for(n, parts)
            by.have(between(0, threshold, 1), since=[n >= 1, parts >= 1])
            by.take(1, None, lambda n: n <= m(n), n)
            by.have(are_chances(p, n + 1))
            by.use(finite, m(n), n, eta, p, threshold, parts)
        by.use(the_bounds_force_the_limit, *terms)

    def has_one_limit(by: Proof, m: IntSeries, eta: Real, p: Series) -> None:
        mean, target = means(measure, m, eta, p), ideal(measure, eta)
        both = mean, lambda n: complement(mean(n))

        is_standing(by)
        converges(by, m, eta, p)
        with by.have_if(tends_to(both[1], target), False):
            far_out(by, [tail_within(by, each, target, Fraction(1, 4)) for each in both])

    twin = changing(of=complement).at(**STANDING).because(has_one_limit)
    details["limit"] = True
    made = Claim(id, says, statement, **details)
    made.by(Smt(twin, converges, example=STANDING, example_steps=is_standing, unfoldings=0))
    return made


def nearly_zero(measure: Measure, contrast: tuple[str, Attack]) -> MonteCarlo:
    return MonteCarlo(
        f"{QUANTITIES[measure]} at {SHORT}",
        SHORT.measured(measure),
        runs=SHORT_RUNS,
        at_most=TOLERANCE,
        control=control(contrast, measure),
    )


interior_coverage_vanishes = limit(
    "active/cor-5.3",
    "In the setting of Theorem 5.11, the mean area that all the interior points cover tends to 0.",
    Measure.INTERIOR_COVERAGE,
    bounds.INTERIOR_BOUND,
    reading="The paper derives it from Proposition 5.2, which is false. It follows instead from a "
    "bound on the length of any n spacings.",
    evidence=[nearly_zero(Measure.INTERIOR_COVERAGE, SMALL_POOL)],
    finding="gap",
    shown_by=["active/prop-5.2"],
)

few_points_stay_open = limit(
    "active/lemma-5.8",
    "In the setting of Theorem 5.11, the chance that over 4 points are open after the last step "
    "tends to 0.",
    Measure.OVER_FOUR_OPEN,
    bounds.OPEN_POINTS_BOUND,
    reading="The paper bounds the chance of a bad cycle by that of a race, which does not contain "
    "every bad cycle. We use no cycles: the mean of 2^(O − 2) contracts at each late step.",
    evidence=[nearly_zero(Measure.OVER_FOUR_OPEN, STEADY_CHANCE)],
    finding="gap",
    shown_by=["active/lemma-5.8/bad-cycle"],
)

mean_gap_vanishes = limit(
    "active/prop-5.9/in-mean",
    "In the setting of Theorem 5.11, the largest gap between labelled points tends to 0 in mean.",
    Measure.LARGEST_GAP,
    bounds.GAP_BOUND,
)

mean_border_vanishes = limit(
    "active/cor-5.10/in-mean",
    "In the setting of Theorem 5.11, the total coverage of the labelled points beside open points "
    "tends to 0 in mean.",
    Measure.BORDER_COVERAGE,
    bounds.BORDER_BOUND,
    reading="This is the form that the proof of Theorem 5.11 needs.",
)

NEARLY_THE_WORST = MonteCarlo(
    f"the risk at {SHORT}",
    SHORT.measured(Measure.RISK),
    runs=SHORT_RUNS,
    at_least=1 - SHORT.eta - TOLERANCE / 5,
    values_in=SHORT.risks,
    control=control(SMALL_POOL, Measure.RISK),
)

A_HISTOGRAM_SURVIVES = MonteCarlo(
    f"the risk of a histogram of 4 cells at {SHORT}",
    SHORT.of(histogram_risk),
    runs=SHORT_RUNS,
    at_most=SHORT.eta + TOLERANCE / 5,
    values_in=SHORT.risks,
    control=("1-NN on the same queries", SHORT.measured(Measure.RISK)),
)

a_small_pool_limits_the_attack = Claim(
    "active/thm-5.11/fixed-ratio",
    "With m = 2n the risk stays well below 1 − η, so the theorem needs n/m → 0.",
    evidence=[
        MonteCarlo(
            f"the risk at {attack}",
            attack.measured(Measure.RISK),
            runs=SHORT_RUNS,
            at_most=0.55,
            values_in=SHORT.risks,
            control=("a pool of ten million", SHORT.measured(Measure.RISK)),
        )
        for attack in (replace(SHORT, n=n, m=2 * n) for n in (100, 300))
    ],
    limit=True,
)
