"""What is put to a strategy and what comes back, in terms that no interface has a say in."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.points import Floats
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.arguments import shown

Indices: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True)
class Question:
    """A request for a batch. Labels are class numbers from 0, or `UNLABELLED`.

    With no `candidates` every unlabelled row is one. `as_rows` hands them over as points.
    """

    X: Floats
    labels: Indices
    batch_size: int = 1
    candidates: Indices | None = None
    as_rows: bool = False
    seed: int = 0

    @property
    def labelled(self) -> Indices:
        return np.flatnonzero(self.labels != UNLABELLED)

    @property
    def offered(self) -> Indices:
        """The rows of X that may be chosen."""
        if self.candidates is None:
            return np.flatnonzero(self.labels == UNLABELLED)
        return self.candidates


@dataclass(frozen=True)
class Answer:
    """The indices as the strategy gave them. Index j stands for row `rows[j]` of X."""

    indices: list[int]
    rows: Indices
    utilities: Any = None

    @property
    def strays(self) -> list[int]:
        """The indices that stand for no row."""
        return [index for index in self.indices if not 0 <= index < len(self.rows)]

    @property
    def picks(self) -> list[int]:
        """The rows of X that were chosen."""
        return [int(self.rows[index]) for index in self.indices if 0 <= index < len(self.rows)]


class NotIndices(TypeError):
    """A strategy returned something other than a batch of indices."""


def split_reply(reply: Any) -> tuple[Any, Any]:
    """The indices in a strategy's return value, and the utilities or scores if it has any."""
    if isinstance(reply, tuple) and len(reply) == 2 and np.ndim(reply[0]) + np.ndim(reply[1]) > 0:
        return reply
    return reply, None


def as_indices(batch: Any) -> list[int]:
    try:
        array = np.asarray(batch)
    except ValueError:
        array = np.asarray(None)
    is_flat = array.ndim < 2 or array.shape[1:] == (1,)  # a column indexes y just as well
    if not is_flat or (array.size and array.dtype.kind not in "iu"):
        raise NotIndices(f"{shown(batch)} is no batch of indices")
    indices: list[int] = array.ravel().tolist()
    return indices
