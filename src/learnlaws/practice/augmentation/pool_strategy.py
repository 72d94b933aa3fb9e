"""Algorithm 1 as a scikit-activeml strategy. Only a caller who has that library gets here."""

import inspect
from typing import Any

import numpy as np
from skactiveml.base import SingleAnnotatorPoolQueryStrategy

from learnlaws.oracle.strategies.interfaces import signature_of
from learnlaws.practice.augmentation.base import Augmented, unlabelled_mask, utility_rows
from learnlaws.practice.augmentation.request import Request


class AugmentedStrategy(Augmented, SingleAnnotatorPoolQueryStrategy):  # type: ignore[misc]
    """A scikit-activeml pool strategy under Algorithm 1. `query` keeps its arguments."""

    @property
    def missing_label(self) -> Any:
        return self.query_strategy.missing_label

    @property
    def query(self) -> "_Query":
        return _Query(self)

    def _answer(self, request: Request) -> Any:
        unlabelled = unlabelled_mask(request.leading[1], self.missing_label)
        batch, offered = self._choose_rows(request, unlabelled, request.size or 1)
        indices = np.array([pick.index for pick in batch])
        if request["return_utilities"]:
            return indices, utility_rows(request, batch, offered)
        return indices


class _Query:
    """`query`, with the wrapped signature: scikit-activeml's helpers choose arguments by it."""

    def __init__(self, owner: AugmentedStrategy) -> None:
        self._owner = owner

    @property
    def __signature__(self) -> inspect.Signature:
        return signature_of(self._owner.query_strategy)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._owner._answer(Request(self._owner.query_strategy, "batch_size", args, kwargs))
