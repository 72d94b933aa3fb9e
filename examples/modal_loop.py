"""A modAL loop that gets stuck, and the one line that makes it safe.

The labels are coin flips in the middle of the line, and there is a cluster of 1s on the left that
uncertainty sampling has no reason to visit. The loop builds a new learner at each step, since
modAL 0.4's `teach` does not run on current scikit-learn, and since k grows with the labels.
"""

from math import isqrt

import numpy as np
from modAL.models import ActiveLearner
from modAL.uncertainty import uncertainty_sampling
from sklearn.neighbors import KNeighborsClassifier

from learnlaws import augment


def true_chances(points):
    return np.array([0, 1, 0, 0.5, 1])[np.digitize(points[:, 0], [0.1, 0.2, 0.4, 0.6])]


def final_error(query_strategy, seed):
    rng = np.random.default_rng(seed)
    points = rng.random((2000, 1))
    labels = rng.binomial(1, true_chances(points))
    known = [labels.argmin(), labels.argmax()]  # one row of each class
    pool = np.setdiff1d(range(len(points)), known)

    while len(known) < 200:
        neighbours = KNeighborsClassifier(isqrt(len(known)), weights="distance")
        learner = ActiveLearner(neighbours, query_strategy, points[known], labels[known])
        picked, _ = learner.query(points[pool])
        known += pool[picked].tolist()
        pool = np.delete(pool, picked)

    grid = np.linspace(0, 1, 1000)[:, None]
    return np.abs(learner.predict(grid) - true_chances(grid)).mean()


if __name__ == "__main__":
    print("The least error possible is 0.10.")
    for seed in range(5):
        query_strategy = uncertainty_sampling
        alone = final_error(query_strategy, seed)

        query_strategy = augment(uncertainty_sampling, seed=seed)  # the one line that changes
        print(f"seed {seed}: {alone:.2f} alone, {final_error(query_strategy, seed):.2f} augmented")
