"""What the commands that read a file share: its size, its text, and the points of a pool."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.schedules import read_size

LARGEST_FILE = 2**28

_NAME = re.compile(
    r"(?i)\A(?!\W*(nan?|n/a|null|inf|infinity)\b)[^\d\n]*\n"
)  # above a pool's points


def add_text_options(parser: Any) -> None:
    add = parser.add_argument
    add("--encoding", default="utf-8-sig", help="such as cp1252 or utf-16 (default: UTF-8)")
    add("--skip-lines", metavar="N", default="0", help="lines above the header, such as a title")
    add("--decimal", choices=".,", metavar="MARK", default=".", help=". (the default) or ,")


@contextmanager
def reading(flag: str, path: str) -> Iterator[None]:
    """Whatever is wrong with the file becomes one line that names it."""
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE >> 20} MB")
        yield
    except OSError as error:
        raise InputError(f"{flag}: cannot read {path!r}: {error.strerror or error}") from None
    except ValueError as error:
        raise InputError(f"{flag}: {path!r}: {' '.join(str(error).split())}") from None


def read_text(path: str, options: Namespace) -> tuple[str, int]:
    """The text from its first line of content, and the number of that line."""
    skipped = read_size("--skip-lines", options.skip_lines, at_least=0, at_most=10**6)
    try:
        with open(path, encoding=options.encoding) as file:
            whole = file.read(LARGEST_FILE + 1).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        whole = "\0"
    if len(whole) > LARGEST_FILE:  # a pipe has no size to go by
        raise ValueError(f"it is larger than {LARGEST_FILE >> 20} MB")
    if "\0" in whole:
        raise ValueError(
            f"it is not {options.encoding.removesuffix('-sig')} text: pass --encoding, such as "
            "cp1252 or utf-16, or save a workbook or an archive as CSV"
        )
    rest = "".join(whole.split("\n", skipped)[skipped:])
    if not rest.strip():
        raise ValueError("it holds no rows")
    text = re.sub(r"\A\s*\n", "", rest)
    return text, 1 + whole.count("\n") - text.count("\n")


def read_points(path: str, options: Namespace) -> list[float]:
    """The numbers between commas, semicolons or white space, under a name. A JSON list will do."""
    with reading("--pool", path):
        text, _ = read_text(path, options)
        if options.decimal == ",":
            text = text.replace(",", ".")
        elif "." not in text and (comma := re.search(r"\b0,(\d\d+|[02-9])", text)):
            raise ValueError(f"{comma[0]} has a decimal comma: pass --decimal ,")
        points = []
        for word in re.finditer(r'[^\s,;"\[\]]+', _NAME.sub("", text)):
            try:
                points.append(float(word[0]))
            except ValueError:
                raise ValueError(
                    f"{shown(word[0])} is not a number: pass --skip-lines if it is in a title"
                ) from None
        return points
