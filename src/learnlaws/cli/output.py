"""The `--format` and `--output` options that every reporting command shares."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Any

from learnlaws.support import documents, files
from learnlaws.support.wording import for_a_terminal


def add_options(parser: ArgumentParser, formats: tuple[str, ...] = ("text", "json")) -> None:
    parser.add_argument("--format", choices=formats, default="text", help="default: text")
    parser.add_argument("--output", metavar="PATH", help="write the report to this file")


def check_destination(options: Namespace) -> None:
    if getattr(options, "output", None) is not None:
        options.output = files.writable("--output", options.output)


def write(options: Namespace, report: str | Mapping[str, Any]) -> None:
    """Deliver a report: text as it is, and a document as JSON."""
    if not isinstance(report, str):
        report = documents.dumps(report)
    elif options.format == "text":
        report = for_a_terminal(report)
    report = report.rstrip("\n") + "\n"
    if options.output is None:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(report.encode(encoding, "backslashreplace").decode(encoding))
        sys.stdout.flush()
    else:
        files.replace(options.output, report)


@contextmanager
def prints_diverted() -> Iterator[None]:
    """What users' code prints, from C too, goes to standard error and not into the report."""
    sys.stdout.flush()
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(original, 1)
        os.close(original)
