"""Guards against proofs that say nothing: the hypotheses must hold somewhere, the statement must
turn false when one thing in it is changed, and each textbook result must be needed.

The first two are shown by running the statement on an instance.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from inspect import isgeneratorfunction, unwrap
from typing import Any

from learnlaws.proofs.kernel.claims import Claim, Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Record, Rules, Steps, derive
from learnlaws.proofs.kernel.instances import as_data, broken_hypothesis, is_counterexample, is_true
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    arbitrary,
    call_with,
    instance_of,
    membership,
    on_terms,
)
from learnlaws.proofs.tactics import explaining
from learnlaws.proofs.tactics.proof import Proof
from learnlaws.proofs.tactics.searching import candidates
from learnlaws.proofs.tactics.twins import Twin, without
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import Function, Value, all_of, negate
from learnlaws.spec.undefined import zero_outside


def has_own_steps(claim: Claim) -> bool:
    return claim.statement is not None and isgeneratorfunction(unwrap(claim.statement))


def own_steps(by: Proof, record: Record) -> None:
    """The rest of a function that yields its statement."""
    rest = unwrap(record.claim.formal)(**record.variables)
    next(rest)
    with suppress(StopIteration):
        rest.send(by)
        raise TypeError("a claim yields one statement, and then only takes steps")


def as_rules(steps: Function | None) -> Steps:
    """An author's steps, which take a `Proof` and any of the variables by name, for the kernel."""

    def take(rules: Rules) -> None:
        by, record = Proof(rules), rules.record
        try:
            if steps is own_steps:
                own_steps(by, record)
            elif steps is not None:
                call_with(steps, record.variables, by)
            goal = by.goal
            with explaining.located("{}:{}".format(*record.claim.location)):
                by.have(goal)
        except explaining.FailedStep as failure:
            raise NotProved(explaining.explained(failure, record)) from None
        except (TypeError, ValueError) as error:
            raise Unsound(f"{explaining.line_of(error)}{type(error).__name__}: {error}") from error
        cited = {fact.source for each in record.discharged for fact in each.obligation.facts}
        for lemma in dict.fromkeys(record.uses):
            if lemma in cited and lemma.kind == "textbook" and not _needs(record, lemma):
                raise Unsound(f"the derivation does not need {lemma.id}")

    return take


def _needs(record: Record, lemma: Claim) -> bool:
    return any(
        not attempt.obligation.without(lemma).holds(record.effort, attempt.views)
        for attempt in reversed(record.discharged)
        if any(fact.source is lemma for fact in attempt.obligation.facts)
    )


def guard(
    record: Record,
    twin: Twin | None,
    example: Instance | None,
    example_steps: Function | None = None,
) -> tuple[dict[str, Any], Sequence[Instance]]:
    """Show an instance that meets the hypotheses, and one at which the twin is false.

    With no twin given, each hypothesis is dropped in turn until one is seen to matter.
    """
    if not isinstance(twin, Twin | None):
        raise TypeError(f"a twin is `without(...)` or `changing(...)`, not {twin!r}")
    said = record.claim.formal

    def meets(at: Instance) -> bool:
        return broken_hypothesis(said(**at)) is None

    example = _shown(record, example, example_steps, lambda at: said(**at).premise, meets)
    if example is None:
        raise Unsound("no instance was shown to meet the hypotheses: they may be contradictory")
    for each in [twin] if twin else _twins_of(said):
        fails = partial(_fails, each, said)
        replays = partial(_replays, each, said)
        if (found := _shown(record, each.counterexample, each.steps, fails, replays)) is not None:
            facts = {"example": example, "twin": each.description, "twin_fails_at": found}
            return as_data(facts), [example, found]
    if twin:
        with zero_outside():
            twin.of(said, example)  # the search passes over errors, such as a misspelt name
        raise Unsound(f"the twin {twin.description} was not refuted: it may be true")
    return {"example": as_data(example)}, [example]


def _twins_of(said: Proposition) -> Iterator[Twin]:
    """From the last hypothesis back, since the first are mostly about shapes."""
    with on_terms():
        names = list(said(**arbitrary(said)).hypotheses)
    return map(without, reversed(names))


def _fails(twin: Twin, said: Proposition, at: Instance) -> Value:
    statement = twin.of(said, at)
    return all_of(statement.premise, negate(statement.conclusion))


def _replays(twin: Twin, said: Proposition, at: Instance) -> bool:
    return is_counterexample(twin.of(said, at))


def _shown(
    record: Record,
    offered: Instance | None,
    steps: Function | None,
    wanted: Callable[[Instance], Value],
    replays: Callable[[Instance], bool],
) -> Instance | None:
    """The offered instance or, failing an offer, a small one, if it stands up to being run."""
    said = record.claim.formal
    if steps is not None:
        return _derived(record, offered, wanted, steps)
    for candidate in candidates(said, wanted, total=True) if offered is None else [offered]:
        instance = instance_of(said, **candidate)
        # A twin that leaves a domain has failed too.
        with zero_outside(), suppress(Undecided):
            if is_true(membership(said, instance)) and replays(instance):
                return instance
    return None


def _derived(
    record: Record, at: Instance | None, wanted: Callable[[Instance], Value], steps: Function
) -> Instance:
    """Derive what is wanted of an instance. The proof is then no stronger than the lemmas used."""
    if at is None:
        raise Unsound("steps about an instance need that instance")
    said, aside = record.claim.formal, Record(record.claim, at, effort=record.effort)
    with on_terms():
        goal = all_of(membership(said, instance_of(said, **at)), wanted(at))
        derive(aside, True, goal, as_rules(steps))
    record.discharged += aside.discharged
    record.uses += aside.uses
    return at
