"""Simulated runs of the attack, and the quantities that tests read from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.active.measures import measures
from learnlaws.impl.simulator import Run, simulate
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.measures import Measure


@dataclass(frozen=True)
class Attack:
    """Algorithms 1 and 2 against k-NN, on m uniform points or on m even ones around a `hole`."""

    n: int
    eta: float
    m: int = 10**7
    k: int = 1
    p: str = "1/i"
    hole: float = 0

    def __str__(self) -> str:
        return f"n = {self.n:,}, m = {self.m:,}, k = {self.k}, η = {self.eta}, p_i = {self.p}"

    @property
    def risks(self) -> tuple[float, float]:
        """The range of any classifier's risk, with room for rounding."""
        return self.eta - 1e-9, 1 - self.eta + 1e-9

    def run(self, seed: int) -> Run:
        if not self.hole:
            return simulate(self.n, self.m, eta=self.eta, p=self.p, k=self.k, seed=seed)
        pool = np.linspace(0, 1 - self.hole, self.m)
        pool[self.m // 2 :] = np.minimum(pool[self.m // 2 :] + self.hole, 1)
        return simulate(self.n, pool=pool, eta=self.eta, p=self.p, k=self.k, seed=seed)

    def of(self, quantity: Callable[[Run], float]) -> Sampler:
        return lambda _, runs: list(map(quantity, _runs(self, runs)))

    def measured(self, measure: Measure) -> Sampler:
        return lambda _, runs: _measures(self, runs)[:, measure]


@cache
def _runs(attack: Attack, runs: int) -> list[Run]:
    """Tests may share their runs, since the audit adds up their chances of a false alarm."""
    return list(map(attack.run, range(runs)))


@cache
def _measures(attack: Attack, runs: int) -> NDArray[np.float64]:
    each = _runs(attack, runs)
    rows = [measures(run.ranks, run.points, run.labels, attack.m, attack.eta) for run in each]
    return np.clip(rows, 0, 1)  # a sum of areas may round to just over 1


def area_of_ones(run: Run) -> float:
    return min(1, max(0, (run.risk - run.eta) / (1 - 2 * run.eta)))


def returns_late(run: Run) -> float:
    return float(run.open_counts[len(run.ranks) // 2 :].min() == 0)
