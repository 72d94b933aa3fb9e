import json
import sys
from importlib.resources import files
from xml.etree import ElementTree

import jsonschema
import pytest

from learnlaws import check, contracts
from learnlaws.cli.main import main
from tests.oracle.zoo import learners, mathematics


class Chatty(learners.NearestVote):
    def learn(self):
        print("fitting")


GOOD = Chatty(), contracts.KNearest(3)
BAD = mathematics.OneNeighbourTooMany(), contracts.KNearest(3)
BOTH = [GOOD, BAD]
MIXED = [GOOD, learners.NearestMean()]
NONE = []
HERE = "tests.oracle.test_commands"
QUICK = ["--law", "answers", "--effort", "0.3"]


def validated(text, name):
    schema = files("learnlaws.report") / "schemas" / f"{name}-1.json"
    jsonschema.validate(document := json.loads(text), json.loads(schema.read_text()))
    return document


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "failures"
    assert main(["check", f"{HERE}:BAD", *QUICK, "--save", str(folder)]) == 1
    (path,) = folder.iterdir()
    return path


def test_the_text_report_shows_the_evidence(capsys):
    assert main(["check", f"{HERE}:BOTH", *QUICK]) == 1
    text = capsys.readouterr().out
    for part in ("FAILED answers", "behaves like k=4", "model.fit(X, y)", "1 of 2 subjects ok"):
        assert part in text


def test_the_json_report_follows_its_schema_whatever_the_subject_prints(capsys):
    assert main(["check", f"{HERE}:BOTH", *QUICK, "--format", "json"]) == 1
    document = validated(capsys.readouterr().out, "check")
    assert [subject["ok"] for subject in document["subjects"]] == [True, False]


def test_a_correct_subject_exits_0_unless_it_is_declared_to_fail():
    assert main(["check", f"{HERE}:GOOD", *QUICK]) == 0
    assert main(["check", f"{HERE}:GOOD", *QUICK, "--xfail", "answers=known"]) == 1


def test_a_class_is_made_with_its_defaults(capsys):
    assert main(["check", "sklearn.neighbors:KNeighborsRegressor", *QUICK]) == 0
    assert "KNeighborsRegressor() against KNearest(k=5" in capsys.readouterr().out


def test_an_expected_failure_is_not_saved(tmp_path):
    main(["check", f"{HERE}:BAD", *QUICK, "--xfail", "answers=known", "--save", str(tmp_path)])
    assert not list(tmp_path.iterdir())


def test_a_saved_failure_replays_until_the_subject_is_mended(saved, capsys):
    assert validated(saved.read_text(), "failure")["law"] == "answers"
    assert main(["replay", str(saved), f"{HERE}:BOTH", "--format", "json"]) == 1
    assert validated(capsys.readouterr().out, "replay")["result"]["outcome"] == "failed"
    assert main(["replay", str(saved), f"{HERE}:GOOD"]) == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"X": [[0], [1, 2], [3], [4]]}, "X[1] has 2 items"),
        ({"X": [["0"], [1], [2], [3]]}, "holds '0'"),
        ({"X": [[0]], "y": [0]}, "is no input for KNearest"),
        ({"y": [0, "a", 1, 1]}, "all numbers or all strings"),
        ({"queries": []}, "queries must be a list"),
        ({"dtype": "object"}, "dtype must be one of"),
        ({"weights": [-1, 1, 1, 1]}, "weights must be at least 0"),
        ({"weights": [1, 1, 1, 1]}, "takes no sample_weight"),
    ],
)
def test_a_damaged_case_is_refused_in_one_line(saved, tmp_path, capsys, change, said):
    document = json.loads(saved.read_text())
    document["case"]["data"] |= {"X": [[0], [1], [2], [3]], "y": [0, 0, 1, 1], "queries": [[0]]}
    document["case"]["data"] |= change
    (tmp_path / "damaged.json").write_text(json.dumps(document))
    assert main(["replay", str(tmp_path / "damaged.json"), f"{HERE}:BAD"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "models"], "write MODULE:NAME"),
        (["check", "no_such_module:x"], "cannot import"),
        (["check", "no_such_file.py:x"], "there is no file"),
        (["check", f"{HERE}:ABSENT"], "nothing called 'ABSENT'"),
        (["check", f"{HERE}:NONE"], "no subject"),
        (["check", f"{HERE}:HERE"], "must have fit and predict"),
        (["check", f"{HERE}:GOOD", "--law", "answer"], "there is no law 'answer'"),
        (["check", f"{HERE}:GOOD", "--effort", "nan"], "effort must be finite"),
        (["check", f"{HERE}:GOOD", "--save", __file__], "is not a folder"),
        (["replay", "absent.json", f"{HERE}:GOOD"], "cannot read"),
        (["replay", __file__, f"{HERE}:GOOD"], "is not JSON"),
    ],
)
def test_a_wrong_call_exits_2_with_one_line(arguments, said, capsys):
    assert main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


def test_junit_has_a_suite_for_each_subject(capsys):
    assert main(["check", f"{HERE}:BOTH", *QUICK, "--format", "junit"]) == 1
    good, bad = ElementTree.fromstring(capsys.readouterr().out)
    assert (good.get("tests"), good.get("failures"), bad.get("failures")) == ("1", "0", "1")
    assert "To reproduce" in bad.find("testcase[@name='answers']/failure").text


def test_junit_gives_times_that_add_up(capsys):
    main(["check", f"{HERE}:BOTH", *QUICK, "--format", "junit"])
    root = ElementTree.fromstring(capsys.readouterr().out)
    times = [float(case.get("time")) for case in root.iter("testcase")]
    assert min(times) > 0
    assert float(root.get("time")) == pytest.approx(sum(times), abs=0.01)


def test_the_reports_say_who_had_only_the_general_laws(capsys):
    assert main(["check", f"{HERE}:MIXED", *QUICK]) == 0
    text = capsys.readouterr().out
    assert "ok, by the general laws only" in text
    assert text.endswith("Only the general laws applied to:\n  NearestMean()\n")
    main(["check", f"{HERE}:MIXED", *QUICK, "--format", "json"])
    subjects = validated(capsys.readouterr().out, "check")["subjects"]
    assert [subject["exact"] for subject in subjects] == [True, False]


def test_workers_give_the_results_of_one_process():
    alone, shared = (check(*BAD, effort=0.15, jobs=jobs) for jobs in (1, 2))
    assert alone.failures
    assert shared.results == alone.results


def test_a_terminal_is_shown_the_progress(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    check(learners.NearestMean(), laws=["answers", "refit"], effort=0.1)
    shown = capsys.readouterr().err
    assert "NearestMean" in shown
    assert "2/2" in shown
