"""Algorithm 1 with the adversary, on pools far too large to build."""

from learnlaws.impl.simulator.run import Run as Run
from learnlaws.impl.simulator.run import simulate as simulate
from learnlaws.impl.simulator.study import Study as Study
from learnlaws.impl.simulator.study import simulate_many as simulate_many
