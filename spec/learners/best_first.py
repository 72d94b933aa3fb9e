"""Greedy trees with a limit on their leaves: each step splits a leaf that has most to gain."""

from learnlaws.spec.arguments import integer
from learnlaws.spec.learners.impurity import Impurity, impurity
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, Node, masses


def gain(sample: Sample, criterion: str, left: Node, right: Node) -> Impurity:
    """The impurity that goes when a node is split into these two."""
    whole, *sides = (impurity(criterion, masses(sample, n)) for n in (left + right, left, right))
    return whole - sides[0] - sides[1]


def partitions(trees: GreedyTrees, max_leaf_nodes: int) -> set[frozenset[Node]]:
    """Every set of leaves with which such a tree may end.

    >>> trees = GreedyTrees(Sample([[0], [1], [2], [3]], [0, 1, 1, 0]))
    >>> sorted(map(sorted, partitions(trees, 2)))
    [[(0,), (1, 2, 3)], [(0, 1, 2), (3,)]]
    """
    most = integer("max_leaf_nodes", max_leaf_nodes, at_least=1)
    ended, growing = set(), {frozenset({(trees.root, 0)})}
    while growing:
        leaves = growing.pop()
        choices = {leaf: trees.choices(*leaf) for leaf in leaves}
        if len(leaves) == most or all(choice.may_stop for choice in choices.values()):
            ended.add(frozenset(node for node, _ in leaves))
        steps = [
            (gain(trees.sample, trees.rules.criterion, split.left, split.right), leaf, split)
            for leaf in (leaves if len(leaves) < most else ())
            for split in choices[leaf].splits
        ]
        for gained, (node, depth), split in steps:
            if not any(gained < other for other, *_ in steps):
                children = {(split.left, depth + 1), (split.right, depth + 1)}
                growing.add(leaves - {(node, depth)} | children)
    return ended
