"""`learnlaws audit`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from learnlaws.cli import output
from learnlaws.spec.arguments import InputError
from learnlaws.support import extras, files

if TYPE_CHECKING:
    from learnlaws.proofs.auditing import Audit


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "patterns",
        metavar="PATTERN",
        nargs="*",
        help="an id, a name or a glob, such as practical or 'active/cor-*' (default: every claim)",
    )
    add("--steps", action="store_true", help="list each step, repair and lemma too")
    add("--export", metavar="FOLDER", help="write SMT-LIB obligations and JSON witnesses here")
    add("--proofs", action="store_true", help="with --export, write cvc5's proof of each step too")
    add_shared_options(parser)
    output.add_options(parser, ("text", "json", "junit", "html"))


def add_shared_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--file",
        metavar="PATH",
        help="take the claims from this Python file or paper's folder, which is run",
    )
    add("--thorough", action="store_true", help="raise the bounds and sample sizes")
    add("--jobs", metavar="N", default=-1, help="processes (default: one for each core)")


def run(options: Namespace) -> int:
    from learnlaws.proofs.auditing import audit
    from learnlaws.report.export import EXPORTED, export

    folder = None if options.export is None else files.folder("--export", options.export, EXPORTED)
    if options.proofs:
        if folder is None:
            raise InputError("--proofs needs --export FOLDER, where they are written")
        extras.require("cvc5", extra="cvc5", purpose="--proofs")
    if options.format == "html":
        for package in ("jinja2", "latex2mathml", "matplotlib"):
            extras.require(package, extra="report", purpose="--format html")

    with output.prints_diverted():
        result = audit(
            *options.patterns, file=options.file, thorough=options.thorough, jobs=options.jobs
        )
    try:
        with output.prints_diverted():  # to print a statement is to run it
            report = _report(result, options)
        output.write(options, report)
    finally:  # a closed pipe, as after `| head`, must not cost the export
        if folder is not None:
            print(export(result, folder, proofs=options.proofs), file=sys.stderr)
    return 0 if result.ok else 1


def _report(result: "Audit", options: Namespace) -> str | dict[str, Any]:
    from learnlaws.report import audit_json, audit_junit, audit_text

    if options.format == "json":
        return audit_json.document(result)
    if options.format == "junit":
        return audit_junit.xml(result)
    if options.format == "html":
        from learnlaws.report.webpage.page import html

        return html(result)
    every_step = options.steps or bool(options.patterns or options.file)
    return audit_text.text(result, every_step=every_step, file=options.file)
