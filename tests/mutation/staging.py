"""Lays out a copy of the project in the form that mutmut can work on."""

import ast
import json
import os
import shutil
from collections.abc import Callable
from operator import methodcaller
from pathlib import Path

from tests.mutation.areas import ROOT, Area

PACKAGE = Path("src/learnlaws")
CONTROL = 424242
UNDERSTOOD = {"abstractmethod", "classmethod", "staticmethod"}
UNNEEDED_PLUGINS = (
    "cacheprovider",
    "doctest",
    "faulthandler",
    "junitxml",
    "legacypath",
    "logging",
    "pastebin",
    "stepwise",
    "threadexception",
    "unittest",
    "unraisableexception",
)


def stage(area: Area) -> None:
    """mutmut does not follow the package's links, so the copy has real folders."""
    ignore = shutil.ignore_patterns("__pycache__")
    for folder in (PACKAGE, Path("tests")):
        shutil.rmtree(area.folder / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, area.folder / folder, ignore=ignore)
    for source, old, new in area.edits:
        _rewrite(area.folder / PACKAGE / source, methodcaller("replace", old, new))
    for source in area.sources:
        _rewrite(area.folder / PACKAGE / source, prepared)
    (area.folder / "pyproject.toml").write_text(_settings(area), "utf-8")


def _rewrite(copy: Path, change: Callable[[str], str]) -> None:
    changed = copy.stat().st_mtime
    copy.write_text(change(copy.read_text("utf-8")), "utf-8")
    os.utime(copy, (changed, changed))  # mutmut redoes only what is newer than its own


def prepared(source: str) -> str:
    module = ast.parse(source)
    for scope in [module, *(node for node in module.body if isinstance(node, ast.ClassDef))]:
        for statement in scope.body:
            if isinstance(statement, ast.FunctionDef):
                _add_control(statement)
    return ast.unparse(_Undecorated().visit(module))


class _Undecorated(ast.NodeTransformer):
    def visit_FunctionDef(self, function: ast.FunctionDef) -> list[ast.stmt]:
        self.generic_visit(function)
        return [function, *_take_decorators(function)]


def _add_control(function: ast.FunctionDef) -> None:
    """Start with an idle number. Tests that fail when it changes would fail on anything."""
    place = 0 if ast.get_docstring(function) is None else 1
    function.body.insert(place, ast.Expr(ast.Constant(CONTROL)))


def _take_decorators(function: ast.FunctionDef) -> list[ast.stmt]:
    """Turn `@d` above `def f` into `f = d(f)` below it, since mutmut skips decorated functions."""
    decorators = [ast.unparse(each) for each in reversed(function.decorator_list)]
    if set(decorators) <= UNDERSTOOD:
        return []
    function.decorator_list, name = [], function.name
    return [ast.parse(f"{name} = ({each})({name})").body[0] for each in decorators]


def _settings(area: Area) -> str:
    mutmut = {
        "source_paths": ["src"],
        "only_mutate": [str(PACKAGE / source) for source in area.sources],
        "pytest_add_cli_args_test_selection": list(map(str, area.tests)),
        # Each mutant starts pytest anew, so all that it does not need is off.
        "pytest_add_cli_args": ["--assert=plain", *(f"-pno:{each}" for each in UNNEEDED_PLUGINS)],
        # These only repeat "string.wrap", which changes the same strings.
        "disable_mutation_types": ["string.lower", "string.upper"],
        # A process that has run the tests would pass its warm caches on to the mutants.
        "process_isolation": "forkserver",
        "timeout_constant": 1.0,
        "timeout_multiplier": 5.0,
        "track_dependencies": False,
        "use_git_change_detection": False,
    }
    pytest = {
        "pythonpath": ["."],
        "addopts": ["--import-mode=importlib", "-m", "not slow"],
        "markers": ["slow"],
    }
    return "".join(
        f"[tool.{tool}]\n"
        + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for tool, table in (("mutmut", mutmut), ("pytest.ini_options", pytest))
    )
