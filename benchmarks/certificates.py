"""The reference SVM beside scikit-learn's SVC: certified gaps, and the time to fit and certify."""

from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from timing import best_time, machine, print_table

from learnlaws.impl.learners import LinearSVM


def tables():
    X, y = load_breast_cancer(return_X_y=True)
    yield "breast cancer, raw", X, y
    yield "breast cancer, standardised", scale(X), y
    random = np.random.default_rng(0)
    for rows in (2_000, 20_000):
        y = random.integers(2, size=rows)
        yield "two Gaussians", random.normal(size=(rows, 20)) + 0.4 * y[:, None], y


def measure(name, X, y):
    ours, theirs = LinearSVM(C=1), SVC(kernel="linear", C=1)
    repeats = 3 if len(y) < 10_000 else 1
    fit, svc = (best_time(partial(model.fit, X, y), repeats) for model in (ours, theirs))
    # A fit certifies itself, so its time includes this one.
    certifying = best_time(ours.certify, repeats)
    return (
        name,
        f"{len(y):,} × {X.shape[1]}",
        f"{float(ours.certify().relative_gap):.0e}",
        f"{float(ours.certify(theirs).relative_shortfall):.1e}",
        f"{fit:.2f}",
        f"{certifying:.2f}",
        f"{svc:.2f}",
        f"{fit / svc:.2g}",
    )


if __name__ == "__main__":
    print(f"C = 1, on {machine()}\n")
    gaps = ["Our gap, at most", "`SVC`'s gap, at least"]
    times = ["Fit and certify (s)", "Certify alone (s)", "`SVC` fit (s)", "Ours / `SVC`"]
    print_table(["Table", "Size", *gaps, *times], (measure(*table) for table in tables()))
