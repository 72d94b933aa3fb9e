"""Proof by sympy that an equation between rational functions is an identity."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import z3

from learnlaws.proofs.kernel.claims import Claim, Outcome
from learnlaws.proofs.kernel.derivation import NotProved, Record
from learnlaws.proofs.kernel.evidence.smt import guarded
from learnlaws.proofs.kernel.obligations import Fact, Obligation
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined
from learnlaws.proofs.kernel.statements import Instance, arbitrary, membership
from learnlaws.proofs.kernel.symbolic.arithmetic import OPERATORS, Atoms
from learnlaws.proofs.kernel.symbolic.domains import zeroed
from learnlaws.proofs.kernel.symbolic.terms import Expression, condition
from learnlaws.proofs.kernel.twins import Twin
from learnlaws.proofs.kernel.verdicts import Verdict


@dataclass(frozen=True)
class Algebra:
    """A proof by sympy of one or more equations.

    The hypotheses serve to settle each case distinction, and so to show no denominator is 0.
    """

    twin: Twin
    _: KW_ONLY
    example: Instance | None = None
    method: ClassVar[str] = "algebra"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        import sympy

        said = claim.formal
        at = arbitrary(said)
        formulas = formulas_of(said, at)
        premises = (Fact(condition(membership(said, at))), Fact(zeroed(formulas.premise)))
        atoms, record = Atoms(), Record(claim, at)

        def follows(goal: Expression) -> bool:
            attempt = Obligation(premises, goal, unfoldings=0).attempt(record.effort)
            if settled := attempt.answer == "unsat":
                record.discharged.append(attempt)
            return settled

        def translated(node: Expression) -> Any:
            if z3.is_int_value(node) or z3.is_rational_value(node):
                return sympy.Rational(node.as_string())
            if node.decl().kind() in OPERATORS:
                return OPERATORS[node.decl().kind()](*map(translated, node.children()))
            if z3.is_app_of(node, z3.Z3_OP_ITE):
                test, then, otherwise = node.children()
                for case, branch in ((test, then), (z3.Not(test), otherwise)):
                    if follows(case):
                        return translated(branch)
            return sympy.Symbol(atoms.name(node))

        equations = _conjuncts(zeroed(formulas.conclusion))
        for equation in equations:
            if not z3.is_eq(equation) or not z3.is_arith(equation.arg(0)):
                raise TypeError("algebra proves only equations between numbers")
            left, right = map(translated, equation.children())
            if (difference := sympy.cancel(left - right)) != 0:
                raise NotProved(f"the two sides differ by {difference}")
        facts = {"solvers": ["sympy"], "equations": len(equations)}
        record.discharged += require_defined(formulas)
        facts |= guarded(record, formulas, self.twin, self.example)
        summary = "an identity of rational functions, by sympy"
        return record.outcome(self.method, Verdict.PROVED, summary, facts)


def _conjuncts(formula: Expression) -> list[Expression]:
    if not z3.is_and(formula):
        return [formula]
    return [part for child in formula.children() for part in _conjuncts(child)]
