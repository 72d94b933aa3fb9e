"""Convex objectives: a loss and a penalty, each with its conjugate, and one certificate for all."""

from learnlaws.spec.convex.concomitant import ConcomitantProblem, NuProblem
from learnlaws.spec.convex.kernels import KernelProblem
from learnlaws.spec.convex.losses import (
    Absolute,
    EpsilonInsensitive,
    Gamma,
    Hinge,
    Huber,
    Logistic,
    Pinball,
    Poisson,
    Smooth,
    Squared,
)
from learnlaws.spec.convex.multinomial import MultinomialProblem
from learnlaws.spec.convex.penalties import Penalty

__all__ = [
    "Absolute",
    "ConcomitantProblem",
    "EpsilonInsensitive",
    "Gamma",
    "Hinge",
    "Huber",
    "KernelProblem",
    "Logistic",
    "MultinomialProblem",
    "NuProblem",
    "Penalty",
    "Pinball",
    "Poisson",
    "Smooth",
    "Squared",
]
