"""`learnlaws explain`, from the record."""

import json
from dataclasses import replace

import pytest

from learnlaws.cli.main import main
from learnlaws.proofs import recalling, workers
from learnlaws.proofs.auditing import audit
from learnlaws.proofs.catalogue import catalogue
from tests.cli.helpers import HEADER, validate

ZEROS, LEMMA = "active/zeros-enclosed", "active/property-1/harmonic-sums"


@pytest.fixture(scope="module")
def audited():
    return audit(ZEROS, LEMMA, jobs=1)


@pytest.fixture
def run(audited, tmp_path, monkeypatch):
    """Makes a record of a small source tree, and lists the claims that are examined after that."""
    for folder in recalling.SOURCES:
        (tmp_path / folder / "inner").mkdir(parents=True)
        (tmp_path / folder / "inner" / "module.py").write_text("x = 1\n")
    monkeypatch.setattr(recalling, "PACKAGE", tmp_path)
    monkeypatch.setattr(recalling, "RECORD", tmp_path / "record.json")
    recalling.write_record(audited, recalling.source_digest())
    ids, examine = [], workers.examine
    monkeypatch.setattr(workers, "examine", lambda c, *rest: ids.append(c.id) or examine(c, *rest))
    return ids


def explained(capsys, *arguments):
    assert main(["explain", *arguments, "--format", "json"]) == 0
    validate(document := json.loads(capsys.readouterr().out))
    return document


@pytest.mark.parametrize("id", [ZEROS, LEMMA])
def test_what_is_recalled_is_what_is_computed_and_is_marked(run, capsys, id):
    recalled = explained(capsys, id)
    assert run == []
    computed = explained(capsys, id, "--recheck")
    assert id in run
    assert "z3-solver" in recalled.pop("recalled")
    assert computed.pop("recalled") is None
    assert {each.pop("recalled") for each in recalled["claims"]} == {True}
    assert {each.pop("recalled") for each in computed["claims"]} == {False}
    assert recalled == computed


def test_the_text_says_what_was_not_run(run, capsys):
    main(["explain", ZEROS])
    out = capsys.readouterr().out
    assert out.startswith(f"{ZEROS}: refuted (recalled)\n")
    assert "Not run    Its evidence, and that of the 1 claim that it draws on." in out
    main(["explain", ZEROS, "--recheck"])
    out = capsys.readouterr().out
    assert out.startswith(f"{ZEROS}: refuted\n")
    assert "Not run" not in out


@pytest.mark.parametrize("change", ["spec/inner/module.py", "proofs/new.py"])
def test_a_change_of_the_source_outdates_the_record(run, tmp_path, capsys, change):
    (tmp_path / change).write_text("x = 2\n")
    assert main(["explain", ZEROS]) == 0
    out, err = capsys.readouterr()
    assert ZEROS in run
    assert "recalled" not in out
    assert "The source has changed" in err


@pytest.mark.parametrize("command", [["audit", ZEROS], ["explain", ZEROS, "--thorough"]])
def test_an_audit_and_a_thorough_explanation_run_everything(run, command):
    assert main(command) == 0
    assert run == [ZEROS, f"{ZEROS}/repaired"]


def test_a_users_claim_is_run_though_it_has_one_of_our_ids(run, tmp_path, capsys):
    source = f'@claim("{ZEROS}", "True.")\ndef mine(x: Real):\n    return given().then(x <= x)\n'
    (tmp_path / "mine.py").write_text(HEADER + source)
    [claim] = explained(capsys, ZEROS, "--file", str(tmp_path / "mine.py"))["claims"]
    assert (claim["verdict"], claim["recalled"], run) == ("proved", False, [ZEROS])


def test_a_failed_audit_is_not_recorded(run, audited):
    before = recalling.RECORD.read_bytes()
    with pytest.raises(SystemExit, match=ZEROS):
        recalling.write_record(replace(audited, expected={}), "another")
    assert recalling.RECORD.read_bytes() == before


@pytest.mark.slow
def test_the_record_is_of_this_source():
    for claim in catalogue().values():
        assert (recalled := recalling.recall(claim)), "run `make record`"
        assert recalled.ok
