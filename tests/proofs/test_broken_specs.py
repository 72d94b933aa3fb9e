"""A proof never restates a definition, so a fault in a spec breaks the proof itself."""

import pytest

from learnlaws.proofs.active import open_points
from learnlaws.proofs.active.race import first_draw
from learnlaws.spec.active import pool, race
from learnlaws.spec.logic import all_of, any_of, indicator
from tests.kernel.samples import derivation_of

STEP = open_points.open_points_change_by_at_most_the_ideal_step
ZEROS = open_points.every_inner_zero_is_enclosed


def next_to_a_one(state, rank):
    ones = (pool.label(state, rank + side) == 1 for side in (-1, 1))
    return all_of(pool.is_unlabelled(state, rank), any_of(*ones))


def left_of_a_zero(state, rank):
    return all_of(pool.is_unlabelled(state, rank), pool.label(state, rank + 1) == 0)


def labelled_or_not(state, rank):
    return any_of(pool.label(state, rank - 1) == 0, pool.label(state, rank + 1) == 0)


def assert_the_solver_rejects(claim):
    outcome = derivation_of(claim)
    assert (outcome.method, str(outcome.verdict), outcome.error) == ("smt", "open", False)
    assert ": a step " in outcome.summary


@pytest.mark.parametrize(
    ("wrong", "claim"),
    [
        (next_to_a_one, ZEROS),
        (left_of_a_zero, ZEROS),
        (next_to_a_one, STEP),
        (labelled_or_not, STEP),
    ],
)
def test_a_wrong_open_point_breaks_a_proof(monkeypatch, wrong, claim):
    for module in (pool, open_points):
        monkeypatch.setattr(module, "is_open", wrong)
    assert_the_solver_rejects(claim)


def test_counting_a_tie_as_a_lead_breaks_a_proof(monkeypatch):
    monkeypatch.setattr(race, "happened", lambda event, a, b: indicator(a <= 0))
    assert_the_solver_rejects(first_draw.tie_is_rare)
