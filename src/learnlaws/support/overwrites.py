"""Keeps a command from writing over anything but an earlier output, or two outputs to one file.

Workers, programs and compiled libraries read files unseen, so the test is what a file holds.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from learnlaws.spec.arguments import InputError

# Plain text has nowhere else to say who wrote it, so a report in a file ends with this line.
SIGNATURE = "Written by learnlaws."
LONGEST_SEARCH = 2**26

_MARKS = (
    rb'\{\s*"schema": "learnlaws\.',
    rb'<\?xml [^>]*>\s*<testsuites name="learnlaws ',
    rb"\s*<!(?i:doctype) html>.{,999}<title>learnlaws ",
    rb"; \S+: obligation \d+ of \d+\n",
    rb"\x89PNG.{,999}Creator\0learnlaws",
    rb"<\?xml .{,999}<dc:title>learnlaws</dc:title>",
    rb"%PDF.*/Creator \(learnlaws\)",
    rb".*\n" + re.escape(SIGNATURE.encode()) + rb"\r?\n\Z",
)


def is_ours(path: Path) -> bool:
    """Whether it is a report, a figure, a saved failure or exported evidence."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        content = file.read(LONGEST_SEARCH)
    return any(re.match(mark, content, re.DOTALL) for mark in _MARKS)


@dataclass(frozen=True)
class Output:
    """What the option `name` writes: a file, or in a folder the files whose `names` match."""

    name: str
    path: Path
    names: re.Pattern[str] | None = None

    def replaces(self, path: Path) -> bool:
        """Whether it replaces that file, or is a file where that path needs a folder."""
        place, other = self.path.resolve(), path.resolve()
        if self.names is None or place == other:
            return other.is_relative_to(place)
        return other.is_relative_to(place) and bool(self.names.fullmatch(other.name))


_running: list[list[Output]] = []


@contextmanager
def refused() -> Iterator[None]:
    """Around one command. Outside it, `will_write` and `about_to_change` do nothing."""
    _running.append([])
    try:
        yield
    finally:
        _running.pop()


def will_write(output: Output) -> None:
    """The check before any work."""
    for outputs in _running[-1:]:
        for other in outputs:
            is_shared = output.replaces(other.path) or other.replaces(output.path)
            if is_shared and other.name != output.name:
                raise InputError(f"{output.name} and {other.name} must be different files")
        about_to_change(output.path, output.name)
        outputs.append(output)


def about_to_change(path: Path, name: str = "the command") -> None:
    """The last check. The names of the files in a folder are known only as they are written."""
    if _running and path.is_file() and path.stat().st_size and not is_ours(path):
        raise InputError(
            f"{name} would write over {str(path)!r}, which is not marked as written by learnlaws: "
            "choose another path, or delete the file"
        )
