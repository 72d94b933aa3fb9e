"""Simulations, and their stated error rates."""

import math
from fractions import Fraction

import numpy as np
import pytest

from learnlaws.proofs.kernel import Claim, MonteCarlo, Verdict
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.evidence.monte_carlo import FALSE_ALARM, MOST_TESTS, POWER
from tests.kernel.samples import examined
from tests.spec.messages import message, refusal


def coin(chance):
    return lambda rng, runs: rng.random(runs) < chance


def heads(number):
    return lambda _, runs: np.arange(runs) < number


def simulated(sample, runs=200, *, thorough=False, **test):
    return examined(None, MonteCarlo("the mean", sample, runs=runs, **test), thorough=thorough)


def divergence(x, y):
    return x * math.log(x / y) + (1 - x) * math.log((1 - x) / (1 - y))


def tail(least, runs, chance):
    return sum(
        math.comb(runs, k) * chance**k * (1 - chance) ** (runs - k) for k in range(least, runs + 1)
    )


def first_rejected(bound, level, runs=200):
    """The fewest heads at which Chernoff's bound on the upper tail is down to the level."""
    return next(
        k
        for k in range(round(bound * runs), runs)
        if runs * divergence(k / runs, bound) >= -math.log(level)
    )


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ({"at_most": 0.5}, "supported"),
        ({"at_most": 0.9}, "supported"),
        ({"at_least": 0.1}, "supported"),
        ({"at_least": 0.5, "at_most": 0.5}, "supported"),
        ({"at_most": 0.3}, "open"),
        ({"at_most": 0}, "open"),
        ({"at_least": 0.7}, "open"),
        ({"at_least": 1}, "open"),
        ({"at_least": 0.7, "at_most": 0.8}, "open"),
        ({"at_most": 0.5, "control": ("a bent coin", coin(0.8))}, "supported"),
        ({"at_most": 0.3, "control": ("a bent coin", coin(0.8))}, "open"),
        ({"at_most": 0.5, "control": ("the same coin", coin(0.5))}, "open"),
    ],
)
def test_a_simulation_supports_or_leaves_open(test, verdict):
    assert simulated(coin(0.5), 2000, **test).verdict is Verdict(verdict)


def test_an_event_that_never_happens_has_chance_at_most_zero():
    assert simulated(heads(0), at_most=0).verdict is Verdict.SUPPORTED
    assert simulated(heads(1), at_most=0).verdict is Verdict.OPEN


@pytest.mark.parametrize(("sides", "level"), [({}, 1e-9), ({"at_least": 0.2}, 5e-10)])
def test_the_test_rejects_where_chernoffs_bound_reaches_its_share_of_the_level(sides, level):
    least = first_rejected(0.4, level, runs=4000)
    verdicts = [simulated(heads(k), 4000, at_most=0.4, **sides).verdict for k in (least - 1, least)]
    assert verdicts == [Verdict.SUPPORTED, Verdict.OPEN]


def test_a_lower_bound_mirrors_an_upper_one():
    most = 200 - first_rejected(0.4, 1e-9)
    verdicts = [simulated(heads(k), at_least=0.6).verdict for k in (most + 1, most)]
    assert verdicts == [Verdict.SUPPORTED, Verdict.OPEN]


def test_the_stated_error_rates_hold_for_a_coin():
    least = first_rejected(0.4, FALSE_ALARM)
    effect = simulated(heads(0), at_most=0.4).facts["detectable_effect"]
    assert tail(least, 200, 0.4) <= FALSE_ALARM
    assert tail(least, 200, 0.4 + effect) >= POWER


def test_a_whole_audit_raises_a_false_alarm_at_most_once_in_a_million():
    assert pytest.approx(1e-6) == MOST_TESTS * FALSE_ALARM


def test_the_detectable_effect_is_where_chernoffs_bound_on_a_miss_is_one_in_a_hundred():
    # At a bound of 0 one head rejects, and 200 tails have chance (1 − p)²⁰⁰.
    effect = simulated(heads(0), at_most=0).facts["detectable_effect"]
    assert effect == pytest.approx(1 - 0.01 ** (1 / 200), abs=1e-12)


def test_the_detectable_effect_is_measured_from_the_bound():
    mean = 0.4 + simulated(heads(0), 4000, at_most=0.4).facts["detectable_effect"]
    critical = first_rejected(0.4, FALSE_ALARM, runs=4000) / 4000
    assert 4000 * divergence(critical, mean) == pytest.approx(math.log(100), rel=0.05)


def test_the_most_extreme_sample_fails_any_test_that_is_run():
    assert simulated(heads(1), 1, at_most=FALSE_ALARM * (1 - 1e-14)).verdict is Verdict.OPEN
    assert "could fail" in message(Unsound, simulated, heads(1), 1, at_most=FALSE_ALARM)


def test_the_values_may_lie_in_any_range():
    least = first_rejected(0.4, 1e-9)
    for k in (least - 1, least):
        plain = simulated(heads(k), at_most=0.4)
        moved = simulated(lambda *at, k=k: 2 + 5 * heads(k)(*at), at_most=4, values_in=(2, 7))
        assert moved.verdict is plain.verdict
        effect = plain.facts["detectable_effect"]
        assert moved.facts["detectable_effect"] == pytest.approx(5 * effect)


@pytest.mark.parametrize(
    ("number", "fate"),
    [(2000, "1 and was rejected, as it must be"), (800, "0.4 and was NOT rejected")],
)
def test_the_report_gives_the_figures(number, fate):
    control = "a rival", heads(number)
    outcome = simulated(heads(700), 2000, at_least=Fraction(1, 3), at_most=0.5, control=control)
    effect = outcome.facts["detectable_effect"]
    assert outcome.method == "monte-carlo"
    assert outcome.facts == {
        "quantity": "the mean",
        "mean": 0.35,
        "runs": 2000,
        "false_alarm_rate": 1e-9,
        "detectable_effect": effect,
        "power": 0.99,
        "control": "a rival",
        "control_mean": number / 2000,
    }
    assert outcome.summary == (
        "the mean should be at least 0.3333 and at most 0.5, and was 0.35 over 2,000 runs "
        f"(false alarms 1e-09; would detect a miss of {effect:.2g}); "
        f"the control, a rival, gave {fate}"
    )


def test_a_thorough_simulation_has_four_times_the_runs():
    assert simulated(coin(0.5), at_most=0.5, thorough=True).facts["runs"] == 800


def test_the_draws_depend_on_the_claims_id_and_the_quantity_alone():
    def mean(id, quantity):
        test = MonteCarlo(quantity, lambda rng, runs: rng.random(runs), runs=50, at_most=0.5)
        return test.examine(Claim(id, "A claim."), False).facts["mean"]

    assert mean("a", "x") == mean("a", "x") not in (mean("b", "x"), mean("a", "y"))


def test_a_test_that_no_sample_could_fail_is_an_error():
    # All heads have chance 2⁻ⁿ, which is below 1e-9 from n = 30.
    assert simulated(heads(30), 30, at_most=0.5).verdict is Verdict.OPEN
    for test in ({"runs": 29, "at_most": 0.5}, {"at_most": 1}, {"at_most": 1.5}, {"at_most": -1}):
        assert message(Unsound, simulated, heads(0), **test) == (
            "no sample of this size could fail the test"
        )
    assert message(Unsound, simulated, heads(0)) == "a simulation must test at_least or at_most"


@pytest.mark.parametrize(
    "values", [[math.nan] * 200, [-1] * 200, [0] * 199 + [1.5], [0], [None] * 200]
)
def test_a_sampler_must_give_one_value_in_range_for_each_run(values):
    assert message(Unsound, simulated, lambda *_: values, at_most=0.5) == (
        "the sampler must give 200 values in [0, 1]"
    )


def test_a_malformed_simulation_is_refused_by_name():
    assert MonteCarlo("the mean", heads(0), runs=1).runs == 1
    for test, text in [
        ({"runs": 0}, "runs must be at least 1, not 0"),
        ({"values_in": (0, math.inf)}, "values_in must be finite, not inf"),
        ({"values_in": (1, 1)}, "values_in must be a pair (low, high) with low below high"),
        ({"at_least": 0.6, "at_most": 0.5}, "at_least must not be above at_most"),
    ]:
        assert refusal(simulated, heads(0), **test) == text
