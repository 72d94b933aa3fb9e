import math
from fractions import Fraction as F

import pytest

from learnlaws.spec import ensembles as spec
from tests.spec.messages import assert_refusals

LOSSES = {
    "squared_error": lambda y, s: (y - s[0]) ** 2 / 2,
    "absolute_error": lambda y, s: abs(y - s[0]),
    "exponential": lambda y, s: math.exp(-(2 * y - 1) * s[0]),
    "log_loss": lambda y, s: (
        math.log(sum(map(math.exp, [0, *s][-max(len(s), 2) :]))) - [0, *s][-max(len(s), 2) :][y]
    ),
}


def test_members_count_by_their_weights():
    assert spec.average([1, 2, 6]) == 3
    assert spec.average([1, 2, 6], [0.5, 0, 1]) == F(13, 3)
    assert spec.vote_shares([0, 2, 2], 3, [2, 1, 3]) == [F(1, 3), 0, F(2, 3)]
    assert spec.weighted_medians([5, 1, 3, 1], [2, 1, 0, 1]) == (1, 5)
    assert spec.weighted_medians([5, 1, 3]) == (3, 3)
    assert spec.pairwise_wins([False, True, False], 3) == [1, 1, 1]
    assert spec.code_distances([0.5, -1], [[1, 1], [-1, -1]]) == [F(17, 4), F(9, 4)]


@pytest.mark.parametrize(
    ("loss", "scores"), [*((loss, [0.25]) for loss in LOSSES), ("log_loss", [0.5, -1, 2])]
)
@pytest.mark.parametrize("y", [0, 1])
def test_slopes_are_the_derivatives_of_the_loss(loss, scores, y):
    found, h = spec.slopes(loss, y, scores), 1e-4
    assert len(found) == len(scores)
    for k, (descent, curvature) in enumerate(found):
        low, at, high = (
            LOSSES[loss](y, [s + step * (j == k) for j, s in enumerate(scores)])
            for step in (-h, 0, h)
        )
        assert float(descent) == pytest.approx((low - high) / (2 * h), abs=1e-6)
        assert float(curvature) == pytest.approx((low - 2 * at + high) / h**2, abs=1e-6)


@pytest.mark.parametrize(
    ("loss", "y"),
    [
        ("squared_error", [0, 1, 5]),
        ("exponential", [0, 1, 1]),
        ("log_loss", [0, 1, 1]),
        ("log_loss", [0, 1, 2]),
    ],
)
def test_the_loss_is_level_at_the_starting_scores(loss, y):
    weights = [1, 2, 4]
    scores = [float(low) for low, _ in spec.starting_scores(loss, y, weights)]
    for column in zip(*(spec.slopes(loss, target, scores) for target in y), strict=True):
        assert abs(spec.average([float(slope.descent) for slope in column], weights)) < 1e-12
    if loss != "squared_error":
        chances = list(map(float, spec.class_chances(loss, scores)))
        assert chances == pytest.approx(spec.vote_shares(y, max(y) + 1, weights))
    assert len(scores) == 1 or abs(sum(scores)) < 1e-12


def test_the_absolute_error_starts_at_any_median():
    assert spec.starting_scores("absolute_error", [1, 4, 9], [2, 1, 1]) == [(1, 4)]


def test_a_newton_step_weighs_the_rows():
    assert spec.newton_step([1, -1], [1, 0.5], [3, 1], scores=4) == F(3, 4) * 2 / F(7, 2)


def test_adaboost_gives_a_member_the_log_of_its_odds():
    assert float(spec.adaboost_weight(0.25, 0.5, classes=4)) == pytest.approx(math.log(9) / 2)
    assert float(spec.adaboost_weight(0.25)) == pytest.approx(math.log(3))


def test_the_absolute_error_has_no_slope_at_its_kink():
    assert spec.slopes("absolute_error", 2, [2]) == [(0, 0)]


def test_a_code_has_one_entry_for_each_score():
    with pytest.raises(ValueError, match="shorter"):
        spec.code_distances([1, 1], [[1]])


def test_refusals():
    classes = "y must have two classes{}, numbered from 0 and each with some weight"
    assert_refusals(
        [
            ("values has none with a weight above 0", lambda: spec.average([1], [0])),
            ("weights[0] must not be negative, not -1", lambda: spec.average([1], [-1])),
            ("values[0] must be a number, not 'a'", lambda: spec.average(["a"])),
            ("the mean of curvatures must be above 0, not 0", lambda: spec.newton_step([1], [0])),
            ("error must lie strictly between 0 and 1, not 1", lambda: spec.adaboost_weight(1)),
            (classes.format(" or more"), lambda: spec.starting_scores("log_loss", [0, 1], [1, 0])),
            (classes.format(" or more"), lambda: spec.starting_scores("log_loss", [0, 0])),
            ("weights has 1 values for 2 values", lambda: spec.average([1, 2], [1])),
            ("seconds has 1 values for 3 pairs of classes", lambda: spec.pairwise_wins([True], 3)),
            ("error must lie strictly between 0 and 1, not 0", lambda: spec.adaboost_weight(0)),
            (classes.format(""), lambda: spec.starting_scores("exponential", [0, 1, 2])),
            (classes.format(" or more"), lambda: spec.starting_scores("log_loss", [0, 2])),
        ]
    )


def test_a_newton_step_is_whole_for_one_score_and_shared_among_several():
    assert [spec.newton_step([6], [1], scores=k) for k in (1, 2, 3)] == [6, 3, 4]


def test_scores_that_are_large_still_give_chances():
    chances = spec.class_chances("log_loss", [10**5, 10**5])
    assert list(map(float, chances)) == [0.5, 0.5]
