"""`learnlaws stress`."""

import inspect
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from learnlaws.cli import output
from learnlaws.cli.main import INTERRUPTED
from learnlaws.cli.subjects import load
from learnlaws.cli.tables import read_rows
from learnlaws.practice import DEFAULT_RATE
from learnlaws.practice.stressing import stress
from learnlaws.practice.stressing.subjects import NAMED_STRATEGIES
from learnlaws.practice.stressing.testbeds import PROBLEMS
from learnlaws.practice.stressing.verdicts import STUCK
from learnlaws.report.stress import document, html
from learnlaws.spec.arguments import InputError
from learnlaws.spec.schedules import read_number, read_size
from learnlaws.support import extras
from learnlaws.support.figures import figure_file

_FORMATS: dict[str, Callable[..., Any]] = {"text": str, "json": document, "html": html}
_AS_TYPED = ("problems", "p", "budget", "pool_size", "batch_size", "seeds")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("strategy", metavar="STRATEGY", help=f"MODULE:NAME, or {', '.join(NAMED_STRATEGIES)}")
    add("estimator", metavar="ESTIMATOR", help="MODULE:NAME of a classifier")
    add("--model", metavar="MODULE:NAME", help="what guides the strategy (default: the estimator)")
    add("--problem", dest="problems", action="append", choices=list(PROBLEMS), help="default: all")
    add("--data", metavar="PATH", help="your own rows: CSV with the labels last, or .npz with X, y")
    add("-p", "--p", help=f"the augmented arm's chance of a random step (default: {DEFAULT_RATE})")
    add("--budget", help="labels in a run (default: 200)")
    add("--pool-size", help="default: 2000")
    add("--batch-size", help="default: 1")
    add("--seeds", help="runs of each arm on each problem (default: 20)")
    add("--seed", default="0", help="what those seeds derive from (default: 0)")
    add(
        "--rerun", metavar="SEED", action="append", help="run this seed from a report, and no other"
    )
    add("--margin", help="the excess over random sampling that counts (default: 0.01)")
    add("--jobs", help="worker processes, or -1 for every core (default: 1)")
    add("--plot", metavar="PATH", help="draw the curves and the queries in a .png, .svg or .pdf")
    add("--fail-if-stuck", action="store_true", help="exit with 1 if the strategy alone is stuck")
    output.add_options(parser, tuple(_FORMATS))
    parser.epilog = "A NAME that is a class is made with its defaults. A failed run exits with 1."


def run(options: Namespace) -> int:
    plot = None if options.plot is None else figure_file("--plot", options.plot, options.output)
    if options.format == "html":
        extras.require("matplotlib", extra="report", purpose="--format html")
    is_named = options.strategy in NAMED_STRATEGIES
    strategy = options.strategy if is_named else _instance(options.strategy)
    report = stress(strategy, _instance(options.estimator), **_keywords(options))
    try:
        output.write(options, _FORMATS[options.format](report))
    finally:  # the figure took as long to earn as the report
        if plot is not None:
            report.plot(plot)
    if report.interrupted:
        return INTERRUPTED
    return int(bool(report.failures) or (options.fail_if_stuck and report.verdict == STUCK))


def _keywords(options: Namespace) -> dict[str, Any]:
    given = {name: value for name in _AS_TYPED if (value := getattr(options, name)) is not None}
    given["seed"] = read_size("--seed", options.seed, at_least=0)
    if options.rerun is not None:
        given["seeds"] = [read_size("--rerun", seed, at_least=0) for seed in options.rerun]
    if options.margin is not None:
        given["margin"] = read_number("--margin", options.margin)
    if options.jobs is not None:
        given["jobs"] = read_size("--jobs", options.jobs, at_least=-1)
    if options.model is not None:
        given["model"] = _instance(options.model)
    if options.data is not None:
        given["X"], given["y"] = read_rows("--data", options.data)
    return given


def _instance(reference: str) -> Any:
    found = load(reference)
    try:
        return found() if inspect.isclass(found) else found
    except TypeError:
        raise InputError(f"{reference} needs arguments: name an instance in a module") from None
