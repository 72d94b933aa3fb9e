"""Datasets as a law's case holds them, and the changes that laws make to them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.generators.dataset import DTYPES, MAX_ROWS, Dataset, available_containers
from learnlaws.spec.generators.sparse import SPARSE

ALL_DTYPES = (*DTYPES, "uint8", "bool")
MOST_WEIGHT = 100


def classes_of(data: Dataset, *, live: bool = False) -> list[Any]:
    return sorted({data.y[row] for row in live_rows(data)} if live else set(data.y))


def weights_of(data: Dataset) -> list[Any]:
    return data.weights or [1] * len(data.y)


def live_rows(data: Dataset) -> list[int]:
    return [i for i, weight in enumerate(weights_of(data)) if weight]


def with_rows(data: Dataset, rows: Sequence[int]) -> Dataset:
    weights = data.weights and [data.weights[i] for i in rows]
    return replace(data, X=[data.X[i] for i in rows], y=[data.y[i] for i in rows], weights=weights)


def with_features(data: Dataset, features: Sequence[int]) -> Dataset:
    X, queries = ([[row[j] for j in features] for row in rows] for rows in (data.X, data.queries))
    return replace(
        data, X=X, queries=queries, names=data.names and [data.names[j] for j in features]
    )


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
    """Each row as many times as its weight says, to the next whole number."""
    rows = [i for i, weight in enumerate(weights_of(data)) for _ in range(math.ceil(weight))]
    return replace(with_rows(data, rows), weights=None)


def has_whole_weights(data: Dataset) -> bool:
    return not any(weight % 1 for weight in data.weights or ())


def has_gaps(data: Dataset) -> bool:
    return any(None in row for row in data.X + data.queries)


def as_json(data: Dataset) -> dict[str, Any]:
    return {key: value for key, value in vars(data).items() if key != "names" or value}


def read_dataset(name: str, document: Any) -> Dataset:
    """A dataset from a saved failure, which a person may have edited."""
    keys = ["X", "y", "queries", "weights", "container", "dtype"]
    if not isinstance(document, Mapping) or set(document) - {"names"} != set(keys):
        raise InputError(f"{name} must be an object with the keys {', '.join(keys)}")
    data = Dataset(**document)
    one_of(f"{name}.container", data.container, (*available_containers(), *SPARSE))
    one_of(f"{name}.dtype", data.dtype, ALL_DTYPES)
    for key in ("X", "queries"):
        for i, row in enumerate(_list(f"{name}.{key}", document[key])):
            _list(f"{name}.{key}[{i}]", row, len(data.X[0]) if i or key != "X" else None)
            for x in row:
                if not _fits(x, data.dtype, may_lie_between=key == "queries"):
                    raise InputError(
                        f"{name}.{key}[{i}] holds {shown(x)}, which is no {data.dtype}"
                    )
    y = _list(f"{name}.y", data.y, len(data.X))
    if not all(map(_is_number, y)) and {type(label) for label in y} not in ({str}, {bool}):
        raise InputError(f"{name}.y must be all numbers or all strings, not {shown(y)}")
    for weight in [] if data.weights is None else _list(f"{name}.weights", data.weights, len(y)):
        if not (_is_number(weight) and 0 <= weight <= MOST_WEIGHT):
            limits = f"at least 0 and at most {MOST_WEIGHT}"
            raise InputError(f"{name}.weights must be {limits}, not {shown(weight)}")
    if data.names is not None:
        _list(f"{name}.names", data.names, len(data.X[0]))
    return data


def _fits(x: Any, dtype: str, *, may_lie_between: bool) -> bool:
    if dtype.startswith("float"):
        return x is None or _is_number(x)
    low, high = {"uint8": (0, 255), "bool": (0, 1)}.get(dtype, (1 - 2**53, 2**53 - 1))
    return _is_number(x) and (x == int(x) or may_lie_between) and low <= x <= high


def _list(name: str, value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or not 0 < len(value) <= MAX_ROWS:
        raise InputError(f"{name} must be a list of 1 to {MAX_ROWS:,} items, not {shown(value)}")
    if length is not None and len(value) != length:
        raise InputError(f"{name} has {len(value)} items, not {length}")
    return value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100 and math.isfinite(value)
