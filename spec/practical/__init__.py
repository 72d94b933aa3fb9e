"""The definitions of the practical-learning paper."""

from learnlaws.spec.convex.certificates import Certificate, dual_certificate
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical.algorithms import (
    erm,
    k_nearest,
    practical_bayes,
    smoothing,
    svm,
    svr,
    textbook_bayes,
    tree,
)
from learnlaws.spec.practical.cases import Case, Cases, Constant, hypothetical, observations
from learnlaws.spec.practical.conformance import Violation, violations
from learnlaws.spec.practical.explanation import Assessment, Explanation
from learnlaws.spec.practical.linear import (
    Linear,
    LinearProblem,
    are_feasible,
    erm_objective,
    optimal_slacks,
    svm_objective,
    svm_problem,
    svm_star_objective,
    svr_objective,
    svr_problem,
)
from learnlaws.spec.practical.paradigm import PracticalLearner, ProblemStatement

__all__ = [
    "Assessment",
    "Case",
    "Cases",
    "Certificate",
    "Constant",
    "Explanation",
    "Linear",
    "LinearProblem",
    "PracticalLearner",
    "ProblemStatement",
    "Sample",
    "Violation",
    "are_feasible",
    "dual_certificate",
    "erm",
    "erm_objective",
    "hypothetical",
    "k_nearest",
    "observations",
    "optimal_slacks",
    "practical_bayes",
    "smoothing",
    "svm",
    "svm_objective",
    "svm_problem",
    "svm_star_objective",
    "svr",
    "svr_objective",
    "svr_problem",
    "textbook_bayes",
    "tree",
    "violations",
]
