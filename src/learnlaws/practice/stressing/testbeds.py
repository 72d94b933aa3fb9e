"""What a strategy is tried on: a problem with a known Bayes risk, or the user's labelled rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from learnlaws.impl.active import problems as drawing
from learnlaws.impl.columns import missing
from learnlaws.impl.points import Floats, as_rows
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.spec.active import problems
from learnlaws.spec.active.problems import Problem
from learnlaws.spec.arguments import InputError, one_of, shown

PROBLEMS: dict[str, Callable[[], Problem]] = {
    "hidden-cluster": problems.hidden_cluster,
    "constant-noise": problems.constant_noise,
    "smooth-noise": problems.smooth_noise,
    "hidden-cluster-3d": partial(problems.hidden_cluster, dimension=3),
}
TEST_SHARE, MOST_TEST_ROWS, MOST_CLASSES = 0.3, 5000, 100

Predict: TypeAlias = Callable[[Floats], Any]
Train: TypeAlias = Callable[[Floats, Indices], Predict]


@dataclass(frozen=True)
class Pool:
    """One seed's pool, in random order, with the labels that querying would reveal.

    `places` lie in [0, 1] and are uniform over the pool: they say where a query went.
    """

    X: Floats
    labels: Indices
    places: Floats
    excess_risk: Callable[[Predict], float]


@dataclass(frozen=True)
class KnownProblem:
    name: str
    problem: Problem
    pool_size: int
    classes = 2
    baseline = "the Bayes risk"

    @property
    def dimension(self) -> int:
        return self.problem.dimension

    @property
    def bayes_risk(self) -> Fraction | None:
        return self.problem.bayes_risk

    @property
    def axis(self) -> str:
        return "x" if self.dimension == 1 else f"max(x)^{self.dimension}"

    def profile(self, places: Floats) -> Floats | None:
        """P(Y = 1) at each place."""
        return drawing.chances(Problem(self.problem.pieces), places)

    def pool(self, rng: np.random.Generator, train: Train) -> Pool:
        X, labels = drawing.draw(self.problem, self.pool_size, rng)
        levels = X.max(axis=1) ** self.dimension
        return Pool(X, labels, levels, partial(drawing.excess_risk, self.problem))


class OwnData:
    """Each seed holds out test rows. With no Bayes risk to go by, the whole pool sets the mark."""

    name = "your data"
    bayes_risk = None
    baseline = "the test error with the whole pool labelled"

    def __init__(self, X: Any, y: Any, pool_size: int) -> None:
        self._X, self._labels = as_rows("X", X), _class_numbers(y)
        if len(self._labels) != len(self._X):
            raise InputError(f"y must have a label for each of the {len(self._X):,} rows of X")
        if len(self._X) < 20 or not self._X.size:
            raise InputError(f"X must have at least 20 rows and a column, not {self._X.shape}")
        self.classes, self.dimension = int(self._labels.max()) + 1, self._X.shape[1]
        self._held_out = min(round(TEST_SHARE * len(self._X)), MOST_TEST_ROWS)
        self.pool_size = min(pool_size, len(self._X) - self._held_out)
        along = "x" if self.dimension == 1 else "the first principal component"
        self.axis = f"quantile of {along}"
        self._places = _quantiles(self._X)

    def profile(self, places: Floats) -> Floats | None:
        return None

    def pool(self, rng: np.random.Generator, train: Train) -> Pool:
        order = rng.permutation(len(self._X))
        rows, test = order[: self.pool_size], order[-self._held_out :]
        mark: list[float] = []

        def error(predict: Predict) -> float:
            return float(np.mean(predict(self._X[test]) != self._labels[test]))

        def excess_risk(predict: Predict) -> float:
            if not mark:
                mark.append(error(train(self._X[rows], self._labels[rows])))
            return error(predict) - mark[0]

        return Pool(self._X[rows], self._labels[rows], self._places[rows], excess_risk)


Testbed: TypeAlias = KnownProblem | OwnData


def read_testbeds(X: Any, y: Any, problems: Any, size: int, on_a_line: bool) -> list[Testbed]:
    if (X is None) != (y is None) or (X is not None and problems is not None):
        raise InputError("give both X and y, or problems, or neither")
    if X is None and problems is None:
        problems = [
            name for name, make in PROBLEMS.items() if make().dimension == 1 or not on_a_line
        ]
    testbeds: list[Testbed] = _read_problems(problems, size) if X is None else [OwnData(X, y, size)]
    for testbed in testbeds:
        if on_a_line and (testbed.dimension, testbed.classes) != (1, 2):
            raise InputError(f"strategy needs one feature and two classes, unlike {testbed.name}")
    return testbeds


def _read_problems(given: Any, pool_size: int) -> list[Testbed]:
    """From a name, a `Problem`, a list of those, or a mapping from names to problems."""
    if isinstance(given, Mapping):
        named = [(str(name), problem) for name, problem in given.items()]
    else:
        entries = list(given) if isinstance(given, list | tuple) else [given]
        named = [
            (entry if isinstance(entry, str) else f"problem {number}", entry)
            for number, entry in enumerate(entries, 1)
        ]
    if not named:
        raise InputError("problems selects nothing")

    def read(entry: Any) -> Problem:
        if isinstance(entry, Problem):
            return entry
        return PROBLEMS[one_of("each of problems", entry, tuple(PROBLEMS))]()

    return [KnownProblem(name, read(entry), pool_size) for name, entry in dict(named).items()]


def _class_numbers(y: Any) -> Indices:
    try:
        labels = np.asarray(y)
        classes, numbers = np.unique(labels, return_inverse=True)
    except (TypeError, ValueError):
        raise InputError(f"y must be class labels of one type, none missing: {shown(y)}") from None
    if labels.ndim != 1:
        raise InputError(f"y must have the shape (n,), not {labels.shape}")
    if missing(y).any():
        raise InputError("y must label every row, and it has NaN or another missing value")
    is_continuous = labels.dtype.kind == "f" and (classes != np.floor(classes)).any()
    if is_continuous or not 2 <= len(classes) <= MOST_CLASSES:
        raise InputError(f"y must hold 2 to {MOST_CLASSES} classes, not {len(classes):,} values")
    return numbers


def _quantiles(X: Floats) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    centred = X - X.mean(axis=0)
    direction = randomized_svd(centred, 1, random_state=0, flip_sign=False)[2][0]
    along = centred @ (direction * np.sign(direction[np.abs(direction).argmax()]))
    return (np.argsort(np.argsort(along, kind="stable")) + 0.5) / len(X)
