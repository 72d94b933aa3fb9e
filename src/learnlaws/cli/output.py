"""The `--format` and `--output` options that every reporting command shares."""

import os
import sys
from argparse import ArgumentError, ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from learnlaws.support import documents, files, overwrites
from learnlaws.support.wording import for_a_terminal


def add_options(parser: ArgumentParser, formats: tuple[str, ...] = ("text", "json")) -> None:
    parser.add_argument("--format", choices=formats, default="text", help="default: text")
    parser.add_argument("--output", metavar="PATH", help="write the report to this file")


def check_destination(options: Namespace) -> None:
    if getattr(options, "output", None) is not None:
        options.output = files.writable("--output", options.output)


def withdrawal(arguments: Sequence[str]) -> Callable[[], None]:
    """A function that removes the report now at `--output`, unless it has been replaced since."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--output", default="")
    try:
        path = Path(parser.parse_known_args(arguments)[0].output)
        earlier = path.stat()
    except (ArgumentError, OSError):
        return lambda: None

    def withdraw() -> None:
        with suppress(OSError):
            if os.path.samestat(path.stat(), earlier) and not files.is_stream(path):
                files.withdraw(path.resolve())

    return withdraw


def write(options: Namespace, report: str | Mapping[str, Any]) -> None:
    """Deliver a report: text as it is, and a document as JSON."""
    if not isinstance(report, str):
        report = documents.dumps(report)
    elif options.format == "text":
        report = for_a_terminal(report).rstrip("\n")
        if options.output is not None and not files.is_stream(options.output):
            report += f"\n\n{overwrites.SIGNATURE}"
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
