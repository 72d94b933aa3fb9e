from itertools import product

import pytest

from learnlaws.spec.active import adversary, attack
from tests.spec.active.plain import attacked_ranks, clearance, coded, grid, states, uneven
from tests.spec.messages import refusal


@pytest.mark.parametrize(
    ("state", "k", "rank"),
    [
        ("?????????", 1, 0),
        ("????1????", 1, 0),
        ("1????????", 1, 8),
        ("1???1???1", 1, 2),
        ("1???1??0?", 1, 6),
        ("1???1??0?", 3, 1),
        ("11111????", 10**30, 5),
    ],
)
def test_the_adversary_takes_the_leftmost_open_or_furthest_point(state, k, rank):
    assert adversary(grid(9)[::-1], state, k) == rank


@pytest.mark.parametrize("k", [1, 2])
def test_any_furthest_point_is_allowed_and_the_leftmost_is_taken(k):
    for pool, state in product(
        (grid, uneven), [*states(3), "?11?", "1??1", "11??11", "1??0?", "?01??"]
    ):
        points = pool(len(state))
        allowed = [r for r in range(-1, 7) if attack.may_choose(points, coded(state), r, k)]
        assert allowed == attacked_ranks(points, state, k)
        if allowed:
            assert attack.choice(points, coded(state), k) == allowed[0]


def test_one_neighbour_is_the_default():
    pool, state = grid(3), coded("1??")
    assert adversary(pool, "1??") == attack.choice(pool, state) == 2
    assert attack.may_choose(pool, state, 2)
    assert not attack.has_open_point(state)
    assert not attack.is_leftmost_open(state, 1)


def test_further_compares_the_distances_to_the_nearest_labelled_points():
    pool, state = uneven(5), "1??0?"
    for rank, other in product(range(5), repeat=2):
        further = clearance(pool, state, rank) > clearance(pool, state, other)
        assert attack.is_further(pool, coded(state), rank, other) == further


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((grid(3), "??"), "state must have the pool's 3 entries, not 2"),
        (([0.5], "1"), "state has no unlabelled point to query"),
        (([0.5], "?", 0), "k must be at least 1, not 0"),
    ],
)
def test_bad_input_is_named(arguments, message):
    assert refusal(adversary, *arguments) == message
