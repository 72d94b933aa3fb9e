"""One question for a solver: does this goal follow from these facts?"""

from dataclasses import dataclass, replace

import z3

from learnlaws.proofs.kernel.claims import Claim
from learnlaws.proofs.kernel.symbolic import solvers, symbols
from learnlaws.proofs.kernel.symbolic.outlines import VIEWS, outline
from learnlaws.proofs.kernel.symbolic.terms import Expression


@dataclass(frozen=True)
class Fact:
    formula: Expression
    source: Claim | None = None


@dataclass(frozen=True)
class Obligation:
    facts: tuple[Fact, ...]
    goal: Expression
    unfoldings: int

    def without(self, lemma: Claim) -> "Obligation":
        return replace(self, facts=tuple(fact for fact in self.facts if fact.source is not lemma))

    def holds(self, effort: float = 1) -> bool:
        """Whether z3 derives the goal. False is no evidence against it."""
        return self.ask(effort)[0] == "unsat"

    def ask(self, effort: float) -> tuple[solvers.Answer, str]:
        """Whether the goal can fail, with the SMT-LIB that z3 answered: outlines first."""
        formulas = [*(fact.formula for fact in self.facts), z3.Not(self.goal)]
        formulas += symbols.unfoldings(formulas, self.unfoldings)
        for view in VIEWS:
            script = solvers.script([outline(formula, view) for formula in formulas])
            if (answer := solvers.ask_z3(script, effort * view.effort)) == "unsat":
                break
        return answer, script
