"""Condition 1 at sizes where the placements cannot all be tried.

>>> from learnlaws.spec.active.conditions import nullifying
>>> weights, sample = nullifying(h=1, radius=0.01), [0.25, 0.5, *[None] * 10]
>>> worst_placement(weights, x=0, r=1, sample=sample, support=[0.25, 0.5, 0.75]).weight
Fraction(0, 1)
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from learnlaws.impl.estimates import Estimate, estimate_mean
from learnlaws.impl.schedules import probabilities
from learnlaws.spec.active.conditions.placements import Game, Placement, lightest, read_support
from learnlaws.spec.active.conditions.weights import Weights, read_weights
from learnlaws.spec.arguments import Number, integer, positive
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.learners.metrics import Point, gauge, in_ball
from learnlaws.spec.schedules import Probabilities, ScheduleLike
from learnlaws.support.seeds import read_seed

__all__ = ["estimate_guarantee", "worst_placement"]

MOST_POINTS = 10**6


def worst_placement(
    weights: Weights,
    *,
    x: Any,
    r: Number,
    sample: Sequence[Any],
    support: Iterable[Any],
    tries: int = 300,
    seed: int = 0,
) -> Placement:
    """Search for the placement that leaves least weight in the ball, and return it as a witness.

    Its weight is computed by the spec, so g_n is at most that. The search calls `weights` at most
    `tries` times, and is exhaustive if that is enough.
    """
    game = Game.read(weights, x, r, sample, support)
    rng = np.random.default_rng(read_seed(seed))
    return _search(game, integer("tries", tries, at_least=1), rng)


def _search(game: Game, tries: int, rng: np.random.Generator) -> Placement:
    if game.free * math.log(len(game.support)) <= math.log(tries):
        return game.worst()
    openings = _openings(game, rng)
    best = game.play(placed := next(openings))
    for attempt in range(1, tries):
        if not enclose(best.weight).upper:
            break
        moves = next(openings, None) if 2 * attempt < tries else None
        moves = moves or _varied(game, placed, rng)
        # A move that changes nothing is taken too: a rule may give way only after several.
        if (outcome := game.play(moves)) is lightest([outcome, best]):
            best, placed = outcome, moves
    return best


def _openings(game: Game, rng: np.random.Generator) -> Iterator[list[Point]]:
    """Crowd the ball's rim, shadow the kept points, and pile up on each point of the support."""
    by_distance = sorted(game.support, key=lambda point: gauge(point, game.x))
    outside = [point for point in by_distance if not in_ball(point, game.x, game.r)]
    kept = sorted((point for point in game.sample if point), key=lambda point: gauge(point, game.x))
    allowed = set(game.support)
    shadows = [point for point in kept if point in allowed]
    for pattern in (outside[:1], shadows, outside[-1:], outside, by_distance[:1]):
        if pattern:
            yield list(islice(cycle(pattern), game.free))
    if shadows and outside and len(shadows) < game.free:
        yield shadows + [outside[0]] * (game.free - len(shadows))
    for index in rng.permutation(len(game.support)):
        yield [game.support[index]] * game.free


def _varied(game: Game, placed: list[Point], rng: np.random.Generator) -> list[Point]:
    """Move one free point, or many, to one point of the support."""
    moved, target = list(placed), game.support[rng.integers(len(game.support))]
    for place in rng.integers(game.free, size=int(game.free ** (rng.random() ** 2))):
        moved[place] = target
    return moved


def estimate_guarantee(
    weights: Weights,
    *,
    r: Number,
    p: ScheduleLike,
    n: int,
    support: Iterable[Any],
    runs: int = 30,
    tries: int = 8,
    seed: int = 0,
) -> Estimate:
    """Estimate an upper bound on E g_n, with X and the random points uniform on `support`.

    Each run draws a query and the random steps, and searches as `worst_placement` does. Values that
    stay below 1 as n grows count against Condition 1. Values near 1 say that no attack was found.
    """
    n = integer("n", n, at_least=1, at_most=MOST_POINTS)
    runs, tries = integer("runs", runs, at_least=2), integer("tries", tries, at_least=1)
    rng, chances = np.random.default_rng(read_seed(seed)), probabilities(Probabilities(p), n)
    weights, points, radius = read_weights(weights), read_support(support), positive("r", r)
    values = []
    for _ in range(runs):
        x, *drawn = (points[index] for index in rng.integers(len(points), size=n + 1))
        steps = zip(drawn, rng.random(n) < chances, strict=True)
        sample = tuple(at if random and in_ball(at, x, radius) else None for at, random in steps)
        found = _search(Game(weights, x, radius, sample, points), tries, rng)
        values.append(min(float(found.weight), 1))
    return estimate_mean(values, within=(0, 1))
