"""The examples in the docs and in examples/ run as written."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docs import generate

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = sorted(ROOT.glob("examples/*.py"))


def blocks(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, body) for language, body in fenced if language in languages]


def run(*arguments, folder):
    environment = os.environ | {"COLUMNS": "100", "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A folder that looks like a checkout to the examples, and that they may write to."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def by_name(paths):
    return {"argvalues": paths, "ids": [path.name for path in paths]}


@pytest.mark.parametrize(
    "page", **by_name([page for page in PAGES if blocks(page, "python", "pycon")])
)
def test_python_examples(page, checkout):
    namespace = {"__name__": "example"}
    for language, body in blocks(page, "python", "pycon"):
        if language == "python":
            exec(compile(body, page.name, "exec"), namespace)
        else:
            session = doctest.DocTestParser().get_doctest(body, namespace, page.name, None, 0)
            runner = doctest.DocTestRunner(
                optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            assert runner.run(session, clear_globs=False).failed == 0
            namespace = session.globs


@pytest.mark.parametrize("page", **by_name([page for page in PAGES if blocks(page, "console")]))
def test_commands(page, checkout):
    for _, body in blocks(page, "console"):
        for command in re.findall(r"^\$ (learnlaws .*)", body.replace("\\\n", ""), re.MULTILINE):
            done = run("-m", *shlex.split(command, comments=True), folder=checkout)
            assert done.returncode == command.endswith("# exits 1"), (command, done.stderr)


@pytest.mark.parametrize("example", **by_name(EXAMPLES))
def test_examples(example, checkout):
    runner = ["-m", "pytest"] if example.name.startswith("test_") else []
    done = run(*runner, example.relative_to(ROOT), folder=checkout)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", **by_name(PAGES))
def test_links_lead_somewhere(page):
    targets = re.findall(
        r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    )
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_pages_are_current():
    stale = [
        path.name for path, text in generate.pages().items() if path.read_text("utf-8") != text
    ]
    assert stale == [], "run `make docs`"
