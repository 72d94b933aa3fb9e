"""`learnlaws check MODULE:NAME`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from learnlaws.cli import output, subjects
from learnlaws.impl.parallel import read_jobs
from learnlaws.oracle.checking import Trial, entries, require_known, save_in
from learnlaws.oracle.engine import timing
from learnlaws.oracle.engine.results import Report, has_new_fault
from learnlaws.oracle.engine.running import Options
from learnlaws.report import check as reporting
from learnlaws.support import extras, files


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="MODULE:NAME", help="a subject, a (subject, contract) pair or a list")
    add("--effort", type=float, default=1, metavar="X", help="run X times as many cases")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--strict", action="store_true", help="count a fragile law as failed")
    add("--law", action="append", metavar="LAW", help="run the main law and this one; repeatable")
    add("--xfail", action="append", default=[], metavar="LAW[=REASON]", help="expect it to fail")
    add("--save", metavar="FOLDER", help="save each failure here, for `learnlaws replay`")
    add(
        "--timeout",
        type=float,
        default=timing.SECONDS,
        metavar="S",
        help="a call has hung after S seconds (default: 20)",
    )
    add(
        "--jobs", default=1, metavar="N", help="worker processes, or -1 for every core (default: 1)"
    )
    output.add_options(parser, ("text", "json", "junit", "html"))
    parser.epilog = "A NAME that is a class is made with its defaults."


def run(options: Namespace) -> int:
    declared = (entry.partition("=") for entry in options.xfail)
    xfail = {law: reason or "expected" for law, _, reason in declared}
    settings = Options(
        effort=options.effort,
        seed=options.seed,
        strict=options.strict,
        xfail=xfail,
        timeout=options.timeout,
    )
    jobs = read_jobs(options.jobs)
    if options.format == "html":
        extras.require("jinja2", extra="report", purpose="--format html")
    folder = None if options.save is None else files.folder("--save", options.save)
    with output.prints_diverted():
        trials = [Trial.of(*entry, settings) for entry in entries(subjects.load(options.target))]
        require_known("--xfail", xfail, trials)
        require_known("--law", options.law or (), trials)
    reports: list[Report] = []
    try:
        with output.prints_diverted():
            for trial in trials:
                reports.append(trial.report(settings, _chosen(trial, options.law), jobs))
    except KeyboardInterrupt:
        if reports:
            _deliver(options, settings, reports, folder, unfinished=len(trials) - len(reports))
        raise
    _deliver(options, settings, reports, folder, unfinished=0)
    return int(not all(report.ok for report in reports))


def _deliver(
    options: Namespace,
    settings: Options,
    reports: list[Report],
    folder: Path | None,
    *,
    unfinished: int,
) -> None:
    broken = [result for report in reports for result in report.results if has_new_fault(result)]
    paths = [path for result in broken for path in save_in(folder, result)] if folder else []
    if options.format == "json":
        output.write(options, reporting.document(reports, settings, unfinished))
    elif options.format == "junit":
        output.write(options, reporting.xml(reports, unfinished))
    elif options.format == "html":
        from learnlaws.report.webpage.check_page import html

        output.write(options, html(reports, settings, unfinished))
    else:
        output.write(options, reporting.text(reports, paths, options.target, unfinished))


def _chosen(trial: Trial, laws: list[str] | None) -> list[str] | None:
    """Without its main law a subject could never be ok."""
    return laws and [*laws, *(law.id for law in trial.laws.values() if law.main)]
