"""Each learner, defined once for both papers and the oracle, as the set of its legal answers."""

from learnlaws.spec.learners.legal import (
    LegalAnswers,
    histogram_answers,
    k_nearest_answers,
    kernel_answers,
    naive_bayes_answers,
    radius_answers,
    tree_answers,
)
from learnlaws.spec.learners.tree import TreeRules

__all__ = [
    "LegalAnswers",
    "TreeRules",
    "histogram_answers",
    "k_nearest_answers",
    "kernel_answers",
    "naive_bayes_answers",
    "radius_answers",
    "tree_answers",
]
