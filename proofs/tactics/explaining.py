"""What a failed step prints: its line, its goal, the facts, and the solver's model."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import walk_tb

import z3

from learnlaws.proofs import printing
from learnlaws.proofs.kernel.derivation import NotProved, Record
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.symbols import children_of, conjuncts
from learnlaws.proofs.kernel.symbolic.terms import Expression, condition
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.spec.logic import Value

MOST_SHOWN = 12

_MACHINERY = ("learnlaws.proofs.tactics", "learnlaws.proofs.kernel", "contextlib")


@dataclass
class Step:
    """What the author asked for, which the kernel's own question may no longer show."""

    goal: Value
    since: Sequence[Value] | None
    place: str = ""


class FailedStep(NotProved):
    def __init__(self, cause: NotProved, step: Step) -> None:
        super().__init__(str(cause), cause.obligation)
        self.step = step


def authors_line() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_MACHINERY):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def line_of(error: Exception) -> str:
    """The author's step that raised it."""
    for frame, line in walk_tb(error.__traceback__):
        if not frame.f_globals.get("__name__", "").startswith(_MACHINERY):
            return f"{frame.f_code.co_filename}:{line}: "
    return ""


@contextmanager
def step(goal: Value, since: Sequence[Value] | None) -> Iterator[None]:
    try:
        yield
    except FailedStep:
        raise
    except NotProved as failure:
        is_ours = since is not None and failure.obligation and not failure.obligation.facts
        raise FailedStep(failure, Step(goal, since if is_ours else None, authors_line())) from None


@contextmanager
def located(place: str) -> Iterator[None]:
    """A goal that fails at the end of a block is that of the line that began it."""
    try:
        yield
    except FailedStep as failure:
        failure.step.place = place
        raise


def explained(failure: FailedStep, record: Record) -> str:
    head = f"{failure.step.place}: {failure}"
    if (obligation := failure.obligation) is None:
        return head
    goal, facts = obligation.goal, [fact.formula for fact in obligation.facts]
    if failure.step.since is not None:
        goal, facts = condition(failure.step.goal), list(map(condition, failure.step.since))

    def text(node: Expression) -> str:
        return printing.text(node, record.claim.statement, most=300)

    parts = list({part.get_id(): part for fact in facts for part in conjuncts(fact)}.values())
    lines = [head, f"goal: {text(goal)}"]
    if len(parts) > MOST_SHOWN:
        lines.append(f"({len(parts) - MOST_SHOWN} earlier facts are left out)")
    lines += [f"fact: {text(part)}" for part in parts[-MOST_SHOWN:]]
    formulas = [*facts, z3.Not(goal)]
    question = solvers.Question([*formulas, *unfoldings(formulas, obligation.unfoldings)])
    atoms = list({atom.get_id(): atom for f in [goal, *parts[::-1]] for atom in _atoms(f)}.values())
    if atoms and (values := question.solution(atoms[:MOST_SHOWN], effort=0.1)):
        pairs = (f"{text(atom)} = {value}" for atom, value in zip(atoms, values, strict=False))
        lines.append(f"z3's model: {', '.join(pairs)}")
    return "\n".join(lines)


def _atoms(node: Expression) -> Iterator[Expression]:
    """The numbers in a formula that arithmetic cannot look into."""
    if z3.is_app_of(node, z3.Z3_OP_UNINTERPRETED):
        yield node
    if z3.is_app(node):
        for child in children_of(node):
            yield from _atoms(child)
