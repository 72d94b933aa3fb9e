from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws.impl.active import race as impl
from learnlaws.spec.active import race_probability
from learnlaws.spec.schedules import Probabilities


@pytest.mark.parametrize("tolerance", [F(1, 10**12), F(1, 10**20), 0.01, 5])
def test_a_falling_p_is_enclosed_within_the_tolerance(tolerance):
    chance = race_probability(2, 2, F(1, 3), lambda i: F(1, i), start=100, tolerance=tolerance)
    assert chance.width <= tolerance
    assert chance.lower < F("0.0013691")
    assert chance.upper > F("0.0013690")


@settings(max_examples=20)
@given(
    a=st.integers(1, 3),
    b=st.integers(1, 3),
    eta=st.sampled_from([F(1, 2), F(3, 4), F(1)]),
    p=st.sampled_from(["1/i", "1/sqrt(i)", "0.3", "2/i"]),
    start=st.integers(0, 50),
    k=st.integers(1, 3),
)
def test_the_implementation_agrees(a, b, eta, p, start, k):
    fast = impl.race_probability(a, b, float(eta), Probabilities(p), start, k // 2 + 1)
    assert fast == pytest.approx(float(race_probability(a, b, eta, p, start, k=k)), abs=2e-12)
