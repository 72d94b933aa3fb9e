"""The attack on kernels of unbounded support: a narrow one votes 1 where a 1 is clearly nearest."""

from fractions import Fraction

import numpy as np

from learnlaws.impl.simulator import Run
from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.one_neighbour.clear_limit import the_area_is_clear
from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Ints,
    MonteCarlo,
    Real,
    Reals,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.lemmas.counting import sum_falls_with_a_term
from learnlaws.proofs.lemmas.limits import constant
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.textbook.elementary import exp_turns_sums_into_products
from learnlaws.spec.active.areas import handover, is_placed, is_pool
from learnlaws.spec.active.misses import is_apart
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    entry,
    exp,
    in_range,
    length,
    total,
)


def steepness(distance: Real, h: Real) -> Value:
    """The Gaussian kernel gives a point at this distance the weight exp(−steepness)."""
    return divide(distance * distance, 2 * h * h, 0)


def weights(points: Reals, x: Real, h: Real) -> Function:
    return lambda i: exp(-steepness(abs(x - entry(points, i, 0)), h))


def is_clear_at(points: Reals, index: Int, margin: Real, x: Real) -> Value:
    """Whether x is in the interval that `clear_share` counts for a point."""
    half = divide(margin, 2)
    inside = between(handover(points, index, 1) + half, x, handover(points, index + 1, 1) - half)
    return all_of(in_range(index, 0, length(points)), is_apart(points, index, margin), inside)


@claim(
    "active/remark-unbounded-kernels/vote",
    "If exp(δ²/2h²) ≥ n, then throughout the clear area of n labelled points, with the margin δ, "
    "the 1s have over half of the Gaussian kernel's weight.",
    evidence=[
        guarded(
            {"points": (0, Fraction(1, 2), 1), "labels": (0, 1, 0), "index": 1, "x": Fraction(1, 2)}
            | {"margin": Fraction(1, 2), "h": Fraction(1, 4)},
            without("narrow"),
            {"h": 1},
        )
    ],
)
def a_clear_one_wins_the_vote(
    points: Reals, labels: Ints, index: Int, x: Real, margin: Real, h: Real
) -> Theorem:
    n, weight = length(points), weights(points, x, h)

    def lead(i: Int) -> Value:
        return choose(entry(labels, i, 0) == 1, weight(i), -weight(i))

    by = yield given(
        clear=all_of(is_pool(points), margin >= 0, is_clear_at(points, index, margin, x)),
        a_one=entry(labels, index, 0) == 1,
        narrow=all_of(h > 0, exp(steepness(margin, h)) >= n),
    ).then(total(0, n, lead) > 0)

    near, share = abs(x - entry(points, index, 0)), divide(weight(index), n)
    by.have(all_of(share > 0, n * share == weight(index)), since=[weight(index) > 0, n >= 1])
    with (
        by.have_all(0, n, lambda i: -share <= lead(i)) as i,
        by.case(i != index),
    ):
        far = abs(x - entry(points, i, 0))
        for each in (i, index - 1, index, index + 1):
            by.take(0, n, is_placed(points), each)
        exponents = [steepness(each, h) for each in (far, margin, near)]
        falls = exponents[0] >= exponents[1] + exponents[2]
        by.have(far >= near + margin)
        by.have(
            falls, since=[far >= near + margin, near >= 0, margin >= 0, h > 0], opaque=[far, near]
        )
        raised = exp(exponents[1] - exponents[0])
        by.have(raised <= weight(index), since=[falls], opaque=exponents)
        by.use(
            exp_turns_sums_into_products, exponents[1], -exponents[0], exponents[1] - exponents[0]
        )
        facts = raised == exp(exponents[1]) * weight(i), exp(exponents[1]) >= n, n >= 1
        by.have(weight(i) <= share, since=[*facts, raised <= weight(index), weight(i) > 0])
    by.use(sum_falls_with_a_term, 0, n, lead, constant(-share), index)
    by.use(sum_of_a_constant, 0, n, constant(-share), -share)
    by.have((n - 0) * -share == -weight(index), since=[n * share == weight(index)], opaque=[share])


def kernel_area(h: str, n: int, m: int) -> Sampler:
    def area(run: Run) -> float:
        from learnlaws.impl.learners import KernelClassifier

        model = KernelClassifier(h).fit(run.points[:, None], run.labels)
        return float(model.predict(np.linspace(0.005, 0.995, 100)[:, None]).mean())

    return Attack(n=n, k=1, eta=0.3, m=m).of(area)


narrow_kernels_are_beaten_too = Claim(
    "active/remark-unbounded-kernels",
    "In the setting of Theorem 5.11, the attack also beats the Gaussian kernel, whose support is "
    "unbounded, if m²·h_n·√(log n) → 0: the mean area on which it predicts 1 tends to 1.",
    reading="The paper says “sufficiently quickly”, and the rate is ours. The two parts meet at "
    "δ_n = h_n·√(2 log n). The rate has to depend on m, since the kernel must tell apart "
    "neighbours in the pool. It is not sharp: simulation suggests that h_n²·n·m → 0 will do. "
    "Either breaks n·h_n → ∞, so such a kernel is not consistent under passive sampling either.",
    parts=[a_clear_one_wins_the_vote, the_area_is_clear],
    evidence=[
        MonteCarlo(
            "the area on which the kernel predicts 1, at n = 60, m = 10⁴, η = 0.3, h_n = n^(−6)",
            kernel_area("n^(-6)", n=60, m=10**4),
            runs=40,
            at_least=0.85,
            control=("h_n = n^(−1/3)", kernel_area("n^(-1/3)", n=60, m=10**4)),
        )
    ],
    limit=True,
)
