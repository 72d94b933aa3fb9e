"""The forms of a dataset, the options of `datasets`, and the cases that it promises."""

import math
from dataclasses import replace
from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest

from learnlaws.spec.generators import Dataset, dataset, datasets
from learnlaws.spec.generators.dataset import available_containers, power_of_two_in
from learnlaws.support.isolation import examples, search
from tests.spec.generators.dice import after, chances, outcomes, scripted, seeded
from tests.spec.messages import refusal

SMALL = Dataset([[1, 2], [3, 4]], ["a", "b"], [[5, 6]], [1, 2])


def recipe(*task, **options):
    """What `datasets` hands to its strategy, to be followed here on plain dice."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "_datasets", lambda recipe, drawn: recipe)
        return datasets(*task, **options)


def some(count, *task, **options):
    wanted = recipe(*task, **{"sizes": "small", "max_features": 3} | options)
    return [dataset.grid_dataset(dice, wanted) for dice in seeded(count)]


def cells(*tables):
    return [x for table in tables for row in table for x in row]


def test_arrays_have_the_dtype_and_the_order_asked_for():
    for container, order in [("array", "C_CONTIGUOUS"), ("fortran", "F_CONTIGUOUS")]:
        X, y, queries, weights = replace(SMALL, container=container, dtype="float32").arguments()
        assert (X.dtype, X.flags[order], weights.dtype) == ("float32", True, "float64")
        values = [part.tolist() for part in (X, y, queries, weights)]
        assert values == [SMALL.X, SMALL.y, SMALL.queries, SMALL.weights]
    assert replace(SMALL, weights=None).arguments()[3] is None


def test_labels_are_bytes_only_beside_bytes_and_only_if_they_all_fit():
    def is_bytes(values, dtype="uint8"):
        return replace(SMALL, dtype=dtype).column(values).dtype == "uint8"

    assert is_bytes([0, 255])
    assert not any(map(is_bytes, ([0, 256], [-1, 0], [0, 1.0], ["a"], [True])))
    assert not is_bytes([0, 255], "int64")


def test_a_frame_takes_the_names_given_and_is_stored_by_columns():
    X = replace(SMALL, container="frame", names=["b", "a"]).table(SMALL.X)
    assert (list(X.columns), X.to_numpy().flags["F_CONTIGUOUS"]) == (["b", "a"], True)


def test_lists_are_fresh_copies():
    X, y, _, _ = given = replace(SMALL, container="list").arguments()
    assert list(map(type, given)) == [list] * 4
    assert (X, y) == (SMALL.X, SMALL.y)
    assert y is not SMALL.y


def test_a_frames_index_runs_backwards():
    X, y, _, _ = replace(SMALL, container="frame").arguments()
    assert (type(X), type(y)) == (pd.DataFrame, pd.Series)
    assert X.to_dict() == {"x0": {1: 1, 0: 3}, "x1": {1: 2, 0: 4}}
    assert y.to_dict() == {1: "a", 0: "b"}
    assert list(replace(SMALL, container="frame").table([[1, 2]]).columns) == ["x0", "x1"]


def test_queries_between_whole_numbers_are_floats():
    X, _, queries, _ = replace(SMALL, queries=[[1, 0.5]], dtype="int64").arguments()
    assert (X.dtype, queries.dtype) == ("int64", "float64")
    assert replace(SMALL, dtype="float32").table([[0.5]]).dtype == "float32"


def test_frames_are_offered_only_with_pandas(monkeypatch):
    assert available_containers() == ("array", "list", "frame", "fortran")
    monkeypatch.setattr(dataset, "find_spec", lambda name: name != "pandas")
    assert available_containers() == ("array", "list", "fortran")


def test_the_power_of_two_in_a_number():
    assert [power_of_two_in(x) for x in (0.1, 1, 3.9, 4)] == [1 / 16, 1, 2, 4]


def test_the_defaults():
    found = recipe()
    assert (found.task, found.min_rows, found.max_features) == ("classification", 2, 40)
    assert (found.classes, found.weights, found.reach) == (range(1, 13), ("none",), 1)
    assert (found.missing, found.categorical) == (False, False)
    assert found.labels == ("indices", "integers", "negative", "floats", "strings")
    assert recipe("regression").labels == ("floats", "integers")
    assert (found.containers, found.dtypes) == (available_containers(), dataset.DTYPES)
    assert [found.sizes.count(size) for size in ("small", "medium", "large")] == [12, 7, 1]


def test_options_at_their_limits_are_taken():
    assert recipe(min_rows=1, max_features=1, reach=2**-40).min_rows == 1
    assert recipe(min_rows=1000, reach=2**40).min_rows == 1000
    assert recipe(min_classes=12, max_classes=99).classes == range(12, 13)
    assert recipe(min_classes=5).min_rows == 5


def test_wrong_options_are_refused():
    between = "must lie between 2^-40 and 2^40"
    for name, value, cause in [
        ("task", "x", "must be one of classification, regression, not 'x'"),
        ("sizes", [], "must list some of small, medium, large, not []"),
        ("dtypes", 5, "must list some of float64, float32, int64, not 5"),
        ("weights", ["x"], "must be one of none, whole, zeros, not 'x'"),
        ("containers", "x", "must be one of array, list, frame, fortran, not 'x'"),
        ("labels", "x", "must be one of indices, integers, negative, floats, strings, not 'x'"),
        ("reach", 0, "must be above 0, not 0"),
        ("reach", 2**40 + 1, f"{between}, not {2**40 + 1}"),
        ("reach", F(1, 2**40 + 1), f"{between}, not 1/{2**40 + 1}"),
        ("min_rows", 0, "must be at least 1, not 0"),
        ("min_rows", 1001, "must be at most 1,000, not 1001"),
        ("max_features", 0, "must be at least 1, not 0"),
        ("min_classes", 0, "must be at least 1, not 0"),
        ("min_classes", 13, "must be at most 12, not 13"),
        ("max_classes", 0, "must be at least 1, not 0"),
        ("missing", "no", "must be True or False, not 'no'"),
        ("categorical", "no", "must be True or False, not 'no'"),
        ("shrinkable", "no", "must be True or False, not 'no'"),
    ]:
        assert refusal(datasets, **{name: value}) == f"{name} {cause}"


def test_hypothesis_can_shrink_a_dataset_unless_it_is_told_not_to():
    def smallest(**options):
        strategy = datasets(sizes="small", max_features=1, **options)
        return search(strategy, lambda data: True, seed=1, cases=1, shrinks=5).case

    assert smallest().X == [[0], [0]] != smallest(shrinkable=False).X


def test_hypothesis_makes_the_first_choices_and_then_one_seed():
    asked = []

    def draw(strategy):
        asked.append(set(examples(strategy, seed=0, cases=4)))
        return min(asked[-1])

    dice = dataset._dice(draw, 2)
    assert all(dice.below(3) in range(3) for _ in range(9))
    assert asked[:2] == [{0, 1, 2}] * 2
    assert [{len(seed) for seed in seeds} for seeds in asked[2:]] == [{8}]


def shapes(throws, **options):
    return outcomes(after(throws, dataset._shape), recipe(**options))


def test_small_and_medium_shapes():
    features = {1, 2, 3, 4, 5, 8, 17, 40}
    assert shapes((), sizes="small", max_features=99) == set(
        product(range(2, 11), features, range(1, 7))
    )
    rows = {*range(12, 47), *range(52, 72)}
    assert shapes((0, 12), sizes="medium", max_features=9) == set(product(rows, [9], [8]))


def test_datasets_are_mostly_narrow_and_no_width_above_three_is_favoured():
    def width(dice):
        return dataset._shape(scripted(0, dice.below(13)), recipe(sizes="small"))[1]

    law = chances(width)
    assert law[1] == law[2] > law[3] > law[4]
    assert len({chance for features, chance in law.items() if features > 3}) == 1


def test_two_classes_are_commonest_and_then_three():
    wanted, points = recipe(), [[row] for row in range(13)]
    law = chances(lambda dice: len(set(dataset._labels(scripted(dice.below(11)), wanted, points))))
    assert law[2] > law[3] > law[1] == law[4] == law[5] == law[12]


def test_large_shapes_pass_the_usual_block_sizes_with_fewer_features():
    def near(*starts):
        return {start + extra for start in starts for extra in range(90)}

    large = recipe(sizes="large", min_rows=90)
    by_rows = {after((0, 12, a, b), dataset._shape) for a in range(6) for b in range(90)}
    found = {make(scripted(), large)[:2] for make in by_rows}
    assert found == {(rows, 17 if rows <= 400 else 5) for rows in near(220, 350, 610, 1120)}
    assert {asked for *_, asked in shapes((0, 0, 0, 0), sizes="large")} == near(130, 260, 520)
    assert {rows for rows, *_ in shapes((0, 0, 5, 0), sizes="large", min_rows=1000)} == {2000}


def grids(dtype="float64", rows=5, features=1, reach=1):
    return chances(dataset._grid, recipe(reach=reach), dtype, rows, features)


def test_a_grid_divides_the_reach_and_is_narrower_in_many_dimensions():
    for features, widths in [(3, (0.5, 1, 2, 4, 8)), (4, (0.25, 0.5, 1, 2))]:
        expected = {(4 / steps, math.ceil(w * steps)) for steps in (1, 2, 4, 8) for w in widths}
        assert set(grids("float32", features=features, reach=4)) == expected
    assert max(spread for _, spread in grids()) == 256


def test_a_fine_grid_is_for_doubles_in_few_dimensions_and_most_often_for_many_rows():
    def fine(**case):
        return sum(chance for (step, _), chance in grids(**case).items() if step == 1 / 64)

    assert (fine(rows=100, features=4), fine(rows=101)) == (F(1, 6), F(1, 2))
    assert fine(features=5) == fine(dtype="float32") == 0


def test_a_grid_holds_the_reach_if_sixty_fourths_can():
    def steps(reach):
        return {step for step, _ in grids("float32", reach=reach)}

    assert steps(3) == {1, 1 / 2, 1 / 4}
    assert steps(F(3, 1024)) == {2**-10, 2**-11, 2**-12}
    assert steps(F(65, 32)) == {1 / 32}
    assert steps(F(129, 128)) == {1, 1 / 2, 1 / 4, 1 / 8}


def test_a_grid_of_whole_numbers_covers_the_same_ground():
    assert set(grids("int64", features=4)) == {(1, 1), (1, 2)}
    assert set(grids("int64", features=4, reach=8)) == {
        (8 // steps, math.ceil(w * steps)) for steps in (1, 2, 4, 8) for w in (0.25, 0.5, 1, 2)
    }


def test_the_number_of_classes_keeps_to_the_limits_and_the_rows():
    def counts(rows, **options):
        wanted, points = recipe(**options), [[row] for row in range(rows)]
        return {len(set(dataset._labels(dice, wanted, points))) for dice in seeded(60)}

    assert counts(13) == {1, 2, 3, 4, 5, 12}
    assert counts(13, min_classes=2, max_classes=4) == {2, 3, 4}
    assert counts(2) == {1, 2}


def test_each_kind_of_label_is_what_it_is_called():
    def labels(kind, *task):
        return [y for data in some(12, *task, labels=kind) for y in data.y]

    for kind, of_type in [("indices", int), ("integers", int), ("floats", float), ("strings", str)]:
        assert set(map(type, labels(kind))) == {of_type}
    assert min(labels("negative")) < min(labels("indices")) == 0 < min(labels("integers"))
    assert set(map(type, labels("integers", "regression"))) == {int}
    assert {y % 1 for y in labels("floats", "regression")} == {0, 0.25, 0.5, 0.75}


def test_targets_scatter_about_a_level_and_may_rise_in_steps():
    def targets(throws, rows):
        wanted = recipe("regression", labels="integers")
        make = after(throws, dataset._targets)
        return outcomes(make, wanted, [[row] for row in range(rows)])

    for throw, spread in enumerate((4, 1, 16, 16)):
        assert targets((throw, 0, 0, 0), 1) == {(y,) for y in range(-spread, spread + 1)}
    levels = [sorted(targets((1, throw, 0, 0), 1))[1] for throw in range(5)]
    assert levels == [(0,), (0,), (0,), (20,), (-20,)]
    flat = set(product((-1, 0, 1), repeat=5))
    assert targets((1, 0, 0, 2, 1), 5) == targets((1, 0, 1, 2, 1), 5) == flat
    steps = {tuple(map(sum, zip(noise, (0, 0, 4, 8, 12), strict=True))) for noise in flat}
    assert targets((1, 0, 2, 2, 1), 5) == steps


def test_weights_leave_every_class_and_enough_rows():
    def live(task, min_rows):
        found = outcomes(dataset._weights, recipe(task, weights="zeros", min_rows=min_rows), "aab")
        assert set(cells(found)) == {0, 1, 2} - ({0} if min_rows == 3 else set())
        return {tuple(int(weight > 0) for weight in weights) for weights in found}

    assert live("classification", 1) == {(1, 0, 1), (0, 1, 1), (1, 1, 1)}
    assert live("regression", 1) == set(product((0, 1), repeat=3)) - {(0, 0, 0)}
    assert live("regression", 2) == {(1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 1)}
    assert live("regression", 3) == {(1, 1, 1)}
    assert outcomes(dataset._weights, recipe(), "ab") == {None}


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_every_form_holds_the_same_exact_values(task):
    drawn = some(40, task, reach=0.1, weights="whole", containers=["list", "fortran"])
    for data in drawn:
        X, y, queries, weights = data.arguments()
        assert (np.asarray(X).tolist(), np.asarray(queries).tolist()) == (data.X, data.queries)
        assert len(X) == len(y) == len(weights)
        assert all(F(x).denominator <= 2**17 for x in cells(data.X))
    forms = {(data.container, data.dtype) for data in drawn}
    assert forms == set(product(["list", "fortran"], dataset.DTYPES))


def test_categorical_queries_hold_only_codes_that_training_has():
    drawn = some(60, categorical=True, weights=["zeros", "none"], reach=8)
    for data in drawn:
        live = [row for i, row in enumerate(data.X) if data.weights is None or data.weights[i]]
        for asked, seen in zip(zip(*data.queries), zip(*live), strict=True):  # noqa: B905
            assert set(asked) <= set(seen)
        assert len(data.y) == len(data.X)
    assert set(cells(*(data.X for data in drawn))) <= set(range(12))
    assert {max(cells(data.X)) for data in drawn} >= {0, 1, 2, 3, 5, 11}
    assert {data.weights is None for data in drawn} == {True, False}
    assert {data.dtype for data in drawn} == set(dataset.DTYPES)
    assert {data.container for data in drawn} == set(available_containers())


def test_missing_values_come_only_when_asked_for_and_never_among_whole_numbers():
    def gaps(**options):
        return {
            (None in cells(data.X), None in cells(data.queries)) for data in some(30, **options)
        }

    values = cells(*(data.X for data in some(30, missing=True, dtypes="float32")))
    assert values.count(None) < len(values) / 3
    assert gaps() == gaps(missing=True, dtypes="int64") == {(False, False)}
    assert gaps(missing=True, dtypes="float32") >= {(True, True), (False, True)}


def test_the_places_where_faults_live_are_all_reached():
    def traits(data):
        gaps = [sorted(math.dist(query, row) for row in data.X) for query in data.queries]
        return {
            "tie": any(0 < first == second for first, second, *_ in gaps),
            "duplicate": len(set(map(tuple, data.X))) < len(data.X),
            "exact match": any(row[0] == 0 for row in gaps),
            "boundary": any(12 in row for row in gaps),
            "empty": any(row[0] > 12 for row in gaps),
            "scored on the training set": len(data.X) > 6 and data.queries == data.X,
            "sorted by class": len(data.y) > 7 and data.y == sorted(data.y) != data.y[::-1],
            "sorted by feature": len(data.X) > 7 and data.X == sorted(data.X) != data.X[::-1],
        }

    seen = [traits(data) for data in some(150, reach=12)]
    for trait in seen[0]:
        assert 0 < sum(each[trait] for each in seen) < 140, trait


def test_ties_are_narrowly_missed_only_on_a_line_of_doubles():
    def misses(**options):
        """Each feature count, with how far a point is off the finest grid, in units of 2^-13."""
        return {
            (len(data.X[0]), (x * 2**11 + 64) % 128 - 64)
            for data in some(40, reach=4, **options)
            for x in cells(data.X)
        }

    on_the_grid = {(1, 0), (2, 0), (3, 0)}
    assert misses(dtypes="float64") == {(1, -1), (1, 1), *on_the_grid}
    assert misses(dtypes="float32") == on_the_grid


def test_a_learner_fitted_on_whole_numbers_is_asked_between_them():
    def fractions(**options):
        drawn = some(30, **options)
        return {x % 1 for data in drawn for x in cells(data.queries)}

    assert fractions(dtypes="int64") == {0, 0.25, 0.5, 0.75}
    assert fractions(dtypes="int64", reach=16) == fractions(dtypes="float32", reach=8) == {0}


def with_queries(monkeypatch, place, count=30, **options):
    """Datasets in which each query is put at `place(reach)` steps, on a line."""
    monkeypatch.setattr(
        dataset.layouts, "query", lambda dice, points, spread, reach: [place(reach)]
    )
    return [data for data in some(count, max_features=1, **options) if data.queries != data.X]


def test_queries_are_placed_by_the_reach_in_steps_of_the_grid(monkeypatch):
    def first_queries(**options):
        return {data.queries[0][0] for data in with_queries(monkeypatch, int, **options)}

    assert first_queries(reach=12) == {12}
    assert first_queries(reach=0.1, dtypes="int64") == {1}


def test_most_datasets_of_whole_numbers_gain_six_queries_beside_their_rows(monkeypatch):
    monkeypatch.setattr(dataset.layouts, "LAYOUTS", [lambda dice, rows, *_: [[5]] * rows])
    drawn = with_queries(monkeypatch, lambda reach: 99, dtypes="int64")
    gained = [[x for (x,) in data.queries if x != 99] for data in drawn]
    assert all(data.queries[0] == [99] for data in drawn)
    assert set(map(len, gained)) == {0, 6}
    assert gained.count([]) < len(gained) / 2
    assert set(cells(gained)) == {4.25, 5.5, 5.75}


def test_only_a_sample_of_up_to_20_rows_is_used_as_its_own_queries():
    drawn = some(150, min_rows=16, max_features=1, dtypes="float32")
    assert max(len(data.X) for data in drawn if data.queries == data.X) == 20
