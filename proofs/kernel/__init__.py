"""Claims, kinds of evidence and computed verdicts."""

from learnlaws.proofs.kernel.claims import Claim, claim, definition, informal, textbook
from learnlaws.proofs.kernel.derivation import Proof
from learnlaws.proofs.kernel.evidence.algebra import Algebra
from learnlaws.proofs.kernel.evidence.cases import Enumeration, Property
from learnlaws.proofs.kernel.evidence.monte_carlo import MonteCarlo
from learnlaws.proofs.kernel.evidence.smt import Smt
from learnlaws.proofs.kernel.evidence.witness import Witness
from learnlaws.proofs.kernel.judging import Judgement, judge
from learnlaws.proofs.kernel.premises import unfolding as unfolding
from learnlaws.proofs.kernel.sorts import Int, Ints, IntSeries, Matrix, Real, Reals, Series
from learnlaws.proofs.kernel.statements import Statement, given
from learnlaws.proofs.kernel.symbolic import theory as _  # noqa: F401  (registers the terms)
from learnlaws.proofs.kernel.twins import changing, without
from learnlaws.proofs.kernel.verdicts import Verdict

__all__ = [
    "Algebra",
    "Claim",
    "Enumeration",
    "Int",
    "IntSeries",
    "Ints",
    "Judgement",
    "Matrix",
    "MonteCarlo",
    "Proof",
    "Property",
    "Real",
    "Reals",
    "Series",
    "Smt",
    "Statement",
    "Verdict",
    "Witness",
    "changing",
    "claim",
    "definition",
    "given",
    "informal",
    "judge",
    "textbook",
    "without",
]
