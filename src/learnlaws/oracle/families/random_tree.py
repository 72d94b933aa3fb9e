"""The contract of trees that draw their features or their cuts, read from the fitted `tree_`."""

import math
import numbers
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.families.tree import Tree, in_either_precision, read_tree
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.composite import OfOneMember, wrong_fit
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import InputError, integer, one_of, positive, probability, shown
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.learners.grown import Branch, Flaw, GrownTree
from learnlaws.spec.learners.tree import GreedyTrees
from learnlaws.spec.reading import exact

FEATURES: dict[str, Callable[[int], float]] = {"sqrt": math.sqrt, "log2": math.log2}
ARRAYS = ("feature", "threshold", "children_left", "children_right")


@dataclass(frozen=True, repr=False)
class RandomTree(OfOneMember):
    """A `Tree` that draws `max_features` features at each node: a count, a share, "sqrt" or "log2".

    With `splitter="random"` it draws one cut of each. The subject must have a `tree_`.

    Each split must be one that some draw allows, and each leaf must be right for its rows.
    """

    member: Tree = field(default_factory=Tree)
    max_features: int | float | str | None = field(default=None, kw_only=True)
    splitter: str = field(default="best", kw_only=True)

    STATEMENT = "Each split is one that some draw allows, and each leaf is right for its rows."
    SCOPE = "each split and leaf of the fitted tree, but not the fairness of its draws"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.member, Tree):
            raise InputError(f"member must be a contracts.Tree, not {shown(self.member)}")
        one_of("splitter", self.splitter, ("best", "random"))
        if isinstance(self.max_features, str):
            one_of("max_features", self.max_features, tuple(FEATURES))
        elif self.max_features is not None:
            require_size("max_features", self.max_features)

    def _drawn(self, width: int) -> int:
        if isinstance(self.max_features, str):
            return max(int(FEATURES[self.max_features](width)), 1)
        return size_of(self.max_features, width)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        def judge(data: Dataset) -> None:
            trees, grown = self.grown(run, data)
            for query in queries:
                leaves = frozenset(
                    map(grown.rows.__getitem__, grown.leaves_at(data.queries[query]))
                )
                if not any(self.member.leaf_allows(run, trees, leaf, query) for leaf in leaves):
                    raise self.member.wrong_answer(run, query, trees, leaves)

        in_either_precision(run.data, judge)

    def grown(self, run: Run, data: Dataset) -> tuple[GreedyTrees, GrownTree]:
        """The run's tree on the rows of `data`, once its splits are known to be legal."""
        trees, fitted = self.member.trees(run, data.X), run.attribute("tree_")
        try:
            nodes = zip(*(getattr(fitted, name) for name in ARRAYS), strict=True)
            branches = [
                Branch(int(j), exact("threshold", float(at)), int(left), int(right))
                if left >= 0
                else None
                for j, at, left, right in nodes
            ]
            grown = GrownTree(
                trees,
                branches,
                max_features=self._drawn(len(data.X[0])),
                random_cuts=self.splitter == "random",
                max_leaf_nodes=self.member.max_leaf_nodes,
            )
        except (AttributeError, TypeError, ValueError) as error:
            raise Undecidable(f"tree_ cannot be read: {error}") from None
        if flaw := grown.flaw():
            raise _wrong_node(run, flaw, branches[flaw.node])
        return trees, grown

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for count in others(self.max_features, ("sqrt", 1)):
            yield f"max_features={count!r}", replace(self, max_features=count)
        yield "random cuts", replace(self, splitter="random")


def _wrong_node(run: Run, flaw: Flaw, branch: Branch | None) -> Wrong:
    node, observed = flaw.node, "a leaf"
    is_again = f"tree.children_left[{node}] < 0"
    if branch:
        observed = f"feature {branch.feature} <= {faults.written(branch.threshold)}"
        split = branch.feature, float(branch.threshold)
        is_again = f"(tree.feature[{node}], tree.threshold[{node}]) == {split}"
    message = faults.literal(f"allowed: {flaw.allowed}")
    test = f"tree = model.tree_\nassert not {is_again}, {message}"
    return wrong_fit(run, f"node {node} {flaw.problem}", observed, flaw.allowed, test)


def require_size(name: str, size: Any) -> None:
    """A whole number counts, and a float is a share."""
    if isinstance(size, numbers.Integral):
        integer(name, size, at_least=1)
    else:
        probability(name, positive(name, size))


def size_of(size: float | None, whole: int) -> int:
    if isinstance(size, numbers.Integral):
        return int(size)
    return whole if size is None else max(int(size * whole), 1)


def read_random_tree(given: Parameters, splitter: str, criterion: str | None = None) -> RandomTree:
    tree = read_tree(given, criterion)
    return RandomTree(tree, max_features=given["max_features"], splitter=splitter)


@infers("sklearn", "DecisionTreeClassifier", "DecisionTreeRegressor")
@infers("sklearn", "ExtraTreeClassifier", "ExtraTreeRegressor")
def _decision_tree(given: Parameters) -> Contract:
    if (given["splitter"], given["max_features"]) != ("best", None):
        return read_random_tree(given, given["splitter"])
    return read_tree(given, missing=bool(tag(given.subject, "input_tags.allow_nan")))
