"""The audit's evidence as files that can be checked with none of our code."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Judgement
from learnlaws.proofs.kernel.symbolic.solvers import ask_cvc5
from learnlaws.report import cpc
from learnlaws.report.audit_json import witnesses
from learnlaws.support import documents, files
from learnlaws.support.progress import progress_bar
from learnlaws.support.wording import counted

WITNESS_SCHEMA = "learnlaws.witness/1"
EXPORTED = re.compile(r"obligation-[0-9]{3,}\.(smt2|(partial\.)?cpc)|witness-[0-9]+\.json")


def export(audit: Audit, folder: Path, *, proofs: bool = False) -> str:
    """Write each claim's obligations and witnesses in a folder named by its id, and count them.

    With `proofs`, each obligation that cvc5 confirms gets cvc5's proof beside it.
    """
    written: Counter[str] = Counter()
    folder.mkdir(parents=True, exist_ok=True)
    with progress_bar("Writing proofs" if proofs else None, len(audit.judgements)) as advance:
        for id, judgement in audit.judgements.items():
            fresh = dict([*_obligations(judgement), *_witnesses(judgement)])
            fresh |= _proofs(judgement) if proofs else ()
            _renew(folder / id, fresh)
            written.update(name.partition(".")[2] for name in fresh)
            advance()
    kinds = counted(written["smt2"], "obligation"), counted(written["json"], "witness file")
    summary = f"Exported {' and '.join(kinds)} to {folder}"
    if proofs:
        complete, partial = written["cpc"], written["partial.cpc"]
        summary += (
            f"\ncvc5's proofs: {complete} complete, {partial} with trusted steps (*.partial.cpc), "
            f"{written['smt2'] - complete - partial} not found"
        )
    return summary


def _renew(place: Path, fresh: dict[str, str]) -> None:
    for name, content in fresh.items():
        place.mkdir(parents=True, exist_ok=True)
        files.replace(place / name, content)
    for old in place.glob("*"):
        if EXPORTED.fullmatch(old.name) and old.name not in fresh:
            files.withdraw(old)  # an earlier export's, and no longer evidence


def _scripts(judgement: Judgement) -> list[str]:
    return [script for outcome in judgement.evidence for script in outcome.scripts]


def _title(judgement: Judgement, number: int, count: int) -> str:
    """A file's first line, which also marks it as one that a later export may replace."""
    return f"; {judgement.claim.id}: obligation {number} of {count}"


def _proofs(judgement: Judgement) -> Iterator[tuple[str, str]]:
    for number, script in enumerate(scripts := _scripts(judgement), start=1):
        if ask_cvc5(script) == "unsat" and (proof := cpc.proof_of(script)):
            name, trusted = f"obligation-{number:03}", cpc.trusted_steps(proof)
            state = f"It has {counted(trusted, 'trusted step')}." if trusted else "It is complete."
            header = f"{_title(judgement, number, len(scripts))}\n; cvc5's proof of it. {state}\n"
            yield f"{name}.partial.cpc" if trusted else f"{name}.cpc", header + proof


def _obligations(judgement: Judgement) -> Iterator[tuple[str, str]]:
    claim, scripts = judgement.claim, _scripts(judgement)
    says = "".join(each if each.isprintable() else " " for each in claim.says)  # one comment line
    lemmas = ", ".join(f"{used.claim.id} ({used.verdict})" for used in judgement.uses)
    for number, script in enumerate(scripts, start=1):
        header = (
            _title(judgement, number, len(scripts)),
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
