"""Proof by z3, for every value of the variables."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar

from learnlaws.proofs.kernel.agreement import Formulas, require_agreement
from learnlaws.proofs.kernel.claims import FAILS_AT, Claim, Outcome
from learnlaws.proofs.kernel.derivation import Record, derive
from learnlaws.proofs.kernel.instances import as_data
from learnlaws.proofs.kernel.soundness import formulas_of
from learnlaws.proofs.kernel.statements import (
    Instance,
    arbitrary,
    instance_of,
    membership,
)
from learnlaws.proofs.kernel.twins import Twin, guard
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import InputError, integer, positive
from learnlaws.spec.logic import Function, all_of
from learnlaws.spec.undefined import zero_outside


def guarded(
    record: Record,
    formulas: Formulas,
    twin: Twin,
    example: Instance | None,
    example_steps: Function | None = None,
    fixed: Instance | None = None,
) -> dict[str, Any]:
    """Hold a derived statement to its example, its twin and its own runs on numbers."""
    with zero_outside():  # a twin that leaves a domain has failed too
        example, counterexample = guard(record, twin, example, example_steps)
    false_at = require_agreement(formulas, [example, counterexample], fixed)
    return {
        "example": as_data(example),
        "twin": twin.description,
        "twin_fails_at": as_data(counterexample),
    } | ({} if false_at is None else {FAILS_AT: as_data(false_at)})


@dataclass(frozen=True)
class Smt:
    """A proof by z3, which cvc5 re-checks when it is installed.

    `steps(by, ...)` takes a `Proof` and any of the statement's variables, by name. So does
    `decreasing`, the integer measure of an induction. Folds are unfolded `unfoldings` deep, and
    `effort` scales the solver's limit. A proof only `for_each` of some listed values is `checked`.
    `example_steps` prove that the `example` meets hypotheses which cannot simply be run.
    """

    twin: Twin
    steps: Function | None = None
    _: KW_ONLY
    decreasing: Function | None = None
    example: Instance | None = None
    example_steps: Function | None = None
    for_each: tuple[Instance, ...] | None = None
    unfoldings: int = 1
    effort: float = 1
    method: ClassVar[str] = "smt"

    def __post_init__(self) -> None:
        integer("unfoldings", self.unfoldings)
        positive("effort", self.effort)
        if self.for_each is not None and (self.decreasing is not None or not self.for_each):
            raise InputError("for_each needs at least one case, and allows no induction")

    def proves(self, claim: Claim) -> Callable[[Function], None]:
        """As a decorator: give `claim` this proof, with the decorated function as its steps."""
        return lambda steps: claim.by(replace(self, steps=steps))

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        if self.for_each is None:
            return self._prove(claim, {})
        cases = [self._prove(claim, fixed) for fixed in self.for_each]
        listed = "; ".join(", ".join(f"{k} = {v}" for k, v in c.items()) for c in self.for_each)
        return replace(
            min(cases, key=lambda case: len(case.facts["solvers"])),
            verdict=Verdict.CHECKED,
            summary=f"proved only for {listed}",
            uses=tuple(dict.fromkeys(lemma for case in cases for lemma in case.uses)),
            scripts=tuple(script for case in cases for script in case.scripts),
        )

    def _prove(self, claim: Claim, fixed: Instance) -> Outcome:
        said = claim.formal
        at = instance_of(said, **{**arbitrary(said), **fixed})
        formulas = formulas_of(said, at)
        record = Record(claim, at, self.decreasing, self.unfoldings, self.effort)
        with zero_outside():
            statement = said(**at)
            premise = all_of(membership(said, at), statement.premise)
            facts = derive(record, premise, statement.conclusion, self.steps, formulas)
        facts |= guarded(record, formulas, self.twin, self.example, self.example_steps, fixed)
        how = "" if self.decreasing is None else ", by induction"
        summary = f"derived by {' and '.join(facts['solvers'])}{how}"
        return record.outcome(self.method, Verdict.PROVED, summary, facts)
