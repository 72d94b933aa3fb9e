"""Judges a learner whose answer is a formula: the value, exactly or in an enclosure.

Floats may miss it by their precision times the condition number of the data. Once that product
reaches `MATERIAL`, a wrong answer says nothing of the formula, and is at worst fragile.
"""

import math
import numbers
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.choosing import Choosing
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import SINGLE_PRECISION, is_real
from learnlaws.oracle.subjects.data import live_rows, weights_of
from learnlaws.oracle.subjects.outputs import columns_of
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import InputError, probability, shown
from learnlaws.spec.closed_forms import Normal, Rows
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.sparse import SPARSE

TIGHT, MATERIAL = 1e-9, 1e-2
ROUNDINGS = 64
"""How many units in the last place a sound algorithm may lose on the best of data."""
REDRAWS = 30


@dataclass(frozen=True, repr=False)
class Formula(Choosing):
    """Holds each answer to a formula, computed exactly or in an enclosure. That includes the
    probabilities, decision values or deviations, where the formula fixes them.

    An answer may be off by 1e-9 (1e-4 in float32), or by 64 ulps times the data's condition number
    if that is more. Once that product reaches 0.01, a wrong answer is undecided, or fragile under a
    law that seeks such data. A query is not judged where the formula leaves it open, as least
    squares does off the span of the rows.
    """

    sparse_tolerance: float = field(default=0, kw_only=True)
    """The tolerance of an iterative solver that only sparse tables get."""

    STATEMENT = "Each prediction is the one that the formula gives."
    MOST_FEATURES: ClassVar[int] = 8

    def __post_init__(self) -> None:
        super().__post_init__()
        probability("sparse_tolerance", self.sparse_tolerance)

    @abstractmethod
    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        """The answer as a function of the query, in a form that `spec.closed_forms` describes."""

    def condition(self, data: Dataset) -> float:
        """By how much the data may magnify rounding. It may be an overestimate."""
        return 1

    def variants(self) -> Mapping[str, "Formula"]:
        """The conventions that the subject may choose among."""
        return {"": self}

    @property
    def task(self) -> str:
        return "regression"

    @property
    def output(self) -> str | None:
        """What else the formula fixes: "probabilities", "decisions" or "deviations"."""
        return None

    @property
    def SCORES(self) -> tuple[str, ...]:  # type: ignore[override]
        return (self.output,) if self.output else ()

    @property
    def classifies(self) -> bool:
        return self.task == "classification"

    @property
    def scope(self) -> str:
        names = " and ".join(self.chosen.values())
        return names and f"the formula at the fitted {names}, whose choice is not judged"

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        """Two rows join the queries, since some formulas fix nothing away from the rows."""
        data = super().draw(dice, recipe.at_most(features=self.MOST_FEATURES))
        live = live_rows(data)
        return replace(data, queries=[*data.queries, data.X[live[0]], data.X[live[-1]]])

    def well_conditioned(self, draw: Callable[[], Dataset]) -> Dataset:
        """For a family whose formula is undefined on most data that are full of ties."""
        for _ in range(REDRAWS):
            if self.condition(data := draw()) < 1 / TIGHT:
                break
        return data

    def queries_to_judge(self, data: Dataset) -> int:
        return 24

    def excuses(self, run: Run, *, is_refusal: bool) -> bool:
        if self.chosen:  # the way of choosing has needs of its own, such as rows for each fold
            return is_refusal
        if self._precision(run) * self.condition(run.data) >= MATERIAL:
            return True
        answer = self.solve(Rows(run.data.X, run.data.y, run.data.weights))
        return all(_at(answer, row) is None for row in run.data.X)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        contract, rows = self.as_fitted(run), Rows(run.data.X, run.data.y, run.data.weights)
        formulas = {name: variant.solve(rows) for name, variant in contract.variants().items()}
        rounding = cache(lambda: self._precision(run) * contract.condition(run.data))
        doubtful, is_decided = None, False
        for query in queries:
            values = {name: _at(f, run.data.queries[query]) for name, f in formulas.items()}
            if any(value is None for value in values.values()):
                continue
            found = {name: self._fault(run, query, v, rounding) for name, v in values.items()}
            wrong = [fault for fault in found.values() if fault]
            if fragile := [fault for fault in wrong if fault.fragile]:
                doubtful = doubtful or (fragile[0] if len(wrong) == len(found) else None)
            elif len(wrong) == len(found):
                raise wrong[0]
            else:
                conventions.keep("the formula", (n for n in found if not found[n]), run, query)
                is_decided = True
        if doubtful:
            raise faults.IllConditioned(doubtful)
        if not is_decided:
            raise Undecidable("the formula leaves the answers open")

    def _precision(self, run: Run) -> float:
        rounding = ROUNDINGS * np.finfo("float32" if run.single_precision else "float64").eps
        solver = self.sparse_tolerance * (run.data.container in SPARSE)
        return float(max(rounding, solver, self.tolerance or 0))

    def _fault(
        self, run: Run, query: int, exact: Any, rounding: Callable[[], float]
    ) -> Wrong | None:
        compare = _wrong_class if self.classifies else _wrong_number
        slack = float(max(self.tolerance or TIGHT, SINGLE_PRECISION * run.single_precision))
        if not compare(run, query, exact, slack, self.output):
            return None
        # Large scores keep few digits for their differences, which are all that counts.
        doubt = rounding() * (max(1, abs(max(_scores(exact).values()))) if self.classifies else 1)
        if fault := compare(run, query, exact, max(slack, min(doubt, MATERIAL)), self.output):
            fault.fragile = doubt >= MATERIAL
        return fault


def extent(data: Dataset) -> float:
    """The largest squared length of a row or a query."""
    return float(np.square(np.array(data.X + data.queries, dtype=float)).sum(axis=1).max())


def variances(data: Dataset, *, centred: bool = True) -> Any:
    """The variances of the rows along their principal axes. Those that round to 0 are 0."""
    X, weights = np.array(data.X, dtype=float), np.array(weights_of(data), dtype=float)
    if centred:  # first on a row, which is exact however far off they lie
        X = X - X[live_rows(data)[0]]
        X = X - np.average(X, axis=0, weights=weights)
    values = np.linalg.svd(X * np.sqrt(weights / weights.sum())[:, None], compute_uv=False)
    values[values < 1e-13 * values[0]] = 0
    return np.pad(values**2, (0, X.shape[1] - len(values)))


def condition_at(data: Dataset, least_variance: float) -> float:
    """The condition number of a fit that divides by this variance."""
    return max(1, extent(data) / least_variance) if least_variance > 0 else math.inf


def _at(formula: Callable[[Any], Any], x: Any) -> Any:
    try:
        return formula(x)
    except ZeroDivisionError:
        return None


def _bounds(value: Any) -> tuple[float, float]:
    if isinstance(value, Enclosure):
        return float(value.lower), float(value.upper)
    if not isinstance(value, numbers.Real) or not -math.inf <= float(value) < math.inf:
        raise InputError(f"formula must give numbers or None, not {shown(value)}")
    return float(value), float(value)


def _scores(exact: Any) -> dict[Any, float]:
    if not isinstance(exact, Mapping) or not exact:
        raise InputError(f"formula must give each class a score, not {shown(exact)}")
    return {label: sum(_bounds(score)) / 2 for label, score in exact.items()}


def _wrong_number(run: Run, query: int, exact: Any, slack: float, output: Any) -> Wrong | None:
    answer, is_normal = run.answers[query], isinstance(exact, Normal)
    low, high = _bounds(exact.mean if is_normal else exact)
    room = slack * max(1, abs(low), *(abs(run.data.y[row]) for row in live_rows(run.data)))
    for name in ("predictions", "means")[: 1 + (answer.mean is not None)]:
        if fault := _outside(run, query, name, (low, high), (low - room, high + room)):
            return fault
    if answer.deviation is None or output != "deviations":
        return None
    if not is_normal:
        raise InputError(f"formula must give a Normal for the deviations, not {shown(exact)}")
    # It is the variance that is rounded, and a square root magnifies an error near 0.
    variance = _bounds(exact.variance)[1]
    room = slack * max(1, variance)
    low, root, high = (math.sqrt(max(variance + by, 0)) for by in (-room, 0, room))
    return _outside(run, query, "deviations", (root, root), (low, high))


def _wrong_class(run: Run, query: int, exact: Any, slack: float, output: Any) -> Wrong | None:
    answer, scores = run.answers[query], _scores(exact)
    best = max(scores.values())
    if answer.prediction not in (legal := [c for c in scores if scores[c] >= best - slack]):
        return faults.wrong_label(run, query, legal)
    if output == "probabilities" and answer.probabilities is not None and best > -math.inf:
        odds = {label: math.exp(score - best) for label, score in scores.items()}
        shares = {label: value / sum(odds.values()) for label, value in odds.items()}
        if not all(abs(p - shares.get(c, 0)) <= slack for c, p in answer.probabilities.items()):
            return faults.wrong_shares(run, query, [shares], slack)
    if output == "decisions" and answer.decision is not None and len(scores) > 1:
        wanted = [scores.get(c, -math.inf) for c in columns_of(run.data, run.model, len(scores))]
        said = np.ravel(answer.decision)
        wanted = wanted[1:] if len(wanted) == 2 and len(said) == 1 else wanted
        if len(said) != len(wanted) or not np.allclose(said, wanted, rtol=slack, atol=slack):
            close = f"rtol={slack:.2g}, atol={slack:.2g}"
            test = f"np.testing.assert_allclose(np.ravel({{0}}), {faults.literal(wanted)}, {close})"
            problem, allowed = "the decision values are wrong", faults.written(wanted)
            return faults.wrong_output(run, query, "decisions", problem, allowed=allowed, test=test)
    return None


def _outside(
    run: Run, query: int, output: str, exact: tuple[float, float], limits: tuple[float, float]
) -> Wrong | None:
    said, (low, high) = run.answers[query].of(output), limits
    if is_real(said) and low <= said <= high:
        return None
    allowed = " to ".join(dict.fromkeys(map(faults.written, exact)))
    test = f"assert {low:.12g} <= {{0}} <= {high:.12g}, {{0}}"
    problem = f"the {output.removesuffix('s')} is wrong"
    return faults.wrong_output(run, query, output, problem, allowed=allowed, test=test)
