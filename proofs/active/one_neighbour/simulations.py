"""Simulated runs of the attack, and controls that lack one of the theorems' hypotheses."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.active.measures import measures
from learnlaws.impl.simulator import Run, simulate
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.measures import Measure

HISTOGRAM_CELLS = 4


@dataclass(frozen=True)
class Attack:
    """Algorithms 1 and 2 for 1-NN on m uniform points, or on m even ones around a `hole`."""

    n: int
    m: int
    eta: float
    p: str = "1/i"
    hole: float = 0

    def __str__(self) -> str:
        return f"n = {self.n:,}, m = {self.m:,}, η = {self.eta}, p_i = {self.p}"

    @property
    def risks(self) -> tuple[float, float]:
        """The range of any classifier's risk, with room for rounding."""
        return self.eta - 1e-9, 1 - self.eta + 1e-9

    def run(self, seed: int) -> Run:
        if not self.hole:
            return simulate(self.n, self.m, eta=self.eta, p=self.p, seed=seed)
        pool = np.linspace(0, 1 - self.hole, self.m)
        pool[self.m // 2 :] += self.hole
        return simulate(self.n, pool=np.minimum(pool, 1), eta=self.eta, p=self.p, seed=seed)

    def of(self, measure: Measure) -> Sampler:
        return lambda _, runs: _measures(self, runs)[:, measure]

    def histogram_risk(self, _: np.random.Generator, runs: int) -> list[float]:
        return list(map(_histogram_risk, _runs(self, runs)))

    def late_return(self, _: np.random.Generator, runs: int) -> list[bool]:
        """Whether no point is open after some step in the second half of each run."""
        return [not run.open_counts[self.n // 2 :].all() for run in _runs(self, runs)]


@cache
def _runs(attack: Attack, runs: int) -> list[Run]:
    """Tests may share their runs, since the audit adds up their chances of a false alarm."""
    return list(map(attack.run, range(runs)))


@cache
def _measures(attack: Attack, runs: int) -> NDArray[np.float64]:
    each = _runs(attack, runs)
    rows = [measures(run.ranks, run.points, run.labels, attack.m, attack.eta) for run in each]
    return np.clip(rows, 0, 1)  # a sum of areas may round to just over 1


def _histogram_risk(run: Run) -> float:
    cells = np.minimum(run.points * HISTOGRAM_CELLS, HISTOGRAM_CELLS - 1).astype(np.int64)
    leads = np.bincount(cells, 2.0 * run.labels - 1, minlength=HISTOGRAM_CELLS)
    return float(np.where(leads > 0, 1 - run.eta, run.eta).mean())


# The proved bounds bite only on long runs. The limits show much sooner, so more runs fit.
LONG, LONG_RUNS = Attack(n=2000, m=10**9, eta=0.4), 40
SHORT, SHORT_RUNS = Attack(n=400, m=10**7, eta=0.2), 120

SMALL_POOL = "a pool of only 2n points", replace(SHORT, n=100, m=200)
STEADY_CHANCE = "a constant p_i = 1/2", replace(SHORT, n=50, p="1/2")
NO_ONES = "η = 0, so that no interval closes", replace(SHORT, n=20, eta=0)
HOLE = "a pool with no point in (0.05, 0.95)", replace(SHORT, n=20, m=100, hole=0.9)


def control(named: tuple[str, Attack], measure: Measure) -> tuple[str, Sampler]:
    name, attack = named
    return name, attack.of(measure)
