"""One way to fit and ask every kind of subject, and to write those steps as source."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from learnlaws.oracle.engine.source import Source, name_of
from learnlaws.oracle.subjects.program import Program
from learnlaws.spec.arguments import InputError

METHODS = {
    "predictions": "predict",
    "probabilities": "predict_proba",
    "decisions": "decision_function",
}


class Subject(ABC):
    """A model is whatever `fresh` returns. Only the adapter looks inside it."""

    weighted: bool
    has_state: bool
    takes_containers = True

    def __init__(self, original: Any) -> None:
        self.original = original

    @abstractmethod
    def fresh(self) -> Any: ...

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

    def source(self, source: Source) -> str:
        return source.of(self.original)

    def close(self) -> None:
        if isinstance(self.original, Program):
            self.original.close()


class _Estimator(Subject):
    has_state = True

    def __init__(self, original: Any) -> None:
        super().__init__(original)
        self.weighted = _takes_weights(original.fit)
        self._template = original
        if hasattr(original, "get_params"):
            from sklearn.base import clone

            with suppress(Exception):  # a clone has forgotten any earlier fit, so it is preferred
                self._template = clone(original)
        try:
            self._template = self.fresh()
        except Exception as error:
            raise InputError(
                f"subject: {name_of(original)} cannot be copied ({error}). "
                "Give a function f(X, y, queries) that makes and fits one"
            ) from None

    def fresh(self) -> Any:
        return copy.deepcopy(self._template)

    def fit(self, model: Any, X: Any, y: Any, weights: Any) -> None:
        model.fit(X, y, **({} if weights is None else {"sample_weight": weights}))

    def ask(self, model: Any, output: str, queries: Any) -> Any:
        if not hasattr(model, METHODS[output]):
            return None
        with suppress(*([] if output == "predictions" else [NotImplementedError])):
            answer = getattr(model, METHODS[output])(queries)
            return () if answer is None else answer
        return None

    def action(self, output: str) -> str:
        return METHODS[output]

    def fit_source(self, weighted: bool) -> list[str]:
        return [f"model.fit(X, y{', sample_weight=weights' * weighted})"]

    def ask_source(self, output: str, weighted: bool) -> str:
        return f"model.{METHODS[output]}(queries)"


class _Function(Subject):
    """f(X, y, queries) returns the predictions, or a mapping of outputs as a program does."""

    has_state = False

    def __init__(self, original: Any) -> None:
        super().__init__(original)
        is_program = isinstance(original, Program)
        self.weighted = original.weighted if is_program else _takes_weights(original)
        self.takes_containers = not is_program
        self._gives_mapping = is_program

    def fresh(self) -> Any:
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
    if all(callable(getattr(subject, method, None)) for method in ("fit", "predict")):
        return _Estimator(subject)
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


def _takes_weights(function: Any) -> bool:
    with suppress(TypeError, ValueError):
        return "sample_weight" in inspect.signature(function).parameters
    return False
