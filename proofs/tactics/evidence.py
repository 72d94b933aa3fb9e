"""Proofs and witnesses, as an author offers them."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import partial
from typing import ClassVar

from learnlaws.proofs.kernel.claims import Claim, Outcome
from learnlaws.proofs.kernel.derivation import Record
from learnlaws.proofs.kernel.evidence.smt import derivation, identity
from learnlaws.proofs.kernel.evidence.subdivision import subdivision
from learnlaws.proofs.kernel.evidence.witness import Replay
from learnlaws.proofs.kernel.statements import Instance
from learnlaws.proofs.tactics.guards import as_rules, guard, has_own_steps, own_steps
from learnlaws.proofs.tactics.twins import Twin
from learnlaws.spec.arguments import InputError, integer, positive, rational, shown
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Function


@dataclass(frozen=True)
class Smt:
    """A proof by z3, which cvc5 re-checks when it is installed.

    Its steps are those after the claim's `yield`, or else `steps(by, ...)`, which takes a `Proof`
    and any of the statement's variables, by name. So does `decreasing`, the integer measure of an
    induction. Folds are unfolded `unfoldings` deep, and `effort` scales the solver's limit. A proof
    only `for_each` of some listed values is `checked`. `example_steps` prove that the `example`
    meets hypotheses which cannot simply be run. A `twin` and an `example` are searched for, unless
    they are given.
    """

    twin: Twin | None = None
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
        weakest = min(cases, key=lambda case: len(case.facts["solvers"]))
        return replace(
            weakest,
            summary=f"proved only for {listed}",
            uses=tuple(dict.fromkeys(lemma for case in cases for lemma in case.uses)),
            scripts=tuple(script for case in cases for script in case.scripts),
        )

    def _prove(self, claim: Claim, fixed: Instance) -> Outcome:
        record = Record(claim, fixed, self.decreasing, self.unfoldings, self.effort)
        steps = self.steps or (own_steps if has_own_steps(claim) else None)
        guarded = partial(
            guard, twin=self.twin, example=self.example, example_steps=self.example_steps
        )
        return derivation(record, as_rules(steps), guarded)


@dataclass(frozen=True)
class Algebra:
    """A proof by sympy of one or more equations.

    The hypotheses serve to settle each case distinction, and so to show no denominator is 0.
    """

    twin: Twin | None = None
    _: KW_ONLY
    example: Instance | None = None
    method: ClassVar[str] = "algebra"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        return identity(Record(claim, {}), partial(guard, twin=self.twin, example=self.example))


class Subdivision:
    """A proof by interval arithmetic, on a box that holds all that meets the hypotheses.

    Give the ends of each variable, as in `Subdivision(x=(0, 1))`. It needs an inequality with room
    to spare everywhere in the box.
    """

    method: ClassVar[str] = "subdivision"

    def __init__(self, **box: tuple[int | Fraction, int | Fraction]) -> None:
        for name, ends in box.items():
            if not isinstance(ends, tuple | list) or len(ends) != 2:
                raise InputError(f"{name} must be a pair (low, high), not {shown(ends)}")
        self._box = {x: Enclosure(*(rational(x, end) for end in box[x])) for x in box}

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        return subdivision(Record(claim, {}), self._box, partial(guard, twin=None, example=None))


class Witness(Replay):
    """Exact data that meet every hypothesis, and on which the conclusion fails."""

    steps: Function | None = None

    def refutes(self, claim: Claim) -> Callable[[Function], None]:
        """As a decorator, for a conclusion about all n: the steps prove that it fails here."""

        def attach(steps: Function) -> None:
            self.steps, self._rules = steps, as_rules(steps)
            claim.by(self)

        return attach
