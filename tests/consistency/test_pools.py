"""The shuffled pool of the theorems is Algorithm 1, on pools larger than the audit tries."""

from fractions import Fraction

import numpy as np
import pytest

from learnlaws.proofs.active.consistency import pool_model, simulations
from learnlaws.proofs.active.consistency.condition_1 import keeps
from learnlaws.proofs.active.consistency.model import POINTS
from learnlaws.proofs.active.consistency.shuffled_pool import on_pool
from learnlaws.proofs.active.consistency.vocabulary import Distribution
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.spec.active.conditions import from_pairwise, guarantee, histogram, nearest
from learnlaws.spec.active.conditions.weights import weights_at
from learnlaws.spec.active.synthesis import query_pool


@pytest.mark.parametrize("labels", [(0, 1, 0, 1), (1, 0, 0, 1)])
def test_a_random_step_after_a_chosen_one_is_uniform(labels):
    assert pool_model.shuffling_is_algorithm_1.formal(labels, (1, 0, 1)).conclusion


def test_a_spare_pick_that_is_not_uniform_is_caught(monkeypatch):
    shuffling = pool_model._by_shuffling
    monkeypatch.setattr(pool_model, "_by_shuffling", lambda *at: shuffling(*at[:-1], (0, 0)))
    assert not pool_model.shuffling_is_algorithm_1.formal((0, 1, 0), (0, 1)).conclusion


@pytest.mark.slow
def test_the_risk_is_right_when_a_label_decides_what_a_random_step_can_draw():
    assert pool_model.shuffled_pools_model_algorithm_1.formal(4, (1, 0, 1)).conclusion


@pytest.mark.parametrize("weights", [nearest(2), from_pairwise(histogram(1))])
def test_the_papers_g_is_a_guarantee_on_a_pool(weights):
    n, r, x = 2, Fraction(1, 4), POINTS[0]
    dist = Distribution(Uniform(POINTS), lambda x: 0, 1, lambda axis, x: x)
    run, pick = pool_model.shuffled_run(3, (0, 1))
    sample = on_pool(run, lambda n, step, seed: pick(n, 2**step, seed))

    def W(n, x, seed):
        return weights_at(weights, (x,), [(sample.query(n, i, seed),) for i in range(n)])

    seen = set()
    for seed in run.E.outcomes:
        kept = [run.drawn(i, seed) if run.kept(dist.ball(x, r))(i, seed) else None for i in (0, 1)]
        seen.add(g := guarantee(weights, x=x, r=r, sample=kept, support=POINTS).weight)
        assert keeps(dist, sample, W, g, r, n, x, seed)
    assert seen == {0, Fraction(1, 2)}


@pytest.mark.parametrize("seed", range(3))
def test_the_simulated_pool_is_algorithm_1(seed):
    rng = np.random.default_rng(seed)
    random, uniforms = rng.random(12) < 0.4, rng.random(12)
    draws = [(int(random[i]), int(uniforms[i] * (20 - i))) for i in range(12)]
    exact = query_pool(range(20), [0] * 20, draws, lambda points, labels, candidates: 0)
    assert simulations.from_the_left(20, random, uniforms) == [x for (x,) in exact.points]
