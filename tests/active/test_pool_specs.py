"""The pool specs beside their implementations and generators: known values, and bad input."""

from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl import active as fast
from learnlaws.spec import active, generators
from learnlaws.spec.active.sampling import draws_behind

POOL = [F(x, 32) for x in (1, 3, 7, 12, 20, 30)]
GRID = [F(x, 8) for x in range(9)]


def harmonic(i):
    return F(1, i)


@pytest.mark.parametrize(
    ("n", "k", "value"),
    [
        (3, 1, F(63367, 163840)),
        (3, 3, F(21, 64)),
        (4, 1, F(18395489, 47185920)),
        (4, 3, F(683313, 2097152)),
    ],
)
def test_expected_risk(n, k, value):
    assert active.expected_risk(POOL, n=n, eta=F(1, 4), p=harmonic, k=k) == value


def test_both_take_an_irrational_schedule():
    risk = active.expected_risk(POOL, 3, 0.25, "1/sqrt(i)")
    assert float(risk) == pytest.approx(fast.expected_risk(POOL, 3, 0.25, "1/sqrt(i)"))


@given(generators.pools(min_size=9, max_size=9), generators.draws(9), st.integers(1, 4))
def test_a_trace_replays_from_the_draws_behind_it(pool, draws, k):
    attack = partial(active.adversary, k=k)
    trace = active.sample(pool, draws, attack)
    assert active.sample(pool, draws_behind(trace), attack) == trace
    assert len({query.rank for query in trace}) == len(draws)


@given(generators.states(min_size=3, max_size=7), generators.pools(min_size=3, max_size=7))
def test_generators_keep_their_bounds(state, pool):
    assert 3 <= len(state) <= 7
    assert 3 <= len(pool) <= 7
    assert list(pool) == sorted({F(float(x)) for x in pool})


def test_generated_states_reach_long_seals():
    assert "?1111?" in find(generators.states(), lambda state: "?1111?" in state)


@pytest.mark.parametrize("module", [active, fast])
@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("open_points", ("0x",), r"state\[1\]"),
        ("open_points", ("0?", 0), "k must be at least 1"),
        ("intervals", (7,), "state must be"),
        ("coverage", ([0.5, 0.5],), "points must be distinct"),
        ("coverage", ([0.5, 1.5],), r"points\[1\] must lie in"),
        ("coverage", ([float("nan")],), r"points\[0\]"),
        ("coverage", ("0.5",), "points must be"),
        ("coverage", (np.float64(0.5),), "points must be"),
        ("coverage", (np.eye(2),), "points"),
        ("k_coverage", ([0.5], 2), "k must be at most"),
        ("risk", ([0.5], [2], 0.25), r"labels\[0\] must be 0 or 1"),
        ("risk", ([0.5], [], 0.25), "labels must number 1"),
        ("risk", ([0.5], [1], -1), "eta must lie in"),
        ("expected_risk", (POOL, 7, 0.25, harmonic), "n must be at most 6"),
        ("expected_risk", (POOL, 2, 0.25, lambda i: -1), "p = .* is negative"),
        ("expected_risk", (np.linspace(0, 1, 500), 400, 0.25, harmonic), "too many to enumerate"),
    ],
)
def test_bad_input_is_named(module, name, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(module, name)(*arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fast.Sampler(GRID).step(1, 9, 0), "pick must be at most 8"),
        (lambda: fast.Sampler([]).step(0, 0, 0), "no unlabelled point"),
        (lambda: fast.Sampler(GRID, strategy=lambda *_: 9).step(0, 0, 0), "unlabelled rank"),
        (lambda: fast.Sampler(GRID, strategy=lambda pool: 0), "function of pool and state"),
        (lambda: generators.states(min_size=3, max_size=2), "max_size must be at least 3"),
    ],
)
def test_bad_runs_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
