"""One claim in full, for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.report.audit_json import source
from learnlaws.report.audit_text import fate
from learnlaws.report.columns import columns
from learnlaws.support.wording import counted


def text(audit: Audit, id: str) -> str:
    rows, last = [], ""
    for label, content in _rows(audit, id):
        if content:
            rows.append(("" if label == last else label, content))
            last = label
    how = " (recalled)" if audit.recalled else ""
    return f"{id}: {audit.judgements[id].verdict}{how}\n\n{columns(rows, indent=0)}"


def _rows(audit: Audit, id: str) -> Iterator[tuple[str, str]]:
    judgement = audit.judgements[id]
    claim = judgement.claim

    def cited(other: str) -> str:
        found = audit.judgements[other]
        return f"{other} ({found.verdict}): {found.claim.says}"

    yield "Statement", claim.says
    yield "Reading", claim.reading
    yield "Finding", "" if claim.finding == "none" else claim.finding
    yield from (("Shown by", cited(other)) for other in claim.shown_by)
    for outcome in judgement.evidence:
        yield from (("Evidence", line) for line in _evidence(outcome))
    yield from (("Parts", cited(part.id)) for part in claim.parts)
    lemmas = [used for used in judgement.uses if used.claim not in claim.parts]
    yield "Uses", ", ".join(f"{used.claim.id} ({used.verdict})" for used in lemmas)
    yield from (
        ("Trusts", f"{name}: {audit.judgements[name].claim.says}") for name in judgement.trusts
    )
    yield from (("Missing", gap) for gap in judgement.missing if gap not in judgement.errors)
    yield from (("Repair", cited(repair)) for repair in claim.repairs)
    if judgement.verdict is Verdict.REFUTED:
        yield "Survives", fate(audit, id)
    failed = audit.judgements if audit.selected == (id,) else [id]
    yield from (("FAILURE", f"{each}: {why}") for each in failed for why in audit.problems(each))
    yield "Source", source(claim)
    if audit.recalled:
        others = len(audit.judgements) - 1
        rest = f", and that of the {counted(others, 'claim')} that it draws on" if others else ""
        yield "Not run", f"Its evidence{rest}. --recheck runs it all."
        yield "Not run", f"The above is from a recorded audit of this source, by {audit.recalled}."


def _evidence(outcome: Outcome) -> Iterator[str]:
    yield f"{outcome.method}, {outcome.verdict}: {outcome.summary}"
    if "obligations" in outcome.facts:
        yield f"  {solver_work(outcome)}"
    if twin := outcome.facts.get("twin"):
        yield f"  its twin {twin} fails at {values(outcome.facts['twin_fails_at'])}"
    if outcome.witness:
        named = {"at": outcome.witness["instance"], "where": outcome.witness["computed"]}
        yield from (f"  {word} {values(each)}" for word, each in named.items() if each)


def solver_work(outcome: Outcome) -> str:
    obligations, confirmed = outcome.facts["obligations"], outcome.facts["confirmed_by_cvc5"]
    return f"{counted(obligations, 'obligation')}, {confirmed} confirmed by cvc5"


def values(named: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {_value(value)}" for name, value in named.items())


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_value, value))})"
    return f"{{{values(value)}}}" if isinstance(value, Mapping) else str(value)
