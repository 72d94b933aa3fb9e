"""What the contracts of weighted averaging share: judging an answer by its neighbourhood."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_real
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import one_of
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.generators.dataset import TASKS
from learnlaws.spec.learners import answers
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Real, TrainingPoints

Options = Iterable[tuple[str | None, Neighbourhood]]
"""The legal neighbourhoods of a query, each with the convention for exact matches that gives it.
There is none where floats cannot be expected to give any answer."""


def ulps(run: Run) -> Fraction:
    """Four units in the last place: how near a boundary must be for both sides to be legal."""
    return Fraction(4, 2 ** (23 if run.single_precision else 52))


@dataclass(frozen=True, repr=False)
class Averaging(Learner):
    task: str = field(default="classification", kw_only=True)
    """Either "classification" or "regression"."""

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("task", self.task, TASKS)

    @property
    def classifies(self) -> bool:
        return self.task == "classification"

    @abstractmethod
    def neighbourhoods(
        self, run: Run, sample: TrainingPoints
    ) -> Callable[[list[Any]], Options]: ...

    @property
    def has_rounded_weights(self) -> bool:
        """A distance found from dot products keeps half its digits, and weights inherit that."""
        return False

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        if self.classifies:
            yield "a regressor", replace(self, **self._unconventional, task="regression")

    @property
    def _unconventional(self) -> dict[str, Any]:
        return {}

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        sample = TrainingPoints(run.data.X, run.data.weights)
        options_at, judged = self.neighbourhoods(run, sample), 0
        for query in queries:
            errors: list[Violation] = []
            fitting, legal = [], False
            for convention, near in options_at(run.data.queries[query]):
                try:
                    if near.is_empty:
                        self.judge_empty(run, query, sample, conventions)
                    else:
                        self.judge_answer(run, query, near)
                except Violation as fault:
                    errors.append(fault)
                    continue
                legal = True
                if convention is None:
                    break
                fitting.append(convention)
            if errors and not legal:
                raise errors[0]
            if fitting:
                conventions.keep("exact matches", fitting, run, query)
            judged += legal
        if not judged:
            raise Undecidable("floats cannot compute the weights at these queries")

    def judge_empty(
        self, run: Run, query: int, sample: TrainingPoints, conventions: Conventions
    ) -> None:
        raise NotImplementedError("this contract has no empty neighbourhoods")

    def judge_answer(self, run: Run, query: int, near: Neighbourhood) -> None:
        prediction, shares, _, error, *_ = run.answers[query]
        if error:
            raise error
        y, slack = run.data.y, self.slack(run, 1e-6 if self.has_rounded_weights else 1e-9)
        near = _reweighted(near, _as_float)
        if not self.classifies:
            if not is_real(prediction) or not answers.allows_mean(near, y, prediction, slack):
                raise _listing(run, query, near, "predictions", slack)
            return
        if prediction not in answers.legal_votes(near, y):
            margin = Fraction(self.margin(run))
            blurred = _reweighted(near, lambda weight: _blurred(weight, margin))
            if prediction not in answers.legal_votes(blurred, y):
                raise faults.wrong_label(run, query, answers.legal_votes(near, y))
        if shares is not None:
            readable = all(map(is_real, shares.values()))
            if not readable or not answers.allows_shares(near, y, shares, slack):
                raise _listing(run, query, near, "probabilities", slack)
        faults.require_distribution(run, query, slack)
        faults.require_agreeing_decision(run, query, slack)


def _reweighted(near: Neighbourhood, change: Callable[[Real], Real]) -> Neighbourhood:
    sure = {row: change(weight) for row, weight in near.sure.items()}
    return replace(near, sure=sure, tied_weight=change(near.tied_weight))


def _as_float(weight: Real) -> Real:
    """Forty digits would slow every sum, and the comparison is far coarser than a float."""
    return Fraction(float(weight)) if isinstance(weight, Enclosure) else weight


def _blurred(weight: Real, margin: Fraction) -> Real:
    """Floats count whole weights exactly, so those get no margin."""
    return weight if isinstance(weight, int) else Enclosure(1 - margin, 1 + margin) * weight


def _listing(run: Run, query: int, near: Neighbourhood, output: str, slack: float) -> Violation:
    """The fault, with every legal answer listed unless there are too many tie-breaks."""
    y, most = run.data.y, 200
    ways = islice(combinations(near.tied, near.places), most)
    settled = [Neighbourhood(near.settled(chosen)) for chosen in ways]
    if output == "predictions":
        fault = faults.wrong_value(run, query, (answers.mean(n, y) for n in settled), slack)
    else:
        fault = faults.wrong_shares(run, query, (answers.shares(n, y) for n in settled), slack)
    if len(settled) < most:
        return fault
    allowed = f"{fault.allowed}, or what any other {near.places} of {len(near.tied)} tied rows give"
    return faults.wrong_output(
        run, query, output, f"no tie-break gives the {output}", allowed=allowed
    )
