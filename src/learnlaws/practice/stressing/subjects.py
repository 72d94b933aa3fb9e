"""The pair under stress: the estimator that is trained, and the strategy that feeds it."""

import inspect
from typing import Any

import numpy as np
from sklearn.base import is_regressor

from learnlaws.impl.active import strategies
from learnlaws.impl.points import Floats
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies import models
from learnlaws.oracle.strategies.adapter import Adapter, Call
from learnlaws.oracle.strategies.paper import ByCandidate, ByRank, as_function
from learnlaws.oracle.strategies.questions import Indices, Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.stressing.margins import ByMargins, has_only_margins
from learnlaws.practice.stressing.testbeds import Predict
from learnlaws.spec.arguments import InputError, one_of, shown

NAMED_STRATEGIES = ("adversary", "uncertainty", "random")


class Estimator:
    """A classifier, or a function from the number of labelled rows to one."""

    def __init__(self, given: Any) -> None:
        if inspect.isclass(given):
            raise InputError(f"estimator must be an instance: write {given.__name__}(...)")
        self._given, self.name = given, name_of(given)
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
        if hasattr(sample, "__sklearn_tags__") and is_regressor(sample):
            raise InputError(f"estimator must be a classifier, and {self.name} is a regressor")

    def for_size(self, labelled: int) -> Any:
        is_factory = callable(self._given) and not hasattr(self._given, "fit")
        return self._given(labelled) if is_factory else self._given

    def neighbours(self, labelled: int) -> int:
        """Its k, if it is a k-NN model or a pipeline that ends in one, and otherwise 1."""
        estimator = self.for_size(labelled)
        last = estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator
        for holder in (last, getattr(last, "estimator", None)):
            for name in ("n_neighbors", "k"):
                if isinstance(k := getattr(holder, name, None), int | np.integer):
                    return int(k)
        return 1

    def train(self, X: Floats, labels: Indices, *, seed: int) -> Predict:
        """Fits a fresh copy. It learns and predicts class numbers, or its own `classes`."""
        copy = seeded(self.for_size(len(labels)), seed)
        own = getattr(copy, "classes", None)
        classes = np.arange(labels.max() + 1) if own is None else np.asarray(own)
        copy.fit(X, classes[labels])

        def predict(queries: Floats) -> Indices:
            matches = np.asarray(copy.predict(queries))[:, None] == classes
            if matches.shape != (len(queries), len(classes)) or not matches.any(axis=1).all():
                raise ValueError("predict must give one of the classes for each row")
            return np.asarray(matches.argmax(axis=1))

        return predict


def uncertainty(X: Floats, y: Floats, model: Any) -> int:
    """The unlabelled row whose likeliest class is the least likely."""
    unlabelled = np.flatnonzero(np.isnan(y))
    return int(unlabelled[model.predict_proba(X[unlabelled]).max(axis=1).argmin()])


def read_strategy(given: Any, k: int) -> Any:
    if not isinstance(given, str):
        return as_function(given)
    if one_of("strategy", given, NAMED_STRATEGIES) == "uncertainty":
        return uncertainty
    return ByCandidate(strategies.adversary(k) if given == "adversary" else strategies.passive)


def needs_a_line(given: Any) -> bool:
    """Whether it is the adversary or has the specs' form, which need one feature and two labels."""
    strategy = read_strategy(given, 1)
    if isinstance(strategy, ByCandidate):
        return strategy.strategy.__qualname__ == strategies.adversary().__qualname__
    return isinstance(strategy, ByRank)


class Asker:
    """Puts the questions of one run to one strategy.

    Its model is the one given, or else the estimator. Only a strategy that needs another kind of
    model, such as a committee or a regressor, gets a default.
    """

    def __init__(self, strategy: Any, estimator: Estimator, model: Any, classes: int) -> None:
        self._estimator, self._model = estimator, model
        role, sample = Adapter(strategy, classes=classes).role, estimator.for_size(classes)
        has_shares = hasattr(sample, "predict_proba")
        guide = sample if has_shares else ByMargins(sample)
        self._follows = model is None and models.suits_classifier(strategy, role, guide)
        if self._follows and not (has_shares or has_only_margins(sample)):
            raise InputError(
                f"estimator: {estimator.name} has neither predict_proba nor decision_function to "
                "guide the strategy with: give a model"
            )
        self.adapter = Adapter(strategy, sample if self._follows else model, classes)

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
