from functools import partial
from itertools import product

import pytest

from learnlaws.spec.active import Draw, Query, adversary, sample, sampling, strategies
from tests.spec.active.plain import coded, grid
from tests.spec.messages import refusal


def test_a_random_step_counts_the_unlabelled_points_and_any_other_attacks():
    draws = [(1, 2, 0), (0, 3, 1), (1, 2, 1), (0, 0, 0), (0, 0, 1)]
    trace = sample(grid(5), draws)
    assert trace == ((1, 2, 0), (0, 1, 1), (1, 4, 1), (0, 3, 0), (0, 0, 1))
    assert {type(query) for query in trace} == {Query}


def test_a_strategy_sees_the_sorted_pool_and_the_state_as_text():
    seen = []

    def rightmost(pool, state):
        seen.append((pool, state))
        return state.rindex("?")

    trace = sample([1, 0, 0.5], [(0, 0, 0), (1, 0, 1), (0, 0, 1)], rightmost)
    assert [query.rank for query in trace] == [2, 0, 1]
    assert seen == [(grid(3), "???"), (grid(3), "1?0")]


def test_a_trace_replays_from_the_draws_behind_it():
    attack = partial(adversary, k=3)
    for first, second, random in product(range(4), range(3), (0, 1)):
        trace = sample(grid(4), [(1, first, 1), (random, second, 0), (1, 1, 1)], attack)
        assert sample(grid(4), sampling.draws_behind(trace), attack) == trace


def test_draws_that_come_to_a_rank_twice_count_only_the_ranks_before_it():
    assert sampling.draws_behind([(1, 1, 0), (0, 1, 1)]) == [Draw(1, 1, 0), Draw(0, 1, 1)]


def test_the_states_along_a_trace():
    along = sampling.states_along(3, [Query(1, 2, 0), Query(0, 0, 1)])
    assert list(along) == list(map(coded, ["???", "??0", "1?0"]))


def test_the_training_set_is_the_labelled_part():
    assert sampling.training_set(grid(3), coded("1?0")) == ([0, 1], [1, 0])


def test_a_random_step_may_query_any_unlabelled_point():
    def allowed(random, *k):
        return [r for r in range(4) if sampling.may_query(grid(4), coded("1???"), random, r, *k)]

    assert allowed(1) == [1, 2, 3]
    assert allowed(0) == [3]
    assert allowed(0, 3) == [1]


@pytest.mark.parametrize(
    ("draws", "message"),
    [
        (3, "draws must be a sequence, not 3"),
        ([(0, 0, 1)] * 4, "draws must number at most the pool's 3, not 4"),
        ([(1, 0)], "draws[0] must be (random, pick, label), not (1, 0)"),
        ([(2, 0, 0)], "draws[0].random must be 0 or 1, not 2"),
        ([(1, 0, 2)], "draws[0].label must be 0 or 1, not 2"),
        ([(1, -1, 0)], "draws[0].pick must be at least 0, not -1"),
        ([(1, 2, 0), (1, 2, 0)], "draws[1].pick must be at most 1, not 2"),
    ],
)
def test_wrong_draws_are_refused(draws, message):
    assert refusal(sample, grid(3), draws) == message


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("adversary", "strategy must be a function of pool and state, not 'adversary'"),
        (lambda *_: 0, "strategy must choose an unlabelled rank, not 0"),
        (lambda *_: 3, "strategy must choose an unlabelled rank, not 3"),
        (lambda *_: 0.5, "strategy's rank must be a whole number, not 0.5"),
    ],
)
def test_a_wrong_strategy_is_refused(strategy, message):
    assert refusal(sample, grid(3), [(0, 0, 1)] * 2, strategy) == message


def test_a_strategy_over_candidates_is_refused_before_the_run():
    for strategy in (strategies.passive, strategies.adversary):
        assert "a function of pool and state" in refusal(sample, grid(3), [], strategy)
