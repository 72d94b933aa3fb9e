"""The audit's evidence as files that can be checked with none of our code."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Judgement
from learnlaws.report.audit_json import witnesses
from learnlaws.support import documents, files
from learnlaws.support.wording import counted

WITNESS_SCHEMA = "learnlaws.witness/1"
EXPORTED = re.compile(r"obligation-[0-9]{3,}\.smt2|witness-[0-9]+\.json")


def export(audit: Audit, folder: Path) -> str:
    """Write each claim's obligations and witnesses in a folder named by its id, and count them."""
    written: Counter[str] = Counter()
    folder.mkdir(parents=True, exist_ok=True)
    for id, judgement in audit.judgements.items():
        place = folder / id
        fresh = dict([*_obligations(judgement), *_witnesses(judgement)])
        for name, content in fresh.items():
            place.mkdir(parents=True, exist_ok=True)
            files.replace(place / name, content)
            written[Path(name).suffix] += 1
        for old in place.glob("*"):
            if EXPORTED.fullmatch(old.name) and old.name not in fresh:
                files.withdraw(old)  # an earlier export's, and no longer evidence
    kinds = counted(written[".smt2"], "obligation"), counted(written[".json"], "witness file")
    return f"Exported {' and '.join(kinds)} to {folder}"


def _obligations(judgement: Judgement) -> Iterator[tuple[str, str]]:
    claim = judgement.claim
    scripts = [script for outcome in judgement.evidence for script in outcome.scripts]
    says = "".join(each if each.isprintable() else " " for each in claim.says)  # one comment line
    lemmas = ", ".join(f"{used.claim.id} ({used.verdict})" for used in judgement.uses)
    for number, script in enumerate(scripts, start=1):
        header = (
            f"; {claim.id}: obligation {number} of {len(scripts)}",
            f"; {says}",
            f"; The claim's verdict is {judgement.verdict}. It uses {lemmas or 'no other claim'}.",
            "; The premises and the negated goal of one step. They cannot all hold.",
            "(set-info :smt-lib-version 2.6)",
            "(set-logic ALL)",
            "(set-info :status unsat)",
        )
        body = script[script.index("(set-info :status") :].partition("\n")[2]
        yield f"obligation-{number:03}.smt2", "\n".join([*header, body])


def _witnesses(judgement: Judgement) -> Iterator[tuple[str, str]]:
    claim = judgement.claim
    for number, witness in enumerate(witnesses(judgement), start=1):
        document = {"schema": WITNESS_SCHEMA, "claim": claim.id, "statement": claim.says, **witness}
        yield f"witness-{number}.json", documents.dumps(document) + "\n"
