"""`audit --file`, and claims as pytest tests."""

import json
import subprocess
import sys

import pytest

from learnlaws import InputError
from learnlaws.cli.main import main
from learnlaws.proofs.auditing import audit
from tests.cli.helpers import BERNOULLI, HEADER, Page, audit_file

UNEXPECTED = BERNOULLI.replace("expected=Verdict.REFUTED,", "")


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def verdicts(tmp_path, capsys):
    def of(source):
        _, out, _ = audit_file(tmp_path, capsys, source, "--format", "json")
        return {claim["id"]: claim["verdict"] for claim in json.loads(out)["claims"]}

    return of


@pytest.mark.parametrize(
    "source",
    [
        BERNOULLI + "print('noise')",
        BERNOULLI + "if __name__ == '__main__':\n    raise SystemExit",
        BERNOULLI.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["prints", "script", "windows"],
)
def test_a_users_claims_get_their_verdicts(verdicts, source):
    assert verdicts(source) == {"mine/bernoulli": "refuted", "mine/bernoulli/repaired": "proved"}


def test_a_users_claims_are_held_to_their_own_expectations(tmp_path, capsys):
    assert audit_file(tmp_path, capsys, BERNOULLI)[0] == 0
    status, out, _ = audit_file(tmp_path, capsys, UNEXPECTED)
    assert status == 1
    assert "it is refuted, but proved was expected" in out


@pytest.mark.parametrize(
    "source",
    [
        "one = Claim('a', 'A.')\none = Claim('b', 'B.')",
        "both = [Claim(id, 'It.') for id in 'ab']",
        "both = []\nfor id in 'ab':\n    both.append(Claim(id, 'It.'))",
        "both = {id: Claim(id, 'It.') for id in 'ab'}",
        "both = {'easy': [Claim('a', 'A.'), None], 'hard': {Claim('b', 'B.')}}\nboth[0] = both",
        "a = same = Claim('a', 'A.')\nglobals()['b'] = Claim('b', 'B.')",
        "Claim('a', 'A.')\nClaim('b', 'B.')",
    ],
)
def test_no_claim_is_lost_to_a_reused_name_or_in_a_list(verdicts, source):
    assert verdicts(HEADER + source) == {"a": "open", "b": "open"}


def test_a_users_claim_may_use_and_cite_ours(verdicts):
    source = "from learnlaws.proofs.lemmas.sums import sum_splits\n"
    source += "mine = Claim('mine', 'Mine.', parts=[sum_splits], repairs=['lemmas/sum-constant'])"
    assert set(verdicts(HEADER + source)) == {"mine", "lemmas/sum-split", "lemmas/sum-constant"}


def test_a_statement_may_import_a_neighbouring_file_when_it_runs(tmp_path, verdicts):
    (tmp_path / "my_late_limit.py").write_text("LIMIT = 3")
    source = "@claim('a', 'A.', evidence=[Witness(n=4)])\ndef a(n):\n"
    source += "    from my_late_limit import LIMIT\n    return given().then(n < LIMIT)"
    assert verdicts(HEADER + source) == {"a": "refuted"}


def test_a_users_topic_is_not_taken_for_one_of_ours(tmp_path, capsys):
    ids = "'active/a', 'lemmas/b', 'c', 'd'"
    _, out, _ = audit_file(
        tmp_path, capsys, f"{HEADER}mine = [informal(i, 'It.') for i in ({ids})]"
    )
    assert out.startswith("active\n  1 informal\nlemmas\n  1 informal\nclaims\n  2 informal\n")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("x = 1\ndef broken(:\n", "claims.py:2: SyntaxError"),
        ("if 1:\n  x = 1\n y = 2", "claims.py:3: IndentationError"),
        ("\neval('1 +')", "claims.py:2: SyntaxError"),
        (b"x = 1\ny = '\xe9'", "claims.py:2: SyntaxError"),
        ("def f():\n    return 1 / 0\nf()", "claims.py:2: ZeroDivisionError"),
        ("\nimport no_such_module", "claims.py:2: ModuleNotFoundError"),
        ("import my_broken_helper", "my_broken_helper.py:3: NameError"),
        ("import sys\nsys.exit(0)", "claims.py:2: SystemExit"),
        (HEADER + "a = Claim('../up', 'A.')", "claims.py:2: InputError: id must"),
        (
            HEADER + "import sys; a = Claim('a', 'A.', lambda: sys.exit(0), evidence=[Witness()])",
            "claims.py:2: the code of a tried to exit",
        ),
        (HEADER, "states no claim"),
        (HEADER + "a = Claim('a', 'A.')\nb = Claim('a', 'B.')", "claims.py:3: the id a is already"),
        (HEADER + "a = Claim('a', 'A.', repairs=['b'])", "claims.py:2: a cites 'b'"),
    ],
)
def test_a_file_that_cannot_be_audited_gets_one_line(tmp_path, capsys, source, complaint):
    (tmp_path / "my_broken_helper.py").write_text("\n\nunknown")
    status, out, err = audit_file(tmp_path, capsys, source)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize("command", [["audit"], ["explain", "mine/bernoulli"]])
def test_the_report_cannot_replace_the_claims(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "claims.py").write_text(BERNOULLI, "utf-8")
    assert main([*command, "--file", "claims.py", "--output", str(tmp_path / "claims.py")]) == 2
    assert (tmp_path / "claims.py").read_text("utf-8") == BERNOULLI


def test_a_witness_without_variables_leaves_no_empty_line(tmp_path, capsys):
    source = (
        "@claim('a', 'A.', evidence=[Witness()])\ndef a():\n    return given().then(False, n=1)"
    )
    (tmp_path / "claims.py").write_text(HEADER + source)
    main(["explain", "a", "--file", str(tmp_path / "claims.py")])
    assert "False with no variables where n = 1" in " ".join(capsys.readouterr().out.split())


def test_an_ambiguous_id_lists_what_it_could_be(tmp_path, capsys):
    (tmp_path / "claims.py").write_text(HEADER + "x = informal('p/a', 'A.'), informal('q/a', 'A.')")
    assert main(["explain", "a", "--file", str(tmp_path / "claims.py")]) == 2
    assert "'a' could be p/a or q/a" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("patterns", "file", "complaint"), [([["a", "b"]], None, "each pattern"), ([], 3, "file must")]
)
def test_arguments_of_the_wrong_type_are_named(patterns, file, complaint):
    with pytest.raises(InputError, match=complaint):
        audit(*patterns, file=file)


def test_pytest_makes_one_test_of_each_claim_that_a_file_states(tmp_path):
    more = "from learnlaws.proofs.lemmas.sums import sum_splits\nalias = always\n"
    more += "listed = [informal('in-a-list', 'A.'), Claim('slip', 'B.', repairs=['absent'])]"
    (tmp_path / "claims.py").write_text(UNEXPECTED + more, "utf-8")
    command = [sys.executable, "-m", "pytest", "claims.py"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 2 passed" in out
    assert "FAILED claims.py::mine/bernoulli " in out
    assert "at x = -4, n = 3" in out
    assert "slip cites 'absent'" in out
    assert "auditing.py" not in out


def test_pytest_misses_no_failure_that_the_command_finds(tmp_path):
    files = {
        "hidden": "@claim('hidden', 'A.')\ndef _(): ...\ndef _(): ...",
        "looped": "for id in 'ab':\n    one = informal(id, 'It.')",
        "nameless": "a = Claim('whole', 'A.', parts=[Claim('part', 'B.')], expected=Verdict.OPEN)",
        "helped": "make = lambda id: informal(id, 'It.')\na = make('a')\na = make('b')\na = 0",
        "once": "assert __name__ == 'test_once'\na = informal('a', 'A.')\na = informal('b', 'B.')",
    }
    for name, source in files.items():
        (tmp_path / f"test_{name}.py").write_text(HEADER + source)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--doctest-modules",
        "--continue-on-collection-errors",
    ]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 7 passed" in out
    assert "FAILED test_hidden.py::hidden " in out
    assert "FAILED test_nameless.py::part " in out


def test_an_id_under_another_does_not_keep_a_refutation_from_the_findings(tmp_path, capsys):
    source = (
        "false = dict(statement=lambda: given().then(False), evidence=[Witness()])\n"
        "a = informal('p/a', 'A.'), Claim('p/a/b', 'B.', repairs=['p/a/b/c'], **false)\n"
        "c = Claim('p/a/b/c', 'C.', headline=True, repairs=['p/a/d'], **false)\n"
        "d = Claim('p/a/d', 'D.')"
    )
    out = " ".join(audit_file(tmp_path, capsys, HEADER + source)[1].split())
    assert out.startswith("p 2 refuted, 1 informal")
    assert "survive? p/a/b/c no: repair open C." in out
    assert "False as printed p/a/b/c repair open C. p/a/b repair refuted B." in out


def test_a_conclusion_that_survives_is_shown_as_repaired(tmp_path, capsys):
    source = BERNOULLI.replace("repairs=", "headline=True, repairs=")
    page = " ".join(Page(audit_file(tmp_path, capsys, source, "--format", "html")[1]).text.split())
    conclusion = page.partition("once repaired: proved")[2].partition("False as printed")[0]
    assert "As printed" in conclusion
    assert "It holds for" in conclusion


def test_the_page_has_the_source_of_a_helper_from_a_neighbouring_file(tmp_path, capsys):
    (tmp_path / "my_hypotheses.py").write_text("def never(x):\n    return False  # vacuous")
    source = "from my_hypotheses import never\n@claim('a', 'A.')\ndef a(x):\n"
    source += "    return given(h=never(x)).then(x > 0)"
    assert "# vacuous" in audit_file(tmp_path, capsys, HEADER + source, "--format", "html")[1]


def test_an_export_does_not_pass_off_what_rests_on_an_unproved_lemma(tmp_path, capsys):
    source = """from learnlaws.spec.logic import for_all
@claim('doubtful', 'Each x is positive.')
def doubtful(x: Real):
    return given().then(x > 0)

@claim('derived', 'Each x over -1 is over -1/2.')
def derived(x: Real):
    return given(large=x > -1).then(2 * x > -1)

@Smt(twin=without('large')).proves(derived)
def _(by, x):
    by.use(doubtful, x)

@claim('bounded', 'No integer is over 9.')
def bounded(n: Int):
    return given().then(for_all(n, None, lambda i: i <= 9))

@Witness(n=0).refutes(bounded)
def _(by):
    by.use(doubtful, 1)
"""
    audit_file(tmp_path, capsys, HEADER + source, "--export", str(tmp_path / "out"))
    for id, verdict in {"derived": "refuted", "bounded": "open"}.items():
        header = f"; The claim's verdict is {verdict}. It uses doubtful (refuted)."
        assert header in (tmp_path / "out" / id / "obligation-001.smt2").read_text("utf-8")
    assert not list(tmp_path.glob("out/bounded/witness*"))


@pytest.mark.parametrize(
    "statement", ["c = Claim('a', TEXT, headline=True)", "raise OSError(TEXT)"]
)
def test_control_characters_do_not_reach_the_terminal(statement, tmp_path, capsys):
    source = f"from learnlaws.proofs.kernel import Claim\nTEXT = 'a\\x1b[2Kb\\x9b'\n{statement}"
    _, *streams = audit_file(tmp_path, capsys, source)
    assert "a\\x1b[2Kb\\x9b" in "".join(streams)
