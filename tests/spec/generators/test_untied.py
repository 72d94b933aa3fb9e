from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from learnlaws.spec.generators import untied
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.untied import separated, untied_dataset
from tests.spec.generators.dice import after, scripted, seeded

CLASSES = Recipe("classification", ("medium",), 2, 40, range(1, 13), ("indices",))
TARGETS = replace(CLASSES, task="regression", labels=("floats",))


def drawn(count, recipe=CLASSES, **changes):
    return [untied_dataset(dice, replace(recipe, **changes)) for dice in seeded(count)]


def test_a_case_depends_on_its_seed_and_its_turn_alone():
    made = [untied_dataset(Dice.of(seed, turn), CLASSES) for seed, turn in ("11", "11", "12", "21")]
    assert [each == made[0] for each in made] == [True, True, False, False]
    assert [Dice.of(5, turn).in_turn("abc") for turn in range(4)] == list("abca")
    dice = Dice.of(5, 0)
    assert (dice.seed, {dice.below(3) for _ in range(40)}) == (5, {0, 1, 2})


@pytest.mark.parametrize(
    ("size", "least", "queries"),
    [
        ("small", (4, 6, 8), 12),
        ("medium", (20, 24, 30, 40, 80), 12),
        ("large", (260, 520, 1030), 1100),
    ],
)
def test_each_size_has_its_rows_and_no_value_twice_in_a_column(size, least, queries):
    recipe = replace(CLASSES, sizes=(size,), max_features=2, classes=range(2, 3))
    for place, rows in enumerate(least):
        for extra in (0, 3, 4):
            data = untied_dataset(scripted(0, 0, 0, 0, place, extra), recipe)
            assert (len(data.X), len(data.y)) == (rows + extra % 4,) * 2
            assert np.shape(data.queries) == (queries, 2)
            assert all(len(set(column)) == len(data.X) for column in zip(*data.X, strict=True))
            assert np.array_equal(np.round(data.X, 4), data.X)


def test_a_repeated_value_moves_up_by_one_in_its_last_digit():
    X = [[0.1, 0.1], [0.1, 0.2], [0.1, 0.1]]
    assert untied._without_repeats(X) == [[0.1, 0.1], [0.1001, 0.2], [0.1002, 0.1001]]


def test_the_width_and_the_classes_vary_within_the_recipe():
    shapes = [(len(data.X[0]), len(set(data.y))) for data in drawn(60)]
    assert list(map(set, zip(*shapes, strict=True))) == [{1, 2, 3, 4, 6}, {2, 3, 4}]
    narrow = drawn(20, min_features=2, max_features=3, classes=range(3, 4), labels=("strings",))
    assert {(len(data.X[0]), len(set(data.y))) for data in narrow} == {(2, 3), (3, 3)}
    assert {type(label) for data in narrow for label in data.y} == {str}
    assert min(min(Counter(data.y).values()) for data in narrow) == 6


def test_two_and_three_are_the_usual_numbers_of_features_and_of_classes():
    widths = Counter(len(untied_dataset(scripted(0, 0, k), CLASSES).X[0]) for k in range(7))
    classes = Counter(len(set(untied_dataset(scripted(0, 0, 0, k), CLASSES).y)) for k in range(5))
    assert widths[2] == widths[3] > widths[1] == widths[4] == widths[6]
    assert classes[2] == classes[3] > classes[4]


@pytest.mark.parametrize(
    ("change", "rows"), [({"min_rows": 9}, 9), ({"min_features": 8}, 10), ({"classes": (6,)}, 12)]
)
def test_there_are_rows_enough_for_the_features_and_for_two_of_each_class(change, rows):
    assert len(untied_dataset(scripted(), replace(CLASSES, sizes=("small",), **change)).y) == rows


def test_one_table_in_five_is_sorted_by_its_target():
    tables = drawn(200, TARGETS, max_features=1)
    assert sum(data.y == sorted(data.y) for data in tables) == pytest.approx(40, abs=17)
    assert {type(y) for data in tables for y in data.y} == {float}
    assert {type(y) for y in drawn(1, TARGETS, labels=("integers",))[0].y} == {int}


def test_features_differ_in_their_centres_and_spreads():
    (data,) = drawn(1, TARGETS, sizes=("large",), min_rows=1000, min_features=40)
    assert set(np.round(np.mean(data.X, axis=0))) == {-2, 0, 1}
    assert set(np.round(2 * np.std(data.X, axis=0)) / 2) == {0.5, 1, 2}
    assert np.mean(data.queries, axis=0) == pytest.approx(np.mean(data.X, axis=0), abs=0.5)


@pytest.mark.parametrize(("throw", "scale", "level"), [(0, 2, 0), (1, 2, 5), (2, 10, -20)])
def test_targets_are_a_plane_and_a_wave_with_noise(throw, scale, level):
    points = np.random.default_rng(1).normal(size=(4000, 2))
    y = untied._targets(scripted(0, throw, throw), points, whole=False)
    terms = np.c_[np.ones(4000), np.sin(2 * points[:, 0]), points]
    fit, squares, *_ = np.linalg.lstsq(terms, y)
    assert fit[:2] == pytest.approx([level, scale], abs=scale / 20)
    assert np.sqrt(squares / 4000) == pytest.approx(scale / 2, rel=0.05)
    assert min(abs(fit[2:])) > scale / 20
    assert np.array_equal(np.round(y, 4), y)
    assert not np.array_equal(np.round(y, 3), y)


@pytest.mark.parametrize(("throw", "spread"), [(0, 1), (1, 0.5), (2, 2)])
def test_classes_are_clouds_of_unequal_sizes(throw, spread):
    points = np.zeros((300, 200))
    y = after([0, throw], untied._classes)(next(seeded(1)), points, 3, "abc")
    centres = {label: points[y.index(label)] for label in "abc"}
    assert np.array_equal(points, [centres[label] for label in y])
    assert np.std(list(centres.values()), axis=1) == pytest.approx([spread] * 3, rel=0.2)
    assert np.ptp(list(Counter(y).values())) > 40


def test_queries_lie_on_the_rows_between_them_and_beyond_them():
    points = np.array([[0.0], [10.0]])
    queries = untied._queries(np.random.default_rng(0), points, 3000)[:, 0]
    on, between, beyond = queries.reshape(-1, 3).T
    assert (set(on), on[0], on[1]) == ({0, 10}, 0, 10)
    inside = between[abs(between - 5) < 4.99]
    assert (inside.min(), inside.max()) == pytest.approx((1, 9), abs=0.1)
    assert np.std(beyond - 10 * (beyond > 5)) == pytest.approx(1.5, rel=0.1)


@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_separated_clusters_are_tight_and_each_is_asked_about(classes):
    like = Dataset([[0] * 3], list(classes) * (300 // len(classes)), [])
    data = separated(next(seeded(1)), like)
    X, y = np.array(data.X), np.array(data.y)
    assert sorted(Counter(data.y).values()) == [109, 113, 117][: len(classes)]
    assert np.array_equal(np.round(X, 4), X)
    centres = np.array([X[y == label].mean(axis=0) for label in classes])
    assert np.hypot(centres[:, 0], centres[:, 1]) == pytest.approx(3, abs=0.1)
    assert centres.sum(axis=0) == pytest.approx([0] * 3, abs=0.15)
    assert np.std(X - centres[np.searchsorted(list(classes), y)]) == pytest.approx(0.2, rel=0.1)
    assert [classes[place] for place in cdist(X, centres).argmin(axis=1)] == data.y
    assert [data.y[data.X.index(query)] for query in data.queries] == sorted(classes * 3)


def test_a_recipe_gives_its_largest_size_and_can_be_narrowed():
    assert replace(CLASSES, sizes=("medium", "small")).size == "medium"
    wide = replace(CLASSES, min_features=2)
    assert [wide.at_most(features=most).max_features for most in (1, 3, 50)] == [2, 3, 40]
