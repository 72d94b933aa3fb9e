"""Refuses, by its name, a column that a conversion to floats would change in silence."""

import datetime
import math
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

from learnlaws.spec.arguments import InputError, shown

_TIMES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)
_EXACT_UP_TO = 2**53


def is_frame(table: Any) -> bool:
    return hasattr(table, "columns") and hasattr(table, "items")


def columns(name: str, table: Any) -> Iterator[tuple[str, Any]]:
    """Each column of a data frame or a two-dimensional array, with its name. A flat one is one."""
    if is_frame(table):
        yield from ((f"{name}[{shown(label)}]", column) for label, column in table.items())
    elif np.ndim(table) == 2:
        yield from ((f"{name}[:, {j}]", table[:, j]) for j in range(table.shape[1]))
    else:
        yield name, table


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN, NaT or pandas' NA, which is neither equal nor unequal to itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True
    except ValueError:  # an array in a cell
        return False


def missing(values: Any) -> np.typing.NDArray[np.bool_]:
    """Which values are missing or masked. A list keeps its NaNs, which numpy would make text."""
    array = np.array(values, object) if isinstance(values, list | tuple) else np.asarray(values)
    is_plain = array.dtype.kind not in "OT"
    found = array != array if is_plain else np.vectorize(is_missing, [bool])(array)
    return np.asarray(found | np.ma.getmask(values) if np.ma.isMaskedArray(values) else found)


def require_plain(name: str, table: Any, *, as_floats: bool = True) -> None:
    """No dates, whose unit would be lost, no gaps that would pass for numbers, and, for a table
    that is read `as_floats`, no text and no integers that would be rounded."""
    if isinstance(table, list | tuple):
        table = _from_rows(table)
    elif not (is_frame(table) or isinstance(table, np.ndarray)):
        table = np.asarray(table) if hasattr(table, "__array__") else np.empty(0)
    dtypes = table.dtypes if is_frame(table) else [table.dtype]
    is_safe = all(each.kind in "fb" and each.type is not np.longdouble for each in dtypes)
    if is_safe and not np.ma.is_masked(table):
        return
    for label, column in columns(name, table):
        if np.ma.is_masked(column):
            raise InputError(f"{label} has a masked value")
        _require_plain_column(label, np.ravel(np.asarray(column)), as_floats)


def _from_rows(rows: Any) -> Any:
    """Small numbers as floats. Anything else stays as it is, to be looked at cell by cell."""
    try:
        array = np.asarray(rows)
        if array.dtype.kind in "biuf" and not _is_large(array).any():
            return array
        return array if array.dtype.kind in "mM" else np.array(rows, object)
    except (TypeError, ValueError):
        return np.empty(0)  # its reader will say what is wrong with its shape


def _is_large(numbers: Any) -> Any:
    return np.abs(numbers.astype(float)) >= _EXACT_UP_TO


def _require_plain_column(name: str, column: Any, as_floats: bool) -> None:
    kind = column.dtype.kind
    for cell in column[_is_large(column)] if kind in "biuf" else column:
        if isinstance(cell, _TIMES) or type(cell).__name__ == "Period":
            raise InputError(
                f"{name} holds dates or durations: turn them into numbers, such as days from a "
                "fixed date"
            )
        if type(cell).__name__ == "NAType":
            raise InputError(f"{name} holds pandas.NA, a missing value")
        if as_floats and not isinstance(cell, float):
            _require_a_float(name, cell)


def _require_a_float(name: str, cell: Any) -> None:
    try:
        number: Any = Decimal(cell) if isinstance(cell, str) else cell
    except InvalidOperation:
        number = None
    if (number is None and cell is not None) or type(cell).__name__ == "Interval":
        raise InputError(f"{name} holds {shown(cell)}, which is not a number: encode the column")
    if isinstance(number, complex | np.complexfloating):  # in the words that scikit-learn asks for
        raise InputError(f"{name} holds {shown(complex(number))}. Complex data not supported")
    if _is_rounded(number):
        raise InputError(
            f"{name} holds {shown(int(number))}, which a float would round: subtract an offset, "
            "or convert the column to floats if the last digits do not matter"
        )


def _is_rounded(number: Any) -> bool:
    """Whether a float would change more than its fraction."""
    try:
        return _EXACT_UP_TO <= abs(near := float(number)) < math.inf and near != int(number)
    except OverflowError:
        return True
    except (TypeError, ValueError):  # its reader will say what is wrong with it
        return False
