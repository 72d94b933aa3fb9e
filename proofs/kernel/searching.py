"""Asks the solver for small instances. It needs no trust, since each is then run."""

from collections.abc import Callable, Iterator

from learnlaws.proofs.kernel.sorts import Number, Supply
from learnlaws.proofs.kernel.statements import Instance, Proposition, variables
from learnlaws.proofs.kernel.symbolic import solvers, symbols
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.spec.logic import Value, between
from learnlaws.spec.undefined import zero_outside

SEARCHED_SIZES = (1, 2, 3, 4, 0)
LARGEST_INTEGER = 1000
"""When integers are not held to the size. A sum that long can still be run."""


def candidates(
    said: Proposition, wanted: Callable[[Instance], Value], effort: float = 0.25
) -> Iterator[Instance]:
    """Small instances at which the solver believes that `wanted` holds."""
    # Small integers keep each fold within reach of its unfoldings.
    bounds = [(size, size) for size in SEARCHED_SIZES] + [(2, LARGEST_INTEGER)]
    for size, largest in bounds:
        with zero_outside():
            candidate = _candidate(said, wanted, size, largest, effort)
        if candidate is not None:
            yield candidate


def _candidate(
    said: Proposition, wanted: Callable[[Instance], Value], size: int, largest: int, effort: float
) -> Instance | None:
    unknowns: list[Value] = []
    formulas = []

    def build(supply: Supply) -> Instance:
        return {name: sort.small(supply, size) for name, sort in variables(said).items()}

    def unknown(sort: Number) -> Value:
        unknowns.append(sort.variable(f"unknown!{len(unknowns)}"))
        if sort.integer:
            formulas.append(condition(between(-largest, unknowns[-1], largest)))
        return unknowns[-1]

    formulas.append(condition(wanted(build(unknown))))
    formulas += symbols.unfoldings(formulas, depth=size + 2)
    values = solvers.Question(formulas).solution([each.expression for each in unknowns], effort)
    return None if values is None else build(lambda _: values.pop(0))
