"""Picks the command, and turns what stops it into one line and an exit status.

A command is a module of this package with `configure(parser)` and `run(options) -> int`.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Any, NoReturn

from learnlaws.cli import output
from learnlaws.spec.arguments import InputError
from learnlaws.support import overwrites
from learnlaws.support.extras import MissingExtra
from learnlaws.support.signals import INTERRUPTED, termination_as_interrupt
from learnlaws.support.supervisor import Crash, supervised
from learnlaws.support.watchdog import exiting_if_stuck
from learnlaws.support.wording import for_a_terminal

FAILED, WRONG_CALL, PIPE_CLOSED = 1, 2, 141

COMMANDS = {
    "audit": "decide the papers' claims",
    "explain": "show one claim: its statement, reading, evidence, witness and repair",
    "simulate": "run Algorithm 1 with the adversary, and report the risk of k-NN",
    "check": "hold estimators or query strategies to their laws",
    "replay": "run a saved failure again",
    "stress": "see whether a query strategy gets stuck",
    "diagnose": "find a table's outliers, compare learners on it, and see if it is large enough",
    "advise": "say what the active-learning paper promises for a set-up",
}


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation would stop working when a later release adds a flag that starts alike.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this is the program, which has a process to itself and is supervised."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    command, withdraw_earlier_report = partial(_status_of, words), output.withdrawal(words)
    try:
        status = supervised(command) if arguments is None and hasattr(os, "fork") else command()
    except Crash as crash:
        print(f"learnlaws: crashed before the command had finished ({crash})", file=sys.stderr)
        status = FAILED
    if status == FAILED:  # if it left no report, the last run's must not pass for one
        withdraw_earlier_report()
    return status


def _status_of(arguments: list[str]) -> int:
    try:
        with termination_as_interrupt(), exiting_if_stuck(), overwrites.refused():
            return _run(arguments)
    except BrokenPipeError:
        # Python flushes standard output at exit, which would raise once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, MissingExtra, OSError) as error:
        print(for_a_terminal(f"learnlaws: {error}"), file=sys.stderr)
        return WRONG_CALL
    except BrokenExecutor:
        print("learnlaws: a worker died, perhaps for want of memory: try --jobs 1", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print("learnlaws: interrupted", file=sys.stderr)
        return INTERRUPTED


def _run(arguments: list[str]) -> int:
    parser = _Parser(prog="learnlaws", description="Machine-checked laws for learning algorithms.")
    parser.add_argument("--version", action="version", version=version("learnlaws"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if arguments[:1] == [name]:  # the other commands' imports would only slow this one
            command = import_module(f"learnlaws.cli.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    try:
        options = parser.parse_args(arguments)
    except SystemExit:  # after --help or --version
        sys.stdout.flush()
        return 0
    output.check_destination(options)
    try:
        return int(options.run(options))
    except SystemExit as exit:
        print(for_a_terminal(f"learnlaws: stopped by {exit!r} in your code"), file=sys.stderr)
        return FAILED
