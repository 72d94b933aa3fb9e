from fractions import Fraction

import numpy as np
import pytest

from learnlaws.impl.active.strategies import nearest_to_last
from learnlaws.impl.active.synthesis import among, synthesise_from
from learnlaws.proofs.active.consistency import simulations
from learnlaws.spec.active.conditions import expected_nearest_guarantee
from learnlaws.spec.active.problems import smooth_noise
from learnlaws.spec.active.votes import Queries, error_chance


@pytest.mark.parametrize("seed", range(5))
def test_the_fast_run_is_algorithm_3(seed):
    rng = np.random.default_rng(seed)
    draws = rng.random(60) < 0.2, rng.random((60, 1)), rng.random(60)
    fast = simulations.stay_by_the_last(smooth_noise(), *draws)
    reference = synthesise_from(smooth_noise(), among(nearest_to_last), *draws)
    for found, expected in zip(fast, reference, strict=True):
        np.testing.assert_array_equal(found, expected)


def test_the_simulated_bound_is_no_tighter_than_the_proved_one():
    r = 0.02
    p = simulations.schedule(simulations.AUGMENTED)
    masses = np.minimum(np.linspace(0, 0.5, 501), r) + r
    unguarded = np.prod(1 - np.outer(masses, p), axis=1)
    assert 6 * r + 2 * unguarded.mean() <= simulations.pure_ball_bound(r)
    exact = expected_nearest_guarantee(Fraction(1, 25), k=1, p="1/sqrt(i)", n=20)
    assert float(exact) == pytest.approx(1 - np.prod(1 - 2 * r * p[:20]))


@pytest.mark.parametrize(("truth", "expected"), [(0, 0), (1, 1)])
def test_a_vote_without_weight_is_zero(truth, expected):
    nowhere = Queries(lambda i: 1, lambda i: 0, lambda i: 1, lambda h: 0, lambda h: 1)
    assert error_chance(nowhere, n=2, truth=truth) == expected
