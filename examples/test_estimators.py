"""Three kinds of subject under one decorator. Run it with `pytest examples/test_estimators.py`."""

import shutil
from pathlib import Path

import numpy as np
from sklearn.naive_bayes import CategoricalNB

from learnlaws import contracts, parametrize_with_laws
from learnlaws.oracle import Program


def mean_of_three(X, y, queries):
    X, y, queries = (np.asarray(values, dtype=float) for values in (X, y, queries))
    distances = np.linalg.norm(queries[:, None] - X, axis=2)
    return y[distances.argsort(axis=1)[:, :3]].mean(axis=1)


SUBJECTS = [
    CategoricalNB(alpha=0.5),  # a known class: its contract is read from its parameters
    (mean_of_three, contracts.KNearest(k=3, task="regression")),
]
if shutil.which("node"):
    in_javascript = Program(["node", Path(__file__).with_name("knn.js"), "3"])
    SUBJECTS.append((in_javascript, contracts.KNearest(k=3)))


@parametrize_with_laws(SUBJECTS, effort=0.25)
def test_laws(law):
    law()
