"""Claims, kinds of evidence and computed verdicts.

The code in this folder is what a verdict trusts. Some of the names below are conveniences from
`proofs/tactics/`, which can only call it.
"""

from typing import TYPE_CHECKING

from learnlaws.proofs.kernel.claims import Claim, claim, definition, informal, textbook
from learnlaws.proofs.kernel.evidence.cases import Enumeration, Property
from learnlaws.proofs.kernel.evidence.monte_carlo import MonteCarlo
from learnlaws.proofs.kernel.expectations import Expectation, Uniform
from learnlaws.proofs.kernel.judging import Judgement
from learnlaws.proofs.kernel.premises import unfolding as unfolding
from learnlaws.proofs.kernel.sorts import (
    Affine,
    Grid,
    Int,
    IntGrid,
    Ints,
    IntSeries,
    Listed,
    Matrix,
    Real,
    RealFunction,
    Reals,
    Series,
)
from learnlaws.proofs.kernel.statements import Statement, given
from learnlaws.proofs.kernel.symbolic import theory as _  # noqa: F401  (registers the terms)
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.proofs.tactics.automatic import judge
    from learnlaws.proofs.tactics.evidence import Algebra, Smt, Subdivision, Witness
    from learnlaws.proofs.tactics.proof import Proof, Theorem
    from learnlaws.proofs.tactics.twins import changing, without

__all__ = [
    "Affine",
    "Algebra",
    "Claim",
    "Enumeration",
    "Expectation",
    "Grid",
    "Int",
    "IntGrid",
    "IntSeries",
    "Ints",
    "Judgement",
    "Listed",
    "Matrix",
    "MonteCarlo",
    "Proof",
    "Property",
    "Real",
    "RealFunction",
    "Reals",
    "Series",
    "Smt",
    "Statement",
    "Subdivision",
    "Theorem",
    "Uniform",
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

_TACTICS = {
    "automatic": ["judge"],
    "evidence": ["Algebra", "Smt", "Subdivision", "Witness"],
    "proof": ["Proof", "Theorem"],
    "twins": ["changing", "without"],
}

if not TYPE_CHECKING:  # or a misspelt name would pass the type checker
    __getattr__ = exports(
        __name__,
        {name: f"learnlaws.proofs.tactics.{home}" for home in _TACTICS for name in _TACTICS[home]},
    )
