"""Fills the page's template."""

import base64
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Verdict
from learnlaws.report import audit_text, explanation
from learnlaws.report.audit_json import source
from learnlaws.report.webpage import figures, graph, sources
from learnlaws.report.webpage.typeset import typeset

# So that a verdict can be told without its colour.
MARKS = dict(zip(Verdict, "✓⇒≤~✗?=…", strict=True))


def html(audit: Audit) -> str:
    environment = Environment(
        loader=PackageLoader("learnlaws.report.webpage", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "typeset": typeset,
        "topic": lambda id: id.split("/")[0],
        "values": explanation.values,
        "code": sources.code_of,
        "name": sources.name_of,
        "base64": lambda content: base64.b64encode(content).decode("ascii"),
    }
    judgements, main = audit.judgements, audit_text.main_claims(audit)
    ours = {id for id, judgement in judgements.items() if is_ours(judgement.claim)}
    specs = {id: sources.specs_of(judgement.claim) for id, judgement in judgements.items()}
    repairs = [repair for id in main for repair in judgements[id].claim.repairs]
    trusted = [id for id, judgement in judgements.items() if judgement.claim.kind == "textbook"]
    return environment.get_template("page.html").render(
        version=version("learnlaws"),
        audit=audit,
        judgements=judgements,
        main=main,
        ours=ours,
        papers=audit_text.PAPERS,
        legend=audit_text.LEGEND,
        marks=MARKS,
        fate=audit_text.fate,
        source=source,
        own_code=sources.own_code,
        specs=specs,
        every_spec=sorted(
            {spec for named in specs.values() for spec in named}, key=sources.name_of
        ),
        graph=graph.overview(audit, list(dict.fromkeys([*trusted, *main, *repairs]))),
        box=(graph.BOX_WIDTH, graph.BOX_HEIGHT),
        drawings=[drawing for drawing in figures.DRAWINGS if drawing.about in ours],
        pool_steps=figures.pool_steps,
    )
