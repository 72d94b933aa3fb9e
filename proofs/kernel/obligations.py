"""One question for a solver: does this goal follow from these facts?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import z3

from learnlaws.proofs.kernel.claims import Claim
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.outlines import VIEWS, View, outline
from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings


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

    def holds(self, effort: float = 1, views: Sequence[View] = VIEWS) -> bool:
        """Whether z3 derives the goal. False is no evidence against it."""
        return self.attempt(effort, views).answer == "unsat"

    def attempt(self, effort: float, views: Sequence[View] = VIEWS) -> "Attempt":
        """Ask whether the goal can fail, in each view until it cannot."""
        formulas = [*(fact.formula for fact in self.facts), z3.Not(self.goal)]
        formulas += unfoldings(formulas, self.unfoldings)
        satisfiable = set()
        answer: solvers.Answer
        for view in views:
            outlines = [outline(formula, view) for formula in formulas]
            if (key := tuple(each.ast.value for each in outlines)) in satisfiable:
                answer = "sat"  # this view gives the same formulas as an earlier one
                continue
            question = solvers.Question(outlines, linear=view.products)
            if (answer := question.ask_z3(effort * view.effort)) == "unsat":
                break
            if answer == "sat":
                satisfiable.add(key)
        script = question.script if answer == "unsat" else ""
        return Attempt(self, views[: views.index(view) + 1], script, answer)


@dataclass(frozen=True)
class Attempt:
    """z3's answer to the `script`, which is the obligation in the last of the views it tried."""

    obligation: Obligation
    views: Sequence[View]
    script: str
    answer: solvers.Answer
