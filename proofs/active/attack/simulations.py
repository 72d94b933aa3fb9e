"""Simulated runs of the attack on k-NN, and controls that lack one of the results' hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from learnlaws.impl.simulator import Run, simulate
from learnlaws.proofs.kernel import MonteCarlo
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler


@dataclass(frozen=True)
class Attack:
    """Algorithms 1 and 2 against k-NN, on m uniform points."""

    n: int
    k: int
    eta: float
    p: str = "1/i"
    m: int = 10**7

    def __str__(self) -> str:
        return f"n = {self.n:,}, m = {self.m:.0e}, k = {self.k}, η = {self.eta}, p_i = {self.p}"

    def run(self, rng: np.random.Generator) -> Run:
        seed = int(rng.integers(2**32))
        return simulate(self.n, self.m, eta=self.eta, p=self.p, k=self.k, seed=seed)

    def of(self, measure: Callable[[Run], float]) -> Sampler:
        return lambda rng, runs: [measure(self.run(rng)) for _ in range(runs)]


def area_of_ones(run: Run) -> float:
    return min(1, max(0, (run.risk - run.eta) / (1 - 2 * run.eta)))


def returns_late(run: Run) -> float:
    return float(run.open_counts[len(run.ranks) // 2 :].min() == 0)


def exceeds_six_late(run: Run) -> float:
    return float(run.open_counts[len(run.ranks) // 2 :].max() > 6)


SHORT = Attack(n=400, k=3, eta=0.4)
STEADY = replace(SHORT, n=60, p="1/2")

KEEPS_RETURNING = MonteCarlo(
    f"the chance of a return to 0 in the second half of a run at {SHORT}",
    SHORT.of(returns_late),
    runs=40,
    at_least=0.9,
    control=("a constant p_i = 1/2", STEADY.of(returns_late)),
)

STAYS_BELOW_SEVEN = MonteCarlo(
    f"the chance of over 6 open points in the second half of a run at {SHORT}",
    SHORT.of(exceeds_six_late),
    runs=40,
    at_most=0.05,
    control=("a constant p_i = 1/2", STEADY.of(exceeds_six_late)),
)

NEARLY_ALL_ONES = MonteCarlo(
    f"the area that predicts 1 at {SHORT}",
    SHORT.of(area_of_ones),
    runs=50,
    at_least=0.9,
    control=("passive sampling", replace(SHORT, n=60, p="1").of(area_of_ones)),
)

# The bound bites only on long runs. These are about the cheapest on which a test could fail.
BOUNDED = Attack(n=1500, k=1, eta=0.45, p="1/(i+3)^2", m=10**8)


def bound_on_the_risk(least: float) -> MonteCarlo:
    barren = replace(BOUNDED, n=20, eta=0)
    return MonteCarlo(
        f"the area that predicts 1 at {BOUNDED}",
        BOUNDED.of(area_of_ones),
        runs=44,
        at_least=(least - BOUNDED.eta) / (1 - 2 * BOUNDED.eta),
        control=("η = 0, so that no interval closes", barren.of(area_of_ones)),
    )
