"""What later releases must keep. `python -m tests.project.promises` records today's interface.

It refuses one that breaks a promise.
"""

import json
import sys
from importlib.resources import files
from inspect import Parameter
from pathlib import Path

from docs import generate
from learnlaws.proofs.catalogue import catalogue

RECORD = Path(__file__).with_name("promises.json")


def parameters(signature):
    """As in a definition, less the defaults' values: `x k= * metric=`."""
    if signature is None:
        return None
    words = []
    for each in signature.parameters.values():
        if each.kind is Parameter.KEYWORD_ONLY and not any(w.startswith("*") for w in words):
            words.append("*")
        stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(stars + each.name + "=" * (each.default is not Parameter.empty))
    return " ".join(words)


def names():
    listed = {}
    for module, things in generate.public().items():
        for name, thing in things.items():
            listed[f"{module.__name__}.{name}"] = parameters(generate.signature(name, thing))
            for member, signature in generate.members(name, thing).items():
                listed[f"{module.__name__}.{name}.{member}"] = parameters(signature)
    return listed


def commands():
    """Each command's flags, the values that a flag may take, and the places of its arguments."""
    listed = {}
    for name, parser in generate.parsers().items():
        places = [action for action in parser._actions if not action.option_strings]
        listed[name] = [f"{place}:{action.metavar}" for place, action in enumerate(places, start=1)]
        for action in parser._actions:
            for flag in action.option_strings:
                listed[name] += [flag, *(f"{flag}={choice}" for choice in action.choices or ())]
    return listed


def laws():
    return sorted({*(law.id for law in generate.LAWS), *generate.strategy_laws()})


def schemas():
    return sorted(path.stem for path in (files("learnlaws.report") / "schemas").iterdir())


def today():
    lists = {f"arguments of {name}": flags for name, flags in commands().items()}
    lists |= {"claims": sorted(catalogue()), "laws": laws(), "schemas": schemas()}
    return {"names": names(), **lists}


def accepts_every_call(now, before):
    """Whether the parameters `now` take each call that those `before` took."""

    def read(text):
        words = text.split()
        star = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
        bare = [word.rstrip("=") for word in words]
        needed = {word for word in words if word[0] != "*" and word[-1] != "="}
        return bare[:star], set(bare) - {"*"}, needed

    (places, every, needed), (old_places, old_every, old_needed) = read(now), read(before)
    return places[: len(old_places)] == old_places and old_every <= every and needed <= old_needed


def broken(record, now):
    for kind, promised in record.items():
        yield from (f"{kind}: {item} is gone" for item in promised if item not in now.get(kind, ()))
    for name, before in record["names"].items():
        taken = now["names"].get(name, before)
        if before is not None and (taken is None or not accepts_every_call(taken, before)):
            yield f"{name} took ({before}), and takes ({taken})"


def recorded():
    return json.loads(RECORD.read_text("utf-8"))


if __name__ == "__main__":
    if RECORD.exists() and (breaks := list(broken(recorded(), today()))):
        sys.exit("\n".join(breaks))
    manual = " ".join(page.read_text("utf-8") for page in RECORD.parents[2].glob("docs/**/*.md"))
    promised = today() | {"claims": [id for id in sorted(catalogue()) if f"`{id}`" in manual]}
    RECORD.write_text(json.dumps(promised, indent=1) + "\n", encoding="utf-8")
