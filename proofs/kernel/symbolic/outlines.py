"""Formulas with their hard parts blanked out.

Most steps of a proof only pass a product or a quantified fact along, and solvers lose their way
when they look inside it. If the outlines of some formulas cannot hold together, nor can they.
"""

from typing import NamedTuple

import z3

from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import children_of, digest, operator_of
from learnlaws.proofs.kernel.symbolic.terms import Expression


class View(NamedTuple):
    """Which parts are blanked, and the share of the solver's limit that a try is worth."""

    products: bool
    quantifiers: bool
    effort: float


# Only in these does z3 always stop at its limit, so they are the ones for asking on the off chance.
LINEAR_VIEWS = (
    View(products=True, quantifiers=True, effort=0.25),
    View(products=True, quantifiers=False, effort=0.1),
)
VIEWS = (
    *LINEAR_VIEWS,
    View(products=False, quantifiers=True, effort=0.1),
    View(products=False, quantifiers=False, effort=1),
)


@remembered
def outline(node: Expression, view: View) -> Expression:
    if not (view.products or view.quantifiers):
        return node
    if z3.is_quantifier(node) and view.quantifiers:
        return z3.Bool(f"part!{digest(node)}")
    if not (children := [outline(child, view) for child in children_of(node)]):
        return node
    kind, numerals = operator_of(node), (operator_of(each) == z3.Z3_OP_ANUM for each in children)
    if view.products and (kind == z3.Z3_OP_DIV or (kind == z3.Z3_OP_MUL and not any(numerals))):
        name, sort = "times" if kind == z3.Z3_OP_MUL else "over", node.sort()
        return symbols.applied(f"{name}!{sort.name()}", sort, *children)
    return symbols.with_children(node, children)
