"""Algorithm 1 with the adversary, on pools far too large to build."""

from learnlaws.impl.simulator.run import Run, simulate
from learnlaws.impl.simulator.study import Study, simulate_many

__all__ = ["Run", "Study", "simulate", "simulate_many"]
