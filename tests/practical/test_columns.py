"""Dates, big integers, gaps and mixed frames: read rightly, or refused by the column's name."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from learnlaws import InputError, augment, stress
from learnlaws.impl import learners
from learnlaws.impl.practical import neighbour_feedback, read_sample
from learnlaws.spec.practical import Sample

Y = [0, 0, 1, 1]
DAYS = pd.Series(pd.date_range("2020-01-01", periods=4, unit="ns"))
BIG = 17 * 10**17 + np.arange(4)
TIMES = {
    "ns": DAYS,
    "s": DAYS.astype("datetime64[s]"),
    "NaT": DAYS.where(DAYS.index != 0),
    "zone": DAYS.dt.tz_localize("UTC"),
    "dates": DAYS.dt.date,
    "durations": DAYS - DAYS[0],
    "periods": DAYS.dt.to_period("D"),
    "categories": DAYS.astype("category"),
}
NUMERIC = [
    learners.KNearestClassifier(1),
    learners.HistogramRegressor(),
    learners.KernelClassifier(),
    learners.TreeClassifier(),
    learners.LinearSVR(),
]
NOMINAL = [learners.NaiveBayes(), learners.PracticalBayes()]


def beside_an_int(column):
    return pd.DataFrame({"count": range(4), "when": column})


@pytest.mark.parametrize("kind", TIMES)
def test_dates_are_refused_in_training_and_in_queries(kind):
    for model in NUMERIC + NOMINAL:
        for call in (
            lambda X, model=model: model.fit(X, Y),
            model.fit(beside_an_int(Y), Y).predict,
        ):
            with pytest.raises(InputError, match=r"X\['when'\] holds dates"):
                call(beside_an_int(TIMES[kind]))


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (DAYS.to_numpy()[:, None], r"X\[:, 0\] holds dates"),
        ([[0, day] for day in DAYS.to_numpy()], r"X\[:, [01]\] holds dates"),
        (BIG[:, None], r"X\[:, 0\] holds 1700000000000000001, which a float would round"),
        ([[0.5, int(n)] for n in BIG], r"X\[:, 1\] holds 1700000000000000001"),
        (beside_an_int(BIG.astype("uint64")), r"X\['when'\] holds 17"),
        (beside_an_int(pd.array(BIG, "Int64")), r"X\['when'\] holds 17"),
        (np.ma.masked_equal([[0.0], [1], [2], [3]], 2), r"X\[:, 0\].* (masked|None)"),
    ],
)
def test_every_reader_of_features_refuses_what_floats_would_change(X, cause):
    def stressed(X, y):
        return stress("random", NUMERIC[0], X, y)

    readers = [*(model.fit for model in NUMERIC), read_sample]
    for read in readers if isinstance(X, pd.DataFrame) else [*readers, stressed]:
        with pytest.raises(InputError, match=cause):
            read(X, Y)
    with pytest.raises(InputError, match=r"X\["):
        neighbour_feedback(X, Y)


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        ([Decimal(int(n)) for n in BIG], "1700000000000000001, which a float would round"),
        (list(map(str, BIG)), "1700000000000000001, which a float would round"),
        (pd.Categorical(list("abab")), "'a', which is not a number"),
        (pd.cut(range(4), 2), ".*, which is not a number"),
        (np.arange(4) + 2j, "2j. Complex data"),
        (pd.Series([np.complex64(2j)] * 4, dtype=object), "2j. Complex data"),
    ],
)
def test_other_cells_that_are_no_floats_are_refused_by_name(column, cause):
    for model in NUMERIC:
        with pytest.raises(InputError, match=rf"X\['when'\] holds {cause}"):
            model.fit(beside_an_int(column), Y)


@pytest.mark.skipif(np.finfo(np.longdouble).nmant < 63, reason="needs a long double")
def test_a_long_double_is_not_rounded_to_its_neighbour():
    with pytest.raises(InputError, match="1700000000000000001, which a float would round"):
        NUMERIC[0].fit(BIG.astype(np.longdouble)[:, None], Y)


def test_the_exact_learners_round_no_column_and_count_no_nanoseconds():
    assert Sample(pd.DataFrame({"half": 0.5, "big": BIG}), Y).x(1) == (0.5, 17 * 10**17 + 1)
    for dates in (DAYS.to_frame(), DAYS.to_numpy()[:, None]):
        with pytest.raises(InputError, match="features"):
            Sample(dates, Y)


def test_big_integers_that_floats_hold_are_taken():
    X = (2**60 + 1024 * np.arange(4))[:, None]
    assert learners.KNearestClassifier(1).fit(X, Y).predict(X).tolist() == Y


def test_dates_are_no_targets_and_a_gap_is_no_class():
    X = [[0], [1], [2], [3]]
    with pytest.raises(InputError, match="y holds dates"):
        learners.KNearestRegressor(1).fit(X, TIMES["NaT"])
    for y in (TIMES["NaT"], [np.nan, "a", "b", "b"], pd.Series([None, *"abb"], dtype="string")):
        with pytest.raises(InputError, match="missing value, at row 0"):
            learners.KNearestClassifier(1).fit(X, y)


@pytest.mark.parametrize("model", NOMINAL, ids=str)
@pytest.mark.parametrize(
    "telling", [[False, False, True, True], pd.array([5, 5, 7, 7], "Int64"), BIG[[0, 0, 1, 1]]]
)
@pytest.mark.parametrize("other", [pd.Categorical(list("abab")), [0.5, 1.5, 0.5, 1.5]])
def test_naive_bayes_reads_each_column_of_a_mixed_frame_as_it_is(model, telling, other):
    X = pd.DataFrame({"other": other, "telling": telling})
    assert model.fit(X, Y).predict(X).tolist() == Y
    assert [model.explain(X.iloc[[row]]).prediction for row in range(4)] == Y


def test_a_gap_in_a_nominal_column_is_refused_by_name():
    with pytest.raises(InputError, match=r"X\['when'\] holds pandas.NA"):
        learners.NaiveBayes().fit(beside_an_int(pd.array([1, None, 2, 2], "Int64")), Y)


@pytest.mark.parametrize(
    ("y", "mark"),
    [
        (pd.Series(["a", None], dtype="string"), np.nan),
        (pd.Series(["a", None], dtype="string"), pd.NA),
        (pd.Series(["a", None], dtype="string"), "?"),
        (pd.Series([True, None], dtype="boolean"), np.nan),
        (pd.Series([1, None], dtype="Int64"), None),
        (pd.DataFrame({"y": ["a", None]}, dtype="category"), np.nan),
        (["a", np.nan], np.nan),
        (np.ma.masked_equal([1, 9], 9), np.nan),
        ([1, -1], -1),
    ],
)
@pytest.mark.filterwarnings("ignore::learnlaws.practice.ScheduleWarning")
def test_augment_takes_every_kind_of_gap_for_unlabelled(y, mark):
    def strategy(X, y):
        return 0

    strategy.missing_label = mark
    augmented = augment(strategy, p=1, seed=0)
    assert (augmented(np.zeros((2, 1)), y), augmented.random_steps) == (1, (2,))
