"""A scikit-activeml loop that gets stuck, and the one line that makes it safe.

The labels are coin flips in the middle of the line. Uncertainty sampling spends its budget there,
and on most seeds it never finds the cluster of 1s on the left.
"""

import numpy as np
from skactiveml.classifier import ParzenWindowClassifier
from skactiveml.pool import UncertaintySampling

from learnlaws import augment


def chance_of_one(X):
    x = X[:, 0]
    return np.select([x < 0.1, x < 0.2, x < 0.4, x < 0.6], [0, 1, 0, 0.5], 1)


def error_after_learning(strategy, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((600, 1))
    truth = rng.random(len(X)) < chance_of_one(X)
    y = np.full(len(X), np.nan)
    start = [truth.argmin(), truth.argmax()]  # one row of each class
    y[start] = truth[start]
    clf = ParzenWindowClassifier(metric_dict={"gamma": 200}, classes=[0, 1], random_state=seed)

    for _ in range(200):
        picked = strategy.query(X, y, clf=clf)
        y[picked] = truth[picked]

    test = np.linspace(0, 1, 1000).reshape(-1, 1)
    return np.mean(np.abs(clf.fit(X, y).predict(test) - chance_of_one(test)))


if __name__ == "__main__":
    print("The least error possible is 0.10.")

    strategy = UncertaintySampling(random_state=0)
    print(f"alone: {error_after_learning(strategy):.2f}")

    strategy = augment(UncertaintySampling(random_state=0))  # the one line that changes
    print(f"augmented: {error_after_learning(strategy):.2f}")
    print(f"random picks: {len(strategy.random_steps)} of {len(strategy.picks)}")
