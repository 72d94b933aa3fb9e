"""A user's table, as `stress` and `diagnose` read it: its labelled rows, columns and classes."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types
from sklearn import base
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils import _safe_indexing

from learnlaws.impl.columns import missing, require_plain
from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.support.wording import counted, described

CLASSIFICATION, REGRESSION = TASKS = ("classification", "regression")
NUMBER, DATE, CATEGORY, TEXT = "number", "date", "category", "text"
TITLES = {NUMBER: "numbers", DATE: "dates", CATEGORY: "categories", TEXT: "texts"}
LEAST_ROWS, MOST_CLASSES = 20, 100
MOST_NUMBERED_CLASSES = 20  # more whole numbers than this are taken for a quantity
MOST_INDICATORS, MOST_WORDS = 50, 200  # for one column
LEAST_WORDS = 4  # in most cells of a text, which tells it from a column of names
LARGEST = 1e30  # scikit-learn's trees compute in float32
SHOWN_NAMES = 12
ENCODED = "with gaps filled and categories one-hot, since it cannot take the table as it is"


@dataclass(frozen=True)
class Limits:
    """The largest table that a command takes."""

    rows: int
    columns: int
    cells: int

    def check(self, rows: int, columns: int, how: str = "") -> None:
        for size, most, what, remedy in (
            (rows, self.rows, "rows", "take a random sample"),
            (columns, self.columns, f"columns{how}", "drop some"),
            (rows * columns, self.cells, f"cells{how}", "take a random sample, or drop columns"),
        ):
            if size > most:
                raise InputError(f"the table has over {most:,} {what}: {remedy}")


@dataclass(frozen=True)
class Column:
    """`kind` is "number", "date", "category" or "text". `gaps` counts the missing values."""

    name: str
    kind: str
    distinct: int
    gaps: int


@dataclass(frozen=True)
class Contents:
    """What was read, for a report to show. `classes` gives each one's number of rows."""

    rows: int
    unlabelled: int
    target: str
    task: str
    classes: dict[str, int]
    columns: tuple[Column, ...]

    def facts(self) -> dict[str, str]:
        aside = f", and {self.unlabelled:,} unlabelled set aside" if self.unlabelled else ""
        classes = ", ".join(f"{name} ({rows:,})" for name, rows in self.classes.items())
        facts = {"rows": f"{self.rows:,}{aside}", "target": f"{self.target}, for {self.task}"}
        facts |= {"classes": classes} if classes else {}
        for kind, title in TITLES.items():
            if columns := [_summary(column) for column in self.columns if column.kind == kind]:
                facts[title] = listed(columns)
        return facts


def listed(names: list[str]) -> str:
    more = f" and {len(names) - SHOWN_NAMES:,} more" if len(names) > SHOWN_NAMES else ""
    return ", ".join(names[:SHOWN_NAMES]) + more


def _summary(column: Column) -> str:
    notes = [counted(column.distinct, "value")] if column.kind == CATEGORY else []
    notes += [counted(column.gaps, "gap")] if column.gaps else []
    return f"{column.name} ({', '.join(notes)})" if notes else column.name


class Table:
    """The labelled rows of `X` and `y`, or of a frame `X` that has a column named `y`.

    `given` holds the features as the user's estimator expects them, and `points` as plain numbers.
    `labels` are class numbers, or the values of a regression.
    """

    def __init__(self, X: Any, y: Any, task: str | None, limits: Limits) -> None:
        if isinstance(X, pd.DataFrame) and np.isscalar(y):
            if list(X.columns).count(y) != 1:
                names = listed(list(map(str, X.columns)))
                raise InputError(f"y must name one column of X, unlike {shown(y)}: {names}")
            X, y = X.drop(columns=y), X[y]
        given = _read_features(X, limits)
        frame = pd.DataFrame(given)
        target = _read_target(y, frame.index)
        self.is_labelled = target.notna().to_numpy()
        self.given = given[self.is_labelled]
        self.frame, target = frame[self.is_labelled], target[self.is_labelled]
        if len(target) < LEAST_ROWS or not frame.shape[1]:
            raise InputError(
                f"the table must have a feature and at least {LEAST_ROWS} labelled rows, "
                f"not {frame.shape[1]:,} and {len(target):,}"
            )
        self.target = target = target.infer_objects()
        self.task = _task_of(target) if task is None else one_of("task", task, TASKS)
        self.labels: Any
        self.labels, classes = _numbered(target) if self.has_classes else (_values(target), {})
        columns = tuple(_column(name, values) for name, values in self.frame.items())
        aside = len(frame) - len(target)
        self.contents = Contents(len(target), aside, str(target.name), self.task, classes, columns)
        self.points, self.sources = self._encoded(limits)

    @property
    def has_classes(self) -> bool:
        return self.task == CLASSIFICATION

    @property
    def is_plain(self) -> bool:
        """Whether it has only numbers, and no gaps, so that `points` are the features as given."""
        return all(each.kind == NUMBER and not each.gaps for each in self.contents.columns)

    def _encoded(self, limits: Limits) -> tuple[Floats, Indices]:
        """The points, and for each of their columns the feature that it comes from."""
        vectors, sources = [], []
        for at, column in enumerate(self.contents.columns):
            for vector in _as_numbers(self.frame.iloc[:, at], column):
                vectors.append(vector)
                sources.append(at)
            limits.check(len(self.frame), len(vectors), ", with a column for each category")
        if not vectors:
            raise InputError(
                "X has no feature to learn from: each is empty, or only names the rows"
            )
        return np.column_stack(vectors).astype(float), np.array(sources)

    def features_for(self, name: str, learn: Callable[[Any, Any], object]) -> Any:
        """The features as given if `learn` takes a sample of them, and otherwise the points.

        It gets the features and the positions of the sample, which has every class and kind of gap.
        """
        firsts: Any = np.unique(self.labels, return_index=True)[1] if self.has_classes else []
        spread = np.random.default_rng(0).permutation(len(self.labels))[:200]
        gaps = self.frame.isna().to_numpy().argmax(axis=0)
        rows, errors = np.unique(np.concatenate([firsts, spread, gaps]).astype(int)), []
        for features in (self.given, self.points):
            try:
                with warnings.catch_warnings(action="ignore"):
                    learn(take(features, rows), rows)
                return features
            except (Exception, SystemExit) as error:
                errors.append(described(error))
        causes = "; and once that was encoded, ".join(dict.fromkeys(errors))
        raise InputError(f"{name}, on a random sample of the table, raised {causes}")


def take(features: Any, rows: Any) -> Any:
    """The rows at these positions, of a frame or an array."""
    return _safe_indexing(features, np.asarray(rows))


def is_regressor(model: Any) -> bool:
    return hasattr(model, "__sklearn_tags__") and bool(base.is_regressor(model))


def place(series: Any, at: int) -> str:
    """How the user knows a row: by the index, which for a file holds the line."""
    return f"{series.index.name or 'row'} {series.index[at]}"


def _read_features(X: Any, limits: Limits) -> Any:
    if not isinstance(X, np.ndarray | pd.DataFrame | list | tuple):
        X = np.asarray(X)
    if getattr(X, "ndim", 1) not in (1, 2):
        raise InputError(f"X must be a data frame or a dense table, not {shown(X)}")
    limits.check(len(X), X.shape[1] if getattr(X, "ndim", 1) == 2 else 1)
    if isinstance(X, pd.DataFrame):
        return X
    try:
        array = np.asarray(X, float)
    except (TypeError, ValueError, OverflowError):
        array = np.asarray(X, object)
    if array.ndim > 2 or (array.ndim == 1 and array.size and np.ndim(array[0])):
        raise InputError("X must have the same number of cells in each row")
    array = array[:, None] if array.ndim == 1 else array
    if array.dtype == object:
        return pd.DataFrame(array).infer_objects()
    require_plain("X", X)
    return array


def _read_target(y: Any, index: Any) -> Any:
    values = y.to_numpy(object) if isinstance(y, pd.Series) else np.array(y, object)
    if values.shape not in ((len(index),), (len(index), 1)):
        raise InputError(
            f"y must have a label for each of the {len(index):,} rows of X, or name a column of a "
            f"data frame, not {shown(y)}"
        )
    if isinstance(y, pd.Series):
        if not y.index.equals(index) and set(y.index) == set(index):
            raise InputError("y has the rows of X in another order: pass y.loc[X.index]")
        if not types.is_numeric_dtype(y):
            return y.set_axis(index).rename("y" if y.name is None else y.name)
    name = getattr(y, "name", None)
    target = pd.Series(values.ravel(), index, object, "y" if name is None else name)
    return target.mask(missing(y).ravel())


def _is_number(values: Any) -> bool:
    kind = types.infer_dtype(values)
    return kind in ("integer", "floating", "mixed-integer-float", "decimal", "boolean")


def _task_of(target: Any) -> str:
    is_few = _is_number(target) and target.nunique() <= MOST_NUMBERED_CLASSES
    is_classes = not _is_number(target) or (is_few and (target.astype(float) % 1 == 0).all())
    return CLASSIFICATION if is_classes else REGRESSION


def may_hold_classes(values: Any) -> bool:
    values = values.dropna()
    is_few = 2 <= values.astype(str).nunique() <= min(MOST_CLASSES, len(values) // 2)
    return is_few and _task_of(values) == CLASSIFICATION


def _numbered(target: Any) -> tuple[Indices, dict[str, int]]:
    try:
        classes, firsts, labels, counts = np.unique(target.to_numpy(), True, True, True)
    except (TypeError, ValueError):
        raise InputError(f"the target {shown(target.name)} must have labels of one type") from None
    if not 2 <= len(classes) <= min(MOST_CLASSES, len(target) // 2):
        raise InputError(
            f"the target {shown(target.name)} has {counted(len(classes), 'value')} in "
            f"{len(target):,} rows, and classes must number 2 to {MOST_CLASSES}, with two rows "
            "each: name another column (--target), or use a regressor"
        )
    if (counts == 1).any():
        at = firsts[counts == 1].min()
        raise InputError(
            f"{place(target, at)}: the class {shown(str(target.iloc[at]))} of {shown(target.name)} "
            "has only this row: mend it, or set it aside (--missing), unless it is a header "
            "(--header yes) or the column holds no classes (--target)"
        )
    return labels, dict(zip(map(str, classes), counts.tolist(), strict=True))


def _values(target: Any) -> Floats:
    if not _is_number(target):
        raise InputError(f"the target {shown(target.name)} must hold numbers for a regression")
    values = _floats(target)
    if not np.ptp(values):
        raise InputError(f"the target {shown(target.name)} has only one value")
    *others, last = values
    # In a target that was centred, or is mostly zeros, the last value may be the sum by chance.
    if np.isclose(last, sum(others), 1e-3, 0) and abs(last) > 2 * np.abs(others).max():
        raise InputError(f"{place(target, -1)}: its target is the total of the others: remove it")
    return values


def _floats(values: Any) -> Floats:
    numbers: Floats = values.to_numpy(float, na_value=np.nan)
    if (is_huge := np.abs(numbers) > LARGEST).any():
        at = int(is_huge.argmax())
        raise InputError(
            f"{place(values, at)}: {numbers[at]} in column {shown(values.name)} must be finite and "
            f"under {LARGEST:g}, or be marked as a gap (--missing)"
        )
    return numbers


def _column(name: Any, values: Any) -> Column:
    is_date = types.infer_dtype(values).startswith(("date", "timedelta"))
    kind = DATE if is_date else NUMBER if _is_number(values) else CATEGORY
    try:
        distinct = int(values.nunique())
    except TypeError:
        raise InputError(f"column {shown(name)} must hold one value in each cell") from None
    if kind == CATEGORY and 2 * distinct > len(filled := values.dropna()):
        words = filled.iloc[:1000].astype(str).str.count(r"\b[^\W\d]{2,}\b")
        kind = TEXT if words.median() >= LEAST_WORDS else CATEGORY
    return Column(str(name), kind, distinct, int(values.isna().sum()))


def _as_numbers(values: Any, column: Column) -> Iterator[Any]:
    """An indicator for each common category or word. A gap in numbers gets a median, and a mark."""
    if column.kind == TEXT:
        counter = CountVectorizer(binary=True, max_features=MOST_WORDS)
        words = counter.fit_transform(values.astype("string").fillna("")).T.tocsr()
        yield from (word.toarray().ravel() for word in words)
    elif column.kind == CATEGORY:
        codes = pd.factorize(values, use_na_sentinel=False)[0]
        counts = np.bincount(codes)
        commonest = np.argsort(-counts, kind="stable")[:MOST_INDICATORS]
        yield from (codes == code for code in commonest if counts[code] > 1)
    elif column.distinct:
        if column.kind == DATE:
            if not types.is_timedelta64_dtype(values := values.infer_objects()):
                values = pd.to_datetime(values, utc=True)
            values = (values - values.min()) / pd.Timedelta(days=1)
        elif types.is_integer_dtype(values) and np.nanmax(np.abs(_floats(values))) >= 2**53:
            values = values.astype(object) - int(values.min())  # floats would lose the last digits
        numbers = _floats(values)
        yield np.where(np.isnan(numbers), np.nanmedian(numbers), numbers)
        if column.gaps:
            yield np.isnan(numbers)
