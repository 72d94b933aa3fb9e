"""A fully grown tree on the line predicts as 1-NN does, so the attack beats it too.

A node holds the sorted points from `low` up to, but not including, `high`. Whatever the splits are,
a threshold at a midpoint is where 1-NN hands over, so a query never parts from its nearest point.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.active.results import one_neighbour_is_driven_to_the_worst_risk
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    Ints,
    Real,
    Reals,
    Statement,
    Theorem,
    claim,
    definition,
    given,
    without,
)
from learnlaws.spec.active.areas import handover, is_placed, is_pool
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    divide,
    entry,
    for_all,
    in_range,
    length,
)

Node = tuple[Value, Value]


def descends(points: Reals, x: Real, node: Node, child: Node) -> Value:
    """Whether some split at a midpoint sends x from the node to the child. Ties go either way."""
    (low, high), (first, stop) = node, child

    def cuts_at(cut: Int) -> Value:
        return in_range(cut, low + 1, high)

    def threshold(cut: Int) -> Value:
        return divide(entry(points, cut - 1, 0) + entry(points, cut, 0), 2)

    left = all_of(first == low, cuts_at(stop), x <= threshold(stop))
    return any_of(left, all_of(stop == high, cuts_at(first), x >= threshold(first)))


def nodes(lows: Ints, highs: Ints) -> Function:
    return lambda depth: (entry(lows, depth, 0), entry(highs, depth, 0))


def is_path(points: Reals, x: Real, lows: Ints, highs: Ints) -> Value:
    """Whether these nodes lead x down from the root of some tree."""
    node = nodes(lows, highs)
    from_the_root = all_of(length(lows) >= 1, node(0)[0] == 0, node(0)[1] == length(points))
    steps = for_all(
        1, length(lows), lambda depth: descends(points, x, node(depth - 1), node(depth))
    )
    return all_of(from_the_root, steps)


def is_pure(labels: Ints, node: Node, answer: Int) -> Value:
    return for_all(*node, lambda i: entry(labels, i, 0) == answer)


@claim(
    "active/trees/fully-grown/as-one-neighbour",
    "On distinct points of [0, 1], take any tree with thresholds at midpoints and pure leaves. "
    "Strictly inside what a point covers for 1-NN, the tree predicts that point's label.",
    reading="That leaves out only finitely many queries: the midpoints, and the ends of [0, 1].",
    evidence=[
        guarded(
            {"points": grid(2), "labels": (0, 1), "x": Fraction(1, 4), "nearest": 0}
            | {"lows": (0, 0), "highs": (2, 1), "answer": 0},
            without("a_path"),
            {"lows": (0, 1), "highs": (2, 2), "answer": 1},
        )
    ],
)
def trees_predict_the_nearest_label(
    points: Reals, labels: Ints, x: Real, nearest: Int, lows: Ints, highs: Ints, answer: Int
) -> Theorem:
    node, depth = nodes(lows, highs), length(lows) - 1
    covers = handover(points, nearest, 1) < x, x < handover(points, nearest + 1, 1)
    by = yield given(
        increasing=is_pool(points),
        covered=all_of(in_range(nearest, 0, length(points)), *covers),
        a_path=is_path(points, x, lows, highs),
        a_pure_leaf=is_pure(labels, node(depth), answer),
    ).then(answer == entry(labels, nearest, 0))

    def holds_the_nearest(depth: Int) -> Value:
        low, high = node(depth)
        return all_of(low >= 0, in_range(nearest, low, high), high <= length(points))

    with by.have_by_induction(0, depth, holds_the_nearest) as here, by.case(here > 0):
        by.have(descends(points, x, node(here - 1), node(here)))
        for cut in (nearest, nearest + 1, *node(here)):
            for index in (cut - 1, cut):
                by.take(0, length(points), is_placed(points), index)
    by.fact("a_pure_leaf", nearest)


def small_samples(largest: int) -> Iterator[dict[str, Any]]:
    for size in range(1, largest + 1):
        points = tuple(Fraction(2**rank, 2**size) for rank in range(size))
        for labels, criterion in product(product((0, 1), repeat=size), ("gini", "entropy")):
            yield {"points": points, "labels": labels, "criterion": criterion}


@definition(
    "active/trees/fully-grown/greedy",
    "On the line, each greedy tree with no limit on its size is one of these trees: every step "
    "that it allows a query is a split at a midpoint, and it stops only at a pure node.",
    reading="The queries are the points, the midpoints and a place between each two of those.",
    evidence=[Enumeration(small_samples, over="up to {} points", up_to=4, thorough=7)],
)
def greedy_trees_are_such_trees(
    points: tuple[Fraction, ...], labels: tuple[int, ...], criterion: str
) -> Statement:
    trees = GreedyTrees(Sample([[x] for x in points], labels), TreeRules(criterion))
    ends = Fraction(0), *points, Fraction(1)
    quarters = (Fraction(each, 4) for each in range(4))
    queries = [a + share * (b - a) for share in quarters for a, b in pairwise(ends)]

    def leaves(x: Fraction, rows: tuple[int, ...]) -> set[tuple[int, ...]]:
        """Where `descends` leads x by the greedy splits, until a node is pure."""
        node = rows[0], rows[-1] + 1
        if is_pure(labels, node, labels[rows[0]]):
            return {rows}
        children = {child for split in trees.choices(rows, 0).splits for child in split[-2:]}
        reached = (each for each in children if descends(points, x, node, (each[0], each[-1] + 1)))
        return {leaf for child in reached for leaf in leaves(x, child)}

    return given().then(all(leaves(x, trees.root) == trees.leaves([x]) for x in queries))


grown_trees_are_beaten = Claim(
    "active/trees/fully-grown",
    "In the setting of Theorem 5.11, the attack drives the mean risk of a tree to 1 − η, if its "
    "thresholds are at midpoints and it is grown until its leaves are pure, whatever its splits.",
    reading="The tree is grown on all the n labelled points. It predicts as 1-NN does at all but "
    "finitely many queries, so the two have the same risk in every run.",
    parts=[trees_predict_the_nearest_label, one_neighbour_is_driven_to_the_worst_risk],
    limit=True,
)
