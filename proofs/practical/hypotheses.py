"""The standing hypotheses that the paper's claims share."""

from collections.abc import Sequence
from typing import Any

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, Vector, all_of, for_all, for_all_reals, length
from learnlaws.spec.practical.algorithms import is_bit
from learnlaws.spec.practical.linear import Linear, is_sign, svm_star_objective


def is_training_set(sample: Sample) -> Value:
    """It has a row, and feedback for each."""
    return all_of(sample.size >= 1, length(sample.feedback) == sample.size)


def has_signs(sample: Sample) -> Value:
    return all_of(is_training_set(sample), for_all(0, sample.size, lambda i: is_sign(sample.y(i))))


def has_bits(sample: Sample) -> Value:
    return all_of(is_training_set(sample), for_all(0, sample.size, lambda i: is_bit(sample.y(i))))


def fit_together(sample: Sample, *functions: Linear) -> Value:
    """Each function has a slope for each feature."""
    return all_of(*(length(f.slope) == sample.dimension for f in functions))


def is_svm_setting(sample: Sample, *functions: Linear) -> Value:
    return all_of(has_signs(sample), fit_together(sample, *functions))


def is_query(sample: Sample, x: Vector) -> Value:
    return length(x) == sample.dimension


def for_all_linear(dimension: int, body: Function, slope: Sequence[Value] = ()) -> Value:
    """Whether `body` holds of every linear function in a fixed dimension."""
    if len(slope) == dimension:
        return for_all_reals(lambda a: body(Linear(slope, a)))
    return for_all_reals(lambda b: for_all_linear(dimension, body, (*slope, b)))


def solves_svm(f: Linear, sample: Sample, w: Value) -> Value:
    least = svm_star_objective(f, sample, w)
    return for_all_linear(sample.dimension, lambda g: least <= svm_star_objective(g, sample, w))


TWO_POINTS: dict[str, Any] = {"X": ((-1,), (1,)), "y": (-1, 1)}
"""A training set on which most claims' hypotheses can be seen to hold."""
