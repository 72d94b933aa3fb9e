"""Options that several commands share. Their values go on as typed, and the functions read them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from learnlaws.support.figures import figure_file


def given(options: Namespace, *names: str) -> dict[str, Any]:
    """Those of the options that were typed, so that the others keep the function's defaults."""
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def add_run_options(parser: ArgumentParser, *, plot: str) -> None:
    add = parser.add_argument
    add("--seed", metavar="N", help="what the runs' seeds derive from (default: 0)")
    add("--jobs", metavar="N", help="worker processes, or -1 for every core (default: 1)")
    add("--plot", metavar="PATH", help=f"draw {plot} in a .png, .svg or .pdf file")


def plot_file(options: Namespace) -> Path | None:
    return None if options.plot is None else figure_file("--plot", options.plot)
