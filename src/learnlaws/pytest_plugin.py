"""The pytest plugin: options and a summary for `parametrize_with_laws`, and claims as tests.

Every pytest run loads this module, so it imports next to nothing until a law or an option needs it.
"""

import os
import sys
from typing import TYPE_CHECKING, Any

from learnlaws.support.pytest_session import Session, current, sessions

if TYPE_CHECKING:
    import pytest

pytest_plugins = ["learnlaws.pytest_claims"]


def pytest_addoption(parser: "pytest.Parser") -> None:
    add = parser.getgroup("learnlaws").addoption
    add("--learnlaws-effort", type=float, metavar="X", help="run X times as many cases of each law")
    add("--learnlaws-seed", type=int, metavar="N", help="draw the cases from this seed")
    add("--learnlaws-strict", action="store_true", default=None, help="fail on a fragile law")
    add("--learnlaws-timeout", type=float, metavar="S", help="a call has hung after S seconds")
    add("--learnlaws-save", metavar="FOLDER", help="save failures here, for `learnlaws replay`")


def pytest_configure(config: "pytest.Config") -> None:
    session = Session()
    sessions.append(session)
    config.add_cleanup(lambda: sessions.remove(session))
    session.stderr = os.dup(2)  # which pytest is not capturing just now
    config.add_cleanup(lambda: os.close(session.stderr))
    for name in ("effort", "seed", "strict", "timeout"):
        if (value := config.getoption(f"learnlaws_{name}")) is not None:
            session.overrides[name] = value
    folder = config.getoption("learnlaws_save")
    if session.overrides or folder is not None:
        from pytest import UsageError  # noqa: PT013

        from learnlaws.oracle.engine import running
        from learnlaws.spec.arguments import InputError
        from learnlaws.support import files

        try:
            running.Options(**session.overrides)
            if folder is not None:
                session.save = files.folder("save", config.invocation_params.dir / folder)
        except InputError as error:
            raise UsageError(f"--learnlaws-{error}") from None


def pytest_collection_finish(session: "pytest.Session") -> None:
    # The decorator's module has a hook of its own, which only a run that uses it needs.
    decorator = sys.modules.get("learnlaws.oracle.parametrize")
    if decorator is not None and not session.config.pluginmanager.is_registered(decorator):
        session.config.pluginmanager.register(decorator)


def pytest_runtest_teardown(item: "pytest.Item") -> None:
    # A test's properties are what reaches the controller under pytest-xdist.
    while current().finished:
        item.user_properties.append(("learnlaws", current().finished.pop()))


def pytest_terminal_summary(terminalreporter: Any) -> None:
    runs = [
        run
        for report in terminalreporter.stats.get("", ())
        if getattr(report, "when", None) == "teardown"
        for name, run in report.user_properties
        if name == "learnlaws"
    ]
    if runs:
        from learnlaws.oracle.engine.results import tally

        terminalreporter.write_line(f"learnlaws: {tally(run[:2] for run in runs)}")
        for subject in sorted({run[2] for run in runs} - {""}):
            terminalreporter.write_line(f"learnlaws: only the general laws applied to {subject}")
