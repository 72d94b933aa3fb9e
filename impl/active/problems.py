"""Fast draws from a problem with a known Bayes risk, and the excess risk of a classifier on it.

>>> from learnlaws.spec.active.problems import hidden_cluster
>>> round(excess_risk(hidden_cluster(), lambda X: X[:, 0] > 0.5), 3)  # it misses the cluster
0.1
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlaws.impl.points import Floats, in_cube
from learnlaws.spec.active.problems import Problem, read_problem
from learnlaws.spec.arguments import InputError, integer, shown

__all__ = ["chances", "draw", "excess_risk"]

TEST_POINTS = 2_000


def chances(problem: Problem, points: ArrayLike) -> Floats:
    """P(Y = 1 | X) at each point."""
    rows = in_cube("points", points, read_problem(problem).dimension)
    levels, pieces = rows.max(axis=1) ** problem.dimension, _table(problem)
    start, stop, first, last = pieces[np.searchsorted(pieces[:, 0], levels, side="right") - 1].T
    return np.asarray(first + (last - first) * (levels - start) / (stop - start))


@lru_cache(maxsize=16)
def _table(problem: Problem) -> Floats:
    return np.array(problem.pieces, dtype=np.float64)


def draw(problem: Problem, n: int, rng: np.random.Generator) -> tuple[Floats, NDArray[np.int64]]:
    """n independent points, and their labels."""
    if not isinstance(rng, np.random.Generator):
        raise InputError(f"rng must come from numpy.random.default_rng, not {shown(rng)}")
    points = rng.random((integer("n", n), read_problem(problem).dimension))
    return points, (rng.random(len(points)) < chances(problem, points)).astype(np.int64)


@lru_cache(maxsize=8)
def even_points(dimension: int, size: int = TEST_POINTS) -> Floats:
    """Fixed points that fill the cube evenly: the midpoints of a grid, or a Hammersley set."""
    columns = [(np.arange(size) + 0.5) / size]
    if dimension > 1:
        from scipy.stats import qmc

        columns += list(qmc.Halton(dimension - 1, seed=0).random(size).T)
    points = np.column_stack(columns)
    points.flags.writeable = False
    return points


def excess_risk(
    problem: Problem, predict: Callable[[Floats], ArrayLike], *, size: int = TEST_POINTS
) -> float:
    """A classifier's risk less the Bayes risk: the mean of |2f − 1| where it is not Bayes.

    The mean is over `size` evenly spread points and uses f itself, so it has no label noise.
    """
    if not callable(predict):
        raise InputError(f"predict must be a function, such as model.predict, not {shown(predict)}")
    points = even_points(read_problem(problem).dimension, integer("size", size, at_least=1))
    predicted, f = np.asarray(predict(points.copy())), chances(problem, points)
    if predicted.shape != f.shape or not np.isin(predicted, (0, 1)).all():
        raise InputError(f"predict must return 0 or 1 for each of {len(points):,} points")
    return float(np.mean(np.abs(2 * f - 1) * (predicted != (f > 0.5))))
