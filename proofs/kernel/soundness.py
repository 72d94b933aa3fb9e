"""What the kernel asks of a statement that solvers see, before it believes what they say of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from learnlaws.proofs.kernel.agreement import Formulas, require_agreement
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.exactness import watching
from learnlaws.proofs.kernel.instances import described
from learnlaws.proofs.kernel.obligations import Attempt, Fact, Obligation
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    membership,
    none_dropped,
    on_terms,
)
from learnlaws.proofs.kernel.symbolic import domains
from learnlaws.proofs.kernel.symbolic.outlines import LINEAR_VIEWS, VIEWS, View
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition
from learnlaws.spec.undefined import zero_outside


@contextmanager
def exactly(said: Proposition, instance: Instance, blame: str) -> Iterator[None]:
    """Raise if the block's run of the statement is inexact."""
    with watching(said, instance) as watcher, zero_outside(False):
        yield
    if watcher.cause:
        raise Unsound(f"{blame}: {watcher.cause}")


def formulas_of(said: Proposition, variables: Instance) -> Formulas:
    with on_terms(), exactly(said, variables, "a proof takes no rounded number"), none_dropped():
        return Formulas.of(said, variables)


def require_exact(said: Proposition, instance: Instance) -> None:
    """Raise unless a counterexample is free of rounding, and of any mistake about terms."""
    with exactly(said, instance, f"the failure at {described(instance)} may be rounding"):
        statement = said(**instance)
        truths = [*statement.hypotheses.values(), statement.conclusion]
    if any(isinstance(truth, Term) for truth in truths):  # an endless range was left to the solver
        require_agreement(Formulas.of(said, instance), fixed=instance)


def require_defined(
    formulas: Formulas, facts: Sequence[Fact] = (), effort: float = 1
) -> list[Attempt]:
    """Derive that no operation outside its domain decides the hypotheses or, where they and the
    facts hold, the conclusion."""
    sorts = Fact(domains.zeroed(condition(membership(formulas.said, formulas.variables))))
    known = (sorts, Fact(domains.zeroed(formulas.premise)))
    parts: list[tuple[Expression, tuple[Fact, ...], tuple[Fact, ...]]]
    parts = [(formulas.premise, known[:1], ()), (formulas.conclusion, known, tuple(facts))]
    return [_derive_defined(*part, effort) for part in parts if domains.causes(part[0])]


def _derive_defined(
    formula: Expression, known: tuple[Fact, ...], more: tuple[Fact, ...], effort: float
) -> Attempt:
    def attempt(goal: Expression, facts: tuple[Fact, ...], views: Sequence[View]) -> Attempt:
        return Obligation(facts, goal, unfoldings=1).attempt(effort, views)

    # Most domains are plain to see, and each fact that is not needed is a way to get lost.
    for views, defined, facts in product(
        (LINEAR_VIEWS, VIEWS[len(LINEAR_VIEWS) :]),
        (domains.plainly_defined, domains.defined),
        (known, known + more) if more else (known,),
    ):
        if (whole := attempt(defined(formula), facts, views)).answer == "unsat":
            return whole
    causes = domains.causes(formula)
    alone = {c: domains.plainly_defined(domains.zeroed(formula, causes - {c})) for c in causes}
    doubtful = [
        c for c in sorted(alone) if attempt(alone[c], known, LINEAR_VIEWS).answer != "unsat"
    ]
    raise Unsound(
        f"z3 cannot rule out {'; '.join(doubtful or sorted(causes))}. Rule it out by a hypothesis "
        "or by `by.have`, or give the call a default"
    )
