"""`learnlaws audit` and `learnlaws explain`."""

import json
import threading
from dataclasses import replace

import joblib
import pytest

from learnlaws.cli.main import main
from learnlaws.proofs import auditing, workers
from learnlaws.proofs.catalogue import catalogue, select
from learnlaws.proofs.kernel import Verdict
from learnlaws.report import audit_json
from tests.cli.helpers import validate

ZEROS = "active/zeros-enclosed"


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        status = main(arguments)
        printed = capsys.readouterr()
        return status, " ".join(printed.out.split()), printed.err

    return call


def test_a_refutation_is_a_finding_and_not_a_failure(cli):
    status, out, err = cli("audit", ZEROS)
    assert (status, err) == (0, "")
    assert f"False as printed {ZEROS} repair proved" in out


@pytest.mark.parametrize("command", ["audit", "explain"])
def test_json_meets_its_schema(cli, tmp_path, command):
    assert cli(command, ZEROS, "--format", "json", "--output", str(tmp_path / "out"))[:2] == (0, "")
    document = json.loads((tmp_path / "out").read_text())
    validate(document)
    false, repair = document["claims"]
    assert (false["verdict"], false["finding"], false["survives"]) == ("refuted", "false", "proved")
    assert false["repairs"] == [repair["id"]]
    assert false["witnesses"][0]["computed"] == {"written": "01?"}


@pytest.mark.parametrize("command", ["audit", "explain"])
@pytest.mark.parametrize("entry", [{ZEROS: Verdict.PROVED}, {}])
def test_a_verdict_that_differs_from_the_ledger_fails(cli, monkeypatch, command, entry):
    ledger = {f"{ZEROS}/repaired": Verdict.PROVED, **entry}
    monkeypatch.setattr(auditing, "expected_verdicts", lambda: ledger)
    status, out, _ = cli(command, ZEROS)
    assert status == 1
    assert "it is refuted, but" in out


def test_a_finding_must_rest_on_a_refutation():
    audit = auditing.audit(f"{ZEROS}/repaired")
    [(id, judgement)] = audit.judgements.items()
    accused = replace(judgement, claim=replace(judgement.claim, finding="false"))
    assert audit.ok
    assert not replace(audit, judgements={id: accused}).ok


def test_a_conclusion_survives_only_if_its_repair_holds():
    audit = auditing.audit(ZEROS)
    repair = replace(audit.judgements[f"{ZEROS}/repaired"], verdict=Verdict.OPEN)
    assert audit.survives(ZEROS) is Verdict.PROVED
    assert (
        replace(audit, judgements={**audit.judgements, repair.claim.id: repair}).survives(ZEROS)
        is None
    )


def test_explain_gives_the_witness_the_repair_and_the_source(cli):
    status, out, _ = cli("explain", "Zeros-Enclosed")
    assert status == 0
    for part in (
        "written = 01?",
        "Repair Each 0 is interior or beside an open point, repaired (proved)",
        "proofs/active/open_points.py:",
    ):
        assert part in out


@pytest.mark.parametrize("command", ["audit", "explain"])
@pytest.mark.parametrize("typed", ["active/prop-54", "prop5.4", "activ/prop-5.4"])
def test_an_unknown_id_suggests_the_nearest(cli, command, typed):
    status, out, err = cli(command, typed)
    assert (status, out) == (2, "")
    assert "the nearest are active/prop-5.4" in err


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("prove",),
        ("explain",),
        ("audit", "--format", "yaml"),
        ("audit", ""),
        ("audit", ZEROS, "--jobs", "0"),
        ("audit", "--output", "absent/out"),
        ("audit", ZEROS, "--proofs"),
        ("explain", ZEROS, "--jobs", "0"),
    ],
    ids=str,
)
def test_a_wrong_call_gets_one_line_before_any_work(cli, monkeypatch, tmp_path, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(auditing, "judge_all", lambda *_: pytest.fail("the audit began"))
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_an_interruption_keeps_the_old_report(cli, monkeypatch, tmp_path):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(workers, "examine", interrupt)
    (tmp_path / "out").write_text(old := "old\nWritten by learnlaws.\n")
    assert cli("audit", ZEROS, "--output", str(tmp_path / "out"))[0] == 130
    assert (tmp_path / "out").read_text() == old


def test_a_pattern_selects_a_claims_steps_but_not_its_namesakes():
    ids = [claim.id for claim in select(["active/prop-5.6", "practical/statement-?"], catalogue())]
    assert {"active/prop-5.6/series", "practical/statement-2"} <= set(ids)
    assert all(id.startswith(("active/prop-5.6", "practical/statement-")) for id in ids)


def test_workers_reach_the_same_report(monkeypatch):
    alone = auditing.audit("practical/lemma-1", ZEROS, jobs=1)
    monkeypatch.setattr(workers, "FEWEST_FOR_WORKERS", 0)
    together = auditing.audit("practical/lemma-1", ZEROS, jobs=2)
    assert audit_json.document(together) == audit_json.document(alone)


@pytest.mark.slow
def test_the_ledger_holds_in_a_thorough_audit():
    audit = auditing.audit(thorough=True)
    assert {id: audit.problems(id) for id in audit.judgements if audit.problems(id)} == {}


def test_joblibs_threads_change_no_verdict(monkeypatch):
    monkeypatch.setattr(workers, "FEWEST_FOR_WORKERS", 1)
    threads, examine = set(), workers.examine

    def watched(*arguments):
        threads.add(threading.get_ident())
        return examine(*arguments)

    monkeypatch.setattr(workers, "examine", watched)
    with joblib.parallel_config(backend="threading"):
        assert auditing.audit(ZEROS, "active/prop-5.4", jobs=2).ok
    assert len(threads) == 1  # z3's context serves one thread
