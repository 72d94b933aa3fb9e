"""Conditions 1 and 2 of the active-learning paper, for its weight functions or your own."""

from learnlaws.spec.active.conditions.closed_forms import (
    expected_histogram_guarantee,
    expected_nearest_guarantee,
)
from learnlaws.spec.active.conditions.closed_forms import nearest_guarantee as nearest_guarantee
from learnlaws.spec.active.conditions.closed_forms import pairwise_guarantee as pairwise_guarantee
from learnlaws.spec.active.conditions.locality import Interference, interference
from learnlaws.spec.active.conditions.placements import Placement, expected_guarantee, guarantee
from learnlaws.spec.active.conditions.trends import Trend, locality_trends
from learnlaws.spec.active.conditions.weights import (
    from_pairwise,
    histogram,
    kernel,
    nearest,
    nullifying,
)

__all__ = [
    "Interference",
    "Placement",
    "Trend",
    "expected_guarantee",
    "expected_histogram_guarantee",
    "expected_nearest_guarantee",
    "from_pairwise",
    "guarantee",
    "histogram",
    "interference",
    "kernel",
    "locality_trends",
    "nearest",
    "nullifying",
]
