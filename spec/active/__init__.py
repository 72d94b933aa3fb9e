"""The definitions of the active-learning paper."""

from learnlaws.spec.active.areas import coverage, k_coverage, risk
from learnlaws.spec.active.attack import adversary
from learnlaws.spec.active.expectation import expected_risk
from learnlaws.spec.active.pool import interior_points, intervals, open_points
from learnlaws.spec.active.race import race_probability
from learnlaws.spec.active.sampling import Draw, Query, sample

__all__ = [
    "Draw",
    "Query",
    "adversary",
    "coverage",
    "expected_risk",
    "interior_points",
    "intervals",
    "k_coverage",
    "open_points",
    "race_probability",
    "risk",
    "sample",
]
