from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.active.votes import Queries, Tally, error_chance

ADAPTIVE = Queries(
    random=lambda step: step % 2,
    drawn_weight=lambda step: step + 1,
    drawn_chance=lambda step: F(2, step + 4),
    asked_weight=lambda history: history % 4,
    asked_chance=lambda history: F(3, history + 3),
)


def chance_of_a_one(n, step=0, history=1, margin=0):
    """Down the tree, keeping only by how much the 1s outweigh the 0s."""
    if step >= n:
        return int(margin > 0)
    weight, chance = (step + 1, F(2, step + 4)) if step % 2 else (history % 4, F(3, history + 3))
    one = chance_of_a_one(n, step + 1, 2 * history + 1, margin + weight)
    return chance * one + (1 - chance) * chance_of_a_one(n, step + 1, 2 * history, margin - weight)


@pytest.mark.parametrize(("n", "wrong"), [(0, 1), (1, F(1, 4)), (2, F(7, 16)), (3, F(5, 32))])
def test_equal_weights_give_a_binomial_tail_in_which_a_tie_is_a_zero(n, wrong):
    passive = Queries(lambda i: 1, lambda i: 1, lambda i: F(3, 4), lambda h: 0, lambda h: 0)
    assert error_chance(passive, n, truth=1) == wrong


def test_each_asked_point_depends_on_the_labels_before_it():
    for n in range(6):
        assert error_chance(ADAPTIVE, n, truth=0) == chance_of_a_one(n)
        assert error_chance(ADAPTIVE, n, truth=1) == 1 - chance_of_a_one(n)


def test_a_tally_adds_each_label_to_its_history_and_each_weight_to_its_side():
    assert Tally().after(3, 1).after(5, 0).after(7, 1) == (3, 0b1101, 10, 15)


def test_a_run_goes_on_from_any_tally():
    for step, ones, truth in product(range(1, 6), (2, 3, 4), (0, 1)):
        tally = Tally(step, 2**step + 1, ones, 6)
        one = chance_of_a_one(4, step, tally.history, 2 * ones - 6)
        assert error_chance(ADAPTIVE, 4, truth, tally) == (1 - one if truth else one)
