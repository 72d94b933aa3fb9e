"""The runs on which section 5.2's results are tested, and controls that lack a hypothesis."""

from dataclasses import replace

import numpy as np

from learnlaws.impl.simulator import Run
from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.measures import Measure

HISTOGRAM_CELLS = 4


def histogram_risk(run: Run) -> float:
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
    return name, attack.measured(measure)
