"""Greedy axis-aligned trees: every split that one may make, and every leaf that it may reach.

A node is a tuple of row numbers. It must take one of its best splits, and may stop only when a
limit says so or no split lowers its impurity. Rows of weight 0 count as deleted.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from learnlaws.spec.arguments import InputError, Number, integer, non_negative
from learnlaws.spec.learners.impurity import (
    CRITERIA,
    REGRESSION,
    ROUNDING,
    Impurity,
    estimates,
    impurity,
    medians,
)
from learnlaws.spec.learners.sample import Sample, whole_multiples
from learnlaws.spec.logic import Value, Vector, choose, divide, entry, length, total
from learnlaws.spec.reading import (
    among,
    at_least,
    exact,
    instance_of,
    optional,
    read_fields,
    reads,
    require_length,
)

Node: TypeAlias = tuple[int, ...]


class Split(NamedTuple):
    """A cut of one feature, somewhere between two values that are adjacent in a node."""

    feature: int
    below: Value
    above: Value
    left: Node
    right: Node


class Cut(NamedTuple):
    """A split between two rows, with its gain in floats: -inf if it leaves a side too few rows."""

    gain: float
    feature: int
    last: int
    first: int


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
        read_fields(
            self,
            criterion=among(CRITERIA),
            max_depth=optional(integer),
            min_samples_leaf=at_least(1),
            min_samples_split=at_least(2),
            midpoints=instance_of(bool),
            slack=non_negative,
        )

    @property
    def classifies(self) -> bool:
        return self.criterion not in REGRESSION


def read_rules(name: str, rules: TreeRules | None) -> Any:
    return TreeRules() if rules is None else instance_of(TreeRules)(name, rules)


def _require_splittable(sample: Sample, rules: TreeRules) -> None:
    sample.require_numbers(in_feedback=not rules.classifies)
    if rules.criterion == "poisson" and any(sample.y(i) <= 0 for i in range(sample.size)):
        raise InputError('feedback must be above 0 for the criterion "poisson"')


def _require_one_each(queries: Sequence[Vector], predictions: Sequence[Value]) -> None:
    require_length("predictions", predictions, len(queries), "queries")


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
    """The labels that the leaf may predict: those with the most `votes`."""
    found = masses(sample, leaf)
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

    @reads(_require_splittable, sample=instance_of(Sample), rules=read_rules)
    def __init__(self, sample: Sample, rules: Any = None) -> None:
        self.sample = sample
        self.rules: TreeRules = rules
        self.root: Node = tuple(i for i in range(sample.size) if sample.weight(i))
        self._rows = [(sample.y(i), sample.weight(i)) for i in range(sample.size)]
        self._points: list[Any] = [sample.x(i) for i in range(sample.size)]
        self._columns = [whole_multiples(column)[0] for column in zip(*self._points, strict=True)]
        self._choices: dict[Node, Choices] = {}
        self._impurities: dict[Node, Impurity] = {}

    def choices(self, node: Node, depth: int) -> Choices:
        """What a greedy tree may do at a node."""
        if depth == self.rules.max_depth or len(node) < self.rules.min_samples_split:
            return Choices((), may_stop=True)
        if node not in self._choices:
            self._choices[node] = self._best_splits(node)
        return self._choices[node]

    def impurity(self, node: Node) -> Impurity:
        if node not in self._impurities:
            self._impurities[node] = impurity(self.rules.criterion, masses(self.sample, node))
        return self._impurities[node]

    def remaining(self, split: Split) -> Impurity:
        return self.impurity(split.left) + self.impurity(split.right)

    def _best_splits(self, node: Node) -> Choices:
        is_pure = all(self._rows[i][0] == self._rows[node[0]][0] for i in node)
        room = Fraction(self.rules.slack) * sum(self._rows[i][1] for i in node)
        if is_pure or not (splits := self._contenders(node)):
            return Choices((), may_stop=True)
        scores = list(map(self.remaining, splits))
        limit = min(scores) + Impurity(room)
        best = tuple(s for s, score in zip(splits, scores, strict=True) if not limit < score)
        return Choices(best, may_stop=not limit < self.impurity(node))

    def _contenders(self, node: Node) -> list[Split]:
        """The splits that leave enough rows on both sides, less those that floats rule out."""
        cuts = [cut for j in range(len(self._columns)) for cut in self.cuts(node, j)]
        best = max((cut.gain for cut in cuts), default=-math.inf)
        least = best - self.margin(node)
        return [self._split(node, cut) for cut in cuts if cut.gain >= least > -math.inf]

    def cuts(self, node: Node, feature: int) -> list[Cut]:
        """Every way to cut the node along a feature, from the lowest."""
        criterion, column, least = (
            self.rules.criterion,
            self._columns[feature],
            self.rules.min_samples_leaf,
        )
        order = sorted(node, key=column.__getitem__)
        rows = [self._rounded[0][i] for i in order]
        lefts, rights = (list(estimates(criterion, side)) for side in (rows, rows[::-1]))

        def gain(size: int) -> float:
            is_allowed = least <= size <= len(node) - least
            return lefts[-1] - lefts[size - 1] - rights[-size - 1] if is_allowed else -math.inf

        return [
            Cut(gain(size), feature, order[size - 1], order[size])
            for size in range(1, len(node))
            if column[order[size - 1]] < column[order[size]]
        ]

    def margin(self, node: Node) -> float:
        """By how much rounding and the rules' slack may part two equal gains within the node."""
        rows, unit = self._rounded
        room = Fraction(self.rules.slack) * self.sample.total_weight / unit
        share = sum(rows[i][1] for i in node)
        return float(min(room, Fraction(10**6))) * share * (1 + ROUNDING) + 8 * ROUNDING * len(node)

    @cached_property
    def _rounded(self) -> tuple[list[tuple[Value, float]], Fraction]:
        """The rows on the scale that `estimates` needs, and the impurity that 1 then stands for."""
        ys, weights = zip(*self._rows, strict=True)
        unit = whole = Fraction(sum(weights))
        if not self.rules.classifies:
            largest = Fraction(max(map(abs, ys)) or 1)
            ys = tuple(float(y / largest) for y in ys)
            unit *= largest ** (2 if self.rules.criterion == "squared_error" else 1)
        shares = {weight: float(weight / whole) for weight in set(weights)}
        return [(y, shares[weight]) for y, weight in zip(ys, weights, strict=True)], unit

    def _split(self, node: Node, cut: Cut) -> Split:
        _, feature, last, first = cut
        column, below, above = self._columns[feature], self._points[last], self._points[first]
        left = tuple([i for i in node if column[i] <= column[last]])
        right = tuple([i for i in node if column[i] > column[last]])
        return Split(feature, below[feature], above[feature], left, right)

    def _sides(self, split: Split, value: Value) -> tuple[bool, bool]:
        """Whether a query with this value may go left, and whether it may go right."""
        if value <= split.below or value >= split.above:
            return value <= split.below, value >= split.above
        past_middle = 2 * value - split.below - split.above if self.rules.midpoints else 0
        return past_middle <= 0, past_middle >= 0

    def leaves(self, query: Vector) -> frozenset[Node]:
        """Every leaf that holds the query in some greedy tree."""
        x, found = self.read_query(query), set()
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
        """What a leaf may predict. Of its medians these are the ends, and any between will do."""
        if self.rules.classifies:
            return leaf_labels(self.sample, leaf)
        if self.rules.criterion == "absolute_error":
            return frozenset(medians(masses(self.sample, leaf)))
        return frozenset({leaf_mean(self.sample, leaf)})

    def answers(self, query: Vector) -> frozenset[Value]:
        """Every prediction that some greedy tree makes for the query."""
        return frozenset().union(*map(self.leaf_answers, self.leaves(query)))

    @reads(_require_one_each)
    def can_predict(self, queries: Sequence[Vector], predictions: Sequence[Value]) -> bool:
        """Whether one greedy tree makes exactly these predictions, all at once."""

        def fits(leaf: Node, held: Node) -> bool:
            (said, *others), legal = {predictions[q] for q in held}, self.leaf_answers(leaf)
            is_legal = said in legal if self.rules.classifies else min(legal) <= said <= max(legal)
            return is_legal and not others

        return self.some_tree(queries, fits)

    def some_tree(self, queries: Sequence[Vector], fits: Callable[[Node, Node], bool]) -> bool:
        """Whether in one greedy tree `fits(leaf, numbers of its queries)` holds of every leaf that
        has a query."""
        points = [self.read_query(query) for query in queries]
        known: dict[tuple[Node, Node, int], bool] = {}

        def grows(node: Node, held: Node, depth: int) -> bool:
            if held and (node, held, depth) not in known:
                splits, may_stop = self.choices(node, depth)
                found, deeper = may_stop and fits(node, held), self._deeper(depth)
                for split in splits:
                    for left, right in () if found else self.routes(split, points, held):
                        if grows(split.left, left, deeper) and grows(split.right, right, deeper):
                            found = True
                            break
                known[node, held, depth] = found
            return not held or known[node, held, depth]

        return grows(self.root, tuple(range(len(points))), 0)

    def routes(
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

    def read_query(self, query: Vector) -> Vector:
        return self.sample.read_query("query", query, exact)
