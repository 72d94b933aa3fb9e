"""The contract of forests and of bagging: each member is right for the rows that it drew."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.families.random_tree import read_random_tree, require_size, size_of
from learnlaws.oracle.families.tree import Tree
from learnlaws.oracle.families.voting import Averaged
from learnlaws.oracle.judges import composite
from learnlaws.oracle.judges.composite import OfOneMember, wrong_fit
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.parameters import Parameters, infer_part, infers
from learnlaws.oracle.subjects.data import classes_of, weights_of, with_features, with_rows
from learnlaws.oracle.subjects.estimators import weight_keywords
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import flag, integer
from learnlaws.spec.generators.dataset import Dataset

OF_THE_FIT = ("oob_score", "warm_start")
MANY_ROWS = 20
"""Two bootstraps of this many rows are the same with a chance below 3e-8."""


@dataclass(frozen=True, repr=False)
class Bagging(Averaged, OfOneMember):
    """The mean of the `estimators_`, each fitted on its rows in `estimators_samples_`.

    A forest is the bagging of a `RandomTree`. `max_samples` is a count or a share of the rows.
    `estimators_features_` is read if it is there.
    """

    n_estimators: int | None = field(default=None, kw_only=True)
    bootstrap: bool = field(default=True, kw_only=True)
    max_samples: int | float | None = field(default=None, kw_only=True)

    STATEMENT = "Each member is right for the rows that it drew, and the answer is their mean."
    SCOPE = "the mean of all members, and up to 10 of them a fit, on the rows that they drew"

    def __post_init__(self) -> None:
        super().__post_init__()
        flag("bootstrap", self.bootstrap)
        if self.n_estimators is not None:
            integer("n_estimators", self.n_estimators, at_least=1)
        if self.max_samples is not None:
            require_size("max_samples", self.max_samples)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        members = composite.fitted_members(run, self.n_estimators)
        samples, asked = self._samples(run, len(members)), composite.asking(run, queries)
        features = getattr(run.model, "estimators_features_", None)
        parts = []
        for place, fitted in enumerate(members):
            data = composite.labelled_for(fitted, asked) if self.classifies else asked
            data = data if features is None else with_features(data, list(features[place]))
            part = composite.ask_part(run, f"estimators_[{place}]", fitted, data, self.member)
            parts.append(part)
        self.require_average(run, queries, [(part, classes_of(part.data)) for part in parts])

        def judge(way: int) -> None:
            chosen = ((parts[i], samples[i]) for i in composite.to_judge(run, len(parts)))
            drawn = [replace(part, data=list(_drawn(part, rows))[way]) for part, rows in chosen]
            composite.judge_parts([(self.member, part) for part in drawn])

        try:
            judge(0)
        except Wrong as fault:
            try:
                judge(-1)
            except Wrong:
                raise fault from None

    def _samples(self, run: Run, members: int) -> list[list[int]]:
        rows = len(run.data.y)
        if not self.bootstrap and self.max_samples is None and not _lists_samples(run):
            return [list(range(rows))] * members
        samples = [np.ravel(each).tolist() for each in run.attribute("estimators_samples_")]
        numbers = {row for sample in samples for row in sample}
        if len(samples) != members or not all(type(i) is int and 0 <= i < rows for i in numbers):
            raise Undecidable("estimators_samples_ does not list each member's row numbers")
        if not run.data.weights:  # weights may change how many rows are drawn, and which
            self._require_draws(run, samples)
        return samples

    def _require_draws(self, run: Run, samples: list[list[int]]) -> None:
        rows, drawn = len(run.data.y), "model.estimators_samples_"
        size = size_of(self.max_samples, rows)
        sizes = [size, size + 1][: 1 + (isinstance(self.max_samples, float) and size < rows)]
        if wrong := [len(sample) for sample in samples if len(sample) not in sizes]:
            test = f"assert all(len(rows) in {sizes} for rows in {drawn})"
            raise wrong_fit(
                run, "a member drew the wrong number of rows", wrong[0], str(size), test
            )
        repeats = any(len(set(sample)) < len(sample) for sample in samples)
        is_telling = self.bootstrap and len(samples) > 2 and size >= rows >= MANY_ROWS
        if repeats != self.bootstrap and (repeats or is_telling):
            ways = "without replacement", "with replacement"
            test = f"assert any(len(set(rows)) < len(rows) for rows in {drawn}) == {not repeats}"
            problem = "the rows are drawn in the wrong way"
            raise wrong_fit(run, problem, ways[repeats], ways[not repeats], test)
        if is_telling and len({tuple(sorted(sample)) for sample in samples}) == 1:
            test = f"assert len(set(tuple(sorted(rows)) for rows in {drawn})) > 1"
            raise wrong_fit(run, "the members drew the same rows", "one draw", "one each", test)


def _lists_samples(run: Run) -> bool:
    return hasattr(run.model, "estimators_samples_")


def _drawn(part: Run, rows: list[int]) -> Iterator[Dataset]:
    """What a member may have been fitted on. Sample weights may have guided the draw, or else they
    multiply the counts. A row that was drawn twice may weigh 2, or appear twice."""
    data, weights = part.data, weights_of(part.data)
    counts: list[Any] = np.bincount(rows, minlength=len(data.y)).tolist()
    copies = with_rows(data, rows)
    if not weight_keywords(part.model, routed=False):
        yield replace(copies, weights=None)
        return
    yield replace(data, weights=counts)
    if data.weights and any(weights[row] for row in rows):
        yield replace(data, weights=[n * w for n, w in zip(counts, weights, strict=True)])
    elif not data.weights:
        yield copies


def _bagging(given: Parameters, member: Any) -> Bagging:
    names = ("n_estimators", "bootstrap", "max_samples")
    return Bagging(member, **{name: given[name] for name in names})


@infers("sklearn", "RandomForestClassifier", "RandomForestRegressor", harmless=OF_THE_FIT)
def _random_forest(given: Parameters) -> Contract:
    return _bagging(given, read_random_tree(given, "best"))


@infers("sklearn", "ExtraTreesClassifier", "ExtraTreesRegressor", harmless=OF_THE_FIT)
def _extra_trees(given: Parameters) -> Contract:
    return _bagging(given, read_random_tree(given, "random"))


@infers(
    "sklearn",
    "BaggingClassifier",
    "BaggingRegressor",
    harmless=(*OF_THE_FIT, "max_features", "bootstrap_features"),  # read from the fitted model
)
def _bagged(given: Parameters) -> Contract:
    if given["estimator"] is not None:
        return _bagging(given, infer_part("member", given["estimator"]))
    criterion = "gini" if given.task == "classification" else "squared_error"
    return _bagging(given, Tree(criterion, threshold="midpoint"))
