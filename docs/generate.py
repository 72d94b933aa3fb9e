"""Writes the pages and the figure that are derived from the code: `python docs/generate.py`."""

import inspect
import json
import pkgutil
import re
import tomllib
from collections.abc import Iterator
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import learnlaws
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.statements import free_variables
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.papers import our_papers
from learnlaws.report.webpage.figures import RISKS

DOCS = Path(__file__).resolve().parent
GENERATED = "<!-- Written by docs/generate.py. Change the code, and run `make docs`. -->"
INTERFACE = tomllib.loads((DOCS / "interface.toml").read_text("utf-8"))
PAPERS = {paper.folder.name: paper for paper in our_papers()}
ITEMS = tomllib.loads((DOCS / "papers.toml").read_text("utf-8"))
SURVEY = json.loads((DOCS / "survey.json").read_text("utf-8"))
CAUSES = tomllib.loads((DOCS / "survey.toml").read_text("utf-8"))["causes"]


def modules() -> Iterator[ModuleType]:
    yield learnlaws
    for module in pkgutil.walk_packages(learnlaws.__path__, "learnlaws."):
        yield import_module(module.name)


def public() -> dict[ModuleType, dict[str, Any]]:
    """Each module that has an `__all__`, with what it lists."""
    return {
        module: {name: getattr(module, name) for name in module.__all__}
        for module in modules()
        if hasattr(module, "__all__")
    }


def signature(name: str, thing: Any) -> inspect.Signature | None:
    """How to call a public thing, unless that is no part of the interface."""
    is_error = inspect.isclass(thing) and issubclass(thing, BaseException)
    if is_error or isinstance(thing, ModuleType | Claim) or name in INTERFACE["sorts"]:
        return None
    return None if name in INTERFACE["handed_out"] else inspect.signature(thing)


def members(name: str, thing: Any) -> dict[str, inspect.Signature | None]:
    """The public members of a class: each method with its signature, and each attribute."""
    is_contract = any(base.__name__ == "Contract" for base in getattr(thing, "__mro__", ()))
    found: dict[str, inspect.Signature | None] = {}
    for member in () if is_contract else INTERFACE["members"].get(name, "").split():
        value = inspect.getattr_static(thing, member, None)
        if value is None and not any(member in inspect.get_annotations(c) for c in thing.__mro__):
            raise AttributeError(f"interface.toml lists {name}.{member}, which does not exist")
        found[member] = None
        if inspect.isfunction(value):
            found[member] = inspect.Signature([*inspect.signature(value).parameters.values()][1:])
    return found


class _Text(str):
    """A default as it would be typed."""

    __repr__ = str.__str__


def call(name: str, how: inspect.Signature | None) -> str:
    """A call with its defaults, and without its annotations."""

    def bare(parameter: inspect.Parameter) -> inspect.Parameter:
        default = parameter.default
        if isinstance(default, Fraction):
            default = _Text(default if default.denominator < 100 else float(default))
        elif isinstance(default, tuple) and len(default) > 4:
            default = _Text("...")
        elif default is not parameter.empty and callable(default):
            default = _Text(default.__name__.replace("<lambda>", "..."))
        return parameter.replace(annotation=parameter.empty, default=default)

    if how is None:
        return f"`{name}`"
    written = str(inspect.Signature(list(map(bare, how.parameters.values()))))
    return f"`{name}{written}`".replace("<factory>", "...")


def cell(text: str) -> str:
    """Text for a table. Code spans keep their characters, but for the bar."""
    parts = " ".join(text.split()).split("`")
    parts[::2] = [part.replace("*", r"\*").replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts).replace("|", r"\|")


def summary(name: str, thing: Any) -> str:
    text = thing.says if isinstance(thing, Claim) else INTERFACE["sorts"].get(name) or thing.__doc__
    if not text or text.startswith(f"{name}("):  # as a dataclass makes up
        raise ValueError(f"{name} is public, and needs a docstring")
    return cell(text.split("\n\n")[0])


def api() -> Iterator[str]:
    yield f"# Public interface\n\n{GENERATED}\n"
    yield "These names, with the parameters and members shown, keep working in every later release."
    yield "So do the commands and their flags, the claim ids, the law ids and the"
    yield "[formats](formats.md). Anything else may change. `help(name)` says more.\n"
    yield "A class that is shown without parameters is one that the package hands out or raises."
    yield "Of any class, only the members listed here or named in the manual are public."
    for module, things in public().items():
        yield f"\n## `{module.__name__}`\n\n{summary(module.__name__, module)}\n"
        yield "| Name | What it is |\n|---|---|"
        for name, thing in things.items():
            text = summary(name, thing)
            if inspect.ismodule(thing):
                text += f" It is `{thing.__name__}`, below."
            if isinstance(thing, Claim):
                yield f"| {call(name, free_variables(thing.formal))} | {text} |"
                continue
            if listed := members(name, thing):
                text += "<br>Has " + ", ".join(call(*member) for member in listed.items()) + "."
            yield f"| {call(name, signature(name, thing))} | {text} |"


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

    def table(ids: list[str]) -> Iterator[str]:
        yield "| Id | Verdict | Claim |\n|---|---|---|"
        for id in ids:
            claim = catalogue()[id]
            text = "<br>".join([cell(claim.says), *remarks(claim)])
            yield f"| `{id.split('/', 1)[1]}` | {verdicts[id]} | {text} |"

    yield f"# Findings\n\n{GENERATED}\n"
    yield "Each item of both papers, in our words, with the [verdict](audit.md#verdicts) that the"
    yield "audit must reach. `learnlaws explain ID` shows the evidence. The readings are"
    yield "model-written, and the authors have not reviewed them."
    for topic, paper in PAPERS.items():
        yield f"\n## `{topic}/`: {paper.citation}\n"
        yield from table([f"{topic}/{name}" for _, name, _, _ in ITEMS[topic]])
        if paper.additions:
            yield "\n### Beyond the paper\n\nThese results are ours, and not the authors'.\n"
            yield from table(list(paper.additions))
    for kind, heading in (("textbook", "Textbook results"), ("unfolding", "Laws")):
        yield f"\n## {heading} taken on trust\n\nEach is tested, and [not proved](trust.md).\n"
        yield "| Id | Says |\n|---|---|"
        for id, claim in catalogue().items():
            if claim.kind == kind and all(each.method != "smt" for each in claim.evidence):
                yield f"| `{id}` | {cell(claim.says)} |"


def papers() -> Iterator[str]:
    def link(text: str, file: str) -> str:
        return f"[`{text}`](../{Path(file).resolve().relative_to(DOCS.parent).as_posix()})"

    def links(layer: str, names: str) -> str:
        things = [pkgutil.resolve_name(f"learnlaws.{layer}.{name}") for name in names.split()]
        files = [inspect.getfile(inspect.unwrap(getattr(t, "compute", t))) for t in things]
        return ", ".join(map(link, (name.rpartition(".")[2] for name in names.split()), files))

    yield f"# From the papers to the code\n\n{GENERATED}\n"
    yield "Each paper's items in its own order. A claim links to the file that states it beside its"
    yield "evidence, and `learnlaws explain ID` gives the line. For a result, the specs and"
    yield "implementations are those of what it speaks of. Not all of them are [public](api.md)."
    for topic, paper in PAPERS.items():
        yield f"\n## `{topic}/`: {paper.citation}\n"
        yield "| Section | Item | Spec | Implementation | Claim | Verdict |\n" + "|---" * 6 + "|"
        for section, name, specs, implementations in ITEMS[topic]:
            claim = catalogue()[f"{topic}/{name}"]
            code = f"{links('spec', specs)} | {links('impl', implementations)}"
            stated, verdict = link(name, claim.location[0]), expected_verdicts()[claim.id]
            yield f"| {section} | {paper.names[claim.id]} | {code} | {stated} | {verdict} |"


def causes(name: str, law: str) -> list[str]:
    """The titles of the causes that explain why an estimator fails a law."""
    return [
        t for t, _, names, laws, _ in CAUSES if re.fullmatch(names, name) and law in laws.split()
    ]


def estimators() -> Iterator[str]:
    found = SURVEY["estimators"]
    releases = ", ".join(map(" ".join, SURVEY["versions"].items()))
    exact = sum(entry["exact"] and entry["answers"] == "passed" for entry in found.values())
    failing = sum(bool(entry["failed"]) for entry in found.values())
    yield f"# Estimators\n\n{GENERATED}\n"
    yield f"`python benchmarks/survey.py` checks these {len(found)} estimators of {releases},"
    yield "at their default parameters and the default effort and seed. Those that need parts get"
    yield "simple ones, and `CCA` and `PLSCanonical` get one component."
    yield f"{exact} pass `answers` under an exact spec, and {failing} fail some law."
    yield "The snippet of each failure was run, and failed too. Name an estimator in the command"
    yield "to see its report.\n"
    yield "| Estimator | Judged by | Fails ([causes](#causes)) | Fragile |\n|---|---|---|---|"
    for name, entry in found.items():
        judge = f"`{entry['contract']}`" if entry["exact"] else "The general laws"
        judge += f": {cell(entry['scope'])}" * bool(entry["scope"])
        fails = ", ".join(f"`{law}` ({', '.join(causes(name, law))})" for law in entry["failed"])
        fragile = ", ".join(f"`{law}`" for law in entry["fragile"])
        yield f"| `{name}` | {judge} | {fails} | {fragile} |"
    yield "\n## Causes\n\nThey are model-written. A limit follows from what the library documents."
    yield "A fragile `sparse` is a wrong answer on a table with duplicate entries."
    yield "Trees are fragile since they round features to float32, and never split values 10⁻⁹"
    yield "apart. Neighbours are since distances by brute force cancel at offsets of 10⁸.\n"
    yield from (f"- **{title}** ({kind}). {text}" for title, kind, _, _, text in CAUSES)


def pages() -> dict[Path, str]:
    written = (api, estimators, findings, papers)
    return {DOCS / f"{page.__name__}.md": "\n".join(page()) + "\n" for page in written}


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")
    (DOCS / "risks.svg").write_bytes(RISKS.svg())
