"""What a subject can claim to compute."""

from learnlaws.oracle.families.adaboost import AdaBoost
from learnlaws.oracle.families.bagging import Bagging
from learnlaws.oracle.families.baselines import Baseline
from learnlaws.oracle.families.bayes_formulas import (
    BernoulliNaiveBayes,
    ComplementNaiveBayes,
    GaussianNaiveBayes,
    MultinomialNaiveBayes,
)
from learnlaws.oracle.families.boosting import GradientBoosting
from learnlaws.oracle.families.discriminants import (
    LinearDiscriminant,
    NearestCentroid,
    QuadraticDiscriminant,
)
from learnlaws.oracle.families.generalised_linear import GeneralisedLinear
from learnlaws.oracle.families.isotonic import Isotonic
from learnlaws.oracle.families.kernel_machines import KernelSVM, KernelSVR
from learnlaws.oracle.families.kernel_methods import GaussianProcess, KernelRidge
from learnlaws.oracle.families.lasso import ElasticNet, Lasso
from learnlaws.oracle.families.least_squares import BayesianLinear, LeastSquares, Ridge
from learnlaws.oracle.families.logistic import LogisticRegression
from learnlaws.oracle.families.multiclass import OneVsOne, OneVsRest, OutputCode
from learnlaws.oracle.families.naive_bayes import NaiveBayes
from learnlaws.oracle.families.neighbours import KNearest, Radius
from learnlaws.oracle.families.own_formula import ClosedForm
from learnlaws.oracle.families.own_objective import ConvexClassifier, ConvexRegressor
from learnlaws.oracle.families.pipeline import Pipeline
from learnlaws.oracle.families.random_tree import RandomTree
from learnlaws.oracle.families.robust import HuberRegression, QuantileRegression
from learnlaws.oracle.families.support_vectors import LinearSVM, LinearSVR
from learnlaws.oracle.families.tree import Tree
from learnlaws.oracle.families.voting import Voting
from learnlaws.oracle.families.windows import Histogram, Kernel
from learnlaws.oracle.judges.no_spec import AnyLearner
from learnlaws.oracle.strategies.contracts import Adversary, PoolQuery, RandomSteps
from learnlaws.oracle.strategies.formulas import (
    Entropy,
    FurthestFirst,
    LeastConfidence,
    Margin,
    VoteEntropy,
)

__all__ = [
    "AdaBoost",
    "Adversary",
    "AnyLearner",
    "Bagging",
    "Baseline",
    "BayesianLinear",
    "BernoulliNaiveBayes",
    "ClosedForm",
    "ComplementNaiveBayes",
    "ConvexClassifier",
    "ConvexRegressor",
    "ElasticNet",
    "Entropy",
    "FurthestFirst",
    "GaussianNaiveBayes",
    "GaussianProcess",
    "GeneralisedLinear",
    "GradientBoosting",
    "Histogram",
    "HuberRegression",
    "Isotonic",
    "KNearest",
    "Kernel",
    "KernelRidge",
    "KernelSVM",
    "KernelSVR",
    "Lasso",
    "LeastConfidence",
    "LeastSquares",
    "LinearDiscriminant",
    "LinearSVM",
    "LinearSVR",
    "LogisticRegression",
    "Margin",
    "MultinomialNaiveBayes",
    "NaiveBayes",
    "NearestCentroid",
    "OneVsOne",
    "OneVsRest",
    "OutputCode",
    "Pipeline",
    "PoolQuery",
    "QuadraticDiscriminant",
    "QuantileRegression",
    "Radius",
    "RandomSteps",
    "RandomTree",
    "Ridge",
    "Tree",
    "VoteEntropy",
    "Voting",
]
