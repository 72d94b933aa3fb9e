"""`learnlaws replay FILE MODULE:NAME`."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from learnlaws.cli import output, subjects
from learnlaws.oracle.checking import replay
from learnlaws.oracle.engine import timing
from learnlaws.oracle.engine.results import Outcome
from learnlaws.report import check as reporting
from learnlaws.spec.arguments import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved failure")
    parser.add_argument("target", metavar="MODULE:NAME", help="the subject, as for `check`")
    parser.add_argument("--strict", action="store_true", help="count a fragile law as failed")
    parser.add_argument(
        "--timeout",
        type=float,
        default=timing.SECONDS,
        metavar="S",
        help="a call has hung after S seconds (default: 20)",
    )
    output.add_options(parser)


def run(options: Namespace) -> int:
    with suppress(OSError):  # the one input that is also an earlier output
        if options.output is not None and options.output.samefile(options.file):
            raise InputError(f"--output would write over {options.file!r}, which is replayed")
    with output.prints_diverted():
        result = replay(
            options.file,
            subjects.load(options.target),
            strict=options.strict,
            timeout=options.timeout,
        )
    write = reporting.replay_document if options.format == "json" else reporting.replay_text
    output.write(options, write(result))
    return int(result.outcome not in (Outcome.PASSED, Outcome.FRAGILE))
