import math
from fractions import Fraction as F

import pytest

from learnlaws.spec.convex import (
    Absolute,
    EpsilonInsensitive,
    Gamma,
    Hinge,
    Huber,
    Logistic,
    Penalty,
    Pinball,
    Poisson,
    Squared,
)
from learnlaws.spec.convex.losses import decay
from learnlaws.spec.enclosure import enclose, exp
from tests.spec.messages import assert_refusals

QUARTERS = [F(n, 4) for n in range(-24, 25)]
PIECEWISE = [
    *(Squared(), Absolute(), Pinball(0.25), Huber(1.5), Hinge(), Hinge(squared=True)),
    *(EpsilonInsensitive(0.5), EpsilonInsensitive(0.5, squared=True)),
]
SMOOTH = [(Logistic(), -1), (Logistic(), 1), (Poisson(), 0), (Poisson(), 3), (Gamma(), F(5, 2))]


def test_each_loss_has_its_textbook_value():
    assert [loss(1, -2) for loss in PIECEWISE] == [4.5, 3, 0.75, 3.375, 3, 9, 2.5, 6.25]
    assert [loss(1, 2) for loss in PIECEWISE] == [0.5, 1, 0.75, 0.5, 0, 0, 0.5, 0.25]
    e = math.e
    values = [math.log(1 + e), math.log(1 + 1 / e), e, 3 * math.log(3 / e) - 3 + e]
    values.append(math.log(e / 2.5) + 2.5 / e - 1)
    assert [float(loss(y, F(1))) for loss, y in SMOOTH] == pytest.approx(values, rel=1e-14)


@pytest.mark.parametrize("loss", PIECEWISE, ids=repr)
@pytest.mark.parametrize("y", [-1, 1])
def test_a_gain_is_the_least_value_and_the_limits_are_where_there_is_one(loss, y):
    for u in QUARTERS[16:33:2]:
        least = min(loss(y, output) + u * output for output in QUARTERS)
        falls_on = min(loss(y, far) + u * far for far in (-99, 99)) < least
        assert loss.allows(y, u) is not falls_on
        assert falls_on or loss.gain(y, u) == least


@pytest.mark.parametrize(("loss", "y"), SMOOTH, ids=repr)
def test_a_smooth_loss_lies_above_its_gain_and_touches_it_at_its_slope(loss, y):
    """No claim covers these losses yet, so this is the evidence for their conjugates."""
    outputs = QUARTERS[::4]
    values = [loss(y, output) for output in outputs]
    for touching, value in zip(outputs, values, strict=True):
        rounded, slope = loss.tangent(float(y), float(touching))
        gain = enclose(loss.gain(y, u := F(-slope)))
        gaps = [each + u * output - gain for output, each in zip(outputs, values, strict=True)]
        assert loss.allows(y, u)
        assert rounded == pytest.approx(float(value))
        assert min(gap.upper for gap in gaps) >= 0
        assert min(gap.upper for gap in gaps) < 1e-20


def test_a_smooth_loss_has_a_gain_up_to_its_limits_and_no_further():
    tiny = F(1, 10**9)
    for loss, y, u, beyond, gain in [
        (Logistic(), -1, 0, tiny, 0),
        (Logistic(), -1, -1, -tiny, 0),
        (Poisson(), 2, 2, tiny, 2 * math.log(2) - 2),
        (Gamma(), 2, -1, -tiny, -math.log(2) - 1),
    ]:
        assert (loss.allows(y, u), loss.allows(y, u + beyond)) == (True, False)
        assert float(loss.gain(y, u)) == pytest.approx(gain)


def test_the_far_tail_is_bounded_and_not_computed():
    assert decay(101).lower == 0 < exp(-100).upper < decay(101).upper
    assert decay(100).lower > 0
    assert float(Logistic()(1, -(10**9))) == 10**9


@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (1, 0), (0, 2), (1, 2)])
def test_a_penalty_and_its_conjugate(l1, l2):
    penalty = Penalty(l1=l1, l2=l2)
    assert penalty(-3) == 3 * l1 + 4.5 * l2
    for pull in range(-3, 4):
        most = max(b * pull - penalty(b) for b in QUARTERS)
        rises_on = max(b * pull - penalty(b) for b in (-99, 99)) > most
        assert penalty.allows(pull) is not rises_on
        assert rises_on or penalty.conjugate(pull) == most


def test_a_wrong_parameter_is_named():
    assert_refusals(
        [
            ("q must lie in [0, 1], not 2", lambda: Pinball(2)),
            ("delta must be above 0, not 0", lambda: Huber(0)),
            ("epsilon must not be negative, not -1", lambda: EpsilonInsensitive(-1)),
            ("squared must be True or False, not 1", lambda: EpsilonInsensitive(0, 1)),
            ("squared must be True or False, not 1", lambda: Hinge(1)),
            ("l1 must not be negative, not -1", lambda: Penalty(l1=-1)),
            ("l2 must be a number, not None", lambda: Penalty(l2=None)),
        ]
    )


def test_a_poisson_target_may_be_zero_but_not_below():
    assert [Poisson().takes(y) for y in (F(-1, 2), 0, F(1, 2))] == [False, True, True]
