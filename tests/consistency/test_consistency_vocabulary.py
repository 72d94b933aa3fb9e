"""The theorems' words mean what the specs mean, on a law and a schedule that are not trivial."""

from fractions import Fraction

import pytest

from learnlaws.proofs.active.consistency import condition_1
from learnlaws.proofs.active.consistency.hits import balls, chance_of_reaching
from learnlaws.proofs.active.consistency.model import falling_run
from learnlaws.proofs.active.consistency.vocabulary import (
    Distribution,
    Run,
    bayes_loss,
    noisy_risk,
    risk,
)
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.proofs.kernel.instances import is_true
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.means import CERTAIN, joint
from learnlaws.proofs.textbook import euclidean, expectation
from learnlaws.proofs.textbook.expectation import tabled
from learnlaws.spec.active.conditions import expected_guarantee, guarantee, nearest
from learnlaws.spec.active.conditions.weights import from_pairwise, histogram, weights_at

POINTS = (Fraction(0), Fraction(1, 4), Fraction(1))
DISTRIBUTION = Distribution(Uniform(POINTS), lambda x: int(x == 1), 1, lambda axis, x: x)
N, RADIUS = 2, Fraction(1, 2)
_, RUN = falling_run(POINTS, N, asked=lambda n, i, seed: POINTS[0])


def weights_and_guarantee(weights):
    """W as the spec computes it, and g_n as the literal infimum over placements."""

    def W(n, x, seed):
        return weights_at(weights, (x,), [(RUN.query(n, i, seed),) for i in range(n)])

    def g(r, n, x, seed):
        hit = RUN.kept(DISTRIBUTION.ball(x, r))
        sample = [RUN.drawn(i, seed) if hit(i, seed) else None for i in range(n)]
        return guarantee(weights, x=x, r=r, sample=sample, support=POINTS).weight

    return W, g


@pytest.mark.parametrize("weights", [nearest(1), nearest(2), from_pairwise(histogram(2))])
def test_the_papers_g_meets_the_hypotheses_of_theorem_4_2(weights):
    W, g = weights_and_guarantee(weights)
    for x in POINTS:
        assert RUN.is_fair(DISTRIBUTION.P, DISTRIBUTION.ball(x, RADIUS), N)
        for seed in RUN.E.outcomes:
            assert condition_1.keeps(
                DISTRIBUTION, RUN, W, g(RADIUS, N, x, seed), RADIUS, N, x, seed
            )
    mean = joint(DISTRIBUTION.P, RUN.E, lambda x, seed: g(RADIUS, N, x, seed))
    assert mean == expected_guarantee(weights, r=RADIUS, p="1/(i+1)", n=N, support=POINTS)
    assert 0 < risk(DISTRIBUTION, RUN, W)(N) <= 2 * (1 - mean)


def test_the_two_readings_of_condition_1_differ_at_a_finite_size():
    # One hit gives 2-NN half of the weight, and two give all. A ball has the mass 2/3 or 1/3.
    _, g = weights_and_guarantee(nearest(2))
    masses = [Fraction(2, 3), Fraction(2, 3), Fraction(1, 3)]
    parts = [(m / 2 + m / 3) / 2 for m in masses]
    chances = [1 - (1 - m / 2) * (1 - m / 3) for m in masses]
    together = condition_1.conditional_mean(DISTRIBUTION, RUN, g, ONE, RADIUS)(N)
    pointwise = condition_1.pointwise_conditional_mean(DISTRIBUTION, RUN, g, ONE, RADIUS)(N)
    assert (
        chance_of_reaching(DISTRIBUTION, RUN, balls(DISTRIBUTION, RADIUS), ONE)(N)
        == sum(chances) / 3
    )
    assert together == sum(parts) / sum(chances)
    assert pointwise == sum(a / c for a, c in zip(parts, chances, strict=True)) / 3 != together


def test_a_run_with_the_wrong_coins_or_one_draw_is_not_fair():
    ball = DISTRIBUTION.ball(0, RADIUS)
    assert not RUN._replace(p=ONE).is_fair(DISTRIBUTION.P, ball, N)
    assert not RUN._replace(drawn=lambda i, seed: RUN.drawn(0, seed)).is_fair(
        DISTRIBUTION.P, ball, N
    )


def test_a_null_set_may_have_noise_and_the_strategy_may_query_it():
    # The law never draws the point 5, whose label is a coin's.
    dist = Distribution(CERTAIN, tabled([1, Fraction(1, 2)]), 1, lambda axis, x: tabled([0, 5])(x))
    assert is_true(dist.is_pure(0, 1))
    assert not is_true(dist.is_pure(5, 1))
    for toss, wrong in ((ZERO, 1), (ONE, 0)):
        run = Run(CERTAIN, ZERO, ZERO, ZERO, asked=lambda *_: 5, toss=toss)
        assert risk(dist, run, lambda n, x, seed: [1])(1) == wrong


def test_one_noisy_label_has_the_risk_of_two_labels_that_differ():
    eta = Fraction(1, 5)
    dist, run = (
        Distribution(CERTAIN, lambda x: 1 - eta, 1, ZERO),
        Run(CERTAIN, ONE, ONE, ZERO, ZERO),
    )
    assert noisy_risk(dist, run, lambda n, x: ONE)(1) == 2 * eta * (1 - eta)
    assert dist.P(bayes_loss(dist)) == eta


def holds(statement):
    return is_true(statement.premise) and is_true(statement.conclusion)


@pytest.mark.parametrize("d", [0, 1])
@pytest.mark.parametrize("light", [0, 1, 2])
def test_the_euclidean_results_hold_in_degenerate_cases(d, light):
    assert holds(euclidean.support_has_full_measure.formal(DISTRIBUTION.P, d, ZERO))
    assert holds(euclidean.light_cubes_are_rare.formal(DISTRIBUTION.P, d, ZERO, 0, 1, light))


@pytest.mark.parametrize("n", [-1, 0, 1])
def test_chebyshev_holds_of_empty_and_null_sums(n):
    assert holds(expectation.sums_concentrate.formal(DISTRIBUTION.P, ZERO, ZERO, n, 1))
