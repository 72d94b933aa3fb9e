"""The contract of the learners that ignore the features."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.closed_form import TIGHT, Formula
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import InputError, flag, one_of, probability, shown
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.enclosure import Enclosure

OF_TARGETS, OF_CLASSES = ("mean", "median", "quantile"), ("prior", "most_frequent")


@dataclass(frozen=True, repr=False)
class Baseline(Formula):
    """The "mean", a "median" or a "quantile" of the targets, or the "most_frequent" class, which
    under "prior" comes with the classes' shares as its probabilities.

    A quantile either splits the weight as `quantile` says or is interpolated, one way throughout.
    """

    strategy: str = "mean"
    quantile: float | None = field(default=None, kw_only=True)
    interpolate: bool | None = field(default=None, kw_only=True)

    MOST_FEATURES = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if one_of("strategy", self.strategy, OF_TARGETS + OF_CLASSES) == "quantile":
            probability("quantile", self.quantile)
        elif self.quantile is not None:
            raise InputError(f'quantile is for the strategy "quantile", not {shown(self.strategy)}')
        if self.interpolate is not None:
            flag("interpolate", self.interpolate)

    @property
    def task(self) -> str:
        return "classification" if self.strategy in OF_CLASSES else "regression"

    @property
    def output(self) -> str | None:
        return "probabilities" if self.strategy == "prior" else None

    def variants(self) -> Mapping[str, Formula]:
        if self.strategy != "quantile" or self.interpolate is not None:
            return {"": self}
        ways = {"a split of the weight": False, "interpolation": True}
        return {name: replace(self, interpolate=way) for name, way in ways.items()}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        if self.classifies:
            return closed_forms.class_prior(rows)
        if self.strategy == "mean":
            return closed_forms.mean_target(rows)
        share = 0.5 if self.quantile is None else self.quantile
        if self.interpolate:
            return closed_forms.quantile_target(rows, share, interpolate=True)
        # A share such as 0.1 is no binary fraction, so it may fall on either side of a tie.
        shares = max(share - TIGHT, 0), min(share + TIGHT, 1)
        ends: list[Any] = [closed_forms.quantile_target(rows, q)(()) for q in shares]
        return lambda x: Enclosure(ends[0].lower, ends[1].upper)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for strategy in () if self.classifies else others(self.strategy, ("mean", "median")):
            yield f"the {strategy}", Baseline(strategy)
        if self.quantile is not None:
            yield (
                f"quantile={float(1 - self.quantile):g}",
                replace(self, quantile=1 - self.quantile),
            )


@infers("sklearn", "DummyClassifier", "DummyRegressor", harmless=("constant",))
def _dummy(given: Parameters) -> Contract:
    strategy = given.choice("strategy", {name: name for name in OF_TARGETS + OF_CLASSES})
    quantile = given["quantile"]
    return Baseline(strategy, quantile=quantile if strategy == "quantile" else None)
