"""What the augmented strategies of every interface share: parameters, the record and the batch."""

import secrets
import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from learnlaws.impl import columns
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.questions import Indices
from learnlaws.oracle.strategies.seeding import seed_attribute
from learnlaws.oracle.strategies.utilities import is_distribution
from learnlaws.practice.augmentation.request import Request
from learnlaws.practice.augmentation.steps import Pick, Rates, mixed_batch
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.schedules import ScheduleLike
from learnlaws.support.seeds import SEED_LIMIT

_OWN = ("query_strategy", "p", "random_state")


class Augmented(BaseEstimator):  # type: ignore[misc]
    """A `query_strategy` under Algorithm 1. A clone has the same seed and an empty record.

    Any other public attribute or parameter is the base strategy's, to read and to set.
    """

    def __init__(self, query_strategy: Any, p: ScheduleLike, random_state: Any = None) -> None:
        self.query_strategy = query_strategy
        self.p = p
        self.random_state = random_state
        self._picks: list[Pick] = []
        self._rates: Rates | None = None
        self._spare_seed = _drawn_from(getattr(query_strategy, "random_state", None))
        self._stalled: tuple[int, int] | None = None

    def __getattr__(self, name: str) -> Any:
        if not self._is_the_bases(name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.query_strategy, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if self._is_the_bases(name):
            setattr(self.query_strategy, name, value)
        else:
            super().__setattr__(name, value)

    def set_params(self, **params: Any) -> Any:
        def routed(key: str) -> str:
            return f"query_strategy__{key}" if self._is_the_bases(key.partition("__")[0]) else key

        return super().set_params(**{routed(key): value for key, value in params.items()})

    def _is_the_bases(self, name: str) -> bool:
        return not (name.startswith("_") or name in _OWN) and hasattr(self.query_strategy, name)

    def __repr__(self) -> str:
        seed = "" if self.random_state is None else f", seed={self.random_state!r}"
        rate = name_of(self.p) if callable(self.p) else repr(self.p)
        return f"augment({name_of(self.query_strategy)}, p={rate}{seed})"

    def __sklearn_clone__(self) -> Any:
        copy = super().__sklearn_clone__()
        copy._spare_seed = self._spare_seed
        return copy

    @property
    def seed(self) -> int:
        """The seed given, or else the base strategy's, or else one that was drawn."""
        seed = self.random_state
        if seed is None and (name := seed_attribute(self.query_strategy)) is not None:
            seed = getattr(self.query_strategy, name)
        if isinstance(seed, int | np.integer):
            return int(seed)
        return self._spare_seed if seed is None else _drawn_from(seed)

    @property
    def picks(self) -> tuple[Pick, ...]:
        """Every pick of the run, in step order. Asking for a step again replaces it."""
        return tuple(self._picks)

    @property
    def random_steps(self) -> tuple[int, ...]:
        return tuple(pick.step for pick in self._picks if pick.random)

    def _choose(self, request: Request, labelled: int, offered: Indices, size: int) -> list[Pick]:
        if self._rates is None or self._rates.source is not self.p:
            self._rates = Rates(self.p)
        steps = range(labelled + 1, labelled + 1 + size)
        batch = mixed_batch(steps, offered, self._rates.at(steps), self.seed, request.ask)
        request.check()
        if self._stalled == (labelled, len(offered)):
            warnings.warn(
                f"the last batch left the pool, but there are still {labelled} labelled rows, so "
                "the step stands still and its coin is tossed no more",
                RuntimeWarning,
                stacklevel=3,
            )
        self._stalled = labelled, len(offered) - size
        while self._picks and self._picks[-1].step > labelled:
            self._picks.pop()
        self._picks += batch
        return batch

    def _choose_rows(
        self, request: Request, unlabelled: NDArray[np.bool_], size: int
    ) -> tuple[list[Pick], Indices]:
        """A batch for a call with (X, y, candidates), and the indices that it was chosen from."""
        if unlabelled.ndim != 1 or len(unlabelled) != row_count(request.leading[0]):
            raise InputError("y must have one label for each row of X")
        offered = _offered(request["candidates"], unlabelled, size)
        labelled = len(unlabelled) - int(np.count_nonzero(unlabelled))
        if not len(offered):
            raise InputError("there is no candidate to query: no row of y is marked as missing")
        if size > len(offered):
            message = f"batch_size={size} is cut to the {len(offered)} candidates that are left"
            warnings.warn(message, stacklevel=3)
        return self._choose(request, labelled, offered, min(size, len(offered))), offered


def _drawn_from(source: Any) -> int:
    """A seed from a generator, which is left as it was, or else a fresh one."""
    if isinstance(source, np.random.RandomState):
        return int(deepcopy(source).randint(SEED_LIMIT))
    if isinstance(source, np.random.Generator):
        return int(deepcopy(source).integers(SEED_LIMIT))
    return secrets.randbelow(SEED_LIMIT)


def row_count(rows: Any) -> int:
    if isinstance(rows, dict) and rows:  # modAL's inputs for a network with several
        return row_count(next(iter(rows.values())))
    try:
        return int(rows.shape[0]) if hasattr(rows, "shape") else len(rows)
    except (TypeError, IndexError):
        raise InputError(f"X must be an array of rows, not {shown(rows)}") from None


def unlabelled_mask(y: Any, missing: Any = np.nan) -> NDArray[np.bool_]:
    """The rows whose label is the mark for a `missing` one, or is missing in any other way."""
    unlabelled = columns.missing(y)
    if not columns.is_missing(missing):
        unlabelled[~unlabelled] = np.asarray(y)[~unlabelled] == missing
    return unlabelled[:, 0] if unlabelled.shape[1:] == (1,) else unlabelled


def utility_rows(request: Request, batch: Sequence[Pick], offered: Indices) -> NDArray[np.float64]:
    """One row for each pick: the base strategy's, or level for a random step. Taken is NaN."""
    as_rows = np.ndim(request["candidates"]) > 1
    rows = np.full((len(batch), len(offered) if as_rows else row_count(request.leading[0])), np.nan)
    for place, pick in enumerate(batch):
        if pick.random:
            rows[place, offered] = 1 / (len(offered) - place)
        else:
            rows[place] = request.utility_of(pick.index)
        was_distribution = not pick.random and is_distribution(rows[place])
        rows[place, [earlier.index for earlier in batch[:place]]] = np.nan
        if was_distribution and (left := np.nansum(rows[place])) > 0:
            rows[place] /= left
    return rows


def _offered(candidates: Any, unlabelled: NDArray[np.bool_], size: int) -> Indices:
    if candidates is None:
        return unlabelled.nonzero()[0]
    if np.ndim(candidates) > 1:
        return np.arange(row_count(candidates))
    indices = np.unique(candidates)
    if not indices.size:
        raise InputError("candidates must not be empty")
    kind, rows = indices.dtype.kind, len(unlabelled)
    is_whole = kind in "iu" or (kind == "f" and (indices == np.floor(indices)).all())
    if not is_whole or indices[0] < -rows or indices[-1] >= rows:
        raise InputError(f"candidates must be indices of rows of X, not {shown(candidates)}")
    if kind == "f" or indices[0] < 0:  # scikit-activeml takes both
        indices = np.unique(indices.astype(np.intp) % rows)
    # A caller may offer labelled rows too, for a second opinion. Chance prefers the others.
    fresh: Indices = indices[unlabelled[indices]]
    return fresh if len(fresh) >= size else indices
