"""The verdict `proved`, for a derivation or an identity at every value of the variables."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import z3

from learnlaws.proofs.kernel.agreement import Formulas, require_agreement
from learnlaws.proofs.kernel.claims import FAILS_AT, Outcome
from learnlaws.proofs.kernel.derivation import NotProved, Record, Rules, Steps, derive
from learnlaws.proofs.kernel.instances import as_data
from learnlaws.proofs.kernel.obligations import Fact
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined
from learnlaws.proofs.kernel.statements import (
    Instance,
    arbitrary,
    instance_of,
    membership,
    on_terms,
)
from learnlaws.proofs.kernel.symbolic.calculus import Translation
from learnlaws.proofs.kernel.symbolic.domains import zeroed
from learnlaws.proofs.kernel.symbolic.symbols import conjuncts
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.logic import Value, all_of

Guard: TypeAlias = Callable[[Record], tuple[dict[str, Any], Sequence[Instance]]]
"""Further checks on a finished proof. It gives facts to report, and instances to run."""


def derivation(record: Record, steps: Steps, guard: Guard) -> Outcome:
    """Derive the record's claim, with its `variables` fixed and the others arbitrary."""
    said, fixed = record.claim.formal, record.variables
    record.variables = at = instance_of(said, **{**arbitrary(said), **fixed})
    record.general, formulas = not fixed, formulas_of(said, at)
    with on_terms():
        statement = said(**at)
        premise = all_of(membership(said, at), statement.premise)
        facts = derive(record, premise, statement.conclusion, steps, formulas)
    facts |= held_to_numbers(record, formulas, guard, fixed)
    summary = f"derived by {' and '.join(facts['solvers'])}"
    summary += "" if record.decreasing is None else ", by induction"
    return record.outcome("smt", Verdict.CHECKED if fixed else Verdict.PROVED, summary, facts)


def identity(record: Record, guard: Guard) -> Outcome:
    """Show with sympy that the two sides of each equation are one rational function."""
    said, record.unfoldings = record.claim.formal, 0
    formulas = formulas_of(said, at := arbitrary(said))
    rules = Rules(record, [Fact(condition(membership(said, at))), Fact(zeroed(formulas.premise))])

    def follows(goal: Value) -> bool:
        try:
            rules.have(goal)
        except NotProved:
            return False
        return True

    equations, sympy_of = conjuncts(zeroed(formulas.conclusion)), Translation(follows)
    for equation in equations:
        if not z3.is_eq(equation) or not z3.is_arith(equation.arg(0)):
            raise TypeError("algebra proves only equations between numbers")
        left, right = map(sympy_of, equation.children())
        if (difference := (left - right).cancel()) != 0:
            raise NotProved(f"the two sides differ by {difference}")
    record.discharged += require_defined(formulas)
    facts = {"solvers": ["sympy"], "equations": len(equations)}
    facts |= held_to_numbers(record, formulas, guard)
    summary = "an identity of rational functions, by sympy"
    return record.outcome("algebra", Verdict.PROVED, summary, facts)


def held_to_numbers(
    record: Record, formulas: Formulas, guard: Guard, fixed: Instance | None = None
) -> dict[str, Any]:
    facts, near = guard(record)
    false_at = require_agreement(formulas, near, fixed)
    return facts if false_at is None else facts | {FAILS_AT: as_data(false_at)}
