"""`audit --export`."""

import json

import pytest

from learnlaws.cli import output
from learnlaws.cli.main import main
from tests.cli.helpers import BERNOULLI, HEADER, audit_file, replayed, validate


def test_both_solvers_accept_every_obligation(tmp_path, capsys):
    patterns = ["prop-5.4", "lemma-1", "zeros-enclosed"]
    assert main(["audit", *patterns, "--format", "json", "--export", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    evidence = [each for claim in json.loads(out)["claims"] for each in claim["evidence"]]
    obligations = sum(each["facts"].get("obligations", 0) for each in evidence)
    assert obligations > 10
    assert replayed(tmp_path) == ["unsat unsat unsat"] * obligations
    assert f"Exported {obligations} obligations and 2 witness files" in err


def test_the_replay_would_notice_a_false_step(tmp_path):
    assert main(["audit", "practical/statement-2", "--export", str(tmp_path)]) == 0
    [path] = tmp_path.rglob("*.smt2")
    head, premises, *_ = path.read_text("utf-8").split("(assert")
    without_the_goal = f"{head}(assert{premises}(check-sat)"
    path.write_text(without_the_goal.replace(":status unsat", ":status unknown"), "utf-8")
    assert replayed(tmp_path) == ["unknown sat sat"]


def test_a_users_words_and_letters_leave_the_file_valid(tmp_path, capsys):
    source = r"""
@claim("η/a", "Squares.\n(exit)\r(exit) |;", evidence=[Smt(twin=without("large"))])
def squares(η: Real):
    return given(large=η >= 1).then(η + η >= 2)
"""
    assert audit_file(tmp_path, capsys, HEADER + source, "--export", str(tmp_path / "out"))[0] == 0
    assert replayed(tmp_path / "out") == ["unsat unsat unsat"]


def test_a_witness_is_checked_by_plain_arithmetic(tmp_path, capsys):
    audit_file(tmp_path, capsys, BERNOULLI, "--export", str(tmp_path))
    witness = json.loads((tmp_path / "mine/bernoulli/witness-1.json").read_text())
    validate(witness)
    x, n = witness["instance"]["x"], witness["instance"]["n"]
    assert (witness["claim"], witness["method"]) == ("mine/bernoulli", "witness")
    assert (1 + x) ** n < 1 + n * x


def test_exporting_again_removes_stale_evidence_and_nothing_else(tmp_path, capsys):
    place = tmp_path / "mine" / "bernoulli"
    place.mkdir(parents=True)
    kept = {"notes.txt", "obligation-mine.smt2", "witness-best.json", "witness-3.json"}
    for name in kept:
        (place / name).write_text("old")
    (place / "obligation-999.smt2").write_text("; mine/bernoulli: obligation 999 of 999\n")
    (place / "witness-2.json").write_text('{"schema": "learnlaws.witness/1"}')
    audit_file(tmp_path, capsys, BERNOULLI, "--export", str(tmp_path))
    assert {path.name for path in place.iterdir()} == {*kept, "witness-1.json", "repaired"}


def test_a_report_that_cannot_be_written_does_not_cost_the_export(tmp_path, capsys, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(output, "write", fail)
    assert audit_file(tmp_path, capsys, BERNOULLI, "--export", str(tmp_path))[0] == 2
    assert (tmp_path / "mine/bernoulli/witness-1.json").exists()


@pytest.mark.parametrize("folder", ["claims.py", "claims.py/inside"])
def test_a_file_is_refused_as_the_folder(tmp_path, capsys, folder):
    status, out, err = audit_file(tmp_path, capsys, BERNOULLI, "--export", str(tmp_path / folder))
    assert (status, out) == (2, "")
    assert "is not a folder" in err
