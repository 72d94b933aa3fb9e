"""One way to fit and ask every kind of subject, and to write those steps as source."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property
from typing import Any

import numpy as np

from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.engine.timing import timed
from learnlaws.oracle.subjects import estimators
from learnlaws.oracle.subjects.program import Program
from learnlaws.spec.arguments import InputError
from learnlaws.spec.generators.dataset import Dataset

METHODS = {
    "predictions": "predict",
    "probabilities": "predict_proba",
    "decisions": "decision_function",
    "logarithms": "predict_log_proba",
    "means": "predict",
    "deviations": "predict",
}
WITH_STD = ("means", "deviations")
"""The pair that `predict(queries, return_std=True)` gives."""


class Subject(ABC):
    """A model is whatever `fresh` returns. Only the adapter looks inside it."""

    weighted: bool
    has_state = False
    takes_containers = True
    is_routed = False

    def __init__(self, original: Any) -> None:
        self.original = original

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """An object's parameters, with those of its parts."""
        return estimators.parameters_of(self.original) if self.has_state else {}

    def settings(self, seed: int | None) -> dict[str, Any]:
        """The parameters that give the subject and its parts this seed, if it is not None."""
        names = (name for name in self.parameters if name.split("__")[-1] in estimators.SEEDS)
        return {} if seed is None else {name: seed + place for place, name in enumerate(names)}

    def named(self, *names: str) -> list[Any]:
        """The values of the parameters that have one of these names, in any part."""
        return [value for key, value in self.parameters.items() if key.split("__")[-1] in names]

    def table(self, data: Dataset, rows: list[list[Any]]) -> Any:
        return data.table(rows)

    def target(self, data: Dataset) -> Any:
        return data.column(data.y)

    def call(self, action: str, step: Callable[[], Any]) -> Any:
        return timed(action, step)

    @abstractmethod
    def may_give(self, output: str) -> bool:
        """Whether the subject might have this output, as far as is known without running it."""

    @abstractmethod
    def fresh(self, settings: Mapping[str, Any]) -> Any: ...

    @abstractmethod
    def fit(self, model: Any, X: Any, y: Any, weights: Any) -> None: ...

    @abstractmethod
    def ask(self, model: Any, output: str, queries: Any) -> Any:
        """One of the outputs in `METHODS`, or None if the subject has no such output."""

    @abstractmethod
    def action(self, output: str) -> str:
        """What a message calls the step that gives this output."""

    @abstractmethod
    def fit_source(self, weighted: bool) -> list[str]: ...

    @abstractmethod
    def ask_source(self, output: str, weighted: bool) -> str: ...

    def close(self) -> None:
        if isinstance(self.original, Program):
            self.original.close()


class Estimator(Subject):
    """An object with `fit` and `predict`. scikit-learn's tags say what tables it takes."""

    has_state = True

    def __init__(self, original: Any) -> None:
        super().__init__(original)
        self.is_routed = estimators.is_routed(original)
        self._keywords = estimators.weight_keywords(original, self.is_routed)
        self.weighted = bool(self._keywords)
        self._takes_column = estimators.tag(original, "target_tags.single_output") is False
        self._is_pairwise = bool(estimators.tag(original, "input_tags.pairwise"))
        self._has_std = estimators.gives_deviations(original)

    @cached_property
    def template(self) -> Any:
        unfitted = self.original
        if any(name.endswith("_") for name in getattr(unfitted, "__dict__", ())):
            with suppress(Exception):  # a clone has forgotten the earlier fit
                unfitted = estimators.cloned(unfitted)
        return copy.deepcopy(unfitted)

    def fresh(self, settings: Mapping[str, Any]) -> Any:
        return estimators.with_settings(copy.deepcopy(self.template), settings)

    def table(self, data: Dataset, rows: list[list[Any]]) -> Any:
        """With "precomputed", the Manhattan distances to the training rows, or a linear kernel."""
        if not self._is_pairwise:
            return data.table(rows)
        points, X = np.array(rows, dtype=float), np.array(data.X, dtype=float)
        pairs = np.abs(points[:, None] - X).sum(axis=2) if self.named("metric") else points @ X.T
        dtype = data.dtype if data.dtype.startswith("float") else "float64"
        return Dataset([], [], [], None, data.container, dtype).table(pairs.tolist())

    def target(self, data: Dataset) -> Any:
        y = data.column(data.y)
        return np.asarray(y)[:, None] if self._takes_column else y

    def routing(self) -> AbstractContextManager[Any]:
        if not self.is_routed:
            return nullcontext()
        from sklearn import config_context

        return config_context(enable_metadata_routing=True)  # type: ignore[no-any-return]

    def call(self, action: str, step: Callable[[], Any]) -> Any:
        with self.routing():
            return timed(action, step)

    def may_give(self, output: str) -> bool:
        if output in WITH_STD:
            return self._has_std
        is_offered = not self._takes_column and hasattr(self.original, METHODS[output])
        return output == "predictions" or is_offered

    def fit(self, model: Any, X: Any, y: Any, weights: Any) -> None:
        model.fit(X, y, **({} if weights is None else dict.fromkeys(self._keywords, weights)))

    def ask(self, model: Any, output: str, queries: Any) -> Any:
        if output in WITH_STD:
            pair = model.predict(queries, return_std=True) if self._has_std else (None, None)
            return pair[WITH_STD.index(output)]
        if self._takes_column:
            return np.ravel(model.predict(queries)) if output == "predictions" else None
        if not hasattr(model, METHODS[output]):
            return None
        with suppress(*([] if output == "predictions" else [NotImplementedError])):
            answer = getattr(model, METHODS[output])(queries)
            return () if answer is None else answer
        return None

    def action(self, output: str) -> str:
        return METHODS[output]

    def fit_source(self, weighted: bool) -> list[str]:
        keywords = "".join(f", {keyword}=weights" for keyword in self._keywords if weighted)
        return [f"model.fit(X, y{keywords})"]

    def ask_source(self, output: str, weighted: bool) -> str:
        if output in WITH_STD:
            return f"model.predict(queries, return_std=True)[{WITH_STD.index(output)}]"
        call = f"model.{METHODS[output]}(queries)"
        return f"np.ravel({call})" if self._takes_column else call


class _Function(Subject):
    """f(X, y, queries) returns the predictions, or a mapping of outputs as a program does."""

    def __init__(self, original: Any) -> None:
        super().__init__(original)
        is_program = isinstance(original, Program)
        self.weighted = original.weighted if is_program else estimators.takes_weights(original)
        self.takes_containers = not is_program
        self._gives_mapping = is_program

    def call(self, action: str, step: Callable[[], Any]) -> Any:
        return timed(action, step) if self.takes_containers else step()  # a program times itself

    def may_give(self, output: str) -> bool:
        return output in ("predictions", "probabilities", "decisions", "deviations")

    def fresh(self, settings: Mapping[str, Any]) -> Any:
        return {}

    def fit(self, model: Any, X: Any, y: Any, weights: Any) -> None:
        model["data"] = X, y, {} if weights is None else {"sample_weight": weights}

    def ask(self, model: Any, output: str, queries: Any) -> Any:
        if output == "predictions":  # always asked first, and one call gives every output
            X, y, keywords = model["data"]
            reply = self.original(X, y, queries, **keywords)
            self._gives_mapping = isinstance(reply, Mapping)
            model["reply"] = reply if self._gives_mapping else {output: reply}
        return model["reply"].get(output)

    def action(self, output: str) -> str:
        return "the function" if self.takes_containers else "the program"

    def fit_source(self, weighted: bool) -> list[str]:
        return []

    def ask_source(self, output: str, weighted: bool) -> str:
        call = f"model(X, y, queries{', sample_weight=weights' * weighted})"
        return f"{call}[{output!r}]" if self._gives_mapping else call


def adapt(subject: Any) -> Subject:
    # A stack of models has its `predict` only once it is fitted, but its class has one.
    methods = (
        getattr(subject, name, getattr(type(subject), name, None)) for name in ("fit", "predict")
    )
    if all(map(callable, methods)):
        estimator = Estimator(subject)
        try:
            estimator.fresh({})
        except Exception as error:
            raise InputError(
                f"subject: {name_of(subject)} cannot be copied ({error}). "
                "Give a function f(X, y, queries) that makes and fits one"
            ) from None
        return estimator
    if callable(subject) and _accepts_three_arguments(subject):
        return _Function(subject)
    raise InputError(
        "subject must have fit and predict, or be a function f(X, y, queries) or a Program, "
        f"not {name_of(subject)[:80]}"
    )


def _accepts_three_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind("X", "y", "queries")
    except TypeError:
        return False
    except ValueError:  # compiled functions may have no signature
        pass
    return True
