"""Algorithm 1 around a function: a modAL strategy, or one of (X, y)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.oracle.strategies.interfaces import is_modals_own, signature_of
from learnlaws.oracle.strategies.questions import split_reply
from learnlaws.practice.augmentation.base import (
    Augmented,
    row_count,
    unlabelled_mask,
    utility_rows,
)
from learnlaws.practice.augmentation.request import Request
from learnlaws.practice.augmentation.steps import Pick
from learnlaws.spec.arguments import InputError, integer


@dataclass(frozen=True)
class _Form:
    """What a function's replies look like, so that a random step can look the same."""

    container: type[Any]
    size: int
    has_scores: bool

    @staticmethod
    def of(reply: Any) -> "_Form":
        batch, scores = split_reply(reply)
        container = next((kind for kind in (list, tuple) if isinstance(batch, kind)), np.ndarray)
        return _Form(container if np.ndim(batch) else int, np.size(batch), scores is not None)

    def holding(self, batch: Sequence[Pick]) -> Any:
        indices = [pick.index for pick in batch]
        if self.container is int and len(indices) == 1:
            return indices[0]
        return self.container(indices) if self.container in (list, tuple) else np.array(indices)


class _AugmentedCallable(Augmented):
    _form: _Form | None = None

    def __getattr__(self, name: str) -> Any:
        # Not a property, which would also pass for the signature of the class.
        if name == "__signature__":
            return signature_of(self.query_strategy)
        if name == "__name__":
            return f"augmented_{self.query_strategy.__name__}"
        # An object that is asked through its `query` method still is.
        if name == "query" and hasattr(self.__dict__.get("query_strategy"), "query"):
            return self
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def _size(self, request: Request) -> int:
        return request.size or max(1, self._form_for(request).size)

    def _form_for(self, request: Request) -> _Form:
        """The first call learns it from the base strategy, even if every step was random."""
        if self._form is None:
            self._form = _Form.of(request.any_reply())
        return self._form


class AugmentedFunction(_AugmentedCallable):
    """A function of (X, y) under Algorithm 1. NaN or None in y marks an unlabelled row."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        request = Request(self.query_strategy, "batch_size", args, kwargs)
        unlabelled = unlabelled_mask(request.leading[1], self.missing_label)
        batch, offered = self._choose_rows(request, unlabelled, self._size(request))
        form = self._form_for(request)
        if (wanted := request["return_utilities"]) is not None:
            rows = utility_rows(request, batch, offered) if wanted else None
            return form.holding(batch) if rows is None else (form.holding(batch), rows)
        return _with_scores(form, request, batch)

    @property
    def missing_label(self) -> Any:
        return getattr(self.query_strategy, "missing_label", np.nan)


class AugmentedModAL(_AugmentedCallable):
    """A modAL strategy function under Algorithm 1. A random pick has the score NaN."""

    def __call__(self, *args: Any, n_labelled: int | None = None, **kwargs: Any) -> Any:
        request = Request(self.query_strategy, "n_instances", args, kwargs)
        learner, pool = request.leading
        if not (available := row_count(pool)):
            raise InputError("there is no candidate to query: the pool is empty")
        if self._form is None and request.size and is_modals_own(self.query_strategy):
            self._form = _Form(np.ndarray, 1, has_scores=True)
        labelled = self._count(learner) if n_labelled is None else integer("n_labelled", n_labelled)
        size = min(self._size(request), available)
        batch = self._choose(request, labelled, np.arange(available), size)
        return _with_scores(self._form_for(request), request, batch)

    def _count(self, learner: Any) -> int:
        """The rows that the learner was taught. If it does not say, the picks made so far."""
        learner = next(iter(getattr(learner, "learner_list", ())), learner)
        if (rows := getattr(learner, "X_training", None)) is not None:
            return row_count(rows)
        if hasattr(learner, "X_training"):
            return 0
        return int(getattr(learner, "n_samples_fit_", self._picks[-1].step if self._picks else 0))


def _with_scores(form: _Form, request: Request, batch: Sequence[Pick]) -> Any:
    if not form.has_scores:
        return form.holding(batch)
    scores = [np.nan if pick.random else request.utility_of(pick.index) for pick in batch]
    scored = np.array(np.broadcast_arrays(*scores), dtype=float)
    return form.holding(batch), scored[0] if form.container is int and len(batch) == 1 else scored
