from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.datasets import load_diabetes, load_iris

from learnlaws import InputError
from learnlaws.impl.practical import neighbour_feedback

X, Y = [[0], [1], [3], [7], [15]], [0, 1, 3, 4, 9]


def test_the_statistic_and_p_value_match_enumeration():
    nearest = [1, 0, 1, 2, 3]
    every = [np.abs(np.subtract(y, np.take(y, nearest))).mean() for y in permutations(Y)]
    result = neighbour_feedback(X, Y, k=1, permutations=9999)
    assert result.difference == every[0] == 2
    assert result.by_chance == pytest.approx(np.mean(every))
    assert result.p_value == pytest.approx(np.mean(np.less_equal(every, 2)), abs=0.01)


def test_classes_differ_by_zero_or_one():
    result = neighbour_feedback(X, [1, 1, 5, 5, 99], k=1, task="classification")
    assert (result.difference, result.by_chance) == (2 / 5, 4 / 5)
    assert neighbour_feedback(X, list("aabbc"), k=1) == result


@pytest.mark.parametrize("load", [load_iris, load_diabetes])
def test_real_tables_are_smooth(load):
    table = load(as_frame=True).frame
    result = neighbour_feedback(table, "target")
    assert (result.p_value, result.difference < result.by_chance) == (0.001, True)
    assert result == neighbour_feedback(table.drop(columns="target").to_numpy(), table.target)


def test_a_column_of_text_is_a_feature():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"town": random.choice(list("abc"), 60), "noise": random.random(60)})
    assert neighbour_feedback(table, table.town.astype("category"), permutations=99).p_value == 0.01


def test_copies_of_rows_change_nothing():
    once, thrice = neighbour_feedback(X, Y, k=1), neighbour_feedback(X * 3, Y * 3, k=1)
    assert (thrice.rows, thrice.distinct_rows, thrice.difference) == (15, 5, once.difference)


def test_the_order_of_rows_changes_nothing():
    features, y = [*X, [0], [0], [7]], [*Y, 8, 5, 2]
    assert neighbour_feedback(features, y) == neighbour_feedback(features[::-1], y[::-1])


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_scale_changes_nothing(scale):
    plain, scaled = (
        neighbour_feedback(X, Y),
        neighbour_feedback(np.multiply(X, scale), np.multiply(Y, scale)),
    )
    assert (scaled.p_value, scaled.difference / scale) == pytest.approx(
        (plain.p_value, plain.difference)
    )


def test_one_class_is_no_evidence():
    assert neighbour_feedback(X, ["a"] * 5).p_value == 1


def noise(kind, random):
    """A table whose feedback has nothing to do with its features."""
    X, y = random.normal(size=(40, 2)), random.normal(size=40)
    if kind == "copied rows":
        rows = random.integers(40, size=80)
        return X[rows], y[rows]
    if kind == "coarse features":
        return np.round(random.normal(size=(200, 2))), random.normal(size=200)
    return X, (np.where(y > 0, "a", "b") if kind == "two classes" else y)


KINDS = ["distinct rows", "copied rows", "coarse features", "two classes"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("runs", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_false_alarms_stay_at_five_percent(kind, runs):
    random = np.random.default_rng(1)
    results = (
        neighbour_feedback(*noise(kind, random), permutations=99, seed=seed) for seed in range(runs)
    )
    alarms = sum(result.p_value <= 0.05 for result in results)
    print(f"{kind}: {alarms / runs:.1%}")
    assert binomtest(alarms, runs, 0.05, alternative="greater").pvalue > 0.001


@pytest.mark.parametrize("runs", [30, pytest.param(2000, marks=pytest.mark.slow)])
def test_copies_that_are_not_grouped_raise_false_alarms(runs):
    random, alarms = np.random.default_rng(1), 0
    for seed in range(runs):
        X, y = noise("copied rows", random)
        apart = X + random.normal(scale=1e-9, size=X.shape)
        alarms += neighbour_feedback(apart, y, permutations=99, seed=seed).p_value <= 0.05
    print(f"copies, jittered apart: {alarms / runs:.1%}")
    assert alarms > runs / 2


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([], []), {}, "no rows"),
        ((np.empty((5, 0)), Y), {}, "no columns"),
        ((X, Y[1:]), {}, "4 values for 5 rows"),
        (([[0], [np.nan], [2]], [0, 1, 2]), {}, "row 1 is nan"),
        ((pd.DataFrame({"age": [1, None, 3]}, dtype="Int64"), [0, 1, 2]), {}, "'age'.*row 1"),
        ((X, [0, 1, None, 3, 4]), {}, "y must hold"),
        (([[0], [1, 2], [3]], [0, 1, 2]), {}, "must hold finite numbers"),
        ((X, np.ones((5, 2))), {}, "one column"),
        (([[0]] * 5, Y), {}, "3 distinct rows, not 1"),
        ((X, Y), {"k": 9}, "k is 9"),
        ((X, Y), {"k": 0}, "k must be at least 1"),
        ((X, Y), {"permutations": 10**9}, "at most"),
        ((X, Y), {"task": "ranking"}, "task must be one of"),
        ((X, list("abcde")), {"task": "regression"}, "numbers"),
        ((pd.DataFrame(X), "target"), {}, "names no column"),
        ((pd.DataFrame({"id": map(str, range(200))}), range(200)), {}, "'id'.*categories"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        neighbour_feedback(*arguments, **options)


def test_a_masked_value_is_missing():
    X = np.ma.masked_equal(np.arange(12.0).reshape(6, 2), 5)
    with pytest.raises(InputError, match="row 2 is None"):
        neighbour_feedback(X, range(6))
