from fractions import Fraction as F

import pytest

from learnlaws.spec.active import strategies
from learnlaws.spec.learners.neighbours import k_nearest
from tests.spec.active.plain import attacked_ranks, ranks_of, states, uneven
from tests.spec.messages import refusal


def line(*coordinates):
    return [(F(x),) for x in coordinates]


def nearest(k):
    return lambda sample, x: k_nearest(sample.distances(x), k)


@pytest.mark.parametrize(
    "strategy", [strategies.passive, strategies.furthest_first, strategies.nearest_to_last]
)
def test_with_nothing_labelled_the_first_candidate_is_taken(strategy):
    assert strategy([], [], line(3, 1, 2)) == 0


def test_furthest_first_looks_at_the_nearest_labelled_point():
    assert strategies.furthest_first(line(0, 10), [0, 1], line(1, 12, 6, 4)) == 2
    assert strategies.furthest_first([(0, 0)], [0], [(4, 0), (3, 3)]) == 1


def test_nearest_to_last_forgets_the_earlier_queries():
    assert strategies.nearest_to_last(line(0, 20, 10), [0] * 3, line(0, 20, 12, 8)) == 2


def test_uncertainty_seeks_the_most_even_vote():
    least_sure = strategies.uncertainty(nearest(2))
    assert least_sure(line(0, 1, 4, 5), [0, 0, 1, 1], line(-1, 6, 2.5)) == 2


@pytest.mark.parametrize(
    ("points", "candidates", "index"),
    [
        (line(0, 10), line(10, 1, 0.5), 2),
        (line(0, 10), line(10, 1), 1),  # the ball is closed
        (line(0, 1, 10, 20), line(0, 20, 10), 2),  # the first two have no weight left
        (line(0, 10, 20), line(2, 20, 11), 2),  # nothing reaches the first
        (line(0, 10), line(2, 7, 20), 1),  # nothing reaches any
    ],
)
def test_the_nullifier_goes_for_the_earliest_point_that_it_can_nullify(points, candidates, index):
    assert strategies.nullifier(1)(points, [0] * len(points), candidates) == index


@pytest.mark.parametrize("k", [1, 3])
def test_the_adversary_is_algorithm_2_in_whatever_order_the_points_come(k):
    pool, attack = uneven(4), strategies.adversary(k)
    for state in filter(lambda state: "?" in state, states(4)):
        known, free = ranks_of("01", state)[::-1], ranks_of("?", state)[::-1]
        points, candidates = ([(pool[rank],) for rank in ranks] for ranks in (known, free))
        index = attack(points, [int(state[rank]) for rank in known], candidates)
        assert free[index] == attacked_ranks(pool, state, k)[0]


def test_the_adversary_takes_a_candidate_even_if_all_repeat_labelled_points():
    assert strategies.adversary()(line(0, 1), [1, 1], line(1, 0)) == 0


def test_the_adversaries_attack_one_neighbour_unless_told_otherwise():
    beside_a_one = line(0), [1], line(1, 2)
    assert strategies.adversary()(*beside_a_one) == 1
    assert strategies.adversary(10**30)(*beside_a_one) == 0
    assert strategies.regression_adversary(0)(*beside_a_one) == 1
    assert strategies.regression_adversary(0, k=2)(*beside_a_one) == 0


@pytest.mark.parametrize(("value", "index"), [(-3, 1), (-2, 0), (0.5, 0), (2, 0), (2.5, 1)])
def test_the_regression_adversary_hides_values_up_to_c_in_size(value, index):
    assert strategies.regression_adversary(2)(line(0), [value], line(1, 2)) == index


def test_the_lifted_adversary_takes_ground_from_a_zero_and_none_from_a_one():
    attack, seen = strategies.lifted_adversary(), [(0, 0), (20, 0)]
    candidates = [(21, 0), (25, 0), (-5, 0), (-1, 0), (-6, 1), (0, 3)]
    assert [attack(seen, labels, candidates) for labels in ([0, 1], [1, 0])] == [3, 0]
    assert attack(seen, [1, 1], candidates) == 1  # all is won, and this risks the least
    assert strategies.lifted_adversary(3)(seen, [0, 1], candidates) == 0


@pytest.mark.parametrize(
    ("candidates", "step", "probes"),
    [(400, 7, range(400)), (401, 7, range(1, 401, 2)), (1200, 5, range(2, 1200, 3))],
)
def test_the_probes_are_evenly_spaced_and_move_with_the_step(candidates, step, probes):
    assert range(candidates)[strategies.probes_among(candidates, step)] == probes


def test_bad_input_is_named():
    assert refusal(strategies.lifted_adversary, 0) == "k must be at least 1, not 0"
    assert refusal(strategies.adversary, 0) == "k must be at least 1, not 0"
    assert refusal(strategies.nullifier, -1) == "radius must not be negative, not -1"
    assert refusal(strategies.regression_adversary, -1) == "c must not be negative, not -1"
    message = "learner must be a function of (sample, point), not 3"
    assert refusal(strategies.uncertainty, 3) == message
    for strategy in (strategies.adversary(), strategies.uncertainty(nearest(1))):
        assert refusal(strategy, line(0), [-1], line(1)) == "each label must be 0 or 1, not -1"
    message = "each label must be a number, not 'a'"
    assert refusal(strategies.regression_adversary(1), line(0), ["a"], line(1)) == message
    message = "the adversary needs points on a line, not in 2 dimensions"
    assert refusal(strategies.adversary(), [], [], [(0, 0)]) == message
