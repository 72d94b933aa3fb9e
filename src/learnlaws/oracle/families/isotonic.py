"""The contract of isotonic regression."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.closed_form import Formula
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import live_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import InputError, flag, one_of, rational, shown
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.generators.dataset import Dataset

OUT_OF_BOUNDS = ("clip", "nan", "raise")


@dataclass(frozen=True, repr=False)
class Isotonic(Formula):
    """The monotone function of one feature with the least squared error, linear between the rows.

    Beyond them it is constant ("clip"), or NaN ("nan"), or the subject refuses ("raise").
    """

    increasing: bool | str = True
    y_min: float | None = field(default=None, kw_only=True)
    y_max: float | None = field(default=None, kw_only=True)
    out_of_bounds: str = field(default="clip", kw_only=True)
    n_features: int | None = field(default=1, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("out_of_bounds", self.out_of_bounds, OUT_OF_BOUNDS)
        if not self.chosen:
            flag("increasing", self.increasing)
        bounds = {"y_min": self.y_min, "y_max": self.y_max}
        given = [rational(name, bound) for name, bound in bounds.items() if bound is not None]
        if given != sorted(given):
            raise InputError(f"y_min must be at most y_max, not {shown(self.y_min)}")

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "scaling", "large-offset", "extreme-scale", "close-calls"}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        bounds = {"y_min": self.y_min, "y_max": self.y_max}
        return closed_forms.isotonic(rows, increasing=bool(self.increasing), **bounds)

    def refusable(self, data: Dataset) -> set[int]:
        known = [data.X[row][0] for row in live_rows(data)]
        beyond = {q for q, (x,) in enumerate(data.queries) if not min(known) <= x <= max(known)}
        return set() if self.out_of_bounds == "clip" else beyond

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        beyond = self.refusable(run.data)
        has_range = len({run.data.X[row][0] for row in live_rows(run.data)}) > 1
        for query in (query for query in queries if query in beyond):
            said, error = run.answers[query].prediction, run.answers[query].error
            if error and self.out_of_bounds == "nan":
                raise error
            is_nan = self.out_of_bounds == "nan" and isinstance(said, float) and math.isnan(said)
            if has_range and not (error or is_nan):
                allowed = "NaN" if self.out_of_bounds == "nan" else "an exception"
                problem = "there is an answer beyond the rows"
                raise faults.wrong_output(run, query, "predictions", problem, allowed=allowed)
        super().judge(run, [query for query in queries if query not in beyond], conventions)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for increasing in others(self.increasing, (True, False)):
            yield f"increasing={increasing}", replace(self, increasing=increasing)
        yield "no bounds", replace(self, y_min=None, y_max=None)
        for way in others(self.out_of_bounds, ("clip", "nan")):
            yield f"out_of_bounds={way!r}", replace(self, out_of_bounds=way)


@infers("sklearn", "IsotonicRegression")
def _isotonic(given: Parameters) -> Contract:
    increasing = given.choice("increasing", {True: True, False: False, "auto": "increasing_"})
    return Isotonic(
        increasing, **{name: given[name] for name in ("y_min", "y_max", "out_of_bounds")}
    )
