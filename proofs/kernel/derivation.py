"""The rules of proof. Nothing else adds a premise.

A premise is a hypothesis, an unfolding of a spec, an instance of another claim, an induction
hypothesis, Taylor's formula, or something that the solver has derived from those.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import z3

from learnlaws.proofs.kernel.agreement import AT_A_GLANCE, Formulas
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
from learnlaws.proofs.kernel.symbolic.calculus import expansion
from learnlaws.proofs.kernel.symbolic.outlines import LINEAR_VIEWS
from learnlaws.proofs.kernel.symbolic.symbols import Elementary, conjuncts
from learnlaws.proofs.kernel.symbolic.terms import Term, condition, expression, whole
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec import logic
from learnlaws.spec.arguments import integer
from learnlaws.spec.logic import Function, Value, all_of, any_of, between, implies

Lemmas: TypeAlias = Sequence[tuple[Claim, Instance]]
Steps: TypeAlias = Callable[["Rules"], None]


class NotProved(Exception):
    """The solver did not establish a step. That shows nothing against the claim."""

    def __init__(self, why: str, obligation: Obligation | None = None) -> None:
        super().__init__(why)
        self.obligation = obligation


@dataclass
class Record:
    """What the steps of one proof share. It is `general` if it is of its claim at all values."""

    claim: Claim
    variables: Instance
    decreasing: Function | None = None
    unfoldings: int = 1
    effort: float = 1
    general: bool = False
    uses: list[Claim] = field(default_factory=list)
    discharged: list[Attempt] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)

    def outcome(
        self, method: str, verdict: Verdict, summary: str, facts: dict[str, Any]
    ) -> Outcome:
        scripts = tuple(attempt.script for attempt in self.discharged)
        uses = tuple(dict.fromkeys(self.uses))
        return Outcome(method, verdict, summary, facts, uses=uses, scripts=scripts)


class Range(NamedTuple):
    """The integers from `low`, and below `high` if there is one. With no `low`, all the reals."""

    low: Value = None
    high: Value = None

    @property
    def sort(self) -> Number:
        return REAL if self.low is None else INTEGER

    def has(self, number: Value) -> Value:
        if self.low is None:
            return REAL.admits(number)
        return logic.in_range(Term(whole(number)), self.low, self.high)

    def for_all(self, body: Function) -> Value:
        return logic.for_all_reals(body) if self.low is None else logic.for_all(*self, body)

    def exists(self, body: Function) -> Value:
        return logic.negate(self.for_all(lambda x: logic.negate(body(x))))


class Rules:
    """The facts so far, and the rules that add to them."""

    def __init__(self, record: Record, facts: Sequence[Fact], goal: Value = True) -> None:
        self.record, self._facts, self._goals = record, list(facts), [Term(condition(goal))]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(self._facts)

    @property
    def goal(self) -> Value:
        return self._goals[-1]

    def use(self, lemma: Claim, instance: Instance) -> tuple[Value, Value]:
        """Another claim at some terms: where its premise holds, so does its conclusion."""
        premise, conclusion = _applied(lemma, instance)
        self.record.uses.append(lemma)
        self._facts.append(Fact(condition(implies(premise, conclusion)), lemma))
        return premise, conclusion

    def induction(self, changed: Instance, decreasing: Function) -> Value:
        """The claim being proved, where the proof's one measure is smaller and from 0 up."""
        record = self.record
        if not record.general:
            raise Unsound("induction needs a proof at all values of the variables")
        record.decreasing = measure = record.decreasing or decreasing
        smaller = {**record.variables, **changed}
        premise, conclusion = _applied(record.claim, smaller)
        before, after = (call_with(measure, at) for at in (record.variables, smaller))
        descends = Range(0, Term(whole(before))).has(after)
        self._keep(implies(all_of(descends, premise), conclusion))
        return conclusion

    def have(self, goal: Value, lemmas: Lemmas = ()) -> None:
        """Prove `goal` from the facts so far, and these instances of lemmas."""
        known = {part.ast.value for fact in self._facts for part in conjuncts(fact.formula)}
        if any(part.ast.value not in known for part in conjuncts(condition(goal))):
            facts = (*self._facts, *(Fact(condition(implies(*_applied(*at)))) for at in lemmas))
            self._discharge(Obligation(facts, condition(goal), self.record.unfoldings), lemmas)
        self._keep(goal)

    def have_since(
        self, goal: Value, since: Sequence[Value], opaque: Sequence[Value], lemmas: Lemmas = ()
    ) -> None:
        """Prove `since`, and then the goal from it alone by real arithmetic, which treats each
        `opaque` term as one unknown."""
        self.have(all_of(*since))
        instances = (implies(*_applied(*at)) for at in lemmas)
        step = condition(implies(all_of(*since, *instances), goal))
        if known := unfoldings([step], 2, (Elementary,)):
            step = z3.Implies(z3.And(known), step)
        step = generalised(step, Atoms(list(map(expression, opaque))))
        self._discharge(Obligation((), step, 0), lemmas)
        self._keep(goal)

    @contextmanager
    def supposing(self, case: Value, goal: Value) -> Iterator[None]:
        """Prove `implies(case, goal)`, by the block's steps in that case."""
        with self._inside(case, goal):
            yield
        self._keep(implies(case, goal))

    @contextmanager
    def fixing(self, among: Range, body: Function, *, inductive: bool = False) -> Iterator[Value]:
        """Prove `body` of all a range, by the block's steps at an arbitrary number. If `inductive`,
        they may assume it of the integer before."""
        number, general = self._fresh(among.sort, body), among.for_all(body)
        case = among.has(number)
        if inductive:
            case = all_of(case, implies(Term(whole(number)) > among.low, body(number - 1)))
        with self._inside(case, body(number)):
            yield number
        self._keep(general)

    def take(self, among: Range, body: Function, number: Value) -> None:
        """Prove `body` of all a range, and keep what that says of one number."""
        self.have(among.for_all(body))
        self._keep(implies(among.has(number), body(number)))

    def obtain(self, among: Range, body: Function) -> Value:
        """Prove `body` of some number in a range, and name one."""
        self.have(among.exists(body))
        number = self._fresh(among.sort, body)
        self._keep(all_of(among.has(number), body(number)))
        return number

    def taylor(self, f: Function, a: Value, b: Value, order: int, have: Function) -> Value:
        """Name the point between a and b at which Lagrange's remainder is taken.

        `have(goal)` takes steps towards each side condition, at an arbitrary point from a to b.
        """
        point, order = self._fresh(REAL, f), integer("order", order, at_least=1)

        def holds(side: Value) -> bool:
            try:
                with self._inside(any_of(between(a, point, b), between(b, point, a)), side):
                    have(side)
            except NotProved:
                return False
            return True

        if (formula := expansion(f(point), point, a, b, order, holds)) is None:
            raise NotProved("the function was not shown to be smooth between the two points")
        inside = any_of(all_of(a < point, point < b), all_of(b < point, point < a))
        self._keep(all_of(any_of(inside, all_of(a == point, point == b)), formula))
        return point

    def _keep(self, fact: Value) -> None:
        self._facts.append(Fact(condition(fact)))

    def _fresh(self, sort: Number, body: Function) -> Value:
        """A new variable, named after the body's own if it can be."""
        [name, *_] = getattr(getattr(body, "__code__", None), "co_varnames", ()) or ["some"]
        name = name if name.isascii() and name.isalpha() else "some"
        self.record.names[name] += 1
        return sort.variable(f"{name}!!{self.record.names[name]}".removesuffix("!1"))

    @contextmanager
    def _inside(self, case: Value, goal: Value) -> Iterator[None]:
        """What the block finds is dropped at its end, and leaves no trace if it fails."""
        record, formula = self.record, Term(condition(goal))
        facts, uses, discharged = len(self._facts), len(record.uses), len(record.discharged)
        self._keep(case)
        self._goals.append(formula)
        try:
            yield
            if self._goals[-1] is not formula:  # a case of the inner one would be taken as true
                raise Unsound("a block must end before the block that it is in")
            self.have(formula)
        except BaseException:
            del record.uses[uses:], record.discharged[discharged:]
            raise
        finally:
            del self._facts[facts:], self._goals[-1]

    def _discharge(self, obligation: Obligation, lemmas: Lemmas) -> None:
        attempt = obligation.attempt(self.record.effort)
        if attempt.answer != "unsat":
            why = "does not follow" if attempt.answer == "sat" else "left z3 at unknown"
            raise NotProved(f"a step {why}", obligation)
        self.record.discharged.append(attempt)
        self.record.uses += [lemma for lemma, _ in lemmas]


def _applied(lemma: Claim, instance: Instance) -> tuple[Value, Value]:
    """A claim's premise and conclusion at some terms, which must be of its variables' sorts."""
    if lemma.kind in ("definition", "informal"):
        raise Unsound(f"{lemma.id} is no premise: call the spec's functions instead")
    variables(lemma.formal)  # without a sort, nothing would keep a term within what was shown
    statement = lemma.formal(**instance_of(lemma.formal, **instance))
    return all_of(membership(lemma.formal, instance), statement.premise), statement.conclusion


def derive(
    record: Record,
    premise: Value,
    goal: Value,
    steps: Steps | None,
    formulas: Formulas | None = None,
) -> dict[str, Any]:
    """Prove the goal, and that the `formulas` are defined. Hold the derivation to the rules, and
    return the facts to report."""
    rules = Rules(record, [Fact(condition(premise))], goal)
    outermost = rules.goal
    if steps is not None:
        steps(rules)
    if rules.goal is not outermost:
        raise Unsound("a block was begun and never ended")
    rules.have(goal)

    # An example shows the hypotheses satisfiable. This looks at what was taken on trust as well.
    views = LINEAR_VIEWS[:1] if AT_A_GLANCE.get() else LINEAR_VIEWS
    if Obligation(rules.facts, z3.BoolVal(False), record.unfoldings).holds(0.2, views):
        raise Unsound("the premises contradict one another")
    if formulas:
        record.discharged += require_defined(formulas, rules.facts, record.effort)

    second_opinions = [solvers.ask_cvc5(attempt.script) for attempt in record.discharged]
    if "sat" in second_opinions:
        raise Unsound("cvc5 rejects a step that z3 accepted")
    confirmed = second_opinions.count("unsat")
    return {
        "solvers": ["z3", "cvc5"] if 0 < confirmed == len(second_opinions) else ["z3"],
        "obligations": len(second_opinions),
        "confirmed_by_cvc5": confirmed,
    }
