"""Gives a column of text its type: numbers, dates, true and false, or categories."""

import re
from argparse import Namespace
from typing import Any

import pandas as pd

from learnlaws.practice.tables import MOST_CLASSES, MOST_NUMBERED_CLASSES, place
from learnlaws.spec.arguments import shown

GAPS = ("?", "na", "n/a", "#n/a", "<na>", "nan", "null")
GAPS_OR_CLASSES = (
    "-",
    "--",
    "–",
    "—",
    ".",
    "none",
    "missing",
    "unknown",
    "unlabelled",
    "unlabeled",
)

# Cells that are meant as a date or a number, however they are written.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = rf"\d+([-/.])\d\d?\1\d+|\d\d?[- ]{_MONTH}[- ]\d+|{_MONTH} \d\d?, \d+"
_DATE = rf"(?i)(?:{_DAY})(?:[ T].*)?|(?:19|20)\d\d-(?:0[1-9]|1[0-2])"
_NUMBER = r"\W*\d[\d.,'’\s]*(?:[eE][-+]?\d+)?\W*"
_UNIT = r"(?:[A-Z]{3} )?0|0 ?\D+"  # around a number, here written as 0


def typed(cells: Any, options: Namespace, is_target: bool, as_written: bool) -> Any:
    marks = ["", *map(str.lower, options.missing), *(() if as_written else GAPS)]
    filled = cells[~cells.str.lower().isin(marks)]
    values = filled if as_written else _parsed(filled, options, is_target)
    return values.reindex(cells.index)


def as_numbers(cells: Any, options: Namespace) -> Any:
    """NaN for each cell that is no number in the notation of the options."""
    cells = cells.str.replace("−", "-").str.replace("\u202f", " ")
    if options.thousands:
        between = rf"(?<=\d){re.escape(options.thousands)}(?=\d{{3}}(?!\d))"
        cells = cells.str.replace(re.compile(between), "", regex=True)
    if options.decimal == ",":
        cells = cells.str.translate(str.maketrans(",.", ".,"))
    return pd.to_numeric(cells, errors="coerce")


def _parsed(cells: Any, options: Namespace, is_target: bool) -> Any:
    if cells.empty:
        return cells.astype(float)
    if cells.str.lower().isin(("true", "false")).all():
        return cells.str.lower() == "true"
    if (numbers := as_numbers(cells, options)).notna().all():
        return numbers
    if _mostly(cells, _DATE):
        dates = pd.to_datetime(cells, format=options.dates or "ISO8601", errors="coerce", utc=True)
        _refuse(cells, dates.isna(), "is a date in another form: give its format with --dates")
        return dates.dt.tz_localize(None)
    if _mostly(cells, _NUMBER):
        cause = "is no number: see --decimal, --thousands, --missing and --skip-lines"
        _refuse(cells, numbers.isna(), cause)
    if (distinct := cells.drop_duplicates()).size > MOST_NUMBERED_CLASSES:
        forms = distinct.iloc[:1000].str.replace(r"-?\d[\d.,]*", "0", regex=True)
        form = forms.mode()[0]
        if 2 * (forms == form).sum() > len(forms) and re.fullmatch(_UNIT, form):
            _refuse(
                cells, numbers.isna(), "is no number: remove any unit, mark a gap with --missing"
            )
    if is_target:
        is_doubtful = cells.str.lower().isin(GAPS_OR_CLASSES) & ~cells.eq("+").any()
        _refuse(cells, is_doubtful, "may mean that the row has no label: pass it to --missing")
    if len(counts := cells.value_counts()) <= MOST_CLASSES:
        spellings = counts.index.str.normalize("NFKC").str.casefold().str.rstrip(".")
        strays = counts.index[spellings.duplicated()]
        _refuse(cells, cells.isin(strays), "is also spelled another way: mend it")
    return cells


def _mostly(cells: Any, pattern: str) -> bool:
    sample = cells.iloc[:1000]
    return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in sample) > len(sample)


def _refuse(cells: Any, is_wrong: Any, cause: str) -> None:
    if is_wrong.any():
        at = int(is_wrong.argmax())
        raise ValueError(
            f"{place(cells, at)}: {shown(cells.iloc[at])} in column {shown(cells.name)} {cause}, "
            "or keep the column as written with --categorical"
        )
