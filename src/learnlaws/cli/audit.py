"""`learnlaws audit`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "patterns",
        metavar="PATTERN",
        nargs="*",
        help="a claim's id or a glob, such as practical or 'active/cor-*' (default: every claim)",
    )
    parser.add_argument("--steps", action="store_true", help="list each step, repair and lemma too")
    add_effort_options(parser)
    output.add_options(parser)


def add_effort_options(parser: ArgumentParser) -> None:
    parser.add_argument("--thorough", action="store_true", help="raise the bounds and sample sizes")
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=-1, help="processes (default: one for each core)"
    )


def run(options: Namespace) -> int:
    from learnlaws.proofs.auditing import audit
    from learnlaws.report import audit_json, audit_text

    result = audit(*options.patterns, thorough=options.thorough, jobs=options.jobs)
    if options.format == "json":
        output.write(options, audit_json.document(result))
    else:
        output.write(
            options, audit_text.text(result, every_step=options.steps or bool(options.patterns))
        )
    return 0 if result.ok else 1
