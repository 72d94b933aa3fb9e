"""Whatever the manual names exists, and what it tells people to import is public."""

import ast
import doctest
import inspect
import re
from importlib import import_module
from pkgutil import resolve_name

import pytest

from learnlaws.proofs.catalogue import catalogue
from tests.project import promises
from tests.project.manual import EXAMPLES, PAGES, ROOT, WRITTEN, blocks, by_name, prose

each_page = pytest.mark.parametrize("page", **by_name(PAGES))


def spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def found(pattern, page):
    return {match for span in spans(page) for match in re.findall(pattern, span)}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_public(dotted):
    """Whether each step of `learnlaws.a.b` is to a module, until one is to a name in `__all__`."""
    module = import_module("learnlaws")
    for name in dotted.split(".")[1:]:
        if name in getattr(module, "__all__", ()):
            if not inspect.ismodule(module := getattr(module, name)):
                return True
        else:
            try:
                module = import_module(f"{module.__name__}.{name}")
            except ImportError:
                return False
    return True


def names_used(source):
    """The dotted names under `learnlaws` that the code imports, or reaches through an import."""
    nodes, bound = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            bound |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            bound |= {a.asname or a.name: a.name for a in node.names}
    reached = [ast.unparse(node).partition(".") for node in nodes if type(node) is ast.Attribute]
    names = {
        *bound.values(),
        *(f"{bound[root]}.{rest}" for root, _, rest in reached if root in bound),
    }
    return {re.split(r"[^\w.]", name)[0] for name in names if name.startswith("learnlaws.")}


def code_of(path):
    if path.suffix == ".py":
        return path.read_text("utf-8")
    typed = doctest.DocTestParser().get_examples
    return "".join(
        body if language == "python" else "".join(example.source for example in typed(body))
        for language, body in blocks(path, "python", "pycon")
    )


@pytest.mark.parametrize("path", **by_name(PAGES + EXAMPLES))
def test_examples_use_only_public_names(path):
    assert [name for name in names_used(code_of(path)) if not is_public(name)] == []


def test_private_names_are_noticed():
    source = """
from learnlaws import contracts
from learnlaws.spec import active
from learnlaws.spec.logic import Table, total
active.open_points("?").count, active.pool.is_open, contracts.KNearest, contracts.Missing
"""
    assert {name for name in names_used(source) if not is_public(name)} == {
        "learnlaws.contracts.Missing",
        "learnlaws.spec.active.pool.is_open",
        "learnlaws.spec.logic.Table",
    }


@pytest.mark.parametrize("page", **by_name(WRITTEN))
def test_dotted_names_exist_and_are_public(page):
    for name in found(r"^learnlaws(?:\.\w+)+(?![\w/])", page):
        resolve_name(name)
        assert is_public(name), name


@pytest.mark.parametrize("page", **by_name([*PAGES, ROOT / "CHANGELOG.md"]))
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)", re.sub(r"`[^`]*`", "", prose(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    paths = [page.relative_to(ROOT).as_posix() for page in others]
    assert [path for path in paths if f"]({path})" not in prose(readme)] == []


@each_page
def test_files_exist(page):
    paths = found(r"(?<![\w/])(?:spec|impl|proofs|src|tests|docs|examples|benchmarks)/\S*", page)
    assert [
        path for path in paths if not re.search("[A-Z]", path) and not (ROOT / path).exists()
    ] == []


@each_page
def test_claims_exist(page):
    ids = found(r"(?<![\w/])(?:active|practical|lemmas|textbook)/\w[\w./-]*", page)
    assert ids - set(catalogue()) == set()


@each_page
def test_flags_and_make_targets_exist(page):
    if page.name != "mutation.md":  # its flags are those of a development tool
        flags = {flag for command in promises.commands().values() for flag in command}
        assert found(r"(?<![\w-])--[a-z][\w-]*", page) - flags == set()
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert found(r"\bmake ([\w-]+)", page) - set(targets) == set()


def test_the_manual_describes_every_law_and_schema():
    manual = {span for page in PAGES for span in spans(page)}
    schemas = {f"learnlaws.{name.replace('-', '/')}" for name in promises.schemas()}
    assert {*promises.laws(), *schemas} - manual == set()
