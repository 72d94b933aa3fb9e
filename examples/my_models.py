"""Two subjects for the shell: `learnlaws check examples/my_models.py:careless`."""

import numpy as np

from learnlaws import contracts


def nearest_first(X, queries):
    X, queries = np.asarray(X, dtype=float), np.asarray(queries, dtype=float)
    return np.linalg.norm(queries[:, None] - X, axis=2).argsort(axis=1)


def mean_of_three(X, y, queries):
    return np.asarray(y, dtype=float)[nearest_first(X, queries)[:, :3]].mean(axis=1)


def mean_of_four(X, y, queries):
    """The same with a classic slip: one row too many."""
    return np.asarray(y, dtype=float)[nearest_first(X, queries)[:, :4]].mean(axis=1)


careless = mean_of_four, contracts.KNearest(k=3, task="regression")
mended = mean_of_three, contracts.KNearest(k=3, task="regression")
