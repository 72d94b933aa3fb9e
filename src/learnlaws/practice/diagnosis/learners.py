"""The learners that are compared: the user's, or four defaults."""

import inspect
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline

from learnlaws.impl.points import Floats
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.tables import Table, take
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.wording import described

MOST_LEARNERS, LONGEST_NAME = 20, 60
TREES, MANY_ROWS = 100, 5000


@dataclass(frozen=True)
class Learner:
    """A model, with the features and the feedback in the form that it takes them."""

    name: str
    model: Any
    X: Any
    y: Any
    has_classes: bool
    seed: int

    def fit(self, rows: Indices) -> Any:
        model = seeded(self.model, self.seed)
        if self.has_classes and len(set(self.y[rows])) == 1:  # which many learners refuse
            model = DummyClassifier()
        try:
            model.fit(take(self.X, rows), self.y[rows])
        except Exception as error:
            raise self._failure(f"in a fit to {len(rows):,} rows", error) from None
        return model

    def predict(self, model: Any, rows: Indices) -> Any:
        try:
            predicted = np.asarray(model.predict(take(self.X, rows))).reshape(len(rows))
            if not (self.has_classes or np.isfinite(predicted).all()):
                raise ValueError("a prediction is not finite")
            if self.has_classes and not set(predicted) <= set(self.y):
                raise ValueError("a prediction is none of the classes")
        except Exception as error:
            raise self._failure("in predict", error) from None
        return predicted

    def differ(self, one: Any, other: Any) -> Floats:
        """The paper's distance between two feedbacks: 0 or 1 for classes."""
        return np.asarray(one != other if self.has_classes else np.abs(one - other), float)

    def losses(self, model: Any, rows: Indices) -> Floats:
        return self.differ(self.predict(model, rows), self.y[rows])

    def _failure(self, when: str, error: Exception) -> InputError:
        return InputError(f"learner {self.name} raised {described(error)} ({when})")


def defaults(table: Table, points: Floats, seed: int) -> list[Learner]:
    """On standardised points. The forest comes last."""
    k = min(10, int(len(points) ** 0.5) // 2 + 1)
    gamma = 1 / (points.var(axis=0).sum() or 1)
    kernel = Nystroem(gamma=gamma, n_components=min(300, len(points)))
    trees = TREES if len(points) <= MANY_ROWS else TREES // 2
    tried = min(points.shape[1], max(6, points.shape[1] // 3))  # columns at each split
    ridge = RidgeCV(np.logspace(-3, 4, 8))
    if table.has_classes:
        models = {
            "linear": LogisticRegression(max_iter=200),
            "kernel": make_pipeline(kernel, LogisticRegression(C=30, max_iter=200)),
            "neighbours": KNeighborsClassifier(k),
            "forest": ExtraTreesClassifier(trees, min_samples_leaf=2, max_features=tried),
        }
    else:
        models = {
            "linear": ridge,
            "kernel": make_pipeline(kernel, ridge),
            "neighbours": KNeighborsRegressor(k),
            "forest": ExtraTreesRegressor(trees, min_samples_leaf=3, max_features=tried),
        }
    return [
        Learner(*each, points, table.labels, table.has_classes, seed) for each in models.items()
    ]


def constant(table: Table) -> Learner:
    model = DummyClassifier() if table.has_classes else DummyRegressor(strategy="median")
    return Learner("constant", model, table.points, table.labels, table.has_classes, 0)


def read_models(given: Any) -> dict[str, Any]:
    """From a model, a list of models, or a mapping from names to models."""
    if isinstance(given, Mapping):
        named = {str(name): model for name, model in given.items()}
    else:
        models = list(given) if isinstance(given, list | tuple) else [given]
        names = [_short_name(model) for model in models]
        counts = Counter(names)
        named = {
            name if counts[name] == 1 else f"{name} #{at}": model
            for at, (name, model) in enumerate(zip(names, models, strict=True), 1)
        }
    if not 1 <= len(named) <= MOST_LEARNERS:
        raise InputError(f"learners must number 1 to {MOST_LEARNERS}, not {len(named):,}")
    for model in named.values():
        if inspect.isclass(model) or not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise InputError(f"learners must be instances with fit and predict, not {shown(model)}")
    return named


def users(name: str, model: Any, table: Table, seed: int) -> Learner:
    """It gets the table as given if it can take that, and the labels as given."""
    y = np.asarray(table.target.to_numpy()) if table.has_classes else table.labels

    def learn(features: Any, rows: Indices) -> None:
        (copy := seeded(model, seed)).fit(features, y[rows])
        copy.predict(features)

    return Learner(
        name, model, table.features_for(f"learner {name}", learn), y, table.has_classes, seed
    )


def _short_name(model: Any) -> str:
    if len(name := name_of(model)) <= LONGEST_NAME:
        return name
    steps = [step for _, step in getattr(model, "steps", [(None, model)])]
    return " > ".join(type(step).__name__ for step in steps)
