"""Algorithm 1 around a function: a modAL strategy, or one of (X, y)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils import _safe_indexing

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
    has_scores: bool
    has_points: bool = False  # the picked rows in place of scores, as modAL's guide once had it

    @staticmethod
    def of(reply: Any, pool: Any) -> "_Form":
        batch, scores = split_reply(reply)
        container = next((kind for kind in (list, tuple) if isinstance(batch, kind)), np.ndarray)
        has_points = scores is not None and _are_rows(scores, pool, batch)
        return _Form(container if np.ndim(batch) else int, scores is not None, has_points)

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
        return super().__getattr__(name)

    def _form_for(self, request: Request, pool: Any) -> _Form:
        """The first call learns it from the base strategy, even if every step was random."""
        if self._form is None or request.size is None:
            self._form = _Form.of(request.any_reply(), pool)
        return self._form

    def _reply(self, request: Request, batch: Sequence[Pick], pool: Any) -> Any:
        form = self._form_for(request, pool)
        indices = form.holding(batch)
        if form.has_points:
            return indices, _safe_indexing(pool, indices)
        if not form.has_scores:
            return indices
        scores = [np.nan if pick.random else request.utility_of(pick.index) for pick in batch]
        scored = np.array(np.broadcast_arrays(*scores), dtype=float)
        return indices, scored if np.ndim(indices) else scored[0]


class AugmentedFunction(_AugmentedCallable):
    """A function of (X, y) under Algorithm 1. NaN, None or NA in y marks an unlabelled row."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        request = Request(self.query_strategy, "batch_size", args, kwargs)
        X, y = request.leading
        if not (size := request.picks_wanted()):
            return request.any_reply()
        batch, offered = self._choose_rows(request, unlabelled_mask(y, self.missing_label), size)
        if (wanted := request["return_utilities"]) is None:
            return self._reply(request, batch, X)
        indices = self._form_for(request, X).holding(batch)
        return (indices, utility_rows(request, batch, offered)) if wanted else indices

    @property
    def missing_label(self) -> Any:
        return getattr(self.query_strategy, "missing_label", np.nan)


class AugmentedModAL(_AugmentedCallable):
    """A modAL strategy function under Algorithm 1. A random pick has the score NaN."""

    def __call__(self, *args: Any, n_labelled: int | None = None, **kwargs: Any) -> Any:
        request = Request(self.query_strategy, "n_instances", args, kwargs)
        learner, pool = request.leading
        if not (size := request.picks_wanted()):
            return request.any_reply()
        if not (available := row_count(pool)):
            raise InputError("there is no candidate to query: the pool is empty")
        if self._form is None and request.size and is_modals_own(self.query_strategy):
            self._form = _Form(np.ndarray, has_scores=True)
        labelled = self._count(learner) if n_labelled is None else integer("n_labelled", n_labelled)
        batch = self._choose(request, labelled, np.arange(available), min(size, available))
        return self._reply(request, batch, pool)

    def _count(self, learner: Any) -> int:
        """The rows that the learner was taught. If it does not say, the picks made so far."""
        learner = next(iter(getattr(learner, "learner_list", ())), learner)
        if (rows := getattr(learner, "X_training", None)) is not None:
            return row_count(rows)
        if hasattr(learner, "X_training"):
            return 0
        return int(getattr(learner, "n_samples_fit_", self._picks[-1].step if self._picks else 0))


def _are_rows(values: Any, pool: Any, batch: Any) -> bool:
    try:
        rows = _safe_indexing(pool, np.asarray(batch).tolist())
        if issparse(rows):
            return bool(issparse(values) and rows.shape == values.shape)
        np.testing.assert_array_equal(values, np.asarray(rows), strict=True)  # NaN equals NaN
    except (AssertionError, LookupError, TypeError, ValueError):
        return False
    return True
