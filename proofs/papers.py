"""A paper is a folder of claims with a manifest, whether it is ours or a user's."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from learnlaws.proofs.kernel import Claim
from learnlaws.spec.arguments import InputError, shown

MANIFEST = "paper.toml"
_TEXTS, _TABLES = ("title", "authors", "link", "version"), ("names", "additions", "symbols")


@dataclass(frozen=True)
class Paper:
    """`names` are what it calls its results, by id, and `symbols` how it writes variables.

    `additions` name the results that the folder adds to the paper, which are not its authors'.
    """

    folder: Path
    title: str
    authors: str = ""
    link: str = ""
    version: str = ""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    symbols: Mapping[str, str] = field(default_factory=dict, compare=False)
    additions: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def source(self) -> str:
        """Where it is published, in a few words."""
        place = re.sub(r"^https?://", "", self.link).replace("arxiv.org/abs/", "arXiv ")
        return " ".join(filter(None, [place, self.version and f"({self.version})"]))

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, [self.authors or self.title, self.source]))

    def has(self, claim: Claim) -> bool:
        return self.folder in _folders_of(claim.location[0])


@cache
def _folders_of(file: str) -> frozenset[Path]:
    return frozenset(Path(file).resolve().parents)


def read_paper(folder: Path) -> Paper:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"file: the folder {str(folder)!r} needs a {MANIFEST} with its title")
    try:
        entries = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    for key, value in {"title": None, **entries}.items():
        if key not in _TEXTS + _TABLES:
            raise InputError(f"{path}: {shown(key)} is none of {', '.join(_TEXTS + _TABLES)}")
        if key in _TEXTS and not _is_text(value):
            raise InputError(f"{path}: {key} must be some text")
        if key in _TABLES and not (isinstance(value, dict) and all(map(_is_text, value.values()))):
            raise InputError(
                f'{path}: [{key}] must have lines such as "mine/thm-2.1" = "some text"'
            )
    if not re.fullmatch(r"(https?://\S+)?", entries.get("link", "")):
        raise InputError(f"{path}: link must start with https:// or http://, and have no spaces")
    paper = Paper(folder.resolve(), **entries)
    if both := [id for id in paper.additions if id in paper.names]:
        raise InputError(f"{path}: {shown(both[0])} is in both [names] and [additions]")
    return paper


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value.strip() != ""


@cache
def our_papers() -> Sequence[Paper]:
    return tuple(
        read_paper(path.parent) for path in sorted(Path(__file__).parent.glob(f"*/{MANIFEST}"))
    )


def paper_of(claim: Claim, papers: Sequence[Paper]) -> Paper | None:
    """The innermost, since a user's folder may have our package installed in it."""
    around = [paper for paper in papers if paper.has(claim)]
    return max(around, key=lambda paper: len(paper.folder.parts), default=None)


def name_of(claim: Claim, papers: Sequence[Paper]) -> str:
    """Its name in its paper, and else its id. A step is named for its result and its id's end."""
    names = {**paper.names, **paper.additions} if (paper := paper_of(claim, papers)) else {}
    if not (head := _result_of(claim.id, names)):
        return claim.id
    return names[head] + claim.id.removeprefix(head).replace("-", " ").replace("/", ", ")


def is_addition(claim: Claim, papers: Sequence[Paper]) -> bool:
    """Whether it is a result added to its paper, or a step of one, and so not the authors'."""
    paper = paper_of(claim, papers)
    return paper is not None and (
        _result_of(claim.id, {**paper.names, **paper.additions}) in paper.additions
    )


def _result_of(id: str, names: Mapping[str, str]) -> str:
    """The longest start of the id that has a name, or nothing."""
    while id and id not in names:
        id = id.rpartition("/")[0]
    return id
