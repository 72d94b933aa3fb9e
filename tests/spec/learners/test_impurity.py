import math
import random
from fractions import Fraction as F

from learnlaws.spec.learners.impurity import Impurity, impurity


def sign(rational, *logs):
    """Of `rational` + Σ c·ln(q)."""
    value, zero = Impurity(F(rational), logs), Impurity(F(0))
    below, above = value < zero, zero < value
    assert not (below and above)
    return above - below


def test_gini_is_the_chance_that_two_draws_differ_times_the_weight():
    assert impurity("gini", {"a": 3, "b": 2}).rational == 5 * 2 * F(3, 5) * F(2, 5)
    assert impurity("gini", {"a": F(1, 2)}).rational == 0


def test_squared_error_is_measured_from_the_mean():
    """The mean is 3."""
    assert impurity("squared_error", {2: 3, 6: 1}).rational == 3 * 1**2 + 3**2


def test_entropy_is_in_nats_times_the_weight():
    found = impurity("entropy", {"a": 3, "b": 2, "c": 0})
    nats = found.rational + sum(c * math.log(q) for c, q in found.logs)
    assert math.isclose(nats, -3 * math.log(3 / 5) - 2 * math.log(2 / 5))


def test_impurities_add_subtract_and_compare():
    first, second = Impurity(F(5), ((1, 2),)), Impurity(F(3), ((4, 7),))
    assert ((first + second).rational, (first + second).logs) == (8, ((1, 2), (4, 7)))
    assert ((first - second).rational, (first - second).logs) == (2, ((1, 2), (-4, 7)))
    assert [sign(n) for n in (-1, 0, 1)] == [-1, 0, 1]


def test_a_sum_of_logarithms_has_the_sign_of_its_product():
    chance = random.Random(0)
    for _ in range(40):
        logs = [
            (chance.randint(-3, 3), F(chance.randint(1, 12), chance.randint(1, 4)))
            for _ in range(chance.randint(1, 4))
        ]
        whole = math.prod(q**c for c, q in logs)
        assert sign(0, *logs) == (whole > 1) - (whole < 1)
        assert sign(0, *logs, (-1, whole)) == 0
        for nudge in (-1, 1):
            assert sign(F(nudge, 10**60), *logs, (-1, whole)) == nudge
            assert sign(0, *logs, (-1, whole * (1 + F(nudge, 10**20)))) == -nudge


def test_a_logarithm_is_compared_with_a_fraction_to_any_number_of_digits():
    """ln 2 is the sum of 1/(k·2^k), and the terms past the nth add less than 2^−n."""
    for n in (1, 5, 60, 150, 400):
        below = sum(F(1, k * 2**k) for k in range(1, n + 1))
        assert (sign(-below, (1, 2)), sign(-below - F(1, 2**n), (1, 2))) == (1, -1)


def test_scale_changes_no_sign():
    """2^10 is just above 10^3."""
    for scale in (F(1, 10**400), F(1, 2**1074), 10**307, 10**400):
        assert sign(0, (10 * scale, 2), (-3 * scale, 10)) == 1
        assert sign(0, (scale, 6), (-scale, 2), (-scale, 3)) == 0
        assert sign(0, (scale, 4), (-scale, 2), (-scale, 2)) == 0


def test_a_term_that_overflows_does_not_decide_the_sign():
    """ln 3 is below 1 + ln 2, but only its multiple is beyond a float."""
    huge = 17 * 10**307
    assert sign(-huge, (huge, 3), (-huge, 2)) == -1


def test_entropies_are_compared_beyond_floats():
    even, tilted = (impurity("entropy", {0: 10**30 + d, 1: 10**30 - d}) for d in (0, 1))
    assert tilted < even
    assert not even < tilted
