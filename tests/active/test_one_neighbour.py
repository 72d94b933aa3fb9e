"""The quantities behind section 5.2's limits, and that their proofs rest on the specs."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from learnlaws.impl import simulate
from learnlaws.impl.active.measures import measures
from learnlaws.proofs.active.attack.examples import falling, situations
from learnlaws.proofs.active.attack.one_neighbour import borders, potentials, unfoldings
from learnlaws.proofs.active.attack.one_neighbour.means import (
    mean_at_end,
    most_miss,
)
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.kernel import judge
from learnlaws.spec.active import attack, layout, risk, run_means, sampling
from learnlaws.spec.active import measures as measure_specs
from learnlaws.spec.active.measures import Measure, measured
from learnlaws.spec.active.pool import read_state
from learnlaws.spec.logic import entry

ETA = Fraction(1, 4)


def test_each_measure_of_one_state():
    pool = [Fraction(x, 16) for x in (1, 2, 4, 6, 8, 14)]
    values = {each: measured(each, pool, read_state("101??0"), ETA) for each in Measure}
    assert values == {
        Measure.RISK: risk([pool[rank] for rank in (0, 1, 2, 5)], [1, 0, 1, 0], ETA),
        Measure.INTERIOR_COVERAGE: Fraction(3, 32),
        Measure.OVER_FOUR_OPEN: 0,
        Measure.LARGEST_GAP: Fraction(10, 16),
        Measure.BORDER_COVERAGE: Fraction(7, 16),
    }


@pytest.mark.parametrize(("state", "over"), [("?0??0??1", 0), ("?0??0??0", 1)])
def test_five_open_points_are_over_four(state, over):
    pool = [Fraction(x, 8) for x in range(8)]
    assert measured(Measure.OVER_FOUR_OPEN, pool, read_state(state), ETA) == over


@given(situations(16), st.randoms(use_true_random=False))
def test_measures_from_labelled_points_agree_with_the_spec(situation, random):
    pool, state = situation["pool"], situation["state"]
    ranks = list(layout.labelled_ranks(state))
    assume(ranks)
    random.shuffle(ranks)
    points, labels = np.array(pool, float)[ranks], np.array(state)[ranks]
    exact = [float(measured(each, pool, state, ETA)) for each in Measure]
    assert measures(np.array(ranks), points, labels, len(pool), 0.25) == pytest.approx(exact)


@pytest.mark.slow
def test_the_exact_means_are_those_of_truly_uniform_pools():
    runs = (simulate(n=3, m=4, eta=0.25, p="1/(i+1)", seed=seed) for seed in range(4000))
    values = np.array([measures(run.ranks, run.points, run.labels, 4, 0.25) for run in runs])
    exact = [float(mean_at_end(each, 4, 3, ETA, falling)) for each in Measure]
    errors = values.std(axis=0) / np.sqrt(len(values))
    assert np.all(np.abs(values.mean(axis=0) - exact) <= 4 * errors)


def test_the_bound_on_the_risk_is_the_formula_that_the_claim_prints():
    m, n, t, parts, p = 50, 2, Fraction(1, 10), 3, falling
    g = 0
    for chance in (p(1), p(2)):
        g = ((1 - chance) * (1 - ETA / 2) + 4 * chance) * g + 3 * chance
    room = (n + 1) * t + 1 / (1 + (m + 1) * t)
    far = (2 * parts + 2 + 3 * (p(1) + p(2))) / (ETA * n)
    printed = (1 - 2 * ETA) * (3 * room + g + Fraction(16, parts) + far)
    assert most_miss(Measure.RISK, m, n, ETA, p, t, parts) == printed


BREAKAGES = {
    "the adversary ignores open points": (
        (
            sampling,
            "may_choose",
            lambda pool, state, rank, k: attack.is_furthest(pool, state, rank),
        ),
        potentials.open_points_drift,
    ),
    "the adversary takes any point when none is open": (
        (attack, "is_further", lambda *_: False),
        potentials.the_furthest_point_is_far,
    ),
    "a step swaps the chances of the labels": (
        (run_means, "over_labels", lambda eta, f, rank: eta * f(rank, 0) + (1 - eta) * f(rank, 1)),
        unfoldings.expectation_averages_the_next_step,
    ),
    "the adversary's rank is always the first": (
        (run_means, "chosen_rank", lambda pool, state, k: 0),
        choice_is_allowed,
    ),
    "a gap is measured from the start": (
        (measure_specs, "gap_before", lambda points: lambda i: entry(points, i)),
        borders.the_largest_gap_is_short,
    ),
}


@pytest.mark.parametrize("name", BREAKAGES)
def test_breaking_a_spec_breaks_its_claim(name, monkeypatch):
    patch, claim = BREAKAGES[name]
    monkeypatch.setattr(*patch)
    assert not judge(claim).verdict.in_favour
