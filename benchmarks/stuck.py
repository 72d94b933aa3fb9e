"""Two real uncertainty samplers on the hidden cluster: alone, augmented, and random sampling.

Given a path, it also draws the first pair's picture there.
"""

import sys
from math import isqrt

from modAL.uncertainty import uncertainty_sampling
from skactiveml.classifier import ParzenWindowClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.neighbors import KNeighborsClassifier
from timing import print_table

from learnlaws import stress


def root_n_neighbours(labels):
    return KNeighborsClassifier(isqrt(labels), weights="distance")


CASES = [
    (
        "scikit-activeml uncertainty, Parzen (γ = 200)",
        UncertaintySampling(),
        ParzenWindowClassifier(metric_dict={"gamma": 200}),
        "hidden-cluster",
    ),
    (
        "modAL uncertainty, weighted √n-NN",
        uncertainty_sampling,
        root_n_neighbours,
        "hidden-cluster",
    ),
    ("the adversary, 1-NN", "adversary", KNeighborsClassifier(1), "constant-noise"),
    ("random sampling, 1-NN", "random", KNeighborsClassifier(1), "hidden-cluster"),
]


def row(name, strategy, estimator, problem):
    report = stress(strategy, estimator, problems=problem, jobs=-1)
    if sys.argv[1:] and name == CASES[0][0]:
        report.plot(sys.argv[1])
    cells = (
        f"{arm.curve[-1].mean:.3f}" + (", **stuck**" if arm.verdict == "stuck" else "")
        for arm in report[problem].arms.values()
    )
    return name, problem, *cells


if __name__ == "__main__":
    print_table(("Pair", "Problem", "Alone", "Augmented", "Random"), (row(*case) for case in CASES))
