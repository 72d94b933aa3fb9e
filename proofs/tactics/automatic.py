"""What is tried for a claim that its own evidence does not settle: first to refute it, and then,
if it has no evidence at all, to prove it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import ClassVar

import z3

from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel.agreement import AT_A_GLANCE, Formulas, require_agreement
from learnlaws.proofs.kernel.bindings import rebound
from learnlaws.proofs.kernel.claims import FAILS_AT, Claim, Evidence, Outcome, Unsound
from learnlaws.proofs.kernel.declarations import place_of
from learnlaws.proofs.kernel.instances import described, is_counterexample, is_true
from learnlaws.proofs.kernel.judging import PREMISES, Judgement, judge_all, outcome_of
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, REAL
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    arbitrary,
    declared_sorts,
    free_variables,
    has_sorts,
    membership,
    variables,
)
from learnlaws.proofs.kernel.symbolic import domains, solvers, symbols
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition, real
from learnlaws.proofs.kernel.symbolic.unfolding import in_sight
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.proofs.tactics.evidence import Smt, Subdivision, Witness
from learnlaws.proofs.tactics.guards import has_own_steps
from learnlaws.proofs.tactics.proof import Proof
from learnlaws.proofs.tactics.searching import (
    BRIEF,
    DEEP,
    GLANCE,
    ON_TRUST,
    Depth,
    candidates,
    meeting,
)
from learnlaws.proofs.tactics.shrinking import shrunk, source
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.enclosure import Overlap, Undecided
from learnlaws.spec.logic import Value, all_of, negate

ATTEMPT_EFFORT = 0.1
"""Of each guess at a proof but the first."""


def judge(claim: Claim, *, thorough: bool = False) -> Judgement:
    """Compute the verdict of one claim, with those of the claims that it uses."""
    if not isinstance(claim, Claim):
        raise InputError(f"claim must be a Claim, not {shown(claim)}")
    return judge_all([claim], lambda claims: [examine(each, thorough) for each in claims])[claim]


def examine(claim: Claim, thorough: bool = False) -> list[Outcome]:
    """Run a claim's own evidence. The claims that it uses are judged separately.

    Three guards look for an author's slips: the comparison of terms with numbers, the search for a
    counterexample that the tests missed, and that for premises that contradict one another. The
    package's own claims stay as they were released, so they get each briefly unless `thorough`.
    """
    token = AT_A_GLANCE.set(is_ours(claim) and not thorough)
    try:
        return _outcomes(claim, thorough)
    finally:
        AT_A_GLANCE.reset(token)


def _outcomes(claim: Claim, thorough: bool) -> list[Outcome]:
    if name := rebound(claim.bindings):
        why = (
            f"{place_of(claim.formal)}{name} has changed since the claim was made: give each value "
            f"a name of its own, or fix it with `*, {name}={name}`"
        )
        return [Outcome(Search.method, Verdict.OPEN, why, error=True)]
    evidence = list(claim.evidence)
    if has_own_steps(claim) and not any(isinstance(each, Smt) for each in evidence):
        evidence.append(Smt())
    outcomes = [outcome_of(each, claim, thorough) for each in evidence]
    if claim.kind == "definition" or any(map(_settles, outcomes)):
        return outcomes
    if not _is_formal(claim):
        return outcomes or _unsorted(claim)
    tested = GLANCE if AT_A_GLANCE.get() else ON_TRUST if claim.kind in PREMISES else BRIEF
    depth = tested if any(each.is_passed_test for each in outcomes) else DEEP
    search = outcome_of(Search(depth, strict=claim.kind in PREMISES or not evidence), claim)
    if not search.inconclusive:  # the tests that passed only missed it
        passed = Verdict.SUPPORTED, Verdict.CHECKED
        return [*(each for each in outcomes if each.verdict not in passed), search]
    if evidence or claim.kind != "result":
        return outcomes
    for attempt in _attempts(claim.formal):
        outcomes.append(outcome_of(attempt, claim))
        if outcomes[-1].verdict is Verdict.PROVED:
            return outcomes[-1:]
    return [next((each for each in outcomes[:-1] if each.error), outcomes[0])]


def _is_formal(claim: Claim) -> bool:
    with suppress(Exception):  # its own evidence reports what is wrong with its declarations
        return claim.statement is not None and has_sorts(claim.statement)
    return not claim.evidence


def _unsorted(claim: Claim) -> list[Outcome]:
    """Why nothing was tried for a statement that has no evidence."""
    if claim.statement is None:
        return []
    sorts = declared_sorts(claim.statement)
    name = next(each for each in free_variables(claim.statement).parameters if each not in sorts)
    why = f"{place_of(claim.statement)}nothing was tried: give {name} a sort, such as Int or Real"
    return [Outcome(Search.method, Verdict.OPEN, why, inconclusive=True)]


def _settles(outcome: Outcome) -> bool:
    is_derived = outcome.verdict is Verdict.PROVED and FAILS_AT not in outcome.facts
    return is_derived or outcome.verdict is Verdict.REFUTED or outcome.error


@dataclass(frozen=True)
class Search:
    """Looks for a counterexample among the statement's sorts. Finding none is inconclusive.

    If `strict`, the statement is for the solver, and must be the same on terms as on numbers.
    """

    depth: Depth
    strict: bool
    method: ClassVar[str] = "witness"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        said, is_premise = claim.formal, claim.kind in PREMISES

        def fails(at: Instance) -> Value:
            return all_of((statement := said(**at)).premise, negate(statement.conclusion))

        def refutes(at: Instance) -> bool:
            with suppress(Exception):
                return is_true(membership(said, at)) and is_counterexample(said(**at))
            return False

        formulas = formulas_of(said, arbitrary(said)) if self.strict else None
        allowed = meeting(formulas, self.depth) if formulas else []
        tried = candidates(said, fails, self.depth)
        if is_premise:
            tried = chain(filter(partial(_fails_when_run, said), allowed), tried)
        if (found := next(filter(refutes, tried), None)) is not None:
            instance = shrunk(found, refutes)
            outcome = outcome_of(Witness(**instance), claim)
            if not outcome.error:
                text = ", ".join(f"{name}={source(value)}" for name, value in instance.items())
                return replace(outcome, summary=f"a search of its sorts found Witness({text})")
            if self.strict:
                return outcome
        if formulas:
            require_agreement(formulas, allowed[:4])
            if is_premise:
                _challenge(formulas)
        return Outcome(self.method, Verdict.OPEN, "", inconclusive=True)


def _fails_when_run(said: Proposition, at: Instance) -> bool:
    """A premise must run, and be decided, wherever a proof may apply it."""
    try:
        return said(**at).conclusion is False
    except Overlap as error:
        raise Unsound(f"it cannot be tested at {described(at)}: {error}") from error
    except Undecided:  # past what its code computes
        return False


def _challenge(formulas: Formulas) -> None:
    """A model counts only if z3 knows all that the symbols mean, which it does not of a sum."""

    def is_plain(node: Expression) -> bool:
        return symbols.meaning_of(node) is None and all(map(is_plain, symbols.children_of(node)))

    require_defined(formulas)
    sorts = condition(membership(formulas.said, formulas.variables))
    against = domains.zeroed(z3.And(sorts, formulas.premise, z3.Not(formulas.conclusion)))
    if is_plain(against) and solvers.Question([against]).ask_z3(BRIEF.effort) == "sat":
        raise Unsound("z3 finds it false, though at no instance that can be written exactly")


def _attempts(said: Proposition) -> Iterator[Evidence]:
    """z3 outright, then induction on each integer, Taylor's formula in each real, and intervals."""
    yield Smt()
    sorts, formulas = variables(said), formulas_of(said, arbitrary(said))
    for name in (name for name in sorts if sorts[name] in (INTEGER, NATURAL)):
        yield Smt(steps=partial(_by_induction, name), effort=ATTEMPT_EFFORT)
    if not in_sight(formulas.conclusion, (symbols.Elementary,)):
        return
    for name in [name for name in sorts if sorts[name] == REAL][:2]:
        for order in (1, 2, 3, 4):
            for about in (0, 1):
                yield Smt(steps=partial(_by_taylor, name, about, order), effort=ATTEMPT_EFFORT)
    if set(sorts.values()) == {REAL} and (box := _box(formulas)):
        yield Subdivision(**box)


def _by_induction(name: str, by: Proof) -> None:
    by.induction(**{name: by.variables[name] - 1})


def _by_taylor(name: str, about: int, order: int, by: Proof) -> None:
    """Expand the difference of the two sides of each inequality."""
    variable = by.variables[name]
    for part in symbols.conjuncts(by.goal.expression):
        if len(sides := symbols.children_of(part)) == 2 and all(map(z3.is_arith, sides)):
            gap = real(Term(sides[0]) - Term(sides[1]))
            by.taylor(partial(_at, gap, variable.expression), about, variable, order)


def _at(formula: Expression, variable: Expression, x: Value) -> Value:
    return Term(z3.substitute(formula, (variable, real(x))))


def _box(formulas: Formulas) -> dict[str, tuple[Fraction, Fraction]] | None:
    """The tightest ends, among the numbers that the hypotheses mention, that z3 can show."""
    premise = domains.zeroed(formulas.premise)
    mentioned = sorted({sign * n for n in symbols.numerals(premise) for sign in (1, -1)})

    def best(ends: Sequence[Fraction], beyond: Value) -> Fraction | None:
        def holds(end: Fraction) -> bool:
            question = solvers.Question([premise, condition(beyond(end))])
            return question.ask_z3(BRIEF.effort) == "unsat"

        return next(filter(holds, ends), None)

    box = {}
    for name, x in formulas.variables.items():
        low, high = best(mentioned[::-1], x.__lt__), best(mentioned, x.__gt__)
        if low is None or high is None or low > high:
            return None
        box[name] = low, high
    return box
