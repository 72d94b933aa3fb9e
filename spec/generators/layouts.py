"""Arrangements of points, in whole steps of a grid, chosen for the faults that they bring out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias, TypeVar

import numpy as np

Item = TypeVar("Item")
Point: TypeAlias = list[int]


@dataclass(frozen=True)
class Dice:
    """A source of choices. The first option is always the simplest, which helps shrinking."""

    below: Callable[[int], int]
    seed: int | str = 0
    turn: int = 0
    """How many cases were drawn before this one."""

    @classmethod
    def of(cls, seed: int | str, turn: int) -> "Dice":
        """The dice for one of a seed's cases."""
        random = Random(f"{seed} {turn}").random
        return cls(lambda options: int(random() * options), seed, turn)

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.below(2**32))

    def in_turn(self, options: Sequence[Item]) -> Item:
        """A few cases then meet every option, which chance would not promise."""
        return options[self.turn % len(options)]

    def one(self, options: Sequence[Item]) -> Item:
        return options[self.below(len(options))]

    def within(self, spread: int) -> int:
        """A whole number from −spread to spread."""
        number = self.below(2 * spread + 1)
        return (number + 1) // 2 if number % 2 else -(number // 2)

    def one_in(self, times: int) -> bool:
        return self.below(times) == times - 1

    def point(self, features: int, spread: int) -> Point:
        return [self.within(spread) for _ in range(features)]


def scattered(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    return [dice.point(features, spread) for _ in range(rows)]


def repeated(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    places = scattered(dice, 1 + dice.below(1 + rows // 2), features, spread)
    return [list(dice.one(places)) for _ in range(rows)]


def clustered(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    centres = scattered(dice, 2 + dice.below(2), features, spread)
    return [[c + dice.within(1 + spread // 8) for c in dice.one(centres)] for _ in range(rows)]


def mirrored(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    """Reflections of a few points, which are tied as seen from the origin."""
    points = repeated(dice, rows, features, spread)
    return [[x * dice.one((1, -1)) for x in point[:: dice.one((1, -1))]] for point in points]


def lopsided(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    """One feature is constant, a copy of another, mostly zero, or far narrower than the rest."""
    points, axis = scattered(dice, rows, features, spread), dice.below(features)
    constant, kind = dice.within(spread), dice.below(4)
    for point in points:
        sparse = point[axis] * (point[axis] % 3 == 1)
        point[axis] = (constant, point[axis - 1], sparse, point[axis] % 2)[kind]
    return points


def positive(dice: Dice, rows: int, features: int, spread: int) -> list[Point]:
    return [[abs(x) for x in point] for point in scattered(dice, rows, features, spread)]


LAYOUTS = (scattered, scattered, scattered, repeated, clustered, mirrored, lopsided, positive)


def query(dice: Dice, points: Sequence[Point], spread: int, reach: int) -> Point:
    """A point to ask about. `reach` is the distance, in steps, at which something changes."""
    # The ends are where loops over blocks of rows go wrong.
    row = list(dice.one((points[0], points[-1])) if dice.one_in(8) else dice.one(points))
    axis, sign = dice.below(len(row)), dice.one((1, -1))
    match dice.below(10):
        case 0:  # an exact match
            pass
        case 1:  # equally far from two rows, where the grid allows
            row = [(a + b) // 2 for a, b in zip(row, dice.one(points), strict=True)]
        case 2:
            row[axis] += sign
        case 3:  # on the edge of the row's reach, or a step to either side
            row[axis] += sign * (reach + dice.one((0, 0, 0, 1, -1)))
        case 4:  # on that edge at a slant, or on the edge of a cell
            if len(row) > 1 and reach % 5 == 0:
                row[axis] += sign * reach // 5 * 3
                row[axis - 1] += reach // 5 * 4
            else:
                row[axis] -= row[axis] % reach
        case 5:  # beyond every row's reach
            row[axis] = sign * (max(abs(point[axis]) for point in points[:50]) + 2 * reach)
        case 6:
            row = [0] * len(row) if dice.one_in(2) else [x + dice.within(2) for x in row]
        case _:
            row = dice.point(len(row), spread + 1)
    return row


def class_numbers(dice: Dice, points: Sequence[Point], classes: int) -> list[int]:
    """Each point's class: at random, imbalanced, or following the features. All classes occur."""
    rows, kind = len(points), dice.below(4)
    if kind == 0:
        numbers = [dice.below(classes) for _ in points]
    elif kind == 1:
        usual = dice.below(classes)
        numbers = [dice.below(classes) if dice.one_in(4) else usual for _ in points]
    else:
        slope = dice.point(len(points[0]), 2)
        heights = [sum(a * x for a, x in zip(slope, point, strict=True)) for point in points]
        numbers = [0] * rows
        for rank, row in enumerate(sorted(range(rows), key=heights.__getitem__)):
            noisy = kind == 3 and dice.one_in(6)
            numbers[row] = dice.below(classes) if noisy else rank * classes // rows
    for absent in sorted(set(range(classes)) - set(numbers)):
        numbers[dice.one([i for i in range(rows) if numbers.count(numbers[i]) > 1])] = absent
    return numbers
