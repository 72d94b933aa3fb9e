"""`learnlaws advise`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import output
from learnlaws.cli.options import given
from learnlaws.cli.subjects import load
from learnlaws.practice.advice.advising import SETTINGS, advise
from learnlaws.practice.advice.setups import FAMILIES
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.report.advice import document
from learnlaws.spec.learners.kernels import KERNELS

_ARGUMENTS = ("p", "k", "h", "kernel", "dimension", "noisy", "setting", "budget", "mass", "level")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("family", metavar="FAMILY", help=f"MODULE:NAME of a classifier, or {', '.join(FAMILIES)}")
    add("-p", "--p", help=f"the chance that step i is random (default: {DEFAULT_RATE})")
    add("-k", "--k", help="for knn: the neighbours, as a number or a formula in n")
    add("--h", help="for histogram and kernel: the bandwidth, as a formula in n")
    add("--kernel", choices=KERNELS)
    add("-d", "--dimension", help="default: a fitted classifier's, or else 1")
    noise = parser.add_mutually_exclusive_group().add_argument
    noise("--noisy", action="store_const", const=True, help="the labels are noisy (the default)")
    noise("--noise-free", dest="noisy", action="store_const", const=False, help="they are not")
    add("--setting", choices=SETTINGS, help="default: pool")
    add("--budget", help="the number of labels (default: 200)")
    add("--mass", help="of a region that the random labels may miss (default: 0.1)")
    add("--level", help="the chance of missing it that is acceptable (default: 0.05)")
    output.add_options(parser)


def run(options: Namespace) -> int:
    with output.prints_diverted():
        is_imported = ":" in options.family or "." in options.family
        family = load(options.family) if is_imported else options.family
        advice = advise(family, **given(options, *_ARGUMENTS))
    output.write(options, document(advice) if options.format == "json" else str(advice))
    return 0
