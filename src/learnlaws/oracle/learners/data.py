"""Datasets as a law's case holds them, and the changes that laws make to them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from learnlaws.spec.arguments import InputError, integer, one_of, shown
from learnlaws.spec.generators.dataset import DTYPES, MAX_ROWS, Dataset, available_containers


def classes_of(data: Dataset) -> list[Any]:
    return sorted(set(data.y))


def weights_of(data: Dataset) -> list[int]:
    return data.weights or [1] * len(data.y)


def live_rows(data: Dataset) -> list[int]:
    return [i for i, weight in enumerate(weights_of(data)) if weight]


def with_rows(data: Dataset, rows: Sequence[int]) -> Dataset:
    weights = data.weights and [data.weights[i] for i in rows]
    return replace(data, X=[data.X[i] for i in rows], y=[data.y[i] for i in rows], weights=weights)


def with_features(data: Dataset, features: Sequence[int]) -> Dataset:
    X, queries = ([[row[j] for j in features] for row in rows] for rows in (data.X, data.queries))
    return replace(data, X=X, queries=queries)


def with_labels(data: Dataset, names: Sequence[Any]) -> Dataset:
    """The classes, in order, get these names."""
    renamed = dict(zip(classes_of(data), names, strict=False))
    return replace(data, y=[renamed[label] for label in data.y])


def moved(data: Dataset, move: Callable[[Any], Any]) -> Dataset:
    X, queries = (
        [[x if x is None else move(x) for x in row] for row in rows]
        for rows in (data.X, data.queries)
    )
    return replace(data, X=X, queries=queries)


def unweighted(data: Dataset) -> Dataset:
    """Each row as many times as its weight says."""
    rows = [i for i, weight in enumerate(weights_of(data)) for _ in range(weight)]
    return replace(with_rows(data, rows), weights=None)


def has_gaps(data: Dataset) -> bool:
    return any(None in row for row in data.X + data.queries)


def as_json(data: Dataset) -> dict[str, Any]:
    return dict(vars(data))


def read_dataset(name: str, document: Any) -> Dataset:
    """A dataset from a saved failure, which a person may have edited."""
    keys = [field.name for field in fields(Dataset)]
    if not isinstance(document, Mapping) or set(document) != set(keys):
        raise InputError(f"{name} must be an object with the keys {', '.join(keys)}")
    data = Dataset(**document)
    one_of(f"{name}.container", data.container, available_containers())
    one_of(f"{name}.dtype", data.dtype, DTYPES)
    for key in ("X", "queries"):
        for i, row in enumerate(_list(f"{name}.{key}", document[key])):
            _list(f"{name}.{key}[{i}]", row, len(data.X[0]) if i or key != "X" else None)
            for x in row:
                fits = _is_number(x) and (x == int(x) or key == "queries") and abs(x) < 2**53
                if not (fits if data.dtype == "int64" else x is None or _is_number(x)):
                    raise InputError(
                        f"{name}.{key}[{i}] holds {shown(x)}, which is no {data.dtype}"
                    )
    y = _list(f"{name}.y", data.y, len(data.X))
    if not all(map(_is_number, y)) and not all(isinstance(label, str) for label in y):
        raise InputError(f"{name}.y must be all numbers or all strings, not {shown(y)}")
    for weight in [] if data.weights is None else _list(f"{name}.weights", data.weights, len(y)):
        integer(f"{name}.weights", weight, at_most=100)
    return data


def _list(name: str, value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or not 0 < len(value) <= MAX_ROWS:
        raise InputError(f"{name} must be a list of 1 to {MAX_ROWS:,} items, not {shown(value)}")
    if length is not None and len(value) != length:
        raise InputError(f"{name} has {len(value)} items, not {length}")
    return value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100 and math.isfinite(value)
