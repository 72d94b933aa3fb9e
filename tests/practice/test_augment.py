import pickle
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare
from sklearn.base import BaseEstimator, clone

from learnlaws import InputError, augment
from learnlaws.practice import ScheduleWarning
from learnlaws.practice.augmentation.steps import Rates
from learnlaws.practice.augmentation.wrapping import augmented
from tests.practice import zoo
from tests.practice.helpers import leftmost, line, unlabelled


def label(strategy, X, y, batches, size=1):
    picked = []
    for _ in range(batches):
        picked += (batch := strategy(X, y, batch_size=size)).tolist()
        y[batch] = 0
    return picked


def test_a_batch_is_the_same_steps_taken_one_at_a_time():
    # In a pool this small, random steps often take what the base strategy meant to.
    for seed in range(30):
        singly, at_once = augment(leftmost, seed=seed), augment(leftmost, seed=seed)
        assert label(singly, *line(12), 12) == label(at_once, *line(12), 2, size=6)
        assert singly.picks == at_once.picks


def test_the_record_tells_random_picks_from_the_base_strategys():
    safe, (X, y) = augment(leftmost, seed=1), line(500, labelled=4)
    for step in range(5, 60):
        expected, (index,) = leftmost(X, y)[0], safe(X, y)
        assert safe.picks[-1] == (step, index, index != expected)
        y[index] = 1
    assert 0 < len(safe.random_steps) < len(safe.picks) == 55
    safe(*line(500, labelled=4))
    assert [pick.step for pick in safe.picks] == [5]


def test_coins_fall_at_the_rate_and_independently():
    X, y = line(30, labelled=3)
    coins = []
    for seed in range(1500):
        safe = augmented(leftmost, "1/sqrt(i)", seed)
        safe(X, y, batch_size=2)
        coins.append(safe.random_steps)
    for steps, chance in [({4}, 1 / 2), ({5}, 5**-0.5), ({4, 5}, 5**-0.5 / 2)]:
        assert binomtest(sum(steps <= set(run) for run in coins), 1500, chance).pvalue > 1e-4


def test_rates_worked_out_ahead_are_the_schedules():
    rates = Rates("1 - i/600")
    for steps in (range(1, 2), range(250, 258), range(250, 259), range(3, 5), range(590, 601)):
        assert rates.at(steps) == pytest.approx([1 - step / 600 for step in steps])
    with pytest.raises(InputError, match="negative at step 601"):
        rates.at(range(600, 602))


def test_a_random_pick_is_uniform_over_the_unlabelled_candidates():
    X, y = line(20, labelled=2)
    picks = Counter(augmented(leftmost, 1, seed)(X, y, [9, 3, 19, 5])[0] for seed in range(600))
    assert set(picks) == {3, 5, 9}
    assert chisquare(list(picks.values())).pvalue > 1e-4


def test_the_base_strategy_is_spared_the_random_steps():
    calls = []

    def counting(X, y, batch_size=1):
        calls.append(batch_size)
        return leftmost(X, y, None, batch_size)

    safe = augment(counting, seed=0)
    label(safe, *line(100), 30)
    assert len(calls) == 1 + 30 - len(safe.random_steps)  # one call learns the form of a reply


@pytest.mark.parametrize("copy", [clone, deepcopy, lambda safe: pickle.loads(pickle.dumps(safe))])
def test_a_copy_in_mid_run_goes_on_as_the_original_does(copy):
    safe, (X, y) = augment(leftmost), line(200)
    label(safe, X, y, 10)
    twin = copy(safe)
    assert twin.picks == (() if copy is clone else safe.picks)
    assert label(twin, X, y.copy(), 40) == label(safe, X, y, 40)


def test_without_a_seed_runs_differ_but_the_name_does_not():
    first, second = augment(leftmost), augment(leftmost)
    assert first.seed != second.seed
    assert repr(first) == repr(second) == "augment(leftmost, p='1/sqrt(i)')"


@pytest.mark.parametrize("p", [0, 1])
def test_a_reply_keeps_its_form(p):
    X, y = line(9, labelled=2)
    assert type(augmented(zoo.first_unlabelled, p, 0)(X, y)) is int
    assert type(augmented(zoo.by_global_seed, p, 0)(X, y, 2)) is tuple
    assert type(augmented(zoo.Leftmost(), p, 0).query(X, y)) is list
    assert type(augmented(zoo.last_of_the_pool, p, 0)(object(), X)) is np.ndarray
    batch, utilities = augmented(zoo.with_utilities, p, 0)(X, y, 3, True)
    assert utilities.shape == (3, 9)
    assert [len(unlabelled(row)) for row in utilities] == [2, 3, 4]
    assert np.array_equal(np.nanmax(utilities, axis=1), utilities[range(3), batch])


def test_none_marks_a_missing_label_too():
    safe = augmented(lambda X, y: y.index(None), 1, 0)
    assert safe([[0], [1], [2]], ["a", None, "b"]) == 1
    assert safe.picks == ((3, 1, True),)


def test_a_modal_step_comes_from_the_learner_or_the_caller_or_the_record():
    safe, X = augment(zoo.last_of_the_pool, seed=0), line(50)[0]
    taught = SimpleNamespace(X_training=X[:7])
    calls = [
        (taught, {}, 8),
        (SimpleNamespace(learner_list=[taught], X_training=None), {}, 8),
        (SimpleNamespace(X_training=None), {}, 1),
        (object(), {"n_labelled": 20}, 21),
        (object(), {}, 22),
    ]
    for learner, keywords, step in calls:
        safe(learner, X, **keywords)
        assert safe.picks[-1].step == step


def test_it_warns_when_the_step_stands_still():
    safe, X = augment(zoo.last_of_the_pool), line(9)[0]
    safe(SimpleNamespace(X_training=X), X)
    with pytest.warns(RuntimeWarning, match="stands still"):
        safe(SimpleNamespace(X_training=X), X[1:])


def test_a_base_strategy_that_repeats_itself_is_topped_up_with_a_warning():
    safe = augmented(lambda X, y, batch_size: [0] * batch_size, 0, 0)
    with pytest.warns(RuntimeWarning, match="too few distinct"):
        assert sorted(safe(*line(3), 3)) == [0, 1, 2]
    assert safe.random_steps == (2, 3)


def test_a_batch_is_cut_to_the_pool():
    with pytest.warns(UserWarning, match="cut to the 3"):
        assert sorted(augment(leftmost)(*line(5, labelled=2), batch_size=4)) == [0, 1, 2]


@pytest.mark.parametrize(
    ("p", "message"),
    [(0.1, "is outside.*fall"), ("1/i^2", "is outside.*diverge"), (lambda i: 1 / i, "may be")],
)
def test_it_warns_of_a_schedule_outside_the_theorems(p, message):
    with pytest.warns(ScheduleWarning, match=message):
        augment(leftmost, p)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("p", ["1/i", "1/sqrt(i)", "5/i", "1/log(i+1)"])
def test_it_is_quiet_about_a_schedule_inside_them(p):
    assert augment(leftmost, p).p == p


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: augment("uncertainty"), "strategy must be"),
        (lambda: augment(zoo.Leftmost), "not the class"),
        (lambda: augment(leftmost, "-1/i"), "negative"),
        (lambda: augment(leftmost, seed=1.5), "seed"),
        (lambda: augment(leftmost)(*line(4), batch_size=0), "batch_size"),
        (lambda: augment(leftmost)(*line(4, labelled=4)), "no candidate"),
        (lambda: augment(zoo.ignores_candidates)(*line(4), [7]), "candidates"),
        (lambda: augment(zoo.first_unlabelled)(line(5)[0], line(4)[1]), "each row"),
    ],
)
def test_a_wrong_call_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_everything_works_without_the_peer_libraries():
    program = """
import sys
sys.modules.update(skactiveml=None, modAL=None)
from sklearn.neighbors import KNeighborsClassifier
from learnlaws import advise, augment, check, stress
from learnlaws.oracle.strategies.contracts import PoolQuery

def like_modal(classifier, X, n_instances=1):
    return list(range(n_instances))

assert check(augment(like_modal), PoolQuery(), effort=0.1).ok
assert not stress(like_modal, KNeighborsClassifier(1), budget=8, runs=1).failures
assert advise("knn", k=1).outcome == "counterexample"
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_strategy_that_sets_its_own_batch_size_keeps_it():
    def tenth(X, y, most=9):
        return unlabelled(y)[: min(most, len(unlabelled(y)) // 10)]

    def some(learner, X, count=1):
        return np.arange(count), np.ones(count)

    safe, modal = augment(tenth, seed=0), augment(some, seed=0)
    assert [len(safe(*line(size))) for size in (30, 50, 10, 5)] == [3, 5, 1, 0]
    assert len(safe(*line(90), most=2)) == 2
    assert [len(modal(object(), line(9)[0], count=count)[0]) for count in (1, 4, 2)] == [1, 4, 2]


@pytest.mark.parametrize("p", [0, 0.5, 1])
@pytest.mark.parametrize("picked", [0, np.arange(4)])
def test_points_that_come_with_a_batch_are_those_of_its_picks(p, picked):
    X = np.random.default_rng(0).random((30, 2))
    indices, points = augmented(lambda learner, X: (picked, X[picked]), p, 0)(object(), X)
    assert np.shape(indices) == np.shape(picked)
    assert np.array_equal(points, X[indices])


class Tunable(BaseEstimator):
    def __init__(self, skip=0, random_state=None):
        self.skip, self.random_state = skip, random_state

    def query(self, X, y):
        return unlabelled(y)[self.skip]

    def advance(self):
        self.skip += 1


def test_the_loop_still_reads_and_sets_the_strategys_own_attributes():
    safe, (X, y) = augmented(Tunable(), 0, 0), line(9)
    safe.advance()
    assert safe.query(X, y) == safe.skip == 1
    safe.skip = 4
    assert safe.query(X, y) == 4
    assert clone(safe.set_params(skip=6)).query(X, y) == 6
    assert not hasattr(safe, "retreat")


@pytest.mark.parametrize("generator", [np.random.RandomState, np.random.default_rng])
def test_a_generator_that_the_loop_also_draws_from_gives_one_seed(generator):
    shared = generator(0)
    safe = augment(Tunable(random_state=shared))
    assert shared.random() == generator(0).random()
    assert safe.seed == clone(safe).seed == augment(Tunable(random_state=generator(0))).seed


@pytest.mark.parametrize("candidates", [[7.0, 8.0], [-1, -2]])
def test_candidates_may_be_whole_floats_or_count_from_the_end(candidates):
    assert sorted(augmented(zoo.ignores_candidates, 1, 0)(*line(9), candidates, 2)) == [7, 8]
