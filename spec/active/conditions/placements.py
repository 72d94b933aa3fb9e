"""Condition 1: the weight that stays in a ball, wherever an adversary puts the other points.

The paper's g_n(x, r, X, E) keeps the points with E_i = 1, and takes the infimum over placements of
the rest in the support. Here a sample lists the kept points, with None for each of the rest.

>>> from learnlaws.spec.active.conditions.weights import nearest
>>> worst = guarantee(nearest(k=2), x=0, r=1, sample=[0.5, None, None], support=[0, 0.5, 2])
>>> worst.weight, [float(point) for (point,) in worst.points]
(Fraction(1, 2), [0.5, 2.0, 2.0])
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from learnlaws.spec.active.conditions.weights import Weights, read_weights, weights_at
from learnlaws.spec.active.inputs import listed, unnamed
from learnlaws.spec.arguments import InputError, Number, positive
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.learners.averaging import weight_in_ball
from learnlaws.spec.learners.metrics import Point, Real, in_ball, read_point, read_points
from learnlaws.spec.reading import at_least, reads
from learnlaws.spec.schedules import Probabilities, ScheduleLike

MOST_SAMPLES = 200_000


class Placement(NamedTuple):
    """A whole sample, as `points`, and the `weight` that it leaves in the ball."""

    weight: Real
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Game:
    """What the adversary faces: a weight function, a ball, the kept points and the support."""

    weights: Weights
    x: Point
    r: Fraction
    sample: tuple[Point | None, ...]
    support: tuple[Point, ...]

    @classmethod
    def read(cls, weights: Weights, x: Any, r: Number, sample: Any, support: Any) -> "Game":
        weights, points = read_weights(weights), read_support(support)
        dimension = len(points[0])
        kept = tuple(
            None if point is None else read_point(f"sample[{row}]", point, dimension)
            for row, point in enumerate(listed("sample", sample))
        )
        if not kept:
            raise InputError("sample is empty")
        return cls(weights, read_point("x", x, dimension), positive("r", r), kept, points)

    @property
    def free(self) -> int:
        return self.sample.count(None)

    def play(self, placed: Iterable[Point]) -> Placement:
        """The outcome when the free places get these points, in order."""
        moves = iter(placed)
        points = tuple(next(moves) if point is None else point for point in self.sample)
        weights = weights_at(self.weights, self.x, points)
        inside = weight_in_ball(weights, lambda row: in_ball(points[row], self.x, self.r))
        return Placement(inside, points)

    def worst(self) -> Placement:
        return lightest(map(self.play, product(self.support, repeat=self.free)))


def lightest(placements: Iterable[Placement]) -> Placement:
    """The first with the least weight in the ball. Enclosures are ranked by their upper ends."""
    return min(placements, key=lambda placement: enclose(placement.weight).upper)


def read_support(support: Any) -> tuple[Point, ...]:
    if not (points := read_points("support", support)):
        raise InputError("support is empty")
    return points


def require_few(choices: int, places: int, remedy: str) -> None:
    if places > MOST_SAMPLES:
        raise InputError(f"a sample has more than {MOST_SAMPLES:,} points: {remedy}")
    if places * math.log(choices) > math.log(MOST_SAMPLES):
        raise InputError(f"{choices}^{places} samples are more than {MOST_SAMPLES:,}: {remedy}")


def guarantee(
    weights: Weights, *, x: Any, r: Number, sample: Sequence[Any], support: Iterable[Any]
) -> Placement:
    """Condition 1's g_n on a finite support, as the worst of all placements."""
    game = Game.read(weights, x, r, sample, support)
    require_few(len(game.support), game.free, "search with worst_placement")
    return game.worst()


@reads(weights=unnamed(read_weights), r=positive, n=at_least(1), support=unnamed(read_support))
def expected_guarantee(
    weights: Weights, *, r: Any, p: ScheduleLike, n: int, support: Any, x: Any = None
) -> Real:
    """E g_n, exactly, when X and the random points are uniform on a finite support.

    Condition 1 asks that this tend to 1 for every r. The paper conditions on at least H_n kept
    points, an event whose chance tends to 1 since H_n/s_n → 0. With `x`, the query is fixed.
    """
    require_few(2 * len(support), n + (x is None), "take a smaller n or support")
    chances = list(map(Probabilities(p), range(1, n + 1)))
    queries = support if x is None else (read_point("x", x, len(support[0])),)
    mean: Any = Fraction(0)
    for query in queries:
        ball = [point for point in support if in_ball(point, query, r)]
        # E_i is the event that step i is random and lands in the ball.
        laws = [
            [(None, 1 - chance * Fraction(len(ball), len(support)))]
            + [(point, chance / len(support)) for point in ball]
            for chance in chances
        ]
        for outcome in product(*laws):
            sample, odds = zip(*outcome, strict=True)
            mean += math.prod(odds) * Game(weights, query, r, sample, support).worst().weight
    return mean / len(queries)  # type: ignore[no-any-return]
