"""The active-learning paper's definitions in plain numpy, each held to its spec."""

from learnlaws.impl.active.areas import coverage, k_coverage, risk
from learnlaws.impl.active.expectation import expected_risk
from learnlaws.impl.active.pool import interior_points, intervals, open_points
from learnlaws.impl.active.sampling import Sampler

__all__ = [
    "Sampler",
    "coverage",
    "expected_risk",
    "interior_points",
    "intervals",
    "k_coverage",
    "open_points",
    "risk",
]
