"""Tables that stand in for problems with several classes, many features, or a regression."""

from collections.abc import Callable

import numpy as np

from learnlaws.impl.points import Floats

Draw = Callable[[int, np.random.Generator], tuple[Floats, Floats]]


def four_classes(size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Quadrants with noisy borders, and one corner of the opposite class. Eight features idle."""
    X = rng.random((size, 10))
    right, top = (X[:, :2] + rng.uniform(-0.1, 0.1, (size, 2)) > 0.5).T
    return X, np.where(X[:, :2].max(axis=1) < 0.25, 3, right + 2 * top)


def hidden_bump(size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """A slope with a bump at one end, and at the other the noise that draws a sampler away."""
    X = rng.random((size, 2))
    bump = 3 * np.exp(-(((X[:, 0] - 0.15) / 0.07) ** 2))
    return X, X[:, 1] + bump + rng.normal(0, np.where(X[:, 0] > 0.7, 1, 0.05))
