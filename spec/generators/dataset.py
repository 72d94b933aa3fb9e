"""Training sets with queries, made to reach the places where learners go wrong.

Every coordinate is a small whole multiple of a power of two, so floats hold it exactly, and compute
its differences, squares and sums exactly too.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from itertools import count
from random import Random
from typing import Any, Literal

import numpy as np
from hypothesis import strategies as st

from learnlaws.spec.arguments import InputError, flag, integer, one_of, positive, shown
from learnlaws.spec.generators import layouts
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.sparse import SPARSE, sparse_table

TASKS = ("classification", "regression")
CONTAINERS = ("array", "list", "frame", "fortran")
DTYPES = ("float64", "float32", "int64")
SIZES = ("small", "medium", "large")
USUAL_SIZES = ("small",) * 12 + ("medium",) * 7 + ("large",)
WEIGHTS = {"none": (), "whole": (1, 2, 1, 3, 5), "zeros": (1, 0, 1, 0, 2)}
LABELS: dict[str, tuple[Sequence[Any], ...]] = {
    "indices": (range(12),),
    "integers": (range(1, 13), range(1, 13), (7, 2, 300, 40, 5, 1000, 11, 256, 9, 70, 3, 64)),
    "negative": ((-1, 1, *range(2, 12)), range(-2, 10), range(-1, -13, -1)),
    "floats": (tuple(map(float, range(1, 13))),),
    "strings": ("abcdefghijkl", ("no", "not yet", "yes", "10", "9", "B", "é", *"mnopq")),
}
TARGETS = ("floats", "integers")
MAX_ROWS = 2000
DRAWN = 150


@dataclass(frozen=True)
class Dataset:
    """Rows, labels and queries as plain lists, and the form in which a learner is to get them.

    None stands for a missing value.

    >>> Dataset([[0.5], [2]], [0, 1], [[1]], dtype="float32").arguments()[0].dtype
    dtype('float32')
    """

    X: list[list[Any]]
    y: list[Any]
    queries: list[list[Any]]
    weights: list[Any] | None = None
    container: str = "array"
    dtype: str = "float64"
    names: list[str] | None = None
    """The names of a frame's columns, if not x0, x1 and so on."""

    def arguments(self) -> tuple[Any, Any, Any, Any]:
        """Fresh copies of X, y, the queries and the weights, in this dataset's form."""
        X, queries = self.table(self.X), self.table(self.queries)
        return X, self.column(self.y), queries, self.weight_column()

    def weight_column(self) -> Any:
        return None if self.weights is None else self.column([float(w) for w in self.weights])

    def dtype_of(self, rows: list[list[Any]]) -> str:
        """A learner fitted on integers may be asked about the points between them, as floats."""
        is_between = not self.dtype.startswith("float") and any(x % 1 for row in rows for x in row)
        return "float64" if is_between else self.dtype

    def table(self, rows: list[list[Any]]) -> Any:
        # pandas 3 stores a frame by columns, and pandas 2 keeps the order that it is given.
        order: Literal["F", "C"] = "F" if self.container in ("fortran", "frame") else "C"
        array = np.array(rows, dtype=self.dtype_of(rows), order=order)
        if self.container in SPARSE:
            return sparse_table(array, self.container)
        if self.container != "frame":
            return array.tolist() if self.container == "list" else array
        import pandas

        # The index runs backwards, so that confusing it with the position gives wrong answers.
        names = self.names or [f"x{j}" for j in range(array.shape[1])]
        return pandas.DataFrame(array, index=range(len(rows))[::-1], columns=names)

    def column(self, values: list[Any]) -> Any:
        if self.container != "frame":
            are_bytes = self.dtype == "uint8" and all(
                type(v) is int and 0 <= v < 256 for v in values
            )
            dtype = "uint8" if are_bytes else None
            return list(values) if self.container == "list" else np.array(values, dtype)
        import pandas

        return pandas.Series(values, index=range(len(values))[::-1])


def available_containers() -> tuple[str, ...]:
    return tuple(name for name in CONTAINERS if name != "frame" or find_spec("pandas"))


def power_of_two_in(number: float) -> float:
    """The largest power of two that is no more than the number."""
    return 2.0 ** (math.frexp(number)[1] - 1)


def datasets(
    task: str = "classification",
    *,
    sizes: Sequence[str] | None = None,
    min_rows: int = 2,
    max_features: int = 40,
    min_classes: int = 1,
    max_classes: int = 12,
    labels: Sequence[str] | None = None,
    containers: Sequence[str] | None = None,
    dtypes: Sequence[str] = DTYPES,
    weights: Sequence[str] = ("none",),
    missing: bool = False,
    categorical: bool = False,
    reach: float = 1,
    shrinkable: bool = True,
) -> st.SearchStrategy[Dataset]:
    """Training sets with queries: ties, duplicates, exact matches, boundaries and empty regions.

    Each sequence lists the options to draw from, and an option listed twice is twice as likely.
    By default the `sizes` are "small", "medium" and "large" as 12 : 7 : 1, and `labels` and
    `containers` are all there are. `reach` is the radius, cell width or bandwidth to which the
    points are scaled. `categorical` features are codes from 0 up, and queries then hold only codes
    that occur in training. Datasets that need not be `shrinkable` are drawn several times as fast.
    """
    kinds = tuple(LABELS) if one_of("task", task, TASKS) == "classification" else TARGETS
    if not 2**-40 <= positive("reach", reach) <= 2**40:
        raise InputError(f"reach must lie between 2^-40 and 2^40, not {shown(reach)}")
    containers = available_containers() if containers is None else containers
    fewest = integer("min_classes", min_classes, at_least=1, at_most=12)
    return _datasets(
        Recipe(
            task,
            _options("sizes", USUAL_SIZES if sizes is None else sizes, SIZES),
            max(integer("min_rows", min_rows, at_least=1, at_most=MAX_ROWS // 2), fewest),
            integer("max_features", max_features, at_least=1),
            range(fewest, 1 + min(integer("max_classes", max_classes, at_least=fewest), 12)),
            _options("labels", kinds if labels is None else labels, kinds),
            _options("containers", containers, available_containers()),
            _options("dtypes", dtypes, DTYPES),
            _options("weights", weights, tuple(WEIGHTS)),
            flag("missing", missing),
            flag("categorical", categorical),
            float(reach),
        ),
        DRAWN if flag("shrinkable", shrinkable) else 0,
    )


def _options(name: str, options: Sequence[str], known: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(options, Sequence) or not options:
        raise InputError(f"{name} must list some of {', '.join(known)}, not {shown(options)}")
    listed = [options] if isinstance(options, str) else options
    return tuple(one_of(name, option, known) for option in listed)


@dataclass(frozen=True)
class Recipe:
    """What to draw. The fields are the options of `datasets`."""

    task: str
    sizes: tuple[str, ...]
    min_rows: int
    max_features: int
    classes: range
    labels: tuple[str, ...]
    containers: tuple[str, ...] = ("array",)
    dtypes: tuple[str, ...] = ("float64",)
    weights: tuple[str, ...] = ("none",)
    missing: bool = False
    categorical: bool = False
    reach: float = 1
    min_features: int = 1

    @property
    def size(self) -> str:
        """The largest of the sizes."""
        return max(self.sizes, key=SIZES.index)

    def at_most(self, *, features: int) -> "Recipe":
        return replace(self, max_features=max(min(self.max_features, features), self.min_features))


def _dice(draw: st.DrawFn, drawn: int) -> Dice:
    """Hypothesis can shrink the choices that it makes itself, but it cannot make thousands. So it
    makes the first few, and then a seed for the rest."""
    made, rest = count(), cache(lambda: Random(draw(st.binary(min_size=8, max_size=8))))

    def below(options: int) -> int:
        return (
            draw(st.integers(0, options - 1)) if next(made) < drawn else rest().randrange(options)
        )

    return Dice(below)


@st.composite
def _datasets(draw: st.DrawFn, recipe: Recipe, drawn: int) -> Dataset:
    return grid_dataset(_dice(draw, drawn), recipe)


def grid_dataset(dice: Dice, recipe: Recipe) -> Dataset:
    rows, features, asked = _shape(dice, recipe)
    container, dtype = dice.one(recipe.containers), dice.one(recipe.dtypes)
    step, spread = _grid(dice, recipe, dtype, rows, features)
    points = dice.one(layouts.LAYOUTS)(dice, rows, features, spread)
    y = (_labels if recipe.task == "classification" else _targets)(dice, recipe, points)
    if dice.one_in(6):  # as in a file sorted by class, or by a feature
        order = sorted(range(rows), key=dice.one((y, points)).__getitem__)
        points, y = [points[i] for i in order], [y[i] for i in order]
    weights = _weights(dice, recipe, y)

    X: list[list[Any]]
    if recipe.categorical:
        codes = [1 + dice.one((1, 2, 0, 3, 5, 11)) for _ in range(features)]
        X = [[x % size for x, size in zip(point, codes, strict=True)] for point in points]
        live = [row for i, row in enumerate(X) if weights is None or weights[i]]
        queries = [[dice.one(live)[j] for j in range(features)] for _ in range(asked)]
        return Dataset(X, y, queries, weights, container, dtype)

    reach = max(round(recipe.reach / step), 1)
    places = [layouts.query(dice, points, spread, reach) for _ in range(asked)]
    X, queries = ([[x * step for x in point] for point in table] for table in (points, places))
    if features == 1 and dtype == "float64" and dice.one_in(4):  # ties that are narrowly missed
        X = [[x + dice.within(1) * power_of_two_in(recipe.reach) / 2**13] for (x,) in X]
    if recipe.missing and dtype != "int64":
        for row in dice.one((X + queries, X + queries, queries)):
            row[:] = [None if dice.one_in(4) else x for x in row]
    if dice.one_in(12) and rows <= 20:  # as when scoring on the training set
        queries = [list(row) for row in X]
    elif dtype == "int64" and step == 1 and not dice.one_in(3):
        queries += [[x + dice.one((-0.75, 0.75, 0.5)) for x in dice.one(X)] for _ in range(6)]
    return Dataset(X, y, queries, weights, container, dtype)


def _shape(dice: Dice, recipe: Recipe) -> tuple[int, int, int]:
    """The numbers of rows, of features and of queries."""
    size = dice.one(recipe.sizes)
    features = dice.one((1, 2, 1, 2, 3, 1, 2, 3, 4, 5, 8, 17, 40))
    if size == "small":
        rows, asked = recipe.min_rows + dice.below(9), 1 + dice.below(6)
    elif size == "medium":
        rows, asked = recipe.min_rows + dice.one((10, 10, 25, 50)) + dice.below(20), 8
    else:
        rows = recipe.min_rows + dice.one((130, 260, 260, 520, 520, 1030)) + dice.below(90)
        asked = dice.one((130, 260, 520, 520)) + dice.below(90)
        features = min(features, 5 if rows > 400 else 17)
    return min(rows, MAX_ROWS), min(max(features, recipe.min_features), recipe.max_features), asked


def _grid(dice: Dice, recipe: Recipe, dtype: str, rows: int, features: int) -> tuple[Any, int]:
    """The step between grid points, and how many steps the points spread from the origin."""
    fine = dtype == "float64" and features <= 4 and dice.one_in(2 if rows > 100 else 6)
    steps = 64 if fine else dice.one((1, 2, 4, 8))
    unit = power_of_two_in(recipe.reach)
    while (recipe.reach / unit * steps) % 1 and (recipe.reach / unit * 64) % 1 == 0:
        steps *= 2  # until the reach is itself on the grid
    # In many dimensions only a narrow spread leaves points within reach of one another.
    width = dice.one((1, 2, 4, 0.5, 8) if features <= 3 else (1, 0.5, 0.25, 2))
    step, spread = unit / steps, min(math.ceil(width * steps), 256)
    if dtype == "int64":
        return max(int(step), 1), spread if step >= 1 else math.ceil(spread * step)
    return step, spread


def _labels(dice: Dice, recipe: Recipe, points: list[layouts.Point]) -> list[Any]:
    wanted = dice.one((2, 2, 2, 3, 3, 3, 2, 4, 5, 1, 12))
    classes = min(max(wanted, recipe.classes[0]), recipe.classes[-1], len(points))
    names = dice.one(LABELS[dice.one(recipe.labels)])
    return [names[number] for number in layouts.class_numbers(dice, points, classes)]


def _targets(dice: Dice, recipe: Recipe, points: list[layouts.Point]) -> list[Any]:
    spread, level = dice.one((4, 1, 16, 16)), dice.one((0, 0, 0, 20, -20))
    steps = layouts.class_numbers(dice, points, min(dice.one((1, 1, 4)), len(points)))
    whole = [level + 4 * step + dice.within(spread) for step in steps]
    return whole if dice.one(recipe.labels) == "integers" else [number / 4 for number in whole]


def _weights(dice: Dice, recipe: Recipe, y: list[Any]) -> list[int] | None:
    """Whole weights that leave every class, and enough rows, in the data."""
    if not (options := WEIGHTS[dice.one(recipe.weights)]):
        return None
    weights = [dice.one(options) for _ in y]
    for i in reversed(range(len(y))):
        if not weights[i]:
            live = [label for label, weight in zip(y, weights, strict=True) if weight]
            lost = recipe.task == "classification" and y[i] not in live
            weights[i] = int(lost or len(live) < recipe.min_rows)
    return weights
