"""Premises that are not derived: recursive definitions, tested laws and textbook results."""

from collections.abc import Sequence
from contextlib import suppress
from functools import wraps
from inspect import signature
from itertools import chain, islice
from typing import Any, ClassVar, Unpack

import z3

from learnlaws.proofs.kernel.agreement import Formulas, drawn, require_agreement
from learnlaws.proofs.kernel.claims import Claim, Details, Outcome, Unsound
from learnlaws.proofs.kernel.instances import is_counterexample, witness_data
from learnlaws.proofs.kernel.searching import candidates
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined, require_exact
from learnlaws.proofs.kernel.statements import Instance, Statement, arbitrary, given, membership
from learnlaws.proofs.kernel.symbolic import domains, solvers, symbols
from learnlaws.proofs.kernel.symbolic.terms import Expression, condition
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import InputError
from learnlaws.spec.definitions import Characterised, Recursive
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import all_of, negate

DRAWN = 40
EFFORT = 0.02
"""A true premise uses all of it, and a false one seldom needs more."""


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


class Challenge:
    """The kernel's own attempt to refute a premise that is only tested, whatever its tests are.

    Finding nothing is no evidence, and gives an inconclusive outcome.
    """

    method: ClassVar[str] = "witness"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        said = claim.formal
        formulas = formulas_of(said, arbitrary(said))

        def fails(at: Instance) -> Any:
            return all_of((statement := said(**at)).premise, negate(statement.conclusion))

        for instance in chain(islice(drawn(said), DRAWN), candidates(said, fails, EFFORT)):
            with suppress(Undecided):
                if is_counterexample(statement := said(**instance)):
                    require_exact(said, instance)
                    summary = "the kernel's search of its sorts found a counterexample"
                    witness = witness_data(instance, statement)
                    return Outcome(self.method, Verdict.REFUTED, summary, witness=witness)
        require_agreement(formulas)
        require_defined(formulas)
        if _has_a_model_against_it(formulas):
            raise Unsound("z3 finds it false, though at no instance that can be written exactly")
        return Outcome(self.method, Verdict.OPEN, "", inconclusive=True)


def _has_a_model_against_it(formulas: Formulas) -> bool:
    """A model counts only if z3 knows all that the symbols mean, which it does not of a sum."""
    sorts = condition(membership(formulas.said, formulas.variables))
    against = domains.zeroed(z3.And(sorts, formulas.premise, z3.Not(formulas.conclusion)))
    return _is_plain(against) and solvers.Question([against]).ask_z3(EFFORT) == "sat"


def _is_plain(node: Expression) -> bool:
    return symbols.meaning_of(node) is None and all(map(_is_plain, symbols.children_of(node)))
