"""`learnlaws stress`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from learnlaws.cli import output, tables
from learnlaws.cli.options import add_run_options, given, plot_file
from learnlaws.cli.subjects import load
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.practice.stressing.built_in import NAMED_STRATEGIES
from learnlaws.practice.stressing.experiment import stress
from learnlaws.practice.stressing.testbeds import LIMITS, PROBLEMS
from learnlaws.practice.stressing.verdicts import BEHIND, STUCK
from learnlaws.report.stress import document, html
from learnlaws.support import extras
from learnlaws.support.figures import save_figure
from learnlaws.support.signals import INTERRUPTED

_FORMATS: dict[str, Callable[..., Any]] = {"text": str, "json": document, "html": html}
_AS_TYPED = (
    *("problems", "p", "budget", "pool_size", "batch_size", "margin"),
    *("runs", "seed", "rerun", "jobs", "timeout", "metric"),
)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("strategy", metavar="STRATEGY", help=f"MODULE:NAME, or {', '.join(NAMED_STRATEGIES)}")
    add("estimator", metavar="ESTIMATOR", help="MODULE:NAME of a classifier or a regressor")
    add("--model", metavar="MODULE:NAME", help="what guides the strategy (default: the estimator)")
    add("--problem", dest="problems", action="append", choices=PROBLEMS, help="may be repeated")
    add("--metric", help="a scorer of scikit-learn's (default: accuracy, or r2)")
    add("-p", "--p", help=f"the augmented arm's chance of a random step (default: {DEFAULT_RATE})")
    add("--budget", help="labels in a run (default: 200, or by the size of the table)")
    add("--pool-size", help="default: 2000")
    add("--batch-size", help="default: 1, or on a table a twentieth of the budget")
    add("--margin", help="the excess over random sampling that counts (default: 0.01)")
    add("--runs", help="runs of each arm on each problem (default: until settled, up to 20)")
    add("--rerun", metavar="SEED", action="append", help="run only this seed from a report")
    add("--timeout", metavar="SECONDS", help="for a step (default: 100 times the slowest, or 30)")
    add_run_options(parser, plot="the curves and the queries")
    add("--fail-if-stuck", action="store_true", help="exit with 1 if the strategy alone is stuck")
    add("--fail-if-behind", action="store_true", help="exit with 1 if it is behind or stuck")
    output.add_options(parser, tuple(_FORMATS))
    tables.add_options(parser, required=False)
    parser.epilog = "A NAME that is a class is made with its defaults. A failed run exits with 1."


def run(options: Namespace) -> int:
    plot = plot_file(options)
    if options.format == "html":
        extras.require("matplotlib", extra="report", purpose="--format html")
    with output.prints_diverted():
        strategy = load(options.strategy) if ":" in options.strategy else options.strategy
        report = stress(strategy, load(options.estimator), **_keywords(options))
    try:
        output.write(options, _FORMATS[options.format](report))
    finally:  # the figure took as long to earn as the report
        if plot is not None:
            save_figure(report.figure(), plot)
    if report.interrupted:
        return INTERRUPTED
    fails = {STUCK: options.fail_if_stuck or options.fail_if_behind, BEHIND: options.fail_if_behind}
    return int(bool(report.failures) or fails.get(report.verdict, False))


def _keywords(options: Namespace) -> dict[str, Any]:
    keywords = given(options, *_AS_TYPED)
    if options.model is not None:
        keywords["model"] = load(options.model)
    if options.data is not None:
        keywords["X"], keywords["y"] = tables.read_table(options, LIMITS)
    return keywords
