"""Every claim that the package makes, found by importing the modules that state them."""

import difflib
import pkgutil
import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.claims import MADE
from learnlaws.proofs.papers import Paper, name_of
from learnlaws.spec.arguments import InputError, shown

TOPICS = ("active", "practical", "convex", "lemmas", "textbook")


@cache
def catalogue() -> Mapping[str, Claim]:
    """The claims by id: each paper's in the order of its numbers, then what they draw on."""
    claims = claims_in(vars(module) for topic in TOPICS for module in _modules(topic))
    return dict(sorted(claims.items(), key=lambda item: _order(item[0])))


def claims_in(namespaces: Iterable[Mapping[str, Any]]) -> dict[str, Claim]:
    """The claims that these modules made."""
    return by_id(claim for names in namespaces for claim in names.get(MADE, ()))


def by_id(claims: Iterable[Claim]) -> dict[str, Claim]:
    found: dict[str, Claim] = {}
    for claim in claims:
        if found.setdefault(claim.id, claim) is not claim:
            other = place_of(found[claim.id])
            raise InputError(f"{place_of(claim)}: the id {claim.id} is already taken, at {other}")
    return found


def place_of(claim: Claim) -> str:
    return "{}:{}".format(*claim.location)


def is_ours(claim: Claim) -> bool:
    """Whether the package states the claim, so that the ledger has its expected verdict."""
    return Path(claim.location[0]).is_relative_to(Path(__file__).parent)


def _modules(topic: str) -> list[ModuleType]:
    root = import_module(f"learnlaws.proofs.{topic}")
    inside = pkgutil.walk_packages(getattr(root, "__path__", []), f"{root.__name__}.")
    return [root, *(import_module(module.name) for module in inside)]


def _order(id: str) -> tuple[object, ...]:
    topic, name, *rest = id.split("/")
    numbers = [int(digits) for digits in re.findall(r"\d+", name)]
    return TOPICS.index(topic), len(numbers) < 2, numbers if len(numbers) > 1 else [], name, rest


def select(
    patterns: Sequence[str], claims: Mapping[str, Claim], papers: Sequence[Paper] = ()
) -> list[Claim]:
    """The claims that match any pattern or name, with those under them. No pattern means all."""
    wanted = [] if patterns else ["*"]
    for pattern in patterns:
        is_a_pattern = any(_matches(id, pattern) for id in claims)
        if not (found := [pattern] if is_a_pattern else _named(pattern, claims, papers)):
            raise _unknown(pattern, claims, papers)
        wanted += found
    return [each for id, each in claims.items() if any(_matches(id, p) for p in wanted)]


def find(id: str, claims: Mapping[str, Claim], papers: Sequence[Paper] = ()) -> Claim:
    """The claim with this id or name. An id may lack its first part, if that leaves no doubt."""
    found = [id] if id in claims else [full for full in claims if _tidy(id) in _spellings(full)]
    if not (found := found or _named(id, claims, papers)):
        raise _unknown(id, claims, papers)
    if len(found) > 1:
        raise InputError(f"{shown(id)} could be {' or '.join(found)}")
    return claims[found[0]]


def _named(name: str, claims: Mapping[str, Claim], papers: Sequence[Paper]) -> list[str]:
    def words(text: str) -> list[str]:
        return re.findall(r"\w+", text.lower())

    return [id for id, claim in claims.items() if words(name_of(claim, papers)) == words(name)]


def _tidy(text: str) -> str:
    return text.strip().strip("/").lower()


def _spellings(id: str) -> tuple[str, str]:
    return id.lower(), id.lower().split("/", 1)[-1]


def _matches(id: str, pattern: str) -> bool:
    globs = _tidy(pattern), f"{_tidy(pattern)}/*"
    return any(fnmatchcase(spelling, glob) for spelling in _spellings(id) for glob in globs)


def _unknown(text: str, claims: Mapping[str, Claim], papers: Sequence[Paper]) -> InputError:
    def likeness(id: str) -> float:
        typed = _tidy(text)[:100]
        spellings = (*_spellings(id), name_of(claims[id], papers).lower())
        return max(difflib.SequenceMatcher(None, typed, each).ratio() for each in spellings)

    nearest = sorted(claims, key=likeness, reverse=True)[:3]
    return InputError(f"no claim matches {shown(text)}; the nearest are {', '.join(nearest)}")
