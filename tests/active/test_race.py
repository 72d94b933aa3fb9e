from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl.active import race as impl
from learnlaws.spec.active import race_probability
from learnlaws.spec.active.race import sharp_constant
from learnlaws.spec.schedules import Probabilities


@pytest.mark.parametrize(
    ("a", "b", "p", "exact"),
    [(1, 2, F(1, 2), F(7, 8)), (2, 4, "1/6", F(1073, 2048)), (3, 1, 0, 0), (1, 2, 1, 1)],
)
def test_a_constant_p_gives_the_exact_value(a, b, p, exact):
    chance = race_probability(a, b, F(1, 3), p)
    assert chance.lower == chance.upper == exact


@pytest.mark.parametrize("tolerance", [F(1, 10**12), F(1, 10**20), 0.01, 5])
def test_a_falling_p_is_enclosed_within_the_tolerance(tolerance):
    chance = race_probability(2, 2, F(1, 3), lambda i: F(1, i), start=100, tolerance=tolerance)
    assert chance.width <= tolerance
    assert chance.lower < F("0.0013691")
    assert chance.upper > F("0.0013690")


@pytest.mark.parametrize(("a", "b", "k"), [(1, 1, 1), (2, 2, 1), (1, 2, 3)])
def test_the_recursion_counts_the_sequences_in_which_t1_comes_first(a, b, k):
    eta, steps, run = F(2, 3), 5, "1" * (k // 2 + 1)

    def p(i):
        return F(1, i) if i <= 2 + steps else F(0)

    lead = 0
    for draws, labels in product(product((0, 1), repeat=steps), product("01", repeat=steps)):
        weight = F(1)
        for i, (drawn, label) in enumerate(zip(draws, labels, strict=True), start=3):
            weight *= (p(i) if drawn else 1 - p(i)) * (eta if label == "1" else 1 - eta)
        ahead = (
            sum(draws[:t]) >= a and "".join(labels[:t]).count(run) < b for t in range(steps + 1)
        )
        lead += weight * any(ahead)
    assert lead in race_probability(a, b, eta, p, start=2, k=k)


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


def test_the_sharp_constant_for_four_open_points_is_25():
    assert sharp_constant(2, 4, F(1, 2), terms=3) == 25


@pytest.mark.parametrize(
    "wrong",
    [
        {"a": 0},
        {"b": 1.5},
        {"a": 10**9},
        {"eta": 2},
        {"eta": 0},
        {"eta": 1e-9},
        {"p": "-1"},
        {"start": -1},
        {"k": 0},
        {"tolerance": 0},
    ],
    ids=str,
)
def test_bad_input_names_the_argument(wrong):
    with pytest.raises(InputError, match=f"^{next(iter(wrong))}"):
        race_probability(**{"a": 1, "b": 2, "eta": F(1, 3), "p": "1/i", **wrong})
