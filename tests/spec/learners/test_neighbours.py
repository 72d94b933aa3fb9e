import random
from fractions import Fraction as F
from itertools import combinations

from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import TrainingPoints
from learnlaws.spec.learners.neighbours import (
    are_nearest,
    k_nearest,
    nearest_weights,
    within_radius,
)
from tests.spec.messages import assert_refusals


def from_zero(points, sample_weight=None):
    return TrainingPoints(points, sample_weight).distances(0)


def nearest_sets(distances, k):
    rows = range(len(distances))
    subsets = (chosen for size in range(len(rows) + 1) for chosen in combinations(rows, size))
    return [chosen for chosen in subsets if are_nearest(chosen.__contains__, distances, k)]


def test_the_definition_allows_every_tie_break_and_nothing_else():
    assert nearest_sets((3, 1, 2, 2), 2) == [(1, 2), (1, 3)]
    assert nearest_sets((1, 2), 1) == [(0,)]
    assert nearest_sets((3, 1), 5) == [(0, 1)]


def test_the_chosen_rows_share_the_weight_equally():
    assert nearest_weights(lambda row: row != 1, 3, 2) == (F(1, 2), 0, F(1, 2))
    assert nearest_weights(lambda row: True, 2, 5) == (F(1, 2), F(1, 2))


def test_sure_and_tied_rows_give_exactly_the_sets_of_the_definition():
    chance = random.Random(0)
    for _ in range(20):
        X, k = [chance.randint(-2, 2) for _ in range(chance.randint(1, 5))], chance.randint(1, 4)
        near = k_nearest(from_zero(X), k)
        found = [sorted([*near.sure, *rest]) for rest in combinations(near.tied, near.places)]
        assert sorted(map(tuple, found)) == nearest_sets([abs(x) for x in X], k)


def test_rows_are_tied_only_if_some_must_be_left_out():
    assert k_nearest(from_zero([1, -1, 2]), 2) == Neighbourhood({0: 1, 1: 1})
    assert k_nearest(from_zero([2, 0, -2, 5]), 2) == Neighbourhood({1: 1}, (0, 2), 1, 1)
    assert k_nearest(from_zero([]), 2).is_empty


def test_a_whole_weight_stands_for_copies():
    assert k_nearest(from_zero([1, 2, 3], [2, 1, 1]), 3) == Neighbourhood({0: 2, 1: 1})
    assert k_nearest(from_zero([1, 2], [10**9, 1]), 3) == Neighbourhood({0: 3})
    assert k_nearest(from_zero([1, 2, -2], [2, 2, 1]), 4) == Neighbourhood({0: 2}, (1, 1, 2), 2)


def test_distance_weights_are_reciprocals():
    near = k_nearest(from_zero([2, 4, -4], [2, 1, 1]), 3, "distance")
    assert near == Neighbourhood({0: 1}, (1, 2), 1, F(1, 4))
    assert k_nearest(from_zero([1, -1, 1]), 2, "distance") == Neighbourhood({}, (0, 1, 2), 2, 1)


def test_exact_matches_take_all_of_the_distance_weight():
    assert k_nearest(from_zero([1, 0, -1, 0]), 3, "distance") == Neighbourhood({1: 1, 3: 1})
    assert within_radius(from_zero([1, 0], [1, 3]), 2, weights="distance").sure == {1: 3}


def test_a_radius_takes_the_rows_in_its_ball():
    distances = from_zero([2, -4, 5], [3, 1, 1])
    assert within_radius(distances, 4) == Neighbourhood({0: 3, 1: 1})
    assert within_radius(distances, 4, closed=False) == Neighbourhood({0: 3})
    assert within_radius(distances, 4, weights="distance").sure == {0: F(3, 2), 1: F(1, 4)}
    assert within_radius(distances, 0).is_empty


def test_a_wrong_call_names_its_cause():
    one, no_such_weights = from_zero([0]), "weights must be one of uniform, distance, not '1/d'"
    assert_refusals(
        [
            ("k must be at least 1, not 0", lambda: k_nearest(one, 0)),
            (no_such_weights, lambda: k_nearest(one, 1, "1/d")),
            (no_such_weights, lambda: within_radius(one, 1, weights="1/d")),
            ("r must not be negative, not -1", lambda: within_radius(one, -1)),
            ("closed must be a bool, not 'no'", lambda: within_radius(one, 1, closed="no")),
            (
                "sample_weight[1] must be a whole number, not 1/2",
                lambda: k_nearest(from_zero([0, 9], [1, 0.5]), 1),
            ),
        ]
    )
