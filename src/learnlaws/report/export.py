"""The audit's evidence as files that can be checked with none of our code."""

import json
from collections.abc import Iterator
from pathlib import Path

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Judgement
from learnlaws.support import files

WITNESS_SCHEMA = "learnlaws.witness/1"


def export(audit: Audit, folder: Path) -> None:
    """Write a folder for each claim, named by its id, with its obligations and its witnesses."""
    for id, judgement in audit.judgements.items():
        place = folder / id
        fresh = dict(_evidence_files(judgement))
        for name, content in fresh.items():
            place.mkdir(parents=True, exist_ok=True)
            files.replace(place / name, content)
        for old in (*place.glob("obligation-*.smt2"), *place.glob("witness-*.json")):
            if old.name not in fresh:  # an earlier export's, and no longer evidence
                old.unlink()


def _evidence_files(judgement: Judgement) -> Iterator[tuple[str, str]]:
    claim = judgement.claim
    scripts = [script for outcome in judgement.evidence for script in outcome.scripts]
    for number, script in enumerate(scripts, start=1):
        header = f"; {claim.id}: obligation {number} of {len(scripts)}\n"
        body = script[script.index("(set-info :status") :].partition("\n")[2]
        yield (
            f"obligation-{number:03}.smt2",
            f"{header}(set-logic ALL)\n(set-info :status unsat)\n{body}",
        )
    witnesses = [outcome.witness for outcome in judgement.evidence if outcome.witness]
    for number, witness in enumerate(witnesses, start=1):
        document = {"schema": WITNESS_SCHEMA, "claim": claim.id, "statement": claim.says, **witness}
        yield f"witness-{number}.json", json.dumps(document, indent=2) + "\n"
