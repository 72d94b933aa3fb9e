"""The contract of a formula that the user writes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from learnlaws.oracle.judges.closed_form import Formula, condition_at, variances
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.subjects.data import moved
from learnlaws.spec.arguments import InputError, flag, integer, one_of, shown
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.generators.dataset import TASKS, Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

OUTPUTS = {"classification": ("probabilities", "decisions"), "regression": ("deviations",)}
INVARIANCES = {"translation": "large-offset", "scaling": "extreme-scale"}
"""Each with the extreme law that it brings."""

Fit = Callable[[Rows], Callable[[Any], Any] | None]


@dataclass(frozen=True, repr=False)
class ClosedForm(Formula):
    """Your own contract. `formula(rows)` gives the exact answer as a function of a query.

    `rows` is a `Rows` of `learnlaws.spec.closed_forms`. A regressor's answer is a number or an
    `Enclosure`. A classifier's is a mapping from each class to its score, and the highest wins.
    None, or a division by zero, leaves the answer open. `min_rows` and `non_negative` say which
    data the formula is for.
    """

    formula: Fit
    task: str = field(default="regression", kw_only=True)
    output: str | None = field(default=None, kw_only=True)
    """What else the formula fixes. With "deviations" an answer is a `Normal`. With "probabilities"
    the scores are log probabilities, up to a constant, and with "decisions" they are the decision
    values."""
    invariant: Sequence[str] = field(default=(), kw_only=True)
    """May list "translation" and "scaling". Each adds its law, and an extreme one."""
    min_rows: int = field(default=2, kw_only=True)
    non_negative: bool = field(default=False, kw_only=True)
    hints: Mapping[str, Fit] = field(default_factory=dict, kw_only=True, repr=False)
    """Other formulas by their descriptions: likely slips, named if the subject follows one."""

    def __post_init__(self) -> None:
        super().__post_init__()
        outputs = OUTPUTS[one_of("task", self.task, TASKS)]
        if self.output is not None:
            one_of("output", self.output, outputs)
        integer("min_rows", self.min_rows, at_least=1, at_most=200)
        flag("non_negative", self.non_negative)
        if not callable(self.formula):
            raise InputError(f"formula must be a function of the rows, not {shown(self.formula)}")
        if not isinstance(self.hints, Mapping) or not all(map(callable, self.hints.values())):
            raise InputError(f"hints must map descriptions to formulas, not {shown(self.hints)}")
        listed = self.invariant
        names = listed if isinstance(listed, list | tuple | set) else [listed]
        declared = sorted({one_of("invariant", name, tuple(INVARIANCES)) for name in names})
        if self.non_negative and "translation" in declared:
            raise InputError("invariant cannot list translation if the features are non_negative")
        object.__setattr__(self, "invariant", tuple(declared))

    @property
    def scope(self) -> str:
        return "the formula that was given"

    @property
    def symmetries(self) -> set[str]:
        return {*self.invariant, *(INVARIANCES[name] for name in self.invariant)}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        try:
            answer = self.formula(rows)
        except ZeroDivisionError:
            answer = None
        if answer is None:
            return lambda x: None
        if not callable(answer):
            raise InputError(f"formula must return a function of a query, not {shown(answer)}")
        return lambda x: answer(rows.query(x))

    def condition(self, data: Dataset) -> float:
        """With nothing known of the formula, it is taken to invert the features' covariance."""
        return condition_at(data, variances(data).min())

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        return moved(data, abs) if self.non_negative else data

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and not (
            self.non_negative and min(map(min, data.X + data.queries)) < 0
        )

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for description, formula in self.hints.items():
            yield description, replace(self, formula=formula)
