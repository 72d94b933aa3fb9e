"""Smaller versions of a failing case: fewer rows, features and queries, then plainer values."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from learnlaws.oracle.engine.law import Case
from learnlaws.oracle.engine.shrinking import subsets
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.subjects.data import as_json, classes_of, moved, with_features, with_rows
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in


def simpler(examiner: Examiner, case: Case) -> Iterator[Case]:
    for key, value in case.items():
        if isinstance(value, dict):
            data = Dataset(**value)
            for smaller in _simpler(examiner, data):
                if repr(smaller) != repr(data) and examiner.admits(smaller):
                    yield case | {key: as_json(smaller)}


def _simpler(examiner: Examiner, data: Dataset) -> Iterator[Dataset]:
    numbered = examiner.contract.classifies and _is_numbered(data)
    for kept in subsets(len(data.queries), finest=4):
        yield replace(data, queries=[data.queries[q] for q in kept])
    for kept in subsets(len(data.X[0])):
        yield with_features(data, kept)
    for kept in subsets(len(data.y)):
        fewer = with_rows(data, kept)
        if not examiner.contract.exact and len(set(fewer.y)) < min(len(set(data.y)), 2):
            continue  # one class would bring faults of its own
        yield examiner.with_plain_labels(fewer) if numbered else fewer
    for kept in subsets(len(data.queries)):
        yield replace(data, queries=[data.queries[q] for q in kept])
    if not examiner.contract.exact:  # plainer values would bring ties, and no spec to excuse them
        return
    yield replace(data, container="array")
    if examiner.contract.DTYPE == "float64" or data.dtype != "int64":
        yield examiner.with_plain_features(data)
    yield examiner.with_plain_labels(data)
    if data.weights:
        yield replace(data, weights=None)
    if len(data.y) * len(data.X[0]) + len(data.queries) <= 60:
        yield from _plainer_values(examiner, data, numbered)


def _is_numbered(data: Dataset) -> bool:
    return repr(classes_of(data)) == repr(list(range(len(set(data.y)))))


def _plainer_values(examiner: Examiner, data: Dataset, numbered: bool) -> Iterator[Dataset]:
    unit = power_of_two_in(examiner.contract.reach)
    if data.dtype.startswith("float"):
        yield moved(data, lambda x: round(x / unit) * unit)
    for i, weight in enumerate(data.weights or []):
        if data.weights and weight > 1:
            yield replace(data, weights=_set(data.weights, i, max(int(weight) // 2, 1)))
    for i, label in enumerate(data.y):
        if examiner.contract.classifies:
            merged = replace(data, y=_set(data.y, i, min(data.y)))
            yield examiner.with_plain_labels(merged) if numbered else merged
        else:
            yield from (
                replace(data, y=_set(data.y, i, plain)) for plain in _towards_zero(label, 1)
            )
    for name in ("X", "queries"):
        rows = getattr(data, name)
        for i, row in enumerate(rows):
            for j, x in enumerate(row):
                for plain in _towards_zero(
                    x, unit if data.dtype.startswith("float") else max(unit, 1)
                ):
                    yield replace(data, **{name: _set(rows, i, _set(row, j, plain))})  # type: ignore[arg-type]


def _towards_zero(number: Any, unit: float) -> list[Any]:
    """Rounder and smaller numbers of the same type, on the same grid or a coarser one."""
    if number is None:
        return [0.0]
    units = number / unit
    options = (0, math.trunc(units / 2), math.trunc(units), math.trunc(units * 2) / 2)
    plainer = dict.fromkeys(type(number)(option * unit) for option in options)
    return [plain for plain in plainer if abs(plain) < abs(number)]


def _set(items: list[Any], place: int, item: Any) -> list[Any]:
    return [*items[:place], item, *items[place + 1 :]]
