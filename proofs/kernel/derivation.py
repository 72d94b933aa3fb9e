"""The rules of proof. Nothing else adds a premise.

A premise is a hypothesis, an unfolding of a spec, an instance of another claim, the induction
hypothesis, or something that the solver has derived from those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import z3

from learnlaws.proofs.kernel.agreement import Formulas
from learnlaws.proofs.kernel.claims import Claim, Outcome, Unsound
from learnlaws.proofs.kernel.obligations import Attempt, Fact, Obligation
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Number
from learnlaws.proofs.kernel.soundness import require_defined
from learnlaws.proofs.kernel.statements import (
    Instance,
    call_with,
    instance_of,
    membership,
    variables,
)
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.arithmetic import Atoms, generalised
from learnlaws.proofs.kernel.symbolic.outlines import LINEAR_VIEWS
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition, expression, whole
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec import logic
from learnlaws.spec.logic import Function, Value, all_of, implies


class NotProved(Exception):
    """The solver did not establish a step. That shows nothing against the claim."""


@dataclass
class Record:
    """What the steps of one proof share."""

    claim: Claim
    variables: Instance
    decreasing: Function | None = None
    unfoldings: int = 1
    effort: float = 1
    uses: list[Claim] = field(default_factory=list)
    discharged: list[Attempt] = field(default_factory=list)
    names: "count[int]" = field(default_factory=count)

    def outcome(
        self, method: str, verdict: Verdict, summary: str, facts: dict[str, Any]
    ) -> Outcome:
        scripts = tuple(attempt.script for attempt in self.discharged)
        return Outcome(method, verdict, summary, facts, uses=tuple(self.uses), scripts=scripts)


class Proof:
    """The facts so far, and the steps that add to them."""

    def __init__(self, record: Record, facts: Sequence[Fact]) -> None:
        self._record = record
        self._facts = list(facts)

    def use(self, lemma: Claim, /, *values: Any, **named: Any) -> None:
        """Apply another claim to terms: where its hypotheses hold, so does its conclusion.

        A textbook result's hypotheses must be proved on the spot.
        """
        if not isinstance(lemma, Claim):
            raise TypeError("a lemma must be a claim: make one of the statement with `@claim`")
        if lemma.kind in ("definition", "informal"):
            raise Unsound(f"{lemma.id} is no premise: call the spec's functions instead")
        if lemma.parts:
            raise Unsound(f"{lemma.id} is no premise: use its parts instead")
        if lemma not in self._record.uses:
            self._record.uses.append(lemma)
        premise, conclusion = _applied(lemma, instance_of(lemma.formal, *values, **named))
        if lemma.kind == "textbook":
            self.have(premise)
        self._facts.append(Fact(condition(implies(premise, conclusion)), lemma))

    def induction(self, **changed: Any) -> None:
        """Apply the claim being proved, where the `decreasing` measure is smaller and from 0 up."""
        record = self._record
        if record.decreasing is None:
            raise Unsound("induction needs a `decreasing` measure")
        smaller = instance_of(record.claim.formal, **{**record.variables, **changed})
        before, after = (call_with(record.decreasing, at) for at in (record.variables, smaller))
        descends = logic.in_range(Term(whole(after)), 0, Term(whole(before)))
        premise, conclusion = _applied(record.claim, smaller)
        self._facts.append(Fact(condition(implies(all_of(descends, premise), conclusion))))

    def have(
        self, goal: Value, *, since: Sequence[Value] | None = None, opaque: Sequence[Value] = ()
    ) -> None:
        """Prove `goal` from the facts so far, and keep it.

        With `since`, prove those first, and then the goal from them alone by real arithmetic,
        which treats each `opaque` term as one unknown.
        """
        if since is None:
            self._discharge(self._facts, condition(goal), self._record.unfoldings, goal)
        else:
            self.have(all_of(*since))
            step = generalised(
                condition(implies(all_of(*since), goal)), Atoms(list(map(expression, opaque)))
            )
            self._discharge([], step, 0, goal)
        self._facts.append(Fact(condition(goal)))

    def have_all(
        self, low: Value, high: Value | None, body: Function, steps: Callable[["Proof", Any], None]
    ) -> None:
        """Prove `for_all(low, high, body)` by taking `steps(proof, i)` at an arbitrary i."""
        index = self._fresh(INTEGER)
        self._inside(logic.in_range(index, low, high), body(index), lambda by: steps(by, index))
        self._facts.append(Fact(condition(logic.for_all(low, high, body))))

    def have_all_reals(self, body: Function, steps: Callable[["Proof", Any], None]) -> None:
        """Prove `for_all_reals(body)` by taking `steps(proof, x)` at an arbitrary x."""
        number = self._fresh(REAL)
        self._inside(True, body(number), lambda by: steps(by, number))
        self._facts.append(Fact(condition(logic.for_all_reals(body))))

    def have_if(self, case: Value, goal: Value, steps: Callable[["Proof"], None]) -> None:
        """Prove `implies(case, goal)` by taking `steps(proof)` in that case."""
        self._inside(case, goal, steps)
        self._facts.append(Fact(condition(implies(case, goal))))

    def take(self, low: Value, high: Value | None, body: Function, index: Value) -> None:
        """Prove `for_all(low, high, body)`, and keep what it says of one integer."""
        self.have(logic.for_all(low, high, body))
        in_range = logic.in_range(Term(whole(index)), low, high)
        self._facts.append(Fact(condition(implies(in_range, body(index)))))

    def take_real(self, body: Function, number: Value) -> None:
        """Prove `for_all_reals(body)`, and keep what it says of one number."""
        self.have(logic.for_all_reals(body))
        REAL.admits(number)
        self._facts.append(Fact(condition(body(number))))

    def exhibit(self, low: Value, high: Value | None, body: Function, index: Value) -> None:
        """Prove `exists(low, high, body)` by showing that this integer will do."""
        self.have(all_of(logic.in_range(Term(whole(index)), low, high), body(index)))
        self._facts.append(Fact(condition(logic.exists(low, high, body))))

    def obtain(self, low: Value, high: Value | None, body: Function) -> Value:
        """Prove `exists(low, high, body)`, and name such an integer."""
        self.have(logic.exists(low, high, body))
        index = self._fresh(INTEGER)
        self._facts.append(Fact(condition(all_of(logic.in_range(index, low, high), body(index)))))
        return index

    def obtain_real(self, body: Function) -> Value:
        """Prove `exists_real(body)`, and name such a number."""
        self.have(logic.exists_real(body))
        number = self._fresh(REAL)
        self._facts.append(Fact(condition(body(number))))
        return number

    def _fresh(self, sort: Number) -> Value:
        return sort.variable(f"some!{next(self._record.names)}")

    def _inside(self, case: Value, goal: Value, steps: Callable[["Proof"], None]) -> None:
        before = len(self._facts)
        inner = Proof(self._record, [*self._facts, Fact(condition(case))])
        steps(inner)
        inner.have(goal)
        if len(self._facts) != before:  # the arbitrary variable would no longer be arbitrary
            raise Unsound("inner steps must go to the proof that they are given")

    def _discharge(self, facts: Sequence[Fact], goal: Expression, depth: int, shown: Value) -> None:
        attempt = Obligation(tuple(facts), goal, depth).attempt(self._record.effort)
        if (answer := attempt.answer) != "unsat":
            why = "does not follow from the premises" if answer == "sat" else "left z3 at unknown"
            number = len(self._record.discharged) + 1
            raise NotProved(f"obligation {number} {why}: {' '.join(str(shown).split())[:200]}")
        self._record.discharged.append(attempt)


def _applied(lemma: Claim, instance: Instance) -> tuple[Value, Value]:
    """A claim's premise and conclusion at some terms, which must be of its variables' sorts."""
    statement = lemma.formal(**instance)
    variables(lemma.formal)  # without a sort, nothing would keep a term within what was shown
    return all_of(membership(lemma.formal, instance), statement.premise), statement.conclusion


def derive(
    record: Record,
    premise: Value,
    goal: Value,
    steps: Function | None,
    formulas: Formulas | None = None,
) -> dict[str, Any]:
    """Prove the goal, and that the `formulas` are defined. Hold the derivation to the rules, and
    return the facts to report."""
    proof = Proof(record, [Fact(condition(premise))])
    if steps is not None:
        call_with(steps, record.variables, proof)
    proof.have(goal)

    # An example shows the hypotheses satisfiable. This looks at what was taken on trust as well.
    nonsense = replace(record.discharged[-1].obligation, goal=z3.BoolVal(False))
    if nonsense.holds(effort=0.2, views=LINEAR_VIEWS):
        raise Unsound("the premises contradict one another")
    for lemma in record.uses:
        if lemma.kind == "textbook" and not _needs(record, lemma):
            raise Unsound(f"the derivation does not need {lemma.id}")
    if formulas:
        record.discharged += require_defined(formulas, nonsense.facts, record.effort)

    second_opinions = [solvers.ask_cvc5(attempt.script) for attempt in record.discharged]
    if "sat" in second_opinions:
        raise Unsound("cvc5 rejects a step that z3 accepted")
    confirmed = second_opinions.count("unsat")
    return {
        "solvers": ["z3", "cvc5"] if confirmed == len(second_opinions) else ["z3"],
        "obligations": len(second_opinions),
        "confirmed_by_cvc5": confirmed,
    }


def _needs(record: Record, lemma: Claim) -> bool:
    return any(
        not attempt.obligation.without(lemma).holds(record.effort, attempt.views)
        for attempt in record.discharged
        if any(fact.source is lemma for fact in attempt.obligation.facts)
    )
