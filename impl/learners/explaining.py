"""Explanations of the estimators' predictions, computed exactly by the paradigm's own terms."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from learnlaws.impl.arrays import Array, ArraySample
from learnlaws.spec.arguments import InputError
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import Case, Constant, observations_in
from learnlaws.spec.practical.explanation import Explanation
from learnlaws.spec.practical.paradigm import PracticalLearner
from learnlaws.spec.reading import category


def one_row(x: Any) -> Any:
    """One query, as the table of one row that `predict` takes."""
    if hasattr(x, "to_frame"):
        return x.to_frame().T.infer_objects()
    shape = np.shape(np.asarray(x, dtype=object))
    if len(shape) == 1:
        return [list(x)]
    if len(shape) != 2 or shape[0] != 1:
        raise InputError(f"x must be one row of features, not an array of shape {shape}")
    return x


def explain_locally(
    X: Array, y: Array, x: Array, weights: Array, prediction: Any, classes: Array | None = None
) -> Explanation:
    """Explain a vote among `classes`, or else a mean, in which each row of X has a weight at x."""
    rows = np.flatnonzero(weights).tolist()
    sample = ArraySample(X, y.tolist(), weights.tolist())

    def near(sample: Sample) -> Iterable[Case]:
        return observations_in(sample, rows)

    if classes is None:
        return explain_choice(algorithms.smoothing(x.tolist(), near), sample, prediction, [])
    labels = classes.tolist()
    return explain_choice(algorithms.vote(x.tolist(), near, labels), sample, prediction, labels)


def explain_choice(
    learner: PracticalLearner, sample: Sample, prediction: Any, labels: Iterable[Any]
) -> Explanation:
    """Assess the predicted value, and then each other label, as a constant hypothesis."""
    values = dict.fromkeys(category("y", value) for value in [prediction, *labels])
    return Explanation(prediction, tuple(learner.assess(Constant(v), sample) for v in values))
