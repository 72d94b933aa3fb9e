from fractions import Fraction as F

from learnlaws.spec.active.conditions import (
    expected_guarantee,
    from_pairwise,
    guarantee,
    histogram,
    nearest,
    nullifying,
)
from learnlaws.spec.active.conditions.placements import Placement, lightest, require_few
from learnlaws.spec.enclosure import Enclosure
from tests.spec.messages import refusal


def least(weights=None, **changes):
    game = {"x": 0, "r": 1, "sample": [0, None], "support": [0, 2]}
    return guarantee(weights or nearest(1), **game | changes)


def mean(weights=None, **changes):
    game = {"r": 1, "p": "1/(i+1)", "n": 2, "support": [0, 1, 3]}
    return expected_guarantee(weights or nearest(1), **game | changes)


def test_the_adversary_fills_the_free_places_from_outside_the_closed_ball():
    worst = least(nearest(3), sample=[None, 1, None], support=[0, 1, 2])
    assert worst == (F(1, 3), ((2,), (1,), (2,)))
    assert least(sample=[None] * 30, support=[0]).weight == 1


def test_the_adversary_nullifies_a_kept_point_by_sitting_on_it():
    assert least(from_pairwise(histogram(1))).weight == 1
    assert least(nullifying(1, 0.1)) == (0, ((0,), (0,)))


def test_enclosed_weights_are_ranked_by_their_upper_ends():
    weights = [Enclosure(0, 0.75), F(1, 2), Enclosure(0.25, 0.5)]
    assert lightest(Placement(weight, row) for row, weight in enumerate(weights)).points == 1


def test_the_mean_is_over_queries_and_random_steps():
    """1-NN keeps its weight just if a random step, at 1/2 and then 1/3, lands in the ball."""

    def hit(mass):
        return 1 - (1 - mass / 2) * (1 - mass / 3)

    assert mean(x=0) == hit(F(2, 3))
    assert mean(x=3) == hit(F(1, 3))
    assert mean() == (2 * hit(F(2, 3)) + hit(F(1, 3))) / 3
    assert mean(x=3, n=1) == F(1, 6)


def test_at_most_200_000_samples_are_enumerated():
    require_few(200_000, 1, "do less")
    require_few(1, 200_000, "do less")
    assert refusal(require_few, 2, 18, "do less") == "2^18 samples are more than 200,000: do less"
    assert refusal(require_few, 1, 200_001, "do less") == (
        "a sample has more than 200,000 points: do less"
    )
    too_many = "samples are more than 200,000"
    assert refusal(least, sample=[None] * 99) == f"2^99 {too_many}: search with worst_placement"
    assert refusal(mean, n=99) == f"6^100 {too_many}: take a smaller n or support"
    assert refusal(mean, n=99, x=0) == f"6^99 {too_many}: take a smaller n or support"


def test_wrong_calls_name_their_cause():
    for call in (least, mean):
        assert refusal(call, "3-NN") == "weights must be a function of x and points"
        assert refusal(call, r=0) == "r must be above 0, not 0"
        assert refusal(call, x=(0, 0)) == "x has 2 coordinates, not 1"
        assert refusal(call, support=[]) == "support is empty"
        assert refusal(call, support=5) == "support must be a sequence of points, not 5"
    assert refusal(least, sample=[]) == "sample is empty"
    assert refusal(least, sample=5) == "sample must be a sequence, not 5"
    assert refusal(least, sample=[None, (0, 0)]) == "sample[1] has 2 coordinates, not 1"
    assert refusal(mean, n=0) == "n must be at least 1, not 0"


def test_a_support_may_be_a_single_point():
    assert least(support=[0]).weight == mean(support=[0]) == mean(support=[0], x=0) == 1
