"""Reads what a subject returns into plain values."""

import math
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.law import Violation
from learnlaws.oracle.subjects.data import classes_of
from learnlaws.spec.generators.dataset import Dataset

FIELDS = {
    "predictions": "prediction",
    "probabilities": "probabilities",
    "decisions": "decision",
    "logarithms": "logarithms",
    "means": "mean",
    "deviations": "deviation",
}
"""Each output, in the order in which they are asked for, with its field in an `Answer`."""


class Answer(NamedTuple):
    """What the subject said of one query. `error` is set if it refused the query."""

    prediction: Any = None
    probabilities: dict[Any, float] | None = None
    decision: float | tuple[float, ...] | None = None
    error: Violation | None = None
    logarithms: dict[Any, float] | None = None
    mean: float | None = None
    deviation: float | None = None

    def of(self, output: str) -> Any:
        return getattr(self, FIELDS[output])


class Unreadable(Violation):
    """Its detail is a test of `{0}`, the output."""


def is_same(first: Any, second: Any, slack: float) -> bool:
    """Whether two answers, or two parts of answers, agree."""
    if isinstance(first, Answer) and (first.error or second.error):
        return bool(first.error and second.error)
    if first == second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        return all(
            is_same(first.get(key, 0.0), second.get(key, 0.0), slack) for key in first | second
        )
    if isinstance(first, tuple) and isinstance(second, tuple) and len(first) == len(second):
        return all(is_same(a, b, slack) for a, b in zip(first, second, strict=True))
    if isinstance(first, float) and isinstance(second, float):
        return abs(first - second) <= slack or math.isnan(first) & math.isnan(second)
    return False


def read(output: str, raw: Any, size: int, data: Dataset, model: Any) -> list[Any]:
    """A value for each of `size` queries."""
    try:
        array = np.asarray(raw, dtype=object if output == "predictions" else float)
    except Exception:
        summary, test = f"the {output} are not an array of numbers", "np.asarray({0}, dtype=float)"
        raise Unreadable(summary, observed=repr(raw)[:200], detail=test) from None
    shape: tuple[int, ...] = (size,)
    if by_class := output in ("probabilities", "logarithms"):
        labels = columns_of(data, model, array.shape[-1] if array.ndim else 0)
        shape = (size, len(labels))
    elif output == "decisions" and array.ndim == 2:
        shape = (size, array.shape[1])
    if array.shape != shape:
        summary, test = f"the {output} have the wrong shape", f"assert np.shape({{0}}) == {shape}"
        raise Unreadable(summary, observed=str(array.shape), allowed=str(shape), detail=test)
    values = array.tolist()
    if by_class:
        return [dict(zip(labels, row, strict=True)) for row in values]
    if array.ndim == 2:
        return [tuple(row) if len(row) != 1 else row[0] for row in values]
    return list(map(_scalar, values))


def _scalar(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or isinstance(value, int | float | str):
        return value
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return repr(value)


def columns_of(data: Dataset, model: Any, width: int) -> list[Any]:
    """The class of each column of scores: `classes_`, or else the labels in order."""
    classes = classes_of(data)
    with suppress(Exception):
        named = list(map(_scalar, model.classes_))
        if set(named) >= set(classes_of(data, live=True)) and len(set(named)) == len(named):
            return named
    if width == len(live := classes_of(data, live=True)) < len(classes):
        return live
    if all(isinstance(label, int) and 0 <= label < width for label in classes):
        return list(range(width)) if width == classes[-1] + 1 else classes
    return classes
