"""The kernel's terms in ordinary notation, for people. No verdict depends on this package.

`translation` turns a term into a `notation.Formula`, which is written as text or as LaTeX.
`statements` lays out a whole claim, with names for its long parts from `helpers`.
"""

from learnlaws.proofs.kernel.statements import Proposition
from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.proofs.printing import notation
from learnlaws.proofs.printing.translation import translate


def text(expression: Expression, said: Proposition | None = None, *, most: int = 400) -> str:
    """The term in its author's names, cut after `most` characters.

    `said` is the statement that the term is from, which knows the names of a structure's fields.
    """
    return notation.text(translate([expression], said)[0], most)
