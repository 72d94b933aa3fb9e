"""The quantities that section 8's proofs speak of are the real ones, and the proofs can fail."""

from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from learnlaws.impl import active as fast
from learnlaws.impl import simulate
from learnlaws.proofs.active import results
from learnlaws.proofs.active.attack.definitions import adversaries_agree
from learnlaws.proofs.active.attack.examples import grid
from learnlaws.proofs.active.attack.k_neighbours import (
    finitely_often,
    recurrence,
    simulations,
    theorems,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import wait
from learnlaws.proofs.active.attack.k_neighbours.property_1 import harmonic_root
from learnlaws.proofs.active.attack.k_neighbours.streaks import open_points_rise_only_elsewhere
from learnlaws.proofs.active.attack.k_neighbours.uniform_bound import least_risk, mean_risk
from learnlaws.proofs.active.attack.one_neighbour import almost_surely
from learnlaws.proofs.active.attack.one_neighbour import theorems as one_neighbour
from learnlaws.proofs.active.attack.states.partition import a_window_holds_the_nearest
from learnlaws.proofs.active.attack.states.sealing import a_window_beside_a_seal_predicts_one
from learnlaws.proofs.active.attack.steps.idealised import (
    bad_cycles_win_the_race,
    changes_are_below_the_printed_walk,
)
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room
from learnlaws.proofs.catalogue import claims_in
from learnlaws.proofs.kernel import Verdict, judge
from learnlaws.spec import active, generators
from learnlaws.spec.active import areas, attack, k_run_means, pool
from learnlaws.spec.active.expectation import attack_on, state_law
from learnlaws.spec.active.measures import Measure, measured
from learnlaws.spec.active.run_means import blank
from learnlaws.spec.active.uniform import centroid, excess, tiling, typical_pools
from learnlaws.spec.logic import all_of, entry

ETA = F(1, 4)


def harmonic(i):
    return F(1, i)


@settings(max_examples=15)
@given(generators.pools(min_size=3, max_size=5), st.integers(1, 3))
def test_the_final_risk_is_the_expected_risk(points, k):
    final = k_run_means.final_risk(points, blank(len(points)), 0, 3, ETA, harmonic, k)
    assert final == active.expected_risk(points, 3, ETA, harmonic, k)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_typical_pools_have_the_means_of_order_statistics(size):
    means = [sum(mass * points[r] for mass, points in typical_pools(size)) for r in range(size)]
    assert means == [F(rank + 1, size + 1) for rank in range(size)]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_each_piece_has_its_volume_as_mass_and_ranks_all_distances_one_way(size):
    for mass, corners in tiling(size):
        edges = np.array(corners[1:], float) - np.array(corners[0], float)
        assert abs(np.linalg.det(edges)) == pytest.approx(mass)
        for comparison in combinations(combinations(range(size), 2), 2):
            heights = [excess(corner, comparison) for corner in corners]
            assert (min(heights) >= 0) != (max(heights) <= 0)


def test_each_measure_is_affine_on_a_piece_so_its_mean_is_at_the_centroid():
    rng = np.random.default_rng(0)
    for _, corners in tiling(4):
        centre = np.array(centroid(corners))
        shift = sum(F(int(rng.integers(100)), 1000) * (np.array(c) - centre) for c in corners) / 4
        pools = [tuple(centre + side * shift) for side in (-1, 0, 1)]
        law, *others = (state_law(at, [F(1, 2)] * 3, ETA, attack_on(1)) for at in pools)
        assert others == [law, law]
        for measure, state in product(Measure, list(law)[::7]):
            low, middle, high = (measured(measure, at, state, ETA) for at in pools)
            assert low + high == 2 * middle


def test_the_slow_k_is_the_root_of_the_harmonic_number():
    assert [harmonic_root(n) for n in (1, 30, 31, 100)] == [1, 1, 2, 2]


def test_a_run_against_the_printed_walk_must_start_at_random():
    trace = (0, 0, 0), (0, 1, 0), (0, 2, 0), (0, 3, 0), (1, 5, 1)
    assert not changes_are_below_the_printed_walk.formal(7, 3, trace).premise
    assert changes_are_below_the_printed_walk.formal(7, 3, ((1, 0, 0), *trace[1:])).premise


def test_no_limit_is_joined_from_its_parts_in_prose():
    modules = finitely_often, recurrence, theorems, one_neighbour, almost_surely
    limits = [*claims_in(map(vars, modules)).values()]
    limits += [results.one_neighbour_is_driven_to_the_worst_risk, results.growing_k_does_not_help]
    assert [c.id for c in limits if c.limit and c.parts and not c.missing] == []


def test_the_exact_mean_over_uniform_pools_is_the_sampled_one():
    rng = np.random.default_rng(0)
    risks = [fast.expected_risk(rng.random(4), 3, ETA, harmonic) for _ in range(600)]
    exact = mean_risk(4, 3, ETA, harmonic, 1)
    error = np.std(risks) / np.sqrt(len(risks))
    assert abs(np.mean(risks) - exact) < 4 * error < abs(exact - 2 * ETA * (1 - ETA))


def test_the_wait_is_that_for_a_run_of_ones():
    assert wait(ETA, 3) == (ETA**-3 - 1) / (1 - ETA)


def test_the_chance_of_a_return_is_that_of_a_chosen_one():
    at = grid(7), pool.read_state("0??????"), 1, 4, ETA, lambda i: 0, 1
    assert k_run_means.chance_of_return(*at) == 1 - (1 - ETA) ** 3


@pytest.mark.parametrize(("k", "parts"), [(3, 700), (5, 500)])
def test_the_bound_on_the_risk_lies_between_the_passive_risk_and_the_truth(k, parts):
    n, m, eta = 100_000, 10**12, 0.45
    least = least_risk(mean_room(m, n, 3e-9), n, eta, lambda i: 1 / i, k, parts)
    passive = eta + (1 - 2 * eta) * binom.sf(k // 2, k, eta)
    assert passive < least < simulate(n, m, eta=eta, k=k).risk <= 1 - eta


def test_a_longer_bad_cycle_also_loses_the_race():
    ends = (0, 0, 1), (0, 20, 1)
    cycle = (
        (0, 10, 0),
        (1, 3, 0),
        (0, 2, 1),
        (0, 4, 1),
        (0, 9, 1),
        (1, 6, 1),
        (1, 14, 0),
        (1, 17, 0),
    )
    statement = bad_cycles_win_the_race.formal(21, ends + cycle, 2)
    assert statement.premise
    assert not statement.conclusion


def sealed_by_one_too_few(state, first, size, are_ones=pool.are_ones):
    return are_ones(state, first + 1, size - 1)


def sealed_by_blanks(state, first, size):
    return all_of(pool.label(state, first) == pool.UNLABELLED, size >= 0)


@pytest.mark.parametrize(
    ("module", "name", "broken", "claim"),
    [
        (pool, "are_ones", sealed_by_one_too_few, a_window_beside_a_seal_predicts_one),
        (pool, "are_ones", sealed_by_blanks, open_points_rise_only_elsewhere),
        (
            areas,
            "entry",
            lambda points, index: entry(points, index + 1),
            a_window_holds_the_nearest,
        ),
        (attack, "is_further", lambda *_: False, adversaries_agree),
    ],
)
def test_breaking_a_spec_breaks_its_claim(monkeypatch, module, name, broken, claim):
    monkeypatch.setattr(module, name, broken)
    assert judge(claim).verdict in (Verdict.OPEN, Verdict.REFUTED)


@pytest.mark.slow
@pytest.mark.parametrize(
    "test",
    [simulations.KEEPS_RETURNING, simulations.STAYS_BELOW_SEVEN, simulations.NEARLY_ALL_ONES],
)
def test_each_simulated_mean_is_well_on_its_side(test):
    """A stated false-alarm rate is true only if the true mean meets the bound that is tested."""
    values = np.array(test.sample(np.random.default_rng(0), 2000))
    mean, margin = values.mean(), 4 * values.std() / np.sqrt(len(values))
    assert (
        mean + margin <= test.at_most if test.at_least is None else mean - margin >= test.at_least
    )
