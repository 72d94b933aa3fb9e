"""Refutation by one stored instance."""

import dataclasses
from types import FunctionType
from typing import Any, ClassVar

from learnlaws.proofs.kernel.claims import Claim, Outcome, Unsound
from learnlaws.proofs.kernel.derivation import Record, Steps, derive
from learnlaws.proofs.kernel.exactness import leaves
from learnlaws.proofs.kernel.instances import broken_hypothesis, is_true, witness_data
from learnlaws.proofs.kernel.soundness import formulas_of, require_exact
from learnlaws.proofs.kernel.statements import instance_of, on_terms, statement_at
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.logic import all_of, negate


class Replay:
    """Exact data that meet every hypothesis, and on which the conclusion fails.

    For a conclusion about all n, a subclass gives steps which derive that it fails there.
    """

    method: ClassVar[str] = "witness"

    def __init__(self, **instance: Any) -> None:
        self._instance = instance
        self._rules: Steps | None = None

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        instance = instance_of(claim.formal, **self._instance)
        if any(isinstance(leaf, FunctionType) for leaf in leaves(instance)):
            raise Unsound("a witness is exact data, so it holds no function: use `Listed`")
        statement = statement_at(claim.formal, instance)
        record, facts = Record(claim, instance), {}
        if self._rules is not None:
            formulas = formulas_of(claim.formal, instance)
            with on_terms():
                total = claim.formal(**instance)
                fails_here = all_of(total.premise, negate(total.conclusion))
                facts = derive(record, True, fails_here, self._rules, formulas)
        elif (name := broken_hypothesis(statement)) is not None:
            raise Unsound(f"the witness breaks the hypothesis {name!r}")
        elif is_true(statement.conclusion):
            raise Unsound("the witness does not replay: the conclusion holds on it")
        require_exact(claim.formal, instance)
        summary = "every hypothesis holds on the witness, and the conclusion fails"
        outcome = record.outcome(self.method, Verdict.REFUTED, summary, facts)
        return dataclasses.replace(outcome, witness=witness_data(instance, statement))
