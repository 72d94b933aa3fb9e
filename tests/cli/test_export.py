"""`audit --export`."""

import json
import re

import pytest

from learnlaws.cli import output
from learnlaws.cli.main import main
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.report import cpc
from learnlaws.support import extras
from tests.cli.helpers import BERNOULLI, HEADER, audit_file, replayed, validate

SUM = f"""{HEADER}
@claim("sum", "Twice a large number is larger.")
def twice(x: Real):
    return given(large=x >= 1).then(x + x > 1)
"""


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


def exported_proofs(tmp_path, capsys):
    options = "--export", str(tmp_path / "out"), "--proofs"
    status, _, err = audit_file(tmp_path, capsys, SUM, *options)
    assert status == 0
    return {path.name: path.read_text("utf-8") for path in tmp_path.rglob("*.cpc")}, err


def test_a_proof_derives_false_from_the_obligations_own_assertions(tmp_path, capsys):
    proofs, err = exported_proofs(tmp_path, capsys)
    assert "1 complete, 0 with trusted steps (*.partial.cpc), 0 not found" in err
    [(name, proof)] = proofs.items()
    title, state, *commands = proof.splitlines()
    assert name == "obligation-001.cpc"
    assert title == "; sum: obligation 1 of 1"
    assert state == "; cvc5's proof of it. It is complete."
    assert "(declare-const x_ Real)" in commands
    assert sum(each.startswith("(assume ") for each in commands) == 2
    assert re.match(r"\(step @p\d+ false ", commands[-1])


def test_a_proof_with_trusted_steps_says_so_and_replaces_the_other(tmp_path, capsys, monkeypatch):
    exported_proofs(tmp_path, capsys)
    monkeypatch.setitem(cpc._OPTIONS, "proof-granularity", "macro")  # rewrites go unexplained
    proofs, err = exported_proofs(tmp_path, capsys)
    assert "0 complete, 1 with trusted steps" in err
    assert list(proofs) == ["obligation-001.partial.cpc"]
    assert re.search(r"It has \d+ trusted step", proofs["obligation-001.partial.cpc"])


@pytest.mark.parametrize("gives_up", ["confirming", "proving"])
def test_where_cvc5_gives_up_there_is_no_proof(tmp_path, capsys, monkeypatch, gives_up):
    if gives_up == "confirming":
        monkeypatch.setattr(solvers, "CVC5_LIMIT", 1)
    else:
        monkeypatch.setitem(cpc._OPTIONS, "rlimit", "1")
    proofs, err = exported_proofs(tmp_path, capsys)
    assert proofs == {}
    assert "0 complete, 0 with trusted steps (*.partial.cpc), 1 not found" in err


def test_proofs_need_cvc5(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(extras, "is_installed", lambda _: False)
    status, out, err = audit_file(tmp_path, capsys, SUM, "--export", str(tmp_path), "--proofs")
    assert (status, out) == (2, "")
    assert "--proofs needs cvc5" in err
