"""One claim in full, for the terminal."""

from collections.abc import Iterator

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.printing import notation
from learnlaws.proofs.printing.statements import Formal, formal
from learnlaws.report.audit_json import source
from learnlaws.report.audit_text import fate
from learnlaws.report.columns import columns
from learnlaws.report.counterexamples import (
    Counterexample,
    counterexamples,
    in_its_symbols,
    written,
)
from learnlaws.report.sources import statement_code
from learnlaws.support.wording import counted

ON_NUMBERS = "It runs only on given values, so it has no general terms. This is its Python."
LONGEST_LINE = 2000


def text(audit: Audit, id: str, *, formally: bool = True) -> str:
    """`formally` adds the formal statement, which takes a run of it."""
    rows, last = [], ""
    for label, content in _rows(audit, id, formally):
        if content:
            rows.append(("" if label == last else label, content))
            last = label
    how = " (recalled)" if audit.recalled else ""
    heading = [f"{id}: {audit.judgements[id].verdict}{how}", *_place(audit, id)]
    return "\n".join([*heading, "", columns(rows, indent=0)])


def _place(audit: Audit, id: str) -> Iterator[str]:
    if (paper := audit.paper(id)) and (name := audit.name(id)) != id:
        beyond = "beyond the paper, and not the authors'. It adds to " * audit.is_addition(id)
        yield f"{name}: {beyond}{paper.citation}"


def formal_statement(audit: Audit, id: str) -> Formal | None:
    paper = audit.paper(id)
    return formal(audit.judgements[id].claim, paper.symbols if paper else None)


def _rows(audit: Audit, id: str, formally: bool) -> Iterator[tuple[str, str]]:
    judgement = audit.judgements[id]
    claim = judgement.claim

    def cited(other: str) -> str:
        found = audit.judgements[other]
        return f"{audit.name(other)} ({found.verdict}): {found.claim.says}"

    yield "Statement", claim.says
    yield "Reading", claim.reading
    yield from _formally(audit, id) if formally else ()
    found = counterexamples(audit, id)
    for each in found:
        if each.id != id:
            yield "False", f"in {audit.name(each.id)}: {audit.judgements[each.id].claim.says}"
        yield from (("False", "  " * (each.id != id) + line) for line in _values(each))
    yield "Finding", "" if claim.finding == "none" else claim.finding
    yield from (("Shown by", cited(other)) for other in claim.shown_by)
    for outcome in judgement.evidence:
        yield from (("Evidence", line) for line in _evidence(audit, id, outcome))
        if outcome.witness and all(outcome.witness != each.witness for each in found):
            lines = _values(written(audit, id, outcome.witness))
            yield from (("Evidence", f"  {line}") for line in lines)
    yield from (("Parts", cited(part.id)) for part in claim.parts)
    lemmas = [used for used in judgement.uses if used.claim not in claim.parts]
    yield "Uses", "; ".join(f"{audit.name(used.claim.id)} ({used.verdict})" for used in lemmas)
    for trusted in judgement.trusts:
        yield "Trusts", f"{audit.name(trusted)}: {audit.judgements[trusted].claim.says}"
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


def _formally(audit: Audit, id: str) -> Iterator[tuple[str, str]]:
    if (printed := formal_statement(audit, id)) is None:
        if code := statement_code(audit.judgements[id].claim):
            yield from (("Formally", ON_NUMBERS), ("Formally", code))
        return
    for sort, names in printed.variables.items():
        yield "For all", f"{', '.join(name.word for name in names)}: {sort}"
    for role, formula, note in printed.lines:
        line = notation.text(formula, LONGEST_LINE)
        yield role.capitalize(), f"{line}   [{note}]" if note else line


def _values(found: Counterexample) -> Iterator[str]:
    yield f"at {', '.join(found.at)}" if found.at else "with no variables"
    if found.where:
        yield f"where {', '.join(found.where)}"


def _evidence(audit: Audit, id: str, outcome: Outcome) -> Iterator[str]:
    yield f"{outcome.method}, {outcome.verdict}: {outcome.summary}"
    if "obligations" in outcome.facts:
        yield f"  {solver_work(outcome)}"
    if twin := outcome.facts.get("twin"):
        values = in_its_symbols(audit, id, outcome.facts["twin_fails_at"])
        yield f"  its twin {twin} fails at {', '.join(values)}"


def solver_work(outcome: Outcome) -> str:
    obligations, confirmed = outcome.facts["obligations"], outcome.facts["confirmed_by_cvc5"]
    return f"{counted(obligations, 'obligation')}, {confirmed} confirmed by cvc5"
