"""What to simulate, read and checked once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl.points import Floats, as_points
from learnlaws.impl.schedules import probabilities
from learnlaws.spec.arguments import InputError, Number, shown
from learnlaws.spec.schedules import Counts, Probabilities, ScheduleLike, read_number, read_size

MOST_QUERIES, LARGEST_POOL, DEFAULT_POOL = 10**7, 10**15, 10**12

Size: TypeAlias = int | float | str


@dataclass(frozen=True, eq=False)
class Setting:
    """n queries on a pool of m points, which are uniform unless `pool` lists them."""

    n: int
    m: int
    pool: Floats | None
    eta: float
    p: Probabilities
    k: int

    @property
    def risk_range(self) -> tuple[float, float]:
        """The Bayes risk, and the risk of always predicting the less likely label."""
        return min(self.eta, 1 - self.eta), max(self.eta, 1 - self.eta)

    @cached_property
    def chances(self) -> Floats:
        return probabilities(self.p, self.n)

    def __getstate__(self) -> dict[str, Any]:
        """A worker recomputes a formula's values faster than it would receive them."""
        dropped = None if self.p.formula is None else "chances"
        return {name: value for name, value in vars(self).items() if name != dropped}


def read_setting(
    n: Size,
    m: Size | None,
    pool: ArrayLike | None,
    eta: Number | str,
    p: ScheduleLike,
    k: ScheduleLike,
) -> Setting:
    queries = read_size("n", n, at_most=MOST_QUERIES)
    if m is not None and pool is not None:
        raise InputError("give m or pool, not both")
    points = None if pool is None else _read_pool(pool)
    if points is None:
        size = read_size("m", DEFAULT_POOL if m is None else m, at_most=LARGEST_POOL)
    else:
        size = len(points)
    if queries > size:
        raise InputError(f"n must be at most the pool's size, {size:,}, not {queries:,}")
    if (neighbours := Counts(k)(queries)) > queries:
        raise InputError(f"k must be at most n = {queries:,}, not {shown(neighbours)}")
    if not 0 <= (noise := read_number("eta", eta)) <= 1:
        raise InputError(
            f"eta must lie in [0, 1], not {eta if isinstance(eta, str) else shown(eta)}"
        )
    setting = Setting(queries, size, points, float(noise), Probabilities(p), neighbours)
    _ = setting.chances  # so that a bad p_i is refused before any run starts
    return setting


def _read_pool(pool: Any) -> Floats:
    points = as_points("pool", list(pool) if isinstance(pool, Iterator) else pool)
    if (falls := np.flatnonzero(points[1:] < points[:-1])).size:
        rank = falls[0] + 1
        raise InputError(
            f"pool must be sorted, but pool[{rank}] = {points[rank]} follows {points[rank - 1]}"
        )
    return points
