"""The measures of section 5.2, from the labelled points alone, so that the pool may be huge."""

import numpy as np

from learnlaws.impl.active.areas import window_areas
from learnlaws.impl.active.pool import Labels, Ranks
from learnlaws.impl.points import Floats
from learnlaws.spec.active.measures import Measure


def measures(ranks: Ranks, points: Floats, labels: Labels, m: int, eta: float) -> Floats:
    """Each `Measure`, by its number, once these points of a pool of m have got these labels."""
    order = np.argsort(ranks)
    ranks, points, labels = ranks[order], points[order], labels[order]
    areas, zeros = window_areas(points, 1), ranks[labels == 0]
    beside_zeros = np.setdiff1d(np.union1d(zeros - 1, zeros + 1), ranks)
    opened = beside_zeros[(beside_zeros >= 0) & (beside_zeros < m)]
    values = {
        Measure.RISK: areas @ np.where(labels == 1, 1 - eta, eta),
        Measure.INTERIOR_COVERAGE: areas @ (np.isin(ranks - 1, ranks) & np.isin(ranks + 1, ranks)),
        Measure.OVER_FOUR_OPEN: len(opened) > 4,
        Measure.LARGEST_GAP: np.diff(points).max(initial=0),
        Measure.BORDER_COVERAGE: areas @ (np.isin(ranks - 1, opened) | np.isin(ranks + 1, opened)),
    }
    return np.array([values[measure] for measure in Measure], np.float64)
