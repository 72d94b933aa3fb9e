"""The k nearest neighbours, and the neighbours within a radius.

>>> from learnlaws.spec.learners.metrics import TrainingPoints
>>> k_nearest(TrainingPoints([0, 2, -2, 5]).distances(0), 2)
Neighbourhood(sure={0: 1}, tied=(1, 2), places=1, tied_weight=1)
"""

from collections import Counter
from collections.abc import Sequence

from learnlaws.spec.arguments import InputError, non_negative, shown
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.metrics import Distances, Real
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    count,
    divide,
    entry,
    for_all,
    implies,
    length,
    minimum,
    negate,
    tabulate,
)
from learnlaws.spec.reading import among, at_least, instance_of, reads

WEIGHTS = ("uniform", "distance")


def are_nearest(chosen: Function, distances: Vector, k: Value) -> Value:
    """The definition: k rows are chosen, or all there are, and none left out is nearer."""
    size = length(distances)

    def none_nearer(i: Value) -> Value:
        return for_all(
            0,
            size,
            lambda j: implies(
                all_of(chosen(i), negate(chosen(j))),
                entry(distances, i, 0) <= entry(distances, j, 0),
            ),
        )

    return all_of(count(0, size, chosen) == minimum(k, size), for_all(0, size, none_nearer))


def nearest_weights(chosen: Function, size: Value, k: Value) -> Vector:
    """The paper's W for k-NN: the chosen rows share the weight equally."""
    return tabulate(size, lambda i: choose(chosen(i), divide(1, minimum(k, size)), 0))


def _require_whole_weights(distances: Distances) -> None:
    """Of every row, so that whether a sample is refused does not depend on the query."""
    for row, mass in distances.masses.items():
        if mass.denominator != 1:
            raise InputError(f"sample_weight[{row}] must be a whole number, not {shown(mass)}")


@reads(_require_whole_weights, k=at_least(1), weights=among(WEIGHTS))
def k_nearest(distances: Distances, k: int, weights: str = "uniform") -> Neighbourhood:
    """Every choice of rows that `are_nearest`: those that are sure, and those tied for the rest.

    A row's sample weight must be whole, and stands for that many copies of it.
    """
    keys = distances.keys
    copies: list[int] = []
    for row in sorted(keys, key=keys.__getitem__):
        if len(copies) >= k and keys[row] > keys[copies[k - 1]]:
            break
        copies += [row] * min(int(distances.masses[row]), k)
    weight = _weights(distances, copies, weights)
    copies = [row for row in copies if row in weight]
    tied = tuple(row for row in copies if len(copies) > k and keys[row] == keys[copies[-1]])
    counts = Counter(copies[: len(copies) - len(tied)])
    sure = {row: _times(copies, weight[row]) for row, copies in counts.items()}
    if not tied:
        return Neighbourhood(sure)
    return Neighbourhood(sure, tied, k - counts.total(), weight[tied[0]])


@reads(r=non_negative, closed=instance_of(bool), weights=among(WEIGHTS))
def within_radius(
    distances: Distances, r: Value, *, closed: bool = True, weights: str = "uniform"
) -> Neighbourhood:
    """The rows in the ball of radius r."""
    weight = _weights(distances, distances.within(r, closed=closed), weights)
    return Neighbourhood({row: _times(distances.masses[row], weight[row]) for row in weight})


def _times(mass: Real, weight: Real) -> Real:
    return weight if mass == 1 else mass * weight  # a product with an enclosure is slow


def _weights(distances: Distances, rows: Sequence[int], weights: str) -> dict[int, Real]:
    """1 for each row, or 1/d. In the limit d → 0, exact matches take all of the weight."""
    if weights == "uniform":
        return dict.fromkeys(rows, 1)
    if matches := [row for row in rows if distances.keys[row] == 0]:
        return dict.fromkeys(matches, 1)
    return {row: distances.nearness(row) for row in rows}
