"""The consistency proofs rest on the specs and on each hypothesis, and fail without them."""

from dataclasses import replace
from functools import wraps

import pytest

from learnlaws.proofs.active import results
from learnlaws.proofs.active.consistency import (
    forests,
    grid,
    hits,
    local_estimators,
    noisy,
    nullifying,
    pools,
    pure_ball,
    shuffled_pool,
    tree,
    votes,
)
from learnlaws.proofs.kernel import Witness
from learnlaws.proofs.kernel.judging import outcome_of
from learnlaws.proofs.kernel.statements import arbitrary
from learnlaws.proofs.tactics.automatic import examine
from learnlaws.spec.active import votes as spec_votes
from learnlaws.spec.learners import averaging, histogram, kernels
from learnlaws.spec.logic import divide, indicator
from tests.kernel.samples import derivation_of


def assert_the_solver_rejects(claim):
    outcome = derivation_of(claim)
    assert (str(outcome.verdict), outcome.error) == ("open", False), outcome.summary
    assert ": a step " in outcome.summary


def needs_a_large_majority(vote):
    return indicator(4 * vote > 3)


def test_a_wrong_threshold_breaks_the_pure_ball_bound(monkeypatch):
    monkeypatch.setattr(averaging, "decide", needs_a_large_majority)
    assert_the_solver_rejects(pure_ball.pure_ball_bounds_the_error)


def test_a_wrong_threshold_breaks_the_potential(monkeypatch):
    monkeypatch.setattr(spec_votes, "decide", needs_a_large_majority)
    assert_the_solver_rejects(votes.potential_bounds_the_error)


def test_a_classifier_that_departs_from_the_recursion_is_caught(monkeypatch):
    monkeypatch.setattr(averaging, "decide", needs_a_large_majority)
    [outcome] = examine(tree.recursion_is_the_classifiers_error)
    assert str(outcome.verdict) == "refuted"


def test_cells_that_ignore_the_width_break_their_diameter(monkeypatch):
    monkeypatch.setattr(histogram, "cell_index", lambda coordinate, h: histogram.floor(coordinate))
    outcomes = [*examine(grid.histogram_is_local), *examine(grid.cells_are_small)]
    assert "open" in {str(outcome.verdict) for outcome in outcomes}


def test_a_box_that_reaches_too_far_breaks_its_claim(monkeypatch):
    wide = {"box": lambda u: kernels.box(divide(u, 2))}
    monkeypatch.setattr(local_estimators, "BOUNDED_PROFILES", wide)
    assert_the_solver_rejects(local_estimators.BOX)


@pytest.mark.parametrize(
    "w",
    [
        pytest.param(((1, 0), (0, 1)), id="a consistent classifier"),
        pytest.param(((1, 1), (1, 0)), id="a wide support breaks item 2"),
        pytest.param(((0, 2), (1, 0)), id="a large weight breaks item 3"),
        pytest.param(((0, 1), (0, 0)), id="no support breaks item 4", marks=pytest.mark.slow),
    ],
)
def test_the_refutation_of_theorem_6_1_accepts_no_other_weights(w):
    claim = results.printed_condition_2_gives_consistency
    impostor, steps = Witness(f=(0, 1), w=w), claim.evidence[0].steps
    claim = replace(claim, evidence=[])
    impostor.refutes(claim)(steps)
    outcome = outcome_of(impostor, claim)
    assert (str(outcome.verdict), outcome.error) == ("open", False), outcome.summary


def lacking(claim, name):
    @wraps(claim.formal)
    def statement(*values, **named):
        return claim.formal(*values, **named).without(name)

    return replace(claim, statement=statement)


def hypotheses(*claims):
    return [
        pytest.param(claim, name, id=f"{claim.id} {name}")
        for claim in claims
        for name in claim.formal(**arbitrary(claim.formal)).hypotheses
    ]


@pytest.mark.parametrize(("claim", "name"), hypotheses(hits.random_weight_is_rarely_small))
def test_the_bound_on_hits_needs_every_hypothesis(claim, name):
    assert_the_solver_rejects(lacking(claim, name))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "name"),
    hypotheses(
        hits.balls_fill,
        results.condition_1_gives_consistency,
        results.nearest_is_consistent_without_noise,
        noisy.local_votes_are_consistent,
        results.histogram_is_consistent_with_noise,
        shuffled_pool.labelled_points_outweigh_the_draws,
        pools.nearest_is_consistent_on_pools,
        pools.histogram_is_consistent_on_pools,
        forests.fixed_forests_are_consistent,
        nullifying.nullifying_is_harmless_when_passive,
    ),
)
def test_each_proof_uses_every_hypothesis(claim, name):
    outcome = derivation_of(lacking(claim, name))
    assert str(outcome.verdict) == "open"
    # Either a step fails, or one asks for the hypothesis by its name.
    assert ": a step " in outcome.summary or f"not '{name}'" in outcome.summary
