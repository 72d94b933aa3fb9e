"""`audit --file`, `--export` and `--format junit`."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from learnlaws.cli.main import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "my_claims.py"
HEADER = "from learnlaws.proofs.kernel import *\n"

# Uses nothing but the solvers' own packages. Prints each file that either one does not accept.
REPLAY = """
import pathlib, sys, cvc5, z3
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.smt2")):
    first = z3.Solver(ctx=z3.Context())
    first.set(rlimit=50_000_000)
    first.from_file(str(path))
    second = cvc5.Solver(cvc5.TermManager())
    second.setOption("rlimit", "50000")
    second.setOption("enum-inst", "true")
    parser = cvc5.InputParser(second)
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(path))
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(second, parser.getSymbolManager())
    print(first.check(), answer.split()[0], "(set-info :status unsat)" in path.read_text())
"""


def replayed(folder):
    done = subprocess.run(
        [sys.executable, "-I", "-c", REPLAY, folder], capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines()


def audit(tmp_path, capsys, source, *options):
    (tmp_path / "claims.py").write_text(source, "utf-8")
    status = main(["audit", "--file", str(tmp_path / "claims.py"), *options])
    return status, *capsys.readouterr()


def test_a_users_claims_are_judged_against_their_own_expectations(tmp_path, capsys):
    source = EXAMPLE.read_text("utf-8") + "\nprint('noise')"
    status, out, _ = audit(tmp_path, capsys, source, "--format", "json")
    assert (status, [claim["verdict"] for claim in json.loads(out)["claims"]]) == (
        0,
        ["refuted", "proved"],
    )
    status, out, _ = audit(tmp_path, capsys, source.replace("expected=Verdict.REFUTED,", ""))
    assert status == 1
    assert "it is refuted, but proved was expected" in out


def test_a_users_claim_may_use_ours(tmp_path, capsys):
    source = (
        HEADER
        + "from learnlaws.proofs.lemmas.sums import sum_splits\n"
        + "mine = Claim('mine', 'Mine.', parts=[sum_splits])"
    )
    status, out, _ = audit(tmp_path, capsys, source, "--format", "json")
    assert (status, json.loads(out)["selected"]) == (0, ["mine"])


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("x = 1\ndef broken(:\n", "claims.py:2: SyntaxError"),
        ("def f():\n    return 1 / 0\nf()", "claims.py:2: ZeroDivisionError"),
        ("import sys\nsys.exit(0)", "claims.py:2: SystemExit"),
        (HEADER + "a = Claim('../up', 'A.')", "claims.py:2: InputError: id must"),
        (HEADER, "states no claim"),
        (HEADER + "a, b = Claim('a', 'A.'), Claim('a', 'B.')", "two claims have the id a"),
        (HEADER + "a = Claim('a', 'A.', repairs=['b'])", "a cites 'b'"),
    ],
)
def test_a_file_that_cannot_be_audited_gets_one_line(tmp_path, capsys, source, complaint):
    status, out, err = audit(tmp_path, capsys, source)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_pytest_makes_a_test_of_each_claim_that_a_file_states(tmp_path):
    source = EXAMPLE.read_text("utf-8").replace("expected=Verdict.REFUTED,", "")
    imported = "from learnlaws.proofs.lemmas.sums import sum_splits"
    (tmp_path / "claims.py").write_text(source + imported, "utf-8")
    command = [sys.executable, "-m", "pytest", "claims.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "FAILED claims.py::mine/bernoulli " in done.stdout
    assert "1 failed, 1 passed" in done.stdout


def test_junit_fails_the_unexpected_and_keeps_markup_as_text(tmp_path, capsys):
    source = HEADER + r"a, b = Claim('a', '<b>&\x00'), informal('b', 'η')"
    status, out, _ = audit(tmp_path, capsys, source, "--format", "junit")
    root = ElementTree.fromstring(out)
    assert (status, root.get("tests"), root.get("failures")) == (1, "2", "1")
    assert "<b>&" in root.find(".//testcase[@name='a']/failure").text


def test_both_solvers_accept_the_exported_obligations(tmp_path):
    stale = tmp_path / "active" / "prop-5.4" / "obligation-999.smt2"
    stale.parent.mkdir(parents=True)
    stale.write_text("(check-sat)")
    assert main(["audit", "prop-5.4", "lemma-1", "zeros-enclosed", "--export", str(tmp_path)]) == 0
    answers = replayed(tmp_path)
    assert len(answers) > 10
    assert set(answers) == {"unsat unsat True"}
    witness = json.loads((tmp_path / "active/zeros-enclosed/witness-1.json").read_text())
    schema = files("learnlaws.report").joinpath("schemas/witness-1.json").read_text()
    jsonschema.validate(witness, json.loads(schema))


@pytest.mark.slow
def test_z3_accepts_every_exported_obligation_and_cvc5_rejects_none(tmp_path):
    assert main(["audit", "--export", str(tmp_path)]) == 0
    assert set(replayed(tmp_path)) <= {"unsat unsat True", "unsat unknown True"}
