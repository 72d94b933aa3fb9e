"""The idealised walks, and the race as a trace shows it."""

from itertools import product

import pytest

from learnlaws.spec.active import Query
from learnlaws.spec.active.traces import ideal_change, ideal_change_after, random_steps_come_first


def trace(steps):
    """From words such as r0, a random 0, and c1, a chosen 1."""
    return [Query(int(z == "r"), rank, int(y)) for rank, (z, y) in enumerate(steps.split())]


def test_the_walk_for_one_neighbour():
    changes = {step: ideal_change(*step) for step in product((0, 1), repeat=2)}
    assert changes == {(1, 0): 2, (0, 1): -1, (0, 0): 0, (1, 1): 0}


@pytest.mark.parametrize(
    ("steps", "change"),
    [
        ("r0", 2),
        ("c1 c1 r0", 2),
        ("c0", 0),
        ("r0 r1", 0),
        ("r0 c1 c1", -1),
        ("c1 r1 c0 c1 c1", -1),
        ("c1 c1", 0),
        ("c0 c1", 0),
        ("c0 r1 c1", 0),
        ("c0 c1 r1", 0),
        ("c0 c1 c1 c1", 0),
    ],
)
def test_the_walk_falls_when_a_window_of_chosen_ones_follows_a_zero(steps, change):
    assert ideal_change_after(trace(steps), window=2) == change


@pytest.mark.parametrize(
    ("steps", "first"),
    [("r0 r0", True), ("r1 r0 c1", True), ("r1 r1", False), ("c1 c1 r0 r0", False), ("r0", False)],
)
def test_a_tie_is_no_lead(steps, first):
    assert random_steps_come_first(trace(steps), a=2, b=2) == first
