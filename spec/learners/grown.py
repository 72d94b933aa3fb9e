"""A tree that has been grown, perhaps at random, held to the rules node by node.

A random tree's answers alone say little, but its own splits can be read. At each node it draws
`max_features` features, and more if all of them are constant there. Each offers one cut: its best,
or with `random_cuts` any. The tree must take the best offer, and may stop if that gains nothing.
Gains are compared within a bound on their rounding, so a flaw is certain.

>>> from learnlaws.spec.learners.sample import Sample
>>> trees = GreedyTrees(Sample([[0], [1], [2]], "a a b".split()))
>>> GrownTree(trees, [Branch(0, 1.5, 1, 2), None, None]).flaw()
>>> GrownTree(trees, [Branch(0, 0.5, 1, 2), None, None]).flaw()
Flaw(node=0, problem='cuts feature 0 in the wrong place', allowed='a cut between 1 and 2')
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from learnlaws.spec.arguments import InputError, integer
from learnlaws.spec.learners.tree import Cut, GreedyTrees, Node
from learnlaws.spec.logic import Value, Vector, entry


class Branch(NamedTuple):
    """Sends a row to the node `left` if its feature is at most the threshold."""

    feature: int
    threshold: Value
    left: int
    right: int


class Flaw(NamedTuple):
    node: int
    problem: str
    allowed: str


class GrownTree:
    """`branches` has an entry for each node, which is None for a leaf. The root is node 0."""

    def __init__(
        self,
        trees: GreedyTrees,
        branches: Sequence[Branch | None],
        *,
        max_features: int | None = None,
        random_cuts: bool = False,
        max_leaf_nodes: int | None = None,
    ) -> None:
        self._trees, self._branches, self._is_random = trees, branches, random_cuts
        width = trees.sample.dimension
        self._drawn = integer("max_features", max_features or width, at_least=1)
        self._most_leaves = max_leaf_nodes or math.inf
        self.rows: dict[int, Node] = {}
        self._depths: dict[int, int] = {}
        self._gains: dict[int, float] = {}
        pending = [(0, trees.root, 0)]
        for node, rows, depth in pending:
            if node in self.rows or not 0 <= node < len(branches):
                raise InputError(f"branches must form a tree, but node {node} does not fit in one")
            self.rows[node], self._depths[node] = rows, depth
            if branch := branches[node]:
                integer(f"branches[{node}].feature", branch.feature, at_most=width - 1)
                left = {i for i in rows if self._value(i, branch.feature) <= branch.threshold}
                pending.append((branch.left, tuple(i for i in rows if i in left), depth + 1))
                pending.append((branch.right, tuple(i for i in rows if i not in left), depth + 1))
        self.leaves = [node for node in self.rows if not branches[node]]

    def leaves_at(self, query: Vector) -> set[int]:
        """The leaf that holds a query. One on a threshold may go either way."""
        found, pending = set(), [0]
        for node in pending:
            if branch := self._branches[node]:
                x = entry(query, branch.feature)
                pending += [branch.left] * (x <= branch.threshold)
                pending += [branch.right] * (x >= branch.threshold)
            else:
                found.add(node)
        return found

    def flaw(self) -> Flaw | None:
        """The first node at which the tree breaks the rules, from the root down."""
        if len(self.leaves) > self._most_leaves:
            return Flaw(0, f"has {len(self.leaves)} leaves", f"at most {self._most_leaves}")
        is_full = len(self.leaves) == self._most_leaves
        for node, rows in self.rows.items():
            if branch := self._branches[node]:
                if flaw := self._flaw_of_split(node, branch):
                    return flaw
                continue
            offer = self._least_offer(self._cuts(node))
            self._gains[node] = offer.gain if offer else -math.inf
            if offer and offer.gain > self._trees.margin(rows) and not is_full:
                return Flaw(node, "stops too soon", self._described(offer))
        return self._flaw_of_order() if is_full else None

    def _flaw_of_split(self, node: int, branch: Branch) -> Flaw | None:
        rules, feature = self._trees.rules, branch.feature
        if self._is_at_a_limit(node):
            limits = f"max_depth={rules.max_depth}, min_samples_split={rules.min_samples_split}"
            return Flaw(node, "splits past its limits", f"a leaf, with {limits}")
        fewest = min(len(self.rows[branch.left]), len(self.rows[branch.right]))
        if fewest < rules.min_samples_leaf:
            return Flaw(
                node, "leaves too few rows on one side", f"at least {rules.min_samples_leaf}"
            )
        cuts = [self._trees.cuts(self.rows[node], j) for j in range(self._trees.sample.dimension)]
        own = next(cut for cut in cuts[feature] if self._ends(cut)[1] > branch.threshold)
        self._gains[node], enough = own.gain, own.gain + self._trees.margin(self.rows[node])
        if (best := self._offer(cuts[feature])).gain > enough:
            return Flaw(node, f"cuts feature {feature} in the wrong place", self._between(best))
        if (offer := self._least_offer(cuts)) and offer.gain > enough:
            return Flaw(
                node, f"splits on feature {feature}, which gains too little", self._described(offer)
            )
        below, above = self._ends(own)
        rounding = Fraction(above - below) / 1000 + Fraction(max(1, abs(below), abs(above))) / 2**18
        middle = Fraction(below + above) / 2
        if rules.midpoints and not self._is_random and abs(branch.threshold - middle) > rounding:
            return Flaw(node, "has its threshold away from the midpoint", f"{float(middle):g}")
        return None

    def _flaw_of_order(self) -> Flaw | None:
        """Growing best first, a leaf can outlast a split that gains less only by coming after it.

        So the leaves that offer more than the poorest split all lie below one such split.
        """
        gains, margin = self._gains, self._trees.margin(self._trees.root)

        @cache
        def below(node: int) -> frozenset[int]:
            branch = self._branches[node]
            children = (branch.left, branch.right) if branch else ()
            return frozenset(children).union(*map(below, children))

        @cache
        def flaw_among(nodes: frozenset[int]) -> Flaw | None:
            if not (
                splits := sorted((n for n in nodes if self._branches[n]), key=gains.__getitem__)
            ):
                return None
            least = gains[splits[0]] + margin
            richer = {n for n in nodes if not self._branches[n] and gains[n] > least + margin}
            lasts = [n for n in splits if gains[n] <= least and richer <= below(n)]
            flaws = [flaw_among(below(last)) for last in lasts]
            if not flaws:
                passed = min(richer - below(splits[0]))
                return Flaw(splits[0], "is split out of turn", f"a split of node {passed} first")
            return flaws[0] if all(flaws) else None

        return flaw_among(below(0))

    def _is_at_a_limit(self, node: int) -> bool:
        rules = self._trees.rules
        return (
            self._depths[node] == rules.max_depth or len(self.rows[node]) < rules.min_samples_split
        )

    def _cuts(self, leaf: int) -> list[list[Cut]]:
        sample, rows = self._trees.sample, self.rows[leaf]
        if self._is_at_a_limit(leaf) or len(set(map(sample.y, rows))) == 1:
            return []
        return [self._trees.cuts(rows, feature) for feature in range(sample.dimension)]

    def _offer(self, cuts: list[Cut]) -> Cut:
        """The least that a feature may offer."""
        return min(cuts) if self._is_random else max(cuts)

    def _least_offer(self, cuts: list[list[Cut]]) -> Cut | None:
        """The best offer in the poorest draw of features, which has every constant one."""
        offers = sorted(self._offer(each) for each in cuts if each)
        others = min(self._drawn, len(cuts)) - (len(cuts) - len(offers))
        return offers[max(others, 1) - 1] if offers else None

    def _value(self, row: int, feature: int) -> Value:
        return self._trees.sample.features[row][feature]  # type: ignore[index]

    def _ends(self, cut: Cut) -> tuple[Value, Value]:
        return self._value(cut.last, cut.feature), self._value(cut.first, cut.feature)

    def _between(self, cut: Cut) -> str:
        return "a cut between {:g} and {:g}".format(*map(float, self._ends(cut)))

    def _described(self, cut: Cut) -> str:
        return f"{self._between(cut)} on feature {cut.feature}, or one that gains as much"
