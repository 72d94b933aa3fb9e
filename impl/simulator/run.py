"""One run: the draws, the trace that they lead to, and its exact risk."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.active.areas import area_predicted_one
from learnlaws.impl.points import Floats
from learnlaws.impl.simulator.engine import NOT_RANDOM, trace
from learnlaws.impl.simulator.parameters import Setting, Size, read_setting
from learnlaws.impl.simulator.pool import Pool, new_pool
from learnlaws.spec.active.inputs import listed
from learnlaws.spec.arguments import Number
from learnlaws.spec.schedules import ScheduleLike, read_size
from learnlaws.support.seeds import read_seed


@dataclass(frozen=True, eq=False)
class Run:
    """One simulated run: the exact `risk` of k-NN at its end, and its arrays in query order.

    Step i queried the pool's point `points[i - 1]`, of rank `ranks[i - 1]`, at `random` or not,
    got `labels[i - 1]`, and left `open_counts[i - 1]` points open.
    """

    eta: float
    k: int
    ranks: NDArray[np.int64] = field(repr=False)
    points: Floats = field(repr=False)
    labels: NDArray[np.int8] = field(repr=False)
    random: NDArray[np.bool_] = field(repr=False)
    open_counts: NDArray[np.int64] = field(repr=False)
    _order: NDArray[np.intp] = field(repr=False)
    risk: float = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "risk", self._risk_of(self._order))

    def risk_at(self, step: Size) -> float:
        """The exact risk of k-NN on the first `step` queries."""
        step = read_size("step", step, at_least=self.k, at_most=len(self.ranks))
        if step == len(self.ranks):
            return self.risk
        return self._risk_of(self._order[self._order < step])

    def risks(self, steps: Iterable[Size]) -> Floats:
        """`risk_at` each of the steps."""
        return np.array([self.risk_at(step) for step in listed("steps", steps)], np.float64)

    def _risk_of(self, order: NDArray[np.intp]) -> float:
        area = float(area_predicted_one(self.points[order], self.labels[order], self.k))
        risk = self.eta + (1 - 2 * self.eta) * area
        return sorted((self.eta, risk, 1 - self.eta))[1]  # rounding may have left the range


def simulate(
    n: Size,
    m: Size | None = None,
    *,
    pool: ArrayLike | None = None,
    eta: Number | str = 0.2,
    p: ScheduleLike = "1/i",
    k: ScheduleLike = 1,
    seed: Size = 0,
) -> Run:
    """Run Algorithm 1 with the adversary for n queries, and find the exact risk of k-NN.

    The pool is m uniform points of [0, 1], by default 10^12, or the increasing points `pool`.
    Each label is 1 with probability `eta`, and step i is random with probability p_i. A schedule
    for k is read once, at n. With the same seed, m and k, a longer run continues a shorter one.

    >>> round(simulate(n=10_000, m="1e9", eta=0.2, p="1/i").risk, 2)
    0.8
    """
    return run_once(read_setting(n, m, pool, eta, p, k), read_seed(seed))


def pool_of(setting: Setting, seed: int) -> Pool:
    key = int(_stream(seed, 0).generate_state(1, np.uint64)[0]) >> 1
    if setting.pool is None:
        return new_pool(setting.m, key, remembered=setting.n)
    return new_pool(setting.m, key, setting.pool)


def draws_of(setting: Setting, seed: int) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
    """Each step's pick among the unlabelled points, or `NOT_RANDOM`, and its label."""
    coins = np.random.default_rng(_stream(seed, 1)).random((setting.n, 2))
    earlier_steps = np.flatnonzero(coins[:, 0] < setting.chances)
    picks = np.full(setting.n, NOT_RANDOM, np.int64)
    picks[earlier_steps] = np.random.default_rng(_stream(seed, 2)).integers(
        setting.m - earlier_steps
    )
    return picks, (coins[:, 1] < setting.eta).view(np.int8)


def _stream(seed: int, purpose: int) -> np.random.SeedSequence:
    return np.random.SeedSequence(seed, spawn_key=(purpose,))


def run_once(setting: Setting, seed: int) -> Run:
    picks, labels = draws_of(setting, seed)
    ranks, points, open_counts, order = trace(pool_of(setting, seed), picks, labels, setting.k)
    random = picks != NOT_RANDOM
    return Run(setting.eta, setting.k, ranks, points, labels, random, open_counts, order)
