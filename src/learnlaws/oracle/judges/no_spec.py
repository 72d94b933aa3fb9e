"""The contract of any learner at all. With no spec, an answer need only be a valid one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_real
from learnlaws.oracle.subjects.data import classes_of, live_rows
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.generators.dataset import TASKS, Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.untied import untied_dataset

INVARIANCES = ("row-order", "feature-order", "translation", "scaling")


@dataclass(frozen=True, repr=False)
class AnyLearner(Learner):
    """Any classifier or regressor: the general laws, and those that `invariant` declares.

    It may list "row-order", "feature-order", "translation" and "scaling".
    """

    task: str = "classification"
    invariant: Sequence[str] = field(default=(), kw_only=True)
    reason: str = field(default="the contract has no spec", kw_only=True, repr=False, compare=False)

    SCORES = ("probabilities", "decisions", "logarithms", "deviations")
    STATEMENT = "Each prediction is a finite number, or a class that was seen."

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("task", self.task, TASKS)
        names = [self.invariant] if isinstance(self.invariant, str) else self.invariant
        if not isinstance(names, Sequence | set):
            raise InputError(
                f"invariant must list some of {', '.join(INVARIANCES)}, not {shown(names)}"
            )
        declared = {one_of("invariant", name, INVARIANCES) for name in names}
        object.__setattr__(self, "invariant", tuple(n for n in INVARIANCES if n in declared))

    @property
    def exact(self) -> bool:
        return False

    @property
    def scope(self) -> str:
        return self.reason

    @property
    def classifies(self) -> bool:
        return self.task == "classification"

    @property
    def symmetries(self) -> set[str]:
        return set(self.invariant)

    @property
    def effort(self) -> float:
        return 0.6

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        return untied_dataset(dice, recipe)

    def admits(self, data: Dataset) -> bool:
        is_numeric = self.classifies or not isinstance(data.y[0], str)
        has_rows = len(data.y) > 2 and bool(live_rows(data))
        return is_numeric and has_rows and self.n_features in (None, len(data.X[0]))

    def queries_to_judge(self, data: Dataset) -> int:
        return len(data.queries)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        classes, slack = (
            classes_of(run.data),
            max(self.tolerance or 0, 1e-4 if run.single_precision else 1e-6),
        )
        require_valid(run, queries, classifies=self.classifies)
        # Votes between pairs of classes may tie, and then no column need name the winner.
        is_pairwise = len(classes) > 2 and run.subject.named("decision_function_shape")
        for query in queries:
            faults.require_distribution(run, query, slack)
            if not is_pairwise:
                faults.require_agreeing_decision(run, query, slack)
            _require_logarithms(run, query, slack)
            _require_deviation(run, query, self.slack(run, 1e-6))


def require_valid(run: Run, queries: Sequence[int], *, classifies: bool) -> None:
    classes = classes_of(run.data)
    for query in queries:
        answer = run.answers[query]
        if classifies and answer.prediction not in classes:
            raise faults.wrong_label(run, query, classes)
        for output in ("predictions",) * (not classifies) + (
            "probabilities",
            "decisions",
            "deviations",
        ):
            value = answer.of(output)
            if value is None and output != "predictions":
                continue
            numbers = value.values() if isinstance(value, dict) else value
            numbers = numbers if isinstance(value, dict | tuple) else [value]
            # A class that cannot be has a score of minus infinity.
            if not all(
                is_real(x) or (output == "decisions" and x in (-math.inf, math.inf))
                for x in numbers
            ):
                raise _not_finite(run, query, output)


def _not_finite(run: Run, query: int, output: str) -> Wrong:
    test = "assert np.isfinite({0}).all(), {0}"
    problem = f"the {output} are not finite numbers"
    fault = faults.wrong_output(run, query, output, problem, allowed="finite numbers", test=test)
    fault.kind = "a number that is not finite"
    return fault


def _require_logarithms(run: Run, query: int, slack: float) -> None:
    shares, logarithms = run.answers[query].probabilities, run.answers[query].logarithms
    if shares is None or logarithms is None or run.redraws:
        return
    if not all(abs(math.exp(min(logarithms.get(c, 1), 1)) - p) <= slack for c, p in shares.items()):
        problem = "the logarithms are not those of the probabilities"
        test = f"np.testing.assert_allclose(np.exp({{0}}), {{2}}, rtol=0, atol={slack:.2g})"
        allowed = f"the logarithms of {faults.written(shares)}"
        fault = faults.wrong_output(
            run, query, "logarithms", problem, allowed=allowed, test=test, kind=faults.Disagreement
        )
        fault.detail.reads.append((run, "probabilities", query))
        raise fault


def _require_deviation(run: Run, query: int, slack: float) -> None:
    answer = run.answers[query]
    if answer.deviation is not None and answer.deviation < 0:
        problem, test = "the standard deviation is negative", "assert {0} >= 0, {0}"
        raise faults.wrong_output(
            run, query, "deviations", problem, allowed="at least 0", test=test
        )
    if (
        answer.mean is not None
        and not run.redraws
        and not abs(answer.mean - answer.prediction) <= slack
    ):
        problem = "asking for the standard deviation changes the prediction"
        test, allowed = (
            f"assert abs({{0}} - {{1}}) <= {slack:.2g}",
            faults.written(answer.prediction),
        )
        raise faults.wrong_output(
            run, query, "means", problem, allowed=allowed, test=test, kind=faults.Disagreement
        )
