"""Weak duality for the SVM and SVR, on which their certificates rest."""

from learnlaws.proofs.convex.duality import SUPPORT_VECTORS
from learnlaws.proofs.kernel import Claim

weak_duality = Claim(
    "practical/weak-duality",
    "Feasible multipliers bound the optimum of every SVM and SVR problem from below, so a "
    "certificate needs no trust in a solver.",
    reading="Ours, not the paper's. It covers any size, dimension and row weights.",
    parts=SUPPORT_VECTORS,
)
