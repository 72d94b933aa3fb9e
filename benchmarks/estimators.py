"""Fit and predict of the weighted averaging estimators, beside scikit-learn's equivalents."""

import math
import warnings

import numpy as np
from sklearn import neighbors
from sklearn.base import is_classifier
from threadpoolctl import threadpool_limits
from timing import best_time, machine, print_table

from learnlaws.impl import learners

QUERIES = 2_000


def pairs(n):
    """(name, dimensions, grid, ours, theirs). Windows hold about 50 rows, and Gaussians 500."""
    h = math.sqrt(50 / (math.pi * n))
    ours, theirs = learners.KNearestClassifier, neighbors.KNeighborsClassifier
    for d in (2, 8, 32):
        yield "5-NN classifier", d, None, ours(5), theirs(5)
    yield "5-NN classifier, manhattan", 32, None, ours(5, metric="manhattan"), theirs(5, p=1)
    yield "5-NN classifier, tied rows", 2, 30, ours(5), theirs(5)
    yield "√n-NN classifier", 2, None, ours("sqrt(n)"), theirs(math.isqrt(n))
    yield (
        "5-NN regressor, 1/d",
        2,
        None,
        learners.KNearestRegressor(5, weights="distance"),
        neighbors.KNeighborsRegressor(5, weights="distance"),
    )
    for d, radius in ((2, h), (32, 1.75 * n**-0.01)):
        yield (
            "box classifier",
            d,
            None,
            learners.KernelClassifier(radius, kernel="box"),
            neighbors.RadiusNeighborsClassifier(radius, outlier_label=0),
        )
    yield (
        "Epanechnikov regressor",
        2,
        None,
        learners.KernelRegressor(h, kernel="epanechnikov"),
        neighbors.RadiusNeighborsRegressor(h, weights=each(lambda d: 1 - (d / h) ** 2)),
    )
    narrow = h / 3
    yield (
        "Gaussian regressor",
        2,
        None,
        learners.KernelRegressor(narrow),
        neighbors.RadiusNeighborsRegressor(
            10 * narrow, weights=each(lambda d: np.exp(-((d / narrow) ** 2) / 2))
        ),
    )
    yield "histogram classifier", 2, None, learners.HistogramClassifier(2 * h), None
    yield "histogram regressor", 2, None, learners.HistogramRegressor(2 * h), None
    yield "nullifying histogram", 2, None, learners.NullifyingHistogramClassifier(2 * h), None


def each(profile):
    return np.frompyfunc(profile, 1, 1)


def times(model, X, queries):
    y = (X[:, 0] > 0.5).astype(int) if is_classifier(model) else X[:, 0]
    # Each prediction follows a fresh fit, so that it pays for whatever that fit put off.
    steps = (lambda: model.fit(X, y), lambda: model.predict(queries))
    return np.min([[best_time(step, repeats=1) for step in steps] for _ in range(3)], axis=0)


def rows():
    for n in (10**4, 10**5):
        for name, d, grid, ours, theirs in pairs(n):
            points = np.random.default_rng(0).random((n + QUERIES, d))
            X, queries = np.split(points if grid is None else np.floor(points * grid) / grid, [n])
            mine = times(ours, X, queries)
            ratios = ["", "", ""]
            if theirs is not None:
                peer = times(theirs, X, queries)
                both = zip((*mine, sum(mine)), (*peer, sum(peer)), strict=True)
                ratios = [f"{a / b:.2f}" for a, b in both]
            yield name, f"{n:,}", d, *(f"{1000 * t:.1f}" for t in mine), *ratios


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"{machine()}, one thread, {QUERIES:,} queries. Ratios are ours to scikit-learn's.\n")
    header = ["Estimator", "Rows", "d", "Fit, ms", "Predict, ms", "Fit", "Predict", "Both"]
    with threadpool_limits(1):
        print_table(header, rows())
