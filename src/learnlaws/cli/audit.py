"""`learnlaws audit`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import output
from learnlaws.support import extras, files


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "patterns",
        metavar="PATTERN",
        nargs="*",
        help="a claim's id or a glob, such as practical or 'active/cor-*' (default: every claim)",
    )
    add("--steps", action="store_true", help="list each step, repair and lemma too")
    add("--export", metavar="FOLDER", help="write SMT-LIB obligations and JSON witnesses here")
    add_shared_options(parser)
    output.add_options(parser, ("text", "json", "junit", "html"))


def add_shared_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--file", metavar="PATH", help="take the claims from this Python file, which is run")
    add("--thorough", action="store_true", help="raise the bounds and sample sizes")
    add("--jobs", metavar="N", type=int, default=-1, help="processes (default: one for each core)")


def run(options: Namespace) -> int:
    folder = None if options.export is None else files.folder("--export", options.export)
    if options.format == "html":
        for package in ("jinja2", "matplotlib"):
            extras.require(package, extra="report", purpose="--format html")

    from learnlaws.proofs.auditing import audit
    from learnlaws.report import audit_json, audit_junit, audit_text, export

    with output.prints_diverted():
        result = audit(
            *options.patterns, file=options.file, thorough=options.thorough, jobs=options.jobs
        )
    if options.format == "json":
        output.write(options, audit_json.document(result))
    elif options.format == "junit":
        output.write(options, audit_junit.xml(result))
    elif options.format == "html":
        from learnlaws.report.webpage.page import html

        output.write(options, html(result).encode("ascii", "xmlcharrefreplace").decode("ascii"))
    else:
        every_step = options.steps or bool(options.patterns or options.file)
        output.write(options, audit_text.text(result, every_step=every_step))
    if folder is not None:
        export.export(result, folder)
    return 0 if result.ok else 1
