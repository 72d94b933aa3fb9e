"""`stress` on frames, with other metrics, and for regression."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_diabetes
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC

from learnlaws import InputError, stress
from learnlaws.cli.main import main
from learnlaws.impl.active.strategies import lifted_adversary
from learnlaws.report.stress import document
from tests.practice.helpers import leftmost, mixed, unlabelled, validate

QUICK = {"budget": 12, "runs": 2, "batch_size": 5}


def by_names(model, number="x"):
    encoder = OneHotEncoder(handle_unknown="ignore")
    return make_pipeline(
        make_column_transformer((encoder, ["town"]), ("passthrough", [number])), model
    )


def queries(report):
    assert not report.failures
    return [run.places for found in report.problems.values() for run in found["alone"].runs]


def test_every_fit_and_every_query_of_the_estimator_gets_true_rows_of_the_frame():
    frame = mixed().assign(name=[f"row {row}" for row in range(120)])
    frame.iloc[60:, :-1] = frame.iloc[:60, :-1].to_numpy()  # only their names tell these apart
    X, taught = frame.drop(columns="kind"), []

    class Spy(GaussianNB):
        def fit(self, rows, y):
            pd.testing.assert_frame_equal(rows, X.loc[rows.index])
            taught.append(rows.index.is_unique)
            return super().fit(rows[["x"]], y)

        def predict_proba(self, rows):
            assert rows.index.is_unique
            return super().predict_proba(rows[["x"]])

        def predict(self, rows):
            return super().predict(rows[["x"]])

    report = stress("uncertainty", Spy(), frame, "kind", **QUICK)
    assert queries(report)
    assert set(taught) == {True}
    assert "town (2 values)" in str(report)
    assert "one-hot" not in str(report)


@pytest.mark.parametrize("model", [LogisticRegression(), SVC()], ids=str)
def test_a_column_transformer_guides_as_the_model_does_on_encoded_columns(model):
    frame = mixed()[["town", "x", "kind"]]
    report = stress("uncertainty", by_names(model), frame, "kind", **QUICK)
    encoded = stress("uncertainty", model, frame, "kind", **QUICK)
    assert queries(report) == queries(encoded)
    assert "one-hot" in str(encoded)
    given = stress("uncertainty", GaussianNB(), frame, "kind", **QUICK, model=by_names(model))
    assert queries(given) == queries(report)


@pytest.mark.slow
def test_the_peers_strategies_take_frames_and_regressions():
    from modAL.uncertainty import uncertainty_sampling
    from skactiveml.pool import GreedySamplingTarget, QueryByCommittee, UncertaintySampling

    setup = by_names(LogisticRegression()), mixed(), "kind"
    expected = [set(run) for run in queries(stress("uncertainty", *setup, **QUICK))]
    for strategy in (uncertainty_sampling, UncertaintySampling()):
        assert [set(run) for run in queries(stress(strategy, *setup, **QUICK))] == expected
    numbers = mixed()[["x", "kind"]]
    assert queries(stress(QueryByCommittee(), RandomForestClassifier(5), numbers, "kind", **QUICK))
    assert queries(
        stress(
            GreedySamplingTarget(),
            by_names(Ridge(), "x"),
            mixed().assign(kind=np.arange(120.0) ** 0.5),
            "kind",
            **QUICK,
        )
    )


def test_free_text_is_a_feature():
    rng, words = np.random.default_rng(0), ["good", "poor", "the", "food", "was", "slow", "very"]
    frame = pd.DataFrame({"note": [" ".join(rng.choice(words, 6)) for _ in range(100)]})
    setup = frame, frame["note"].str.contains("good")
    counting = make_column_transformer((CountVectorizer(binary=True), "note"))
    theirs = stress("uncertainty", make_pipeline(counting, LogisticRegression()), *setup, **QUICK)
    ours = stress("uncertainty", LogisticRegression(), *setup, **QUICK)
    assert queries(theirs) == queries(ours)
    assert ours["your data"].testbed.contents.facts()["texts"] == "note"


@pytest.mark.parametrize(("low", "high"), [(1, 2), ("a", "b")])
def test_class_weights_follow_the_tables_labels(low, high):
    frame = mixed()[["x"]]
    is_high = frame["x"] > 0

    def curve(low, high):
        model = make_pipeline(LogisticRegression(class_weight={low: 30}))
        report = stress("uncertainty", model, frame, np.where(is_high, high, low), **QUICK)
        return report["your data"]["alone"].runs

    assert curve(low, high) == curve(0, 1)


def test_a_broken_pipeline_is_refused_with_its_own_error():
    with pytest.raises(InputError, match=r"typo|not a column"):
        stress("random", by_names(GaussianNB(), "typo"), mixed(), "kind", **QUICK)


def test_the_command_takes_text_gaps_and_unlabelled_rows(tmp_path, capsys):
    frame = mixed().iloc[:, ::-1]
    frame.loc[:9, "kind"] = None
    frame.to_csv(tmp_path / "rows.csv", index=False)
    command = (
        "stress uncertainty sklearn.naive_bayes:GaussianNB --target kind --runs 2 --format json"
    )
    assert main([*command.split(), "--data", str(tmp_path / "rows.csv")]) == 0
    validate(report := json.loads(capsys.readouterr().out), "stress")
    (problem,) = report["problems"]
    assert (problem["table"]["rows"], problem["table"]["unlabelled"]) == (110, 10)
    assert (report["budget"], report["batch_size"], problem["encoded"]) == (38, 2, True)


def test_a_metric_can_show_what_the_error_rate_hides():
    X = np.random.default_rng(0).random((600, 1))
    setup = leftmost, KNeighborsClassifier(3), X, X[:, 0] > 0.95
    plain, balanced = (
        stress(*setup, **QUICK, metric=metric)["your data"]["alone"].curve[-1].mean
        for metric in (None, "balanced_accuracy")
    )
    assert plain < 0.1 < 0.4 < balanced


def test_a_metric_turns_a_known_problem_into_a_table():
    report = stress("random", GaussianNB(), problems="smooth-noise", metric="roc_auc", **QUICK)
    assert "loss in roc_auc" in str(report)
    validate(document(report), "stress")


def test_a_regression_gets_its_true_values_and_finds_a_strategy_stuck():
    X, y = load_diabetes(return_X_y=True)
    truth = dict(zip(map(bytes, X), y, strict=True))

    def checking(X, y, model):
        assert all(truth[bytes(row)] == value for row, value in zip(X, y, strict=True) if value > 0)
        assert isinstance(model, Ridge)
        return unlabelled(y)[0]

    assert queries(stress(checking, Ridge(), X, y, budget=10, runs=1))
    line = np.linspace(0, 1, 400)[:, None]
    report = stress(
        leftmost, KNeighborsRegressor(1), line, np.sin(3 * line[:, 0]) ** 8, **QUICK | {"runs": 8}
    )
    assert report.verdict in ("stuck", "behind")
    assert report["your data"]["alone"].curve[-1].mean > 0.5


def test_a_regressors_uncertainty_goes_where_the_noise_is():
    rng = np.random.default_rng(0)
    X = rng.random((400, 1))
    y = rng.normal(0, np.where(X[:, 0] > 0.5, 1, 0.01))
    report = stress("uncertainty", KNeighborsRegressor(2), X, y, budget=40, runs=2, batch_size=5)
    assert np.mean(np.array(queries(report)) > 0.5) > 0.7


@pytest.mark.parametrize(
    ("strategy", "estimator", "setup"),
    [
        ("uncertainty", GaussianNB(), {"problems": "four-classes-10d"}),
        ("random", Ridge(), {}),
        ("adversary", GaussianNB(), {"X": np.arange(60.0), "y": np.arange(60) % 3}),
    ],
)
def test_each_built_in_strategy_takes_batches(strategy, estimator, setup):
    report = stress(strategy, estimator, **setup, **QUICK)
    assert [len(set(run)) for run in queries(report)] == [12, 12]


@pytest.mark.parametrize(
    ("strategy", "estimator", "message"),
    [
        (lifted_adversary(), KNeighborsClassifier(1), "needs two classes"),
        (lifted_adversary(), KNeighborsRegressor(1), "needs two classes"),
        (lifted_adversary, KNeighborsClassifier(1), r"adversary\(\) and not adversary"),
    ],
)
def test_an_attack_that_cannot_run_is_refused_at_once(strategy, estimator, message):
    X = np.random.default_rng(0).random((60, 2))
    with pytest.raises(InputError, match=message):
        stress(strategy, estimator, X, np.arange(60) % 3, **QUICK)
