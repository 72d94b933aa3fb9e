"""What a subject can claim to compute."""

from learnlaws.oracle.families.naive_bayes import NaiveBayes
from learnlaws.oracle.families.neighbours import KNearest, Radius
from learnlaws.oracle.families.support_vectors import LinearSVM, LinearSVR
from learnlaws.oracle.families.tree import Tree
from learnlaws.oracle.families.windows import Histogram, Kernel
from learnlaws.oracle.judges.no_spec import AnyLearner
from learnlaws.oracle.strategies.contracts import Adversary, PoolQuery, RandomSteps

__all__ = [
    "Adversary",
    "AnyLearner",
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
