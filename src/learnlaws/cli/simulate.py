"""`learnlaws simulate`."""

import re
from argparse import ArgumentParser, Namespace

from learnlaws.cli import output
from learnlaws.cli.main import INTERRUPTED
from learnlaws.impl.simulator import simulate_many
from learnlaws.report import simulation
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.schedules import read_size
from learnlaws.support import files
from learnlaws.support.figures import figure_file, format_of

LARGEST_POOL_FILE = 2**28


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-n", "--n", default="1e4", help="queries in a run, up to 1e7 (default: 1e4)")
    add("-m", "--m", help="size of the uniform pool, up to 1e15 (default: 1e12)")
    add(
        "--pool", metavar="PATH", help="in place of --m: a text file of increasing points of [0, 1]"
    )
    add("--eta", default="0.2", help="the chance that a label is 1 (default: 0.2)")
    add("-p", "--p", default="1/i", help="the chance that step i is random (default: 1/i)")
    add("-k", "--k", default="1", help="neighbours: a number, or a formula in n (default: 1)")
    add("--seed", default="0", help="default: 0")
    add("--runs", default="1", help="independent runs to average (default: 1)")
    add("--jobs", help="worker processes, or -1 for every core (default: 1)")
    add("--plot", metavar="PATH", help="draw risk against n in a .png, .svg or .pdf file")
    output.add_options(parser)
    parser.epilog = "Sizes may be typed 1e6, 10**6 or 1_000_000, and schedules as 1/sqrt(i)."


def run(options: Namespace) -> int:
    plot = None if options.plot is None else figure_file("--plot", options.plot, options.output)
    study = simulate_many(
        options.n,
        options.m,
        runs=options.runs,
        pool=None if options.pool is None else _read_pool(options.pool),
        eta=options.eta,
        p=options.p,
        k=options.k,
        seed=options.seed,
        jobs=None if options.jobs is None else read_size("jobs", options.jobs, at_least=-1),
    )
    try:
        is_json = options.format == "json"
        output.write(options, simulation.document(study) if is_json else simulation.text(study))
    finally:  # a closed pipe should not cost the figure
        if plot is not None:
            files.replace(plot, simulation.picture(study, format_of(plot)))
    return INTERRUPTED if study.interrupted else 0


def _read_pool(path: str) -> list[float]:
    """The numbers in a file, between commas or white space. A JSON list will do."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            content = file.read(LARGEST_POOL_FILE + 1)
    except OSError as error:
        raise InputError(f"--pool: cannot read {path!r}: {error.strerror}") from None
    if len(content) > LARGEST_POOL_FILE:
        raise InputError(f"--pool: {path!r} is larger than {LARGEST_POOL_FILE >> 20} MB")
    points = []
    for word in re.finditer(r"[^\s,\[\]]+", content):
        try:
            points.append(float(word[0]))
        except ValueError:
            raise InputError(f"--pool: {shown(word[0])} in {path!r} is not a number") from None
    return points
