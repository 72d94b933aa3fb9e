"""The recursion by which solvers know a mean at the end of a run."""

from fractions import Fraction

from hypothesis import strategies as st

from learnlaws.proofs.active.attack.examples import NOISE, falling
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Property,
    Real,
    Reals,
    Series,
    Statement,
    definition,
    given,
    unfolding,
)
from learnlaws.spec import generators
from learnlaws.spec.active import expected_risk, misses, run_means
from learnlaws.spec.active.measures import Measure

expectation_averages_the_next_step = unfolding(
    "active/thm-5.11/expected-measure",
    "A mean at the end of a run is the average, over the next query and its label, of the same "
    "mean one step later.",
    of=run_means.expected_at_end,
    sorts=(Int, Reals, Ints, Int, Int, Real, Series),
)

misses_average_the_next_step = unfolding(
    "active/prop-5.9/expected-miss",
    "The mean of a miss at the end of a run is the average, over the next query and its label, of "
    "the same mean one step later.",
    of=misses.expected_miss,
    sorts=(Int, Real, Reals, Ints, Int, Int, Real, Series),
)


@definition(
    "active/thm-5.11/expected-risk",
    "The mean risk that the theorem is stated for is `expected_risk`, pool by pool.",
    evidence=[
        Property(
            {
                "pool": generators.pools(min_size=3, max_size=4),
                "n": st.integers(1, 3),
                "eta": NOISE,
            },
            cases=10,
        )
    ],
)
def mean_risk_is_the_expected_risk(pool: tuple[Fraction, ...], n: int, eta: Fraction) -> Statement:
    start = run_means.blank(len(pool))
    mean = run_means.expected_at_end(Measure.RISK, pool, start, 0, n, eta, falling)
    return given().then(mean == expected_risk(pool, n, eta, falling))
