"""The mean risk against exact enumeration, and against an independent simulation."""

import math
from fractions import Fraction

import numpy as np
import pytest

from learnlaws.impl import simulate
from learnlaws.impl.simulator import simulate_many
from learnlaws.spec import active
from learnlaws.spec.schedules import Probabilities

POOL = [Fraction(x, 32) for x in (1, 3, 7, 12, 20, 30)]


@pytest.mark.parametrize(("k", "p"), [(1, "1/i"), (3, "1/i"), (2, "1/2"), (1, 0)])
def test_the_mean_risk_is_the_enumerated_one(k, p):
    study = simulate_many(5, pool=POOL, eta=0.25, p=p, k=k, runs=1500, checkpoints=[3, 4])
    for n, risk in zip(study.checkpoints, study.curve, strict=True):
        exact = active.expected_risk(POOL, n, Fraction(1, 4), Probabilities(p), k)
        assert risk.mean == pytest.approx(float(exact), abs=4 * risk.standard_error)
        assert risk.standard_error < 0.005


@pytest.mark.parametrize(
    ("k", "eta", "n", "mean", "error"),
    [
        (1, 0.1, 100, 0.72072, 0.00146),
        (1, 0.1, 1000, 0.88461, 0.00009),
        (3, 0.3, 100, 0.57791, 0.00093),
        (3, 0.3, 1000, 0.69157, 0.00007),
    ],
)
def test_the_mean_risk_on_uniform_pools_is_the_reference_value(k, eta, n, mean, error):
    risk = simulate_many(n, 100 * n, eta=eta, k=k, runs=500).risk
    assert risk.mean == pytest.approx(mean, abs=3 * math.hypot(error, risk.standard_error))


def test_the_limit_needs_a_pool_that_outgrows_the_queries():
    assert simulate(10**5, 10**12, eta=0.2).risk == pytest.approx(0.8, abs=2e-4)
    assert 0.79 < simulate(10**5, 10**7, eta=0.2).risk < 0.796


def test_passive_sampling_has_the_classical_risk():
    assert simulate(10**5, eta=0.2, p=1).risk == pytest.approx(2 * 0.2 * 0.8, abs=0.004)


@pytest.mark.parametrize("eta", [0, 1])
def test_without_noise_there_is_no_risk(eta):
    assert simulate(50, 60, eta=eta).risk == pytest.approx(0, abs=1e-15)


def test_the_coins_have_their_chances():
    run = simulate(10**5, eta=0.3, p="0.5 + 0.25*(-1)^i")
    rates = [run.random[::2].mean(), run.random[1::2].mean(), run.labels[run.random].mean()]
    np.testing.assert_allclose(rates, [0.25, 0.75, 0.3], atol=0.008)


def test_a_schedule_for_k_is_read_at_the_end():
    assert simulate(1000, k="log(n)").risk == simulate(1000, k=6).risk
