"""The record of a whole audit, from which `explain` answers without running anything.

It holds a digest of the source that was audited, and is never read for any other source.
`python -m learnlaws.proofs.recalling` runs the audit and writes it again.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from learnlaws.proofs.auditing import Audit, audit, audit_by
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim, Judgement, Verdict
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.papers import our_papers
from learnlaws.support import extras, files

PACKAGE = Path(__file__).parents[1]
RECORD = PACKAGE / "proofs" / "record.json"
SOURCES = ("spec", "support", "impl", "proofs")  # the proofs, and all that they may import
TOOLS = ("z3-solver", "cvc5", "sympy", "hypothesis", "numpy")


def source_digest() -> str:
    digest = sha256()
    paths = (path for folder in SOURCES for path in (PACKAGE / folder).rglob("[!.]*.py"))
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in paths):
        digest.update(f"{name}\0{(PACKAGE / name).read_text('utf-8')}\0".encode())
    return digest.hexdigest()


def recall(claim: Claim) -> Audit | None:
    """One of our claims as it was recorded, or None if the source has changed since."""
    record = json.loads(RECORD.read_text("utf-8"))
    if record["source"] != source_digest():
        return None

    @cache
    def judgement(id: str) -> Judgement:
        entry = record["claims"][id]
        evidence = (
            Outcome(method, Verdict(verdict), *rest) for method, verdict, *rest in entry["evidence"]
        )
        uses, trusts = tuple(map(judgement, entry["uses"])), tuple(entry["trusts"])
        return Judgement(catalogue()[id], Verdict(entry["verdict"]), tuple(evidence), uses, trusts)

    def judge(claims: Sequence[Claim]) -> dict[Claim, Judgement]:
        found, pending = {}, [judgement(each.id) for each in claims]
        while pending:
            if (each := pending.pop()).claim not in found:
                found[each.claim] = each
                pending += each.uses
        return found

    return replace(audit_by(judge, [claim], catalogue(), our_papers()), recalled=record["tools"])


def write_record(result: Audit, source: str) -> None:
    """Record an audit of the source with this digest. Each claim has a line, for the diff."""
    if failed := [id for id in result.judgements if result.problems(id)]:
        raise SystemExit(f"Nothing was recorded, since the audit fails at {', '.join(failed)}")
    tools = ", ".join(f"{tool} {version(tool)}" for tool in TOOLS)
    claims = ",\n".join(
        f'"{id}": {json.dumps(_entry(judgement), ensure_ascii=False)}'
        for id, judgement in result.judgements.items()
    )
    head = f'"source": "{source}",\n"tools": "{tools}"'
    files.replace(RECORD, f'{{\n{head},\n"claims": {{\n{claims}\n}}\n}}\n')


def _entry(judgement: Judgement) -> dict[str, Any]:
    return {
        "verdict": str(judgement.verdict),
        "evidence": [
            [each.method, str(each.verdict), each.summary, dict(each.facts), each.witness]
            for each in judgement.evidence
        ],
        "uses": [used.claim.id for used in judgement.uses],
        "trusts": judgement.trusts,
    }


if __name__ == "__main__":
    extras.require("cvc5", extra="cvc5", purpose="The record")
    before = source_digest()
    write_record(audit(jobs=-1), before)
