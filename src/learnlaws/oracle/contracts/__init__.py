"""What a subject can claim to compute."""

from learnlaws.oracle.contracts.naive_bayes import NaiveBayes
from learnlaws.oracle.contracts.neighbours import KNearest, Radius
from learnlaws.oracle.contracts.support_vectors import LinearSVM, LinearSVR
from learnlaws.oracle.contracts.tree import Tree
from learnlaws.oracle.contracts.windows import Histogram, Kernel
from learnlaws.oracle.strategies.contracts import Adversary, PoolQuery, RandomSteps

__all__ = [
    "Adversary",
    "Histogram",
    "KNearest",
    "Kernel",
    "LinearSVM",
    "LinearSVR",
    "NaiveBayes",
    "PoolQuery",
    "Radius",
    "RandomSteps",
    "Tree",
]
