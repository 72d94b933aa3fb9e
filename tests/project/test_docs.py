"""The examples in the docs and in examples/ run as written, and print what the pages show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from docs import generate
from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Judgement
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.report import audit_text
from tests.project.manual import EXAMPLES, FENCED, PAGES, ROOT, WRITTEN, blocks, by_name

LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
SLOW_EXAMPLES = {"on_cluster.py"}
FILE_NAME = re.compile(r"# ([\w/]+\.(?:py|toml))\n")
"""As the first line of a block, it says that the reader adds the block to that file."""


def shell(command):
    """Run a command as someone would who has activated this environment."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": "100", "PYTHONUTF8": "1"}
    return subprocess.run(
        command, shell=True, env=environment, capture_output=True, encoding="utf-8"
    )


def shows(shown, printed):
    """Whether the texts agree, however they are spaced, where `...` stands for any text."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def expected_audit():
    """What `make audit` prints if it reaches the ledger's verdicts, as the claims' tests ask."""
    verdicts = expected_verdicts()
    judgements = {id: Judgement(claim, verdicts[id]) for id, claim in catalogue().items()}
    return audit_text.text(Audit(tuple(judgements), judgements, verdicts))


def run_commands(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        if command == "make test":  # which is running these tests
            continue
        if command == "make audit":
            printed = expected_audit()
        else:
            done = shell(command)
            assert done.returncode == command.endswith("# exits 1"), (command, done.stderr)
            printed = done.stdout
        assert not shown or shows(shown, printed), f"$ {command}\n{printed}"


def run_prompts(session, namespace, name):
    session = session.replace("\n\n", "\n")  # doctest would end the output at a blank line
    test = doctest.DocTestParser().get_doctest(session, namespace, name, None, 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed == 0
    namespace |= test.globs


@pytest.mark.parametrize("page", **by_name(PAGES))
def test_every_block_is_of_a_kind_that_is_run_or_is_data(page):
    languages = {language for language, _ in FENCED.findall(page.read_text("utf-8"))}
    assert languages <= {"python", "pycon", "console", "json", "toml"}


@pytest.mark.parametrize(
    "page", **by_name([page for page in WRITTEN if blocks(page, "python", "pycon", "console")])
)
def test_a_page_can_be_followed_in_an_empty_folder(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    namespace = {"__name__": "example"}
    for language, body in blocks(page, "python", "pycon", "console", "toml"):
        if named := FILE_NAME.match(body):
            (path := Path(named[1])).parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(body)
        elif language == "python":
            exec(compile(body, page.name, "exec"), namespace)
        elif language == "pycon":
            run_prompts(body, namespace, page.name)
        elif language == "console":
            run_commands(body)


def test_output_that_differs_is_noticed():
    assert shows("a\n...\nc.\n...", "a\n b\n c.")
    assert not shows("a\n...\nc", "a b c d")
    assert not shows("a\nc", "a b c")


@pytest.mark.parametrize(
    "name",
    [pytest.param(e.name, marks=[pytest.mark.slow] * (e.name in SLOW_EXAMPLES)) for e in EXAMPLES],
)
def test_examples(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    runner = ["-m", "pytest"] if name.startswith("test_") else []
    done = subprocess.run([sys.executable, *runner, f"examples/{name}"], capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")


def test_the_written_pages_are_short():
    assert sum(len(page.read_text("utf-8").split()) for page in WRITTEN) <= 20_000


def test_generated_pages_are_current():
    pages = generate.pages()
    assert {page.resolve() for page in PAGES if page not in WRITTEN} == set(pages)
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"


@pytest.mark.parametrize("topic", generate.PAPERS)
def test_the_map_lists_each_item_of_the_paper_once(topic):
    stated = [id.split("/")[1] for id in catalogue() if id.rpartition("/")[0] == topic]
    listed = [claim for _, claim, _, _ in generate.ITEMS[topic]]
    steps = {claim for claim in listed if "/" in claim}  # a passage may be a step of a result
    assert sorted(listed) == sorted([*stated, *steps])


def test_each_failure_in_the_survey_is_confirmed_and_has_a_cause():
    found = generate.SURVEY["estimators"]
    failures = {(name, law) for name, entry in found.items() for law in entry["failed"]}
    assert {failure for failure in failures if not generate.causes(*failure)} == set()
    used = {title for failure in failures for title in generate.causes(*failure)}
    assert used == {title for title, *_ in generate.CAUSES}
    assert [name for name, entry in found.items() if entry["unconfirmed"]] == []
