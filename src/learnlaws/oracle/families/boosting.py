"""The contract of gradient boosting: each tree fits the slopes that the earlier stages leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.families.random_tree import RandomTree, read_random_tree
from learnlaws.oracle.families.tree import Tree, in_either_precision
from learnlaws.oracle.judges import composite, faults
from learnlaws.oracle.judges.composite import OfOneMember
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import classes_of, weights_of, with_labels
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import InputError, integer, one_of, shown
from learnlaws.spec.ensembles import class_chances, newton_step, slopes, starting_scores
from learnlaws.spec.generators.dataset import Dataset

LOSSES = ("squared_error", "log_loss", "exponential")
FLAT = 1e-7
"""Floats keep too few digits of a curvature below this for a leaf to be judged."""


@dataclass(frozen=True, repr=False)
class GradientBoosting(OfOneMember):
    """The best constant, plus `learning_rate` times the trees in `estimators_[stage][score]`.

    Each is a regression tree on the negative gradient, whose leaves take a Newton step. The losses
    "log_loss" and "exponential" make it a classifier.
    """

    member: Tree | RandomTree = field(default_factory=lambda: Tree("squared_error", max_depth=3))
    loss: str = field(default="squared_error", kw_only=True)
    learning_rate: float = field(default=0.1, kw_only=True)
    n_estimators: int | None = field(default=None, kw_only=True)

    STATEMENT = "Each stage is right for the scores before it, and the answer is their sum."
    SCOPE = "the sum of all stages, and the splits and leaves of up to 10 trees a fit"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.member, Tree | RandomTree) or self.member.classifies:
            raise InputError(
                f"member must be a regression tree's contract, not {shown(self.member)}"
            )
        one_of("loss", self.loss, LOSSES)
        require_in_scale("learning_rate", self.learning_rate)
        if self.n_estimators is not None:
            integer("n_estimators", self.n_estimators, at_least=1)

    @property
    def classifies(self) -> bool:
        return self.loss != "squared_error"

    @property
    def scope(self) -> str:
        return self.SCOPE

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        data, rows = composite.asking(run, queries), len(run.data.y)
        data = replace(data, queries=data.X + data.queries)
        if self.classifies:
            data = with_labels(data, range(len(classes_of(data))))
        try:
            start = [float(low) for low, _ in starting_scores(self.loss, data.y, data.weights)]
        except InputError as error:
            raise Undecidable(str(error)) from None
        stages = composite.fitted_members(run, self.n_estimators)
        if any(np.size(stage) != len(start) for stage in stages):
            raise Undecidable(f"estimators_ does not have {len(start)} trees to a stage")
        chosen = composite.to_judge(run, len(stages) * len(start))
        scores = np.tile(start, (len(data.queries), 1))
        for number, stage in enumerate(stages):
            steps = []
            for k, tree in enumerate(np.ravel(stage)):
                name = f"estimators_[{number}]" + f"[{k}]" * np.ndim(stage)
                part = composite.ask_part(run, name, tree, data, self.member)
                if number * len(start) + k in chosen:
                    self._judge_stage(part, scores[:rows].tolist(), k)
                steps.append([answer.prediction for answer in part.answers.values()])
            scores = scores + float(self.learning_rate) * np.transpose(steps)
        for query, own in zip(queries, scores[rows:].tolist(), strict=True):
            self._require_sum(run, query, own)

    def _require_sum(self, run: Run, query: int, scores: list[float]) -> None:
        if not self.classifies:
            return self.require_value(run, query, scores[0])
        chances = list(map(float, class_chances(self.loss, scores)))
        self.require_winner(run, query, chances)
        self.require_shares(run, query, chances)
        said = run.answers[query].decision  # several scores are fixed only up to a constant
        shift = np.mean(said) - np.mean(scores) if isinstance(said, tuple) else 0
        return self.require_decisions(run, query, np.add(scores, shift).tolist())

    def _judge_stage(self, part: Run, scores: list[list[float]], k: int) -> None:
        pairs = zip(part.data.y, scores, strict=True)
        exact = [slopes(self.loss, y, own)[k] for y, own in pairs]
        descents, curvatures = ([float(x) for x in each] for each in zip(*exact, strict=True))
        part = replace(part, data=replace(part.data, y=descents))
        try:
            in_either_precision(
                part.data, partial(self._judge_tree, part, curvatures, len(scores[0]))
            )
        except Wrong as fault:
            raise composite.in_part(part, fault) from None

    def _judge_tree(self, part: Run, curvatures: list[float], scores: int, data: Dataset) -> None:
        tree = self.member if isinstance(self.member, RandomTree) else RandomTree(self.member)
        _, grown = tree.grown(part, data)
        steps: dict[int, Any] = {}
        for leaf in grown.leaves:
            columns = (data.y, curvatures, weights_of(data))
            descents, bends, weights = ([each[i] for i in grown.rows[leaf]] for each in columns)
            if np.average(bends, weights=weights) > FLAT:
                steps[leaf] = float(newton_step(descents, bends, weights, scores))
        for query, answer in part.answers.items():
            if (leaves := grown.leaves_at(data.queries[query])) <= steps.keys():
                legal = [steps[leaf] for leaf in leaves]
                slack = self.member.slack(part, 1e-7) * max(1, *map(abs, legal))
                if not any(abs(answer.prediction - step) <= slack for step in legal):
                    raise faults.wrong_value(part, query, legal, slack)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        rate = float(self.learning_rate)
        for other in others(rate, (1.0, 2 * rate, rate / 2)):
            if 1e-12 <= other <= 1e12:
                yield f"learning_rate={other:g}", replace(self, learning_rate=other)
        for loss in others(self.loss, LOSSES[1:]) if self.classifies else ():
            yield f"loss={loss!r}", replace(self, loss=loss)
        yield from super().lookalikes()


@infers(
    "sklearn", "GradientBoostingClassifier", "GradientBoostingRegressor", harmless=["warm_start"]
)
def _gradient_boosting(given: Parameters) -> Contract:
    given.choice("criterion", dict.fromkeys((None, "deprecated", "squared_error", "friedman_mse")))
    return GradientBoosting(
        read_random_tree(given, "best", "squared_error"),
        loss=given.choice("loss", {loss: loss for loss in LOSSES}),
        learning_rate=given["learning_rate"],
        n_estimators=given["n_estimators"],
    )
