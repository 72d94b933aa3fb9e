"""`stress`: real samplers on the hidden cluster, false alarms, and time. Name the parts to run.

`samplers` draws its first pair in docs/stuck.png.
"""

import sys
import time
from dataclasses import replace
from math import isqrt
from pathlib import Path

import numpy as np
from modAL.uncertainty import uncertainty_sampling
from skactiveml.classifier import ParzenWindowClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from timing import machine, print_table

from learnlaws import stress
from learnlaws.practice.stressing.verdicts import LOOKS, compare


def root_n_neighbours(labels):
    return KNeighborsClassifier(isqrt(labels), weights="distance")


ADVERSE = ("behind", "stuck")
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


def samplers():
    def row(name, strategy, estimator, problem):
        report = stress(strategy, estimator, problems=problem)
        if name == CASES[0][0]:
            report.plot(Path(__file__).parents[1] / "docs/stuck.png")
        cells = (
            f"{arm.curve[-1].mean:.3f}" + f", **{arm.verdict}**" * (arm.verdict in ADVERSE)
            for arm in report[problem].arms.values()
        )
        return name, problem, *cells, len(report.seeds)

    header = ("Pair", "Problem", "Alone", "Augmented", "Random", "Runs")
    print_table(header, (row(*case) for case in CASES))


def at_random(X, y, rng, batch_size=1):
    return rng.choice(np.flatnonzero(np.isnan(y)), batch_size, replace=False)


def leftmost(X, y, batch_size=1):
    return np.argsort(np.where(np.isnan(y), X[:, 0], np.inf))[:batch_size]


def alarms(bank=200, experiments=2000):
    """Experiments are drawn from a bank of real runs, which is moved to have a known truth.

    A verdict counts if any look gives it, so the rates are upper bounds.
    """

    def runs_of(strategy, estimator, problem):
        setup = {"problems": problem, "budget": 64, "batch_size": 31, "runs": bank}
        found = stress(strategy, estimator, **setup)[problem]
        halfway_and_end = [[run.excess[3::4] for run in found[arm].runs] for arm in found]
        return found["alone"].runs[0], *np.array(halfway_and_end)[::2]

    def rate(template, alone, random, verdicts):
        def says(picks):
            arms = [
                [
                    replace(template, seed=at, excess=tuple(arm[pick]))
                    for at, pick in enumerate(picks)
                ]
                for arm in (alone, random)
            ]
            looks = (compare(arms[0][:n], arms[1], 0, 0.01, n, level) for n, level in LOOKS.items())
            return any(look.verdict in verdicts for look in looks)

        draws = np.random.default_rng(0).integers(bank, size=(experiments, max(LOOKS)))
        return f"{np.mean(list(map(says, draws))):.1%}"

    def column(estimator, problem):
        template, alone, random = runs_of(at_random, estimator, problem)
        for lead in (0, 0.01):
            yield rate(template, alone + lead + (random - alone)[:, 1].mean(), random, ADVERSE)
        template, alone, random = runs_of(leftmost, estimator, problem)
        for fall in (0.15, 0.1001, 0):
            slow = alone * [np.median(alone[:, 1] / alone[:, 0]) / (1 - fall), 1]
            yield rate(template, slow, random, ["stuck"])

    truths = [
        "As good as random: behind or stuck",
        "Worse by exactly the margin: behind or stuck (at most 1%)",
        "Far worse, and the median run falls by 15%: stuck",
        "Far worse, and it falls by just 10%: stuck (at most 5%)",
        "Far worse, and it is level: stuck, rightly",
    ]
    columns = (
        column(KNeighborsClassifier(1), "hidden-cluster"),
        column(GaussianNB(), "smooth-noise"),
    )
    header = ("Truth: verdict", "1-NN, hidden-cluster", "Naive Bayes, smooth-noise")
    print_table(header, zip(truths, *columns, strict=True))


def digits():
    start = time.process_time()
    report = stress("uncertainty", RandomForestClassifier(), *load_digits(return_X_y=True))
    seconds = time.process_time() - start
    print(f"{machine()}: {report.verdict}, after {len(report.seeds)} seeds and {seconds:.0f} CPU-s")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("samplers", "alarms", "digits"):
        globals()[part]()
