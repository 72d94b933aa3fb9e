"""An audit as one page."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from markupsafe import Markup

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Claim, Verdict
from learnlaws.report import audit_text, counterexamples, explanation, sources
from learnlaws.report.audit_json import source
from learnlaws.report.webpage import figures, graph, pools
from learnlaws.report.webpage.findings import findings
from learnlaws.report.webpage.rendering import render
from learnlaws.report.webpage.typesetting import mathml, prose

# So that a verdict can be told without its colour.
MARKS = {
    Verdict.PROVED: "✓",
    Verdict.REDUCED: "⇒",
    Verdict.CHECKED: "≤",
    Verdict.SUPPORTED: "~",
    Verdict.REFUTED: "✗",
    Verdict.OPEN: "?",
    Verdict.DEFINED: "=",
    Verdict.INFORMAL: "…",
}
FLAWS = {"misprint": "a misprint", "gap": "a gap in its argument", "false": "a false statement"}


def html(audit: Audit) -> str:
    judgements, main = audit.judgements, audit_text.main_claims(audit)
    ours = [id for id, judgement in judgements.items() if is_ours(judgement.claim)]
    return render(
        "page.html",
        {
            "base64": _base64,
            "judgement": judgements.__getitem__,
            "mathml": mathml,
            "name": audit.name,
            "prose": prose,
        },
        audit=audit,
        judgements=judgements,
        topics=findings(audit),
        drawings=[drawing for drawing in figures.DRAWINGS if drawing.about in ours],
        overview=graph.overview(audit, main),
        graphs=graph.step_by_step(audit, main),
        sources=sources.Sources(judgement.claim for judgement in judgements.values()),
        repaired=_citing(audit, lambda claim: claim.repairs),
        shown=_citing(audit, lambda claim: claim.shown_by),
        wholes=_citing(audit, lambda claim: (part.id for part in claim.parts)),
        counterexamples=partial(counterexamples.counterexamples, audit),
        written=partial(counterexamples.written, audit),
        in_its_symbols=partial(counterexamples.in_its_symbols, audit),
        fate=partial(audit_text.fate, audit),
        formal=partial(explanation.formal_statement, audit),
        pool_figure=pools.pool_figure,
        besides_the_figure=pools.besides_the_figure,
        own_code=sources.own_code,
        statement_code=sources.statement_code,
        solver_work=explanation.solver_work,
        source=source,
        additions_title=audit_text.ADDITIONS,
        flaws=FLAWS,
        legend=audit_text.LEGEND,
        marks=MARKS,
        on_numbers=explanation.ON_NUMBERS,
        row_height=graph.ROW,
    )


def _base64(content: bytes) -> Markup:
    return Markup(base64.b64encode(content).decode("ascii"))


def _citing(audit: Audit, cited: Callable[[Claim], Iterable[str]]) -> dict[str, list[str]]:
    """For each claim, those that cite it, so that it can link back."""
    citing = defaultdict(list)
    for id, judgement in audit.judgements.items():
        for other in cited(judgement.claim):
            citing[other].append(id)
    return citing
