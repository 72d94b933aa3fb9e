"""The contract of logistic regression."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.choosing import is_attribute, slips
from learnlaws.oracle.judges.convex.optimising import (
    LinearModel,
    elastic_net,
    intercept_of,
    other_ratios,
    require_ratio,
)
from learnlaws.oracle.judges.convex.separating import Separating, class_weight_of
from learnlaws.oracle.judges.learner import Learner, is_in_scale, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import classes_of
from learnlaws.oracle.subjects.outputs import columns_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import flag
from learnlaws.spec.convex import Logistic, MultinomialProblem
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.learners.sample import Sample


@dataclass(frozen=True, repr=False)
class LogisticRegression(Separating, LinearModel):
    """Minimises C·Σ log loss + l1_ratio·‖b‖₁ + ½(1 − l1_ratio)·‖b‖². C=None means no penalty."""

    C: float | str | None
    l1_ratio: float | str = field(default=0, kw_only=True)
    average: bool = field(default=False, kw_only=True)
    multiclass: str | None = field(default="multinomial", kw_only=True)

    SCORES = ("probabilities",)
    MULTICLASS = ("multinomial", "ovr")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.C is not None and not is_attribute(self.C):
            require_in_scale("C", self.C)
        require_ratio(self.l1_ratio)
        flag("average", self.average)

    def problem(self, sample: Sample) -> LinearProblem | MultinomialProblem:
        penalty = elastic_net(int(self.C is not None), self.l1_ratio)
        cost = Fraction(self.C or 1) / (sample.total_weight if self.average else 1)
        if 0 in sample.feedback:  # type: ignore[operator]
            return MultinomialProblem(sample, penalty, cost, self.scaling)
        return LinearProblem(sample, Logistic(), penalty, cost, self.scaling)

    @property
    def reach(self) -> float:
        """The log loss is flatter than a square, so it needs wider data to outweigh a penalty."""
        return 4 * super().reach

    def judge_probabilities(self, run: Run, queries: Sequence[int], scheme: str) -> None:
        slack, classes = self.slack(run), classes_of(run.data)
        classes = classes if scheme == "binary" else columns_of(run.data, run.model, len(classes))
        for query in queries:
            _, said, decision, *_ = run.answers[query]
            if said is not None:
                logs = np.array([0, decision] if scheme == "binary" else decision, dtype=float)
                logs = -np.logaddexp(0, -logs) if scheme == "ovr" else logs
                shares = dict(zip(classes, np.exp(logs - np.logaddexp.reduce(logs)), strict=True))
                if not all(abs(p - shares.get(label, 0)) <= slack for label, p in said.items()):
                    raise faults.wrong_shares(run, query, [shares], slack)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        words = "C·n, a sum for a mean" if self.average else "C/n, a mean for a sum"
        yield words, replace(self, average=not self.average)
        yield from self.other_intercepts()
        yield from self.other_schemes()
        if not self.chosen:
            own = float(self.C or 1)
            for C in filter(is_in_scale, dict.fromkeys([1 / own, *slips(own)])):
                yield f"C={C:g}", replace(self, C=C)
            yield "no penalty", replace(self, C=None)
            yield from other_ratios(self)


_OF_THE_SOLVER = ("dual", "tol", "max_iter", "warm_start", "intercept_scaling")
_OF_THE_CHOICE = ("Cs", "cv", "scoring", "use_legacy_attributes")


def _contract(given: Parameters, C: Any, l1_ratio: Any) -> Contract:
    """`penalty` is deprecated, and overrides `l1_ratio` where it is given."""
    ratios = {"deprecated": l1_ratio, "elasticnet": l1_ratio, "l2": 0, "l1": 1, None: 0}
    is_liblinear = given["solver"] == "liblinear"
    return LogisticRegression(
        None if given["penalty"] is None or math.inf == C else C,
        l1_ratio=given.choice("penalty", ratios),
        class_weight=class_weight_of(given),
        multiclass="ovr" if is_liblinear else "multinomial",
        **intercept_of(given, penalised=is_liblinear),
    )


@infers("sklearn", "LogisticRegression", harmless=_OF_THE_SOLVER)
def _logistic(given: Parameters) -> Contract:
    return _contract(given, given["C"], given["l1_ratio"] or 0)


@infers("sklearn", "LogisticRegressionCV", harmless=_OF_THE_SOLVER + _OF_THE_CHOICE)
def _logistic_cv(given: Parameters) -> Contract:
    is_plain = isinstance(given["l1_ratios"], str | None)
    return _contract(given, "C_", 0 if is_plain else "l1_ratio_")
