"""Sees a formula as plain real arithmetic, which the solvers decide completely."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import children_of, operator_of
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, built, real

OPERATORS: dict[int | None, Callable[..., Any]] = {
    z3.Z3_OP_ADD: lambda *terms: reduce(operator.add, terms),
    z3.Z3_OP_SUB: lambda *terms: reduce(operator.sub, terms),
    z3.Z3_OP_MUL: lambda *terms: reduce(operator.mul, terms),
    z3.Z3_OP_DIV: operator.truediv,
    z3.Z3_OP_UMINUS: operator.neg,
    z3.Z3_OP_TO_REAL: lambda term: term,
}

COMPARISONS: dict[int | None, Callable[..., Any]] = {
    z3.Z3_OP_EQ: operator.eq,
    z3.Z3_OP_LE: operator.le,
    z3.Z3_OP_LT: operator.lt,
    z3.Z3_OP_GE: operator.ge,
    z3.Z3_OP_GT: operator.gt,
}
_CONNECTIVES = COMPARISONS | {
    z3.Z3_OP_ITE: z3.If,
    z3.Z3_OP_AND: z3.And,
    z3.Z3_OP_OR: z3.Or,
    z3.Z3_OP_NOT: z3.Not,
    z3.Z3_OP_IMPLIES: z3.Implies,
}


class Atoms:
    """Numbers the terms that arithmetic cannot look into, so that f(n + 1 − 1) and f(n) match."""

    def __init__(self, opaque: Sequence[Expression] = ()) -> None:
        self.opaque = opaque
        self._seen: dict[int, tuple[int, Expression]] = {}

    def name(self, node: Expression) -> str:
        plain = z3.simplify(node)
        number, _ = self._seen.setdefault(plain.get_id(), (len(self._seen), plain))
        return f"atom!{number}"


@remembered
def generalised(node: Expression, atoms: Atoms) -> Expression:
    """The formula with a real unknown for each atom. If this is valid, so is the original."""
    if (kind := operator_of(node)) in (z3.Z3_OP_TRUE, z3.Z3_OP_FALSE, z3.Z3_OP_ANUM):
        return node if z3.is_bool(node) else real(Term(node))
    rebuild = (OPERATORS | _CONNECTIVES).get(kind)
    if rebuild and not any(map(node.eq, atoms.opaque)):
        return built(rebuild, *(generalised(each, atoms) for each in children_of(node))).expression
    return (z3.Bool if z3.is_bool(node) else z3.Real)(atoms.name(node))
