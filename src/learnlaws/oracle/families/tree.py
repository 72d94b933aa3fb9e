"""The contract of greedy trees: one legal tree must give all of the answers at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from learnlaws.oracle.engine.law import Contract, Undecidable, Violation
from learnlaws.oracle.inference import Parameters, infers
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_real, others
from learnlaws.oracle.subjects.data import has_gaps
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import flag, integer, one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import Choices, GreedyTrees, Node, TreeRules, leaf_shares

MOST_STEPS = 20_000


class _BoundedSearch(GreedyTrees):
    """Tied splits multiply, so the search for a tree is given a budget."""

    steps = 0

    def choices(self, node: Node, depth: int) -> Choices:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise Undecidable("there are too many greedy trees to search")
        return super().choices(node, depth)


@dataclass(frozen=True, repr=False)
class Tree(Learner):
    """Any greedy axis-aligned tree. The criterion "squared_error" makes it a regressor."""

    criterion: str = "gini"
    max_depth: int | None = field(default=None, kw_only=True)
    min_samples_leaf: int = field(default=1, kw_only=True)
    min_samples_split: int = field(default=2, kw_only=True)
    threshold: str | None = field(default=None, kw_only=True)
    missing: bool = field(default=False, kw_only=True)

    STATEMENT = "One greedy tree gives all of the predictions."

    def __post_init__(self) -> None:
        super().__post_init__()
        self._rules()
        integer("min_samples_leaf", self.min_samples_leaf, at_most=50)
        integer("min_samples_split", self.min_samples_split, at_most=100)
        flag("missing", self.missing)
        if self.threshold is not None:
            one_of("threshold", self.threshold, ("midpoint",))

    def _rules(self, slack: float = 0) -> TreeRules:
        limits = self.max_depth, self.min_samples_leaf, self.min_samples_split
        return TreeRules(
            self.criterion, *limits, midpoints=self.threshold == "midpoint", slack=slack
        )

    @property
    def classifies(self) -> bool:
        return self.criterion != "squared_error"

    @property
    def takes_missing(self) -> bool:
        return self.missing

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "scaling", "large-offset", "extreme-scale"}

    @property
    def effort(self) -> float:
        return 0.7

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        rows = max(2 * self.min_samples_leaf - 2, self.min_samples_split - 2, recipe.min_rows)
        most = 2 if recipe.size == "large" else 8
        data = super().draw(dice, replace(recipe.at_most(features=most), min_rows=rows))
        if recipe.size == "medium" and len(data.X) > 20:  # deep leaves are small, and easily missed
            return replace(data, queries=data.queries + data.X[:16])
        return data

    def queries_to_judge(self, data: Dataset) -> int:
        return 24

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        X, points = _filled(run.data)
        sample, slack = Sample(X, run.data.y, run.data.weights), self.slack(run)
        squares = 1 if self.classifies else max(1, *map(abs, run.data.y)) ** 2
        trees = _BoundedSearch(sample, self._rules(slack=self.margin(run) * squares))

        @cache
        def fits(leaf: Node, query: int) -> bool:
            prediction, said, *_ = run.answers[query]
            legal = trees.leaf_answers(leaf)
            if not self.classifies:
                return is_real(prediction) and abs(prediction - min(legal)) <= slack
            shares = leaf_shares(sample, leaf)
            close = (abs(p - shares.get(label, 0)) <= slack for label, p in (said or {}).items())
            return prediction in legal and all(close)

        def one_tree_gives(asked: Sequence[int]) -> bool:
            return trees.some_tree(
                [points[q] for q in asked],
                lambda leaf, held: all(fits(leaf, asked[i]) for i in held),
            )

        if not one_tree_gives(queries):
            for query in queries:
                if not one_tree_gives([query]):
                    raise self._fault(run, query, trees, trees.leaves(points[query]))
            raise faults.jointly_wrong(
                "no single greedy tree gives all of these answers",
                "each of them alone, but in different trees",
                [(run, query) for query in queries],
            )
        for query in queries if self.classifies else ():
            faults.require_agreeing_decision(run, query, slack)

    def _fault(
        self, run: Run, query: int, trees: GreedyTrees, leaves: frozenset[Node]
    ) -> Violation:
        legal = frozenset().union(*map(trees.leaf_answers, leaves))
        if not self.classifies:
            return faults.wrong_value(run, query, legal, self.slack(run))
        prediction = run.answers[query].prediction
        if prediction not in legal:
            return faults.wrong_label(run, query, legal)
        fitting = (leaf for leaf in leaves if prediction in trees.leaf_answers(leaf))
        shares = (leaf_shares(trees.sample, leaf) for leaf in fitting)
        return faults.wrong_shares(run, query, shares, self.slack(run))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for criterion in others(self.criterion, ("gini", "entropy")) if self.classifies else ():
            yield f"the {criterion} criterion", replace(self, criterion=criterion)
        # Few cases tell two deep limits apart, so the nearest limit that fits is the one to name.
        limit = min(self.max_depth or 12, 20)
        depths = sorted(range(1, limit + 3), key=lambda depth: abs(depth - limit))
        for depth in others(self.max_depth, (None, *depths)):
            yield f"max_depth={depth}", replace(self, max_depth=depth)
        for rows in others(self.min_samples_leaf, (1, 2, 3, 5)):
            yield f"min_samples_leaf={rows}", replace(self, min_samples_leaf=rows)
        for rows in others(self.min_samples_split, (2, 3, 4, 5, 10)):
            yield f"min_samples_split={rows}", replace(self, min_samples_split=rows)
        yield "thresholds away from the midpoint", replace(self, threshold=None)


def _filled(data: Dataset) -> tuple[list[list[Any]], list[list[Any]]]:
    """A split may send the missing values either way. So each feature becomes two, with the missing
    values far below the rest in one, and far above in the other."""
    if not has_gaps(data):
        return data.X, data.queries
    far = 2**400
    X, queries = (
        [[side if x is None else x for x in row for side in (-far, far)] for row in rows]
        for rows in (data.X, data.queries)
    )
    return X, queries


@infers("learnlaws", "TreeClassifier", "TreeRegressor")
def _tree(given: Parameters, **more: Any) -> Contract:
    criteria = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
    if given.task == "regression":  # Friedman's score ranks splits as the squared error does
        criteria = dict.fromkeys(("squared_error", "friedman_mse"), "squared_error")
    return Tree(
        given.choice("criterion", criteria),
        max_depth=given["max_depth"],
        min_samples_leaf=given.whole("min_samples_leaf"),
        min_samples_split=given.whole("min_samples_split"),
        threshold="midpoint",
        **more,
    )


@infers("sklearn", "DecisionTreeClassifier", "DecisionTreeRegressor")
def _decision_tree(given: Parameters) -> Contract:
    given.choice("splitter", {"best": None})
    given.choice("max_features", {None: None})
    return _tree(given, missing=bool(tag(given.subject, "input_tags.allow_nan")))
