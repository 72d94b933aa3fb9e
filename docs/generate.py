"""Writes the pages and the figure that are derived from the code: `python docs/generate.py`."""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, get_origin

import learnlaws
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.report.audit_text import PAPERS
from learnlaws.report.webpage.figures import RISKS

GENERATED = "<!-- Written by docs/generate.py. Change the code, and run `make docs`. -->"


def modules() -> Iterator[ModuleType]:
    yield learnlaws
    for module in pkgutil.walk_packages(learnlaws.__path__, "learnlaws."):
        yield import_module(module.name)


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|").replace("*", r"\*").replace("<", "&lt;")


def summary(thing: Any) -> str:
    if get_origin(thing) is Annotated:
        return "A sort, for the variables of a statement."
    if not thing.__doc__:
        return f"`{thing.__name__}({', '.join(inspect.signature(thing).parameters)})`"
    return cell(thing.__doc__.split("\n\n")[0])


def api() -> Iterator[str]:
    yield f"# Public interface\n\n{GENERATED}\n"
    yield "These names, the command line, the claim ids and the law ids keep working in every later"
    yield "release. Anything else may change. `help(name)` gives the arguments."
    for module in modules():
        if names := getattr(module, "__all__", None):
            yield f"\n## `{module.__name__}`\n\n{summary(module)}\n"
            yield "| Name | What it is |\n|---|---|"
            yield from (f"| `{name}` | {summary(getattr(module, name))} |" for name in names)


def findings() -> Iterator[str]:
    verdicts = expected_verdicts()

    def cited(ids: list[str]) -> str:
        return ", ".join(f"`{id.split('/', 1)[1]}` ({verdicts[id]})" for id in ids)

    def remarks(claim: Claim) -> Iterator[str]:
        if claim.reading:
            yield f"*Reading:* {cell(claim.reading)}"
        if claim.finding != "none":
            shown = f", shown by {cited(list(claim.shown_by))}" if claim.shown_by else ""
            yield f"*Finding:* {claim.finding}{shown}."
        if claim.missing:
            yield f"*Not machine-checked:* {cell(claim.missing)}"
        for repair in claim.repairs:
            yield f"*Repair* {cited([repair])}: {cell(catalogue()[repair].says)}"

    yield f"# Findings\n\n{GENERATED}\n"
    yield "Each item of both papers, in our words, with the verdict that the audit must reach."
    yield "`learnlaws explain ID` shows the evidence, and [claims.md](claims.md) gives the"
    yield "verdicts' meanings. The readings are model-written; the authors have not reviewed them."
    for topic, paper in PAPERS.items():
        yield f"\n## `{topic}/`: {paper}\n\n| Id | Verdict | Claim |\n|---|---|---|"
        for id, claim in catalogue().items():
            if id.rpartition("/")[0] == topic:
                text = "<br>".join([cell(claim.says), *remarks(claim)])
                yield f"| `{id.split('/')[1]}` | {verdicts[id]} | {text} |"
    yield "\n## What `reduced` takes on trust\n\n| Id | Result |\n|---|---|"
    for id, claim in catalogue().items():
        if claim.kind == "textbook":
            yield f"| `{id}` | {cell(claim.says)} |"


def pages() -> dict[Path, str]:
    folder = Path(__file__).parent
    return {folder / f"{page.__name__}.md": "\n".join(page()) + "\n" for page in (api, findings)}


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")
    Path(__file__).with_name("risks.svg").write_bytes(RISKS.svg())
