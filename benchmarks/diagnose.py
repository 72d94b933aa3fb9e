"""`diagnose`: flipped labels beside cleanlab, false alarms, and time. Name the parts to run.

`flips` needs `pip install cleanlab`.
"""

import sys
import warnings
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import best_time, machine, print_table

from learnlaws import diagnose
from learnlaws.impl.practical import neighbour_feedback
from learnlaws.practice.diagnosis.comparing import IMPROVING, curve, held_out_losses, pairs
from learnlaws.practice.diagnosis.folds import Folds
from learnlaws.practice.diagnosis.learners import Learner

SEEDS = range(5)


def mixed(rows, seed=0):
    """20 columns of numbers and 10 of categories, with gaps in a few."""
    X, y = datasets.make_classification(rows, 30, n_informative=8, flip_y=0, random_state=seed)
    frame = pd.DataFrame(X).add_prefix("x")
    for name in frame.columns[20:]:
        frame[name] = pd.qcut(frame[name], 5, labels=list("abcde"))
    gaps = np.random.default_rng(seed).random(frame.shape) < 0.02 * (np.arange(30) % 6 == 0)
    return frame.mask(gaps), y


def flips():
    from cleanlab.rank import get_label_quality_scores

    names = ("iris", "wine", "breast_cancer", "digits")
    tables = {name: getattr(datasets, f"load_{name}")(return_X_y=True) for name in names}
    peers = [make_pipeline(StandardScaler(), LogisticRegression()), RandomForestClassifier()]
    peers[1].set_params(random_state=0)

    def precisions(X, y, seed):
        rng, classes = np.random.default_rng(seed), y.max() + 1
        is_flipped = rng.permutation(len(y)) < round(len(y) / 10)
        noisy = np.where(is_flipped, (y + rng.integers(1, classes, len(y))) % classes, y)
        numbers = pd.get_dummies(pd.DataFrame(X)).astype(float).fillna(0).to_numpy()
        scores = [diagnose(X, noisy, seed=seed).suspicion]
        for peer in peers:
            shares = cross_val_predict(peer, numbers, noisy, method="predict_proba")
            scores.append(-get_label_quality_scores(noisy, shares))
        return [average_precision_score(is_flipped, score) for score in scores]

    def row(name, table):
        means = np.mean([precisions(*table, seed) for seed in SEEDS], axis=0)
        return name, *(f"{mean:.3f}" for mean in means)

    header = ("Table", "`suspicion`", "cleanlab, logistic", "cleanlab, forest")
    print_table(header, (row(*each) for each in (tables | {"mixed": mixed(1000)}).items()))


@patch("learnlaws.practice.diagnosis.comparing.SHARES", [1 / 2])  # no verdict reads the others
def alarms(tables=400, rows=150):
    """Each learner sees two columns of its own, and the columns are alike: none is the better."""
    kinds = {"1-NN": KNeighborsClassifier(1), "logistic": LogisticRegression()}

    def raised(model, signal, seed):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(rows, 6))
        y = (signal * X.sum(axis=1) + rng.normal(size=rows) > 0).astype(int)
        copies = np.r_[np.arange(rows), rng.choice(rows, rows // 5)]
        X, y = X[copies], y[copies]
        folds = Folds(pd.DataFrame(X), y, rng)
        learners = [Learner(str(at), model, X[:, at::3], y, True, 0) for at in range(3)]
        losses = {
            each.name: held_out_losses(each, [each.fit(train) for train, _ in folds], folds)
            for each in learners
        }
        found = [any(pair.differs for pair in pairs(losses, folds))]
        if not signal:
            best = min(learners, key=lambda each: losses[each.name].mean())
            found.append(curve(best, losses[best.name], folds, 0.5).verdict == IMPROVING)
            test = neighbour_feedback(X, y, task="classification", permutations=199, seed=seed)
            found.append(test.p_value <= 0.05)
        else:
            found.append(curve(learners[0], losses["0"], folds, 0.5).gain)
        return found

    def row(name, signal):
        differs, *others = zip(
            *(raised(kinds[name], signal, at) for at in range(tables)), strict=True
        )
        if signal:  # "levelled off" errs most often if the true gain is just the one that counts
            truth = np.mean([gain.mean for gain in others[0]])
            others = [None, None, [gain.high < truth for gain in others[0]]]
        cells = ["" if each is None else f"{np.mean(each):.1%}" for each in (differs, *others)]
        return name, "signal" if signal else "noise", *cells, *[""] * (4 - len(cells))

    header = ("Learners", "Labels", "One is better (5%)", "Still improving (2.5%)", "Smooth (5%)")
    header += ("Levelled off (2.5%)",)
    print_table(header, (row(name, signal) for name in kinds for signal in (0, 1)))


def time():
    def row(task, has_classes):
        times = []
        for rows in (2000, 20_000):
            X, y = mixed(rows)
            y = y if has_classes else y + np.sin(X["x1"]) + X["x2"]
            times.append(best_time(lambda X=X, y=y: diagnose(X, y), repeats=1))
        return task, f"{times[0]:.1f} s", f"{times[1] / times[0]:.1f} times that"

    print(machine())
    tasks = (row("classification", True), row("regression", False))
    print_table(("Task", "2,000 rows", "20,000 rows"), tasks)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for part in sys.argv[1:] or ("flips", "alarms", "time"):
        globals()[part]()
