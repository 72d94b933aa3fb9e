"""The pair under stress: the estimator that is trained, and the strategy that feeds it."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.gaussian_process import GaussianProcessRegressor

from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies import models
from learnlaws.oracle.strategies.adapter import Adapter, Call
from learnlaws.oracle.strategies.interfaces import inherits
from learnlaws.oracle.strategies.questions import Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.stressing.guides import ByMargins, OnFrames, Rows, has_only_margins
from learnlaws.practice.tables import is_regressor
from learnlaws.spec.arguments import InputError, shown

_NEEDS_CLASSES = ("clf", "classifier", "committee", "discriminator")


@dataclass(frozen=True)
class Fitted:
    """A trained model. A call gives class numbers, or with no `classes` a regression's values."""

    model: Any
    classes: Any

    def targets(self, labels: Any) -> Any:
        return labels if self.classes is None else self.classes[labels]

    def __call__(self, queries: Any) -> Any:
        predicted = np.asarray(self.model.predict(queries))
        if self.classes is None:
            return predicted
        matches = predicted[:, None] == self.classes
        if matches.shape != (len(queries), len(self.classes)) or not matches.any(axis=1).all():
            raise ValueError("predict must give one of the classes for each row")
        return matches.argmax(axis=1)


class Estimator:
    """A classifier or a regressor, or a function from the number of labelled rows to one.

    `labels` are a table's own names for the classes, in the order of their numbers.
    """

    def __init__(self, given: Any, labels: Sequence[Any] = ()) -> None:
        if inspect.isclass(given):
            raise InputError(f"estimator must be an instance: write {given.__name__}(...)")
        self._given, self._labels, self.name = given, labels, name_of(given)
        try:
            sample = self.for_size(2)
        except TypeError:
            sample = None
        except Exception as error:
            raise InputError(f"estimator: {self.name}(2) raised {error!r}") from None
        if not (hasattr(sample, "fit") and hasattr(sample, "predict")):
            raise InputError(
                "estimator must have fit and predict, or be a function from the number of labels "
                f"to such an object, not {shown(given)}"
            )
        self.is_regressor = is_regressor(sample)

    def for_size(self, labelled: int) -> Any:
        is_factory = callable(self._given) and not hasattr(self._given, "fit")
        return renumbered(self._given(labelled) if is_factory else self._given, self._labels)

    def neighbours(self, labelled: int) -> int:
        """Its k, if it is a k-NN model or a pipeline that ends in one, and otherwise 1."""
        estimator = self.for_size(labelled)
        last = estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator
        for holder in (last, getattr(last, "estimator", None)):
            for name in ("n_neighbors", "k"):
                if isinstance(k := getattr(holder, name, None), int | np.integer):
                    return int(k)
        return 1

    def train(self, X: Any, labels: Any, *, seed: int) -> Fitted:
        """Fits a fresh copy. A classifier learns class numbers, or its own `classes`."""
        copy, classes = seeded(self.for_size(len(labels)), seed), None
        if not self.is_regressor:
            own = getattr(copy, "classes", None)
            classes = np.arange(labels.max() + 1) if own is None else np.asarray(own)
        fitted = Fitted(copy, classes)
        copy.fit(X, fitted.targets(labels))
        return fitted


def renumbered(model: Any, labels: Sequence[Any]) -> Any:
    """The model, with any `class_weight` that is keyed by the labels keyed by their numbers."""
    numbers = {label: number for number, label in enumerate(labels)}
    parameters = model.get_params() if numbers and hasattr(model, "get_params") else {}
    changes = {
        name: {numbers[label]: weight for label, weight in weights.items()}
        for name, weights in parameters.items()
        if name.endswith("class_weight")
        and isinstance(weights, dict)
        and weights.keys() <= numbers.keys()
    }
    return clone(model).set_params(**changes) if changes else model


class Asker:
    """Puts the questions of one run to one strategy.

    Its model is the one given, or else the estimator. Only a strategy that needs another kind of
    model, such as a committee, gets a default. A regression has no `classes`: a question's labels
    are then positions in `values`.
    """

    def __init__(
        self,
        strategy: Any,
        estimator: Estimator,
        model: Any,
        classes: int,
        rows: Rows | None = None,
        values: Any = (),
    ) -> None:
        self._estimator, self._model, self._rows = estimator, model, rows
        role = Adapter(strategy, classes=classes or None).role
        sample = estimator.for_size(max(classes, 2))
        if classes:
            has_shares = hasattr(sample, "predict_proba")
            guide = sample if has_shares else ByMargins(sample)
            self._follows = model is None and models.suits_classifier(strategy, role, guide)
            if self._follows and not (has_shares or has_only_margins(sample)):
                raise InputError(
                    f"estimator: {estimator.name} has neither predict_proba nor decision_function "
                    "to guide the strategy with: give a model"
                )
        elif role in _NEEDS_CLASSES:
            raise InputError(f"strategy takes a {role!r}, and the estimator is a regressor")
        else:
            self._follows = model is None and role is not None
        self.adapter = Adapter(strategy, sample if self._follows else model, classes or None)
        if not classes:
            self.adapter.classes = list(values)

    @property
    def model_name(self) -> str | None:
        """The model that guides the strategy, if it takes one."""
        if self.adapter.role is None:
            return None
        how = ", by its margins" if has_only_margins(self.adapter.model) else ""
        if self._follows:
            return f"the estimator{how}"
        if how:
            return f"{name_of(self._model)}{how}"
        X, labels = np.zeros((0, 1)), np.zeros(0, np.intp)
        model = self.adapter.model_for(Question(X, labels))
        return name_of(getattr(model, "model", model))

    def ask(self, question: Question) -> tuple[list[int], list[int]]:
        """The rows picked, and any indices that stand for no row."""
        known, adapter = question.labelled, self.adapter
        model = self._estimator.for_size(len(known)) if self._follows else self._model
        if self._rows is not None and model is not None and not _takes_only_numbers(model):
            model = OnFrames(model, self._rows)
        adapter.model = (
            ByMargins(seeded(model, question.seed)) if has_only_margins(model) else model
        )
        call = adapter.call(question)
        if models.can_fit_ahead(adapter.strategy, clf := call.keywords.get("clf")):
            assert clf is not None
            clf.fit(question.X[known], adapter.targets(question.labels[known]))
            call = Call(call.arguments, call.keywords | {"fit_clf": False}, call.rows)
        answer = call.put_to(adapter.strategy)
        return answer.picks, answer.strays


def _takes_only_numbers(model: Any) -> bool:
    """These gain nothing from a frame, and strategies know them by their class."""
    is_peers = any(
        inherits(model, "skactiveml", f"Skactiveml{kind}") for kind in ("Classifier", "Regressor")
    )
    return is_peers or isinstance(model, GaussianProcessRegressor)
