"""What a learner's contract supplies, so that one set of laws serves them all."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.subjects.data import classes_of, has_gaps, live_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, Number, flag, integer, positive, shown
from learnlaws.spec.generators.dataset import Dataset, Recipe, grid_dataset
from learnlaws.spec.generators.layouts import Dice

SINGLE_PRECISION = 1e-4


@dataclass(frozen=True, repr=False)
class Learner(Contract, ABC):
    """The contract of a classifier or a regressor."""

    tolerance: float | None = field(default=None, kw_only=True)
    """Replaces the allowance for rounding. Declare about 1e-4 for a subject that takes float64 and
    computes in float32."""
    binary: bool = field(default=False, kw_only=True)
    """The subject is never given more than two classes."""
    n_features: int | None = field(default=None, kw_only=True)
    """The subject is given just this many features."""

    DTYPE: ClassVar[str] = "float64"
    """The type of the features in the plainest input."""
    OUTPUTS: ClassVar[tuple[str, ...]] = ("predictions",)
    """What the main law reads."""
    SCORES: ClassVar[tuple[str, ...]] = ("probabilities", "decisions")
    """The further outputs that `judge` speaks of. A regressor may list "deviations"."""
    LINEAR: ClassVar[bool] = False
    """Whether `coef_` and `intercept_` must give the decision values, or a regressor's answers."""
    APPROXIMATE: ClassVar[bool] = False
    """Whether two right fits may differ visibly, so that only the spec can judge another path."""
    LAWS: ClassVar[tuple[Any, ...]] = ()
    """Laws of this family alone, each made by `laws.law.law`."""
    STATEMENT: ClassVar[str] = "Each prediction is one that the exact spec allows."

    def __post_init__(self) -> None:
        flag("binary", self.binary)
        if self.n_features is not None:
            integer("n_features", self.n_features, at_least=1, at_most=1000)
        if self.tolerance is not None and positive("tolerance", self.tolerance) >= 1:
            raise InputError(f"tolerance must be below 1, not {shown(self.tolerance)}")

    @property
    @abstractmethod
    def classifies(self) -> bool: ...

    @abstractmethod
    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        """Raise `Wrong` unless the spec allows the run's answers to these queries.

        Raise `Undecidable` if the spec cannot say."""

    @property
    def under_examination(self) -> "Learner":
        """The contract as the laws see it."""
        return self

    @property
    def symmetries(self) -> set[str]:
        """Which of translation, scaling and the extreme laws, such as large-offset, apply."""
        return set()

    def lookalikes(self) -> Iterator[tuple[str, "Learner"]]:
        """The contracts that a subject might follow by mistake, each with a description."""
        return iter(())

    @property
    def reach(self) -> float:
        """The length to which data are scaled."""
        return 1

    @property
    def min_rows(self) -> int:
        return 2

    @property
    def effort(self) -> float:
        """The share of the usual number of cases that this contract's spec has time for."""
        return 1

    @property
    def takes_missing(self) -> bool:
        return False

    @property
    def own_label(self) -> Any:
        """A label that the contract names. Training labels must then be of the same type."""
        return None

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        """A dataset in the contract's domain."""
        return grid_dataset(dice, recipe)

    def admits(self, data: Dataset) -> bool:
        """Whether the contract says what must happen on this dataset."""
        live = live_rows(data)
        if len(live) < self.min_rows or (has_gaps(data) and not self.takes_missing):
            return False
        if self.n_features not in (None, len(data.X[0])):
            return False
        if self.classifies:
            return len({data.y[i] for i in live}) == len(classes_of(data))
        return not isinstance(data.y[0], str)

    def extra_queries(self, data: Dataset) -> list[list[Any]]:
        """Queries that `judge` needs answered, after the dataset's own."""
        return []

    def refusable(self, data: Dataset) -> set[int]:
        """Every query that the subject might be entitled to refuse. `judge` has the last word."""
        return set()

    def excuses(self, run: Run, *, is_refusal: bool) -> bool:
        """Whether the subject may raise on the run's data. A refusal is a deliberate `raise`."""
        return is_refusal and not self.exact

    def has_time_for(self, data: Dataset) -> bool:
        """Whether the spec can judge, in a moment, data that another contract has drawn."""
        return len(data.X[0]) <= 20

    def queries_to_judge(self, data: Dataset) -> int:
        """How many queries the exact spec can answer in a moment."""
        return max(12, 30_000 // (len(data.X) * (2 + len(data.X[0]))))

    def slack(self, run: Run, usual: float = 1e-9) -> float:
        """How far a probability may be from the exact one, or a value as a share of the targets."""
        declared = usual if self.tolerance is None else float(self.tolerance)
        slack = max(declared, SINGLE_PRECISION) if run.single_precision else declared
        return slack if self.classifies else slack * max(1, *map(abs, run.data.y))

    def margin(self, run: Run) -> float:
        """By what share a class may trail in a vote that floats cannot count exactly."""
        declared = 1e-12 if self.tolerance is None else float(self.tolerance)
        return max(declared, SINGLE_PRECISION / 10) if run.single_precision else declared


def is_real(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e300 and math.isfinite(value)


def is_in_scale(length: Number) -> bool:
    return 1e-12 <= length <= 1e12


def require_in_scale(name: str, value: Any) -> None:
    if not is_in_scale(positive(name, value)):
        raise InputError(f"{name} must lie between 1e-12 and 1e12, not {shown(value)}")


def others(current: Any, options: Iterable[Any]) -> list[Any]:
    return [option for option in dict.fromkeys(options) if option != current]
