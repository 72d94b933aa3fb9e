"""A paper is a folder, ours and a user's alike."""

import json
import sys
from pathlib import Path

import pytest

from learnlaws import audit, proofs
from learnlaws.cli.main import main
from learnlaws.proofs.catalogue import catalogue, find, select
from learnlaws.proofs.papers import name_of, our_papers, paper_of
from tests.cli.helpers import HEADER, PAPER, validate, write_paper


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_a_folder_gets_the_report_of_a_paper(tmp_path, capsys):
    assert main(["audit", "--file", write_paper(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert out.startswith("mine: On powers, example.org/powers\n  1 refuted\n")
    assert "All 3 verdicts are as expected" in out


def test_a_result_is_found_by_its_name(tmp_path, capsys):
    folder = write_paper(tmp_path)
    assert main(["explain", "theorem", "2.1", "--file", folder, "--format", "json"]) == 0
    validate(document := json.loads(capsys.readouterr().out))
    assert document["selected"] == ["mine/thm-2.1"]
    assert "Theorem 2.1, repaired" in [claim["name"] for claim in document["claims"]]
    assert audit("Theorem 2.1", file=folder).selected == ("mine/thm-2.1", "mine/thm-2.1/repaired")


def test_an_addition_and_its_steps_are_not_the_authors(tmp_path):
    manifest = "title = 'A'\n[additions]\n'mine/thm-2.1' = 'A stronger bound'"
    result = audit(file=write_paper(tmp_path, {"paper.toml": manifest}))
    added = {result.name(id) for id in result.selected if result.is_addition(id)}
    assert added == {"A stronger bound", "A stronger bound, repaired"}


def test_a_package_may_use_relative_imports(tmp_path):
    results = PAPER["results.py"].replace("from lemmas.", "from .lemmas.")
    folder = write_paper(tmp_path / "powers_paper", {"__init__.py": "", "results.py": results})
    assert len(audit(file=folder).selected) == 3


def test_two_papers_may_have_files_of_one_name(tmp_path):
    first = write_paper(tmp_path / "first")
    other = {"paper.toml": "title = 'B'", "results.py": HEADER + "informal('b', 'B.')"}
    second = write_paper(tmp_path / "second", other | {"lemmas/squares.py": ""})
    assert [len(audit(file=each).selected) for each in (first, second, first)] == [3, 1, 3]


def test_hidden_folders_and_environments_are_not_run(tmp_path):
    skipped = {".git/a.py": "1/0", "env/pyvenv.cfg": "", "env/b.py": "1/0"}
    assert audit(file=write_paper(tmp_path, skipped)).ok


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"paper.toml": None}, "needs a paper.toml"),
        ({"paper.toml": "title = "}, "paper.toml: Invalid value"),
        ({"paper.toml": "link = 'https://example.org'"}, "title must be"),
        ({"paper.toml": "title = 'A'\ntitel = 'B'"}, "'titel' is none of"),
        ({"paper.toml": "title = 'A'\nlink = 'javascript:f()'"}, "link must start"),
        ({"paper.toml": "title = 'A'\n[names]\nthm-2.1 = 'T'"}, "[names] must have"),
        ({"paper.toml": "title = 'A'\n[names]\nabsent = 'T'"}, "'absent' is the id of no claim"),
        ({"paper.toml": "title = 'A'\n[additions]\nabsent = 'T'"}, "'absent' is the id of no"),
        ({"paper.toml": "title = 'A'\nnames.a = 'T'\nadditions.a = 'T'"}, "'a' is in both"),
        ({"lemmas/squares.py": "\n1/0"}, "squares.py:2: ZeroDivisionError"),
        ({"statistics.py": ""}, "statistics.py:1: ImportError: `import statistics` does not give"),
    ],
)
def test_a_folder_that_cannot_be_audited_gets_one_line(tmp_path, capsys, files, complaint):
    assert main(["audit", "--file", write_paper(tmp_path, files)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert complaint in err


@pytest.mark.parametrize("name", ["paper.toml", "lemmas/squares.py"])
def test_the_report_cannot_replace_a_file_of_the_paper(tmp_path, name):
    assert main(["audit", "--file", write_paper(tmp_path), "--output", str(tmp_path / name)]) == 2
    assert (tmp_path / name).read_text("utf-8") == PAPER[name]


def test_our_papers_are_such_folders():
    folder = Path(proofs.__file__).parent / "practical"
    assert audit("Statement 1", file=folder).selected == ("practical/statement-1",)


def test_each_claim_of_our_papers_has_a_name_of_its_own():
    claims, papers = catalogue(), our_papers()
    assert {id for paper in papers for id in (*paper.names, *paper.additions)} <= set(claims)
    for id, claim in claims.items():
        if paper := paper_of(claim, papers):
            assert id.startswith(f"{paper.folder.name}/")
            assert name_of(claim, papers) != id
    assert len({name_of(claim, papers) for claim in claims.values()}) == len(claims)
    assert find("Corollary 5.7, line 4", claims, papers).id == "active/cor-5.7/line-4"
    assert select(["corollary 5.7"], claims, papers) == select(["active/cor-5.7"], claims)
