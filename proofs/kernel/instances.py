"""Runs a statement at values, through the spec, and records the values as data."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np
import z3

from learnlaws.proofs.kernel.obligations import Obligation
from learnlaws.proofs.kernel.statements import Instance, Statement
from learnlaws.proofs.kernel.symbolic import domains
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import Value
from learnlaws.spec.undefined import OutOfDomain, Undefined


def is_true(value: Value) -> bool:
    """Decide a condition that has no variables. An endless range leaves one for the solver."""
    if isinstance(value, bool | np.bool_ | Undefined):
        return bool(value)
    if not isinstance(value, Term):
        raise TypeError(f"a hypothesis or conclusion must be true or false, not {value!r}")

    def holds(goal: Expression) -> bool:
        return Obligation((), goal, unfoldings=1).holds()

    formula = condition(value)
    if not (causes := domains.causes(formula)) or holds(domains.defined(formula)):
        for truth, goal in ((True, formula), (False, z3.Not(formula))):
            if holds(domains.zeroed(goal)):
                return truth
    elif holds(z3.Not(domains.defined(formula))):
        raise OutOfDomain("; or ".join(sorted(causes)))
    raise Undecided(f"the solver cannot decide {str(value)[:200]}")


def broken_hypothesis(statement: Statement) -> str | None:
    """The first that is false. It may guard the others, which are undefined only if none is."""
    undefined = None
    for name, value in statement.hypotheses.items():
        try:
            if not is_true(value):
                return name
        except OutOfDomain as error:
            undefined = undefined or error
    if undefined:
        raise undefined
    return None


def is_counterexample(statement: Statement) -> bool:
    return broken_hypothesis(statement) is None and not is_true(statement.conclusion)


def witness_data(instance: Instance, statement: Statement) -> dict[str, Any]:
    return {"instance": as_data(instance), "computed": as_data(statement.shown)}


def described(instance: Instance) -> str:
    return str(as_data(instance))[:200]


def as_data(value: Any) -> Any:
    """The value as JSON, with rationals as strings."""
    if isinstance(value, np.ndarray | np.generic):
        return as_data(value.tolist())
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, Undefined):
        return "undefined"
    if isinstance(value, Mapping):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(as_data, value), key=str)
    if isinstance(value, tuple | list | range):
        return list(map(as_data, value))
    if isinstance(value, float) or _prints_itself(value):
        return str(value)
    if dataclasses.is_dataclass(value):
        return {part.name: as_data(getattr(value, part.name)) for part in dataclasses.fields(value)}
    return getattr(value, "__name__", type(value).__name__)


def _prints_itself(value: Any) -> bool:
    return any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
