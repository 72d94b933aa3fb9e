"""Reads `--data`. pandas splits the text, and what the file leaves open takes a flag."""

import csv
import io
import re
from argparse import ArgumentParser, Namespace
from itertools import islice
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from learnlaws.cli import inputs
from learnlaws.cli.cells import GAPS, as_numbers, typed
from learnlaws.practice.tables import Limits, listed, may_hold_classes
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support import extras

SEPARATORS = {"tab": "\t", ";": ";", "|": "|", ",": ",", "space": " "}
TARGET_NAMES = ("label", "class", "target")

_LAYOUT = "pass --skip-lines if a title comes first, or --separator"


def add_options(parser: ArgumentParser, *, required: bool) -> None:
    group = parser.add_argument_group("your table")
    add = group.add_argument
    add("--data", metavar="PATH", required=required, help="CSV, Parquet, or .npz with X and y")
    add(
        "--target",
        metavar="COLUMN",
        help="a name, or a number from 1 (default: the last, unless another is named label, class "
        "or target, or the first could hold classes and the last could not)",
    )
    add(
        "--drop",
        metavar="COLUMN",
        action="append",
        default=[],
        help="leave this column out, as empty unnamed ones and pandas' or R's row names are",
    )
    add(
        "--categorical",
        metavar="COLUMN",
        action="append",
        default=[],
        help="read it as written; needed if it is only mostly numbers or dates, has BIG beside "
        "big, or has over 20 distinct amounts such as 51 kg",
    )
    add(
        "--header",
        choices=("yes", "no"),
        help="whether the first line names the columns; needed if it could be a row, as 0,1,2 can",
    )
    add(
        "--separator",
        choices=SEPARATORS,
        metavar="MARK",
        help=", ; | tab or space (default: tab, ; or | if the first line has one, or else ,)",
    )
    inputs.add_text_options(group)
    add("--thousands", choices=[*",. '"], metavar="MARK", help="as in 1,234")
    add("--dates", metavar="FORMAT", help="such as %%d/%%m/%%Y (default: ISO 8601)")
    add(
        "--missing",
        metavar="WORD",
        action="append",
        default=[],
        help="marks a gap, as do a blank, ?, NA, <NA>, N/A, #N/A, NaN and null; "
        "a label such as - or None needs this or --categorical",
    )


def read_table(options: Namespace, limits: Limits) -> tuple[Any, Any]:
    """X and y. A text file past the `limits` is refused before its cells are read."""
    path = options.data
    if options.thousands == options.decimal:
        raise InputError("--thousands must differ from --decimal")
    with inputs.reading("--data", path):
        if path.lower().endswith(".npz"):
            return _from_archive(options)
        is_text = not path.lower().endswith((".parquet", ".pq"))
        frame = _cells(options, limits) if is_text else _from_parquet(path)
        dropped = [_find(frame, "--drop", name) for name in options.drop]
        as_written = [_find(frame, "--categorical", name) for name in options.categorical]
        kept = frame.drop(columns=dropped)
        if kept.shape[1] < 2:
            raise ValueError(f"it needs a feature and a target: {_LAYOUT}")
        target = kept.columns[-1]
        if options.target is not None:
            target = _find(frame, "--target", options.target)
        for name, cells in kept.items():
            if is_text:
                kept[name] = typed(cells, options, name == target, name in as_written)
            if name in as_written:
                kept[name] = kept[name].astype("category")
        if options.target is None:
            _refuse_rival_target(kept)
        return kept, target


def _refuse_rival_target(frame: Any) -> None:
    """The last column is the target only if no other has a better claim, by name or by content."""
    first, last = frame.columns[[0, -1]]
    rivals = [name for name in frame.columns if str(name).lower() in TARGET_NAMES]
    if not rivals and may_hold_classes(frame[first]) and not may_hold_classes(frame[last]):
        rivals = [first]
    if rivals and last not in rivals:
        raise ValueError(f"the target may be {shown(rivals[0])} or {shown(last)}: pass --target")


def _from_archive(options: Namespace) -> tuple[Any, Any]:
    if options.target or options.drop or options.categorical:
        raise ValueError("an archive has no named columns for --target, --drop or --categorical")
    try:
        with np.load(options.data, allow_pickle=False) as archive:
            return archive["X"], archive["y"]
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile):
        raise ValueError("it must be a numpy archive with the plain arrays X and y") from None


def _from_parquet(path: str) -> Any:
    extras.require("pyarrow", extra="parquet", purpose="Parquet")
    with open(path, "rb") as file:  # opened here, so that no output can replace it
        return pd.read_parquet(file)


def _find(frame: Any, flag: str, wanted: str) -> Any:
    names = list(map(str, frame.columns))
    numbers = [str(at) for at in range(1, len(names) + 1)]
    for keys, key in (
        (names, wanted),
        (list(map(str.lower, names)), wanted.lower()),
        (numbers, wanted),
    ):
        if keys.count(key) == 1:
            return frame.columns[keys.index(key)]
    raise ValueError(f"{flag} {shown(wanted)} is none of the columns {listed(names)}")


def _cells(options: Namespace, limits: Limits) -> Any:
    """The cells as text, under their column's name and beside their line's number."""
    text, start = inputs.read_text(options.data, options)
    first = re.sub('"[^"]*"', "", text[: 10**6]).partition("\n")[0]
    found = next((mark for mark in "\t;|" if mark in first), ",")
    separator = SEPARATORS.get(options.separator, found)
    if separator not in first:
        raise ValueError(f"line {start} has only one cell: {_LAYOUT}")
    try:
        _check_size(text, separator, 1 + len(options.drop), limits)
        cells = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            names=range(first.count(separator) + 2),  # rows may end in a separator
            nrows=2 * limits.rows + 4,  # some programs leave a blank line after each row
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            engine="python",  # which tells a short row from one that ends in blank cells
        )
    except (pd.errors.ParserError, csv.Error) as error:
        line = re.search(r"in line (\d+)", str(error))
        cause = f"line {int(line[1]) + start - 1} has too many cells" if line else str(error)
        raise ValueError(f"{cause}: check the quotes, {_LAYOUT}") from None
    if not isinstance(cells.index, pd.RangeIndex):  # pandas takes the spare cells for an index
        raise ValueError(f"line {start} has fewer cells than the next: {_LAYOUT}")
    is_absent, cells = cells.isna(), cells.fillna("").astype(str)
    heights = 1 + cells.apply(lambda each: each.str.count("\n")).sum(axis=1)
    cells.index = is_absent.index = pd.Index(start + heights.cumsum() - heights, name="line")
    if cells.index[-1] + heights.iloc[-1] - start <= text.rstrip().count("\n"):
        raise ValueError(f"it has over {2 * limits.rows:,} lines: remove the blank ones")
    cells = cells.apply(lambda each: each.str.normalize("NFC").str.replace("\xa0", " ").str.strip())
    is_filled = cells != ""
    cells = cells.loc[is_filled.any(axis=1), is_filled.any()]
    if len(cells) < 2:
        raise ValueError("it holds no rows")
    if (is_short := is_absent.loc[cells.index, cells.columns[-1]]).any():
        raise ValueError(f"line {is_short.idxmax()} has fewer cells than others: {_LAYOUT}")
    if options.header == "no" or not (options.header or _has_header(cells, options)):
        return cells.set_axis([str(at) for at in range(1, cells.shape[1] + 1)], axis=1)
    return _under_header(cells)


def _check_size(text: str, separator: str, not_features: int, limits: Limits) -> None:
    rows = filter(any, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    columns = sum(map(bool, next(rows, ()))) - not_features
    limits.check(sum(1 for _ in islice(rows, limits.rows + 1)), columns)


def _has_header(cells: Any, options: Namespace) -> bool:
    """Whether the first line names the columns, where it cannot be read both ways."""
    first = cells.iloc[0]
    others = cells[(cells != first).any(axis=1)]  # files that were joined repeat their header
    rest = others.iloc[:1000]
    numbers = as_numbers(first, options).dropna()
    words = first.drop(numbers.index)
    words = words[(words != "") & ~words.str.lower().isin(GAPS)]
    names = [at for at, word in words.items() if not (others[at] == word).any()]
    steps = set(np.diff(numbers))  # columns may be named 0, 1, 2, or by years or wavelengths
    counts_up = len(steps) == 1 and (steps == {1} or (len(numbers) > 2 and min(steps) > 1))
    heads_numbers = any(as_numbers(rest[at], options).notna().mean() > 0.5 for at in names)
    if names and len(names) == len(words) and (counts_up or numbers.empty):
        return True
    if heads_numbers and numbers.empty:
        return True
    if counts_up or heads_numbers or (names and numbers.empty):
        raise ValueError(f"line {first.name} may be a header: pass --header yes or --header no")
    return False


def _under_header(cells: Any) -> Any:
    names, rows = cells.iloc[0], cells.iloc[1:]
    if not names.iloc[0] and rows.iloc[:, 0].is_unique:  # how pandas and R write the rows' names
        names, rows = names.iloc[1:], rows.iloc[:, 1:]
    if (is_wrong := (names == "") | names.duplicated()).any():
        at = is_wrong.idxmax()
        raise ValueError(f"line {names.name} gives column {at + 1} no name of its own: {_LAYOUT}")
    if (is_again := (rows == names).all(axis=1)).any():
        raise ValueError(f"line {is_again.idxmax()} repeats the header: remove it, or see --header")
    return rows.set_axis(list(names), axis=1)
