"""An audit as a JSON document."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import learnlaws
from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Claim, Judgement, Verdict

SCHEMA = "learnlaws.audit/1"


def document(audit: Audit) -> dict[str, Any]:
    """The selected claims, and all that they use, cite or are repaired by."""
    return {
        "schema": SCHEMA,
        "version": version("learnlaws"),
        "thorough": audit.thorough,
        "recalled": audit.recalled,
        "ok": audit.ok,
        "selected": list(audit.selected),
        "claims": [_claim(audit, id) for id in audit.judgements],
    }


def _claim(audit: Audit, id: str) -> dict[str, Any]:
    judgement = audit.judgements[id]
    claim, expected, survives = judgement.claim, audit.expected.get(id), audit.survives(id)
    return {
        "id": id,
        "name": audit.name(id),
        "kind": claim.kind,
        "headline": claim.headline,
        "addition": audit.is_addition(id),
        "statement": claim.says,
        "reading": claim.reading,
        "verdict": str(judgement.verdict),
        "recalled": audit.recalled is not None,
        "expected": None if expected is None else str(expected),
        "problems": audit.problems(id),
        "finding": claim.finding,
        "shown_by": list(claim.shown_by),
        "survives": None if survives is None else str(survives),
        "evidence": [
            {
                "method": each.method,
                "verdict": str(each.verdict),
                "summary": each.summary,
                "facts": dict(each.facts),
            }
            for each in judgement.evidence
        ],
        "parts": [part.id for part in claim.parts],
        "uses": [used.claim.id for used in judgement.uses],
        "trusts": list(judgement.trusts),
        "missing": list(judgement.missing),
        "witnesses": witnesses(judgement),
        "repairs": list(claim.repairs),
        "source": source(claim),
    }


def witnesses(judgement: Judgement) -> list[dict[str, Any]]:
    """Those that refute the claim. One whose steps rest on an unproved lemma does not."""
    accepted = (each for each in judgement.evidence if each.verdict is Verdict.REFUTED)
    return [{"method": each.method, **each.witness} for each in accepted if each.witness]


def source(claim: Claim) -> str:
    """Where the claim is stated, as path:line. Our own paths start inside the package."""
    file, line = claim.location
    path, package = Path(file), Path(learnlaws.__file__).parent
    if path.is_relative_to(package):
        path = path.relative_to(package)
    return f"{path.as_posix()}:{line}"
