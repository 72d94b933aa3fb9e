"""A twin is a statement with one thing changed. It must be false, or the proof says too little."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from typing import Any

from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.instances import as_data
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    Statement,
)
from learnlaws.spec.arguments import InputError
from learnlaws.spec.logic import Function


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
