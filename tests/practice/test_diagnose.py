import json
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from learnlaws import InputError, diagnose
from learnlaws.cli.main import main
from learnlaws.practice.diagnosis import comparing, learners
from learnlaws.practice.diagnosis.folds import Folds
from learnlaws.report.diagnosis import document, html
from tests.practice.helpers import mixed, validate

ONE_NN = KNeighborsClassifier(1)
HOSTILE = '<script>alert("$x^$")</script>'


@pytest.fixture(autouse=True, scope="module")
def small_forests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learners, "TREES", 15)
        yield


@pytest.fixture(scope="module")
def table():
    """Two labels far from the boundary are wrong, one is missing, and `id` numbers the rows."""
    frame = mixed(200).sort_values("x", ignore_index=True)
    frame.loc[[3, 196, 100], "kind"] = "big", "small", None
    return frame.assign(id=np.arange(200) + 1000).set_axis(range(500, 700))


@pytest.fixture(scope="module")
def found(table):
    return diagnose(table, "kind")


def test_wrong_labels_are_the_most_suspicious_and_their_counterparts_show_it(found, table):
    assert np.flatnonzero(np.isnan(found.suspicion)).tolist() == [100]
    assert set(np.argsort(-found.suspicion)[:2]) == {3, 196}
    assert {suspect.row.index for suspect in found.suspects[:2]} == {"503", "696"}
    for suspect in found.suspects[:2]:
        others = [table["kind"].iloc[row.position] for row in suspect.counterparts]
        assert others == [suspect.expected] * 5 != [suspect.row.feedback] * 5


def test_a_column_that_numbers_the_rows_is_named_and_left_out(found, table):
    assert found.identifiers == ("id",)
    assert "numbers or names the rows: id" in str(found)
    without = diagnose(table.drop(columns=["id", "kind"]), table["kind"].tolist())
    np.testing.assert_array_equal(without.suspicion, found.suspicion)


def test_the_effect_tells_clean_labels_from_half_shuffled_ones():
    rng = np.random.default_rng(0)
    X = rng.random((300, 2))
    clean = X[:, 0] > 0.5
    half = np.where(rng.random(300) < 0.5, rng.permutation(clean), clean)
    strong, weak = (diagnose(X, y, learners=[ONE_NN]).smoothness for y in (clean, half))
    assert strong.effect > 0.85
    assert 0.1 < weak.effect < 0.4


def test_duplicates_stay_on_one_side_so_that_memory_earns_nothing():
    rng = np.random.default_rng(0)
    X, y = np.tile(rng.random((60, 3)), (3, 1)), np.tile(rng.integers(2, size=60), 3)
    found = diagnose(X, y, learners={"1-NN": ONE_NN})
    (score,) = found.scores
    assert (found.duplicates, score.training) == (120, 0)
    assert score.held_out > 0.3
    assert found.smoothness.p_value > 0.05


def test_a_table_of_few_distinct_rows_is_split_row_by_row():
    X = np.random.default_rng(0).integers(2, size=(80, 2))
    found = diagnose(X, X[:, 0] ^ X[:, 1], learners=[ONE_NN])
    assert found.scores[0].held_out == 0
    assert "both sides" in str(found)


def test_learners_are_told_apart_only_where_they_differ():
    by_name = make_pipeline(make_column_transformer(("passthrough", ["x"])), LogisticRegression())
    models = {"by name": by_name, "again": by_name, "blind": DummyClassifier()}
    found = diagnose(mixed(300), "kind", learners=models | {"plain": LogisticRegression(C=1e-9)})
    assert found.best == ("by name", "again")
    assert "Cannot tell them apart: by name, again." in str(found)
    assert [score.name for score in found.scores if score.encoded] == ["plain"]


def test_a_regression_finds_a_wild_value_and_the_steadier_learner():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    y = X @ [1, 2] + rng.normal(0, 0.1, 200)
    y[7] += 3
    found = diagnose(X, y)
    assert (found.suspicion.argmax(), found.suspicion.max()) == (7, pytest.approx(3, abs=0.4))
    assert (found.scores[0].name, found.curve.verdict) == ("linear", "levelled off")
    assert min(found.scores, key=lambda score: score.instability).name == "linear"
    validate(json.loads(json.dumps(document(found), allow_nan=False)), "diagnose")


def test_a_curve_that_still_falls_says_so():
    X = np.random.default_rng(0).random((600, 2))
    curve = diagnose(X, (X * 8).astype(int).sum(axis=1) % 2, learners=[ONE_NN]).curve
    assert (curve.verdict, curve.sizes[-1]) == ("still improving", 480)


def test_equal_learners_are_seldom_told_apart():
    def alarm(rng):
        X, y = rng.normal(size=(60, 2)), rng.integers(2, size=60)
        folds, losses = Folds(pd.DataFrame(X), y, rng), {}
        for name, column in zip("ab", X.T, strict=True):  # 1-NN, whose errors are the most linked
            apart = np.abs(column - column[:, None]) + 99 * (folds.fold == folds.fold[:, None])
            losses[name] = 1.0 * (y[apart.argmin(axis=1)] != y)
        return comparing.pairs(losses, folds)[0].differs

    assert np.mean([alarm(np.random.default_rng(seed)) for seed in range(600)]) <= 0.05


@pytest.mark.parametrize("dtype", ["int64", "Int64", "datetime64[ns]"])
def test_huge_integers_and_dates_keep_their_last_digits(dtype):
    offsets = np.arange(40) // 2
    frame = pd.DataFrame({"when": 17 * 10**17 + offsets}).astype(dtype)
    assert diagnose(frame, offsets > 9).scores[0].held_out < 0.1


def test_the_smallest_table_with_a_rare_class_gets_its_answers():
    found = diagnose(np.arange(20) // 2, [0] * 18 + [1] * 2, learners=[KNeighborsClassifier(9)])
    assert np.isfinite(found.suspicion).all()
    assert "cannot be fitted to half" in str(found)


def test_the_page_is_one_file_and_keeps_user_text_as_text():
    frame = mixed(40).replace({"kind": {"big": HOSTILE}}).rename(columns={"kind": HOSTILE})
    found = diagnose(frame, HOSTILE, learners={HOSTILE: ONE_NN, "$x^$": DummyClassifier()})
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(html(found))
    assert not {"script", "link", "a"} & {tag for tag, _ in tags}
    assert [given["src"][:15] for _, given in tags if "src" in given] == ["data:image/png;"] * 5
    assert HOSTILE in text


def test_the_command_names_rows_by_their_line(table, found, tmp_path, capsys):
    table.to_csv(tmp_path / "rows.csv", index=False)
    command = ["diagnose", "--data", str(tmp_path / "rows.csv"), "--target", "kind"]
    assert main([*command, "--learner", f"{__name__}:ONE_NN", "--format", "json"]) == 0
    validate(report := json.loads(capsys.readouterr().out), "diagnose")
    assert {suspect["row"]["index"] for suspect in report["suspects"][:2]} == {"5", "198"}
    assert report["suspicion"][3] == pytest.approx(found.suspicion[3], abs=0.05)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"y": "nothing"}, "must name one column"),
        ({"y": [0, 1]}, "each of the 120 rows"),
        ({"y": mixed()["kind"][::-1]}, "another order"),
        ({"y": ["a"] * 120}, "has 1 value"),
        ({"y": ["a", 1] * 60}, "one type"),
        ({"task": "regression"}, "must hold numbers"),
        ({"task": "ranking"}, "task must be one of"),
        ({"learners": [ONE_NN, LinearRegression()]}, "must agree"),
        ({"learners": [LogisticRegression]}, "instances"),
        ({"learners": []}, "1 to 20"),
        ({"learners": [LogisticRegression(C=-1)]}, r"learner LogisticRegression\(C=-1\)"),
        ({"X": np.zeros((50_001, 1)), "y": [0]}, "over 50,000 rows"),
        ({"X": np.zeros((20, 2001)), "y": [0, 1] * 10}, "over 2,000 columns"),
        ({"X": [[1, 2], [3]] * 10, "y": [0, 1] * 10}, "same number of cells"),
        ({"X": mixed().assign(x=[[1]] * 120)}, "one value in each cell"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_wrong_call_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        diagnose(**{"X": mixed(), "y": "kind"} | given)
