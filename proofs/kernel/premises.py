"""What a proof may assume of a named quantity: its recursion, or its tested law."""

from collections.abc import Sequence
from functools import wraps
from inspect import signature
from typing import Any, ClassVar, Unpack

from learnlaws.proofs.kernel.agreement import require_agreement
from learnlaws.proofs.kernel.claims import Claim, Details, Outcome, Unsound
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined
from learnlaws.proofs.kernel.statements import Statement, arbitrary, given
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import InputError
from learnlaws.spec.definitions import Characterised, Recursive


def unfolding(
    id: str,
    says: str,
    of: Recursive | Characterised,
    sorts: Sequence[object],
    **details: Unpack[Details],
) -> Claim:
    """What a proof may assume of a spec's named quantity, at arguments of these sorts.

    For a recursive one that is its body, once the kernel has shown that it terminates. For a
    characterised one it is its law, which is only tested, so what follows from it is `reduced`.
    """
    if not isinstance(of, Recursive | Characterised):
        raise InputError(f"of must be @recursive or @characterised_by a law, in {id}")
    source = of.body if isinstance(of, Recursive) else of.law
    parameters = signature(source)

    @wraps(source)
    def statement(*values: Any, **named: Any) -> Statement:
        at = parameters.bind(*values, **named).args
        return given().then(
            of(*at) == of.unfolded(*at) if isinstance(of, Recursive) else source(*at)
        )

    statement.__annotations__ = dict(zip(parameters.parameters, sorts, strict=True))
    if isinstance(of, Recursive):
        details["evidence"] = [_Termination(), *details.get("evidence", ())]
    details.setdefault("expected", Verdict.DEFINED)
    return Claim(id, says, statement, kind="unfolding", **details)


class _Termination:
    """A recursive call that does not descend is undefined, so a body that is defined terminates."""

    method: ClassVar[str] = "smt"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        formulas = formulas_of(claim.formal, arbitrary(claim.formal))
        if require_agreement(formulas) is not None:
            raise Unsound("the body gives two values at the same arguments")
        scripts = tuple(attempt.script for attempt in require_defined(formulas))
        summary = "it terminates, and is defined at all arguments"
        return Outcome(self.method, Verdict.PROVED, summary, {"solvers": ["z3"]}, scripts=scripts)
