"""What a strategy is tried on: a problem with a known Bayes risk, or a table of labelled rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.metrics import get_scorer, r2_score

from learnlaws.impl.active import problems as drawing
from learnlaws.impl.columns import is_frame
from learnlaws.impl.points import Floats
from learnlaws.practice.stressing import generated
from learnlaws.practice.stressing.guides import Rows
from learnlaws.practice.stressing.subjects import Fitted
from learnlaws.practice.tables import CLASSIFICATION, REGRESSION, Limits, Table, take
from learnlaws.spec.active import problems
from learnlaws.spec.active.problems import Problem
from learnlaws.spec.arguments import InputError, one_of, shown

KNOWN: dict[str, Callable[[], Problem]] = {
    "hidden-cluster": problems.hidden_cluster,
    "constant-noise": problems.constant_noise,
    "smooth-noise": problems.smooth_noise,
    "hidden-cluster-3d": partial(problems.hidden_cluster, dimension=3),
    "constant-noise-2d": partial(problems.constant_noise, dimension=2),
}
USUAL = ("hidden-cluster", "constant-noise", "smooth-noise", "hidden-cluster-3d")
GENERATED: dict[str, tuple[str, generated.Draw]] = {
    "four-classes-10d": (CLASSIFICATION, generated.four_classes),
    "hidden-bump": (REGRESSION, generated.hidden_bump),
}
PROBLEMS, OWN_DATA = (*KNOWN, *GENERATED), "your data"
TEST_SHARE, MOST_TEST_ROWS = 0.3, 5000
LIMITS = Limits(rows=2 * 10**6, columns=10**6, cells=5 * 10**7)

Train: TypeAlias = Callable[[Any, Any], Fitted]


@dataclass(frozen=True)
class Pool:
    """One seed's pool, in random order, with the labels that querying would reveal.

    The strategy sees the numbers `X`, and the estimator `features`. `rows` leads from the one to
    the other, for a guide that takes frames. `places` are uniform on [0, 1] over the pool: they
    say where a query went.
    """

    X: Floats
    features: Any
    labels: Any
    places: Floats
    excess_risk: Callable[[Fitted], float]
    rows: Rows | None = None


@dataclass(frozen=True)
class KnownProblem:
    name: str
    problem: Problem
    pool_size: int
    classes = 2
    metric = "accuracy"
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
        return Pool(X, X, labels, levels, partial(drawing.excess_risk, self.problem))


class HeldOut:
    """Each seed holds out test rows. With no Bayes risk to go by, the whole pool sets the mark.

    `features` are what the estimator takes, and `guiding` what the strategy's model does.
    `classes` is 0 for a regression.
    """

    bayes_risk = None

    def __init__(
        self, name: str, table: Table, size: int, metric: str | None, features: Any, guiding: Any
    ) -> None:
        self.name, self.contents, self.classes = name, table.contents, len(table.contents.classes)
        self.metric = metric or ("accuracy" if self.classes else "r2")
        loss = "error" if self.metric == "accuracy" else f"loss in {self.metric}"
        self.baseline = f"the test {loss} with the whole pool labelled"
        self.is_encoded = features is table.points and not table.is_plain
        self._features, self._labels = features, table.labels
        self._guiding = guiding if is_frame(guiding) else None
        self._X = table.points if self._guiding is None else _telling_apart(table)
        self.dimension = table.points.shape[1]
        self._held_out = min(round(TEST_SHARE * len(self._X)), MOST_TEST_ROWS)
        self.pool_size = min(size, len(self._X) - self._held_out)
        along = "x" if self.dimension == 1 else "the first principal component"
        self.axis = f"quantile of {along}"
        self._places = _quantiles(table.points)

    def profile(self, places: Floats) -> Floats | None:
        return None

    def pool(self, rng: np.random.Generator, train: Train) -> Pool:
        order = rng.permutation(len(self._X))
        rows, test = order[: self.pool_size], order[-self._held_out :]
        X, features, labels = self._X[rows], take(self._features, rows), self._labels[rows]
        score = partial(self._score, take(self._features, test), self._labels[test])
        mark = cache(lambda: score(train(features, labels)))
        lookup = None if self._guiding is None else Rows(X, take(self._guiding, rows))
        places = self._places[rows]
        return Pool(X, features, labels, places, lambda fitted: mark() - score(fitted), lookup)

    def _score(self, features: Any, labels: Any, fitted: Fitted) -> float:
        # These two need only `predict`, where a scorer needs an estimator of scikit-learn's.
        if self.metric == "accuracy":
            return float(np.mean(fitted(features) == labels))
        if self.metric == "r2":
            return float(r2_score(labels, fitted(features)))
        score = float(get_scorer(self.metric)(fitted.model, features, fitted.targets(labels)))
        if not np.isfinite(score):
            raise ValueError(f"{self.metric} is {score} on the test rows")
        return score


Testbed: TypeAlias = KnownProblem | HeldOut


def read_sources(
    X: Any, y: Any, given: Any, task: str, size: int, on_a_line: bool, as_tables: bool
) -> dict[str, Problem | Table]:
    """The user's table, or else the problems: a name, a `Problem`, a list or a mapping of those."""
    if (X is None) != (y is None) or (X is not None and given is not None):
        raise InputError("give both X and y, or problems, or neither")
    if X is not None:
        return {OWN_DATA: Table(X, y, task, LIMITS)}
    if given is None:
        known = [name for name in USUAL if KNOWN[name]().dimension == 1 or not on_a_line]
        given = known if task == CLASSIFICATION else "hidden-bump"
    if not isinstance(given, Mapping):
        entries = enumerate(given if isinstance(given, list | tuple) else [given], 1)
        given = {each if isinstance(each, str) else f"problem {at}": each for at, each in entries}
    if not given:
        raise InputError("problems selects nothing")

    def read(name: str, entry: Any) -> Problem | Table:
        if not isinstance(entry, Problem) and one_of("each of problems", entry, PROBLEMS) in KNOWN:
            entry = KNOWN[entry]()
        is_known = isinstance(entry, Problem)
        needs, draw = (
            (CLASSIFICATION, partial(drawing.draw, entry)) if is_known else GENERATED[entry]
        )
        if needs != task:
            kind = "a regressor" if task == REGRESSION else "no regressor"
            raise InputError(f"estimator is {kind}, and {shown(name)} is a {needs}")
        if isinstance(entry, Problem) and not as_tables:
            return entry
        points, labels = draw(size + MOST_TEST_ROWS, np.random.default_rng(0))
        return Table(points, labels, task, LIMITS)

    return {str(name): read(str(name), entry) for name, entry in given.items()}


def _telling_apart(table: Table) -> Floats:
    """The points, with one more column if rare categories would make different rows alike."""
    hashes = pd.util.hash_pandas_object(table.frame, index=False).to_numpy()
    if table.is_plain or len(set(hashes)) <= len(np.unique(table.points, axis=0)):
        return table.points
    return np.column_stack([table.points, hashes / 2.0**84])  # too small to move any distance


def _quantiles(X: Floats) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    centred = X - X.mean(axis=0)
    direction = randomized_svd(centred, 1, random_state=0, flip_sign=False)[2][0]
    along = centred @ (direction * np.sign(direction[np.abs(direction).argmax()]))
    return (np.argsort(np.argsort(along, kind="stable")) + 0.5) / len(X)
