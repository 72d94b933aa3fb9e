"""The reference implementations, as scikit-learn estimators."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.impl.learners.histogram import (
        HistogramClassifier,
        HistogramRegressor,
        NullifyingHistogramClassifier,
    )
    from learnlaws.impl.learners.kernel import KernelClassifier, KernelRegressor
    from learnlaws.impl.learners.linear import LinearERM, LinearSVM, LinearSVR
    from learnlaws.impl.learners.naive_bayes import NaiveBayes, PracticalBayes
    from learnlaws.impl.learners.neighbours import KNearestClassifier, KNearestRegressor
    from learnlaws.impl.learners.tree import TreeClassifier, TreeRegressor

__all__ = [
    "HistogramClassifier",
    "HistogramRegressor",
    "KNearestClassifier",
    "KNearestRegressor",
    "KernelClassifier",
    "KernelRegressor",
    "LinearERM",
    "LinearSVM",
    "LinearSVR",
    "NaiveBayes",
    "NullifyingHistogramClassifier",
    "PracticalBayes",
    "TreeClassifier",
    "TreeRegressor",
]

__getattr__ = exports(
    __name__,
    {
        "KNearestClassifier": "learnlaws.impl.learners.neighbours",
        "KNearestRegressor": "learnlaws.impl.learners.neighbours",
        "HistogramClassifier": "learnlaws.impl.learners.histogram",
        "HistogramRegressor": "learnlaws.impl.learners.histogram",
        "NullifyingHistogramClassifier": "learnlaws.impl.learners.histogram",
        "KernelClassifier": "learnlaws.impl.learners.kernel",
        "KernelRegressor": "learnlaws.impl.learners.kernel",
        "TreeClassifier": "learnlaws.impl.learners.tree",
        "TreeRegressor": "learnlaws.impl.learners.tree",
        "NaiveBayes": "learnlaws.impl.learners.naive_bayes",
        "PracticalBayes": "learnlaws.impl.learners.naive_bayes",
        "LinearSVM": "learnlaws.impl.learners.linear",
        "LinearSVR": "learnlaws.impl.learners.linear",
        "LinearERM": "learnlaws.impl.learners.linear",
    },
)
