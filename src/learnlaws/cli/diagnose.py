"""`learnlaws diagnose`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from learnlaws.cli import output, tables
from learnlaws.cli.options import given
from learnlaws.cli.subjects import load
from learnlaws.practice.diagnosis.diagnosing import LIMITS, diagnose
from learnlaws.practice.tables import TASKS
from learnlaws.report.diagnosis import document, html
from learnlaws.support import extras

_FORMATS: dict[str, Callable[..., Any]] = {"text": str, "json": document, "html": html}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--learner", metavar="MODULE:NAME", action="append", help="may be repeated (default: four)")
    add("--task", choices=TASKS, help="default: by the learners, or else by the target")
    add("--seed", metavar="N", help="for the folds and the learners (default: 0)")
    output.add_options(parser, tuple(_FORMATS))
    tables.add_options(parser, required=True)


def run(options: Namespace) -> int:
    if options.format == "html":
        extras.require("matplotlib", extra="report", purpose="--format html")
    X, y = tables.read_table(options, LIMITS)
    with output.prints_diverted():
        learners = options.learner and {name: load(name) for name in options.learner}
        found = diagnose(X, y, learners=learners, **given(options, "task", "seed"))
    output.write(options, _FORMATS[options.format](found))
    return 0
