"""A refutation must be exact: a rounding error is no counterexample."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.instances import as_data
from learnlaws.proofs.kernel.statements import Instance, Proposition
from learnlaws.proofs.kernel.symbolic.terms import InexactTypeError, Term, expression


def leaves(value: Any) -> Iterator[Any]:
    """All that some data hold, however deep."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        value = [*value, *value.values()]
    elif dataclasses.is_dataclass(value):
        value = [getattr(value, part.name) for part in dataclasses.fields(value)]
    if isinstance(value, tuple | list | set | frozenset):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def require_exact(said: Proposition, instance: Instance) -> None:
    """Raise if the instance holds a float, or the statement is seen to make one of it."""
    cause: str | None
    if any(isinstance(leaf, float | complex | Decimal) for leaf in leaves(instance)):
        cause = "a witness is exact data, so it holds no float"
    else:
        cause = _rounding(said, instance)
    if cause:
        raise Unsound(f"the failure at {str(as_data(instance))[:200]} may be rounding: {cause}")


def _rounding(said: Proposition, instance: Instance) -> str | None:
    """Terms object to floats, so run the statement on them, as far as it goes."""
    watched = {
        name: Term(expression(value)) if type(value) in (int, Fraction) else value
        for name, value in instance.items()
    }
    if any(isinstance(value, Term) for value in watched.values()):
        with suppress(Exception):  # any other shows only that it was not written for terms
            try:
                said(**watched).conclusion  # noqa: B018  (it may be lazy)
            except InexactTypeError as error:
                return str(error)
    return None
