"""Reads users' files of numbers: labelled rows, and the points of a pool."""

import csv
import math
import re
from typing import Any
from zipfile import BadZipFile

import numpy as np

from learnlaws.spec.arguments import InputError, shown

LARGEST_POOL_FILE = 2**28

_NO_LABEL = ("", "?", "na", "n/a", "#n/a", "nan", "null")


def read_rows(name: str, path: str) -> tuple[Any, Any]:
    """X and y, from an .npz file that has both, or from a CSV file with the labels last."""
    try:
        return _from_archive(path) if path.lower().endswith(".npz") else _from_csv(path)
    except OSError as error:
        raise InputError(f"{name}: cannot read {path!r}: {error.strerror}") from None
    except (ValueError, csv.Error) as error:
        raise InputError(f"{name}: {path!r}: {error}") from None


def read_points(name: str, path: str) -> list[float]:
    """The numbers in a file, between commas, semicolons or white space. A JSON list will do."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            content = file.read(LARGEST_POOL_FILE + 1)
    except OSError as error:
        raise InputError(f"{name}: cannot read {path!r}: {error.strerror}") from None
    if len(content) > LARGEST_POOL_FILE:
        raise InputError(f"{name}: {path!r} is larger than {LARGEST_POOL_FILE >> 20} MB")
    points = []
    for word in re.finditer(r'[^\s,;"\[\]]+', content):
        try:
            points.append(float(word[0]))
        except ValueError:
            raise InputError(f"{name}: {shown(word[0])} in {path!r} is not a number") from None
    return points


def _from_archive(path: str) -> tuple[Any, Any]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            return archive["X"], archive["y"]
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile):
        raise ValueError("it must be a numpy archive with the plain arrays X and y") from None


def _from_csv(path: str) -> tuple[Any, Any]:
    rows = _numbered_cells(path)
    if rows and _is_header([cells for _, cells in rows]):
        _, names = rows.pop(0)
        if not names[0]:
            raise ValueError("the first column has no name: remove it if it only numbers the rows")
    if not rows:
        raise ValueError("it holds no rows")
    X: list[list[float]] = []
    for line, (*features, label) in rows:
        numbers = [_number(feature) for feature in features]
        if None in numbers:
            at = numbers.index(None)
            raise ValueError(
                f"line {line}: {shown(features[at])} is not a finite number, written like 1234.5, "
                f"and column {at + 1} is a feature: the labels come last, under one header at most"
            )
        X.append([float(feature) for feature in features])
        if not features or len(features) != len(X[0]) or label.lower() in _NO_LABEL:
            raise ValueError(f"line {line} must have {len(X[0]) or 'some'} features and a label")
    labels = [cells[-1] for _, cells in rows]
    values = [_number(label) for label in labels]  # so that 1 and 1.0 are one class
    return X, labels if None in values else values


def _numbered_cells(path: str) -> list[tuple[int, list[str]]]:
    """The lines that hold something, without the columns at the right that hold nothing."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        lines = file.readlines()
    first = next((line for line in lines if line.strip()), "")
    reader = csv.reader(lines, delimiter=max("\t;,", key=first.count))
    stripped = ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    rows = [(line, cells) for line, cells in stripped if any(cells)]
    width = max((at for _, cells in rows for at, cell in enumerate(cells, 1) if cell), default=0)
    return [(line, cells[:width]) for line, cells in rows]


def _is_header(rows: list[list[str]]) -> bool:
    """Whether the first row names the features, or names a column of numeric labels."""
    (*features, label), *others = rows
    if all(_number(feature) is None for feature in features):
        return bool(features)
    is_name = _number(label) is None and label.lower() not in _NO_LABEL
    return is_name and all(_number(cells[-1]) is not None for cells in others)


def _number(cell: str) -> float | None:
    try:
        number = float(cell)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
