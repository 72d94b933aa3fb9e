"""Greedy axis-aligned trees: every split that one may make, and every leaf that it may reach.

A node is a tuple of row numbers. It must take one of its best splits, and may stop only when a
limit says so or no split lowers its impurity. Rows of weight 0 count as deleted.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from learnlaws.spec.arguments import Number, integer, non_negative, one_of
from learnlaws.spec.learners.impurity import CRITERIA, Impurity, impurity, squared_error
from learnlaws.spec.learners.sample import Sample, exact, require, require_length
from learnlaws.spec.logic import Value, Vector, choose, divide, entry, length, total

Node: TypeAlias = tuple[int, ...]


class Split(NamedTuple):
    """A cut of one feature, somewhere between two values that are adjacent in a node."""

    feature: int
    below: Value
    above: Value
    left: Node
    right: Node


class Choices(NamedTuple):
    splits: tuple[Split, ...]
    may_stop: bool


@dataclass(frozen=True)
class TreeRules:
    """How a tree grows. The limits on size count rows, whatever their weights.

    A threshold lies at the midpoint of its gap (a query on it may go either way), or with
    `midpoints=False` anywhere in it. A split counts as best within `slack` of the best, in
    impurity per unit of weight (nats for entropy): room for a subject's rounding.
    """

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2
    midpoints: bool = True
    slack: Number = 0

    def __post_init__(self) -> None:
        one_of("criterion", self.criterion, CRITERIA)
        if self.max_depth is not None:
            integer("max_depth", self.max_depth)
        integer("min_samples_leaf", self.min_samples_leaf, at_least=1)
        integer("min_samples_split", self.min_samples_split, at_least=2)
        require("midpoints", self.midpoints, bool)
        object.__setattr__(self, "slack", non_negative("slack", self.slack))


def read_rules(rules: TreeRules | None) -> TreeRules:
    return TreeRules() if rules is None else require("rules", rules, TreeRules)


def masses(sample: Sample, node: Node) -> Counter[Value]:
    """The weight that each feedback value has in the node."""
    found: Counter[Value] = Counter()
    for i in node:
        found[sample.y(i)] += sample.weight(i)
    return found


def leaf_shares(sample: Sample, leaf: Node) -> dict[Value, Fraction]:
    """The probability of each label that occurs in the leaf."""
    found = masses(sample, leaf)
    return {label: divide(mass, found.total()) for label, mass in found.items()}


def votes(sample: Sample, leaf: Vector, label: Value) -> Value:
    """The weight of the leaf's rows that have the label."""

    def vote(row: Value) -> Value:
        return choose(sample.y(row) == label, sample.weight(row), 0)

    return total(0, length(leaf), lambda i: vote(entry(leaf, i)))


def leaf_labels(sample: Sample, leaf: Node) -> frozenset[Value]:
    """The labels that the leaf may predict."""
    found = {label: votes(sample, leaf, label) for label in set(map(sample.y, leaf))}
    return frozenset(label for label in found if found[label] == max(found.values()))


def leaf_mean(sample: Sample, leaf: Node) -> Fraction:
    return sum((y * share for y, share in leaf_shares(sample, leaf).items()), Fraction(0))


class GreedyTrees:
    """All the trees that the rules allow on a sample.

    >>> trees = GreedyTrees(Sample([[0], [1], [2]], [0, 1, 0]), TreeRules(max_depth=1))
    >>> sorted(trees.leaves([0]))
    [(0,), (0, 1)]
    >>> trees.answers([0]) == {0, 1}, trees.can_predict([[0], [2]], [1, 1])
    (True, False)
    """

    def __init__(self, sample: Sample, rules: TreeRules | None = None) -> None:
        self.sample, self.rules = require("sample", sample, Sample), read_rules(rules)
        sample.require_numbers(in_feedback=self.rules.criterion == "squared_error")
        self.root: Node = tuple(i for i in range(sample.size) if sample.weight(i))
        self._columns = [
            [entry(sample.x(i), j) for i in range(sample.size)] for j in range(sample.dimension)
        ]
        self._choices: dict[Node, Choices] = {}

    def choices(self, node: Node, depth: int) -> Choices:
        """What a greedy tree may do at a node."""
        if depth == self.rules.max_depth or len(node) < self.rules.min_samples_split:
            return Choices((), may_stop=True)
        if node not in self._choices:
            self._choices[node] = self._best_splits(node)
        return self._choices[node]

    def _best_splits(self, node: Node) -> Choices:
        found = masses(self.sample, node)
        cuts = list(self._cuts(node)) if len(found) > 1 else []
        if not cuts:
            return Choices((), may_stop=True)
        slack = Impurity(Fraction(self.rules.slack) * found.total())
        limit = min(score for score, *_ in cuts) + slack
        splits = tuple(self._split(node, *cut) for score, *cut in cuts if not limit < score)
        return Choices(splits, may_stop=not limit < impurity(self.rules.criterion, found))

    def _cuts(self, node: Node) -> Iterator[tuple[Impurity, int, Value, Value]]:
        """Each cut that leaves enough rows on both sides, with the impurity that remains."""
        least = self.rules.min_samples_leaf
        for feature, column in enumerate(self._columns):
            order = sorted(node, key=column.__getitem__)
            lefts, rights = self._running_impurity(order), self._running_impurity(order[::-1])
            for size, (last, first) in enumerate(pairwise(order), start=1):
                if column[last] < column[first] and least <= size <= len(node) - least:
                    score = lefts[size - 1] + rights[len(node) - size - 1]
                    yield score, feature, column[last], column[first]

    def _running_impurity(self, rows: Sequence[int]) -> list[Impurity]:
        """The impurity of the first row, of the first two, and so on."""
        found: Counter[Value] = Counter()
        moments, running = [0, 0, 0], []
        for i in rows:
            y, weight = self.sample.y(i), self.sample.weight(i)
            if self.rules.criterion == "squared_error":
                moments = [moment + weight * y**order for order, moment in enumerate(moments)]
                running.append(squared_error(*moments))
            else:
                found[y] += weight
                running.append(impurity(self.rules.criterion, found))
        return running

    def _split(self, node: Node, feature: int, below: Value, above: Value) -> Split:
        column = self._columns[feature]
        left = tuple(i for i in node if column[i] <= below)
        return Split(feature, below, above, left, tuple(i for i in node if column[i] > below))

    def _gap(self, split: Split) -> tuple[Value, Value]:
        """The values that may go either way: all from the first to the second."""
        middle = divide(split.below + split.above, 2)
        return (middle, middle) if self.rules.midpoints else (split.below, split.above)

    def _sides(self, split: Split, value: Value) -> tuple[bool, bool]:
        """Whether a query with this value may go left, and whether it may go right."""
        low, high = self._gap(split)
        return value <= high and value < split.above, value >= low and value > split.below

    def leaves(self, query: Vector) -> frozenset[Node]:
        """Every leaf that holds the query in some greedy tree."""
        x, found = self._read(query), set()
        pending, seen = [(self.root, 0)], set()
        while pending:
            node, depth = pending.pop()
            splits, may_stop = self.choices(node, depth)
            if may_stop:
                found.add(node)
            for split in splits:
                sides = self._sides(split, entry(x, split.feature))
                for allowed, child in zip(sides, (split.left, split.right), strict=True):
                    if allowed and (state := (child, self._deeper(depth))) not in seen:
                        seen.add(state)
                        pending.append(state)
        return frozenset(found)

    def leaf_answers(self, leaf: Node) -> frozenset[Value]:
        if self.rules.criterion == "squared_error":
            return frozenset({leaf_mean(self.sample, leaf)})
        return leaf_labels(self.sample, leaf)

    def answers(self, query: Vector) -> frozenset[Value]:
        """Every prediction that some greedy tree makes for the query."""
        return frozenset().union(*map(self.leaf_answers, self.leaves(query)))

    def can_predict(self, queries: Sequence[Vector], predictions: Sequence[Value]) -> bool:
        """Whether one greedy tree makes exactly these predictions, all at once."""
        require_length("predictions", predictions, len(queries), "queries")

        def fits(leaf: Node, held: Node) -> bool:
            said = {predictions[q] for q in held}
            return len(said) == 1 and said <= self.leaf_answers(leaf)

        return self.some_tree(queries, fits)

    def some_tree(self, queries: Sequence[Vector], fits: Callable[[Node, Node], bool]) -> bool:
        """Whether in one greedy tree `fits(leaf, numbers of its queries)` holds of every leaf that
        has a query."""
        points = [self._read(query) for query in queries]
        known: dict[tuple[Node, Node, int], bool] = {}

        def grows(node: Node, held: Node, depth: int) -> bool:
            if held and (node, held, depth) not in known:
                splits, may_stop = self.choices(node, depth)
                found, deeper = may_stop and fits(node, held), self._deeper(depth)
                for split in splits:
                    for left, right in () if found else self._routes(split, points, held):
                        if grows(split.left, left, deeper) and grows(split.right, right, deeper):
                            found = True
                            break
                known[node, held, depth] = found
            return not held or known[node, held, depth]

        return grows(self.root, tuple(range(len(points))), 0)

    def _routes(
        self, split: Split, points: Sequence[Vector], held: Node
    ) -> Iterator[tuple[Node, Node]]:
        """Each way in which one threshold may part the queries."""
        value = {q: entry(points[q], split.feature) for q in held}
        sides = {v: self._sides(split, v) for v in set(value.values())}
        for last in [None, *sorted(v for v in sides if all(sides[v]))]:
            left = {v for v in sides if not sides[v][1] or (last is not None and v <= last)}
            yield (
                tuple(q for q in held if value[q] in left),
                tuple(q for q in held if value[q] not in left),
            )

    def _deeper(self, depth: int) -> int:
        """Without a limit depth does not matter, and nodes are remembered once."""
        return 0 if self.rules.max_depth is None else depth + 1

    def _read(self, query: Vector) -> Vector:
        return self.sample.read_query("query", query, exact)
