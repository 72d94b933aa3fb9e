"""Guards against proofs that say nothing: the hypotheses must hold somewhere, and the statement
must turn false when one thing in it is changed.

Both are shown by running the statement on an instance, so the search for one needs no trust.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from typing import Any

from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.derivation import Record, derive
from learnlaws.proofs.kernel.instances import as_data, broken_hypothesis, is_counterexample, is_true
from learnlaws.proofs.kernel.searching import candidates
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    Statement,
    instance_of,
    membership,
)
from learnlaws.spec.arguments import InputError
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import Function, Value, all_of, negate


@dataclass(frozen=True)
class Twin:
    """A statement with one thing changed, which must be false."""

    description: str
    of: Callable[[Proposition, Instance], Statement]
    counterexample: Instance | None = None
    steps: Function | None = None

    def at(self, **counterexample: Any) -> "Twin":
        """Say where the twin fails, when a search of small instances would not find it."""
        return replace(self, counterexample=counterexample)

    def because(self, steps: Function) -> "Twin":
        """Prove that it fails there, when that cannot simply be run."""
        return replace(self, steps=steps)


def without(hypothesis: str) -> Twin:
    """The twin that lacks the named hypothesis."""
    return Twin(f"without {hypothesis}", lambda said, at: said(**at).without(hypothesis))


def changing(**constant: Any) -> Twin:
    """The twin with a new value for one keyword-only constant or relation."""
    if len(constant) != 1:
        raise InputError("a twin changes exactly one constant")
    [(name, value)] = constant.items()

    def changed(said: Proposition, at: Instance) -> Statement:
        parameter = signature(said).parameters.get(name)
        if parameter is None or parameter.kind is not Parameter.KEYWORD_ONLY:
            raise Unsound(f"the statement has no keyword-only constant named {name!r}")
        return said(**at, **constant)

    return Twin(f"with {name} = {as_data(value)}", changed)


def guard(
    record: Record, twin: Twin, example: Instance | None, example_steps: Function | None = None
) -> tuple[Instance, Instance]:
    """An instance that meets the hypotheses, and one at which the twin is false."""
    if not isinstance(twin, Twin):
        raise TypeError(f"a twin is `without(...)` or `changing(...)`, not {twin!r}")
    said = record.claim.formal

    def twin_fails(at: Instance) -> Value:
        statement = twin.of(said, at)
        return all_of(statement.premise, negate(statement.conclusion))

    if example_steps is None:
        example = _find(
            said,
            example,
            lambda at: said(**at).premise,
            lambda at: broken_hypothesis(said(**at)) is None,
        )
    else:
        _show(record, example, lambda at: said(**at).premise, example_steps)
    if example is None:
        raise Unsound("no instance was shown to meet the hypotheses: they may be contradictory")

    counterexample = twin.counterexample
    if twin.steps is None:
        counterexample = _find(
            said, counterexample, twin_fails, lambda at: is_counterexample(twin.of(said, at))
        )
    else:
        _show(record, counterexample, twin_fails, twin.steps)
    if counterexample is None:
        raise Unsound(f"the twin {twin.description} was not refuted: it may be true")
    return example, counterexample


def _show(
    record: Record, at: Instance | None, wanted: Callable[[Instance], Value], steps: Function
) -> None:
    """Derive what is wanted of an instance. The proof is then no stronger than the lemmas used."""
    if at is None:
        raise Unsound("steps about an instance need that instance")
    goal = all_of(
        membership(record.claim.formal, instance_of(record.claim.formal, **at)), wanted(at)
    )
    aside = Record(record.claim, at, effort=record.effort)
    derive(aside, True, goal, steps)
    record.discharged += aside.discharged
    record.uses += [lemma for lemma in aside.uses if lemma not in record.uses]


def _find(
    said: Proposition,
    offered: Instance | None,
    wanted: Callable[[Instance], Value],
    replays: Callable[[Instance], bool],
) -> Instance | None:
    """The offered instance or, failing an offer, a small one, if it stands up to being run."""
    for candidate in candidates(said, wanted) if offered is None else [offered]:
        instance = instance_of(said, **candidate)
        with suppress(Undecided):
            if is_true(membership(said, instance)) and replays(instance):
                return instance
    return None
