"""`learnlaws explain`."""

import sys
from argparse import ArgumentParser, Namespace

from learnlaws.cli import output
from learnlaws.cli.audit import add_shared_options

OUTDATED = "The source has changed since `make record`, so the evidence is being run."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        nargs="+",
        help="a claim's id or name, such as active/prop-5.4 or Corollary 5.7",
    )
    parser.add_argument(
        "--recheck",
        action="store_true",
        help="run the evidence of one of our claims, in place of recalling what it showed",
    )
    add_shared_options(parser)
    output.add_options(parser)


def run(options: Namespace) -> int:
    from learnlaws.impl.parallel import read_jobs
    from learnlaws.proofs.auditing import audit_claims, claims_of
    from learnlaws.proofs.catalogue import find
    from learnlaws.proofs.recalling import recall
    from learnlaws.report import audit_json, explanation

    jobs, result = read_jobs(options.jobs), None
    with output.prints_diverted():
        known, papers = claims_of(options.file)
        claim = find(" ".join(options.id), known, papers)
        may_recall = options.file is None and not (options.recheck or options.thorough)
        if may_recall and (result := recall(claim)) is None:
            print(OUTDATED, file=sys.stderr)
        if result is None:
            result = audit_claims([claim], known, papers, thorough=options.thorough, jobs=jobs)
        is_json = options.format == "json"
        report = audit_json.document(result) if is_json else explanation.text(result, claim.id)
    output.write(options, report)
    return 0 if result.ok else 1
