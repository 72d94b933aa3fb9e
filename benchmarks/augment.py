"""What `augment` adds to a query of scikit-activeml's uncertainty sampling on 2,000 points.

The step is one whose coin leaves it to the base strategy, so no saving on random steps hides the
cost. Calls alternate, and the figure is the median ratio of neighbouring calls.
"""

import time
from functools import partial
from itertools import count
from statistics import median

import numpy as np
from skactiveml.classifier import ParzenWindowClassifier
from skactiveml.pool import UncertaintySampling
from timing import machine, print_table

from learnlaws import augment

POINTS, LABELLED = 2000, 200


def row(name, clf, X, y, batch_size, calls):
    plain = UncertaintySampling(random_state=0)
    arguments = {"clf": clf, "fit_clf": False, "batch_size": batch_size}
    for seed in count():
        safe = augment(plain, seed=seed)
        safe.query(X, y, **arguments)
        if not safe.random_steps:
            break
    times = {plain: [], safe: []}
    for call in range(calls):
        for strategy in (plain, safe)[:: 1 if call % 2 else -1]:
            start = time.process_time()
            strategy.query(X, y, **arguments)
            times[strategy].append(time.process_time() - start)
    ratio = median(np.divide(times[safe], times[plain]))
    return name, batch_size, f"{median(times[plain]) * 1e3:.1f} ms", f"{ratio - 1:+.1%}"


def main():
    rng = np.random.default_rng(0)
    X, y = rng.random((POINTS, 2)), np.full(POINTS, np.nan)
    y[:LABELLED] = X[:LABELLED, 0] > 0.5
    parzen = partial(ParzenWindowClassifier, metric_dict={"gamma": 200}, classes=[0, 1])
    fits = [
        ("the whole pool", parzen().fit(X, y), 200),
        (f"the {LABELLED} labelled rows", parzen().fit(X[:LABELLED], y[:LABELLED]), 1500),
    ]
    print(machine(), end="\n\n")
    print_table(
        ("Classifier fitted on", "Batch", "Query alone", "Added by `augment`"),
        (row(name, clf, X, y, size, calls) for name, clf, calls in fits for size in (1, 10)),
    )


if __name__ == "__main__":
    main()
