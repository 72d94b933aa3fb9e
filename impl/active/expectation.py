"""The expected risk on a fixed pool, with all the states of one step handled at once."""

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl.active.areas import area_predicted_one
from learnlaws.impl.active.attack import adversarys_choice
from learnlaws.impl.active.pool import Labels
from learnlaws.impl.points import Floats, as_points
from learnlaws.impl.schedules import probabilities
from learnlaws.spec.active.expectation import check_size
from learnlaws.spec.active.inputs import read_neighbours
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.arguments import integer, probability
from learnlaws.spec.schedules import Probabilities, ScheduleLike

MOST_ENTRIES = 7_000_000
"""As the spec's limit. A pool of 12 fits for every n."""


def next_law(
    pool: Floats, states: Labels, mass: Floats, eta: float, chance: float, k: int
) -> tuple[Labels, Floats]:
    """The states one step later and their probabilities, from the same for this step."""
    rows, ranks = np.nonzero(states == UNLABELLED)
    chosen = ranks == adversarys_choice(pool, states, k)[rows]
    queried = mass[rows] * (chance * len(states) / len(rows) + (1 - chance) * chosen)
    successors = np.stack([states[rows]] * 2)
    successors[:, np.arange(len(rows)), ranks] = [[0], [1]]
    as_bytes = successors.view(f"V{len(pool)}").ravel()
    distinct, which = np.unique(as_bytes, return_inverse=True)
    weights = np.concatenate([queried * (1 - eta), queried * eta])
    return distinct.view(np.int8).reshape(-1, len(pool)), np.bincount(which, weights).astype(float)


def expected_risk(pool: ArrayLike, n: int, eta: float, p: ScheduleLike, k: int = 1) -> float:
    """The expected risk of k-NN after n steps of Algorithms 1 and 2 on a fixed pool, in floats."""
    points, noise = np.sort(as_points("pool", pool)), float(probability("eta", eta))
    n = integer("n", n, at_least=1, at_most=len(points))
    k = read_neighbours(k, n)
    check_size(len(points), n, MOST_ENTRIES)
    states, mass = np.full((1, len(points)), UNLABELLED, dtype=np.int8), np.ones(1)
    for chance in probabilities(Probabilities(p), n):
        states, mass = next_law(points, states, mass, noise, float(chance), k)
    rows, ranks = np.nonzero(states != UNLABELLED)
    ones = area_predicted_one(points[ranks].reshape(-1, n), states[rows, ranks].reshape(-1, n), k)
    return float(noise + (1 - 2 * noise) * (mass @ ones))
