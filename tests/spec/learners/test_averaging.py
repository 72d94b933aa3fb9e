from fractions import Fraction as F

from learnlaws.spec.learners import averaging


def test_weights_are_not_negative_and_sum_to_at_most_one():
    half = F(1, 2)
    for weights in [(), (0, 0), (half, half), (half, 0, F(1, 4))]:
        assert averaging.are_weights(weights) is True
    for weights in [(-half, 1), (1, -half), (half, F(3, 4))]:
        assert averaging.are_weights(weights) is False


def test_normalised_weights_sum_to_one_unless_all_are_zero():
    assert averaging.normalised((3, 0, 1)) == (F(3, 4), 0, F(1, 4))
    assert averaging.normalised((0, 0)) == (0, 0)


def test_the_weighted_sum_and_mean():
    assert averaging.weighted_sum((3, 1), (2, 10)) == 16
    assert averaging.weighted_mean((3, 1), (2, 10)) == 4
    assert averaging.weighted_mean((0, 0), (2, 10)) == 0


def test_only_a_vote_above_a_half_predicts_one():
    for share, predicted in [(0, 0), (F(49, 100), 0), (F(1, 2), 0), (F(51, 100), 1), (1, 1)]:
        assert averaging.classify((share, 1 - share), (1, 0)) == predicted


def test_a_ball_has_the_weight_of_its_rows():
    assert averaging.weight_in_ball((1, 10, 100), lambda row: row != 1) == 101


def test_a_weight_with_no_label_adds_nothing_and_no_weight_gives_a_mean_of_zero():
    assert averaging.weighted_sum((2, 3), (5,)) == 10
    assert averaging.weighted_mean((0, 0), (5, 6)) == 0
