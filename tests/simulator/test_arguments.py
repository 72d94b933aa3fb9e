import math
import re

import numpy as np
import pytest

from learnlaws import InputError
from learnlaws.impl import simulate
from learnlaws.impl.simulator import run as run_module
from learnlaws.impl.simulator import simulate_many


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 11, "m": 10}, "n must be at most the pool's size, 10, not 11"),
        ({"n": 0}, "n must be at least 1"),
        ({"n": 2.5}, "n must be a whole number"),
        ({"n": True}, "n must be a whole number"),
        ({"n": "1e8"}, "n must be at most 10,000,000"),
        ({"n": "9**9**9"}, "n: cannot read '9**9**9'"),
        ({"m": 10**16}, "m must be at most 1,000,000,000,000,000"),
        ({"m": math.inf}, "m must be finite"),
        ({"k": 4}, "k must be at most n = 3, not 4"),
        ({"k": 0}, "k must be at least 1"),
        ({"k": 1.5}, "k must be a whole number"),
        ({"eta": 1.5}, "eta must lie in [0, 1], not 1.5"),
        ({"eta": "-0.1"}, "eta must lie in [0, 1], not -0.1"),
        ({"eta": math.nan}, "eta must be finite"),
        ({"eta": "NaN"}, "eta must be finite"),
        ({"p": -0.1}, "p = -0.1 is negative"),
        ({"p": math.nan}, "p must be finite"),
        ({"p": "1 - i/2"}, "p = 1 - i/2 is negative at step 3"),
        ({"p": "sqrt(2 - i)"}, "is not a number at step 3"),
        ({"p": lambda i: 2 - i}, "is negative at step 3"),
        ({"p": lambda i: math.nan}, "not a number"),
        ({"p": None}, "p must be a number, a function or text"),
        ({"seed": -1}, "seed must be at least 0"),
        ({"seed": None}, "seed must be a number"),
        ({"pool": [0.1, 0.3, 0.2]}, "pool must be sorted, but pool[2] = 0.2"),
        ({"pool": [0.1, 0.1, 0.2]}, "pool must be distinct"),
        ({"pool": [0.1, math.nan, 0.3]}, "pool[1] must lie in [0, 1], not nan"),
        ({"pool": [0.1, 0.2, 3]}, "pool[2] must lie in [0, 1]"),
        ({"pool": np.zeros((3, 2))}, "pool must be a flat sequence"),
        ({"pool": ["0.1", "0.2", "0.3"]}, "pool must be a flat sequence"),
        ({"pool": 100}, "pool must be a flat sequence"),
        ({"pool": []}, "the pool's size, 0"),
        ({"pool": [0.1, 0.2, 0.3], "m": 3}, "give m or pool, not both"),
    ],
)
def test_bad_input_is_refused_in_one_line_before_any_work(arguments, message, monkeypatch):
    monkeypatch.delattr(run_module, "trace")
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        simulate(**{"n": 3, **arguments})
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "arguments",
    [{"runs": 0}, {"runs": "1e7"}, {"jobs": 0}, {"jobs": -2}, {"checkpoints": [2]},
     {"checkpoints": [11]}, {"checkpoints": 5}],
)  # fmt: skip
def test_a_bad_study_is_refused(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        simulate_many(10, k=3, **{"runs": 2, **arguments})


@pytest.mark.parametrize("step", [2, 11, 3.5])
def test_there_is_no_risk_outside_the_run(step):
    with pytest.raises(InputError, match="step"):
        simulate(10, k=3).risk_at(step)


@pytest.mark.parametrize("steps", [5, "25"])
def test_one_step_is_no_sequence_of_steps(steps):
    with pytest.raises(InputError, match="steps must be a sequence"):
        simulate(30).risks(steps)


def test_a_k_too_large_for_a_float_is_refused():
    with pytest.raises(InputError, match="k must be at most n"):
        simulate(1000, k="exp(n)")


def test_every_way_to_give_the_same_setting_gives_the_same_run():
    expected = simulate(200, 10**6, eta=0.25, p="1/i").ranks
    for n, m, eta, p in [
        ("2e2", "10**6", "1/4", "I^-1"),
        (200.0, "1_000_000", np.float32(0.25), lambda i: 1 / i),
        (np.int16(200), 1e6, "0.25", "min(1, 1/n)"),
    ]:
        np.testing.assert_array_equal(simulate(n, m, eta=eta, p=p).ranks, expected)


def test_a_probability_above_one_is_clipped():
    assert simulate(50, p=7).random.all()
    assert simulate(50, p="10/i").random[:10].all()


def test_a_pool_may_be_any_sequence_and_is_left_as_it_was():
    strided = np.linspace(0, 1, 41)[::2]
    expected = simulate(9, pool=strided.tolist()).points
    for pool in (strided, iter(strided), tuple(strided)):
        np.testing.assert_array_equal(simulate(9, pool=pool).points, expected)
    assert strided.flags.writeable
