"""Greedy trees with a limit on their leaves: each step splits a leaf that has most to gain."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from learnlaws.spec.learners.impurity import Impurity, impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, Node, Split, masses
from learnlaws.spec.logic import Vector
from learnlaws.spec.reading import at_least, reads


class Leaf(NamedTuple):
    rows: Node
    queries: Node
    depth: int


def gain(sample: Sample, criterion: str, left: Node, right: Node) -> Impurity:
    """The impurity that goes when a node is split into these two."""
    whole, *sides = (impurity(criterion, masses(sample, n)) for n in (left + right, left, right))
    return whole - sides[0] - sides[1]


@reads(max_leaf_nodes=at_least(1))
def endings(
    trees: GreedyTrees, max_leaf_nodes: int, queries: Sequence[Vector] = ()
) -> Iterator[frozenset[Leaf]]:
    """Every set of leaves with which such a tree may end, and where it may send the queries."""
    points = [trees.read_query(query) for query in queries]
    room = Impurity(Fraction(trees.rules.slack) * trees.sample.total_weight)

    @cache
    def gained(node: Node, split: Split) -> Impurity:
        return trees.impurity(node) - trees.remaining(split)

    growing, seen = [frozenset({Leaf(trees.root, tuple(range(len(points))), 0)})], set()
    while growing:
        leaves = growing.pop()
        choices = {leaf: trees.choices(leaf.rows, leaf.depth) for leaf in leaves}
        if len(leaves) == max_leaf_nodes or all(choice.may_stop for choice in choices.values()):
            yield leaves
        steps = [
            (gained(leaf.rows, split), leaf, split)
            for leaf in (leaves if len(leaves) < max_leaf_nodes else ())
            for split in choices[leaf].splits
        ]
        best = max((step[0] for step in steps), default=room)
        for leaf, split in (step[1:] for step in steps if not step[0] + room < best):
            for left, right in trees.routes(split, points, leaf.queries):
                depth = leaf.depth + 1
                children = {Leaf(split.left, left, depth), Leaf(split.right, right, depth)}
                if (grown := leaves - {leaf} | children) not in seen:
                    seen.add(grown)
                    growing.append(grown)


def partitions(trees: GreedyTrees, max_leaf_nodes: int) -> set[frozenset[Node]]:
    """Every way in which such a tree may part the rows.

    >>> trees = GreedyTrees(Sample([[0], [1], [2], [3]], [0, 1, 1, 0]))
    >>> sorted(map(sorted, partitions(trees, 2)))
    [[(0,), (1, 2, 3)], [(0, 1, 2), (3,)]]
    """
    return {frozenset(leaf.rows for leaf in leaves) for leaves in endings(trees, max_leaf_nodes)}
