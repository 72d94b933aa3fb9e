"""The threshold in the proof of Proposition 4.1, and whether h_n's rates are needed."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.active.consistency.histogram_guarantee import (
    a_density_needs_the_rates,
    condition_1_follows_from_the_rates,
)
from learnlaws.proofs.active.consistency.vocabulary import for_positive
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    Real,
    Smt,
    Statement,
    Witness,
    claim,
    given,
    without,
)
from learnlaws.spec.active.conditions import pairwise_guarantee
from learnlaws.spec.learners.histogram import histogram_weight
from learnlaws.spec.learners.metrics import in_ball
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    divide,
    for_all,
    indicator,
    negate,
    power,
)


def _exact_thresholds(largest: int) -> Iterator[dict[str, Any]]:
    for d, cells, H in product(range(1, largest + 1), repeat=3):
        yield {"d": d, "h": Fraction(1, cells), "s": Fraction(H * H, cells**d), "H": H}


@claim(
    "active/prop-4.1/threshold",
    "With H_n = √(s_n/h_nᵈ), H_n·h_nᵈ = √(h_n·s_n).",
    reading="In the proof of Proposition 4.1, where the exponent d is lost under the root. We take "
    "cases in which rounding H_n down changes nothing, and square both sides.",
    evidence=[
        Witness(d=2, h=Fraction(1, 2), s=1, H=2),
        Enumeration(_exact_thresholds, over="d, 1/h and H of up to {}", up_to=2),
    ],
    finding="misprint",
    repairs=["active/prop-4.1/threshold/repaired"],
)
def threshold_as_printed(d: Int, h: Real, s: Real, H: Real) -> Statement:
    left = power(H * power(h, d), 2)
    return given(a_sum=s >= 1, a_width=h > 0, threshold=H * H * power(h, d) == s).then(
        left == h * s, left_squared=left, right_squared=h * s
    )


@claim(
    "active/prop-4.1/threshold/repaired",
    "With H_n = √(s_n/h_nᵈ), H_n·h_nᵈ = √(h_nᵈ·s_n) and H_n/s_n = 1/√(h_nᵈ·s_n).",
    evidence=[Smt(without("threshold"))],
)
def threshold_is_between(volume: Real, s: Real, H: Real) -> Statement:
    return given(positive=all_of(s > 0, volume > 0), threshold=H * H * volume == s).then(
        all_of(power(H * volume, 2) == volume * s, power(divide(H, s), 2) == divide(1, volume * s))
    )


def _guarantee(
    support: tuple[int, ...], h: Fraction, x: int, r: Value, kept: Value, n: Value
) -> Value:
    """The histogram's g_n, when `kept` random points of the ball lie in the cell of x."""
    shared = [histogram_weight((x,), (y,), h) == 1 for y in support]
    outside = [negate(in_ball((y,), (x,), r)) for y in support]
    leaks = any_of(*map(all_of, shared, outside))
    can_waste = any_of(*outside, *map(negate, shared))
    return pairwise_guarantee(kept, n - kept, indicator(leaks), can_waste=can_waste)


@claim(
    "active/histogram-iff/only-if",
    "If the histogram meets Condition 1, then h_n → 0.",
    reading="Stated for a distribution with finitely many atoms and a constant h_n, with Condition "
    "1 in its strongest form: g_n = 1 for every radius, n and draw. The paper's argument needs a "
    "density.",
    evidence=[Witness(support=(0,), h=1)],
    limit=True,
    finding="false",
    repairs=["active/histogram-iff/repaired"],
)
def condition_1_needs_shrinking_cells(support: tuple[int, ...], h: Fraction) -> Statement:
    def always_full(x: int, r: Value) -> Value:
        return for_all(
            1,
            None,
            lambda n: for_all(0, n + 1, lambda kept: _guarantee(support, h, x, r, kept, n) == 1),
        )

    condition_1 = for_positive(lambda r: all_of(*(always_full(x, r) for x in support)))
    return given(a_width=h > 0, a_law=len(support) > 0, condition_1=condition_1).then(
        tends_to(lambda n: h, 0)
    )


rates_are_necessary_and_sufficient = Claim(
    "active/histogram-iff",
    "The histogram meets Condition 1 if and only if h_n → 0 and h_nᵈ·s_n → ∞.",
    reading="Section 5.1 says so with no assumption on P_X.",
    parts=[condition_1_follows_from_the_rates, condition_1_needs_shrinking_cells],
    limit=True,
    finding="false",
    shown_by=["active/histogram-iff/only-if"],
    repairs=["active/histogram-iff/repaired"],
)


rates_are_necessary_for_a_density = Claim(
    "active/histogram-iff/repaired",
    "If P_X has a density, the histogram meets Condition 1 just if h_n → 0 and h_nᵈ·s_n → ∞.",
    parts=[condition_1_follows_from_the_rates, a_density_needs_the_rates],
    limit=True,
)
