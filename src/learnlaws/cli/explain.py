"""`learnlaws explain`."""

from argparse import ArgumentParser, Namespace

from learnlaws.cli import output
from learnlaws.cli.audit import add_shared_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        nargs="+",
        help="a claim's id or name, such as active/prop-5.4 or Corollary 5.7",
    )
    add_shared_options(parser)
    output.add_options(parser)


def run(options: Namespace) -> int:
    from learnlaws.proofs.auditing import audit_claims, claims_of
    from learnlaws.proofs.catalogue import find
    from learnlaws.report import audit_json, explanation

    with output.prints_diverted():
        known, papers = claims_of(options.file)
        claim = find(" ".join(options.id), known, papers)
        result = audit_claims([claim], known, papers, thorough=options.thorough, jobs=options.jobs)
    if options.format == "json":
        output.write(options, audit_json.document(result))
    else:
        output.write(options, explanation.text(result, claim.id))
    return 0 if result.ok else 1
