"""How the answers of an ensemble's members make its own. Classes are numbered from 0."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from learnlaws.spec.arguments import InputError, Number, non_negative
from learnlaws.spec.learners.impurity import medians
from learnlaws.spec.learners.sample import whole_multiples
from learnlaws.spec.logic import Value
from learnlaws.spec.reading import read_vector, reads, require_length

Numbers = Sequence[Number]


def read_members(values: Numbers, weights: Numbers | None) -> list[tuple[Value, Value]]:
    """Each value with its weight, exactly. A value of weight 0 is left out."""
    exact = read_vector("values", values)
    masses = [1] * len(values) if weights is None else read_vector("weights", weights, non_negative)
    require_length("weights", masses, len(values), "values")
    if not (pairs := [pair for pair in zip(exact, masses, strict=True) if pair[1]]):  # type: ignore[arg-type]
        raise InputError("values has none with a weight above 0")
    return pairs


def average(values: Numbers, weights: Numbers | None = None) -> Fraction:
    """The mean of the members' predictions, or of their probabilities for one class.

    >>> average([1, 0.5], [1, 2])
    Fraction(2, 3)
    """
    (tops, unit), (masses, _) = map(
        whole_multiples, zip(*read_members(values, weights), strict=True)
    )
    return Fraction(
        sum(top * mass for top, mass in zip(tops, masses, strict=True)), unit * sum(masses)
    )


def weighted_medians(values: Numbers, weights: Numbers | None = None) -> tuple[Value, Value]:
    """The least and the greatest value with at most half of the weight on each side of it."""
    masses: dict[Value, Value] = {}
    for value, weight in read_members(values, weights):
        masses[value] = masses.get(value, 0) + weight
    return medians(masses)


def vote_shares(
    votes: Sequence[int], classes: int, weights: Numbers | None = None
) -> list[Fraction]:
    """The share of the members' weight that each class gets."""
    return [average([int(vote == c) for vote in votes], weights) for c in range(classes)]


def _require_one_a_pair(seconds: Sequence[bool], classes: int) -> None:
    require_length("seconds", seconds, comb(classes, 2), "pairs of classes")


@reads(_require_one_a_pair)
def pairwise_wins(seconds: Sequence[bool], classes: int) -> list[int]:
    """The duels that each class wins, given whether the second won (0, 1), (0, 2), ... (1, 2), ...

    >>> pairwise_wins([True, True, False], 3)
    [0, 2, 1]
    """
    pairs = combinations(range(classes), 2)
    winners = [pair[bool(second)] for pair, second in zip(pairs, seconds, strict=True)]
    return [winners.count(c) for c in range(classes)]


def code_distances(scores: Numbers, code_book: Sequence[Numbers]) -> list[Fraction]:
    """The squared distance from the members' scores to the code of each class."""
    return [
        sum(
            ((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(scores, code, strict=True)),
            Fraction(0),
        )
        for code in code_book
    ]
