"""Whether a subject with no contract is a classifier or a regressor."""

import warnings
from dataclasses import replace

from learnlaws.oracle.engine.law import Crash, Hang
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.domain import Domain, domains
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.oracle.subjects.runs import Steps, perform
from learnlaws.spec.arguments import InputError
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.support.seeds import global_seed

UNSUPERVISED = ("clusterer", "outlier_detector", "density_estimator")
_POINTS = [[place / 8, place * 5 % 11 / 4] for place in range(20)]
_CONFLICTING = Dataset(_POINTS * 2, [0] * 20 + [1] * 20, _POINTS)
"""Each point has both labels. A classifier must pick one, and a regressor lands between them."""


def task_of(subject: Subject) -> str:
    """By its tags, or else its methods, or else by what it makes of a small dataset."""
    model = subject.original
    kind = tag(model, "estimator_type") or getattr(model, "_estimator_type", None)
    if kind in ("classifier", "regressor"):
        return "classification" if kind == "classifier" else "regression"
    if kind in UNSUPERVISED:
        raise InputError(
            f"subject must be a classifier or a regressor, and {type(model).__name__} is tagged "
            f"{kind!r}"
        )
    if hasattr(model, "predict_proba") or hasattr(model, "decision_function"):
        return "classification"
    try:
        with warnings.catch_warnings(action="ignore"), global_seed(0):
            return "classification" if _picks_labels(subject) else "regression"
    finally:
        subject.close()


def _picks_labels(subject: Subject) -> bool:
    for domain in domains(subject, Domain()):
        widen = [
            [(row * 99)[: domain.features or 2] for row in rows]
            for rows in (_CONFLICTING.X, _POINTS)
        ]
        data = domain.holding(replace(_CONFLICTING, X=widen[0], queries=widen[1]))
        try:
            run = perform(subject, data, ("predictions",), Steps())
        except Hang:
            raise
        except Crash:
            continue
        said = [answer.prediction for answer in run.answers.values()]
        # The nearest row's target is one of the targets too, but a regressor gives it as a float.
        return all(label in data.y for label in said)
    return False
