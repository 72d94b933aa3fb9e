"""The pool specs on cases small enough to work out on paper, and on bad input."""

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
    ("state", "k", "ranks"),
    [
        ("?0??1", 1, (0, 2)),
        ([None, 0, None, None, 1], 1, (0, 2)),
        ("", 1, ()),
        ("?11?", 3, ()),
        ("?110?", 3, (4,)),
        ("1?", 2, (1,)),  # an entry off the pool is not a 1
        ("?11?", 10**30, (0, 3)),
    ],
)
def test_open_points(state, k, ranks):
    assert active.open_points(state, k) == ranks


def test_the_ends_of_the_pool_are_never_interior():
    assert active.interior_points("0101") == (1, 2)


def test_coverage_follows_the_order_given():
    assert active.coverage([F(1, 2), F(1, 4)]) == (F(5, 8), F(3, 8))
    assert active.coverage([]) == ()


def test_a_tied_vote_predicts_zero():
    assert active.risk([F(1, 4), F(1, 2)], [0, 1], F(1, 5), k=2) == F(1, 5)


@pytest.mark.parametrize(
    ("state", "k", "rank"),
    [
        ("?????????", 1, 0),
        ("????1????", 1, 0),
        ("1???1???1", 1, 2),
        ("1???1??0?", 1, 6),
        ("1???1??0?", 3, 1),
    ],
)
def test_the_adversary_takes_the_leftmost_open_or_furthest_point(state, k, rank):
    assert active.adversary(GRID, state, k) == rank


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


def test_an_irrational_schedule_gives_a_tight_enclosure():
    risk = active.expected_risk(POOL, 3, 0.25, "1/sqrt(i)")
    assert 0 < risk.width < 1e-30
    assert float(risk) == pytest.approx(fast.expected_risk(POOL, 3, 0.25, "1/sqrt(i)"))


def test_a_strategy_blind_to_labels_has_the_passive_risk():
    eta = F(1, 4)
    risk = active.expected_risk(POOL, 4, eta, harmonic, strategy=lambda _, state: state.rindex("?"))
    assert risk == 2 * eta * (1 - eta)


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
        (lambda: active.adversary(GRID, "??"), "state must have the pool's 9"),
        (lambda: active.adversary([0.5], "1"), "no unlabelled point"),
        (lambda: active.sample([0.5], [(0, 0, 1)] * 2), "draws must number"),
        (lambda: active.sample(GRID, [(1, 9, 1)]), r"draws\[0\].pick"),
        (lambda: active.sample(GRID, [(1, 0)]), r"draws\[0\] must be"),
        (lambda: active.sample(GRID, [(0, 0, 1)] * 2, lambda *_: 0), "unlabelled rank, not 0"),
        (lambda: active.sample(GRID, [], "adversary"), "strategy must be a function"),
        (lambda: fast.Sampler(GRID).step(1, 9, 0), "pick must be at most 8"),
        (lambda: fast.Sampler([]).step(0, 0, 0), "no unlabelled point"),
        (lambda: fast.Sampler(GRID, strategy=lambda *_: 9).step(0, 0, 0), "unlabelled rank"),
        (lambda: generators.states(min_size=3, max_size=2), "max_size must be at least 3"),
    ],
)
def test_bad_runs_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
