"""`learnlaws simulate`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import inputs, output
from learnlaws.cli.options import add_run_options, given, plot_file
from learnlaws.impl.simulator.study import simulate_many
from learnlaws.report import simulation
from learnlaws.support.figures import save_figure
from learnlaws.support.signals import INTERRUPTED


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-n", "--n", default="1e4", help="queries in a run, up to 1e7 (default: 1e4)")
    add("-m", "--m", help="size of the uniform pool, up to 1e15 (default: 1e12)")
    add("--pool", metavar="PATH", help="in place of --m: a file of increasing points of [0, 1]")
    add("--eta", help="the chance that a label is 1 (default: 0.2)")
    add("-p", "--p", help="the chance that step i is random (default: 1/i)")
    add("-k", "--k", help="neighbours: a number, or a formula in n (default: 1)")
    add("--runs", default="1", help="independent runs to average (default: 1)")
    add_run_options(parser, plot="risk against n")
    output.add_options(parser)
    inputs.add_text_options(parser.add_argument_group("the file of --pool"))
    parser.epilog = "Sizes may be typed 1e6, 10**6 or 1_000_000, and schedules as 1/sqrt(i)."


def run(options: Namespace) -> int:
    plot = plot_file(options)
    pool = None if options.pool is None else inputs.read_points(options.pool, options)
    keywords = given(options, "n", "m", "eta", "p", "k", "runs", "seed", "jobs")
    study = simulate_many(pool=pool, **keywords)
    try:
        is_json = options.format == "json"
        output.write(options, simulation.document(study) if is_json else simulation.text(study))
    finally:  # a closed pipe should not cost the figure
        if plot is not None:
            save_figure(simulation.figure(study), plot)
    return INTERRUPTED if study.interrupted else 0
