from fractions import Fraction as F

import pytest

from learnlaws.spec.active import strategies
from learnlaws.spec.active.problems import Problem
from learnlaws.spec.active.synthesis import Chance, History, among, query_pool, synthesise
from tests.spec.messages import refusal

HALF = F(1, 2)


def slope():
    return Problem([(0, 1, 0, 1)])


def recording(answer, calls):
    return lambda *arguments: calls.append(arguments) or answer


def test_a_random_step_takes_its_draw_and_a_repeated_point_gets_a_fresh_label():
    calls, draws = [], [Chance(1, 1, 0.75), Chance(0, 0, 0.75), Chance(0, 0.25, 0.25)]
    run = synthesise(slope(), draws, recording(0.5, calls))
    assert run == History(points=((1,), (HALF,), (HALF,)), labels=(1, 0, 1), random=(1, 0, 0))
    assert calls == [(((1,),), (1,), (0,)), (((1,), (HALF,)), (1, 0), (F(1, 4),))]


def test_the_candidates_are_the_spare_draw_the_unseen_grid_and_the_labelled_points():
    calls, seen = [], ([(0,), (HALF,)], [1, 0])
    assert among(recording(3, calls), [0, 1])(*seen, (F(1, 4),)) == (HALF,)
    assert among(recording(1, calls), [0, 1], repeats=False)(*seen, (F(1, 4),)) == (1,)
    assert calls == [(*seen, [(F(1, 4),), (1,), (0,), (HALF,)]), (*seen, [(F(1, 4),), (1,)])]


def test_a_pool_keeps_its_order_and_shows_each_label_only_once_it_is_queried():
    calls, pool = [], [(3, 0), (1, 0), (2, 5), (0, 7)]
    run = query_pool(pool, [-1, 2.5, 0, 9], [(1, 1), (0, 0), (1, 1)], recording(1, calls))
    assert run == History(((1, 0), (2, 5), (0, 7)), (2.5, 0, 9), (1, 0, 1))
    assert calls == [(((1, 0),), (2.5,), [(3, 0), (2, 5), (0, 7)])]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"problem": 5}, "problem must be a Problem, such as smooth_noise(), not 5"),
        ({"draws": [(1, 0)]}, "draws[0] must be (random, point, noise), not (1, 0)"),
        ({"draws": [(2, 0, 0)]}, "a draw's Z must be 0 or 1, not 2"),
        ({"draws": [(0, 2, 0)]}, "a drawn point must lie in the unit cube, not at 2"),
        ({"strategy": lambda *_: 2}, "strategy's point must lie in the unit cube, not at 2"),
        ({"strategy": "passive"}, "strategy must be a function, not 'passive'"),
        (
            {"strategy": strategies.passive},
            "strategy chooses among candidates: pass among(strategy) to synthesise",
        ),
        (
            {"strategy": lambda points, labels, candidates, k=1: 0},
            "strategy chooses among candidates: pass among(strategy) to synthesise",
        ),
    ],
)
def test_a_wrong_synthesis_is_refused(wrong, message):
    arguments = {"problem": slope(), "draws": [(0, 0, 0)], "strategy": lambda *_: 0, **wrong}
    assert refusal(synthesise, **arguments) == message


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"pool": 5}, "pool must be a sequence of points, not 5"),
        ({"labels": 5}, "labels must be a sequence, not 5"),
        ({"labels": [0]}, "labels must have the pool's 2 entries, not 1"),
        ({"draws": [1]}, "draws[0] must be (random, pick), not 1"),
        ({"draws": [(1, 2)]}, "draws[0].pick must be at most 1, not 2"),
        ({"strategy": lambda *_: 2}, "strategy's choice must be at most 1, not 2"),
        (
            {"strategy": strategies.adversary},
            "strategy must be a function of three arguments, such as adversary() and not adversary",
        ),
    ],
)
def test_a_wrong_pool_run_is_refused(wrong, message):
    arguments = {"pool": [0, 1], "labels": [0, 1], "draws": [(0, 0)], "strategy": max, **wrong}
    assert refusal(query_pool, **arguments) == message


def test_a_wrong_grid_or_choice_is_refused():
    assert refusal(among, strategies.passive, 5) == "grid must be a sequence of points, not 5"
    assert (
        refusal(among(lambda *_: 1), [], [], (0,)) == "strategy's choice must be at most 0, not 1"
    )
