"""Reads what became of each mutant, under a name that survives edits elsewhere in its file."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path
from signal import SIGABRT, SIGSEGV, SIGXCPU

from tests.mutation.areas import Area
from tests.mutation.staging import CONTROL, PACKAGE

CONTEXT = 24

# By the exit status of the tests. Any other counts against us: an untested mutant, say.
FATES = {1: "killed", 3: "killed", -SIGABRT: "killed", -SIGSEGV: "killed", -SIGXCPU: "timed out"}


class FalseKills(Exception):
    """The tests of a function fail whatever is done to it, so their kills mean nothing."""


@dataclass(frozen=True)
class Mutant:
    function: str
    change: str
    fate: str
    key: str
    """mutmut's name for it."""


def keys(area: Area) -> list[str]:
    """mutmut's names for the area's mutants, the controls among them."""
    return [key for source in area.sources for key in _statuses(_mutated(area, source))]


def _mutated(area: Area, source: Path) -> Path:
    return area.folder / "mutants" / PACKAGE / source


def _statuses(file: Path) -> dict[str, int | None]:
    return json.loads(Path(f"{file}.meta").read_text("utf-8"))["exit_code_by_key"]


def mutants(area: Area) -> Iterator[Mutant]:
    for source in area.sources:
        file = _mutated(area, source)
        lines = file.read_text("utf-8").splitlines()
        spans = json.loads(Path(f"{file}.spans").read_text("utf-8"))["spans"]
        seen: Counter[tuple[str, str]] = Counter()
        for key, status in _statuses(file).items():
            name = key.rpartition(".")[2]
            stem = name.partition("__mutmut_")[0]
            function = f"{source}: {stem[2:].replace('ǁ', '.')}"
            before, after = (_text(each, spans, lines) for each in (f"{stem}__mutmut_orig", name))
            if after == before.replace(str(CONTROL), str(CONTROL + 1)):
                if status in FATES:
                    raise FalseKills(f"{function}: its tests fail on a mutant that changes nothing")
                continue
            change = describe(*(text.replace(f"{CONTROL} ", "") for text in (before, after)))
            seen[function, change] += 1
            if seen[function, change] > 1:
                change += f" #{seen[function, change]}"
            yield Mutant(function, change, FATES.get(status, "survived"), key)


def _text(name: str, spans: dict[str, list[int]], lines: list[str]) -> str:
    first, last = spans[name]
    return " ".join(" ".join(lines[first - 1 : last]).replace(name, "").split())


def describe(before: str, after: str) -> str:
    """The one place where two texts differ, with a little of what is around it.

    >>> describe("return a < b + 1", "return a <= b + 1")
    'return a <«→=» b + 1'
    """
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    old, new = before[start : len(before) - end], after[start : len(after) - end]
    left, right = before[:start][-CONTEXT:], before[len(before) - end :][:CONTEXT]
    return f"{left}«{old}→{new}»{right}"


def _shared_start(first: str, second: str) -> int:
    return len(list(takewhile(bool, map(eq, first, second))))


def equivalents(area: Area) -> set[tuple[str, str]]:
    """The mutants that are labelled as having no effect on any input."""
    file = Path(__file__).with_name("equivalent") / f"{area.name}.toml"
    labels = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    return {(function, change) for function, changes in labels.items() for change in changes}


def forget_survivors(area: Area) -> None:
    """Have mutmut try again what it did not kill, and only that."""
    (area.folder / "mutants" / "mutmut-stats.json").unlink(missing_ok=True)
    for file in area.folder.glob("mutants/**/*.py.meta"):
        record = json.loads(file.read_text("utf-8"))
        statuses = record["exit_code_by_key"]
        statuses |= {key: None for key, status in statuses.items() if status not in FATES}
        file.write_text(json.dumps(record), "utf-8")
