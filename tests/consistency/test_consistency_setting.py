"""The theorems' words mean what the specs mean, on a law and a schedule that are not trivial."""

from fractions import Fraction

import pytest

from learnlaws.proofs.active.consistency import noise_free
from learnlaws.proofs.active.consistency.hits import balls, chance_of_reaching
from learnlaws.proofs.active.consistency.model import falling_run
from learnlaws.proofs.active.consistency.setting import Law, risk
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.proofs.kernel.instances import is_true
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.means import joint
from learnlaws.proofs.textbook import euclidean, expectation
from learnlaws.spec.active.conditions import expected_guarantee, guarantee, nearest
from learnlaws.spec.active.conditions.weights import from_pairwise, histogram, weights_at

POINTS = (Fraction(0), Fraction(1, 4), Fraction(1))
LAW = Law(Uniform(POINTS), lambda x: int(x == 1), 1, lambda axis, x: x)
N, RADIUS = 2, Fraction(1, 2)
_, RUN = falling_run(POINTS, N, asked=lambda n, i, seed: POINTS[0])


def weights_and_guarantee(weights):
    """W as the spec computes it, and g_n as the literal infimum over placements."""

    def W(n, x, seed):
        return weights_at(weights, (x,), [(RUN.query(n, i, seed),) for i in range(n)])

    def g(r, n, x, seed):
        hit = RUN.kept(LAW.ball(x, r))
        sample = [RUN.drawn(i, seed) if hit(i, seed) else None for i in range(n)]
        return guarantee(weights, x=x, r=r, sample=sample, support=POINTS).weight

    return W, g


@pytest.mark.parametrize("weights", [nearest(1), nearest(2), from_pairwise(histogram(2))])
def test_the_papers_g_meets_the_hypotheses_of_theorem_4_2(weights):
    W, g = weights_and_guarantee(weights)
    for x in POINTS:
        assert RUN.is_fair(LAW.P, LAW.ball(x, RADIUS), N)
        for seed in RUN.E.outcomes:
            assert noise_free.keeps(LAW, RUN, W, g(RADIUS, N, x, seed), RADIUS, N, x, seed)
    mean = joint(LAW.P, RUN.E, lambda x, seed: g(RADIUS, N, x, seed))
    assert mean == expected_guarantee(weights, r=RADIUS, p="1/(i+1)", n=N, support=POINTS)
    assert 0 < risk(LAW, RUN, W)(N) <= 2 * (1 - mean)


def test_the_two_readings_of_condition_1_differ_at_a_finite_size():
    # One hit gives 2-NN half of the weight, and two give all. A ball has the mass 2/3 or 1/3.
    _, g = weights_and_guarantee(nearest(2))
    masses = [Fraction(2, 3), Fraction(2, 3), Fraction(1, 3)]
    parts = [(m / 2 + m / 3) / 2 for m in masses]
    chances = [1 - (1 - m / 2) * (1 - m / 3) for m in masses]
    together = noise_free.conditional_mean(LAW, RUN, g, ONE, RADIUS)(N)
    pointwise = noise_free.pointwise_conditional_mean(LAW, RUN, g, ONE, RADIUS)(N)
    assert chance_of_reaching(LAW, RUN, balls(LAW, RADIUS), ONE)(N) == sum(chances) / 3
    assert together == sum(parts) / sum(chances)
    assert pointwise == sum(a / c for a, c in zip(parts, chances, strict=True)) / 3 != together


def test_a_run_with_the_wrong_coins_or_one_draw_is_not_fair():
    ball = LAW.ball(0, RADIUS)
    assert not RUN._replace(p=ONE).is_fair(LAW.P, ball, N)
    assert not RUN._replace(drawn=lambda i, seed: RUN.drawn(0, seed)).is_fair(LAW.P, ball, N)


def holds(statement):
    return is_true(statement.premise) and is_true(statement.conclusion)


@pytest.mark.parametrize("d", [-1, 0, 1])
@pytest.mark.parametrize("light", [0, 1, 2])
def test_the_euclidean_results_hold_in_degenerate_cases(d, light):
    assert holds(euclidean.support_has_full_measure.formal(LAW.P, d, ZERO))
    assert holds(euclidean.light_cubes_are_rare.formal(LAW.P, d, ZERO, 0, 1, light))


@pytest.mark.parametrize("n", [-1, 0, 1])
def test_chebyshev_holds_of_empty_and_null_sums(n):
    assert holds(expectation.sums_concentrate.formal(LAW.P, ZERO, ZERO, n, 1))
