"""`learnlaws check MODULE:NAME`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import output, subjects
from learnlaws.oracle.checking import Trial, entries, require_known, save_in
from learnlaws.oracle.engine.results import has_new_fault
from learnlaws.oracle.engine.running import Options
from learnlaws.report import check as reporting
from learnlaws.support import files


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="MODULE:NAME", help="a subject, a (subject, contract) pair or a list")
    add("--effort", type=float, default=1, metavar="X", help="run X times as many cases")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--strict", action="store_true", help="count a fragile law as failed")
    add("--law", action="append", metavar="LAW", help="run the main law and this one; repeatable")
    add("--xfail", action="append", default=[], metavar="LAW[=REASON]", help="expect it to fail")
    add("--save", metavar="FOLDER", help="save each failure here, for `learnlaws replay`")
    output.add_options(parser, ("text", "json", "junit"))
    parser.epilog = "A NAME that is a class is made with its defaults."


def run(options: Namespace) -> int:
    declared = (entry.partition("=") for entry in options.xfail)
    xfail = {law: reason or "expected" for law, _, reason in declared}
    settings = Options(effort=options.effort, seed=options.seed, strict=options.strict, xfail=xfail)
    folder = None if options.save is None else files.folder("--save", options.save)
    with output.prints_diverted():
        trials = [Trial.of(*entry) for entry in entries(subjects.load(options.target))]
        require_known("--xfail", xfail, trials)
        require_known("--law", options.law or (), trials)
        reports = [trial.report(settings, _chosen(trial, options.law)) for trial in trials]
    broken = [result for report in reports for result in report.results if has_new_fault(result)]
    paths = [save_in(folder, result) for result in broken] if folder else []
    if options.format == "json":
        output.write(options, reporting.document(reports, settings))
    elif options.format == "junit":
        output.write(options, reporting.xml(reports))
    else:
        output.write(options, reporting.text(reports, paths, options.target))
    return int(not all(report.ok for report in reports))


def _chosen(trial: Trial, laws: list[str] | None) -> list[str] | None:
    """Without its main law a subject could never be ok."""
    return laws and [*laws, *(law.id for law in trial.laws.values() if law.main)]
