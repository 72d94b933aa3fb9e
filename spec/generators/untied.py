"""Training sets without ties, on which two runs of any learner can be compared.

Features differ in their centres and spreads, and targets follow them with some noise, so that most
learners find something to learn.
"""

from typing import Any

import numpy as np

from learnlaws.spec.generators.dataset import LABELS, Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

DIGITS = 4


def untied_dataset(dice: Dice, recipe: Recipe) -> Dataset:
    rng, size = dice.rng(), dice.one(recipe.sizes)
    features = min(max(dice.one((2, 3, 1, 2, 4, 3, 6)), recipe.min_features), recipe.max_features)
    classes = min(max(dice.one((2, 3, 2, 3, 4)), recipe.classes[0]), recipe.classes[-1])
    rows = {"small": (4, 6, 8), "medium": (20, 24, 30, 40, 80), "large": (260, 520, 1030)}[size]
    count = max(dice.one(rows), recipe.min_rows, features + 2, 2 * classes) + dice.below(4)
    points = rng.normal(size=(count, features))
    if recipe.task == "classification":
        y = _classes(dice, points, classes, dice.one(LABELS[dice.one(recipe.labels)]))
    else:
        y = _targets(dice, points, whole=dice.one(recipe.labels) == "integers")
    if dice.one_in(5):  # as in a file that is sorted by its target
        order = sorted(range(count), key=y.__getitem__)
        points, y = points[order], [y[row] for row in order]
    queries = _queries(rng, points, 1100 if size == "large" else 12)
    spread, centre = rng.choice([0.5, 1, 1, 2], features), rng.choice([0, 0, 1, -2], features)
    X, Q = (np.round(table * spread + centre, DIGITS).tolist() for table in (points, queries))
    return Dataset(_without_repeats(X), y, Q)


def _without_repeats(X: list[list[float]]) -> list[list[float]]:
    """Among hundreds of rounded values some would be equal."""
    seen = set()
    for row in X:
        for column in range(len(row)):
            while (column, row[column]) in seen:
                row[column] = round(row[column] + 10**-DIGITS, DIGITS)
            seen.add((column, row[column]))
    return X


def _classes(dice: Dice, points: Any, classes: int, names: Any) -> list[Any]:
    """Moves the points into overlapping clouds, of unequal sizes, and gives their labels."""
    rng, rows = dice.rng(), len(points)
    sure = np.arange(classes).repeat(min(6, rows // classes))
    rest = rng.choice(classes, rows - len(sure), p=rng.dirichlet([2] * classes))
    numbers = rng.permutation(np.r_[sure, rest])
    points += rng.normal(size=(classes, points.shape[1]))[numbers] * dice.one((1, 0.5, 2))
    return [names[number] for number in numbers]


def _targets(dice: Dice, points: Any, *, whole: bool) -> list[Any]:
    rng = dice.rng()
    trend = points @ rng.normal(size=points.shape[1]) + np.sin(2 * points[:, 0])
    y = (trend + rng.normal(size=len(points)) / 2) * dice.one((2, 2, 10)) + dice.one((0, 5, -20))
    targets: list[Any] = (np.round(y).astype(int) if whole else np.round(y, DIGITS)).tolist()
    return targets


def _queries(rng: np.random.Generator, points: Any, count: int) -> Any:
    """On the rows, between them and beyond them, in turn."""
    first, second = points[rng.integers(len(points), size=(2, count))]
    first[0], first[min(3, count - 1)] = points[0], points[-1]
    share = rng.uniform(0.1, 0.9, (count, 1))
    between = share * first + (1 - share) * second
    beyond = first + rng.normal(size=first.shape) * 1.5
    kind = np.arange(count)[:, None] % 3
    return np.select([kind == 0, kind == 1], [first, between], beyond)


def separated(dice: Dice, like: Dataset) -> Dataset:
    """Tight clusters of unequal sizes, with the classes and the width of another dataset."""
    rng, classes, features = dice.rng(), sorted(set(like.y)), len(like.X[0])
    sizes = rng.permutation([len(like.y) // 3 + 9 + 4 * place for place in range(len(classes))])
    numbers = rng.permutation(np.arange(len(classes)).repeat(sizes))
    turns = 2 * np.pi * rng.permutation(len(classes))[:, None] / len(classes)
    centres = 3 * np.cos(turns + 0.4 + np.arange(features) * np.pi / 2)
    X = np.round(centres[numbers] + rng.normal(size=(len(numbers), features)) / 5, DIGITS).tolist()
    rows = [row for number in range(len(classes)) for row in np.flatnonzero(numbers == number)[:3]]
    return Dataset(X, [classes[number] for number in numbers], [X[row] for row in rows])
