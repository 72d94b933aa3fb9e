"""Classification problems whose Bayes risk is known exactly.

X is uniform on the unit cube. The chance f(x) of the label 1 is a piecewise linear function of the
point's *level* max(x)^d. The level is continuous and uniform on [0, 1], and on the line it is x.
So a problem has the same Bayes risk and the same regularity in every dimension.

>>> hidden_cluster().bayes_risk
Fraction(1, 10)
>>> [is_continuous(problem) for problem in (smooth_noise(), hidden_cluster(dimension=3))]
[True, False]
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from learnlaws.spec.active.inputs import listed
from learnlaws.spec.arguments import InputError, Number, integer, positive, probability, shown
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.learners.metrics import Point, read_point

__all__ = [
    "Problem",
    "constant_noise",
    "hidden_cluster",
    "is_continuous",
    "is_noise_free",
    "noise_free_regions",
    "smooth_noise",
]

HALF, ONE = Fraction(1, 2), Fraction(1)
MOST_DIMENSIONS = 100


class Piece(NamedTuple):
    """On the levels [start, stop), f runs in a straight line from `first` towards `last`."""

    start: Fraction
    stop: Fraction
    first: Fraction
    last: Fraction

    def at(self, level: Fraction) -> Fraction:
        return self.first + (self.last - self.first) * (level - self.start) / self.width

    @property
    def width(self) -> Fraction:
        return self.stop - self.start

    @property
    def mean_margin(self) -> Fraction:
        """The mean of |f − 1/2|: a trapezium, or two triangles if f crosses a half."""
        a, b = self.first - HALF, self.last - HALF
        return abs(a + b) / 2 if a * b >= 0 else (a * a + b * b) / (2 * abs(a - b))


@dataclass(frozen=True)
class Problem:
    """A distribution of (X, Y), from `pieces` (start, stop, first, last) that cover [0, 1] in
    order. On each piece, the chance of the label 1 runs from `first` to `last`."""

    pieces: tuple[Piece, ...]
    dimension: int = 1

    def __post_init__(self) -> None:
        dimension = integer("dimension", self.dimension, at_least=1, at_most=MOST_DIMENSIONS)
        rows = [read_point("each piece", piece, 4) for piece in listed("pieces", self.pieces)]
        pieces = tuple(Piece(*(probability("pieces", part) for part in row)) for row in rows)
        starts, stops = [piece.start for piece in pieces], [piece.stop for piece in pieces]
        if [*starts, 1] != [0, *stops] or not all(piece.width > 0 for piece in pieces):
            raise InputError("pieces must cover [0, 1] from left to right, without gap or overlap")
        object.__setattr__(self, "pieces", pieces)
        object.__setattr__(self, "dimension", dimension)

    def read_point(self, name: str, x: Any) -> Point:
        point = read_point(name, x, self.dimension)
        if min(point) < 0 or max(point) > 1:
            raise InputError(f"{name} must lie in the unit cube, not at {shown(x)}")
        return point

    def chance(self, x: Any) -> Fraction:
        """The paper's f(x) = P(Y = 1 | X = x)."""
        return self.chance_at_level(max(self.read_point("x", x)) ** self.dimension)

    def chance_at_level(self, level: Fraction) -> Fraction:
        return [piece for piece in self.pieces if piece.start <= level][-1].at(level)

    def label(self, x: Any, noise: Number) -> int:
        """The label at x, for `noise` uniform on [0, 1)."""
        return int(probability("noise", noise) < self.chance(x))

    def bayes_label(self, x: Any) -> int:
        return int(decide(self.chance(x)))

    @property
    def bayes_risk(self) -> Fraction:
        """E min(f, 1 − f)."""
        return HALF - sum(piece.width * piece.mean_margin for piece in self.pieces)

    def chance_bounds(self, x: Any, r: Number) -> tuple[Fraction, Fraction]:
        """The infimum and supremum of f on the cube of half-side r about x: it holds the ball."""
        top, r = max(self.read_point("x", x)), positive("r", r)
        low, high = max(top - r, Fraction(0)) ** self.dimension, min(top + r, ONE) ** self.dimension
        values = [
            piece.at(level)
            for piece in self.pieces
            if piece.start <= high and low < piece.stop
            for level in (max(piece.start, low), min(piece.stop, high))
        ]
        return min(values), max(values)


def read_problem(problem: Problem) -> Problem:
    if not isinstance(problem, Problem):
        raise InputError(f"problem must be a Problem, such as smooth_noise(), not {shown(problem)}")
    return problem


def is_pure_ball(problem: Problem, x: Any, r: Number) -> bool:
    """Whether every label within r of x, on each axis, is surely the same."""
    return _are_sure(*problem.chance_bounds(x, r))


def _are_sure(first: Fraction, last: Fraction) -> bool:
    return first == last and first * (1 - first) == 0


def jumps(problem: Problem) -> tuple[Fraction, ...]:
    """The levels at which f is not continuous."""
    pairs = pairwise(problem.pieces)
    return tuple(right.start for left, right in pairs if left.last != right.first)


def pure_mass(problem: Problem) -> Fraction:
    """The mass of the points that have a pure ball: the insides of the pieces where f is 0 or 1."""
    pure = (piece for piece in problem.pieces if _are_sure(piece.first, piece.last))
    return sum((piece.width for piece in pure), Fraction(0))


def is_noise_free(problem: Problem) -> bool:
    """Regularity Condition 1: no label is noisy, and almost every point has a pure ball."""
    return read_problem(problem).bayes_risk == 0 and pure_mass(problem) == 1


def is_continuous(problem: Problem) -> bool:
    """Regularity Condition 2: f is continuous at every point of the support."""
    return not jumps(read_problem(problem))


def _steps(dimension: int, *tenths: tuple[int, Fraction | int]) -> Problem:
    """A step function, from the tenth at which each step starts and its height."""
    ends = [Fraction(start, 10) for start, _ in tenths] + [Fraction(1)]
    heights = [Fraction(height) for _, height in tenths]
    pieces = (Piece(a, b, f, f) for (a, b), f in zip(pairwise(ends), heights, strict=True))
    return Problem(tuple(pieces), dimension)


def constant_noise(eta: Number = Fraction(1, 5), *, dimension: int = 1) -> Problem:
    """The problem of section 5.2: the label is 1 with chance η everywhere."""
    return _steps(dimension, (0, probability("eta", eta)))


def noise_free_regions(*, dimension: int = 1) -> Problem:
    """The label is 1 on the levels [0.2, 0.4) and from 0.7 up, and 0 elsewhere."""
    return _steps(dimension, (0, 0), (2, 1), (4, 0), (7, 1))


def smooth_noise(eta: Number = Fraction(1, 10), *, dimension: int = 1) -> Problem:
    """f climbs from η to 1 − η at the middle level, and falls back to η."""
    low, start, stop = probability("eta", eta), Fraction(0), Fraction(1)
    return Problem((Piece(start, HALF, low, 1 - low), Piece(HALF, stop, 1 - low, low)), dimension)


def hidden_cluster(*, dimension: int = 1) -> Problem:
    """1 on the levels [0.1, 0.2) and from 0.6 up, a fair coin on [0.4, 0.6), and 0 elsewhere.

    The coin holds an uncertainty sampler's attention, so that it never finds the cluster.
    """
    return _steps(dimension, (0, 0), (1, 1), (2, 0), (4, HALF), (6, 1))
