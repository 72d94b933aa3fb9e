"""Writes the pages and the figure that are derived from the code: `python docs/generate.py`."""

import ast
import inspect
import json
import pkgutil
import re
import tomllib
from argparse import Action, ArgumentParser
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from importlib import import_module
from importlib.resources import files
from itertools import groupby, pairwise
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import learnlaws
from learnlaws import contracts, pytest_plugin
from learnlaws.cli.main import COMMANDS
from learnlaws.oracle.checking import Trial
from learnlaws.oracle.judges import noise
from learnlaws.oracle.judges.choosing import Choosing
from learnlaws.oracle.judges.closed_form import Formula
from learnlaws.oracle.judges.composite import Composite
from learnlaws.oracle.judges.convex.optimising import Optimising
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.laws.binding import LAWS
from learnlaws.proofs.active.beyond import measured
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.statements import free_variables
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.papers import our_papers
from learnlaws.report.webpage.figures import ATTACKS, RISKS

DOCS = Path(__file__).resolve().parent
WRITTEN_BY = "Written by `docs/generate.py`"
INTERFACE = tomllib.loads((DOCS / "interface.toml").read_text("utf-8"))
PAPERS = {paper.folder.name: paper for paper in our_papers()}
ITEMS = tomllib.loads((DOCS / "papers.toml").read_text("utf-8"))
SURVEY = json.loads((DOCS / "survey.json").read_text("utf-8"))
CAUSES = tomllib.loads((DOCS / "survey.toml").read_text("utf-8"))["causes"]
JUDGES = {
    "No spec": contracts.AnyLearner,
    "Closed forms": Formula,
    "Convex objectives": Optimising,
    "Composites": Composite,
    "Legal sets": Learner,
    "Query strategies": object,
}
"""A contract stands under the first of these that it descends from."""


def modules() -> Iterator[ModuleType]:
    yield learnlaws
    for module in pkgutil.walk_packages(learnlaws.__path__, "learnlaws."):
        yield import_module(module.name)


@cache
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


@cache
def attribute_docs(kind: type) -> dict[str, str]:
    """The string that follows each attribute in a class's own body, which Python does not keep."""
    if not kind.__module__.startswith("learnlaws."):
        return {}
    module = ast.parse(inspect.getsource(inspect.getmodule(kind))).body
    body = next((n.body for n in module if getattr(n, "name", "") == kind.__name__), [])
    return {
        attribute.target.id: inspect.cleandoc(text.value.value)
        for attribute, text in pairwise(body)
        if isinstance(attribute, ast.AnnAssign)
        and isinstance(text, ast.Expr)
        and isinstance(text.value, ast.Constant)
    }


def member_doc(kind: Any, member: str) -> str:
    value = inspect.getattr_static(kind, member, None)
    if inspect.isfunction(value) or isinstance(value, property):
        return inspect.getdoc(value) or ""
    return next(filter(None, (attribute_docs(c).get(member) for c in kind.__mro__)), "")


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


def line(text: str) -> str:
    """Text as one line of Markdown. Code spans keep their characters."""
    parts = " ".join(text.split()).split("`")
    parts[::2] = [part.replace("*", r"\*").replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts)


def cell(text: str) -> str:
    return line(text).replace("|", r"\|")


def paragraphs(docstring: str) -> Iterator[str]:
    """Its prose and lists, and those of its examples that import nothing private."""
    homes = {module.__name__ for module in public()}
    for part in docstring.split("\n\n"):
        if part.startswith("- "):
            yield "\n".join(map(line, re.split(r"\n(?=- )", part))) + "\n"
        elif not part.startswith(">>>"):
            yield line(part) + "\n"
        elif homes.issuperset(re.findall(r"from (learnlaws\S*) import", part)):
            yield f"```pycon\n{part}\n```\n"


def described(name: str, thing: Any) -> str:
    text = thing.says if isinstance(thing, Claim) else INTERFACE["sorts"].get(name) or thing.__doc__
    if not text or text.startswith(f"{name}("):  # as a dataclass makes up
        raise ValueError(f"{name} is public, and needs a docstring")
    return inspect.cleandoc(text)


def entry(name: str, thing: Any) -> Iterator[str]:
    """A public name: how to call it, its docstring, and its members with theirs."""
    how = free_variables(thing.formal) if isinstance(thing, Claim) else signature(name, thing)
    yield f"### `{name}`\n"
    if how is not None:
        yield call(name, how) + "\n"
    yield from paragraphs(described(name, thing))
    listed = {call(m, how): member_doc(thing, m) for m, how in members(name, thing).items()}
    if bare := [member for member, text in listed.items() if not text]:
        yield f"It has {', '.join(bare)}.\n"
    yield from bullets({member: text for member, text in listed.items() if text})


def bullets(texts: Mapping[str, str]) -> Iterator[str]:
    if texts:
        prose = {name: text.partition("\n\n>>>")[0] for name, text in texts.items()}
        yield "".join(f"- {name}: {line(text)}\n" for name, text in prose.items())


def packages(pattern: str) -> Iterator[str]:
    """Each public module whose name matches, with all of its public names."""
    for module, things in public().items():
        if re.fullmatch(pattern, module.__name__):
            yield f"## `{module.__name__}`\n"
            yield from paragraphs(described(module.__name__, module))
            for name, thing in things.items():
                yield from entry(name, thing)


def api() -> Iterator[str]:
    yield "# Public interface\n"
    yield "These names keep working in every later release, with the parameters and members shown."
    yield "So do the [contracts](contracts.md), the [language of proofs](proofs.md), the"
    yield "[specs](specs.md), the [implementations](implementations.md), the commands and their"
    yield "flags, the ids of claims and laws that the manual shows, and the [formats](formats.md)."
    yield "Anything else may change.\n"
    yield "A class that is shown without parameters is one that the package hands out or raises."
    yield "Of any class, only the members that the manual names are public.\n"
    yield from packages(r"learnlaws(\.oracle|\.practice|\.proofs)?")


def proofs() -> Iterator[str]:
    yield "# The language of proofs\n\n[Writing a claim](claims.md) gives the rules.\n"
    yield from packages(r"learnlaws\.(proofs\..*|spec\.logic|spec\.enclosure)")


def specs() -> Iterator[str]:
    yield "# Specs\n"
    yield from packages(r"learnlaws\.spec\.(?!logic|enclosure).*")


def implementations() -> Iterator[str]:
    yield "# Implementations\n"
    yield from packages(r"learnlaws\.impl.*")


def keywords(kind: type) -> dict[str, str]:
    """The parameters that a contract's class, or one of its bases, declares and describes."""
    taken = {name for c in public()[contracts].values() for name in inspect.signature(c).parameters}
    return {f"`{name}`": text for name, text in attribute_docs(kind).items() if name in taken}


def judged() -> Iterator[str]:
    known = public()[contracts]
    yield "# Contracts\n\nAll are in `learnlaws.contracts`. Those of learners all take these:\n"
    yield from bullets(keywords(Learner))
    yield from paragraphs(described("Choosing", Choosing))
    for title, judge in JUDGES.items():
        family = {
            name: kind
            for name, kind in known.items()
            if next(base for base in JUDGES.values() if issubclass(kind, base)) is judge
        }
        yield f"## {title}\n"
        if judge in (Formula, Optimising, Composite):
            yield from paragraphs(described(title, judge))
        shared = {}
        for base in dict.fromkeys(base for kind in family.values() for base in kind.__mro__):
            heirs = ", ".join(f"`{n}`" for n, kind in family.items() if issubclass(kind, base))
            if base is not Learner and base not in known.values():
                shared |= {f"{name}, of {heirs}": text for name, text in keywords(base).items()}
        yield from bullets(shared)
        for name, kind in family.items():
            yield from entry(name, kind)
            yield from bullets(keywords(kind))
            found = SURVEY["estimators"].items()
            if names := [f"`{n}`" for n, e in found if e["exact"] and e["contract"] == name]:
                yield f"Inferred at the default parameters of {', '.join(names)}.\n"


def strategy_laws() -> dict[str, Any]:
    """By id, from contracts that have them all between them."""
    kinds = contracts.FurthestFirst(), contracts.Adversary(), contracts.RandomSteps("1/i")
    return {id: law for kind in kinds for id, law in Trial.of(lambda X, y: 0, kind).laws.items()}


def laws() -> Iterator[str]:
    yield "# Laws\n"
    yield "A subject is held to each law that applies to it. The report says why one is skipped.\n"
    yield "## Learners\n"
    for module, group in groupby(LAWS, lambda law: inspect.getmodule(law.check)):
        yield from paragraphs(described("laws", module))
        yield "| Law | Says |\n|---|---|"
        for law in group:
            extreme = " A fault is only fragile." * law.extreme
            yield f"| `{law.id}` | {cell(described(law.id, law.check))}{extreme} |"
        yield ""
    yield "## Comparing runs with no spec\n"
    yield from paragraphs(described("noise", noise))
    yield "## Query strategies\n\n`best-choice` is shown as `FurthestFirst` words it.\n"
    yield "| Law | Says |\n|---|---|"
    for id, law in strategy_laws().items():
        yield f"| `{id}` | {cell(law.statement)}{' A main law.' * law.main} |"


def parsers() -> dict[str, ArgumentParser]:
    """The parser of each command, and one with the options that pytest gains."""
    found = {name: ArgumentParser() for name in [*COMMANDS, "pytest"]}
    for name in COMMANDS:
        import_module(f"learnlaws.cli.{name}").configure(found[name])
    group = SimpleNamespace(addoption=found["pytest"].add_argument)
    pytest_plugin.pytest_addoption(SimpleNamespace(getgroup=lambda _: group))
    return found


def flag(action: Action) -> str:
    value = action.metavar or "|".join(action.choices or ()) or action.dest.upper()
    typed = " ".join(filter(None, [", ".join(action.option_strings), value * (action.nargs != 0)]))
    return f"| {cell(f'`{typed}`')} | {cell((action.help or '').replace('%%', '%'))} |"


def commands() -> Iterator[str]:
    yield "# Commands\n\n[Formats](formats.md) has what they write, and their exit statuses.\n"
    for name, parser in parsers().items():
        yield f"## `learnlaws {name}`\n" if name in COMMANDS else f"## `{name}`\n"
        summary = COMMANDS.get(
            name, "take these in place of the keywords of `parametrize_with_laws`"
        )
        yield line(f"{summary[0].upper()}{summary[1:]}. {parser.epilog or ''}") + "\n"
        yield "| Argument | Meaning |\n|---|---|"
        yield from (flag(action) for action in parser._actions if action.dest != "help")
        yield ""


def json_type(field: Mapping[str, Any]) -> str:
    if "$ref" in field:
        return f"*{field['$ref'].rpartition('/')[2]}*"
    if "items" in field and (items := json_type(field["items"])):
        return f"array of {items}"
    values = field.get("enum", [field["const"]] if "const" in field else [])
    kinds = field.get("type", [])
    options = [f"`{json.dumps(value)}`" for value in values]
    options += map(json_type, field.get("anyOf", field.get("oneOf", [])))
    return " or ".join(options or ([kinds] if isinstance(kinds, str) else kinds))


def json_fields(path: str, field: Mapping[str, Any]) -> Iterator[str]:
    if path:
        yield f"| `{path}` | {json_type(field)} | {cell(field.get('description', ''))} |"
    holders = [("", each) for each in (field, *field.get("anyOf", field.get("oneOf", [])))]
    for mark, holder in [*holders, ("[]", field.get("items", {}))]:
        for name, inner in holder.get("properties", {}).items():
            yield from json_fields(f"{path}{mark}.{name}".lstrip("."), inner)


def schemas() -> Iterator[str]:
    yield "# JSON documents\n\nA type in italics is defined lower in the same table.\n"
    for file in sorted((files("learnlaws.report") / "schemas").iterdir(), key=str):
        schema = json.loads(file.read_text("utf-8"))
        yield f"## `{schema['title']}`\n\n{line(schema.get('description', ''))}"
        yield f"The package has [the schema](../../src/learnlaws/report/schemas/{file.name}).\n"
        yield "| Field | Type | Holds |\n|---|---|---|"
        for name, field in {"": schema, **schema.get("$defs", {})}.items():
            yield from json_fields(name, field)
        yield ""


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

    yield "# Findings\n"
    yield "Each item of both papers, in our words, with the [verdict](audit.md#verdicts) that the"
    yield "audit must reach. `learnlaws explain ID` shows the evidence. The readings are"
    yield "model-written, and the authors have not reviewed them."
    for topic, paper in PAPERS.items():
        yield f"\n## `{topic}/`: {paper.citation}\n"
        ids = (f"{topic}/{name}" for _, name, _, _ in ITEMS[topic])
        yield from table([id for id in ids if id not in paper.additions])
        if paper.additions:
            yield "\n### Beyond the paper\n\nThese results are ours, and not the authors'.\n"
            yield from table(list(paper.additions))
    for kind, heading in (("textbook", "Textbook results"), ("unfolding", "Unfoldings")):
        yield f"\n## {heading} taken on trust\n\nEach is tested, and [not proved](../trust.md).\n"
        yield "| Id | Says |\n|---|---|"
        for id, claim in catalogue().items():
            if claim.kind == kind and all(each.method != "smt" for each in claim.evidence):
                yield f"| `{id}` | {cell(claim.says)} |"


def papers() -> Iterator[str]:
    def link(text: str, file: str) -> str:
        return f"[`{text}`](../../{Path(file).resolve().relative_to(DOCS.parent).as_posix()})"

    def links(layer: str, names: str) -> str:
        things = [pkgutil.resolve_name(f"learnlaws.{layer}.{name}") for name in names.split()]
        files = [inspect.getfile(inspect.unwrap(getattr(t, "compute", t))) for t in things]
        return ", ".join(map(link, (name.rpartition(".")[2] for name in names.split()), files))

    yield "# From the papers to the code\n"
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
            called = {**paper.names, **paper.additions}[claim.id]
            yield f"| {section} | {called} | {code} | {stated} | {verdict} |"


def causes(name: str, law: str) -> list[str]:
    """The titles of the causes that explain why an estimator fails a law."""
    return [
        t for t, _, names, laws, _ in CAUSES if re.fullmatch(names, name) and law in laws.split()
    ]


def estimators() -> Iterator[str]:
    found = SURVEY["estimators"]
    releases = ", ".join(map(" ".join, SURVEY["versions"].items()))
    exact = sum(each["exact"] and each["answers"] == "passed" for each in found.values())
    failing = sum(bool(each["failed"]) for each in found.values())
    yield "# Estimators\n"
    yield f"`python benchmarks/survey.py` checks these {len(found)} estimators of {releases},"
    yield "at their default parameters and the default effort and seed. Those that need parts get"
    yield "simple ones, and `CCA` and `PLSCanonical` get one component."
    yield f"{exact} pass `answers` under an exact spec, and {failing} fail some law."
    yield "The snippet of each failure was run, and failed too. Name an estimator in the command"
    yield "to see its report.\n"
    yield "| Estimator | Judged by | Fails ([causes](#causes)) | Fragile |\n|---|---|---|---|"
    for name, each in found.items():
        judge = f"`{each['contract']}`" if each["exact"] else "The general laws"
        judge += f": {cell(each['scope'])}" * bool(each["scope"])
        fails = ", ".join(f"`{law}` ({', '.join(causes(name, law))})" for law in each["failed"])
        fragile = ", ".join(f"`{law}`" for law in each["fragile"])
        yield f"| `{name}` | {judge} | {fails} | {fragile} |"
    yield "\n## Causes\n\nThey are model-written. A limit follows from what the library documents."
    yield "A fragile `sparse` is a wrong answer on a table with duplicate entries."
    yield "Trees are fragile since they round features to float32, and never split values 10⁻⁹"
    yield "apart. Neighbours are since distances by brute force cancel at offsets of 10⁸.\n"
    yield from (f"- **{title}** ({kind}). {text}" for title, kind, _, _, text in CAUSES)


def attacks() -> Iterator[str]:
    script = ast.parse((DOCS.parent / "benchmarks/attacks.py").read_text("utf-8"))
    stored = json.loads(measured.FILE.read_text("utf-8"))
    yield "# Risks under attack\n"
    yield from paragraphs(ast.get_docstring(script))
    yield "Each risk has its 95% interval. Algorithm 2 is run at p_i = 1/i.\n"
    for sweep in (node for node in script.body if getattr(node, "name", "") in stored):
        rows = measured.measured(sweep.name)
        arms = list(next(iter(rows.values())))
        titles = [f"attacked, p_i = {arm}" if arm in measured.RATES else arm for arm in arms]
        yield f"## `{sweep.name}`\n\n{ast.get_docstring(sweep)}\n"
        yield f"| Learner | {' | '.join(titles)} |\n|---{'|---' * len(arms)}|"
        for name, row in rows.items():
            risks = (f"{r.mean:.2f} ({r.low:.2f} to {r.high:.2f})" for r in map(row.get, arms))
            yield f"| {name} | {' | '.join(risks)} |"
        yield ""


def pages() -> dict[Path, str]:
    named = (
        api,
        attacks,
        commands,
        estimators,
        findings,
        implementations,
        laws,
        papers,
        proofs,
        schemas,
        specs,
    )
    writers = {"contracts": judged} | {write.__name__: write for write in named}
    notice = f"{WRITTEN_BY}, from the code. To change it, change that and run `make docs`.\n"
    return {
        DOCS / "reference" / f"{name}.md": "\n".join([notice, *write()]).rstrip() + "\n"
        for name, write in writers.items()
    }


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")
    (DOCS / "attacks.svg").write_bytes(ATTACKS.svg())
    (DOCS / "risks.svg").write_bytes(RISKS.svg())
