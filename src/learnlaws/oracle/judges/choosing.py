"""Contracts with parameters that the subject chooses for itself, as by cross-validation."""

import math
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError


@dataclass(frozen=True, repr=False)
class Choosing(Learner):
    """A parameter that is a string names the fitted attribute that holds its value, as in
    `Ridge("alpha_")`. The subject's choice of that value is not judged, and the report says so."""

    @property
    def chosen(self) -> dict[str, str]:
        """The parameters that the subject chooses, each with its attribute."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: value for name, value in values if is_attribute(value)}

    def as_fitted(self, run: Run) -> Self:
        """The contract at the values that the run's model chose."""
        values = {name: self._chosen_value(run.attribute(at)) for name, at in self.chosen.items()}
        try:
            return replace(self, **values) if values else self
        except InputError as error:
            raise Undecidable(f"the subject chose a value with no spec: {error}") from None

    def _chosen_value(self, value: Any) -> Any:
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def is_attribute(value: Any) -> bool:
    return isinstance(value, str) and value.endswith("_")


def slips(value: float) -> list[float]:
    """What a parameter becomes by a stray factor of 2, square or root, or by being ignored."""
    value = float(value)
    near = others(value, (2 * value, value / 2, value**2, math.sqrt(value), 1.0))
    return list(filter(is_in_scale, near))
