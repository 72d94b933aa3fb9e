"""Fills the page's templates."""

import base64
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Verdict
from learnlaws.report import audit_text, explanation
from learnlaws.report.audit_json import source
from learnlaws.report.webpage import figures, graph, sources
from learnlaws.report.webpage.maths.sentences import typeset
from learnlaws.report.webpage.maths.statements import formal_lines
from learnlaws.report.webpage.pools import besides_the_run, pool_steps
from learnlaws.support.wording import counted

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
FINDINGS = {"misprint": "a misprint", "gap": "a gap in its argument", "false": "a false statement"}


def html(audit: Audit) -> str:
    """The page, in ASCII, so that it is the same whatever the terminal's encoding."""
    judgements, main = audit.judgements, audit_text.main_claims(audit)
    ours = [id for id, judgement in judgements.items() if is_ours(judgement.claim)]
    page = (
        _environment(audit)
        .get_template("page.html")
        .render(
            version=version("learnlaws"),
            audit=audit,
            judgements=judgements,
            main=main,
            topics=audit_text.by_topic(audit, main),
            drawings=[drawing for drawing in figures.DRAWINGS if drawing.about in ours],
            pools=_first_pool_witnesses(audit),
            overview=graph.overview(audit, main),
            graphs=graph.step_by_step(audit, main),
            sources=sources.Sources(judgement.claim for judgement in judgements.values()),
        )
    )
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")


def _environment(audit: Audit) -> Environment:
    environment = Environment(
        loader=PackageLoader("learnlaws.report.webpage"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda content: base64.b64encode(content).decode("ascii"),
        "besides_the_run": besides_the_run,
        "judgement": audit.judgements.__getitem__,
        "typeset": typeset,
        "values": explanation.values,
    }
    environment.globals |= {
        "counted": counted,
        "fate": audit_text.fate,
        "findings": FINDINGS,
        "formal_lines": formal_lines,
        "legend": audit_text.LEGEND,
        "marks": MARKS,
        "own_code": sources.own_code,
        "pool_steps": pool_steps,
        "row_height": graph.ROW,
        "solver_work": explanation.solver_work,
        "source": source,
    }
    return environment


def _first_pool_witnesses(audit: Audit) -> dict[str, Mapping[str, Any]]:
    """For each claim, the first that no earlier claim shows."""
    found: dict[str, Mapping[str, Any]] = {}
    for id, judgement in audit.judgements.items():
        for outcome in judgement.evidence:
            is_new = outcome.witness not in found.values()
            if outcome.witness and is_new and pool_steps(judgement.claim, outcome.witness):
                found.setdefault(id, outcome.witness)
    return found
