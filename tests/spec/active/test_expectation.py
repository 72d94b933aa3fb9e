from collections import Counter
from fractions import Fraction as F

import pytest

from learnlaws.spec.active import expectation, expected_risk
from tests.spec.active.plain import (
    ETA,
    coded,
    falling,
    grid,
    mean_over_paths,
    paths,
    risk_of,
    uneven,
)
from tests.spec.messages import refusal


@pytest.mark.parametrize(("size", "n", "k"), [(1, 1, 1), (4, 2, 1), (4, 2, 2)])
def test_expected_risk_is_the_mean_over_every_run(size, n, k):
    pool = uneven(size)
    wanted = mean_over_paths(lambda path: risk_of(pool, path[-1], k), pool, "?" * size, 0, n, k)
    assert expected_risk(pool[::-1], n, ETA, falling, k) == wanted


def test_with_no_random_step_the_attack_hides_a_first_zero():
    # On 0, 1/2, 1 a first 0 covers 1/4 beside a 1, and a first 1 covers 1/2 beside a 0.
    ones = (1 - ETA) * ETA * F(3, 4) + ETA * (1 - ETA) * F(1, 2) + ETA**2
    assert expected_risk(grid(3), 2, ETA, 0) == ETA + (1 - 2 * ETA) * ones


def test_a_strategy_blind_to_labels_has_the_passive_risk():
    risk = expected_risk(uneven(3), 2, ETA, falling, strategy=lambda _, state: state.rindex("?"))
    assert risk == 2 * ETA * (1 - ETA)


def test_an_irrational_schedule_gives_a_tight_enclosure():
    risk = expected_risk(grid(3), 2, ETA, "1/sqrt(i)")
    nearly = expected_risk(grid(3), 2, ETA, lambda i: i**-0.5)
    assert 0 < risk.width < 1e-30
    assert float(risk) == pytest.approx(nearly, abs=1e-15)


def test_the_coin_the_pick_and_the_label_are_independent():
    assert dict(expectation.weighted_draws(2, ETA, F(1, 3))) == {
        (random, pick, label): chance * likelihood
        for random, pick, chance in ((0, 0, F(2, 3)), (1, 0, F(1, 6)), (1, 1, F(1, 6)))
        for label, likelihood in ((0, 1 - ETA), (1, ETA))
    }


def test_the_law_of_the_state_from_a_later_start():
    pool, wanted = uneven(4), Counter()
    for chance, path in paths(pool, "?1??", 1, 3, 3):
        wanted[coded(path[-1])] += chance
    attack = expectation.attack_on(3)
    assert expectation.state_law(pool, map(falling, (2, 3)), ETA, attack, coded("?1??")) == wanted


@pytest.mark.parametrize(("size", "most"), [(10, 5), (20, 3), (21, 2), (200_001, 0)])
def test_the_refusal_of_a_large_run_gives_the_most_queries_that_fit(size, most):
    # Each step adds C(size, step)·2^step states: for 10 points, 12,585 by step 5 and 26,025 by 6.
    if most:
        expectation.check_size(size, most)
    assert refusal(expectation.check_size, size, most + 1) == (
        f"n: {most + 1} queries from a pool of {size:,} are too many to enumerate "
        f"(the most is {most}): estimate with learnlaws.impl.simulate"
    )


def test_a_full_run_has_an_entry_for_each_rank_of_each_state():
    expectation.check_size(4, 4, limit=4 * 3**4)
    assert "(the most is 3)" in refusal(expectation.check_size, 4, 4, limit=4 * 3**4 - 1)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"n": 0}, "n must be at least 1, not 0"),
        ({"n": 4}, "n must be at most 3, not 4"),
        ({"k": 3}, "k must be at most the 2 labelled points, not 3"),
        ({"eta": 2}, "eta must lie in [0, 1], not 2"),
        ({"p": -1}, "p "),
        ({"strategy": 5}, "strategy must be a function of pool and state, not 5"),
        ({"pool": grid(21), "n": 3}, "n: 3 queries from a pool of 21 are too many"),
    ],
)
def test_bad_input_is_named(wrong, message):
    arguments = {"pool": grid(3), "n": 2, "eta": ETA, "p": falling, **wrong}
    assert refusal(expected_risk, **arguments).startswith(message)
