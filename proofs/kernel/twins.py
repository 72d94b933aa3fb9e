"""Guards against proofs that say nothing: the hypotheses must hold somewhere, and the statement
must turn false when one thing in it is changed.

Both are shown by running the statement on an instance, so the search for one needs no trust.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from typing import Any

from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.instances import as_data, broken_hypothesis, is_counterexample, is_true
from learnlaws.proofs.kernel.sorts import Number, Supply
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    Statement,
    instance_of,
    membership,
    variables,
)
from learnlaws.proofs.kernel.symbolic import solvers, symbols
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import Value, all_of, between, negate

SEARCHED_SIZES = (1, 2, 3, 4, 0)


@dataclass(frozen=True)
class Twin:
    """A statement with one thing changed, which must be false."""

    description: str
    of: Callable[[Proposition, Instance], Statement]
    counterexample: Instance | None = None

    def at(self, **counterexample: Any) -> "Twin":
        """Say where the twin fails, when a search of small instances would not find it."""
        return replace(self, counterexample=counterexample)


def without(hypothesis: str) -> Twin:
    """The twin that lacks the named hypothesis."""
    return Twin(f"without {hypothesis}", lambda said, at: said(**at).without(hypothesis))


def changing(**constant: Any) -> Twin:
    """The twin with a new value for one keyword-only constant or relation."""
    if len(constant) != 1:
        raise ValueError("a twin changes exactly one constant")
    [(name, value)] = constant.items()

    def changed(said: Proposition, at: Instance) -> Statement:
        parameter = signature(said).parameters.get(name)
        if parameter is None or parameter.kind is not Parameter.KEYWORD_ONLY:
            raise Unsound(f"the statement has no keyword-only constant named {name!r}")
        return said(**at, **constant)

    return Twin(f"with {name} = {as_data(value)}", changed)


def guard(said: Proposition, twin: Twin, example: Instance | None) -> dict[str, Any]:
    """Show the hypotheses satisfiable and the twin false, and return the facts to report."""
    example = _find(
        said,
        [example] if example is not None else _candidates(said, lambda at: said(**at).premise),
        lambda at: broken_hypothesis(said(**at)) is None,
        "no instance was shown to meet the hypotheses: they may be contradictory",
    )

    def twin_fails(at: Instance) -> Value:
        statement = twin.of(said, at)
        return all_of(statement.premise, negate(statement.conclusion))

    counterexample = _find(
        said,
        _candidates(said, twin_fails) if twin.counterexample is None else [twin.counterexample],
        lambda at: is_counterexample(twin.of(said, at)),
        f"the twin {twin.description} was not refuted: it may be true",
    )
    return {
        "example": as_data(example),
        "twin": twin.description,
        "twin_fails_at": as_data(counterexample),
    }


def _find(
    said: Proposition, candidates: Any, fits: Callable[[Instance], bool], complaint: str
) -> Instance:
    for candidate in candidates:
        instance = instance_of(said, **candidate)
        try:
            if is_true(membership(said, instance)) and fits(instance):
                return instance
        except Undecided:
            continue
    raise Unsound(complaint)


def _candidates(said: Proposition, wanted: Callable[[Instance], Value]) -> Iterator[Instance]:
    """Small instances at which the solver believes that `wanted` holds."""
    for size in SEARCHED_SIZES:
        if (candidate := _candidate(said, wanted, size)) is not None:
            yield candidate


def _candidate(
    said: Proposition, wanted: Callable[[Instance], Value], size: int
) -> Instance | None:
    unknowns: list[Value] = []
    formulas = []

    def build(supply: Supply) -> Instance:
        return {name: sort.small(supply, size) for name, sort in variables(said).items()}

    def unknown(sort: Number) -> Value:
        unknowns.append(sort.variable(f"unknown!{len(unknowns)}"))
        if sort.integer:  # keeps each fold within reach of its unfoldings
            formulas.append(condition(between(-size, unknowns[-1], size)))
        return unknowns[-1]

    formulas.append(condition(wanted(build(unknown))))
    formulas += symbols.unfoldings(formulas, depth=size + 2)
    values = solvers.solution(formulas, [each.expression for each in unknowns])
    return None if values is None else build(lambda _: values.pop(0))
