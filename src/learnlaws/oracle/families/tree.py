"""The contract of greedy trees: one legal tree must give all of the answers at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable, Violation
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_real, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import has_gaps, has_whole_weights, with_rows
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import flag, integer, one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.best_first import endings
from learnlaws.spec.learners.impurity import CRITERIA, REGRESSION, Impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import Choices, GreedyTrees, Node, Split, TreeRules, leaf_shares

SAME_VALUE = 1e-7
"""scikit-learn's trees do not cut between values that are this close."""
MOST_STEPS, ROWS_TO_A_STEP = 20_000, 25


class _BoundedSearch(GreedyTrees):
    """Tied splits multiply, so the search for a tree is given a budget."""

    steps = 0.0

    def _spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Undecidable("there are too many greedy trees to search")

    def choices(self, node: Node, depth: int) -> Choices:
        self._spend(1)
        return super().choices(node, depth)

    def remaining(self, split: Split) -> Impurity:
        self._spend((len(split.left) + len(split.right)) / ROWS_TO_A_STEP)
        return super().remaining(split)


@dataclass(frozen=True, repr=False)
class Tree(Learner):
    """Any greedy axis-aligned tree. With `max_leaf_nodes` it grows best first.

    One tree must give all the answers of one fit. It may stop where no split lowers the impurity.
    The limits on size count rows, whatever their weights.
    """

    criterion: str = "gini"
    """For a classifier "gini" or "entropy". For a regressor "squared_error", "absolute_error" or
    "poisson", which gets targets above 0."""
    max_depth: int | None = field(default=None, kw_only=True)
    min_samples_leaf: int = field(default=1, kw_only=True)
    min_samples_split: int = field(default=2, kw_only=True)
    max_leaf_nodes: int | None = field(default=None, kw_only=True)
    threshold: str | None = field(default=None, kw_only=True)
    """By default anywhere between the two values that a split parts, or else their "midpoint"."""
    missing: bool = field(default=False, kw_only=True)
    """A split sends NaN to the better side, or to either if its node has none."""

    STATEMENT = "One greedy tree gives all of the predictions."

    def __post_init__(self) -> None:
        super().__post_init__()
        self._rules()
        integer("min_samples_leaf", self.min_samples_leaf, at_most=50)
        integer("min_samples_split", self.min_samples_split, at_most=100)
        if self.max_leaf_nodes is not None:
            integer("max_leaf_nodes", self.max_leaf_nodes, at_least=1)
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
        return self.criterion not in REGRESSION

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
        if self.criterion == "absolute_error" and recipe.size == "large":  # most of its cuts tie
            data = with_rows(data, range(len(data.y))[: rows + 100])
        if self.criterion == "poisson":
            floor = int(min(data.y) // 1) - 1
            data = replace(data, y=[y - floor for y in data.y])
        if recipe.size == "medium" and len(data.X) > 20:  # deep leaves are small, and easily missed
            return replace(data, queries=data.queries + data.X[:16])
        return data

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and (self.criterion != "poisson" or min(data.y) > 0)

    def queries_to_judge(self, data: Dataset) -> int:
        return 24

    def trees(self, run: Run, X: list[list[Any]]) -> GreedyTrees:
        """The trees that the rules allow on these rows, with room for the subject's rounding."""
        if self.criterion == "poisson" and min(run.data.y) <= 0:
            raise Undecidable("the Poisson criterion is judged on targets above 0")
        scale = 1 if self.classifies else max(1, *map(abs, run.data.y))
        slack = self.margin(run) * scale ** (2 if self.criterion == "squared_error" else 1)
        return _BoundedSearch(Sample(X, run.data.y, run.data.weights), self._rules(slack))

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        if run.whole:  # a part's rows are not on the grid, where every precision agrees
            in_either_precision(run.data, partial(self._judge, run, queries))
        else:
            self._judge(run, queries, run.data)

    def _judge(self, run: Run, queries: Sequence[int], data: Dataset) -> None:
        X, points = _filled(data)
        trees, slack, most = self.trees(run, X), self.slack(run), self.max_leaf_nodes
        fits = cache(partial(self.leaf_allows, run, trees))

        def one_tree_gives(asked: Sequence[int]) -> bool:
            def leaf_gives(leaf: Node, held: Node) -> bool:
                said = [run.answers[asked[i]].prediction for i in held]
                is_legal = all(fits(leaf, asked[i]) for i in held)
                return is_legal and (self.classifies or not held or np.ptp(said) <= 2 * slack)

            places = [points[q] for q in asked]
            if most is None:
                return trees.some_tree(places, leaf_gives)
            ends = endings(trees, most, places)
            return any(all(leaf_gives(leaf.rows, leaf.queries) for leaf in end) for end in ends)

        def leaves_at(query: int) -> frozenset[Node]:
            if most is None:
                return trees.leaves(points[query])
            ends = endings(trees, most, [points[query]])
            return frozenset(leaf.rows for end in ends for leaf in end if leaf.queries)

        if not one_tree_gives(queries):
            for query in queries:
                if not one_tree_gives([query]):
                    raise self.wrong_answer(run, query, trees, leaves_at(query))
            raise faults.jointly_wrong(
                "no single greedy tree gives all of these answers",
                "each of them alone, but in different trees",
                [(run, query) for query in queries],
            )
        for query in queries if self.classifies else ():
            faults.require_agreeing_decision(run, query, slack)

    def leaf_allows(self, run: Run, trees: GreedyTrees, leaf: Node, query: int) -> bool:
        prediction, said, *_ = run.answers[query]
        legal, slack = trees.leaf_answers(leaf), self.slack(run)
        if not self.classifies:
            return is_real(prediction) and min(legal) - slack <= prediction <= max(legal) + slack
        shares = leaf_shares(trees.sample, leaf)
        margin = 0 if has_whole_weights(run.data) else self.margin(run)
        wins = max(shares.values()) - shares.get(prediction, -1) <= margin
        return wins and all(abs(p - shares.get(c, 0)) <= slack for c, p in (said or {}).items())

    def wrong_answer(
        self, run: Run, query: int, trees: GreedyTrees, leaves: frozenset[Node]
    ) -> Violation:
        answers = list(map(trees.leaf_answers, leaves))
        legal = frozenset().union(*answers)
        if not self.classifies and len(max(answers, key=len)) == 1:
            return faults.wrong_value(run, query, legal, self.slack(run))
        if not self.classifies:
            ranges = {" to ".join(map(faults.written, sorted(ends))) for ends in answers}
            allowed, problem = " or ".join(sorted(ranges)), "the prediction is wrong"
            return faults.wrong_output(run, query, "predictions", problem, allowed=allowed)
        prediction = run.answers[query].prediction
        if prediction not in legal:
            return faults.wrong_label(run, query, legal)
        fitting = (leaf for leaf in leaves if prediction in trees.leaf_answers(leaf))
        shares = (leaf_shares(trees.sample, leaf) for leaf in fitting)
        return faults.wrong_shares(run, query, shares, self.slack(run))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for criterion in others(self.criterion, CRITERIA):
            if (criterion in REGRESSION) != self.classifies:
                yield f"the {criterion} criterion", replace(self, criterion=criterion)
        if most := self.max_leaf_nodes:
            for leaves in (most + 1, most - 1 or None, None):
                yield f"max_leaf_nodes={leaves}", replace(self, max_leaf_nodes=leaves)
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


def in_either_precision(data: Dataset, judge: Callable[[Dataset], None]) -> None:
    """A tree may read the features as scikit-learn's do, in float32, or as they are."""
    X, queries = (np.array(rows, dtype=np.float32).astype(float) for rows in (data.X, data.queries))
    for column in X.T:
        values = np.unique(column)
        for below, above in reversed(list(pairwise(values))):
            if above - below <= SAME_VALUE:
                column[column == above] = below
    single = replace(data, X=X.tolist(), queries=queries.tolist())
    try:
        judge(single)
    except Wrong as fault:
        if single == data:
            raise
        try:
            judge(data)
        except Wrong:
            raise fault from None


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


def read_tree(given: Parameters, criterion: str | None = None, **more: Any) -> Tree:
    """The rules of a tree, or of an ensemble's trees."""
    criteria = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
    if given.task == "regression":  # Friedman's score ranks splits as the squared error does
        criteria = {name: name for name in REGRESSION} | {"friedman_mse": "squared_error"}
    return Tree(
        criterion or given.choice("criterion", criteria),
        max_depth=given["max_depth"],
        min_samples_leaf=given.whole("min_samples_leaf"),
        min_samples_split=given.whole("min_samples_split"),
        max_leaf_nodes=given["max_leaf_nodes"],
        threshold="midpoint",
        **more,
    )


@infers("learnlaws", "TreeClassifier", "TreeRegressor")
def _tree(given: Parameters) -> Contract:
    return read_tree(given)
