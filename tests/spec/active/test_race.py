from fractions import Fraction as F
from itertools import product
from unittest.mock import patch

import pytest

from learnlaws.impl.active import race as impl
from learnlaws.spec.active import race, race_probability
from learnlaws.spec.active.race import LEAD, TIE, Race, expected_wait, sharp_constant
from learnlaws.spec.enclosure import Enclosure, Undecided
from learnlaws.spec.schedules import Probabilities
from tests.spec.active.plain import falling
from tests.spec.messages import refusal

THIRD, HALF, HAIR = F(1, 3), F(1, 2), F(1, 10**6)
TOO_SLOW = (
    "eta is too small for this a, b, k and tolerance: with a p that varies, "
    "the race would take more than 50,000 steps or {} updates"
)


@pytest.fixture(autouse=True)
def fresh_chances():
    race.race_chance.compute.cache_clear()


@pytest.mark.parametrize(
    ("a", "b", "p", "exact"),
    [(1, 2, HALF, F(7, 8)), (2, 4, "1/6", F(1073, 2048)), (3, 1, 0, 0), (1, 2, 1, 1)],
)
def test_a_constant_p_gives_the_exact_value(a, b, p, exact):
    chance = race_probability(a, b, THIRD, p)
    assert chance.lower == chance.upper == exact


def test_the_first_step_on_which_anything_happens_settles_the_shortest_race():
    p = F(1, 5)
    steady, anything = Race(THIRD, Probabilities(p)), 1 - (1 - p) * (1 - THIRD)
    assert steady.lead(1, 1, start=0) == p * (1 - THIRD) / anything
    assert steady.tie(start=0) == p * THIRD / anything


def test_a_streak_brings_the_end_of_a_run_nearer():
    # With η = p = 1/2 and runs of 2, the leads from a streak of 0 and 1 are x = 1/2 + (x + y)/4
    # and y = (1 + x)/4. The ties are u = (u + v)/4 and v = (1 + u)/4.
    steady = Race(HALF, Probabilities(HALF), run=2)
    assert [steady.lead(1, 1, 0), steady.lead(1, 1, 0, streak=1)] == [F(9, 11), F(5, 11)]
    assert [steady.tie(0), steady.tie(0, streak=1)] == [F(1, 11), F(3, 11)]
    assert steady.tie(0, streak=5) == F(3, 11)


def test_with_no_ones_any_chance_of_a_random_step_wins():
    assert race_probability(2, 1, 0, HAIR) == 1
    assert race_probability(2, 1, 0, 0) == 0


def test_a_race_that_is_over_is_won_led_or_tied():
    ended = Race(THIRD, falling)
    ends = [(0, 1), (0, 0), (1, 0)]
    assert [ended.chance(LEAD, a, b, 0, 0) for a, b in ends] == [1, 0, 0]
    assert [ended.chance(TIE, a, b, 0, 0) for a, b in ends] == [0, 1, 0]


@pytest.mark.parametrize(("a", "b", "k"), [(1, 1, 1), (2, 2, 1), (1, 2, 3)])
def test_the_recursion_counts_the_sequences_in_which_t1_comes_first(a, b, k):
    eta, steps, run = F(4, 5), 4, "1" * (k // 2 + 1)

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
    chance = race_probability(a, b, eta, p, start=2, k=k, tolerance=HAIR)
    assert lead in chance
    assert chance.width <= HAIR


def test_rounding_goes_outwards_and_takes_a_small_share_of_the_tolerance():
    # With η = 1 the b-th 1 comes at step b, so only the steps before it count.
    chance = race_probability(1, 3, 1, lambda i: F(1, 4 * i + 3))
    assert chance.lower < 1 - F(6, 7) * F(10, 11) < chance.upper
    assert chance.width <= F(1, 10**12) / 32


def test_the_upper_bound_concedes_just_the_races_that_outlast_the_horizon():
    chance = race_probability(1, 1, HALF, lambda _: 0, tolerance=1)
    assert (chance.lower, chance.upper) == (0, HALF**4)  # b + 1 runs, at 2 steps each


def test_the_chance_of_a_tie_starts_from_the_step_after_the_start():
    tie = Race(F(1), falling).tie(start=5)
    assert falling(6) in tie
    assert tie.width <= F(1, 10**12)


@pytest.mark.parametrize("tolerance", [F(1, 10**20), 0.01, 1, 5])
def test_a_race_that_may_go_on_for_ever_is_enclosed_within_the_tolerance(tolerance):
    chance = race_probability(1, 1, THIRD, lambda _: F(1, 100), tolerance=tolerance)
    assert F(2, 102) in chance
    assert chance.width <= tolerance


def test_an_irrational_constant_is_enclosed():
    p = 0.5**0.5
    chance = race_probability(1, 1, HALF, "1/sqrt(2)", tolerance=HAIR)
    assert p / (1 + p) in chance
    assert 0 < chance.width <= HAIR


def test_a_chance_stays_in_the_unit_interval_when_p_is_only_enclosed():
    blur = F(1, 10**15)
    assert Race(F(1), lambda _: Enclosure(1 - blur, 1)).lead(1, 3, 0).upper == 1
    assert Race(F(1), lambda _: Enclosure(-blur, blur)).lead(1, 3, 0).lower == 0


def test_a_width_equal_to_the_tolerance_is_within_it():
    chance = race_probability(1, 2, 1, lambda _: Enclosure(0, 1), tolerance=1)
    assert (chance.lower, chance.upper) == (0, 1)


def test_the_horizon_doubles_twice_before_a_blurred_p_is_blamed():
    asked = []

    def blurred(step):
        asked.append(step)
        return Enclosure(F(1, 4), HALF)

    message = refusal(race_probability, 1, 1, HALF, blurred, start=10, tolerance=F(1, 100))
    assert message == "tolerance is finer than the values of p are known"
    horizon = (1 + 7) * 2  # b runs and one for each binary digit, at 2 steps for each
    assert asked == [10 + i for stretch in (1, 2, 4) for i in range(1, stretch * horizon + 1)]


def test_the_limit_on_updates_counts_each_position_at_each_step(monkeypatch):
    arguments = {"a": 2, "b": 1, "eta": F(2, 3), "p": falling, "k": 2, "tolerance": 1}
    updates = (2 * 1 * 2) * 8  # b + 1 runs of two 1s, at 15/4 steps each, rounded up
    monkeypatch.setattr(race, "MOST_UPDATES", updates)
    assert race_probability(**arguments).width <= 1
    monkeypatch.setattr(race, "MOST_UPDATES", updates - 1)
    assert refusal(race_probability, **arguments) == TOO_SLOW.format(updates - 1)


@pytest.mark.parametrize(
    ("size", "eta", "p"), [(30, F(1, 5), "1/sqrt(i)"), (3, F(1, 1000), "1/i")], ids=["wide", "long"]
)
def test_a_large_race_is_enclosed_and_agrees_with_floats(size, eta, p):
    chance = race_probability(size, size, eta, p, tolerance=HAIR)
    in_floats = impl.race_probability(size, size, float(eta), Probabilities(p), 0, 1)
    assert chance.width <= HAIR
    assert float(chance) == pytest.approx(in_floats, abs=1e-6)


@pytest.mark.parametrize(("a", "b", "k"), [(1, 1, 1), (3, 2, 1), (2, 3, 5)])
def test_the_pass_in_integers_encloses_the_exact_recursion(a, b, k):
    exact = race_probability(a, b, F(2, 3), F(1, 7), k=k).lower
    assert exact in race_probability(a, b, F(2, 3), lambda _: F(1, 7), k=k)


def test_an_exact_answer_that_would_be_too_long_is_refused():
    assert refusal(race_probability, 1, 1, 0.3, 0.1, k=999) == (
        "eta and p are too long for this a, b and k: the exact chance would have about 111,000 "
        "bits, and the limit is 12,000. Give them as short fractions"
    )


def test_no_position_is_updated_that_the_limits_do_not_count(monkeypatch):
    updated, over_step = set(), Race.over_step

    def watched(self, value, a, b, streak, step):
        updated.add((a, b, streak))
        return over_step(self, value, a, b, streak, step)

    monkeypatch.setattr(Race, "over_step", watched)
    race_probability(2, 1, 1, HALF, k=2, tolerance=1)
    assert updated == set(product((1, 2), (1,), (0, 1)))


def test_the_limit_on_positions_is_inclusive(monkeypatch):
    monkeypatch.setattr(race, "MOST_EXACT_STATES", 12)
    assert race_probability(2, 3, HALF, 0, k=2) == 0
    assert refusal(race_probability, 13, 1, HALF, 0) == "a·b·k′ must be at most 12, not 13"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"a": 0}, "a must be at least 1, not 0"),
        ({"b": 0}, "b must be at least 1, not 0"),
        ({"k": 0}, "k must be at least 1, not 0"),
        ({"eta": 2}, "eta must lie in [0, 1], not 2"),
        ({"start": -1}, "start must be at least 0, not -1"),
        ({"tolerance": 0}, "tolerance must be above 0, not 0"),
        ({"a": 30, "k": 99}, "a·b·k′ must be at most 2,500, not 3000"),
        ({"a": 10**5000}, "a·b·k′ must be at most 2,500, not a number of more than 75 digits"),
        ({"eta": 0}, TOO_SLOW.format("1,000,000")),
        ({"eta": 1e-9}, TOO_SLOW.format("1,000,000")),
        ({"eta": 0.1, "k": 2499}, TOO_SLOW.format("1,000,000")),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_bad_input_is_named(wrong, message):
    arguments = {"a": 1, "b": 2, "eta": THIRD, "p": "1/i", **wrong}
    assert refusal(race_probability, **arguments) == message


def test_the_lead_and_the_tie_are_the_quantity_that_the_law_speaks_of(monkeypatch):
    monkeypatch.setattr(race, "race_chance", lambda *arguments: arguments)
    assert Race(THIRD, falling, 5).lead(2, 3, 7, 4) == (LEAD, 2, 3, 4, 7, THIRD, falling, 5)
    assert Race(THIRD, falling, 5).tie(7, 4) == (TIE, 1, 1, 4, 7, THIRD, falling, 5)


def law_allows(value, *arguments):
    """Whether the race's law would hold, if its chance had this value at these arguments alone."""
    chance = race.race_chance
    with patch.object(race, "race_chance", lambda *at: value if at == arguments else chance(*at)):
        return chance.law(*arguments)


def test_the_law_fixes_the_chance_at_every_position():
    steady = Probabilities(F(1, 5))
    for event, a, b, streak in product((LEAD, TIE), (0, 1, 2), (0, 1, 2), (0, 1)):
        at = event, a, b, streak, 3, THIRD, steady, 2
        value = race.race_chance(*at).lower
        assert law_allows(value, *at)
        assert not law_allows(abs(value - HAIR), *at)


def test_the_law_takes_the_next_step_of_a_falling_p():
    at, value = (LEAD, 1, 3, 0, 4, F(1), falling, 1), 1 - (1 - falling(5)) * (1 - falling(6))
    assert law_allows(value, *at)
    assert not law_allows(value + HAIR, *at)


@pytest.mark.parametrize(
    ("eta", "p", "streak", "proper"),
    [
        (0, 0, 0, True),
        (1, 1, 1, True),
        (-HAIR, 0, 0, False),
        (1 + HAIR, 0, 0, False),
        (0, -HAIR, 0, False),
        (0, 1 + HAIR, 0, False),
        (0, 0, -1, False),
        (0, 0, 2, False),
    ],
)
def test_outside_a_proper_race_the_law_only_bounds_the_chance(eta, p, streak, proper, monkeypatch):
    def allows(value):
        monkeypatch.setattr(race, "race_chance", lambda *_: value)
        return race.one_step_recursion(LEAD, 0, 1, streak, 4, eta, {5: p}.get, 2)

    assert [allows(value) for value in (-HAIR, 0, 1, 1 + HAIR)] == [False, not proper, True, False]


@pytest.mark.parametrize(
    ("eta", "p", "message"),
    [
        (2, Probabilities("1/3"), "eta must lie in [0, 1], not 2"),
        (HALF, lambda step: 0 if step == 1 else 2, "p must lie in [0, 1], not 2"),
    ],
)
def test_a_race_without_chances_has_no_value_to_break_the_law(eta, p, message):
    with pytest.raises(Undecided) as raised:
        race.race_chance(LEAD, 1, 1, 0, 0, eta, p, 1)
    assert str(raised.value) == message


def test_the_wait_for_a_run_is_the_papers_and_obeys_its_own_recursion():
    assert expected_wait(THIRD, 3) == (1 / THIRD**3 - 1) / (1 - THIRD)
    for streak in range(3):
        later = THIRD * expected_wait(THIRD, 3, streak + 1) + (1 - THIRD) * expected_wait(THIRD, 3)
        assert expected_wait(THIRD, 3, streak) == 1 + later


def test_the_sharp_constant_obeys_the_recursion_of_the_race():
    def c(a, b):
        return sharp_constant(a, b, THIRD, terms=a + 1)

    assert c(0, 3) == c(3, 1) == 1
    for a, b in product((1, 2, 3), (2, 3, 4)):
        assert c(a, b) == c(a - 1, b) + c(a, b - 1) + THIRD / (1 - THIRD) * c(a - 1, b - 1)


def test_the_sharp_constant_for_four_open_points_is_25():
    assert sharp_constant(2, 4, HALF, terms=3) == 25
